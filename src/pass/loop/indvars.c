#include "analysis/expressions.h"
#include "analysis/induction.h"
#include "pass/loop/loop_results.h"

enum { MOST_VARIABLES = 16 };

static bool move_alike(const Function *fn, const Induction *a, const Induction *b) {
  return a->start == b->start && a->step == b->step && a->op == b->op &&
         value_def(fn, a->next)->detail == value_def(fn, b->next)->detail;
}

static bool merge_twins(PassRun *run, const SimpleLoop *loop) {
  Function *fn = run->fn;
  Induction kept[MOST_VARIABLES], found;
  unsigned count = 0;
  bool changed = false;
  FOR_PHIS(id, fn, loop->header) {
    if (!induction_find(fn, loop, id, &found)) continue;
    const Induction *twin = kept;
    while (twin < kept + count && !move_alike(fn, twin, &found)) twin++;
    if (twin == kept + count) {
      if (count < MOST_VARIABLES) kept[count++] = found;
      continue;
    }
    REMARK(run, value_at(fn, found.next)->def, "replaced %V with %V, which counts the same way",
           found.current, twin->current);
    merge_promises(value_def(fn, twin->current), inst_at(fn, id));
    merge_promises(value_def(fn, twin->next), value_def(fn, found.next));
    inst_replace(fn, id, twin->current);
    changed = true;
  }
  return changed;
}

static bool merge_all_twins(PassRun *run) {
  const LoopForest *forest = analyses_loops(run->analyses);
  bool changed = false;
  for (LoopId id = 0; id < forest->count; id++) {
    SimpleLoop loop;
    if (simple_loop_find(run->fn, forest, id, &loop)) changed |= merge_twins(run, &loop);
  }
  return changed;
}

static bool run_indvars(PassRun *run) {
  bool changed = merge_all_twins(run);
  function_apply_replacements(run->fn);
  return replace_loops_with_results(run) || changed;
}

const Pass pass_indvars = {
    .name = "indvars",
    .summary = "merge induction variables, and solve for their last values",
    .textbook_name = "induction variable elimination, final value replacement",
    .llvm_name = "indvars, loop-deletion",
    .description =
        "Two induction variables with the same start and step become one. A counted loop without "
        "effects goes if all that is read after it has a closed form: an induction variable, the "
        "sum of one, or an expression of those.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .applies = has_static_types,
    .run_on_function = run_indvars,
};
