#include "support/out.h"
#include "support/trap.h"
#include <stdio.h>

enum { STREAM_BUFFER = 64 << 10, FIRST_MEMORY_BUFFER = 128 };

static Out out_make(Arena *arena, sl_sink sink, size_t size) {
  char *buffer = arena_alloc(arena, size);
  return (Out){buffer, buffer + size, buffer, arena, sink};
}

Out out_to_sink(Arena *arena, sl_sink sink) { return out_make(arena, sink, STREAM_BUFFER); }
Out out_to_memory(Arena *arena) { return out_make(arena, (sl_sink){0}, FIRST_MEMORY_BUFFER); }

static void deliver(Out *out, Str text) {
  if (text.length && !out->sink.write(out->sink.user, text.at, text.length))
    trap_raise(out->arena->context, SL_ERROR_IO);
}

void out_flush(Out *out) {
  if (!out->sink.write) return;
  Str pending = out_text(out);
  out_clear(out);
  deliver(out, pending);
}

void out_make_room(Out *out, size_t size) {
  out_flush(out);
  size_t used = out_text(out).length, capacity = (size_t)(out->limit - out->begin);
  if (size <= capacity - used) return;
  size_t grown = MAX(capacity * 2, used + size);
  out->begin = arena_grow(out->arena, out->begin, capacity, grown);
  out->cursor = out->begin + used;
  out->limit = out->begin + grown;
}

void out_bytes_slow(Out *out, const char *bytes, size_t size) {
  if (out->sink.write && size >= STREAM_BUFFER / 2) {
    out_flush(out);
    deliver(out, (Str){bytes, size});
    return;
  }
  memcpy(out_reserve(out, size), bytes, size);
  out->cursor += size;
}

void out_repeat(Out *out, char byte, size_t count) {
  memset(out_reserve(out, count), byte, count);
  out->cursor += count;
}

static unsigned decimal_digits(uint64_t number) {
  unsigned digits = 1;
  for (; number >= 10000; number /= 10000) digits += 4;
  return digits + (number >= 10) + (number >= 100) + (number >= 1000);
}

void out_u64(Out *out, uint64_t number) {
  static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                              "25262728293031323334353637383940414243444546474849"
                              "50515253545556575859606162636465666768697071727374"
                              "75767778798081828384858687888990919293949596979899";
  unsigned digits = decimal_digits(number);
  char *first = out_reserve(out, digits), *end = out->cursor = first + digits;
  for (; number >= 10; number /= 100) memcpy(end -= 2, &pairs[number % 100 * 2], 2);
  if (end > first) *first = (char)('0' + number);
}

void out_i64(Out *out, int64_t number) {
  if (number < 0) out_char(out, '-');
  out_u64(out, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

void out_vprintf(Out *out, const char *format, va_list arguments) {
  va_list measured;
  va_copy(measured, arguments);
  int length = vsnprintf(NULL, 0, format, measured);
  va_end(measured);
  if (length <= 0) return;
  vsnprintf(out_reserve(out, (size_t)length + 1), (size_t)length + 1, format, arguments);
  out->cursor += length;
}

void out_printf(Out *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(out, format, arguments);
  va_end(arguments);
}
