// Groups each phi with those of its operands that can share its variable.
#ifndef PASS_COALESCE_H
#define PASS_COALESCE_H

#include "analysis/live_ranges.h"
#include "pass/pass.h"

typedef struct {
  LiveRanges ranges; // a group's range is kept under its leader
  ValueId *parent;   // a union-find forest over the values that existed
} Groups;

Groups coalesce_phis(PassRun *run);

// The variable that the whole group shares.
ValueId group_leader(Groups *groups, ValueId value);
// Whether the leader's group holds anything at the start of a reachable block.
bool group_is_live_into(Groups *groups, ValueId leader, BlockId block);

#endif
