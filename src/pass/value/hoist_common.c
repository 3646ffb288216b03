// An expression that both arms of a branch begin with is very busy at the branch. Working upwards,
// what is hoisted into an arm can be hoisted again, so the whole function needs no dataflow.
#include "analysis/alias.h"
#include "analysis/expressions.h"
#include "analysis/safety.h"
#include "pass/cost.h"
#include "pass/pass.h"

// How far into an arm to look. It bounds how often one instruction is looked at, too.
enum { MOST_INSTS_SEARCHED = 32 };

typedef struct {
  PassRun *run;
  const BitWord *unsafe;
} Hoister;

// After such an instruction, a load may give something else, or not be reached.
static bool holds_back_loads(const Inst *inst) { return inst->effects & EFFECTS_OBSERVABLE; }

static bool can_leave_block(const Hoister *hoister, InstId id, bool loads_can) {
  Function *fn = hoister->run->fn;
  Inst *inst = inst_at(fn, id);
  bool is_load = loads_can && inst->op == OP_LOAD && inst_is_plain_access(inst);
  if (!is_load && !inst_is(inst, TRAIT_EXPRESSION)) return false;
  inst_resolve_args(fn, inst);
  FOR_ARGS(arg, inst)
    if (value_block(fn, *arg) == inst->block) return false;
  return is_load || inst_can_speculate(fn, inst, hoister->unsafe);
}

static InstId find_twin(const Hoister *hoister, InstId id, BlockId arm) {
  const Function *fn = hoister->run->fn;
  unsigned searched = 0;
  bool loads_can = true;
  FOR_INSTS(other, fn, arm) {
    if (inst_is(inst_at(fn, other), TRAIT_DEBUG)) continue;
    if (++searched > MOST_INSTS_SEARCHED) break;
    if (inst_at(fn, other)->op == inst_at(fn, id)->op &&
        can_leave_block(hoister, other, loads_can) &&
        same_expression(fn, inst_at(fn, id), inst_at(fn, other)))
      return other;
    loads_can &= !holds_back_loads(inst_at(fn, other));
  }
  return NONE;
}

static bool hoist_into(const Hoister *hoister, BlockId block) {
  Function *fn = hoister->run->fn;
  if (block_terminator(fn, block)->op != OP_BRANCH) return false;
  BlockId one = block_succ(fn, block, 0), other = block_succ(fn, block, 1);
  if (block_at(fn, one)->preds.count != 1 || block_at(fn, other)->preds.count != 1) return false;
  unsigned searched = 0;
  bool changed = false, loads_can = has_back_end(fn->module);
  FOR_INSTS(id, fn, one) {
    if (inst_is(inst_at(fn, id), TRAIT_DEBUG)) continue;
    if (++searched > MOST_INSTS_SEARCHED) break;
    loads_can &= !holds_back_loads(inst_at(fn, id));
    InstId twin = can_leave_block(hoister, id, loads_can) ? find_twin(hoister, id, other) : NONE;
    if (twin == NONE) continue;
    REMARK(hoister->run, id, "hoisted %I into %B: both ways on from there compute it", id, block);
    Inst *kept = inst_at(fn, id);
    if (kept->op == OP_LOAD && have_same_type_tag(fn, kept, inst_at(fn, twin)))
      kept->flags |= FLAG_MERGED;
    else
      merge_promises(kept, inst_at(fn, twin));
    inst_move_before(fn, block_at(fn, block)->last, id);
    inst_replace(fn, twin, inst_at(fn, id)->dest);
    changed = true;
  }
  return changed;
}

static bool run_hoist_common(PassRun *run) {
  if (run->fn->entry == run->fn->last_block) return false;
  Hoister hoister = {run, find_unsafe_values(run->scratch, run->fn)};
  NodeSpan order = analyses_order(run->analyses)->reverse_postorder;
  bool changed = false;
  for (uint32_t i = order.count; i--;) changed |= hoist_into(&hoister, order.at[i]);
  return changed;
}

const Pass pass_hoist_common = {
    .name = "hoist-common",
    .summary = "compute once, before a branch, what both its arms compute",
    .textbook_name = "code hoisting",
    .llvm_name = "gvn-hoist",
    .description =
        "Code hoisting. An expression or a load that both arms of a branch compute moves above "
        "it. That leaves less code, and lets gvn reuse the value after the arms meet.",
    .follows = "gvn",
    .form = FORM_SSA,
    .preserves_cfg = true,
    .run_on_function = run_hoist_common,
};
