#include "analysis/unset.h"

// A list of blocks, linked through one array.
typedef struct {
  BlockId block;
  uint32_t next;
} Mention;

typedef struct {
  BlockId last_assigned_in, last_read_in;
  uint32_t assignments, exposed_reads; // lists of Mentions
} Mentions;

typedef struct {
  Arena *arena;
  const Function *fn;
  Mentions *of;          // each value
  BitWord *set_on_entry; // these need no lists
  VEC(Mention) mentions;
  ValueId *closed_for; // by block: the variable whose search need not pass its end again
  BlockId *stack;
  size_t budget;
} Search;

static void mention(Search *search, uint32_t *list, BlockId *last, BlockId block) {
  if (*last == block) return;
  *last = block;
  vec_push(search->arena, &search->mentions, (Mention){block, *list});
  *list = search->mentions.count - 1;
}

static void note_mentions(Search *search, const Inst *inst) {
  if (inst->op != OP_PHI)
    FOR_ARGS(arg, inst) {
      Mentions *read = &search->of[*arg];
      if (read->last_assigned_in != inst->block && !bitset_has(search->set_on_entry, *arg) &&
          value_is_local(search->fn, *arg))
        mention(search, &read->exposed_reads, &read->last_read_in, inst->block);
    }
  if (inst->dest == NONE || bitset_has(search->set_on_entry, inst->dest)) return;
  Mentions *assigned = &search->of[inst->dest];
  if (inst->block == search->fn->entry && assigned->exposed_reads == NONE)
    bitset_add(search->set_on_entry, inst->dest);
  else
    mention(search, &assigned->assignments, &assigned->last_assigned_in, inst->block);
}

// Looks backwards from the reads for a way from the entry that passes no assignment.
static bool may_be_read_unset(Search *search, ValueId value) {
  const Mention *mentions = search->mentions.at;
  uint32_t depth = 0;
  for (uint32_t i = search->of[value].assignments; i != NONE; i = mentions[i].next)
    search->closed_for[mentions[i].block] = value;
  for (uint32_t i = search->of[value].exposed_reads; i != NONE; i = mentions[i].next)
    search->stack[depth++] = mentions[i].block;
  while (depth) {
    BlockId block = search->stack[--depth];
    EdgeList preds = block_at(search->fn, block)->preds;
    if (block == search->fn->entry || search->budget <= preds.count) return true;
    search->budget -= preds.count;
    FOR_EACH(Edge, pred, preds) {
      if (search->closed_for[pred->block] == value) continue;
      search->closed_for[pred->block] = value;
      search->stack[depth++] = pred->block;
    }
  }
  return false;
}

BitWord *find_unset_reads(Arena *arena, const Function *fn) {
  BitWord *unset = bitset_new(arena, fn->values.count);
  ArenaMark mark = arena_mark(arena);
  Search search = {arena,
                   fn,
                   arena_filled(arena, sizeof(Mentions) * fn->values.count, 0xff),
                   bitset_new(arena, fn->values.count),
                   .closed_for = NEW_IDS(arena, fn->blocks.count),
                   .stack = NEW_ARRAY(arena, BlockId, 2 * (size_t)fn->blocks.count),
                   .budget = (1 << 16) + 8 * (size_t)fn->insts.count};
  FOR_EACH(ValueId, param, fn->params) bitset_add(search.set_on_entry, *param);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) note_mentions(&search, inst_at(fn, id));
  for (ValueId value = 0; value < fn->values.count; value++)
    if (search.of[value].exposed_reads != NONE && may_be_read_unset(&search, value))
      bitset_add(unset, value);
  arena_release(arena, mark);
  return unset;
}
