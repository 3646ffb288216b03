// The dominator tree, with constant-time queries.
#ifndef GRAPH_DOMINATORS_H
#define GRAPH_DOMINATORS_H

#include "graph/search.h"

typedef struct {
  // NONE for an unreachable node, and for one that only the virtual root dominates.
  const Node *idom;
  // The reachable nodes, each before all that it dominates; a subtree is one run. Siblings
  // are in reverse postorder, so in a reducible graph only the edges that close loops point back.
  NodeSpan preorder;
  const uint32_t *position;     // of each node in `preorder`; NONE if unreachable
  const uint32_t *subtree_size; // with the node itself; 0 if unreachable
} DomTree;

DomTree dominators_build(Arena *arena, Arena *scratch, const Graph *graph);
// For a caller that has searched the graph already; null if it has not.
DomTree dominators_from_search(Arena *arena, Arena *scratch, const Graph *graph,
                               const SearchTree *done);

// A reachable node dominates itself. An unreachable one neither dominates nor is dominated.
static inline bool dominates(const DomTree *tree, Node above, Node below) {
  return tree->position[below] - tree->position[above] < tree->subtree_size[above];
}

static inline bool dominator_tree_has(const DomTree *tree, Node node) {
  return tree->position[node] != NONE;
}
// All that a reachable node dominates, itself first.
static inline NodeSpan dominated_nodes(const DomTree *tree, Node node) {
  return (NodeSpan){tree->preorder.at + tree->position[node], tree->subtree_size[node]};
}

// The children of each node, in the order of `preorder`.
NodeLists dominator_children(Arena *arena, const DomTree *tree, uint32_t node_count);
// For each node, how many others dominate it; NONE if it is unreachable.
uint32_t *dominator_depths(Arena *arena, const DomTree *tree, uint32_t node_count);

// An index for climbing the tree in logarithmic time. It borrows the tree's arrays.
typedef struct {
  DomTree tree;
  const uint32_t *depth; // as from dominator_depths
  const Node *skip;      // some ancestor; a root's is itself
} DomAncestry;

DomAncestry dominator_ancestry(Arena *arena, const DomTree *tree, uint32_t node_count);
// NONE if either node is unreachable, or only the virtual root dominates both.
Node nearest_common_dominator(const DomAncestry *ancestry, Node a, Node b);

#endif
