// Promises that a loop's own test makes true.
#ifndef PASS_LOOP_NO_WRAP_H
#define PASS_LOOP_NO_WRAP_H

#include "analysis/induction.h"
#include "pass/pass.h"

// A variable that moves by one, and is short of its bound whenever it moves, cannot wrap. Gives its
// step the flag that says so, if it has none. That alone is no change worth reporting.
void promise_no_wrap(PassRun *run, const SimpleLoop *loop);

#endif
