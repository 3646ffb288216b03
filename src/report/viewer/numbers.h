// Numbers as the items of a JSON array, which web/numbers.js reads in the same order.
#ifndef REPORT_VIEWER_NUMBERS_H
#define REPORT_VIEWER_NUMBERS_H

#include "support/out.h"

// `out` holds the items so far, without brackets.
static inline void begin_item(Out *out) {
  if (out->cursor != out->begin) out_char(out, ',');
}

static inline void put_number(Out *out, int64_t number) {
  begin_item(out);
  if ((uint64_t)number < 10)
    out_char(out, (char)('0' + number));
  else
    out_i64(out, number);
}

// An id that may be NONE, which becomes -1.
static inline void put_optional(Out *out, uint32_t id) { put_number(out, (int32_t)id); }

// The difference from the last number of its kind, which is small and so compresses well.
static inline void put_change(Out *out, int64_t *last, int64_t number) {
  put_number(out, number - *last);
  *last = number;
}

static inline void write_number(Out *out, const char *before, uint64_t number) {
  out_cstr(out, before);
  out_u64(out, number);
}

// Moves the items to `out` as an array, after `before`; or writes nothing if there are none.
static inline void write_list(Out *out, const char *before, Out *items) {
  if (items->cursor == items->begin) return;
  out_cstr(out, before);
  out_char(out, '[');
  out_str(out, out_text(items));
  out_char(out, ']');
  out_clear(items);
}

#endif
