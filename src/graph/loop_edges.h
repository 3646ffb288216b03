// How each loop is entered, repeated and left.
#ifndef GRAPH_LOOP_EDGES_H
#define GRAPH_LOOP_EDGES_H

#include "graph/loops.h"

// Sorted lists, by LoopId.
typedef struct {
  NodeLists entries; // members that are entries of the graph, or have a predecessor outside
  NodeLists latches; // members with an edge to the header
  NodeLists exits;   // nodes outside that have a predecessor inside
} LoopEdges;

// One edge can enter or leave many loops, which makes the lists of a deep nest quadratic. With
// `innermost_only`, it counts for the innermost of them alone.
LoopEdges loop_edges_build(Arena *arena, Arena *scratch, const Graph *graph,
                           const LoopForest *forest, bool innermost_only);

#endif
