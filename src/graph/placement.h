// Where each node of a reducible graph stands in structured code. A node that one edge reaches
// usually stands in the place of that edge. Any other is a follower: it comes after the code of its
// immediate dominator, or after the outermost loop that holds that dominator but not itself.
#ifndef GRAPH_PLACEMENT_H
#define GRAPH_PLACEMENT_H

#include "graph/dominators.h"
#include "graph/loops.h"

// Followers form lists, with the one that stands last at the head.
typedef struct {
  Node *after_node; // the head for each node, or NONE
  Node *after_loop; // and for each loop
  Node *next;
} Placement;

// One of a loop's exits stands after it: the largest, or with `favours_headers` that of its header.
Placement placement_build(Arena *arena, Arena *scratch, const Graph *graph, const DomTree *tree,
                          const LoopForest *forest, bool favours_headers);

#endif
