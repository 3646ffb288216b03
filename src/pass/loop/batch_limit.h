// How batch-rounds tells that a whole batch fits where each instruction counts: it compares the
// loop's own induction variable, an integer or a float, with a limit short of its bound.
#ifndef PASS_LOOP_BATCH_LIMIT_H
#define PASS_LOOP_BATCH_LIMIT_H

#include "analysis/trip_count.h"
#include "support/bitset.h"

typedef struct {
  ExitTest test; // of the latch
  Induction induction;
  int64_t stride;      // 0 for a float
  double float_stride; // 0 for an integer
  Predicate short_of;  // how the variable compares with a bound that it has yet to reach
} LimitTest;

bool limit_test_find(const Function *fn, const SimpleLoop *loop, const BitWord *unsafe,
                     LimitTest *limit);
// For a loop whose first iterations have been copied out in front of it.
void limit_test_start_later(Function *fn, LimitTest *limit, uint32_t iterations);

// The instructions that emit_first_batch_fits adds to a run, with its constant and the branch.
size_t first_batch_test_cost(const Function *fn, const LimitTest *limit);

// These emit at the end of `block`, for batches of `size` iterations.

// Whether a first batch fits. If so, the limit does not wrap.
ValueId emit_first_batch_fits(Function *fn, BlockId block, const LimitTest *limit, uint32_t size);
ValueId emit_batch_limit(Function *fn, BlockId block, const LimitTest *limit, uint32_t size);
// Whether another batch can follow the iteration that is ending.
ValueId emit_next_batch_fits(Function *fn, BlockId block, const LimitTest *limit, ValueId value);

#endif
