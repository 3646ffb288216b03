#include "support/captured.h"
#include <stdlib.h>
#include <string.h>

static bool append(void *user, const char *bytes, size_t size) {
  Captured *captured = user;
  if (captured->size + size >= captured->capacity) {
    captured->capacity = 2 * (captured->size + size) + 1;
    char *grown = realloc(captured->text, captured->capacity);
    if (!grown) abort();
    captured->text = grown;
  }
  memcpy(captured->text + captured->size, bytes, size);
  captured->size += size;
  captured->text[captured->size] = '\0';
  return true;
}

sl_sink capture_into(Captured *captured) {
  captured->size = 0;
  append(captured, "", 0);
  return (sl_sink){append, captured};
}

void captured_free(Captured *captured) {
  free(captured->text);
  *captured = (Captured){0};
}
