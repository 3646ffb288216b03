#include "ir/compact.h"
#include "ir/inst.h"

// The new id of each row of a table; NONE for one that goes. The id NONE stays itself.
typedef struct {
  uint32_t *new_id;
  uint32_t count; // of those that stay
} Renumbering;

typedef struct {
  const Function *old;
  Arena *arena;
  Renumbering blocks, insts, values, names;
  size_t loose_bytes; // of operands and edges, which lie outside the tables
} Compactor;

// The array starts one place early, where NONE + 1 finds its entry.
static Renumbering renumbering_make(Arena *scratch, uint32_t old_count) {
  return (Renumbering){NEW_IDS(scratch, (size_t)old_count + 1), 0};
}
static inline uint32_t renumbered(const Renumbering *table, uint32_t id) {
  return table->new_id[id + 1U];
}
static inline void keep(Renumbering *table, uint32_t id) {
  table->new_id[id + 1U] = table->count++;
}
// For one that is found out of order, and gets its id later.
static inline void mark_used(Renumbering *table, uint32_t id) {
  table->new_id[id + 1U] = id == NONE ? NONE : 0;
}
static inline bool stays(const Renumbering *table, uint32_t id) {
  return renumbered(table, id) != NONE;
}

static void choose_insts(Compactor *c) {
  const Function *fn = c->old;
  for (InstId id = 0; id < fn->insts.count; id++) {
    const Inst *inst = inst_at(fn, id);
    if (inst->block == NONE) continue;
    keep(&c->insts, id);
    mark_used(&c->values, inst->dest);

    FOR_ARGS(arg, inst) mark_used(&c->values, *arg);
    if (inst->arg_room) c->loose_bytes += sizeof(ValueId) << inst->arg_room;
  }
}

static void choose_the_rest(Compactor *c) {
  const Function *fn = c->old;
  for (BlockId id = 0; id < fn->blocks.count; id++) {
    if (block_is_removed(fn, id)) continue;
    keep(&c->blocks, id);
    mark_used(&c->names, block_at(fn, id)->name);
    c->loose_bytes += 2 * sizeof(Edge) * block_at(fn, id)->succs.count;
  }
  for (ValueId id = 0; id < fn->values.count; id++) {
    const Value *value = value_at(fn, id);
    if (value->kind == VALUE_VARIABLE && !stays(&c->values, id)) continue;
    keep(&c->values, id);
    mark_used(&c->names, value->name);
    if (value->kind == VALUE_LITERAL) mark_used(&c->names, value->literal);
  }
  // A name such as "x.1" rules out a suffix, even if nothing has it any more.
  for (NameId id = 0; id < fn->names.count; id++) {
    const Name *name = &fn->names.at[id];
    if (stays(&c->names, id) ||
        (!(name->flags & NAME_NUMBERED) && (unsigned)(name->text[name->length - 1] - '0') < 10))
      keep(&c->names, id);
  }
}

static EdgeList copy_edges(const Compactor *c, EdgeList edges) {
  if (!edges.count) return (EdgeList){0};
  EdgeList copy = {NEW_ARRAY(c->arena, Edge, edges.count), edges.count, edges.count};
  for (uint32_t i = 0; i < edges.count; i++)
    copy.at[i] = (Edge){renumbered(&c->blocks, edges.at[i].block), edges.at[i].index};
  return copy;
}

static void copy_blocks(const Compactor *c, Block *to) {
  FOR_EACH(const Block, block, c->old->blocks) {
    if (block->flags & BLOCK_REMOVED) continue;
    *to = *block;
    to->succs = copy_edges(c, block->succs);
    to->preds = copy_edges(c, block->preds);
    to->first = renumbered(&c->insts, block->first);
    to->last = renumbered(&c->insts, block->last);
    to->prev = renumbered(&c->blocks, block->prev);
    to->next = renumbered(&c->blocks, block->next);
    to->name = renumbered(&c->names, block->name);
    to++;
  }
}

static void copy_insts(const Compactor *c, Inst *to) {
  FOR_EACH(const Inst, inst, c->old->insts) {
    if (inst->block == NONE) continue;
    *to = *inst;
    if (inst->arg_room) to->arg_array = NEW_ARRAY(c->arena, ValueId, (size_t)1 << inst->arg_room);
    ValueId *operand = inst_args(to);
    FOR_ARGS(arg, inst) *operand++ = renumbered(&c->values, *arg);
    to->dest = renumbered(&c->values, inst->dest);
    to->block = renumbered(&c->blocks, inst->block);
    to->prev = renumbered(&c->insts, inst->prev);
    to->next = renumbered(&c->insts, inst->next);
    to++;
  }
}

