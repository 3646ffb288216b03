// The work of mem2reg, for passes that make new stack slots of their own.
#ifndef PASS_SSA_MEM2REG_H
#define PASS_SSA_MEM2REG_H

#include "pass/pass.h"

// Returns whether any slot was promoted. The function must have no replacements pending.
bool promote_slots(PassRun *run);
// How many slots a pass may make and hand to it. In a language that has no slots they must all be
// promoted, whatever their phis cost.
size_t promotable_slots(PassRun *run);

#endif
