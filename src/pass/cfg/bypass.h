// Leads edges past a block that only jumps on, keeping phis right.
#ifndef PASS_CFG_BYPASS_H
#define PASS_CFG_BYPASS_H

#include "pass/pass.h"

// Set the first two, and zero the rest. While it is in use no value may be replaced or gain a use.
typedef struct {
  PassRun *run;
  const uint32_t *position; // of each block in reverse postorder
  uint32_t *use_counts;     // at least the real ones; made when first needed
  uint32_t value_count;
} Bypasser;

// Moves the edges that it can, and removes the block if that is all of them. Returns whether
// anything changed.
bool bypass_if_empty(Bypasser *bypasser, BlockId block);

#endif
