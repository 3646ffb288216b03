#include "analysis/safety.h"
#include "pass/edit/duplicate.h"
#include "pass/edit/preheader.h"

enum { LARGEST_LOOP = 100 };

typedef struct {
  LoopId loop;
  BlockId preheader;
  ValueId condition;
} Plan;

// The invariant condition that is tested most often, if that is in about a quarter or more of the
// iterations.
static ValueId choose_condition(PassRun *run, LoopId loop, const BitWord *unsafe) {
  const Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  const float *frequency = analyses_frequencies(run->analyses)->of_block;
  float most = frequency[forest->loops[loop].header] * 0.2F;
  ValueId chosen = NONE;
  FOR_EACH(const Node, block, loop_members(forest, loop)) {
    const Inst *last = block_terminator(fn, *block);
    if (last->op != OP_BRANCH || frequency[*block] <= most) continue;
    ValueId condition = inst_arg(last, 0);
    if (!value_is_local(fn, condition) || (unsafe && bitset_has(unsafe, condition)) ||
        varies_in(fn, forest, loop, condition))
      continue;
    most = frequency[*block];
    chosen = condition;
  }
  return chosen;
}

static void assume(Function *fn, BlockId block, ValueId condition, bool holds) {
  ValueId constant = value_constant(fn, TYPE_BOOL, holds);
  FOR_INSTS(id, fn, block)
    if (!is_phi(fn, id))
      FOR_ARGS(arg, inst_at(fn, id))
        if (*arg == condition) *arg = constant;
}

static void unswitch(Duplicator *duplicator, const LoopForest *forest, Plan plan) {
  Function *fn = duplicator->run->fn;
  NodeSpan members = loop_members(forest, plan.loop);
  InstId last = block_at(fn, plan.preheader)->last;
  ValueId tested = plan.condition;
  // The loop might never have branched on it, and a branch on poison is undefined.
  if (fn->module->language->has_operation(OP_FREEZE, 0, TYPE_BOOL))
    tested = inst_at(fn, inst_emit(fn, last, OP_FREEZE, TYPE_BOOL, NONE, &tested, 1))->dest;
  inst_rewrite(fn, last, OP_BRANCH, &tested, 1);
  edge_add(fn, plan.preheader, members.at[0], block_at(fn, plan.preheader)->succs.at[0].index);
  duplicate_region(duplicator, members, (Edge){plan.preheader, 1}, true,
                   members.at[members.count - 1]);
  FOR_EACH(const Node, block, members) {
    assume(fn, *block, plan.condition, true);
    assume(fn, duplicator->copy_of.at[*block], plan.condition, false);
  }
}

static bool run_unswitch(PassRun *run) {
  Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  const BitWord *unsafe = find_unsafe_values(run->scratch, fn);
  Duplicator duplicator = duplicator_make(run);
  VEC(Plan) plans = {0};
  for (LoopId loop = 0; loop < forest->count; loop++) {
    if (!loop_is_innermost(forest, loop)) continue;
    Plan plan = {loop, loop_preheader(fn, forest, loop), choose_condition(run, loop, unsafe)};
    if (plan.preheader == NONE || plan.condition == NONE) continue;
    BlockId header = forest->loops[loop].header;
    size_t size = loop_copy_cost(fn, forest, loop);
    bool fits = size <= LARGEST_LOOP && duplicator_afford(&duplicator, size);
    REMARK(run, block_at(fn, header)->last,
           fits ? "unswitched %B on %V, which does not change there"
                : "did not unswitch %B on %V: the loop is too large to copy, or must not be copied",
           header, plan.condition);
    if (fits) vec_push(run->scratch, &plans, plan);
  }
  FOR_EACH(Plan, plan, plans) unswitch(&duplicator, forest, *plan);
  return duplicator_finish(&duplicator);
}

const Pass pass_unswitch = {
    .name = "unswitch",
    .summary = "test an invariant condition once, before its loop",
    .textbook_name = "loop unswitching",
    .llvm_name = "simple-loop-unswitch",
    .description = "A small innermost loop that branches on an invariant condition is copied, one "
                   "copy for each outcome, and the test moves in front of them.",
    .follows = "licm",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .run_on_function = run_unswitch,
};
