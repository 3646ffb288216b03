// A row of sets, each stored as the runs of items in which it differs from an earlier one. Those
// are few, since it is much like that of a neighbouring block. web/flow.js reads them.
#ifndef REPORT_VIEWER_SETS_H
#define REPORT_VIEWER_SETS_H

#include "graph/gen_kill.h"
#include "support/out.h"

typedef struct {
  Arena *arena;
  Out *out;
  VEC(ItemSet) written;
  IdVec shortest, tried; // ends of runs
} SetWriter;

// It tries the set before, the empty one, and those whose indices are `hints`.
void put_set(SetWriter *writer, ItemSet set, NodeSpan hints);

ItemSet item_set_of_bits(Arena *arena, const BitWord *bits, uint32_t item_count);

#endif
