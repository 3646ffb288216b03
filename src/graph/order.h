// Depth-first orders of the reachable nodes. Successors are tried in the order given.
#ifndef GRAPH_ORDER_H
#define GRAPH_ORDER_H

#include "graph/graph.h"
#include "support/bitset.h"

typedef struct {
  NodeSpan reverse_postorder;
  const uint32_t *position; // of each node in reverse_postorder; NONE if unreachable
} Order;

Order order_build(Arena *arena, Arena *scratch, const Graph *graph);

static inline bool order_reaches(const Order *order, Node node) {
  return order->position[node] != NONE;
}

// Adds to `reached` the sources and all that `edges` lead to from them. It stops at what is in
// the set already, so that many calls together take linear time.
void graph_flood(Arena *scratch, NodeLists edges, NodeSpan sources, BitWord *reached);

#endif
