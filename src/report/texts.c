#include "report/texts.h"
#include "support/sort.h"

Texts texts_make(Arena *arena, uint32_t expected_count) {
  Texts texts = {.out = out_to_memory(arena)};
  out_reserve(&texts.out, 8 * (size_t)expected_count);
  vec_reserve(arena, &texts.ends, (size_t)expected_count + 1);
  texts_end(&texts);
  return texts;
}

enum { KEY_BYTES = 7 };

// The bytes from `offset` on, then how many of them there are, so that a prefix sorts first.
static int64_t key_at(Str text, size_t offset) {
  size_t length = MIN(text.length - offset, KEY_BYTES);
  uint64_t key = 0;
  for (size_t i = 0; i < KEY_BYTES; i++)
    key = key << 8 | (i < length ? (unsigned char)text.at[offset + i] : 0);
  return (int64_t)(key << 3 | length);
}

// Strings that agree in their first `offset` bytes.
typedef struct {
  uint32_t first, count;
  size_t offset;
} Run;

uint32_t *texts_sorted(Arena *arena, const Texts *texts) {
  uint32_t count = texts_count(texts), *ids = NEW_ARRAY(arena, uint32_t, count);
  ArenaMark mark = arena_mark(arena);
  Keyed *items = NEW_ARRAY(arena, Keyed, count);
  for (uint32_t id = 0; id < count; id++) items[id].id = id;
  VEC(Run) runs = {0};
  vec_push(arena, &runs, (Run){0, count, 0});
  while (runs.count) {
    Run run = vec_pop(&runs);
    Keyed *part = items + run.first;
    for (uint32_t i = 0; i < run.count; i++)
      part[i].key = key_at(texts_at(texts, part[i].id), run.offset);
    sort_keyed(arena, part, run.count);
    for (uint32_t i = 0, end = 0; i < run.count; i = end) {
      while (end < run.count && part[end].key == part[i].key) end++;
      if (end - i > 1 && part[i].key % 8 == KEY_BYTES)
        vec_push(arena, &runs, (Run){run.first + i, end - i, run.offset + KEY_BYTES});
    }
  }
  for (uint32_t i = 0; i < count; i++) ids[i] = items[i].id;
  arena_release(arena, mark);
  return ids;
}

void printable_string(Out *out, Str text) {
  size_t written = 0;
  for (size_t i = 0; i < text.length; i++) {
    unsigned char byte = (unsigned char)text.at[i];
    if (LIKELY(byte >= ' ' && byte != 0x7f)) continue;
    out_str(out, (Str){text.at + written, i - written});
    out_printf(out, "\\%02X", byte);
    written = i + 1;
  }
  if (text.length) out_str(out, (Str){text.at + written, text.length - written});
}

Texts texts_respelt(Arena *arena, const Texts *texts, const uint32_t *order, Spelling *spell) {
  Texts respelt = texts_make(arena, texts_count(texts));
  for (uint32_t i = 0; i < texts_count(texts); i++) {
    spell(&respelt.out, texts_at(texts, order ? order[i] : i));
    texts_end(&respelt);
  }
  return respelt;
}
