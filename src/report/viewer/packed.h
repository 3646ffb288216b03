// Numbers as printable characters that need no escaping in JSON or HTML, and no separators.
// web/packed.js reads them.
#ifndef REPORT_VIEWER_PACKED_H
#define REPORT_VIEWER_PACKED_H

#include "support/out.h"

// Of the 85 digits, the first 53 end a number. The others give five bits each, the lowest first.
static inline void pack(Out *out, uint64_t number) {
  enum { LAST_DIGITS = 53, MORE_DIGITS = 32, LONGEST = 13 };
  static const char digits[] = "()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`"
                               "abcdefghijklmnopqrstuvwxyz{|}~";
  char *cursor = out_reserve(out, LONGEST);
  for (; number >= LAST_DIGITS; number /= MORE_DIGITS)
    *cursor++ = digits[LAST_DIGITS + number % MORE_DIGITS];
  *cursor++ = digits[number];
  out->cursor = cursor;
}

static inline void pack_signed(Out *out, int64_t number) {
  pack(out, number < 0 ? 2 * (uint64_t)-number - 1 : 2 * (uint64_t)number);
}

// An id that may be NONE.
static inline void pack_optional(Out *out, uint32_t id) { pack(out, (uint32_t)(id + 1)); }

// The difference from the last number of its kind.
static inline void pack_change(Out *out, int64_t *last, int64_t number) {
  pack_signed(out, number - *last);
  *last = number;
}

#endif
