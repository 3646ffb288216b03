// For passes that cannot work on an irreducible loop.
#ifndef PASS_LOWER_MAKE_REDUCIBLE_H
#define PASS_LOWER_MAKE_REDUCIBLE_H

#include "pass/pass.h"

// All blocks must be reachable. Returns whether anything changed, and raises an error for a loop
// that cannot be given a dispatcher.
bool make_reducible(PassRun *run);

#endif
