// Final value replacement, for the indvars pass.
#ifndef PASS_LOOP_LOOP_RESULTS_H
#define PASS_LOOP_LOOP_RESULTS_H

#include "pass/pass.h"

// Removes each innermost loop without effects whose results have closed forms. Returns whether
// there was any.
bool replace_loops_with_results(PassRun *run);

#endif
