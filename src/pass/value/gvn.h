// The work of gvn, for the passes that repeat it.
#ifndef PASS_VALUE_GVN_H
#define PASS_VALUE_GVN_H

#include "analysis/expressions.h"
#include "pass/value/simplifier.h"

// `is_late` is as in Simplifier. Returns whether anything changed.
bool number_values(PassRun *run, bool is_late);

// On a walk in preorder: replaces a repeatable instruction by an equal one above it, or else enters
// it in the table.
void number_instruction(Simplifier *simplifier, Expressions *table, InstId id);

#endif
