// Identities that make one instruction simpler or needless.
#ifndef PASS_VALUE_ALGEBRA_H
#define PASS_VALUE_ALGEBRA_H

#include "ir/inst.h"

// Returns a value that can stand for the expression; or its own result if it was rewritten in
// place; or NONE. `uses` counts the uses of variables, and need only be a good guess.
ValueId simplify_expression(Function *fn, InstId id, const uint32_t *uses);

#endif
