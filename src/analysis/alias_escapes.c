// Until its address has been handed out, an object that escapes is as private as one that never
// does. This is a forward dataflow problem with a bit for each such family.
#include "analysis/alias.h"

// Returns whether there are any.
static bool number_families(Aliases *aliases, Arena *arena) {
  enum { OWN = FROM_SLOT | FROM_ALLOCATOR };
  uint32_t count = 0;
  for (ValueId id = 0; id < aliases->value_count; id++) {
    PointerFacts facts = aliases->facts[id];
    if (aliases->family[id] != id || !(facts & OWN) || facts & FROM_ALL & ~OWN ||
        !(facts & POINTER_ESCAPES))
      continue;
    if (!count) aliases->escape_bits = NEW_ZEROED(arena, uint64_t, aliases->value_count);
    aliases->escape_bits[id] = (uint64_t)1 << count++ % 64;
  }
  return count;
}

// Leaves with each instruction what has escaped in its block so far, and returns the last of those.
static uint64_t find_escapes(Aliases *aliases, BlockId block) {
  const Function *fn = aliases->fn;
  uint64_t escaped = 0;
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    FOR_ARGS(arg, inst) {
      uint64_t bit = aliases->escape_bits[aliases->family[*arg]];
      if (bit & ~escaped && lets_escape(aliases, inst, *arg)) escaped |= bit;
    }
    if (inst->op == OP_ALLOCA && lets_escape(aliases, inst, inst->dest))
      escaped |= aliases->escape_bits[aliases->family[inst->dest]];
    aliases->escaped.at[id] = escaped;
  }
  return escaped;
}

void aliases_follow_escapes(Arena *arena, Aliases *aliases) {
  const Function *fn = aliases->fn;
  if (fn->flags & FUNCTION_CALLS_SETJMP || !number_families(aliases, arena)) return;
  aliases->escaped.at = arena_filled(arena, fn->insts.count * sizeof(uint64_t), 0xff);
  aliases->escaped.count = fn->insts.count;
  uint64_t *before = NEW_ZEROED(arena, uint64_t, fn->blocks.count);
  uint64_t *within = NEW_ARRAY(arena, uint64_t, fn->blocks.count);
  IdVec pending = {0};
  FOR_BLOCKS(block, fn)
    if ((within[block] = find_escapes(aliases, block))) vec_push(arena, &pending, block);
  while (pending.count) {
    BlockId block = vec_pop(&pending);
    uint64_t after = before[block] | within[block];
    FOR_EACH(const Edge, edge, block_at(fn, block)->succs) {
      if (!(after & ~before[edge->block])) continue;
      before[edge->block] |= after;
      vec_push(arena, &pending, edge->block);
    }
  }
  FOR_BLOCKS(block, fn)
    if (before[block])
      FOR_INSTS(id, fn, block) aliases->escaped.at[id] |= before[block];
}
