// A guess at how often each block runs, for one run of the function. A loop is taken to go round
// eight times.
#ifndef ANALYSIS_FREQUENCY_H
#define ANALYSIS_FREQUENCY_H

#include "graph/loops.h"
#include "ir/function.h"

typedef struct {
  const float *of_block;    // 0 for an unreachable block
  const float *first_share; // the part of a block's runs that leave by its first successor
} Frequencies;

// Most callers want analyses_frequencies.
Frequencies frequencies_estimate(Arena *arena, const Function *fn, const Graph *graph,
                                 const LoopForest *forest);

// How often a block with `count` successors is left by the one at `index`.
static inline float edge_frequency(const Frequencies *frequencies, BlockId block, uint32_t index,
                                   uint32_t count) {
  float share = frequencies->first_share[block];
  return frequencies->of_block[block] * (count == 2 && index ? 1 - share : share);
}

#endif
