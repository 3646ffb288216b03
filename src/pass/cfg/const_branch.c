#include "ir/fold.h"
#include "pass/pass.h"

static bool run_const_branch(PassRun *run) {
  Function *fn = run->fn;
  bool changed = false;
  FOR_BLOCKS(block, fn) {
    InstId id = block_at(fn, block)->last;
    const Inst *terminator = inst_at(fn, id);
    if (terminator->op != OP_BRANCH && terminator->op != OP_SWITCH) continue;
    ValueId condition = value_behind_const(fn, inst_arg(terminator, 0));
    if (!value_is_constant(fn, condition)) continue;
    if (terminator->op == OP_BRANCH && value_at(fn, condition)->type != TYPE_BOOL) continue;
    uint32_t taken = successor_taken(fn, terminator, condition);
    REMARK(run, id, "%B always goes to %B: its condition is %V", block,
           block_succ(fn, block, taken), condition);
    terminator_make_jump(fn, block, taken);
    changed = true;
  }
  return changed;
}

const Pass pass_const_branch = {
    .name = "const-branch",
    .summary = "turn a branch or switch on a constant into a jump",
    .textbook_name = "branch folding",
    .llvm_name = "simplifycfg",
    .description = "A branch or switch whose condition is a constant becomes a jump, and the phis "
                   "of the successors that it drops lose their operands for it. Blocks that this "
                   "leaves unreachable stay, for dead-blocks to remove.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .run_on_function = run_const_branch,
};
