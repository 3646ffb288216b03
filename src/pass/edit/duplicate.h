// Copies blocks within a function. A copy assigns the same variables as its original, which
// leaves SSA form until duplicator_finish builds it again.
#ifndef PASS_EDIT_DUPLICATE_H
#define PASS_EDIT_DUPLICATE_H

#include "pass/pass.h"

typedef struct {
  PassRun *run;
  IdVec copy_of;    // for each block of the latest region; NONE for any other
  IdVec region;     // those blocks
  IdVec variables;  // assigned in more than one place
  size_t budget;    // the instructions that may still be copied
  size_t requested; // those that have been, because the source asks for it
  bool copied;
} Duplicator;

// The budget lets the function grow by its own size and a little more.
Duplicator duplicator_make(PassRun *run);
// Takes `size` instructions from the budget, if they are there.
bool duplicator_afford(Duplicator *duplicator, size_t size);
// The same for copies that a pragma asks for, which have a budget of their own.
enum { REQUESTED_GROWTH = 1 << 14 };
bool duplicator_afford_request(Duplicator *duplicator, size_t size);

// Its instructions other than phis and debug records; or more than any budget if it is one that
// must not be copied.
size_t copy_cost(const Function *fn, BlockId block);
size_t loop_copy_cost(const Function *fn, const LoopForest *forest, LoopId loop);

// Copies `blocks`, putting the copies after `after`, and leads the edge `entry` (a source and a
// successor index) to the copy of its target. Edges among the blocks join their copies; those back
// to the entry's target do so only if `as_loop`. Returns the last copy.
BlockId duplicate_region(Duplicator *duplicator, NodeSpan blocks, Edge entry, bool as_loop,
                         BlockId after);
// Gives the edge a copy of its target to itself, and returns that.
BlockId duplicate_for_edge(Duplicator *duplicator, Edge edge);

// Makes edge `made` lead to `to`, which is the target of `model` or a copy of it, with the phi
// operands that `model` has. If the two edges differ, `made` is a new one.
void edge_connect_like(Duplicator *duplicator, Edge made, Edge model, BlockId to);
// Returns whether anything was copied.
bool duplicator_finish(Duplicator *duplicator);

#endif
