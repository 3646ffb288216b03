// The dataflow solver. Values flow along the edges of a graph from its entries: for a backward
// problem, hand it the reversed graph. What a value is, the caller's two functions decide.
//
// Nodes are visited in the order of LoopForest.members, and each outermost loop is swept until it
// settles before anything after it is looked at. The cost is that of the nodes visited, so one
// Worklist can solve many sparse problems on a large graph.
#ifndef GRAPH_WORKLIST_H
#define GRAPH_WORKLIST_H

#include "graph/graph.h"
#include "support/bitset.h"

enum { WORKLIST_LEVELS = 6 }; // 64 to this power is more than any number of nodes

typedef struct {
  NodeLists succs;
  NodeSpan order;
  const uint32_t *position;   // of each node in `order`; NONE if unreachable
  const uint32_t *region_end; // for each position, the one after its outermost loop
  // The positions that wait. Each further level has a bit for each nonzero word of the one below.
  BitWord *levels[WORKLIST_LEVELS];
  uint32_t level_count;
  uint32_t cursor; // the position after that of the node being visited
  uint32_t behind; // the lowest waiting position before the cursor, or NONE
} Worklist;

Worklist worklist_make(Arena *arena, Arena *scratch, const Graph *graph);

static inline bool worklist_reaches(const Worklist *list, Node node) {
  return list->position[node] != NONE;
}

// `node` must be reachable.
static inline void worklist_add(Worklist *list, Node node) {
  uint32_t index = list->position[node];
  if (index < list->cursor) list->behind = MIN(list->behind, index);
  for (uint32_t level = 0; level < list->level_count; level++, index /= 64) {
    BitWord before = list->levels[level][index / 64];
    bitset_add(list->levels[level], index);
    if (before) break;
  }
}

// Removes and returns the node to visit next, or NONE.
Node worklist_take(Worklist *list);

// Computes a node's output from its input. Says whether its successors need to hear of it.
typedef bool FlowTransfer(void *problem, Node node);
// Merges the output of `from` into the input of `to`. Says whether `to` needs another visit.
typedef bool FlowMeet(void *problem, Node from, Node to);

// Runs until no node waits. Inlined, so that the two functions can be as well.
static inline __attribute__((always_inline)) void
worklist_solve(Worklist *list, void *problem, FlowTransfer *transfer, FlowMeet *meet) {
  for (Node node; (node = worklist_take(list)) != NONE;) {
    if (!transfer(problem, node)) continue;
    NodeSpan succs = node_list(list->succs, node);
    FOR_EACH(const Node, succ, succs)
      if (meet(problem, node, *succ)) worklist_add(list, *succ);
  }
}

#endif
