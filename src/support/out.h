// An output buffer: it either streams to a sink or gathers its text in memory.
#ifndef SUPPORT_OUT_H
#define SUPPORT_OUT_H

#include "support/arena.h"
#include <stdarg.h>

typedef struct {
  char *cursor, *limit, *begin;
  Arena *arena;
  sl_sink sink; // `write` is null when the text is gathered
} Out;

// Call out_flush at the end. A refusing sink raises SL_ERROR_IO.
Out out_to_sink(Arena *arena, sl_sink sink);
Out out_to_memory(Arena *arena);
void out_flush(Out *out);

// What has been gathered, valid until the next write.
static inline Str out_text(const Out *out) { return str_between(out->begin, out->cursor); }
static inline void out_clear(Out *out) { out->cursor = out->begin; }

void out_make_room(Out *out, size_t size);
void out_bytes_slow(Out *out, const char *bytes, size_t size);

// Returns the cursor with room for `size` bytes. Write there, then set `out->cursor`.
static inline char *out_reserve(Out *out, size_t size) {
  if (UNLIKELY(size > (size_t)(out->limit - out->cursor))) out_make_room(out, size);
  return out->cursor;
}

static inline void out_str(Out *out, Str text) {
  if (UNLIKELY(text.length > (size_t)(out->limit - out->cursor))) {
    out_bytes_slow(out, text.at, text.length);
  } else if (text.length) {
    memcpy(out->cursor, text.at, text.length);
    out->cursor += text.length;
  }
}

static inline void out_char(Out *out, char byte) {
  *out_reserve(out, 1) = byte;
  out->cursor++;
}

static inline void out_cstr(Out *out, const char *text) { out_str(out, str_of(text)); }
void out_repeat(Out *out, char byte, size_t count);
void out_u64(Out *out, uint64_t number);
void out_i64(Out *out, int64_t number);
// Slow: for messages, not for bulk output.
void out_printf(Out *out, const char *format, ...) PRINTF_LIKE(2, 3);
void out_vprintf(Out *out, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

#endif
