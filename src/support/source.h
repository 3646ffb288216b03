// An input file in memory, and the way from an offset in it to a line and column.
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include "support/diagnostics.h"
#include "support/vec.h"

// This many zero bytes follow the text, so that a scanner may read ahead without a bounds check.
enum { SOURCE_PADDING = 128 };
Str padded_copy(Arena *arena, Str text);

typedef struct {
  const char *name;
  Str text;      // without a byte-order mark
  uint32_t base; // the module-wide offset of the first byte
  // Made when first needed, under the lock.
  pthread_mutex_t lock;
  Arena arena;
  IdVec line_starts;
  uint32_t last_offset, last_column; // lets a walk along one huge line stay linear
} Source;

void source_init(Source *source, sl_context *context);
void source_free(Source *source);

// Each keeps a copy, and raises an error for what is not UTF-8 text or is too large. A null path is
// standard input.
void source_load_file(Source *source, const char *path);
void source_load_text(Source *source, const char *name, Str text);

// `offset` counts from the start of this source's text. Safe to call from worker threads.
Location source_locate(Source *source, size_t offset);

#endif
