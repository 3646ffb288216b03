// Decides where the variables of a function need phis.
#ifndef PASS_EDIT_PHI_PLACEMENT_H
#define PASS_EDIT_PHI_PLACEMENT_H

#include "pass/edit/mentions.h"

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

// The same in steps, for a caller that knows where its variables are mentioned.
typedef struct {
  PhiSites sites;
  bool may_be_dead;
  BitWord *costly; // as above
} PhiPlan;

// Uses up the mentions, and changes nothing in the function.
PhiPlan plan_phis(PassRun *run, Mentions *mentions, size_t budget);
// The phis of one block get consecutive ids.
void make_phis(Function *fn, Arena *scratch, PhiSites sites);

#endif
