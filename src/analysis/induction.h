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
  Opcode op; // add, sub, fadd, fsub or ptradd
} Induction;

bool induction_find(const Function *fn, const SimpleLoop *loop, InstId phi, Induction *induction);

// A block's branch stays in the loop just while `tested` compares with `bound` as `stays` says.
typedef struct {
  Induction induction;
  int64_t stride; // 0 for a float
  ValueId tested; // the induction variable's current or next value
  Predicate stays;
  ValueId bound; // invariant
  uint32_t exit_index;
} ExitTest;

// False unless the block tests an induction variable with a constant step, and one of its edges
// leaves the loop.
bool exit_test_find(const Function *fn, const SimpleLoop *loop, BlockId block, ExitTest *test);

// The edge by which an induction variable shows that the loop is left sooner or later, if all that
// is inside it ends. Its block is NONE if there is none.
Edge find_sure_exit(const Function *fn, const SimpleLoop *loop);

#endif
