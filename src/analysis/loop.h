// Questions about one loop of a function.
#ifndef ANALYSIS_LOOP_H
#define ANALYSIS_LOOP_H

#include "graph/loops.h"
#include "ir/value.h"

// The only block outside the loop that enters it, if it does so by a plain jump; else NONE.
BlockId loop_preheader(const Function *fn, const LoopForest *forest, LoopId loop);

// What the source says about the loop, on any of its back edges; but that it must end, on all.
LoopHints loop_hints(const Function *fn, const LoopForest *forest, LoopId loop);
// The terminator that says just that, or NONE.
InstId loop_hinting_latch(const Function *fn, const LoopForest *forest, LoopId loop);

// How many edges leave the loop.
uint32_t loop_exit_count(const Function *fn, const LoopForest *forest, LoopId loop);
// All that its instructions may do.
Effects loop_effects(const Function *fn, const LoopForest *forest, LoopId loop);

// In SSA form: whether the value is defined inside the loop.
static inline bool varies_in(const Function *fn, const LoopForest *forest, LoopId loop,
                             ValueId value) {
  BlockId home = value_block(fn, value);
  return home != NONE && loop_contains(forest, loop, home);
}

#endif
