// Checks a function's tables, edges, phis, types and, in SSA form, dominance.
#ifndef IR_VERIFY_H
#define IR_VERIFY_H

#include "ir/module.h"

// Adds a located error for each fault, and returns whether there was none. `when` is null, or
// the name of the pass that has just run.
bool function_verify(const Function *fn, Arena *scratch, const char *when);
// The same for the types of one instruction that a builder is making, which is no switch.
bool inst_verify_types(const Function *fn, Arena *scratch, InstId id);

#endif
