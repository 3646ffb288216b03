// Random graphs of at most 64 nodes, with sets as single words: small enough to evaluate a
// textbook definition literally.
#ifndef TESTS_SUPPORT_SMALL_GRAPH_H
#define TESTS_SUPPORT_SMALL_GRAPH_H

#include "support/shapes.h"

enum { SMALL_NODES = 64 };
typedef uint64_t NodeSet;

static inline NodeSet only(Node node) { return node == NONE ? 0 : (NodeSet)1 << node; }
static inline bool has(NodeSet set, Node node) { return set & only(node); }
NodeSet set_of(NodeSpan nodes);
NodeSpan span_of(Arena *arena, NodeSet set);

// What `edges` lead to from `sources`, themselves included, on paths that stay `within`.
NodeSet reach_within(NodeLists edges, NodeSet sources, NodeSet within);

typedef struct {
  sl_context *context;
  Arena *arena, *scratch;
  Random *random;
  Graph graph; // sometimes with several entries
  NodeSet reachable;
} Sample;

// Calls `check` on `count` seeded graphs.
void for_small_graphs(uint32_t count, void (*check)(const Sample *sample));

#endif