static void copy_values(const Compactor *c, Value *to) {
  for (ValueId id = 0; id < c->old->values.count; id++) {
    if (!stays(&c->values, id)) continue;
    *to = *value_at(c->old, id);
    to->name = renumbered(&c->names, to->name);
    to->replacement = NONE;
    if (to->kind == VALUE_VARIABLE) to->def = renumbered(&c->insts, to->def);
    if (to->kind == VALUE_LITERAL) to->literal = renumbered(&c->names, to->literal);
    to++;
  }
}

static void copy_names(const Compactor *c, Name *to) {
  for (NameId id = 0; id < c->old->names.count; id++) {
    if (!stays(&c->names, id)) continue;
    *to = c->old->names.at[id];
    to->text = text_to_keep(c->old->module, c->arena, name_text(c->old, id)).at;
    to++;
  }
}

static void copy_value_lists(const Compactor *c, Function *fn) {
  fn->params = (IdVec){0};
  vec_reserve(c->arena, &fn->params, c->old->params.count);
  FOR_EACH(const ValueId, param, c->old->params)
    vec_push(c->arena, &fn->params, renumbered(&c->values, *param));
  fn->constants.slots = NEW_ARRAY(c->arena, HashSlot, fn->constants.capacity);
  for (uint32_t i = 0; i < fn->constants.capacity; i++) {
    HashSlot slot = c->old->constants.slots[i];
    fn->constants.slots[i] = (HashSlot){slot.hash, renumbered(&c->values, slot.id)};
  }
}

// With some room for passes.
static size_t room_for(const Renumbering *table) { return table->count + table->count / 8 + 1; }

static size_t bytes_needed(const Compactor *c) {
  enum { FOR_NAMES = 32 };
  return room_for(&c->blocks) * sizeof(Block) + room_for(&c->insts) * sizeof(Inst) +
         room_for(&c->values) * sizeof(Value) + room_for(&c->names) * sizeof(Name) +
         (c->old->params.count + 4) * sizeof(ValueId) +
         c->old->constants.capacity * sizeof(HashSlot) + c->loose_bytes + FOR_NAMES;
}

#define NEW_TABLE(c, table)                                                                        \
  {                                                                                                \
    arena_alloc((c).arena, room_for(&(c).table) * sizeof *(c).old->table.at), (c).table.count,     \
        (uint32_t)room_for(&(c).table)                                                             \
  }

void function_compact(Function *fn, Arena *scratch, Arena *spare) {
  assert(!fn->has_replacements);
  Compactor c = {.old = fn,
                 .arena = spare,
                 .blocks = renumbering_make(scratch, fn->blocks.count),
                 .insts = renumbering_make(scratch, fn->insts.count),
                 .values = renumbering_make(scratch, fn->values.count),
                 .names = renumbering_make(scratch, fn->names.count)};
  choose_insts(&c);
  if (c.insts.count >= fn->insts.count - fn->insts.count / 4) return;
  choose_the_rest(&c);
  arena_free(spare);
  if (bytes_needed(&c) + 1 <= ARENA_LARGE) arena_prepare(spare, bytes_needed(&c));
  Function compact = *fn;
  compact.blocks = (__typeof__(fn->blocks))NEW_TABLE(c, blocks);
  compact.insts = (__typeof__(fn->insts))NEW_TABLE(c, insts);
  compact.values = (__typeof__(fn->values))NEW_TABLE(c, values);
  compact.names = (__typeof__(fn->names))NEW_TABLE(c, names);
  copy_blocks(&c, compact.blocks.at);
  copy_insts(&c, compact.insts.at);
  copy_values(&c, compact.values.at);
  copy_names(&c, compact.names.at);
  copy_value_lists(&c, &compact);
  compact.entry = renumbered(&c.blocks, fn->entry);
  compact.last_block = renumbered(&c.blocks, fn->last_block);
  compact.name_index = (HashIndex){0};
  compact.indexed_names = 0;
  *fn = compact;
  SWAP(Arena, fn->arena, *spare);
  arena_free(spare);
}
