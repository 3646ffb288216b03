// What sets a loop's first iteration apart from all the others.
#ifndef PASS_LOOP_FIRST_ITERATION_H
#define PASS_LOOP_FIRST_ITERATION_H

#include "analysis/induction.h"

// A comparison, and its outcome from the second iteration on.
typedef struct {
  InstId test;
  bool holds;
} SettledTest;

// A phi or a comparison that no longer changes after the first iteration, or NONE. Sets `settled`
// if it is a comparison.
ValueId differs_at_first(const Function *fn, const SimpleLoop *loop, SettledTest *settled);

#endif
