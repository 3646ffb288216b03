// For sweeps over all rows of a function. A processor can predict neither which rows are dead nor
// how many operands the next one has, so this gets at them without a branch on either.
#ifndef IR_OPERAND_SAMPLE_H
#define IR_OPERAND_SAMPLE_H

#include "ir/function.h"

enum { SAMPLE_SIZE = 4 };

typedef struct {
  // Each of up to SAMPLE_SIZE operands is here, some twice. Without any, the value 0 stands in.
  ValueId at[SAMPLE_SIZE];
  uint32_t count; // of its operands; 0 if it stands in no block
} OperandSample;

// All ones unless `number` is 0. Compilers turn a comparison back into a branch.
static inline uintptr_t mask_unless_zero(uint32_t number) {
  return (uintptr_t)(-(int64_t)number >> 63);
}

// For a place that holds no operand, any value will do. There must be one.
static inline ValueId inline_operand(const Function *fn, const Inst *inst, uint32_t place) {
  return MIN(inst->inline_args[place], fn->values.count - 1);
}

static inline OperandSample sample_operands(const Inst *inst) {
  uint32_t count = inst->arg_count & (uint32_t)mask_unless_zero(~inst->block);
  uint32_t any = (uint32_t)mask_unless_zero(count), last = (count - 1) & any;
  uintptr_t own = (uintptr_t)inst->inline_args;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): inst_args, without its branch
  const ValueId *args = (const ValueId *)(own ^ ((own ^ (uintptr_t)inst->arg_array) &
                                                 mask_unless_zero(inst->arg_room)));
  return (OperandSample){
      {args[0] & any, args[last / 2] & any, args[(last + 1) / 2] & any, args[last] & any}, count};
}

#endif
