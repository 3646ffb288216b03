// Identities that make one instruction simpler or needless.
#ifndef PASS_ALGEBRA_H
#define PASS_ALGEBRA_H

#include "ir/inst.h"

// Returns a value that can stand for the expression; or its own result if it was rewritten in
// place; or NONE. `uses` counts the uses of variables, and need only be a good guess.
ValueId simplify_expression(Function *fn, InstId id, const uint32_t *uses);

// A value seen as another plus a constant, which wraps.
typedef struct {
  ValueId base;
  uint64_t offset;
} Offset;

// Looks through one add, sub or ptradd of a constant. Any other value is itself plus 0.
Offset offset_of(Function *fn, ValueId value);

// The value whose logical negation this is, or NONE.
ValueId negated_value(Function *fn, ValueId value);

#endif
