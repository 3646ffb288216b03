// A branch on `a and b` costs as much as one on each, and the second is then often skipped.
#include "analysis/use_counts.h"
#include "pass/pass.h"

// Each split gives every phi of a target another operand.
static bool leads_to_few_phis(const Function *fn, BlockId block) {
  enum { MOST_PHIS = 16 };
  unsigned count = 0;
  FOR_EACH(Edge, edge, block_at(fn, block)->succs)
    FOR_PHIS(id, fn, edge->block)
      if (++count > MOST_PHIS) return false;
  return true;
}

// The instruction that makes the condition just for this branch, or null.
static const Inst *own_condition(const Function *fn, const uint32_t *uses, BlockId block) {
  const Inst *branch = block_terminator(fn, block);
  const Inst *def = branch->op == OP_BRANCH ? value_def(fn, inst_arg(branch, 0)) : NULL;
  return def && def->block == block && uses[def->dest] == 1 ? def : NULL;
}

static void branch_on(Function *fn, BlockId block, ValueId condition) {
  Inst *branch = block_terminator(fn, block);
  InstId old = value_at(fn, inst_arg(branch, 0))->def;
  inst_args(branch)[0] = condition;
  inst_remove(fn, old);
}

// The block keeps the test of the first operand, and gains a successor that tests the second.
static void split(PassRun *run, BlockId block, Inst condition) {
  Function *fn = run->fn;
  REMARK(run, block_at(fn, block)->last, "split the branch on %I into two",
         value_at(fn, condition.dest)->def);
  uint32_t goes_on = condition.op == OP_OR;
  branch_on(fn, block, inst_arg(&condition, 0));
  Edge settled = block_at(fn, block)->succs.at[!goes_on];
  BlockId second = edge_split(fn, block, goes_on, NONE);
  inst_rewrite(fn, block_at(fn, second)->last, OP_BRANCH, ARGS(inst_arg(&condition, 1)));
  edge_add(fn, second, settled.block, block_at(fn, block)->succs.at[!goes_on].index);
  if (goes_on) edge_swap(fn, second, 0, 1);
}

static bool run_split_branches(PassRun *run) {
  Function *fn = run->fn;
  if (fn->entry == fn->last_block) return false;
  const uint32_t *uses = count_uses(run->scratch, fn);
  bool changed = false;
  FOR_BLOCKS(block, fn) {
    for (const Inst *def; (def = own_condition(fn, uses, block)); changed = true) {
      if (def->op == OP_NOT) {
        branch_on(fn, block, inst_arg(def, 0));
        edge_swap(fn, block, 0, 1);
      } else if ((def->op == OP_AND || def->op == OP_OR) && leads_to_few_phis(fn, block)) {
        split(run, block, *def);
      } else {
        break;
      }
    }
  }
  return changed;
}

const Pass pass_split_branches = {
    .name = "split-branches",
    .summary = "branch on each half of an `and` or `or`",
    .textbook_name = "short-circuit evaluation",
    .llvm_name = "codegenprepare",
    .description =
        "A branch on `a and b` or `a or b` becomes a branch on a and then one on b. That "
        "takes no more instructions, and sink can move what only b needs behind the first.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .suits = counts_instructions,
    .applies = has_static_types,
    .run_on_function = run_split_branches,
};
