// The length of the text, then any number of: a count of plain characters, those characters, a
// distance and a length to copy. With the distance RAW_BYTE, the length is a byte of UTF-8.
#include "report/viewer/repeats.h"

#include "report/viewer/packed.h"
#include "support/hash.h"

enum { RAW_BYTE, SAME_DISTANCE, DISTANCE_BIAS = SAME_DISTANCE };
enum { SHORT_KEY = 6, LONG_KEY = 16, MOST_SLOT_BITS = 18 };

typedef struct {
  size_t distance, length;
} Repeat;

typedef struct {
  Str text;
  // The latest place of each hashed run of SHORT_KEY bytes, and of LONG_KEY bytes.
  uint32_t *latest[2];
  uint64_t mask;
} Finder;

static uint64_t word_at(const char *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

// Notes a place, and gives the earlier ones that may start alike.
static inline void visit(const Finder *finder, size_t at, uint32_t earlier[2]) {
  const char *bytes = finder->text.at + at;
  uint64_t start = 0;
  memcpy(&start, bytes, SHORT_KEY);
  uint64_t hashes[] = {hash_mix(0, start), hash_mix(word_at(bytes) * 3, word_at(bytes + 8))};
  for (int i = 0; i < 2; i++) {
    uint32_t *slot = &finder->latest[i][hashes[i] & finder->mask];
    earlier[i] = *slot;
    *slot = (uint32_t)at;
  }
}

static inline void try_distance(Str text, size_t at, size_t distance, Repeat *best) {
  const char *here = text.at + at, *there = here - distance;
  size_t length = 0, most = distance ? text.length - at : 0;
  while (length + 8 <= most && word_at(here + length) == word_at(there + length)) length += 8;
  while (length < most && here[length] == there[length]) length++;
  if (length > best->length + 1) *best = (Repeat){distance, length};
}

static void write_plain(Out *out, const char *begin, const char *end) {
  for (const char *at = begin; at < end; at++) {
    if (LIKELY(!(*at & 0x80))) continue;
    pack(out, (size_t)(at - begin));
    out_str(out, str_between(begin, at));
    pack(out, RAW_BYTE);
    pack(out, (unsigned char)*at);
    begin = at + 1;
  }
  pack(out, (size_t)(end - begin));
  out_str(out, str_between(begin, end));
}

void repeats_write(Out *out, Arena *scratch, Str text) {
  ArenaMark mark = arena_mark(scratch);
  size_t slots = 256, written = 0, last_distance = 0;
  while (slots < text.length / 2 && slots < (1 << MOST_SLOT_BITS)) slots *= 2;
  Finder finder = {text,
                   {NEW_ZEROED(scratch, uint32_t, slots), NEW_ZEROED(scratch, uint32_t, slots)},
                   slots - 1};
  pack(out, text.length);
  for (size_t at = 0; at + LONG_KEY <= text.length;) {
    uint32_t earlier[2];
    visit(&finder, at, earlier);
    Repeat best = {0};
    try_distance(text, at, last_distance, &best);
    try_distance(text, at, at - earlier[0], &best);
    try_distance(text, at, at - earlier[1], &best);
    if (best.length < (best.distance == last_distance ? 4 : SHORT_KEY)) {
      at++;
      continue;
    }
    size_t end = at + best.length;
    for (size_t next = at + 1; next < end && next + LONG_KEY <= text.length; next += 4)
      visit(&finder, next, earlier);
    while (at > written && at > best.distance && text.at[at - 1] == text.at[at - 1 - best.distance])
      at--;
    write_plain(out, text.at + written, text.at + at);
    pack(out, best.distance == last_distance ? SAME_DISTANCE : best.distance + DISTANCE_BIAS);
    pack(out, end - at);
    last_distance = best.distance;
    written = at = end;
  }
  write_plain(out, text.at + written, text.at + text.length);
  arena_release(scratch, mark);
}
