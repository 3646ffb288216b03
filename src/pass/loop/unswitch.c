#include "analysis/junction.h"
#include "analysis/safety.h"
#include "pass/edit/bytes.h"
#include "pass/edit/duplicate.h"
#include "pass/edit/slack.h"

enum { LARGEST_LOOP = 400 };

typedef struct {
  LoopId loop;
  BlockId preheader;
  ValueId condition;
} Plan;

typedef struct {
  PassRun *run;
  const LoopForest *forest;
  const BitWord *unsafe;
  uint8_t *reached_when; // for each block: bit 0 if the condition holds, and bit 1 if it does not
} Unswitcher;

static bool can_test_early(const Unswitcher *unswitcher, LoopId loop, ValueId condition) {
  const Function *fn = unswitcher->run->fn;
  return value_is_local(fn, condition) && !varies_in(fn, unswitcher->forest, loop, condition) &&
         !(unswitcher->unsafe && bitset_has(unswitcher->unsafe, condition));
}

// What the block branches on, or one half of that, if it does not change in the loop; else NONE.
static ValueId invariant_condition(const Unswitcher *unswitcher, LoopId loop, BlockId block) {
  const Function *fn = unswitcher->run->fn;
  const Inst *last = block_terminator(fn, block);
  if (last->op != OP_BRANCH) return NONE;
  if (can_test_early(unswitcher, loop, inst_arg(last, 0))) return inst_arg(last, 0);
  Junction junction;
  if (!junction_find(fn, inst_arg(last, 0), &junction)) return NONE;
  for (unsigned i = 0; i < 2; i++)
    if (can_test_early(unswitcher, loop, junction.tests[i])) return junction.tests[i];
  return NONE;
}

// The one that is tested most often, if that is in about a quarter or more of the iterations.
static ValueId choose_condition(const Unswitcher *unswitcher, LoopId loop) {
  const float *frequency = NULL;
  float most = 0;
  ValueId chosen = NONE;
  FOR_EACH(const Node, block, loop_members(unswitcher->forest, loop)) {
    ValueId condition = invariant_condition(unswitcher, loop, *block);
    if (condition == NONE) continue;
    if (!frequency) {
      frequency = analyses_frequencies(unswitcher->run->analyses)->of_block;
      most = frequency[unswitcher->forest->loops[loop].header] * 0.2F;
    }
    if (frequency[*block] <= most) continue;
    most = frequency[*block];
    chosen = condition;
  }
  return chosen;
}

// The size of the blocks that both versions of the loop keep.
static size_t growth(const Unswitcher *unswitcher, const Plan *plan) {
  enum { EITHER_WAY = 3 };
  const Function *fn = unswitcher->run->fn;
  NodeSpan members = loop_members(unswitcher->forest, plan->loop);
  size_t size = 0;
  FOR_EACH(const Node, block, members) {
    uint8_t reached = *block == members.at[0] ? EITHER_WAY : 0;
    if (!reached)
      FOR_EACH(Edge, edge, block_at(fn, *block)->preds) {
        const Inst *last = block_terminator(fn, edge->block);
        bool is_decided = last->op == OP_BRANCH && inst_arg(last, 0) == plan->condition;
        reached |=
            unswitcher->reached_when[edge->block] & (is_decided ? 1U << edge->index : EITHER_WAY);
      }
    unswitcher->reached_when[*block] = reached;
    if (reached == EITHER_WAY) size += copy_cost(fn, *block);
  }
  return size;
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
  Emitter at = emitter_at_end(fn, plan.preheader);
  ValueId tested = plan.condition;
  // The loop might never have branched on it, and a branch on poison is undefined.
  if (fn->module->language->has_operation(OP_FREEZE, 0, TYPE_BOOL))
    tested = emit_frozen(at, tested);
  inst_rewrite(fn, at.before, OP_BRANCH, &tested, 1);
  edge_add(fn, plan.preheader, members.at[0], block_at(fn, plan.preheader)->succs.at[0].index);
  duplicate_region(duplicator, members, (Edge){plan.preheader, 1}, true,
                   members.at[members.count - 1]);
  FOR_EACH(const Node, block, members) {
    assume(fn, *block, plan.condition, true);
    assume(fn, duplicator->copy_of.at[*block], plan.condition, false);
  }
}

static bool afford(const Unswitcher *unswitcher, Duplicator *duplicator, const Plan *plan) {
  enum { SIZE_OF_TEST = 2 };
  const Function *fn = unswitcher->run->fn;
  size_t size = loop_copy_cost(fn, unswitcher->forest, plan->loop);
  size_t most =
      is_optimised_for_size(fn) ? SIZE_OF_TEST : cost_model(fn->module)->loops.unswitched_growth;
  return size <= LARGEST_LOOP && growth(unswitcher, plan) <= most &&
         duplicator_afford(duplicator, size);
}

// The new branch is a bet, unless the loop was sure to test the condition itself.
static bool is_worth_testing_first(const Unswitcher *unswitcher, Slack *slack, const Plan *plan) {
  FOR_EACH(const Node, block, loop_members(unswitcher->forest, plan->loop))
    if (!slack || (invariant_condition(unswitcher, plan->loop, *block) == plan->condition &&
                   slack_is_sure(slack, plan->preheader, *block)))
      return true;
  return slack_afford(slack, plan->preheader, 1);
}

static bool run_unswitch(PassRun *run) {
  Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  Unswitcher unswitcher = {run, forest, find_unsafe_values(run->scratch, fn),
                           NEW_ZEROED(run->scratch, uint8_t, fn->blocks.count)};
  Duplicator duplicator = duplicator_make(run);
  Slack *slack = NULL;
  VEC(Plan) plans = {0};
  for (LoopId loop = 0; loop < forest->count; loop++) {
    if (!loop_is_innermost(forest, loop)) continue;
    Plan plan = {loop, loop_preheader(fn, forest, loop), choose_condition(&unswitcher, loop)};
    if (plan.preheader == NONE || plan.condition == NONE || loop_hints(fn, forest, loop).keep_shape)
      continue;
    if (!slack) slack = slack_build(run);
    if (!is_worth_testing_first(&unswitcher, slack, &plan)) continue;
    BlockId header = forest->loops[loop].header;
    bool fits = afford(&unswitcher, &duplicator, &plan);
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
    .description =
        "An innermost loop that branches on an invariant condition, alone or joined to another by "
        "`and` or `or`, is copied, one copy for each outcome, and the test moves in front of them. "
        "The code that both copies keep must be small.",
    .follows = "licm",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .run_on_function = run_unswitch,
};
