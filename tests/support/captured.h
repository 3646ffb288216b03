// A sink that keeps its text, for tests of the public API.
#ifndef TESTS_SUPPORT_CAPTURED_H
#define TESTS_SUPPORT_CAPTURED_H

#include <sluice/context.h>

// A zeroed one is empty.
typedef struct {
  char *text; // ends in a zero; null until capture_into
  size_t size, capacity;
} Captured;

// Empties `captured`, and returns a sink that fills it.
sl_sink capture_into(Captured *captured);
void captured_free(Captured *captured);

#endif
