// The work of place-consts, for from-ssa and for writers.
#ifndef PASS_SSA_PLACE_CONSTS_H
#define PASS_SSA_PLACE_CONSTS_H

#include "pass/pass.h"

// With `for_phis` false, a phi's operand takes a variable only where one is at hand anyway.
bool place_constants(PassRun *run, bool for_phis);

// An instruction in no block that gives `dest` a constant or the unset value.
InstId constant_assignment(Function *fn, ValueId dest, ValueId constant);
// For a variable that must be assigned although its value will not be used: zero where the type
// has one, because not every Bril tool knows `undef`.
ValueId filler_value(Function *fn, TypeId type);

#endif
