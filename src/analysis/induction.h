// Loops with one way in and one back edge, and the variables that count their iterations.
#ifndef ANALYSIS_INDUCTION_H
#define ANALYSIS_INDUCTION_H

#include "analysis/loop.h"
#include "ir/cfg.h"

typedef struct {
  const LoopForest *forest;
  LoopId id;
  BlockId header, preheader, latch;
  uint32_t entry_index, back_index; // among the header's predecessors
} SimpleLoop;

bool simple_loop_find(const Function *fn, const LoopForest *forest, LoopId id, SimpleLoop *loop);

// Only for values whose blocks the forest knows.
static inline bool is_invariant(const Function *fn, const SimpleLoop *loop, ValueId value) {
  return !varies_in(fn, loop->forest, loop->id, value);
}

// A phi of the header that an invariant `step` is added to, or taken from, in each iteration.
typedef struct {
  ValueId current, next, start, step;
  Opcode op; // add, sub, fadd, fsub, ptradd, or a getelementptr with one index
} Induction;

bool induction_find(const Function *fn, const SimpleLoop *loop, InstId phi, Induction *induction);
// The same for the induction variable whose current or next value this is.
bool induction_of(const Function *fn, const SimpleLoop *loop, ValueId value, Induction *induction);

// The bits in which an integer or a pointer wraps; 0 for any other value, and beyond 64.
uint32_t wrapping_width(const Function *fn, ValueId value);

// How an integer or a pointer moves from one iteration to the next.
typedef struct {
  int64_t step;     // sign-extended; for a pointer, in the units of its addresses
  uint16_t no_wrap; // FLAG_NSW, FLAG_NUW: read as signed or unsigned, it is poison before it wraps
} Stride;

// False unless the step is a constant, which is 0 for an invariant.
bool stride_find(const Function *fn, const SimpleLoop *loop, ValueId value, Stride *stride);

#endif
