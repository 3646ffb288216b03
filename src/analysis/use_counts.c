#include "analysis/use_counts.h"
#include "ir/operand_sample.h"

uint32_t *count_uses(Arena *arena, const Function *fn) {
  uint32_t *counts = NEW_ZEROED(arena, uint32_t, fn->values.count);
  if (!fn->values.count) return counts;
  // Inline operands are counted without a branch, which could not be predicted.
  FOR_EACH(const Inst, inst, fn->insts) {
    uint32_t count = inst->arg_count * ((inst->block != NONE) & !inst_is(inst, TRAIT_DEBUG));
    if (inst->arg_room) {
      for (uint32_t i = 0; i < count; i++) counts[inst->arg_array[i]]++;
      continue;
    }
    for (uint32_t i = 0; i < INLINE_ARGS; i++) counts[inline_operand(fn, inst, i)] += i < count;
  }
  return counts;
}

uint32_t *count_assignments(Arena *arena, const Function *fn) {
  uint32_t *counts = NEW_ZEROED(arena, uint32_t, fn->values.count);
  FOR_EACH(ValueId, param, fn->params) counts[*param]++;
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->block != NONE && inst->dest != NONE) counts[inst->dest]++;
  return counts;
}
