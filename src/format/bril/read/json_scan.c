// Each block of text becomes a few masks, with a bit for each byte.
#include "format/bril/read/json_scan.h"
#include "format/bril/scan.h"
#include "support/source.h"

enum { BLOCK = 64 };
static_assert((int)BLOCK <= (int)SOURCE_PADDING, "the last block reaches past the text");

static inline uint64_t mask_of(const char *block, uint8_t byte, uint8_t other) {
  uint64_t mask = 0;
#pragma GCC unroll 4
  for (int i = 0; i < BLOCK; i += LANES) {
    Lanes bytes = lanes_at(block + i);
    mask |= (uint64_t)lanes_mask((bytes == byte) | (bytes == other)) << i;
  }
  return mask;
}

// The bytes that a backslash escapes. `carry` says whether the first byte of the next block is one.
static uint64_t escaped_bytes(uint64_t backslashes, bool *carry) {
  uint64_t escaped = *carry;
  *carry = false;
  for (; backslashes; backslashes &= backslashes - 1) {
    uint64_t backslash = backslashes & -backslashes;
    if (escaped & backslash) continue;
    escaped |= backslash << 1;
    *carry = backslash >> (BLOCK - 1);
  }
  return escaped;
}

// Sets each bit that has an odd number of set bits at or below it.
static inline uint64_t running_parity(uint64_t bits) {
#pragma GCC unroll 6
  for (int shift = 1; shift < BLOCK; shift *= 2) bits ^= bits << shift;
  return bits;
}

const char *json_find_bracket(Str text, size_t depth) {
  uint64_t in_string = 0;
  bool escapes_next = false;
  for (const char *block = text.at; block < text.at + text.length; block += BLOCK) {
    uint64_t quotes = mask_of(block, '"', '"'), backslashes = mask_of(block, '\\', '\\');
    if (UNLIKELY(backslashes || escapes_next)) quotes &= ~escaped_bytes(backslashes, &escapes_next);
    in_string = running_parity(quotes) ^ -(in_string >> (BLOCK - 1));
    for (uint64_t found = mask_of(block, '[', ']') & ~in_string; found; found &= found - 1) {
      const char *bracket = block + __builtin_ctzll(found);
      if (*bracket == '[' ? depth++ == 0 : depth && --depth == 0) return bracket;
    }
  }
  return NULL;
}

// `at` is at a backslash. 0 for an escape that is no surrogate, 1 for a high one, 2 for a low one.
static int surrogate_half(const char *at) {
  if (at[1] != 'u' || (at[2] | 0x20) != 'd' || at[3] < '8') return 0;
  return (at[3] | 0x20) < 'c' ? 1 : 2;
}

bool json_has_lone_surrogate(const char *closing_quote) {
  const char *at = closing_quote - 1;
  while (*at != '"' || at[-1] == '\\') at--;
  for (; at < closing_quote; at++) {
    if (*at != '\\') continue;
    int half = surrogate_half(at);
    if (half == 2 || (half == 1 && (at[6] != '\\' || surrogate_half(at + 6) != 2))) return true;
    at += half ? 11 : 1;
  }
  return false;
}
