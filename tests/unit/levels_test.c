// The order that passes rely on, in the pipelines of every cost model.
#include "pass/levels.h"
#include "support/modules.h"

typedef struct {
  const Pass *earlier, *later;
  enum {
    FIRST_BEFORE_FIRST, // `later` never runs before `earlier` has
    LAST_BEFORE_LAST,   // `later` runs again after each `earlier`
    LAST_BEFORE_FIRST   // `earlier` is over before `later` starts
  } kind;
  const char *why;
} Constraint;

static const Constraint constraints[] = {
    {&pass_mem2reg, &pass_const_ops, FIRST_BEFORE_FIRST, "constants do not flow through slots"},
    {&pass_const_ops, &pass_const_branch, FIRST_BEFORE_FIRST, "it needs constant conditions"},
    {&pass_dead_functions, &pass_inline, FIRST_BEFORE_FIRST, "a dead call spoils an only call"},
    {&pass_inline, &pass_dead_functions, LAST_BEFORE_LAST, "inlined bodies must go"},
    {&pass_inline, &pass_sroa, LAST_BEFORE_LAST, "inlining exposes slots"},
    {&pass_inline, &pass_tail_calls, LAST_BEFORE_FIRST, "inlining takes the mark away"},
    {&pass_forward_loads, &pass_dead_stores, FIRST_BEFORE_FIRST, "a load keeps its store alive"},
    {&pass_rotate_loops, &pass_unroll, FIRST_BEFORE_FIRST, "it wants the test in the latch"},
    {&pass_licm, &pass_hoist_loads, FIRST_BEFORE_FIRST, "the address must be outside the loop"},
    {&pass_licm, &pass_unswitch, FIRST_BEFORE_FIRST, "the condition must be outside the loop"},
    {&pass_licm, &pass_simplify_cfg, LAST_BEFORE_LAST, "empty preheaders must go"},
    {&pass_licm, &pass_sink, LAST_BEFORE_FIRST, "hoisting undoes sinking"},
    {&pass_gvn, &pass_dce, LAST_BEFORE_LAST, "algebra leaves operands unused"},
    {&pass_lower_expect, &pass_gvn, LAST_BEFORE_FIRST, "algebra may hide the expectation"},
    {&pass_widen_indvars, &pass_reassociate, LAST_BEFORE_FIRST, "it drops the nsw that they need"},
    {&pass_inline, &pass_late_algebra, LAST_BEFORE_FIRST, "inlining may yet make a constant"},
    {&pass_from_ssa, &pass_layout, LAST_BEFORE_FIRST, "leaving SSA form adds blocks"},
};

// Positions count from 1; 0 says that the pass is not there.
typedef struct {
  uint32_t first, last;
} Runs;

static Runs find_runs(Pipeline steps, const Pass *pass) {
  Runs runs = {0};
  for (uint32_t i = 0; i < steps.count; i++)
    if (steps.at[i].pass == pass) runs = (Runs){runs.first ? runs.first : i + 1, i + 1};
  return runs;
}

static bool holds(Pipeline steps, const Constraint *constraint) {
  Runs earlier = find_runs(steps, constraint->earlier), later = find_runs(steps, constraint->later);
  if (!earlier.first || !later.first) return true;
  return (constraint->kind == FIRST_BEFORE_FIRST ? earlier.first : earlier.last) <
         (constraint->kind == LAST_BEFORE_LAST ? later.last : later.first);
}

static void check_order(Pipeline steps, const char *level) {
  for (const Constraint *each = constraints; each < constraints + COUNT_OF(constraints); each++)
    if (!holds(steps, each))
      fail_msg("%s: %s must come before %s: %s", level, each->earlier->name, each->later->name,
               each->why);
  uint32_t ssa_ends = find_runs(steps, &pass_from_ssa).first;
  for (uint32_t i = ssa_ends; ssa_ends && i < steps.count; i++)
    assert_int_equal(steps.at[i].pass->form, FORM_ANY);
}

static void check_lines(const Stage *stage, bool is_repeated) {
  assert_false(is_repeated && stage->most_runs > 1);
  is_repeated |= stage->most_runs > 1;
  FOR_EACH(const StageLine, line, *stage) {
    assert_true(*line->reason);
    if (line->stage)
      check_lines(line->stage, is_repeated);
    else
      assert_false(is_repeated && line->pass->run_on_module);
  }
}

static void levels_keep_their_order(UNUSED void **state) {
  sl_context *context = sl_context_new(NULL);
  Arena arena = arena_make(context);
  for (unsigned machine = 0; machine < MACHINE_COUNT; machine++)
    for (unsigned level = 0; level < HIGHEST_LEVEL; level++) {
      const Stage *stage = cost_models[machine].levels[level];
      check_lines(stage, false);
      check_order(stage_steps(&arena, stage), stage->name);
    }
  arena_free(&arena);
  sl_context_free(context);
}

static void a_wrong_order_is_seen(UNUSED void **state) {
  Step steps[] = {{.pass = constraints[0].later}, {.pass = constraints[0].earlier}};
  assert_false(holds((Pipeline){steps, 2, 2}, &constraints[0]));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(levels_keep_their_order),
                                     cmocka_unit_test(a_wrong_order_is_seen)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
