// SSA construction, shared by every pass that needs to place phis.
#ifndef PASS_EDIT_SSA_BUILD_H
#define PASS_EDIT_SSA_BUILD_H

#include "pass/pass.h"
#include "support/bitset.h"

// Gives each assignment of the `variables` its own variable, with pruned phis where they meet and
// the missing value where none arrives. Takes time for the whole function, so call it once, after
// all edits: a pass may copy code with its results unchanged, or move edges so that definitions
// stop dominating their uses, and then name those variables here. The set has a bit for each of
// the function's values; null means all of them. Unreachable blocks are removed first.
//
// Copies are folded away. The new phis are the instructions from the returned id on; the detail of
// each is the variable that it is for.
InstId ssa_rebuild(PassRun *run, const BitWord *variables);

// SSA form can be quadratic in the function: many variables that meet in a block of many
// predecessors, or in every loop of a deep nest. This is ssa_rebuild, unless the phis would be out
// of proportion. Then it returns NONE, having changed no variable, and `*costly` is a set of them
// without which the rest would fit.
InstId ssa_try_rebuild(PassRun *run, const BitWord *variables, const BitWord **costly);

// Of the new phis with these ids, removes those that no older instruction needs.
void remove_unused_phis(Function *fn, Arena *scratch, InstId first_phi, InstId end);

static inline size_t phi_operand_budget(const Function *fn) {
  enum { SPARE_OPERANDS = 1024, OPERANDS_PER_INST = 12 };
  return SPARE_OPERANDS + OPERANDS_PER_INST * (size_t)fn->insts.count;
}

#endif
