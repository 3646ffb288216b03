#include "analysis/accesses.h"
#include "analysis/safety.h"

bool may_have_loops(const Function *fn) {
  FOR_BLOCKS(block, fn)
    FOR_EACH(Edge, edge, block_at(fn, block)->succs)
      if (edge->block <= block) return true;
  return false;
}

static void list_block(Arena *arena, Accesses *accesses, BlockId block) {
  enum { OF_INTEREST = EFFECT_READS | EFFECT_WRITES | EFFECTS_BARRIER };
  const Function *fn = accesses->aliases.fn;
  accesses->of_block[block].first = accesses->all.count;
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    if (!(inst->effects & OF_INTEREST)) continue;
    vec_reserve(arena, &accesses->all, accesses->all.count + 1);
    MemoryAccess *access = &accesses->all.at[accesses->all.count++];
    access->inst = id;
    access->effects = inst_effects(fn, inst);
    access->op = inst_is_plain_access(inst) ? inst->op : 0;
    if (access->op) access->place = place_accessed(&accesses->aliases, inst);
  }
  accesses->of_block[block].end = accesses->all.count;
}

Accesses accesses_in_order(Arena *arena, Function *fn, NodeSpan blocks, bool follows_escapes) {
  Accesses accesses = {.aliases = aliases_build(arena, fn),
                       .of_block = NEW_ZEROED(arena, AccessRange, fn->blocks.count)};
  if (follows_escapes) aliases_follow_escapes(arena, &accesses.aliases);
  vec_reserve(arena, &accesses.all, 64);
  FOR_EACH(const Node, block, blocks) list_block(arena, &accesses, *block);
  return accesses;
}

Accesses accesses_build(Arena *arena, Function *fn, const LoopForest *forest) {
  Accesses accesses =
      accesses_in_order(arena, fn, forest ? forest->members : (NodeSpan){0}, forest != NULL);
  if (!forest)
    FOR_BLOCKS(block, fn) list_block(arena, &accesses, block);
  return accesses;
}

bool call_only_reads(const Inst *inst) {
  return inst->op == OP_CALL && inst->dest != NONE &&
         !(inst->effects & (EFFECT_WRITES | EFFECT_ORDERED | EFFECT_CONVERGENT | EFFECT_FRESH)) &&
         !(inst->detail & (CALL_HAS_BUNDLES | CALL_MUST_TAIL | CALL_NO_MERGE));
}

bool access_disturbs_call(const Accesses *accesses, const MemoryAccess *access, const Inst *call) {
  if (!(access->effects & EFFECT_WRITES) || !(call->effects & EFFECT_READS)) return false;
  return !access->op || effects_on_place(&accesses->aliases, call, &access->place);
}
