// Sets of small integers, as plain arrays of words.
#ifndef SUPPORT_BITSET_H
#define SUPPORT_BITSET_H

#include "support/arena.h"

typedef uint64_t BitWord;

static inline size_t bitset_words(size_t bits) { return (bits + 63) / 64; }
static inline BitWord *bitset_new(Arena *arena, size_t bits) {
  return NEW_ZEROED(arena, BitWord, bitset_words(bits));
}
static inline bool bitset_has(const BitWord *set, size_t bit) {
  return set[bit / 64] >> (bit % 64) & 1;
}
static inline void bitset_add(BitWord *set, size_t bit) {
  set[bit / 64] |= (BitWord)1 << (bit % 64);
}
static inline void bitset_remove(BitWord *set, size_t bit) {
  set[bit / 64] &= ~((BitWord)1 << (bit % 64));
}
// Adds `bit`, and says whether it is new.
static inline bool bitset_insert(BitWord *set, size_t bit) {
  if (bitset_has(set, bit)) return false;
  bitset_add(set, bit);
  return true;
}

// The smallest member that is at least `from`, or NONE.
static inline uint32_t bitset_next(const BitWord *set, size_t words, size_t from) {
  size_t index = from / 64;
  if (index >= words) return NONE;
  BitWord word = set[index] & (~(BitWord)0 << (from % 64));
  while (!word) {
    if (++index == words) return NONE;
    word = set[index];
  }
  return (uint32_t)(index * 64 + (size_t)__builtin_ctzll(word));
}

#define FOR_BITS(bit, set, words)                                                                  \
  for (uint32_t bit = bitset_next(set, words, 0); bit != NONE;                                     \
       bit = bitset_next(set, words, (size_t)bit + 1))

#endif
