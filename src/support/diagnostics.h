// Messages for the user, gathered in the context. Safe to call from worker threads.
#ifndef SUPPORT_DIAGNOSTICS_H
#define SUPPORT_DIAGNOSTICS_H

#include "support/trap.h"

typedef struct {
  const char *file;      // or null
  uint32_t line, column; // from 1, or 0
  Str line_text;         // empty when the text is not at hand
  size_t caret;          // an offset in line_text
} Location;

#define NOWHERE ((Location){0})

// Adds a message and carries on.
void diagnose(sl_context *context, sl_severity severity, Location where, const char *format, ...)
    PRINTF_LIKE(4, 5);

// Adds an error and raises `status`.
#define fail_at(context, status, where, ...)                                                       \
  (diagnose(context, SL_ERROR, where, __VA_ARGS__), trap_raise(context, status))
#define fail(context, status, ...) fail_at(context, status, NOWHERE, __VA_ARGS__)

// Puts the messages from `first` on in the order that one thread would have given them.
void diagnostics_sort_by_item(sl_context *context, size_t first);

#endif
