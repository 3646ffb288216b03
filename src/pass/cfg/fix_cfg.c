#include "analysis/use_counts.h"
#include "ir/fold.h"
#include "pass/cfg/idle_pads.h"
#include "pass/pass.h"

// A function that speculates has no SSA form, so this knows only the constants that need none:
// those assigned earlier in the block, and those of variables that are assigned once.
typedef struct {
  Function *fn;
  uint32_t *assignments; // for each variable
  ValueId *constant;     // what its latest assignment gave it, or NONE
  BlockId *assigned_in;
  BlockId block; // at hand
} Constants;

static ValueId known_in_block(const void *state, ValueId value) {
  const Constants *constants = state;
  if (!value_is_local(constants->fn, value)) return value;
  bool is_sure =
      constants->assignments[value] == 1 || constants->assigned_in[value] == constants->block;
  return is_sure ? constants->constant[value] : NONE;
}

static void follow_block(Constants *constants, BlockId block) {
  Function *fn = constants->fn;
  constants->block = block;
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    if (inst->dest == NONE) continue;
    ValueId result = fold_substituted(fn, inst, known_in_block, constants);
    constants->constant[inst->dest] =
        result != NONE && value_is_constant(fn, result) ? result : NONE;
    constants->assigned_in[inst->dest] = block;
  }
}

static bool remove_guards(PassRun *run) {
  Function *fn = run->fn;
  Constants constants = {fn, count_assignments(run->scratch, fn),
                         NEW_IDS(run->scratch, fn->values.count),
                         NEW_IDS(run->scratch, fn->values.count), NONE};
  ValueId yes = value_constant(fn, TYPE_BOOL, 1);
  bool changed = false;
  FOR_EACH(const Node, block, analyses_order(run->analyses)->reverse_postorder) {
    follow_block(&constants, *block);
    InstId id = block_at(fn, *block)->last;
    if (inst_at(fn, id)->op != OP_GUARD ||
        known_in_block(&constants, inst_arg(inst_at(fn, id), 0)) != yes)
      continue;
    REMARK(run, id, "removed %I: its condition is always true", id);
    terminator_make_jump(fn, *block, 0);
    changed = true;
  }
  return changed;
}

static bool has_guard(const Function *fn) {
  FOR_BLOCKS(block, fn)
    if (block_terminator(fn, block)->op == OP_GUARD) return true;
  return false;
}

static bool invokes_to_calls(PassRun *run) {
  Function *fn = run->fn;
  bool changed = false;
  FOR_BLOCKS(block, fn) {
    InstId id = block_at(fn, block)->last;
    if (inst_at(fn, id)->op != OP_INVOKE) continue;
    bool may_unwind = inst_at(fn, id)->effects & EFFECT_MAY_UNWIND;
    if (may_unwind && !unwinds_to_idle_pad(fn, block)) continue;
    REMARK(run, id, "made a call of %I: %s", id,
           may_unwind ? "its landing pad only resumes" : "it cannot unwind");
    InstId call = inst_copy(fn, inst_at(fn, id));
    inst_at(fn, call)->op = OP_CALL;
    inst_set_dest(fn, call, inst_at(fn, id)->dest);
    inst_insert_before(fn, id, call);
    terminator_make_jump(fn, block, 0);
    changed = true;
  }
  return changed;
}

static bool run_fix_cfg(PassRun *run) {
  bool changed = invokes_to_calls(run);
  if (run->fn->flags & FUNCTION_SPECULATES) changed |= remove_guards(run);
  if (changed) function_remove_unreachable(run->fn, run->scratch);
  // With no guard nothing is ever undone, and the function can take SSA form.
  if (run->fn->flags & FUNCTION_SPECULATES && !has_guard(run->fn)) {
    run->fn->flags &= ~FUNCTION_SPECULATES;
    changed = true;
  }
  return changed;
}

const Pass pass_fix_cfg = {
    .name = "fix-cfg",
    .summary = "drop unwind and abort edges that cannot be taken",
    .textbook_name = "exception edge pruning",
    .llvm_name = "simplifycfg",
    .description = "An invoke that cannot unwind, or whose landing pad only resumes, becomes a "
                   "call. A guard whose condition is always true goes. So do the landing pads and "
                   "recovery code that only they led to.",
    .run_on_function = run_fix_cfg,
};
