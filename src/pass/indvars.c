#include "analysis/safety.h"
#include "analysis/use_counts.h"
#include "pass/induction.h"

enum { MOST_COUNTERS = 16 };

static bool merge_twins(PassRun *run, const SimpleLoop *loop) {
  Function *fn = run->fn;
  Induction kept[MOST_COUNTERS], found;
  unsigned count = 0;
  bool changed = false;
  FOR_PHIS(id, fn, loop->header) {
    if (!induction_find(fn, loop, id, &found)) continue;
    const Induction *twin = kept;
    while (twin < kept + count &&
           (twin->start != found.start || twin->step != found.step || twin->op != found.op))
      twin++;
    if (twin == kept + count) {
      if (count < MOST_COUNTERS) kept[count++] = found;
      continue;
    }
    REMARK(run, value_at(fn, found.next)->def, "replaced %V with %V, which counts the same way",
           found.current, twin->current);
    value_def(fn, twin->next)->flags &= value_def(fn, found.next)->flags | ~FLAGS_PROMISES;
    inst_replace(fn, id, twin->current);
    changed = true;
  }
  return changed;
}

// A counter that moves by one cannot pass its bound without meeting it.
static bool must_fail(const Function *fn, const ExitTest *test) {
  Predicate stays = test->stays & ~AS_UNSIGNED, short_of = test->stride > 0 ? IF_LESS : IF_GREATER;
  if (test->stride != 1 && test->stride != -1) return false;
  if (!(stays & IF_EQUAL)) return true;
  if (stays != (short_of | IF_EQUAL) || test->stays & AS_UNSIGNED) return false;
  if (value_def(fn, test->counter.next)->flags & FLAG_NSW) return true;
  if (!value_is_constant(fn, test->bound)) return false;
  int64_t bound = value_signed(fn, test->bound);
  int64_t beyond =
      sign_extend((uint64_t)bound + (uint64_t)test->stride, value_type(fn, test->bound)->bits);
  return (beyond > bound) == (test->stride > 0);
}

// Whether it has no effect, no result and only one exit.
static bool is_useless(const Function *fn, const SimpleLoop *loop, const uint32_t *uses) {
  size_t unseen_uses = 0, exits = 0;
  FOR_EACH(const Node, block, loop_members(loop->forest, loop->id)) {
    FOR_EACH(Edge, edge, block_at(fn, *block)->succs)
      exits += !loop_contains(loop->forest, loop->id, edge->block);
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (inst_is(inst, TRAIT_DEBUG)) continue;
      if (inst_effects(fn, inst) & EFFECTS_OBSERVABLE) return false;
      if (inst->dest != NONE) unseen_uses += uses[inst->dest];
      FOR_ARGS(arg, inst) unseen_uses -= !is_invariant(fn, loop, *arg);
    }
  }
  return exits == 1 && !unseen_uses;
}

// The loop's exit, if the loop can be left by it at once; else one whose block is NONE.
static Edge needless_loop_exit(PassRun *run, const SimpleLoop *loop, const uint32_t **uses) {
  const Function *fn = run->fn;
  ExitTest test;
  BlockId exiting = exit_test_find(fn, loop, loop->latch, &test)    ? loop->latch
                    : exit_test_find(fn, loop, loop->header, &test) ? loop->header
                                                                    : NONE;
  if (exiting == NONE || loop->forest->loops[loop->id].inner_end != loop->id + 1)
    return (Edge){NONE, 0};
  if (!*uses) *uses = count_uses(run->scratch, fn);
  if (!is_useless(fn, loop, *uses)) return (Edge){NONE, 0};
  bool ends = must_fail(fn, &test);
  REMARK(run, block_at(fn, exiting)->last,
         ends ? "removed the loop at %B: it ends, and does nothing"
              : "kept the loop at %B: it does nothing, but may be endless",
         loop->header);
  return (Edge){ends ? exiting : NONE, test.exit_index};
}

static bool run_indvars(PassRun *run) {
  Function *fn = run->fn;
  bool changed = false;
  const LoopForest *forest = analyses_loops(run->analyses);
  SimpleLoop loop;
  for (LoopId id = 0; id < forest->count; id++)
    if (simple_loop_find(fn, forest, id, &loop)) changed |= merge_twins(run, &loop);
  function_apply_replacements(fn);
  const uint32_t *uses = NULL;
  for (LoopId id = 0; id < forest->count; id++) {
    if (!simple_loop_find(fn, forest, id, &loop)) continue;
    Edge exit = needless_loop_exit(run, &loop, &uses);
    if (exit.block == NONE) continue;
    terminator_make_jump(fn, exit.block, exit.index);
    changed = true;
  }
  return changed;
}

const Pass pass_indvars = {
    .name = "indvars",
    .summary = "merge equal counters, and remove loops that only count",
    .description = "Two induction variables with the same start and step become one. A loop with "
                   "no effect and no result is left in its first round, if its counter shows that "
                   "it would have ended.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .applies = has_static_types,
    .run_on_function = run_indvars,
};
