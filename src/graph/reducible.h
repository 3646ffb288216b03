// The plan that makes a graph reducible without copying a node.
//
// Each irreducible loop gets a dispatcher as its only header. The edges that enter the loop, and
// those that go back to its old header, record where they meant to go and lead to the dispatcher,
// which goes there. Irreducible loops directly inside one another share the outermost one's
// dispatcher, so no edge passes more than one.
#ifndef GRAPH_REDUCIBLE_H
#define GRAPH_REDUCIBLE_H

#include "graph/loops.h"

typedef struct {
  uint32_t dispatcher_count;
  const LoopId *loop;     // of each dispatcher
  NodeLists targets;      // of each dispatcher, in the forest's order; two or more
  const uint32_t *choice; // of each node: its index among its dispatcher's targets, or NONE
  const uint32_t *route;  // of each edge, in the order of `succs.items`: a dispatcher, or NONE
} DispatchPlan;

// The graph must have one entry.
DispatchPlan dispatch_plan(Arena *arena, Arena *scratch, const Graph *graph,
                           const LoopForest *forest);

// The reducible graph. Dispatcher `d` is its node `graph->node_count + d`, and the old edges keep
// their places in `succs.items`.
Graph dispatch_graph(Arena *arena, const Graph *graph, const DispatchPlan *plan);

#endif
