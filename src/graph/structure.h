// Structured control flow for any graph, after Norman Ramsey's "Beyond Relooper": the dominator
// tree gives the nesting, and a node that several edges reach stands after a block that they leave.
// Irreducible loops are first given a dispatcher. Time and size are near-linear.
#ifndef GRAPH_STRUCTURE_H
#define GRAPH_STRUCTURE_H

#include "graph/graph.h"
#include <sluice/structure.h>

typedef struct {
  const sl_step *at;
  uint32_t count;
} Structure;

Structure structure_build(Arena *arena, Arena *scratch, const Graph *graph);
// The same, but what a loop's header leaves it for stands after the loop, as it does after a
// `while`.
Structure structure_build_for_people(Arena *arena, Arena *scratch, const Graph *graph);

static inline bool step_opens(sl_step_kind kind) {
  return kind == SL_STEP_BLOCK || kind == SL_STEP_LOOP || kind == SL_STEP_IF ||
         kind == SL_STEP_SWITCH || kind == SL_STEP_DISPATCH;
}

#endif
