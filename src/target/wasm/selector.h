// What the parts of instruction selection share. The function's own instructions are taken out of
// their blocks but stay readable, and its values keep their types until the end.
#ifndef TARGET_WASM_SELECTOR_H
#define TARGET_WASM_SELECTOR_H

#include "target/wasm/coder.h"

typedef struct {
  Coder *coder;
  Function *fn;
  InstId before;
  BlockId block;
  // These are by the function's own values.
  ValueId *held; // the machine value that stands for it; NONE if each block makes it afresh
  Fill *fills;
  ValueId (*recent)[FILL_BOTH]; // for each fill: as it was last made, or NONE
} Selector;

static inline TypeId held_type(const Selector *s, ValueId value) {
  return register_type(s->fn->module, value_at(s->fn, value)->type);
}
static inline ValueId constant_i32(Selector *s, int64_t number) {
  return value_constant(s->fn, TYPE_I32, (uint64_t)number);
}

// operands.c
ValueId emit_machine(Selector *s, MachineInst inst, Effects effects, TypeId type,
                     const ValueId *args, uint32_t count);
// One with no effect and no immediate.
ValueId emit_plain(Selector *s, WasmOp op, TypeId type, const ValueId *args, uint32_t count);
// The instruction of `type` that does what `op` does to an i32 or f32.
WasmOp op_for_type(WasmOp op, TypeId type);
// A machine value for one of the function's own. `fill` is not FILL_BOTH.
ValueId machine_operand(Selector *s, ValueId value, Fill fill);
// An i32 that is zero just if the i1 is, or, with `*is_negated` set, just if it is not.
ValueId machine_condition(Selector *s, ValueId value, bool *is_negated);
// A fill that one of these integers has already, if any.
Fill cheapest_fill(const Selector *s, ValueId a, ValueId b);
// Whether the address is a symbol's or the frame's plus a constant, and so cheaper to make than
// keep.
bool is_fixed_address(const Function *fn, ValueId pointer);
// Splits an address into the operand and the immediate of an access.
ValueId access_operand(Selector *s, ValueId pointer, MachineInst *access);

// arithmetic.c: an instruction with TRAIT_EXPRESSION.
ValueId select_expression(Selector *s, const Inst *inst);
// The conversion of a float to an integer.
WasmOp truncation(TypeId to, TypeId from, bool is_signed, bool saturates);

#endif
