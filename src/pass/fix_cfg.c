#include "pass/pass.h"
#include "support/bitset.h"

static bool is_const_true(const Function *fn, const Inst *inst) {
  return inst->op == OP_CONST && value_at(fn, inst_arg(inst, 0))->type == TYPE_BOOL &&
         value_equals(fn, inst_arg(inst, 0), 1);
}

// The variables that something other than `const true` may have assigned.
static BitWord *find_doubtful(Arena *scratch, const Function *fn) {
  BitWord *doubtful = bitset_new(scratch, fn->values.count);
  FOR_EACH(ValueId, param, fn->params) bitset_add(doubtful, *param);
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->block != NONE && inst->dest != NONE && !is_const_true(fn, inst))
      bitset_add(doubtful, inst->dest);
  return doubtful;
}

static bool guard_holds(const Function *fn, const Inst *guard, const BitWord *doubtful) {
  ValueId condition = inst_arg(guard, 0);
  if (!value_is_local(fn, condition)) return value_equals(fn, condition, 1);
  FOR_INSTS_REVERSE(id, fn, guard->block)
    if (inst_at(fn, id)->dest == condition) return is_const_true(fn, inst_at(fn, id));
  return !bitset_has(doubtful, condition);
}

static bool remove_guards(PassRun *run) {
  Function *fn = run->fn;
  const BitWord *doubtful = find_doubtful(run->scratch, fn);
  bool changed = false, any_left = false;
  FOR_BLOCKS(block, fn) {
    InstId id = block_at(fn, block)->last;
    if (inst_at(fn, id)->op != OP_GUARD) continue;
    if (!guard_holds(fn, inst_at(fn, id), doubtful)) {
      any_left = true;
      continue;
    }
    REMARK(run, id, "removed %I: its condition is always true", id);
    terminator_make_jump(fn, block, 0);
    changed = true;
  }
  // With no guard nothing is ever undone, and the function can take SSA form.
  if (!any_left) fn->flags &= ~FUNCTION_SPECULATES;
  return changed;
}

static bool invokes_to_calls(PassRun *run) {
  Function *fn = run->fn;
  bool changed = false;
  FOR_BLOCKS(block, fn) {
    InstId id = block_at(fn, block)->last;
    if (inst_at(fn, id)->op != OP_INVOKE || inst_at(fn, id)->effects & EFFECT_MAY_UNWIND) continue;
    REMARK(run, id, "made a call of %I: it cannot unwind", id);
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
  return changed;
}

const Pass pass_fix_cfg = {
    .name = "fix-cfg",
    .summary = "drop unwind and abort edges that cannot be taken",
    .description = "An invoke that cannot unwind becomes a call, and a guard whose condition is "
                   "always true goes. So do the landing pads and recovery code that only they led "
                   "to.",
    .run_on_function = run_fix_cfg,
};
