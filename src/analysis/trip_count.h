// The tests that end loops, and after how many iterations they do.
#ifndef ANALYSIS_TRIP_COUNT_H
#define ANALYSIS_TRIP_COUNT_H

#include "analysis/induction.h"
#include "graph/dominators.h"

// A branch that stays in the loop just while `tested` compares with `bound` as `stays` says.
typedef struct {
  Edge exit; // the branch's block, and the index of the successor outside the loop
  ValueId tested;
  Predicate stays;
  ValueId bound; // invariant
} ExitTest;

bool exit_test_find(const Function *fn, const SimpleLoop *loop, BlockId block, ExitTest *test);

// A test that runs in every iteration, of a value that moves towards its bound by a constant.
//
// With d the distance from the first value to the bound, the branch stays at least
// ceil(d / step) times, or floor(d / step) + 1 if it also stays for "equal", or floor(d / step) if
// it stays for "not equal". It may stay longer only by wrapping or by stepping over the bound.
typedef struct {
  ExitTest test;
  Stride stride;
  // If an induction variable's next value is tested, its start; else NONE. That is what a test
  // before the first iteration would have seen, and what the guard of a rotated loop does see.
  ValueId before;
  bool is_guarded; // `before` is known to compare with the bound as `stays` says
  uint64_t count;  // the iterations, the last included, if that is a constant; else 0
} CountedExit;

// Tries the latch, then the header. Without a `tree`, guards are not looked for.
bool counted_exit_find(Function *fn, const SimpleLoop *loop, const DomTree *tree,
                       CountedExit *counted);

// Whether the branch stays no longer than the formula says, unless the loop is left in another way.
bool counted_exit_is_exact(const Function *fn, const CountedExit *counted);

static inline uint64_t stride_size(Stride stride) {
  return stride.step < 0 ? -(uint64_t)stride.step : (uint64_t)stride.step;
}
// Whether the tested value cannot wrap, in the order in which it is compared.
static inline bool counted_exit_never_wraps(const CountedExit *counted) {
  Predicate stays = counted->test.stays;
  return counted->stride.no_wrap & (stays == IF_NOT_EQUAL ? FLAG_NSW | FLAG_NUW
                                    : stays & AS_UNSIGNED ? FLAG_NUW
                                                          : FLAG_NSW);
}

#endif
