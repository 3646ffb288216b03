/* Containers made of macros: long functions full of pointer chasing. */
#include <stdio.h>
#include <utarray.h>
#include <uthash.h>
#include <utlist.h>
#include <utstring.h>

typedef struct Word {
  char text[16];
  int count;
  struct Word *prev, *next;
  UT_hash_handle hh;
} Word;

static int by_count(const Word *a, const Word *b) { return b->count - a->count; }
static int by_text(const Word *a, const Word *b) { return strcmp(a->text, b->text); }
static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(void) {
  Word *table = NULL, *list = NULL, *word, *following;
  unsigned state = 1;
  for (int i = 0; i < 300000; i++) {
    char text[16];
    state = state * 1103515245 + 12345;
    snprintf(text, sizeof text, "w%u", (state >> 8) % 20011);
    HASH_FIND_STR(table, text, word);
    if (!word) {
      word = calloc(1, sizeof *word);
      strcpy(word->text, text);
      HASH_ADD_STR(table, text, word);
    }
    word->count++;
  }
  HASH_SORT(table, by_count);
  UT_array *counts;
  utarray_new(counts, &ut_int_icd);
  HASH_ITER(hh, table, word, following) {
    HASH_DEL(table, word);
    utarray_push_back(counts, &word->count);
    DL_APPEND(list, word);
  }
  DL_SORT(list, by_text);
  utarray_sort(counts, by_value);
  UT_string *report;
  utstring_new(report);
  DL_FOREACH_SAFE(list, word, following) {
    if (word->count > 28) utstring_printf(report, "%s=%d ", word->text, word->count);
    DL_DELETE(list, word);
    free(word);
  }
  printf("%s%d %ld\n", utstring_body(report), *(int *)utarray_back(counts),
         utstring_find(report, 0, "=30", 3));
  return 0;
}
