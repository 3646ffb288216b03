// Evaluates one operation on constants.
#ifndef IR_FOLD_H
#define IR_FOLD_H

#include "ir/wide.h"

// What the instruction gives for the operands `args`, which may be any values: a constant, poison,
// or NONE where that is unknown, undefined, a broken promise or not fit to be written.
ValueId fold_operation(Function *fn, const Inst *inst, const ValueId *args);

// The same for a call of an intrinsic. `args` starts with the callee.
ValueId fold_intrinsic(Function *fn, const Inst *call, const ValueId *args);

// What an operand is known to be: a value that is not local, or NONE.
typedef ValueId KnownValue(const void *state, ValueId operand);

enum { MOST_FOLDED_OPERANDS = 4 };

// What any instruction but a phi gives, with what is known put in place of its operands: a value
// that is not local, or NONE. It is inline so that `known` is too.
static inline ValueId fold_substituted(Function *fn, const Inst *inst, KnownValue *known,
                                       const void *state) {
  if (inst->op == OP_CONST || inst->op == OP_COPY) return known(state, inst_arg(inst, 0));
  bool is_pure_call = inst->op == OP_CALL && !inst->effects;
  if (!(inst_is(inst, TRAIT_EXPRESSION) || is_pure_call) || inst->arg_count > MOST_FOLDED_OPERANDS)
    return NONE;
  ValueId args[MOST_FOLDED_OPERANDS] = {NONE, NONE, NONE, NONE};
  bool any_known = false;
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    ValueId value = known(state, inst_arg(inst, i));
    args[i] = value != NONE ? value : inst_arg(inst, i);
    any_known |= value != NONE;
  }
  if (!any_known) return NONE;
  if (inst->op != OP_SELECT) return fold_operation(fn, inst, args);
  if (!value_is_constant(fn, args[0])) return NONE;
  return known(state, inst_arg(inst, value_at(fn, args[0])->bits ? 1 : 2));
}

// On the bits of integers of up to 64 bits. False for a fault or poison.
bool evaluate_operation(Opcode op, uint64_t a, uint64_t b, uint32_t from_width, uint32_t to_width,
                        uint64_t *result);
bool evaluate_intrinsic(Intrinsic intrinsic, const uint64_t args[3], uint32_t width,
                        uint64_t *result);

// The constant, or NONE if the language could not write it.
ValueId writable_constant(Function *fn, TypeId type, uint64_t bits);

bool compare_integers(Predicate predicate, UnsignedWide a, UnsignedWide b, uint32_t width);

// The index of the successor that a branch, guard or switch takes for a constant.
uint32_t successor_taken(const Function *fn, const Inst *terminator, ValueId constant);

#endif
