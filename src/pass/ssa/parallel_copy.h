// Puts assignments that must act at once into an order in which they can act one by one.
#ifndef PASS_SSA_PARALLEL_COPY_H
#define PASS_SSA_PARALLEL_COPY_H

#include "ir/inst.h"

typedef struct {
  ValueId dest, source; // a source may be a constant, or the unset value
} Move;

// Tables by value, which are all NONE and 0 between calls.
typedef struct {
  uint32_t *move_into, *readers;
} MoveTables;

MoveTables move_tables_make(Arena *arena, const Function *fn);

// The destinations must differ from each other and from their sources.
void emit_parallel_copy(Function *fn, MoveTables tables, const Move *moves, uint32_t count,
                        InstId before);

#endif
