// Where the values that phis read and write are live, as intervals along the blocks in the order
// of LoopForest.members. A range that would take long to trace is rounded up to one interval.
#ifndef ANALYSIS_LIVE_RANGES_H
#define ANALYSIS_LIVE_RANGES_H

#include "analysis/cache.h"
#include "support/interval_set.h"

typedef struct {
  IntervalPool pool; // in no set yet, each with its value as its owner
  uint32_t end;      // of all positions
  // For each reachable block. A phi's result is live from the start, its operand up to the end
  // of the predecessor.
  uint32_t *block_start, *block_end;
  bool all_edges_reachable; // as usual; then no predecessor need be looked up
} LiveRanges;

// For a function in SSA form, and all of its phis. Unreachable blocks take no part.
LiveRanges live_ranges_build(Arena *arena, Analyses *analyses, IdVec phis);

#endif
