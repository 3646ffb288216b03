// The work of forward-loads, for a pass that has made loads redundant.
#ifndef PASS_MEMORY_FORWARD_LOADS_H
#define PASS_MEMORY_FORWARD_LOADS_H

#include "pass/pass.h"

// Returns whether anything changed. All blocks must be reachable.
bool forward_loads(PassRun *run);

#endif
