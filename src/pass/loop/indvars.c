#include "analysis/expressions.h"
#include "analysis/induction.h"
#include "pass/pass.h"

enum { MOST_VARIABLES = 16 };

static bool merge_twins(PassRun *run, const SimpleLoop *loop) {
  Function *fn = run->fn;
  Induction kept[MOST_VARIABLES], found;
  unsigned count = 0;
  bool changed = false;
  FOR_PHIS(id, fn, loop->header) {
    if (!induction_find(fn, loop, id, &found)) continue;
    const Induction *twin = kept;
    while (twin < kept + count &&
           (twin->start != found.start || twin->step != found.step || twin->op != found.op))
      twin++;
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

static bool run_indvars(PassRun *run, LoopId id, UNUSED void **state) {
  SimpleLoop loop;
  return simple_loop_find(run->fn, analyses_loops(run->analyses), id, &loop) &&
         merge_twins(run, &loop);
}

const Pass pass_indvars = {
    .name = "indvars",
    .summary = "merge induction variables that move together",
    .textbook_name = "induction variable elimination",
    .llvm_name = "indvars",
    .description = "Two induction variables of a loop with the same start and step become one.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .applies = has_static_types,
    .run_on_loop = run_indvars,
};
