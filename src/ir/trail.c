#include "ir/trail.h"
#include "ir/show.h"
#include "ir/value.h"

enum { UNMET = NONE - 1 }; // in `names`

static void pad(Function *fn, IdVec *vec, uint32_t count, uint32_t filler) {
  while (vec->count < count) vec_push(&fn->arena, vec, filler);
}

static void make_room(Function *fn) {
  Trail *trail = fn->trail;
  pad(fn, &trail->values.suffixes, fn->values.count, 0);
  pad(fn, &trail->values.names, fn->values.count, UNMET);
  pad(fn, &trail->blocks.suffixes, fn->blocks.count, 0);
  pad(fn, &trail->blocks.names, fn->blocks.count, UNMET);
  pad(fn, &trail->positions, fn->blocks.count, NONE);
  trail->naming.value_suffix = trail->values.suffixes.at;
  trail->naming.block_suffix = trail->blocks.suffixes.at;
  trail->naming.block_position = trail->positions.at;
}

// Returns false if something has, or has had, that name.
static bool take(Function *fn, const NameFamily *family, NameId name, uint32_t suffix) {
  Trail *trail = fn->trail;
  Out *text = &trail->spelling;
  bool is_block = family == &trail->blocks;
  out_clear(text);
  out_char(text, is_block && !fn->module->language->labels_share_names ? 'b' : 'v');
  naming_write_suffixed(text,
                        name != NONE ? name_text(fn, name)
                        : is_block   ? UNNAMED_BLOCK
                                     : UNNAMED_VALUE,
                        suffix);
  if (interner_find(&trail->taken, out_text(text)) != NONE) return false;
  intern(&fn->arena, &trail->taken, arena_copy_str(&fn->arena, out_text(text)));
  return true;
}

static void take_all(Function *fn, const NameFamily *family) {
  for (uint32_t id = 0; id < family->names.count; id++)
    if (family->names.at[id] != UNMET)
      take(fn, family, family->names.at[id], family->suffixes.at[id]);
}

static void meet(Function *fn, NameFamily *family, uint32_t id, NameId name) {
  Trail *trail = fn->trail;
  if (id >= family->names.count) make_room(fn);
  if (family->names.at[id] == name) return;
  if (!trail->taken.strings.count) {
    take_all(fn, &trail->values);
    take_all(fn, &trail->blocks);
  }
  // Those without a name share the first two counters.
  uint32_t counter = name == NONE ? family == &trail->blocks : name + 2;
  pad(fn, &trail->last_suffixes, counter + 1, 0);
  uint32_t *last = &trail->last_suffixes.at[counter], suffix = name == NONE ? ++*last : 0;
  while (!take(fn, family, name, suffix)) suffix = ++*last;
  family->names.at[id] = name;
  family->suffixes.at[id] = suffix;
}

void trail_meet_value(Function *fn, ValueId id) {
  if (id == NONE || !value_is_local(fn, id)) return;
  if (value_at(fn, id)->flags & VALUE_SHADOW) // it goes by the name of its `get`
    make_room(fn);
  else
    meet(fn, &fn->trail->values, id, value_at(fn, id)->name);
}

void trail_meet_block(Function *fn, BlockId id) {
  meet(fn, &fn->trail->blocks, id, block_at(fn, id)->name);
}

// A block that an instruction names needs a label, and is no longer known by its position.
static void meet_blocks(Function *fn, EdgeList edges) {
  FOR_EACH(Edge, edge, edges) {
    trail_meet_block(fn, edge->block);
    fn->trail->positions.at[edge->block] = NONE;
  }
}

void trail_meet_inst(Function *fn, InstId id) {
  const Inst *inst = inst_at(fn, id);
  trail_meet_value(fn, inst->dest);
  FOR_ARGS(arg, inst) trail_meet_value(fn, *arg);
  if (inst->block == NONE) return;
  if (inst->op == OP_PHI) meet_blocks(fn, block_at(fn, inst->block)->preds);
  if (!inst_is(inst, TRAIT_TERMINATOR) || !inst_is_shown(fn, id)) return;
  EdgeList succs = block_at(fn, inst->block)->succs;
  if (inst->op == OP_GUARD) succs = (EdgeList){succs.at + 1, succs.count - 1, 0};
  meet_blocks(fn, succs);
}

static void adopt_value(Function *fn, const Naming *fresh, ValueId id) {
  if (id == NONE || !value_is_local(fn, id) || value_at(fn, id)->flags & VALUE_SHADOW) return;
  fn->trail->values.names.at[id] = value_at(fn, id)->name;
  fn->trail->values.suffixes.at[id] = fresh->value_suffix[id];
}

static void name_afresh(Function *fn, Arena *scratch, Arena *spare) {
  Trail *trail = fn->trail;
  ArenaMark mark = arena_mark(spare);
  Naming fresh = naming_build(spare, scratch, fn);
  trail->values.names.count = trail->blocks.names.count = trail->last_suffixes.count = 0;
  trail->taken = (Interner){0};
  trail->epoch++;
  make_room(fn);
  FOR_EACH(ValueId, param, fn->params) adopt_value(fn, &fresh, *param);
  FOR_BLOCKS(block, fn) {
    trail->blocks.names.at[block] = block_at(fn, block)->name;
    trail->blocks.suffixes.at[block] = fresh.block_suffix[block];
    trail->positions.at[block] =
        fn->module->language->falls_through ? fresh.block_position[block] : NONE;
    FOR_INSTS(id, fn, block) {
      adopt_value(fn, &fresh, inst_at(fn, id)->dest);
      if (fn->flags & FUNCTION_SSA) continue;
      FOR_ARGS(arg, inst_at(fn, id)) adopt_value(fn, &fresh, *arg);
    }
  }
  arena_release(spare, mark);
}

void trail_settle(Function *fn, Arena *scratch, Arena *spare) {
  if (!fn->trail) {
    fn->trail = NEW(&fn->arena, Trail);
    fn->trail->spelling = out_to_memory(&fn->arena);
  }
  bool is_ssa = fn->flags & FUNCTION_SSA;
  if (!is_ssa || !fn->trail->was_ssa) name_afresh(fn, scratch, spare);
  fn->trail->was_ssa = is_ssa;
  make_room(fn);
  FOR_EACH(ValueId, param, fn->params) trail_meet_value(fn, *param);
  FOR_BLOCKS(block, fn) {
    trail_meet_block(fn, block);
    FOR_INSTS(id, fn, block)
      if (inst_is_shown(fn, id)) trail_meet_inst(fn, id);
  }
}
