#include "analysis/accesses.h"
#include "analysis/safety.h"

bool may_have_loops(const Function *fn) {
  FOR_BLOCKS(block, fn)
    FOR_EACH(Edge, edge, block_at(fn, block)->succs)
      if (edge->block <= block) return true;
  return false;
}

Accesses accesses_build(Arena *arena, Function *fn, NodeSpan blocks) {
  Accesses accesses = {.aliases = aliases_build(arena, fn),
                       .of_block = NEW_ZEROED(arena, AccessRange, fn->blocks.count)};
  FOR_EACH(const Node, block, blocks) {
    accesses.of_block[*block].first = accesses.all.count;
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      MemoryAccess access = {.inst = id, .effects = inst_effects(fn, inst)};
      if (!(access.effects & (EFFECT_READS | EFFECT_WRITES | EFFECTS_BARRIER))) continue;
      if (inst_is_plain_access(inst)) {
        access.op = inst->op;
        access.place = place_accessed(&accesses.aliases, inst);
      }
      vec_push(arena, &accesses.all, access);
    }
    accesses.of_block[*block].end = accesses.all.count;
  }
  return accesses;
}

bool call_only_reads(const Inst *inst) {
  return inst->op == OP_CALL && inst->dest != NONE &&
         !(inst->effects & (EFFECT_WRITES | EFFECT_ORDERED | EFFECT_CONVERGENT | EFFECT_FRESH)) &&
         !(inst->detail & (CALL_HAS_BUNDLES | CALL_MUST_TAIL));
}

bool access_disturbs_call(const Accesses *accesses, const MemoryAccess *access, const Inst *call) {
  if (!(access->effects & EFFECT_WRITES) || !(call->effects & EFFECT_READS)) return false;
  return !access->op || effects_on_place(&accesses->aliases, call, &access->place);
}
