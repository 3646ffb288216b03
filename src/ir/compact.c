#include "ir/compact.h"
#include "ir/inst.h"

// Which rows of a table stay. No loop branches on that, since it follows no pattern.
typedef struct {
  uint32_t *new_id; // NONE for one that goes; one place late, so that the id NONE finds an entry
  IdVec kept;       // the old ids
} Renumbering;

typedef struct {
  const Function *old;
  Arena *arena;
  Renumbering blocks, insts, values, names;
  size_t loose_bytes; // of operands and edges, which lie outside the tables
} Compactor;

static Renumbering renumbering_make(Arena *scratch, uint32_t old_count) {
  return (Renumbering){NEW_IDS(scratch, (size_t)old_count + 1),
                       {.at = NEW_ARRAY(scratch, uint32_t, old_count)}};
}
static inline uint32_t renumbered(const Renumbering *table, uint32_t id) {
  return table->new_id[id + 1U];
}
// To be called for each row in turn.
static inline void keep_if(Renumbering *table, uint32_t id, bool stays) {
  uint32_t count = table->kept.count;
  table->kept.at[count] = id;
  table->new_id[id + 1U] = count | (stays - 1U);
  table->kept.count = count + stays;
}
// Before that, a row can be marked.
static inline void mark_used(Renumbering *table, uint32_t id) {
  table->new_id[id + 1U] = id == NONE ? NONE : 0;
}
static inline bool is_used(const Renumbering *table, uint32_t id) {
  return renumbered(table, id) != NONE;
}

static void choose_blocks(Compactor *c) {
  const Function *fn = c->old;
  for (BlockId id = 0; id < fn->blocks.count; id++)
    keep_if(&c->blocks, id, !block_is_removed(fn, id));
  FOR_EACH(const BlockId, id, c->blocks.kept) {
    mark_used(&c->names, block_at(fn, *id)->name);
    c->loose_bytes += 2 * sizeof(Edge) * block_at(fn, *id)->succs.count;
  }
}

static void choose_values(Compactor *c) {
  const Function *fn = c->old;
  FOR_EACH(const InstId, id, c->insts.kept) {
    const Inst *inst = inst_at(fn, *id);
    mark_used(&c->values, inst->dest);
    FOR_ARGS(arg, inst) mark_used(&c->values, *arg);
    c->loose_bytes += inst->arg_room ? sizeof(ValueId) << inst->arg_room : 0;
  }
  for (ValueId id = 0; id < fn->values.count; id++) {
    bool is_variable = value_at(fn, id)->kind == VALUE_VARIABLE, used = is_used(&c->values, id);
    keep_if(&c->values, id, !is_variable || used);
  }
}

static void choose_names(Compactor *c) {
  const Function *fn = c->old;
  FOR_EACH(const ValueId, id, c->values.kept) {
    const Value *value = value_at(fn, *id);
    mark_used(&c->names, value->name);
    if (value->kind == VALUE_LITERAL) mark_used(&c->names, value->literal);
  }
  for (NameId id = 0; id < fn->names.count; id++) {
    // A name such as "x.1" rules out a suffix, even if nothing has it any more.
    const Name *name = &fn->names.at[id];
    bool ends_in_digit = (unsigned char)(name->text[name->length - 1] - '0') < 10;
    keep_if(&c->names, id,
            is_used(&c->names, id) | (ends_in_digit & !(name->flags & NAME_NUMBERED)));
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
  FOR_EACH(const BlockId, id, c->blocks.kept) {
    const Block *block = block_at(c->old, *id);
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
  FOR_EACH(const InstId, id, c->insts.kept) {
    const Inst *inst = inst_at(c->old, *id);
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
  FOR_EACH(const ValueId, id, c->values.kept) {
    *to = *value_at(c->old, *id);
    to->name = renumbered(&c->names, to->name);
    to->replacement = NONE;
    if (to->kind == VALUE_VARIABLE) to->def = renumbered(&c->insts, to->def);
    if (to->kind == VALUE_LITERAL) to->literal = renumbered(&c->names, to->literal);
    to++;
  }
}

static void copy_names(const Compactor *c, Name *to) {
  FOR_EACH(const NameId, id, c->names.kept) {
    *to = c->old->names.at[*id];
    bool is_literal = to->flags & NAME_OF_LITERAL;
    to->text = text_to_keep(c->old->module, c->arena, name_text(c->old, *id), is_literal).at;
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
static size_t room_for(const Renumbering *table) {
  return table->kept.count + table->kept.count / 8 + 1;
}

static size_t bytes_needed(const Compactor *c) {
  enum { FOR_NAMES = 32 };
  return room_for(&c->blocks) * sizeof(Block) + room_for(&c->insts) * sizeof(Inst) +
         room_for(&c->values) * sizeof(Value) + room_for(&c->names) * sizeof(Name) +
         (c->old->params.count + 4) * sizeof(ValueId) +
         c->old->constants.capacity * sizeof(HashSlot) + c->loose_bytes + FOR_NAMES;
}

#define RENEW_TABLE(c, fn, table)                                                                  \
  ((fn)->table.count = (c)->table.kept.count,                                                      \
   (fn)->table.capacity = (uint32_t)room_for(&(c)->table),                                         \
   (fn)->table.at = arena_alloc((c)->arena, (fn)->table.capacity * sizeof *(fn)->table.at))

void function_compact(Function *fn, Arena *scratch, Arena *spare) {
  assert(!fn->has_replacements);
  Compactor c = {.old = fn,
                 .arena = spare,
                 .blocks = renumbering_make(scratch, fn->blocks.count),
                 .insts = renumbering_make(scratch, fn->insts.count),
                 .values = renumbering_make(scratch, fn->values.count),
                 .names = renumbering_make(scratch, fn->names.count)};
  for (InstId id = 0; id < fn->insts.count; id++)
    keep_if(&c.insts, id, inst_at(fn, id)->block != NONE);
  if (c.insts.kept.count >= fn->insts.count - fn->insts.count / 4) return;
  choose_blocks(&c);
  choose_values(&c);
  choose_names(&c);
  arena_free(spare);
  size_t bytes = bytes_needed(&c);
  if (!arena_is_large(bytes)) arena_prepare(spare, bytes);
  Function compact = *fn;
  copy_blocks(&c, RENEW_TABLE(&c, &compact, blocks));
  copy_insts(&c, RENEW_TABLE(&c, &compact, insts));
  copy_values(&c, RENEW_TABLE(&c, &compact, values));
  copy_names(&c, RENEW_TABLE(&c, &compact, names));
  copy_value_lists(&c, &compact);
  compact.entry = renumbered(&c.blocks, fn->entry);
  compact.last_block = renumbered(&c.blocks, fn->last_block);
  compact.name_index = (HashIndex){0};
  compact.indexed_names = 0;
  // Other threads may be asking for its symbol, so only the body is written.
  size_t header = offsetof(Function, params);
  memcpy((char *)fn + header, (char *)&compact + header, sizeof compact - header);
  SWAP(Arena, fn->arena, *spare);
  arena_free(spare);
}
