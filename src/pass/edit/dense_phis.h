// Pruned phi placement for 64 variables at a time, with a bit for each.
#ifndef PASS_EDIT_DENSE_PHIS_H
#define PASS_EDIT_DENSE_PHIS_H

#include "pass/edit/mentions.h"

// For mentions of crossing variables only. Returns false if the work would be out of proportion to
// the function, or the phis would have more than `budget` operands.
bool plan_phis_densely(PassRun *run, const Mentions *mentions, size_t budget, PhiSites *sites);

#endif
