// Orders each block for a stack machine, and drops what nothing needs.
//
// A block is written from its end. Each operand whose instruction can sink to it is computed right
// there, and stays on the stack. A value with several uses sinks to the first, and is also kept in
// a local. What cannot sink stays where it was.
#include "target/wasm/coder.h"

// An instruction whose operands are being placed, from the last to the first.
typedef struct {
  InstId inst;
  uint32_t operands_left;
} Open;

typedef struct {
  Coder *coder;
  Function *fn;
  uint32_t *uses;      // by value
  uint32_t *uses_left; // in its own block, and not by phis
  BitWord *is_waiting; // the instructions that are needed, and not yet placed
  // Those of the block at hand that touch memory, and those that write it. Some have been placed.
  IdVec touchers, writers;
  VEC(Open) open;
  uint32_t position; // of the last action that was added
} Stacker;

static uint32_t stack_operand_count(const Inst *inst) {
  return inst->op == OP_SWITCH ? 1 : inst->arg_count;
}

// Returns a bound on the number of actions.
static size_t find_needed(Stacker *s, NodeSpan order) {
  const Function *fn = s->fn;
  IdVec pending = {0};
  size_t actions = order.count;
  FOR_EACH(const Node, block, order)
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (!(inst->effects & EFFECT_WRITES) && !inst_is(inst, TRAIT_TERMINATOR)) continue;
      bitset_add(s->is_waiting, id);
      vec_push(s->coder->arena, &pending, id);
    }
  while (pending.count) {
    const Inst *inst = inst_at(fn, vec_pop(&pending));
    actions += 2 + (inst->op != OP_PHI ? stack_operand_count(inst) : 0);
    FOR_ARGS(arg, inst) {
      const Value *value = value_at(fn, *arg);
      s->uses[*arg]++;
      if (value->kind != VALUE_VARIABLE) continue;
      s->uses_left[*arg] += inst->op != OP_PHI && inst_at(fn, value->def)->block == inst->block;
      if (bitset_insert(s->is_waiting, value->def)) vec_push(s->coder->arena, &pending, value->def);
    }
  }
  return actions;
}

static void add_action(Stacker *s, ActionKind kind, uint32_t id) {
  s->coder->actions[--s->position] = (Action){kind, id};
}

// Machine instructions are numbered in the order in which they stood.
static bool none_waits_after(const Stacker *s, IdVec *insts, InstId id) {
  while (insts->count && !bitset_has(s->is_waiting, vec_last(insts))) insts->count--;
  return !insts->count || vec_last(insts) <= id;
}

static bool can_sink(Stacker *s, InstId id) {
  const Inst *inst = inst_at(s->fn, id);
  if (inst->op == OP_PHI || !bitset_has(s->is_waiting, id)) return false;
  return !inst->effects ||
         none_waits_after(s, inst->effects & EFFECT_WRITES ? &s->touchers : &s->writers, id);
}

static void open_inst(Stacker *s, InstId id) {
  bitset_remove(s->is_waiting, id);
  if (!inst_is(inst_at(s->fn, id), TRAIT_TERMINATOR)) add_action(s, ACTION_RUN, id);
  vec_push(s->coder->arena, &s->open, (Open){id, stack_operand_count(inst_at(s->fn, id))});
}

static void place_tree(Stacker *s, InstId root) {
  const Function *fn = s->fn;
  BlockId block = inst_at(fn, root)->block;
  for (open_inst(s, root); s->open.count;) {
    Open *top = &vec_last(&s->open);
    if (!top->operands_left) {
      s->open.count--;
      continue;
    }
    ValueId value = inst_arg(inst_at(fn, top->inst), --top->operands_left);
    if (value_block(fn, value) != block || --s->uses_left[value] ||
        !can_sink(s, value_at(fn, value)->def)) {
      add_action(s, ACTION_PUSH, value);
      continue;
    }
    if (s->uses[value] > 1) add_action(s, ACTION_TEE, value);
    open_inst(s, value_at(fn, value)->def);
  }
}

static void place_statement(Stacker *s, InstId id) {
  ValueId dest = inst_at(s->fn, id)->dest;
  if (dest != NONE) add_action(s, s->uses[dest] ? ACTION_SET : ACTION_DROP, dest);
  place_tree(s, id);
}

// The next value of a loop's variable comes last if it can, so that the two can share a local.
static void place_phi_operands(Stacker *s, BlockId block) {
  const Function *fn = s->fn;
  if (block_at(fn, block)->succs.count > 2) return;
  FOR_EACH(const Edge, edge, block_at(fn, block)->succs)
    FOR_PHIS(phi, fn, edge->block) {
      ValueId value = inst_arg(inst_at(fn, phi), edge->index);
      if (value_block(fn, value) == block && !s->uses_left[value] &&
          !value_def(fn, value)->effects && can_sink(s, value_at(fn, value)->def))
        place_statement(s, value_at(fn, value)->def);
    }
}

static void place_block(Stacker *s, BlockId block) {
  Function *fn = s->fn;
  Arena *arena = s->coder->arena;
  s->touchers.count = s->writers.count = 0;
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    if (!bitset_has(s->is_waiting, id)) continue;
    if (inst->op == OP_PHI) vec_push(arena, &s->coder->phis, id);
    if (inst->effects) vec_push(arena, &s->touchers, id);
    if (inst->effects & EFFECT_WRITES) vec_push(arena, &s->writers, id);
  }
  BlockActions *span = &s->coder->blocks[block];
  span->end = s->position;
  place_tree(s, block_at(fn, block)->last);
  span->exit = s->position;
  place_phi_operands(s, block);
  FOR_INSTS_REVERSE(id, fn, block) {
    if (inst_at(fn, id)->op != OP_PHI) {
      if (bitset_has(s->is_waiting, id)) place_statement(s, id);
    } else if (!bitset_has(s->is_waiting, id)) {
      inst_remove(fn, id);
    }
  }
  add_action(s, ACTION_START, block);
  span->start = s->position;
}

// What a block dominates follows it at once, so its values' stretches are short. Every edge that is
// forward among the forest's members stays so.
static NodeSpan order_blocks(const Coder *coder) {
  NodeSpan members = analyses_loops(coder->analyses)->members;
  const DomTree *tree = analyses_dominators(coder->analyses);
  Node *order = NEW_ARRAY(coder->arena, Node, members.count);
  uint32_t *next_place = NEW_ARRAY(coder->arena, uint32_t, coder->fn->blocks.count);
  FOR_EACH(const Node, block, members) {
    Node above = tree->idom[*block];
    uint32_t place = above != NONE ? next_place[above] : 0;
    if (above != NONE) next_place[above] += tree->subtree_size[*block];
    order[place] = *block;
    next_place[*block] = place + 1;
  }
  return (NodeSpan){order, members.count};
}

void stack_operands(Coder *coder) {
  Function *fn = coder->fn;
  Stacker s = {.coder = coder,
               .fn = fn,
               .uses = NEW_ZEROED(coder->arena, uint32_t, fn->values.count),
               .uses_left = NEW_ZEROED(coder->arena, uint32_t, fn->values.count),
               .is_waiting = bitset_new(coder->arena, fn->insts.count)};
  NodeSpan order = coder->order = order_blocks(coder);
  s.position = (uint32_t)find_needed(&s, order);
  coder->actions = NEW_ARRAY(coder->arena, Action, s.position);
  coder->blocks = NEW_ARRAY(coder->arena, BlockActions, fn->blocks.count);
  for (uint32_t i = order.count; i--;) place_block(&s, order.at[i]);
}
