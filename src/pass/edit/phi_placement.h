// Decides where the variables of a function need phis.
#ifndef PASS_EDIT_PHI_PLACEMENT_H
#define PASS_EDIT_PHI_PLACEMENT_H

#include "pass/pass.h"
#include "support/bitset.h"

typedef struct {
  InstId first_phi;        // the instructions from this id on are the new phis
  const BitWord *crossing; // the variables that some block reads before it assigns them
  bool may_be_dead;        // some of the phis were placed without regard to liveness
  const BitWord *costly;   // if not null, no phi was added: these variables would pass the budget
} Placement;

// Adds phis for the `variables`. Each has the next new value as its result, and the variable itself
// as its operands and its detail. All blocks must be reachable. The phis may have `budget`
// operands. `concerned`, unless null, has all blocks that mention one of the variables, or whose
// successors' phis do.
Placement place_phis(PassRun *run, const BitWord *variables, const BitWord *concerned,
                     size_t budget);

#endif
