// A depth-first spanning tree. It numbers the reachable nodes from 1 as it enters them; number 0
// is the virtual root. Successors are tried in the order given.
#ifndef GRAPH_SEARCH_H
#define GRAPH_SEARCH_H

#include "graph/graph.h"

// The arrays are the caller's to overwrite.
typedef struct {
  uint32_t count;      // of reachable nodes, and so the last number
  uint32_t *number;    // for each node; NONE if unreachable
  Node *node;          // for each number; NONE for 0
  uint32_t *parent;    // for each number
  uint32_t *end;       // for each number, the first one after its subtree
  uint32_t *postorder; // `count` numbers
} SearchTree;

SearchTree search_depth_first(Arena *arena, const Graph *graph);
SearchTree search_copy(Arena *arena, const Graph *graph, const SearchTree *search);

// Whether `below`, which may be NONE, is `above` or one of its descendants.
static inline bool search_is_under(const SearchTree *search, uint32_t above, uint32_t below) {
  return below - above < search->end[above] - above;
}

#endif
