#ifndef IR_COMPACT_H
#define IR_COMPACT_H

#include "ir/module.h"

// Moves a function to new tables without what has been removed, if that is much. Its
// ids change, but keep their order; so no one may hold any, and no `syntax` may lie in its arena.
// Whatever `spare` held is lost.
void function_compact(Function *fn, Arena *scratch, Arena *spare);

#endif
