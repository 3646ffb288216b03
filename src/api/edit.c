// Changing instructions and edges.
#include "api/edges.h"

// The next edge from one block to another, as an index among the predecessors; or NONE. It looks
// through the shorter of the two lists. `*cursor` starts at 0.
static uint32_t next_edge_between(const Function *fn, BlockId from, BlockId to, uint32_t *cursor) {
  EdgeList succs = block_at(fn, from)->succs, preds = block_at(fn, to)->preds;
  while (*cursor < MIN(succs.count, preds.count)) {
    uint32_t i = (*cursor)++;
    if (succs.count < preds.count ? succs.at[i].block == to : preds.at[i].block == from)
      return succs.count < preds.count ? succs.at[i].index : i;
  }
  return NONE;
}

static uint32_t required_edge(const Function *fn, BlockId from, BlockId to, uint32_t *cursor) {
  require_block(fn, from);
  uint32_t edge = next_edge_between(fn, from, to, cursor);
  if (edge == NONE) refuse(fn, "block %u is not a predecessor of block %u", from, to);
  return edge;
}

uint32_t model_edge(const Function *fn, BlockId from, BlockId to, BlockId like) {
  uint32_t model = like != NONE ? required_edge(fn, like, to, &(uint32_t){0}) : NONE;
  uint32_t parallel = next_edge_between(fn, from, to, &(uint32_t){0});
  return parallel != NONE ? parallel : model;
}

static void set_operand(Function *fn, InstId id, size_t index, ValueId value) {
  const Inst *inst = require_inst(fn, id);
  if (index >= inst->arg_count) refuse(fn, "instruction %u has no operand %zu", id, index);
  if ((index == 0 && inst_callee(fn, inst)) || inst->op == OP_FAULT || inst->op == OP_GET)
    refuse(fn, "this operand of `%s` cannot be changed", opcode_name(inst->op));
  value = require_value_of_type(fn, value, value_at(fn, inst_arg(inst, index))->type,
                                "the new operand");
  bool stays_constant = inst->op == OP_CONST || (index && inst->op == OP_ALLOCA);
  if (stays_constant && !value_is_constant(fn, value))
    refuse(fn, "this operand of `%s` must be a constant", opcode_name(inst->op));
  edit_touch(fn);
  inst_args(inst)[index] = value;
}

sl_status sl_operand_set(sl_function *function, sl_inst inst, size_t index, sl_value value) {
  EDIT(set_operand(function, inst, index, value));
}

static void set_phi(Function *fn, InstId id, BlockId from, ValueId value) {
  const Inst *phi = require_inst(fn, id);
  if (phi->op != OP_PHI) refuse(fn, "instruction %u is not a phi", id);
  value = require_value_of_type(fn, value, value_at(fn, phi->dest)->type, "the new operand");
  uint32_t cursor = 0, edge = required_edge(fn, from, phi->block, &cursor);
  edit_touch(fn);
  for (; edge != NONE; edge = next_edge_between(fn, from, phi->block, &cursor))
    inst_args(phi)[edge] = value;
}

sl_status sl_phi_set(sl_function *function, sl_inst phi, sl_block predecessor, sl_value value) {
  EDIT(set_phi(function, phi, predecessor, value));
}

static void remove_inst(Function *fn, InstId id) {
  const Inst *inst = require_inst(fn, id);
  edit_touch(fn);
  if (inst_is(inst, TRAIT_TERMINATOR)) terminator_make_unreachable(fn, inst->block);
  inst_remove(fn, id);
}

sl_status sl_inst_remove(sl_function *function, sl_inst inst) { EDIT(remove_inst(function, inst)); }

static void replace_inst(Function *fn, InstId id, ValueId value) {
  require_form(fn, true);
  const Inst *inst = require_inst(fn, id);
  if (inst->dest == NONE || inst_is(inst, TRAIT_TERMINATOR))
    refuse(fn, "`%s` cannot be replaced by a value", opcode_name(inst->op));
  value = require_value_of_type(fn, value, value_at(fn, inst->dest)->type, "the replacement");
  if (value == inst->dest) refuse(fn, "an instruction cannot be replaced by its own result");
  edit_touch(fn);
  inst_replace(fn, id, value);
}

sl_status sl_inst_replace(sl_function *function, sl_inst inst, sl_value value) {
  EDIT(replace_inst(function, inst, value));
}

static void move_inst(Function *fn, InstId id, InstId before) {
  Inst *inst = require_inst(fn, id);
  require_place(fn, before);
  if (inst->op == OP_PHI || inst_is(inst, TRAIT_TERMINATOR))
    refuse(fn, "`%s` cannot be moved", opcode_name(inst->op));
  if (id == before) return;
  edit_touch(fn);
  if (inst->block != inst_at(fn, before)->block) inst->flags |= FLAG_MOVED;
  inst_move_before(fn, before, id);
}

sl_status sl_inst_move(sl_function *function, sl_inst inst, sl_inst before) {
  EDIT(move_inst(function, inst, before));
}

static _Noreturn void refuse_terminator(const Function *fn, BlockId block, const char *deed) {
  refuse_edit(fn->module, SL_ERROR_UNSUPPORTED, "this edge of `%s` cannot be %s",
              opcode_name(block_terminator(fn, block)->op), deed);
}

