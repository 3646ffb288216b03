// Where a load may run although the program would not have run it.
#ifndef ANALYSIS_EARLY_LOADS_H
#define ANALYSIS_EARLY_LOADS_H

#include "analysis/address.h"
#include "analysis/cache.h"
#include "support/bitset.h"

// Good until the function's edges change.
typedef struct {
  Function *fn;
  Analyses *analyses;
  Arena *arena;
  BitWord *after_free; // the blocks by whose end memory may have been freed; null until needed
} EarlyLoads;

// Whether a load like this one can read there at the end of the block.
bool can_load_early(EarlyLoads *early, BlockId block, const Address *address, const Inst *load);

#endif
