#include "support/diagnostics.h"
#include "support/context.h"
#include "support/out.h"
#include <stdlib.h>

// Minified JSON is one long line: show only this many bytes on each side of the place.
enum { EXCERPT_REACH = 80 };

typedef struct {
  sl_context *context;
  sl_severity severity;
  Location where;
  const char *format;
  va_list *arguments;
} Pending;

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

static void set_excerpt(Arena *arena, sl_diagnostic *shown, Str line, size_t caret) {
  caret = MIN(caret, line.length);
  size_t begin = caret > EXCERPT_REACH ? caret - EXCERPT_REACH : 0;
  size_t end = MIN(line.length, caret + EXCERPT_REACH);
  while (begin < caret && continues_character(line.at[begin])) begin++;
  while (end > caret && end < line.length && continues_character(line.at[end])) end--;
  char *excerpt = NEW_ZEROED(arena, char, end - begin + 1);
  for (size_t i = begin; i < end; i++)
    if (!(excerpt[i - begin] = line.at[i])) excerpt[i - begin] = '?';
  shown->excerpt = excerpt;
  shown->caret = (uint32_t)(caret - begin);
}

static void add_pending(void *data) {
  const Pending *pending = data;
  sl_context *context = pending->context;
  Arena *arena = &context->diagnostic_arena;
  Location where = pending->where;
  Out message = out_to_memory(arena);
  out_vprintf(&message, pending->format, *pending->arguments);
  out_char(&message, '\0');
  Diagnostic added = {
      .shown = {pending->severity, message.begin, NULL, where.line, where.column, NULL, 0},
      .item = trap_current(context)->item,
      .sequence = context->diagnostics.count};
  if (where.file) added.shown.file = arena_copy_str(arena, str_of(where.file)).at;
  if (where.line_text.length) set_excerpt(arena, &added.shown, where.line_text, where.caret);
  vec_push(arena, &context->diagnostics, added);
}

void diagnose(sl_context *context, sl_severity severity, Location where, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Pending pending = {context, severity, where, format, &arguments};
  trap_locked(context, &context->diagnostic_lock, add_pending, &pending);
  va_end(arguments);
}

static int compare_items(const void *left, const void *right) {
  const Diagnostic *a = left, *b = right;
  if (a->item != b->item) return a->item < b->item ? -1 : 1;
  return a->sequence < b->sequence ? -1 : 1;
}

void diagnostics_sort_by_item(sl_context *context, size_t first) {
  size_t count = context->diagnostics.count - first;
  if (count > 1) qsort(context->diagnostics.at + first, count, sizeof(Diagnostic), compare_items);
}

size_t sl_diagnostic_count(const sl_context *context) {
  return context ? context->diagnostics.count : 0;
}

const sl_diagnostic *sl_diagnostic_at(const sl_context *context, size_t index) {
  return index < sl_diagnostic_count(context) ? &context->diagnostics.at[index].shown : NULL;
}

void sl_diagnostics_clear(sl_context *context) {
  if (!context) return;
  arena_free(&context->diagnostic_arena);
  memset(&context->diagnostics, 0, sizeof context->diagnostics);
}
