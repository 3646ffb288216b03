#include "analysis/use_counts.h"

uint32_t *count_uses(Arena *arena, const Function *fn) {
  uint32_t *counts = NEW_ZEROED(arena, uint32_t, fn->values.count);
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->block != NONE && !inst_is(inst, TRAIT_DEBUG))
      FOR_ARGS(arg, inst) counts[*arg]++;
  return counts;
}

uint32_t *count_assignments(Arena *arena, const Function *fn) {
  uint32_t *counts = NEW_ZEROED(arena, uint32_t, fn->values.count);
  FOR_EACH(ValueId, param, fn->params) counts[*param]++;
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->block != NONE && inst->dest != NONE) counts[inst->dest]++;
  return counts;
}
