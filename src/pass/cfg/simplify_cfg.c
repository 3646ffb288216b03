#include "analysis/safety.h"
#include "pass/cfg/bypass.h"

static bool phis_agree(Function *fn, BlockId from, uint32_t one, uint32_t other) {
  FOR_PHIS(id, fn, block_succ(fn, from, one))
    if (value_resolve(fn, phi_operand_on(fn, id, (Edge){from, one})) !=
        value_resolve(fn, phi_operand_on(fn, id, (Edge){from, other})))
      return false;
  return true;
}

static bool same_way(Function *fn, BlockId from, uint32_t one, uint32_t other) {
  return block_succ(fn, from, one) == block_succ(fn, from, other) &&
         phis_agree(fn, from, one, other);
}

static bool simplify_terminator(PassRun *run, BlockId block) {
  Function *fn = run->fn;
  InstId id = block_at(fn, block)->last;
  bool changed = false;
  if (inst_at(fn, id)->op == OP_SWITCH) {
    for (uint32_t i = block_at(fn, block)->succs.count - 1; i > 0; i--) {
      if (!same_way(fn, block, 0, i) && !is_dead_end(fn, block_succ(fn, block, i))) continue;
      edge_remove(fn, block, i);
      changed = true;
    }
    if (block_at(fn, block)->succs.count > 1) return changed;
  } else if (inst_at(fn, id)->op != OP_BRANCH) {
    return false;
  } else if (!same_way(fn, block, 0, 1)) {
    if (is_dead_end(fn, block_succ(fn, block, 0)))
      edge_swap(fn, block, 0, 1);
    else if (!is_dead_end(fn, block_succ(fn, block, 1)))
      return false;
  }
  REMARK(run, id, "%B can only go on to %B, and now jumps there", block, block_succ(fn, block, 0));
  terminator_make_jump(fn, block, 0);
  return true;
}

// Rules out most blocks with one branch, which can then be predicted.
static inline bool may_absorb(const Function *fn, BlockId block) {
  EdgeList succs = block_at(fn, block)->succs;
  return succs.count && succs.count + block_at(fn, succs.at[0].block)->preds.count == 2;
}

// Only the head of a chain takes in its successors, so that no instruction moves twice.
static bool merge_chains(PassRun *run) {
  Function *fn = run->fn;
  bool changed = false;
  FOR_BLOCKS(block, fn) {
    if (!may_absorb(fn, block) || (block_at(fn, block)->preds.count == 1 &&
                                   block_can_absorb_successor(fn, block_pred(fn, block, 0))))
      continue;
    while (block_can_absorb_successor(fn, block)) {
      BlockId next = block_succ(fn, block, 0);
      REMARK(run, block_at(fn, next)->first, "merged %B into %B, its only predecessor", next,
             block);
      block_absorb_successor(fn, block);
      changed = true;
    }
  }
  return changed;
}

// A successor is dealt with before its predecessors, so that no edge is redirected twice.
static bool thread_blocks(PassRun *run) {
  Function *fn = run->fn;
  Bypasser bypasser = {.run = run, .position = analyses_order(run->analyses)->position};
  NodeSpan order = analyses_order(run->analyses)->reverse_postorder;
  bool lost_edges = false, bypassed = false;
  for (uint32_t i = order.count; i--;) {
    BlockId block = order.at[i];
    if (block_terminator(fn, block)->op != OP_JUMP) {
      if (!simplify_terminator(run, block)) continue;
      lost_edges = true;
    }
    bypassed |= bypass_if_empty(&bypasser, block);
  }
  if (lost_edges) function_remove_unreachable(fn, run->scratch);
  return lost_edges || bypassed;
}

// A function that had instructions keeps one, because many Bril tools assume a first block.
static bool keep_last_instruction(Function *fn, Inst *last) {
  bool was_implicit =
      last->flags & FLAG_IMPLICIT && fn->insts.count > 1 && fn->return_type == TYPE_VOID;
  if (was_implicit) last->flags &= ~FLAG_IMPLICIT;
  return was_implicit;
}

static bool drop_jumps_to_next(PassRun *run) {
  Function *fn = run->fn;
  Inst *first = inst_at(fn, block_at(fn, fn->entry)->first);
  if (first->op == OP_RET) return keep_last_instruction(fn, first);
  bool changed = false;
  FOR_BLOCKS(block, fn) {
    InstId id = block_at(fn, block)->last;
    Inst *last = inst_at(fn, id);
    bool may_fall = last->op == OP_JUMP || (last->op == OP_RET && !last->arg_count);
    if (!may_fall || last->flags & FLAG_IMPLICIT) continue;
    last->flags |= FLAG_IMPLICIT;
    if (!inst_falls_through(fn, last)) continue;
    REMARK(run, id, "dropped %I: control gets there anyway", id);
    changed = true;
  }
  return changed;
}

static bool run_simplify_cfg(PassRun *run) {
  Function *fn = run->fn;
  bool changed = fn->entry != fn->last_block && merge_chains(run);
  if (fn->entry != fn->last_block && thread_blocks(run)) {
    merge_chains(run);
    fn->all_reachable_at = fn->cfg_version;
    changed = true;
  }
  if (fn->module->language->falls_through) changed |= drop_jumps_to_next(run);
  return changed;
}

const Pass pass_simplify_cfg = {
    .name = "simplify-cfg",
    .summary = "merge blocks, skip empty ones and drop needless jumps",
    .textbook_name = "control-flow simplification",
    .llvm_name = "simplifycfg",
    .description =
        "Merges a block into its only predecessor, and leads edges past blocks that only jump. A "
        "branch that can go only one way becomes a jump, and a switch loses the cases that do what "
        "its default does. Where the language can fall through, a jump to the next block and a "
        "return at the very end are dropped. It works in and out of SSA form.",
    .needs_reachable = true,
    .run_on_function = run_simplify_cfg,
};
