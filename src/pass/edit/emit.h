// Making new instructions.
#ifndef PASS_EDIT_EMIT_H
#define PASS_EDIT_EMIT_H

#include "ir/inst.h"

// New instructions go before `before`, and take its source and debug location.
typedef struct {
  Function *fn;
  InstId before;
} Emitter;

// Emits before the block's terminator.
static inline Emitter emitter_at_end(Function *fn, BlockId block) {
  return (Emitter){fn, block_at(fn, block)->last};
}

InstId emit_inst(Emitter at, Opcode op, TypeId type, const ValueId *args, uint32_t arg_count);
// Gives a constant where the operands are constants.
ValueId emit_value(Emitter at, Opcode op, TypeId type, const ValueId *args, uint32_t arg_count);

// Of the value's type, which is an integer of up to 128 bits.
ValueId emit_with_constant(Emitter at, Opcode op, ValueId value, uint64_t bits);
// The integer in another width: `extension` is OP_SEXT or OP_ZEXT.
ValueId emit_resized(Emitter at, ValueId value, TypeId type, Opcode extension);

// These two always make an instruction. `name` may be NONE.
ValueId emit_binary(Emitter at, Opcode op, ValueId a, ValueId b, NameId name); // of a's type
ValueId emit_comparison(Emitter at, Predicate predicate, ValueId a, ValueId b, NameId name);

#endif
