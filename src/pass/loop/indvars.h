// The parts of the indvars pass. Each returns whether it changed anything.
#ifndef PASS_LOOP_INDVARS_H
#define PASS_LOOP_INDVARS_H

#include "analysis/trip_count.h"
#include "pass/pass.h"

// Gives the width of a pointer to the induction variables that are extended to it.
bool widen_induction_variables(PassRun *run);

// Removes each innermost loop without effects whose results have closed forms. Changes the CFG.
bool replace_loops_with_results(PassRun *run);

#endif
