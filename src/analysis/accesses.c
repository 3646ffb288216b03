#include "analysis/accesses.h"
#include "analysis/safety.h"

bool may_have_loops(const Function *fn) {
  FOR_BLOCKS(block, fn)
    FOR_EACH(Edge, edge, block_at(fn, block)->succs)
      if (edge->block <= block) return true;
  return false;
}

// Without a branch on each instruction, which could not be predicted.
static void list_block(Accesses *accesses, IdVec *listed, BlockId block) {
  enum { OF_INTEREST = EFFECT_READS | EFFECT_WRITES | EFFECTS_BARRIER };
  const Function *fn = accesses->aliases.fn;
  uint32_t count = listed->count;
  FOR_INSTS(id, fn, block) {
    listed->at[count] = id;
    count += (inst_at(fn, id)->effects & OF_INTEREST) != 0;
  }
  accesses->of_block[block] = (AccessRange){listed->count, count};
  listed->count = count;
}

Accesses accesses_in_order(Arena *arena, Function *fn, NodeSpan blocks, bool follows_escapes) {
  enum { LEAD = 6 }; // an access's tags are seldom in the cache
  Accesses accesses = {.aliases = aliases_build(arena, fn),
                       .of_block = NEW_ZEROED(arena, AccessRange, fn->blocks.count)};
  if (follows_escapes) aliases_follow_escapes(arena, &accesses.aliases);
  IdVec listed = {.at = NEW_ARRAY(arena, InstId, fn->insts.count)};
  FOR_EACH(const Node, block, blocks) list_block(&accesses, &listed, *block);
  vec_reserve(arena, &accesses.all, listed.count + 1);
  FOR_EACH(const InstId, id, listed) {
    const Inst *inst = inst_at(fn, *id);
    __builtin_prefetch(
        inst_at(fn, listed.at[MIN(accesses.all.count + LEAD, listed.count - 1)])->syntax);
    MemoryAccess *access = &accesses.all.at[accesses.all.count++];
    access->inst = *id;
    access->effects = inst_effects(fn, inst);
    access->op = inst_is_plain_access(inst) ? inst->op : 0;
    if (access->op) place_find_accessed(&accesses.aliases, inst, &access->place);
  }
  arena_discard(arena, listed.at, fn->insts.count * sizeof(InstId));
  return accesses;
}

Accesses accesses_build(Arena *arena, Function *fn, const LoopForest *forest) {
  if (forest) return accesses_in_order(arena, fn, forest->members, true);
  Node *blocks = NEW_ARRAY(arena, Node, fn->blocks.count);
  uint32_t count = 0;
  FOR_BLOCKS(block, fn) blocks[count++] = block;
  return accesses_in_order(arena, fn, (NodeSpan){blocks, count}, false);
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
