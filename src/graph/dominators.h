// The dominator tree, with constant-time queries.
#ifndef GRAPH_DOMINATORS_H
#define GRAPH_DOMINATORS_H

#include "graph/graph.h"

typedef struct {
  // NONE for an unreachable node, and for one that only the virtual root dominates.
  const Node *idom;
  // The reachable nodes, each before all that it dominates; a subtree is one run.
  NodeSpan preorder;
  const uint32_t *position;     // of each node in `preorder`; NONE if unreachable
  const uint32_t *subtree_size; // with the node itself; 0 if unreachable
} DomTree;

DomTree dominators_build(Arena *arena, Arena *scratch, const Graph *graph);

// A reachable node dominates itself. An unreachable one neither dominates nor is dominated.
static inline bool dominates(const DomTree *tree, Node above, Node below) {
  return tree->position[below] - tree->position[above] < tree->subtree_size[above];
}

#endif
