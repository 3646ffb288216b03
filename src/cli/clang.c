#include "clang.h"
#include "terminal.h"
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The releases whose IR Sluice reads.
enum { OLDEST_CLANG = 14, NEWEST_CLANG = 22 };

static void *resize(void *items, size_t count, size_t size) {
  items = reallocarray(items, count, size);
  if (items) return items;
  terminal_error("%s", sl_status_text(SL_ERROR_MEMORY));
  exit(EXIT_FAILURE);
}

bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

void words_add(Words *words, const char *const *more, size_t count) {
  words->at = resize(words->at, words->count + count + 1, sizeof *words->at);
  for (size_t i = 0; i < count; i++) words->at[words->count++] = more[i];
  words->at[words->count] = NULL;
}

void words_remove(Words *words, const char *option, size_t value_count) {
  size_t kept = 0;
  for (size_t i = 0; i < words->count; i++) {
    if (strcmp(words->at[i], option) == 0)
      i += value_count;
    else
      words->at[kept++] = words->at[i];
  }
  words->at[words->count = kept] = NULL;
}

bool words_have(Words words, const char *word) {
  for (size_t i = 0; i < words.count; i++)
    if (strcmp(words.at[i], word) == 0) return true;
  return false;
}

const char *words_value(Words words, const char *option) {
  for (size_t i = words.count; i--;)
    if (strcmp(words.at[i], option) == 0) return words.at[i + 1];
  return NULL;
}

const char *words_last_starting(Words words, const char *start) {
  for (size_t i = words.count; i--;)
    if (starts_with(words.at[i], start)) return words.at[i];
  return NULL;
}

static bool find_in(const char *folder, int length, char path[PATH_MAX]) {
  for (int version = NEWEST_CLANG; version >= OLDEST_CLANG - 1; version--) {
    int end = snprintf(path, PATH_MAX, "%.*s/clang-%d", length, folder, version);
    if (end >= PATH_MAX) return false;
    if (version < OLDEST_CLANG) *strrchr(path, '-') = '\0';
    if (access(path, X_OK) == 0) return true;
  }
  return false;
}

const char *clang_program(void) {
  static char path[PATH_MAX];
  const char *named = getenv("SLUICE_CLANG");
  if (named && *named) return named;
  for (const char *folder = getenv("PATH"); folder && *folder;) {
    int length = (int)strcspn(folder, ":");
    if (length && find_in(folder, length, path)) return path;
    folder += length + (folder[length] == ':');
  }
  return "clang";
}

void clang_report_missing(void) {
  const char *reason = strerror(errno);
  terminal_error(
      "cannot run %s: %s. Install clang %d to %d (on Debian, `apt install clang-19`), or "
      "name one in SLUICE_CLANG",
      clang_program(), reason, OLDEST_CLANG, NEWEST_CLANG);
}

// Each word is in quotes, after a space. A backslash makes the next byte plain, and a line break
// within quotes is part of the word.
static char *parse_job(char *text, Words *job) {
  while (starts_with(text, " \"")) {
    char *word = text += 2, *end = word;
    for (; *text && *text != '"'; text++) *end++ = *(text += *text == '\\' && text[1]);
    text += *text == '"';
    *end = '\0';
    WORDS_ADD(job, word);
  }
  return text + (*text == '\n');
}

Jobs clang_parse_jobs(char *text, void (*other)(void *user, const char *line), void *user) {
  Jobs jobs = {0};
  while (*text) {
    if (starts_with(text, " \"")) {
      jobs.at = resize(jobs.at, jobs.count + 1, sizeof *jobs.at);
      jobs.at[jobs.count] = (Words){0};
      text = parse_job(text, &jobs.at[jobs.count++]);
      continue;
    }
    const char *line = text;
    text = strchrnul(text, '\n');
    if (*text) *text++ = '\0';
    if (other) other(user, line);
  }
  return jobs;
}

void jobs_free(Jobs *jobs) {
  for (size_t i = 0; i < jobs->count; i++) free(jobs->at[i].at);
  free(jobs->at);
}
