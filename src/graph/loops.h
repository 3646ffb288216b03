// The loop nesting forest. A loop is a maximal strongly connected region; its header is the node
// that a depth-first search enters first, and its inner loops are the loops of what is left
// without the header. On a reducible graph these are the natural loops, merged by header.
#ifndef GRAPH_LOOPS_H
#define GRAPH_LOOPS_H

#include "graph/search.h"

typedef uint32_t LoopId;

typedef struct {
  Node header;
  LoopId parent;    // or NONE
  uint32_t depth;   // 1 for an outermost loop
  LoopId inner_end; // the loops inside this one have the ids after its own, up to here
  // A run of the forest's `members`: the header first, inner loops included.
  uint32_t first_member, member_count;
  bool irreducible; // an edge from outside leads to a node other than the header
} Loop;

typedef struct {
  const Loop *loops; // each before the loops inside it
  uint32_t count;
  const LoopId *innermost; // for each node, or NONE
  // The reachable nodes, ordered so that each loop is one run and only an edge to the header of
  // a loop around its source points backwards. Where that leaves a choice, lower nodes go first.
  NodeSpan members;
  bool reducible;
} LoopForest;

LoopForest loops_build(Arena *arena, Arena *scratch, const Graph *graph);
// For a caller that has searched the graph already; null if it has not.
LoopForest loops_from_search(Arena *arena, Arena *scratch, const Graph *graph,
                             const SearchTree *done);

static inline bool loop_contains(const LoopForest *forest, LoopId loop, Node node) {
  return forest->innermost[node] - loop < forest->loops[loop].inner_end - loop;
}
static inline bool loop_is_innermost(const LoopForest *forest, LoopId loop) {
  return forest->loops[loop].inner_end == loop + 1;
}
static inline uint32_t loop_depth_of(const LoopForest *forest, Node node) {
  return forest->innermost[node] == NONE ? 0 : forest->loops[forest->innermost[node]].depth;
}
static inline bool is_loop_header(const LoopForest *forest, Node node) {
  return forest->innermost[node] != NONE && forest->loops[forest->innermost[node]].header == node;
}
static inline NodeSpan loop_members(const LoopForest *forest, LoopId loop) {
  return (NodeSpan){forest->members.at + forest->loops[loop].first_member,
                    forest->loops[loop].member_count};
}

#endif
