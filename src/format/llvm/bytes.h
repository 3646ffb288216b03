// Sixteen bytes of text at a time. The padding after a source makes every such load safe.
#ifndef FORMAT_LLVM_BYTES_H
#define FORMAT_LLVM_BYTES_H

#include "support/base.h"
#ifdef __SSE2__
#include <emmintrin.h>
#endif

// For the few functions that run several times an instruction.
#define HOT static inline __attribute__((always_inline))
// For the rare half of a hot function, which would make the common half save its registers.
#define NOT_INLINED __attribute__((noinline))

enum { LANES = 16 };

// Comparing two of these gives -1 in each lane where the comparison holds.
typedef signed char Bytes __attribute__((vector_size(LANES)));
typedef unsigned char UnsignedBytes __attribute__((vector_size(LANES)));

static inline Bytes bytes_at(const char *at) {
  Bytes bytes;
  memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

// The first or second eight bytes at `at`, with zeros for those past `length`, which is at most 16.
HOT uint64_t word_at_part(const char *at, size_t length, size_t part) {
  static const unsigned char keep[2 * LANES] = {255, 255, 255, 255, 255, 255, 255, 255,
                                                255, 255, 255, 255, 255, 255, 255, 255};
  uint64_t word, mask;
  memcpy(&word, at + 8 * part, sizeof word);
  memcpy(&mask, keep + LANES - length + 8 * part, sizeof mask);
  return word & mask;
}

// The first `length` bytes at `at`, but at most eight, and then zeros.
HOT uint64_t word_at(const char *at, size_t length) { return word_at_part(at, MIN(length, 8), 0); }

static inline Bytes bytes_in_range(Bytes bytes, unsigned char low, unsigned char high) {
  // The range is moved to the bottom, since SSE2 compares only signed bytes.
  return (Bytes)((UnsignedBytes)bytes + (unsigned char)(128 - low)) <
         (signed char)(high - low - 127);
}

// Bit i is set if lane i of a comparison is.
static inline unsigned bytes_mask(Bytes lanes) {
#ifdef __SSE2__
  return (unsigned)_mm_movemask_epi8((__m128i)lanes);
#else
  const Bytes weights = {1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
  const uint64_t sum_of_bytes = 0x0101010101010101U;
  uint64_t halves[2];
  lanes &= weights;
  memcpy(halves, &lanes, sizeof halves);
  return (unsigned)(halves[0] * sum_of_bytes >> 56 | halves[1] * sum_of_bytes >> 56 << 8);
#endif
}

#endif
