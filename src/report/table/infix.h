// The instructions that compute a condition, folded into one expression such as `i + 1 < n`.
#ifndef REPORT_TABLE_INFIX_H
#define REPORT_TABLE_INFIX_H

#include "analysis/variables.h"
#include "ir/naming.h"
#include "support/bitset.h"

typedef struct {
  const Function *fn;
  const Naming *naming;
  Variables variables;
  const BitWord *is_temporary; // the variables that nothing reads beyond their own expression
} Infix;

Infix infix_make(Arena *arena, Arena *scratch, const Function *fn, const Naming *naming);

// A value as it is at the end of a block, with the run of instructions that serve only to make it.
typedef struct {
  BlockId block;
  ValueId value;
  InstId first; // of that run, which ends before the terminator; the terminator if it is empty
} Folded;

Folded infix_fold(const Infix *infix, BlockId block, ValueId value);

// How tightly an operator binds.
typedef enum {
  BINDS_LOOSELY, // bitwise operators and selects, which get parentheses inside anything
  BINDS_OR,
  BINDS_AND,
  BINDS_COMPARISON,
  BINDS_SUM,
  BINDS_PRODUCT,
  BINDS_PREFIX,
  BINDS_TIGHTLY
} Binding;

// Writes it, or its negation, in parentheses if it binds less tightly than `needed`.
void infix_write(Out *out, const Infix *infix, Folded folded, bool negated, Binding needed);

#endif
