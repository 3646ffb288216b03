// The verifier's first part trusts nothing, so its messages give ids and not names.
#include "ir/verifier.h"

static bool is_live_block(const Function *fn, BlockId block) {
  return block < fn->blocks.count && !block_is_removed(fn, block);
}

static bool is_name_or_none(const Function *fn, NameId name) {
  return name == NONE || name < fn->names.count;
}

static void check_values(Verifier *verifier) {
  const Function *fn = verifier->fn;
  for (ValueId id = 0; id < fn->values.count; id++) {
    const Value *value = value_at(fn, id);
    if (value->type == NONE) verifier_fault(verifier, NONE, "value %u has no type", id);
    if (!is_name_or_none(fn, value->name) ||
        (value->kind == VALUE_VARIABLE && value->def != NONE && value->def >= fn->insts.count) ||
        (value->kind == VALUE_SYMBOL && value->symbol >= fn->module->symbols.count))
      verifier_fault(verifier, NONE, "value %u refers to something that does not exist", id);
  }
  for (uint32_t i = 0; i < fn->params.count; i++) {
    ValueId id = fn->params.at[i];
    if (id >= fn->values.count || value_at(fn, id)->kind != VALUE_PARAMETER ||
        value_at(fn, id)->position != i)
      verifier_fault(verifier, NONE, "parameter %u does not know its position", i);
  }
}

// A wrong back link ends each walk, so a cycle cannot hold it.
static void check_block_list(Verifier *verifier) {
  const Function *fn = verifier->fn;
  uint32_t listed = 0, live = 0;
  BlockId before = NONE;
  for (BlockId id = fn->entry; id != NONE; before = id, id = block_at(fn, id)->next, listed++) {
    if (is_live_block(fn, id) && block_at(fn, id)->prev == before) continue;
    verifier_fault(verifier, NONE, "the list of blocks is broken at block %u", id);
    return;
  }
  FOR_EACH(Block, block, fn->blocks) live += !(block->flags & BLOCK_REMOVED);
  if (!listed)
    verifier_fault(verifier, NONE, "the function has no blocks");
  else if (listed != live || before != fn->last_block)
    verifier_fault(verifier, NONE, "the list of blocks leaves some out");
}

static void check_inst(Verifier *verifier, InstId id) {
  const Function *fn = verifier->fn;
  const Inst *inst = inst_at(fn, id);
  if (inst->op == OP_REMOVED || inst->op >= OPCODE_COUNT) {
    verifier_fault(verifier, id, "instruction %u was removed, but is still in its block", id);
    return;
  }
  if (inst->dest != NONE && (inst->dest >= fn->values.count || !value_is_local(fn, inst->dest)))
    verifier_fault(verifier, id, "the result of `%O` is not a variable", inst->op);
  FOR_ARGS(arg, inst)
    if (*arg >= fn->values.count)
      verifier_fault(verifier, id, "an operand of `%O` is not a value", inst->op);
}

// Returns how many instructions the block has.
static uint32_t check_inst_list(Verifier *verifier, BlockId block) {
  const Function *fn = verifier->fn;
  uint32_t count = 0;
  InstId before = NONE, id = block_at(fn, block)->first;
  for (; id < fn->insts.count; before = id, id = inst_at(fn, id)->next, count++) {
    if (inst_at(fn, id)->prev != before || inst_at(fn, id)->block != block) break;
    check_inst(verifier, id);
  }
  if (id != NONE || before != block_at(fn, block)->last)
    verifier_fault(verifier, NONE, "the list of instructions of block %u is broken", block);
  return count;
}

static void check_edges(Verifier *verifier, BlockId block, bool outgoing) {
  const Function *fn = verifier->fn;
  EdgeList own = outgoing ? block_at(fn, block)->succs : block_at(fn, block)->preds;
  for (uint32_t i = 0; i < own.count; i++) {
    Edge edge = own.at[i];
    if (is_live_block(fn, edge.block)) {
      EdgeList other = outgoing ? block_at(fn, edge.block)->preds : block_at(fn, edge.block)->succs;
      if (edge.index < other.count && other.at[edge.index].block == block &&
          other.at[edge.index].index == i)
        continue;
    }
    verifier_fault(verifier, NONE, "%s %u of block %u is block %u, which %s",
                   outgoing ? "successor" : "predecessor", i, block, edge.block,
                   is_live_block(fn, edge.block) ? "does not have that edge" : "does not exist");
  }
}

void verify_tables(Verifier *verifier) {
  const Function *fn = verifier->fn;
  check_values(verifier);
  check_block_list(verifier);
  if (verifier->faults) return;
  uint32_t listed = 0, placed = 0;
  FOR_BLOCKS(block, fn) {
    if (!is_name_or_none(fn, block_at(fn, block)->name))
      verifier_fault(verifier, NONE, "the label of block %u does not exist", block);
    listed += check_inst_list(verifier, block);
    check_edges(verifier, block, true);
    check_edges(verifier, block, false);
  }
  FOR_EACH(Inst, inst, fn->insts) placed += inst->block != NONE;
  if (placed != listed && !verifier->faults)
    verifier_fault(verifier, NONE, "an instruction claims a block that does not list it");
}
