// Evaluates one operation on constants.
#ifndef IR_FOLD_H
#define IR_FOLD_H

#include "ir/wide.h"

// What the instruction gives for the operands `args`, which may be any values: a constant, poison,
// or NONE where that is unknown, undefined, a broken promise or not fit to be written.
ValueId fold_operation(Function *fn, const Inst *inst, const ValueId *args);

// The constant, or NONE if the language could not write it.
ValueId writable_constant(Function *fn, TypeId type, uint64_t bits);

bool compare_integers(Predicate predicate, UnsignedWide a, UnsignedWide b, uint32_t width);

// The index of the successor that a branch, guard or switch takes for a constant.
uint32_t successor_taken(const Function *fn, const Inst *terminator, ValueId constant);

#endif
