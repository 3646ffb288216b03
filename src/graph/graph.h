// A directed graph on the integers below `node_count`, as flat arrays. Self-loops and parallel
// edges are allowed.
//
// Throughout this folder a result lives in `arena`, and `scratch` is left as it was found. The
// two must be different arenas.
#ifndef GRAPH_GRAPH_H
#define GRAPH_GRAPH_H

#include "support/vec.h"

typedef uint32_t Node;

typedef struct {
  const Node *at;
  uint32_t count;
} NodeSpan;

// A list of nodes for each node: that of `n` is items[starts[n]] up to items[starts[n + 1]].
typedef struct {
  const uint32_t *starts;
  const Node *items;
} NodeLists;

static inline NodeSpan node_list(NodeLists lists, Node node) {
  return (NodeSpan){lists.items + lists.starts[node], lists.starts[node + 1] - lists.starts[node]};
}

typedef struct {
  uint32_t node_count;
  NodeLists succs, preds;
  NodeSpan entries; // a virtual root precedes these
} Graph;

static inline NodeSpan graph_succs(const Graph *graph, Node node) {
  return node_list(graph->succs, node);
}
static inline NodeSpan graph_preds(const Graph *graph, Node node) {
  return node_list(graph->preds, node);
}

// Completes a graph from its successor lists, which it borrows, as it does `entries`.
Graph graph_from_succs(Arena *arena, uint32_t node_count, NodeLists succs, NodeSpan entries);

typedef struct {
  Node from, to;
} Arc;
typedef VEC(Arc) ArcVec;

// For each node, the targets of the arcs that leave it, in the order given.
NodeLists node_lists_from_arcs(Arena *arena, uint32_t node_count, const Arc *arcs, uint32_t count);
// Lists for `target_count` nodes, where that of `b` has `a` as often as that of `a` has `b`.
// They come out sorted.
NodeLists node_lists_inverted(Arena *arena, NodeLists lists, uint32_t list_count,
                              uint32_t target_count);

// The middle step of a counting sort. With the length of list `n` counted in starts[n + 2], this
// makes starts[n + 1] the cursor for filling it, which then ends up as the start of the next list.
void sum_list_lengths(uint32_t *starts, uint32_t list_count);

// The same nodes with every edge turned round. Borrows the lists.
static inline Graph graph_reversed(const Graph *graph, NodeSpan entries) {
  return (Graph){graph->node_count, graph->preds, graph->succs, entries};
}

#endif
