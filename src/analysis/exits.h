// Where control leaves a function.
#ifndef ANALYSIS_EXITS_H
#define ANALYSIS_EXITS_H

#include "graph/graph.h"
#include "ir/function.h"

// It returns, or unwinds to the caller. `unreachable` is a dead end, not an exit.
static inline bool block_is_exit(const Function *fn, BlockId block) {
  return !block_at(fn, block)->succs.count && block_terminator(fn, block)->op != OP_UNREACHABLE;
}

// In the order of the text.
static inline NodeSpan function_exits(Arena *arena, const Function *fn) {
  IdVec exits = {0};
  FOR_BLOCKS(block, fn)
    if (block_is_exit(fn, block)) vec_push(arena, &exits, block);
  return (NodeSpan){exits.at, exits.count};
}

#endif
