// Post-dominators: the dominators of the reversed graph, under a virtual root that follows every
// exit. Nodes that no entry reaches take no part.
#ifndef GRAPH_POST_DOMINATORS_H
#define GRAPH_POST_DOMINATORS_H

#include "graph/dominators.h"
#include "support/bitset.h"

// The reachable nodes, and how each of them comes to an end.
typedef struct {
  const BitWord *reachable;
  const BitWord *exiting; // the reachable nodes from which a path leads to an exit
  // Each region that is never left, be it a cycle or a dead end, is tied to the virtual root by
  // an edge from its last node in the order of LoopForest.members. These are those nodes.
  NodeSpan tied;
  NodeSpan roots; // the reachable exits, then the tied nodes
} Endings;

Endings endings_build(Arena *arena, Arena *scratch, const Graph *graph, NodeSpan exits);

// The graph turned round, without the edges of unreachable nodes. Its entries are the roots, from
// which all other reachable nodes are reached. May borrow the graph's lists.
Graph graph_from_endings(Arena *arena, const Graph *graph, const Endings *endings);

typedef struct {
  Endings endings;
  Graph reversed; // as from graph_from_endings
  DomTree tree;   // of `reversed`: dominates(&tree, a, b) says that `a` post-dominates `b`
} PostDomTree;

// May borrow the graph's lists.
PostDomTree post_dominators_build(Arena *arena, Arena *scratch, const Graph *graph, NodeSpan exits);

// For each node, the branches that decide whether it runs: its frontier in the reversed graph.
// For iterated control dependence, build a FrontierIndex on `reversed` and `tree`.
NodeLists control_dependence_build(Arena *arena, Arena *scratch, const PostDomTree *post);

#endif
