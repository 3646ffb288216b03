// Reassociation of tests: `x < a and x < b` is `x < min(a, b)`.
#ifndef PASS_VALUE_REGROUP_BOUNDS_H
#define PASS_VALUE_REGROUP_BOUNDS_H

#include "pass/pass.h"

// Rewrites the instruction if it joins two such tests, whose bounds do not change in the loop. The
// code that chooses between them goes just before it.
bool reassociate_bounds(Function *fn, const LoopForest *forest, LoopId loop, InstId id);

#endif
