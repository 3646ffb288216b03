// What may be done with an instruction, given its operands as well as its opcode.
#ifndef ANALYSIS_SAFETY_H
#define ANALYSIS_SAFETY_H

#include "ir/value.h"
#include "support/bitset.h"

Effects division_effects(const Function *fn, const Inst *inst);

// Its effects, less those that its operands rule out.
static inline Effects inst_effects(const Function *fn, const Inst *inst) {
  bool divides = inst->op >= OP_DIV && inst->op <= OP_UREM;
  return divides ? division_effects(fn, inst) : inst->effects;
}

// Whether it may go when nothing uses its result.
static inline bool inst_is_removable(const Function *fn, const Inst *inst) {
  return !(inst_effects(fn, inst) & EFFECTS_OBSERVABLE) &&
         !inst_is(inst, TRAIT_TERMINATOR | TRAIT_PAD | TRAIT_DEBUG);
}

// The values of an SSA function that it can be a fault to use: those that may be unset, and all
// of them where types are checked only at run time. Null if there is none. Good for the values
// that exist now.
BitWord *find_unsafe_values(Arena *arena, const Function *fn);

// Whether it may run where it would not have. `unsafe` is from find_unsafe_values.
bool inst_can_speculate(const Function *fn, const Inst *inst, const BitWord *unsafe);

// Whether running the block is undefined, whatever it does on the way to its `unreachable`.
bool is_dead_end(const Function *fn, BlockId block);

// For remarks: why an expression may not run speculatively, such as "it may divide by zero".
const char *speculation_hazard(const Function *fn, const Inst *inst);

#endif
