// Which SSA value each of the original's variables holds, at every place of an SSA copy. It is the
// value of the nearest binding above in the dominator tree, whether or not the variable is live.
#ifndef REPORT_VALUES_BINDINGS_H
#define REPORT_VALUES_BINDINGS_H

#include "report/values/ssa_copy.h"

typedef struct {
  ValueId variable, value;
  InstId after; // an instruction of the original; NONE at the start of a block, phis included
} Binding;

typedef struct {
  const Binding *all;
  NodeLists of_block; // indices of those, in order, for each block of the copy
} Bindings;

// Finishes the copy. `watched` has the variables to follow; any that would cost too much are taken
// out. Those in `passing` are bound at their assignments alone. The result lives in the copy's
// arena.
Bindings bindings_find(SsaCopy *copy, const Variables *variables, BitWord *watched,
                       const BitWord *passing);

#endif
