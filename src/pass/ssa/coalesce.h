// Groups each phi with those of its operands that can share its variable.
#ifndef PASS_SSA_COALESCE_H
#define PASS_SSA_COALESCE_H

#include "analysis/live_ranges.h"
#include "pass/pass.h"
#include "support/union_find.h"

typedef struct {
  LiveRanges ranges;
  ValueId *parent; // a union-find forest over the values that existed
  // For each leader: where its group is live, as a set in the pool, and that set's size. They are
  // made only if some phi is unsettled.
  uint32_t *range, *interval_count;
  IdVec unsettled; // every phi with an operand outside its group is among these
} Groups;

// `phis` are all that the function has. The values from `first_constant` on are variables that hold
// constants.
Groups coalesce_phis(PassRun *run, IdVec phis, ValueId first_constant);

// The variable that the whole group shares.
static inline ValueId group_leader(Groups *groups, ValueId value) {
  return union_find_root(groups->parent, value);
}
// Whether the leader's group holds anything at the start of a reachable block.
bool group_is_live_into(Groups *groups, ValueId leader, BlockId block);

#endif
