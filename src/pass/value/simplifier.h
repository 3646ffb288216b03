// Makes single instructions simpler or needless, for a pass that walks a function in SSA form with
// definitions before their uses.
#ifndef PASS_VALUE_SIMPLIFIER_H
#define PASS_VALUE_SIMPLIFIER_H

#include "analysis/ranges.h"
#include "pass/pass.h"

typedef struct {
  PassRun *run;
  Function *fn;
  Ranges *ranges;    // the pass enters each block; results are defined here
  IdVec uses;        // of each value; a good guess
  IdVec early_users; // phis and debug records, which may use what is replaced after them
  bool is_late;      // the loop passes have run, and no longer need to see what the source said
  bool changed;
  InstId first_made; // the instructions from this id on are the simplifier's own
  InstId working_on; // the last of the others that it came to
  unsigned steps;    // spent since then
} Simplifier;

Simplifier simplifier_make(PassRun *run, Ranges *ranges);

// Simplifies from this instruction on, and returns the first that then stays as it is: that one, a
// new one before it, or a later one of its block. Its operands are resolved.
InstId simplify_from(Simplifier *simplifier, InstId id);
// After a walk that came to every instruction, this saves function_apply_replacements its sweep.
void simplifier_finish(Simplifier *simplifier);
// Removes an instruction, for a value that can stand for it.
void simplifier_replace(Simplifier *simplifier, InstId id, ValueId value);

static inline bool has_one_use(const Simplifier *simplifier, ValueId value) {
  return value >= simplifier->uses.count || simplifier->uses.at[value] <= 1;
}

// What follows are its parts, a file each. Each may put new instructions before the one that it is
// given. It returns a value to stand for that one, or its own result if it has been rewritten in
// place, or NONE if nothing was done.

// By the table of rules/. Sets `name` to that of the rule.
ValueId apply_rules(Simplifier *simplifier, InstId id, const char **name);
// Of getelementptr, and of casts, comparisons and differences of pointers.
ValueId simplify_pointers(Simplifier *simplifier, InstId id);
// Of extractvalue, and of what only takes a value apart and puts it together again, or swaps its
// bytes.
ValueId simplify_packing(Simplifier *simplifier, InstId id);
// Of divisions by constants, of comparisons, and of doubles that were floats.
ValueId simplify_floats(Simplifier *simplifier, InstId id);
// Of the operations `with.overflow`, llvm.is.constant and llvm.objectsize.
ValueId simplify_intrinsics(Simplifier *simplifier, InstId id);

#endif
