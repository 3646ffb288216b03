// Tells without a branch that most instructions cannot fold: their first and last operands must
// together weigh two.
#ifndef IR_FOLD_FILTER_H
#define IR_FOLD_FILTER_H

#include "ir/operand_sample.h"

// 0 for what is local, 1 for what is not, and 3 for poison, which alone decides most results.
static inline uint8_t fold_weight(const Function *fn, ValueId id) {
  ValueKind kind = value_at(fn, id)->kind;
  return (kind > VALUE_PARAMETER) + 2 * (kind == VALUE_POISON);
}

// False only if fold_substituted would give NONE. `weights` has that of what is known of each
// value.
static inline bool may_fold(const Inst *inst, const uint8_t *weights) {
  // One operand can decide these, and a call's first is its callee.
  static const uint8_t head_start[OPCODE_COUNT] = {
      [OP_AND] = 1, [OP_OR] = 1, [OP_MUL] = 1, [OP_SELECT] = 2, [OP_CALL] = 2};
  OperandSample args = sample_operands(inst);
  unsigned weight = head_start[inst->op] + weights[args.at[0]] + weights[args.at[SAMPLE_SIZE - 1]];
  return (weight >= 2) & (inst->dest != NONE) & (inst->op != OP_ALLOCA) &
         !(inst->effects & EFFECT_READS);
}

#endif
