// Depth-first orders of the reachable nodes. Successors are tried in the order given.
#ifndef GRAPH_ORDER_H
#define GRAPH_ORDER_H

#include "graph/search.h"
#include "support/bitset.h"

typedef struct {
  NodeSpan reverse_postorder;
  const uint32_t *position; // of each node in reverse_postorder; NONE if unreachable
} Order;

Order order_build(Arena *arena, Arena *scratch, const Graph *graph);
Order order_from_search(Arena *arena, const Graph *graph, const SearchTree *search);

// Whether any cycle can be reached.
bool order_has_cycle(const Order *order, const Graph *graph);
// Whether a cycle closes at this reachable node, which makes it the header of a loop.
bool order_returns_to(const Order *order, const Graph *graph, Node node);

static inline bool order_reaches(const Order *order, Node node) {
  return order->position[node] != NONE;
}

// Adds to `reached` the sources and all that `edges` lead to from them. It stops at what is in
// the set already, so that many calls together take linear time.
void graph_flood(Arena *scratch, NodeLists edges, NodeSpan sources, BitWord *reached);

#endif
