// The work of gvn, for the pass that repeats it at the end.
#ifndef PASS_VALUE_GVN_H
#define PASS_VALUE_GVN_H

#include "pass/pass.h"

// `is_late` is as in Simplifier. Returns whether anything changed.
bool number_values(PassRun *run, bool is_late);

#endif
