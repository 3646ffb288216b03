#ifndef IR_CLONE_H
#define IR_CLONE_H

#include "ir/module.h"

// Fills `clone` with a copy that has the same ids and an arena of its own, which the caller frees
// even after an error. It is no part of the module, and borrows the text of the original's names.
void function_clone(Function *clone, const Function *fn);

#endif
