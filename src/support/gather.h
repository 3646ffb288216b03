// A sink that collects bytes in an arena. It never raises, so it can be handed to a caller's code.
#ifndef SUPPORT_GATHER_H
#define SUPPORT_GATHER_H

#include "support/out.h"

typedef struct {
  Out out;
  size_t limit; // it keeps this many bytes, and refuses more
  bool is_full, lacks_memory;
} Gather;

static inline Gather gather_make(Arena *arena, size_t limit) {
  return (Gather){out_to_memory(arena), .limit = limit};
}
sl_sink gather_sink(Gather *gather);
// Raises the lack of memory that the sink could not.
Str gather_text(const Gather *gather);

#endif
