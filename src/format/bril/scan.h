// Looks at text many bytes at a time. All of it reads ahead, so the text must be "padded":
// followed by at least LANES readable bytes, as a Source's is.
#ifndef FORMAT_BRIL_SCAN_H
#define FORMAT_BRIL_SCAN_H

#include "support/base.h"
#ifdef __SSE2__
#include <emmintrin.h>
#endif

// For what runs on each token. Compilers give up on inlining into loops as large as a parser's.
#define HOT inline __attribute__((always_inline))
#define COLD __attribute__((cold, noinline))

enum { LANES = 16 };
typedef uint8_t Lanes __attribute__((vector_size(LANES)));
typedef int8_t LaneTests __attribute__((vector_size(LANES)));

static inline Lanes lanes_at(const char *at) {
  Lanes lanes;
  memcpy(&lanes, at, sizeof lanes);
  return lanes;
}

// Bit i says whether the test held in lane i.
static inline uint32_t lanes_mask(LaneTests tests) {
#ifdef __SSE2__
  return (uint32_t)_mm_movemask_epi8((__m128i)tests);
#else
  uint32_t mask = 0;
  for (int i = 0; i < LANES; i++) mask |= (uint32_t)(tests[i] & 1) << i;
  return mask;
#endif
}

static inline bool is_digit(char byte) { return (unsigned char)(byte - '0') < 10; }
static inline bool starts_name(char byte) {
  return (unsigned char)((byte | 0x20) - 'a') < 26 || byte == '_' || byte == '%';
}
static inline bool continues_name(char byte) {
  return starts_name(byte) || is_digit(byte) || byte == '.';
}

// Passes the bytes for which continues_name holds.
static HOT const char *skip_name(const char *at) {
  for (;; at += LANES) {
    Lanes bytes = lanes_at(at);
    LaneTests inside = ((bytes | 0x20) - 'a' < 26) | (bytes - '0' < 10) | (bytes == '_') |
                       (bytes == '%') | (bytes == '.');
    int length = __builtin_ctz(~lanes_mask(inside));
    if (LIKELY(length < LANES)) return at + length;
  }
}

// The first eight bytes, with zeros for those past the end.
static inline uint64_t padded_head(Str text) {
  static const uint8_t masks[16] = {0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff};
  uint64_t word, mask;
  memcpy(&word, text.at, 8);
  memcpy(&mask, masks + 8 - MIN(text.length, 8), 8);
  return word & mask;
}

static HOT bool padded_equal(Str a, Str b) {
  return a.length == b.length && padded_head(a) == padded_head(b) &&
         (a.length <= 8 || memcmp(a.at + 8, b.at + 8, a.length - 8) == 0);
}

#endif
