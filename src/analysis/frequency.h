// A guess at how often each block runs, for one run of the function.
#ifndef ANALYSIS_FREQUENCY_H
#define ANALYSIS_FREQUENCY_H

#include "analysis/cache.h"

// By block id; 0 for an unreachable block. A loop is taken to go round eight times.
float *estimate_frequencies(Arena *arena, Analyses *analyses);

// The share of a block's runs that leave it by successor `index`.
float edge_probability(const Function *fn, const LoopForest *forest, BlockId block, uint32_t index);

#endif
