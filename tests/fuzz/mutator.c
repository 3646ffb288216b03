// Mutations of whole words and lines. Unlike those of bytes they often leave a program well formed,
// so that it gets past the reader.
#include "support/base.h"
#include "testing/random.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

enum { LONGEST_PIECE = 256, TRIES = 16 };

typedef struct {
  size_t begin, end;
} Piece;

// The run of bytes around a random place that has none of `separators`.
static Piece pick(Random *random, const uint8_t *data, size_t size, const char *separators) {
  size_t begin = random_below(random, size), end = begin;
  while (begin && !strchr(separators, data[begin - 1])) begin--;
  while (end < size && !strchr(separators, data[end])) end++;
  return (Piece){begin, end};
}

static Piece pick_line(Random *random, const uint8_t *data, size_t size) {
  Piece line = pick(random, data, size, "\n");
  line.end += line.end < size;
  return line;
}

static Piece pick_word(Random *random, const uint8_t *data, size_t size) {
  return pick(random, data, size, " \n,;:()[]{}\"");
}

// Words of one kind can often stand for each other.
static int kind_of(uint8_t first) {
  if (first >= 'a' && first <= 'z') return 'a';
  return first >= '0' && first <= '9' ? '-' : first;
}

// Puts a copy of `source` in the place of `target`, and returns the new size.
static size_t overwrite(uint8_t *data, size_t size, size_t room, Piece target, Piece source) {
  uint8_t copy[LONGEST_PIECE];
  size_t length = source.end - source.begin, rest = size - target.end;
  if (length > sizeof copy || target.begin + length + rest > room) return size;
  memcpy(copy, data + source.begin, length);
  memmove(data + target.begin + length, data + target.end, rest);
  memcpy(data + target.begin, copy, length);
  return target.begin + length + rest;
}

static size_t replace_word(Random *random, uint8_t *data, size_t size, size_t room) {
  Piece target = pick_word(random, data, size);
  for (int i = 0; i < TRIES; i++) {
    Piece source = pick_word(random, data, size);
    if (kind_of(data[source.begin]) == kind_of(data[target.begin]))
      return overwrite(data, size, room, target, source);
  }
  return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  Random random = {seed};
  if (!size || random_chance(&random, 40)) return LLVMFuzzerMutate(data, size, room);
  Piece line = pick_line(&random, data, size), other = pick_line(&random, data, size);
  switch (random_below(&random, 6)) {
  case 0: return overwrite(data, size, room, line, (Piece){0, 0});
  case 1: return overwrite(data, size, room, line, other);
  case 2: return overwrite(data, size, room, (Piece){line.begin, line.begin}, other);
  default: return replace_word(&random, data, size, room);
  }
}