// Gives the block's terminator the operand that one more edge needs.
static void widen_terminator(Function *fn, BlockId block, ValueId condition) {
  Inst *terminator = block_terminator(fn, block);
  if (terminator->op == OP_JUMP) {
    condition = require_value_of_type(fn, condition, TYPE_BOOL, "the condition");
    inst_rewrite(fn, block_at(fn, block)->last, OP_BRANCH, &condition, 1);
  } else if (terminator->op == OP_SWITCH) {
    condition = require_value_of_type(fn, condition, value_at(fn, inst_arg(terminator, 0))->type,
                                      "the case");
    inst_resize_args(fn, terminator, terminator->arg_count + 1);
    inst_args(terminator)[terminator->arg_count - 1] = condition;
    terminator->flags |= FLAG_MOVED;
  } else {
    refuse_terminator(fn, block, "added");
  }
}

static void add_edge(Function *fn, BlockId from, BlockId to, ValueId condition, BlockId like) {
  require_block(fn, from);
  require_block(fn, to);
  uint32_t model = model_edge(fn, from, to, like);
  if (block_is_finished(fn, from)) {
    widen_terminator(fn, from, condition);
    edge_add(fn, from, to, model);
    if (block_terminator(fn, from)->op == OP_BRANCH) edge_swap(fn, from, 0, 1);
  } else {
    if (condition != NONE) refuse(fn, "a block's first edge has no condition");
    block_end_with_jump(fn, from, to, model);
  }
  edit_touch(fn);
}

sl_status sl_edge_add(sl_function *function, sl_block from, sl_block to, sl_value condition,
                      sl_block like) {
  EDIT(add_edge(function, from, to, condition, like));
}

static void require_edge(const Function *fn, BlockId from, size_t index) {
  require_block(fn, from);
  if (index >= block_at(fn, from)->succs.count) refuse(fn, "block %u has no edge %zu", from, index);
}

static void remove_edge(Function *fn, BlockId from, size_t index) {
  require_edge(fn, from, index);
  Opcode op = block_terminator(fn, from)->op;
  if (op != OP_JUMP && op != OP_BRANCH && op != OP_SWITCH && op != OP_INDIRECTBR)
    refuse_terminator(fn, from, "removed");
  edit_touch(fn);
  if (op == OP_BRANCH)
    terminator_make_jump(fn, from, !index);
  else if (block_at(fn, from)->succs.count == 1)
    remove_inst(fn, block_at(fn, from)->last);
  else
    edge_remove(fn, from, index);
}

sl_status sl_edge_remove(sl_function *function, sl_block from, size_t index) {
  EDIT(remove_edge(function, from, index));
}

static void redirect_edge(Function *fn, BlockId from, size_t index, BlockId to, BlockId like) {
  require_edge(fn, from, index);
  require_block(fn, to);
  if (inst_is(block_terminator(fn, from), TRAIT_FIXED_EDGES))
    refuse_terminator(fn, from, "redirected");
  uint32_t model = model_edge(fn, from, to, like);
  if (block_succ(fn, from, index) == to) return;
  edit_touch(fn);
  edge_redirect(fn, from, index, to, model);
}

sl_status sl_edge_redirect(sl_function *function, sl_block from, size_t index, sl_block to,
                           sl_block like) {
  EDIT(redirect_edge(function, from, index, to, like));
}

static BlockId split_edge(Function *fn, BlockId from, size_t index, const char *label) {
  require_edge(fn, from, index);
  if (!edge_can_split(fn, from, index)) refuse_terminator(fn, from, "split");
  NameId name = new_name(fn, label);
  edit_touch(fn);
  return edge_split(fn, from, index, name);
}

sl_status sl_edge_split(sl_function *function, sl_block from, size_t index, const char *label,
                        sl_block *out) {
  EDIT(store_id(out, split_edge(function, from, index, label)));
}

static BlockId split_block(Function *fn, InstId first, const char *label) {
  require_place(fn, first);
  if (inst_is(inst_at(fn, first), TRAIT_PAD)) refuse(fn, "a pad must stay first in its block");
  NameId name = new_name(fn, label);
  edit_touch(fn);
  return block_split_before(fn, first, name);
}

sl_status sl_block_split(sl_function *function, sl_inst first, const char *label, sl_block *out) {
  EDIT(store_id(out, split_block(function, first, label)));
}

static void merge_block(Function *fn, BlockId block) {
  require_block(fn, block);
  if (!block_is_finished(fn, block) || !block_can_absorb_successor(fn, block))
    refuse(fn, "block %u does not jump to a block that only it enters", block);
  edit_touch(fn);
  block_absorb_successor(fn, block);
}

sl_status sl_block_merge(sl_function *function, sl_block block) {
  EDIT(merge_block(function, block));
}

static void resolve_phis(Function *fn, BlockId block) {
  require_block(fn, block);
  if (block_at(fn, block)->preds.count != 1)
    refuse(fn, "block %u does not have exactly one predecessor", block);
  edit_touch(fn);
  block_resolve_phis(fn, block);
}

sl_status sl_block_resolve_phis(sl_function *function, sl_block block) {
  EDIT(resolve_phis(function, block));
}

static uint32_t remove_unreachable(Function *fn, Arena *scratch) {
  FOR_BLOCKS(block, fn)
    if (block_at(fn, block)->flags & BLOCK_ADDRESS_TAKEN && !block_is_finished(fn, block))
      refuse(fn, "block %u has its address taken, and must be finished first", block);
  uint32_t removed = function_remove_unreachable(fn, scratch);
  if (removed) edit_touch(fn);
  return removed;
}

sl_status sl_remove_unreachable(sl_function *function, uint32_t *out) {
  EDIT(store_id(out, remove_unreachable(function, &trap.scratch)));
}
