// What a reducible graph becomes when each node is copied until it has one forward predecessor.
#ifndef GRAPH_UNFOLD_H
#define GRAPH_UNFOLD_H

#include "graph/loops.h"

// Whether the edge goes to the header of a loop that it stays in.
static inline bool is_back_edge(const LoopForest *forest, Node from, Node to) {
  return is_loop_header(forest, to) && loop_contains(forest, forest->innermost[to], from);
}

// How often each node then stands: once for each forward path to it, counting parallel edges as
// one. A double is exact for any number that could be built, and has room to report the others.
const double *unfold_copies(Arena *arena, Arena *scratch, const Graph *graph,
                            const LoopForest *forest);

#endif
