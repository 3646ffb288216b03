// Peels iterations off loops: all of them where there are few, and the first where it is unlike the
// others. const-ops does the folding.
#include "pass/loop/first_iteration.h"
#include "pass/loop/peel.h"
#include "pass/loop/unroll_trace.h"

typedef struct {
  LoopId loop;
  BlockId preheader;
  uint32_t copies;
  // The exit that no copy takes, or one whose block is NONE; and whether the loop then takes it.
  Edge counted_exit;
  bool leaves_there;
  SettledTest settled;
} Plan;

typedef struct {
  PassRun *run;
  const LoopForest *forest;
  const LoopLimits *limits;
  IterationTracer tracer;
  Duplicator duplicator;
} Unroller;

// The limits for one loop. What is copied is limited as well as what remains. Otherwise a loop on
// constants alone would cost nothing however long it was, and unrolling would run the program.
typedef struct {
  uint32_t iterations;
  size_t copied, remaining;
  bool is_requested;
} Allowance;

static Allowance allowance_for(const Unroller *unroller, LoopHints hints, size_t size) {
  const LoopLimits *limits = unroller->limits;
  if (hints.unroll_count || hints.unroll || hints.unroll_fully) {
    uint32_t iterations = hints.unroll_count ? hints.unroll_count : REQUESTED_GROWTH;
    return (Allowance){iterations, REQUESTED_GROWTH, REQUESTED_GROWTH, true};
  }
  if (hints.keep_shape) return (Allowance){0};
  return (Allowance){limits->unrolled_iterations, limits->unrolled_copy,
                     is_optimised_for_size(unroller->run->fn) ? size : limits->unrolled_size,
                     false};
}

static bool plan_unrolling(Unroller *unroller, const SimpleLoop *simple, LoopHints hints,
                           size_t size, Plan *plan) {
  PassRun *run = unroller->run;
  Allowance allowed = allowance_for(unroller, hints, size);
  CountedExit counted;
  bool is_counted = simple && counted_exit_find(run->fn, simple, NULL, &counted) && counted.count;
  uint32_t most = (uint32_t)MIN(allowed.iterations, allowed.copied / size);
  BlockId header = unroller->forest->loops[plan->loop].header;
  InstId place = block_at(run->fn, header)->last;
  // With one exit, the count is all that a trace could find.
  if (is_counted && counted.count > most &&
      loop_exit_count(run->fn, unroller->forest, plan->loop) == 1)
    most = 0;
  uint32_t iterations = trace_iterations(&unroller->tracer, plan->loop,
                                         is_counted ? &counted : NULL, most, allowed.remaining);
  size_t remaining = unroller->tracer.remaining;
  bool fits =
      iterations && remaining <= allowed.remaining &&
      (allowed.is_requested
           ? duplicator_afford_request(&unroller->duplicator, iterations * size)
           : duplicator_afford(&unroller->duplicator, MAX(remaining, iterations * size / 4)));
  if (!fits) {
    if (!iterations && is_counted && counted.count <= allowed.iterations)
      iterations = (uint32_t)counted.count;
    if (iterations)
      REMARK(run, place, "did not unroll %B: its %u iterations would be too much code", header,
             iterations);
    return false;
  }
  REMARK(run, place, "unrolled %B: it makes at most %u iterations", header, iterations);
  plan->copies = iterations - 1;
  if (is_counted) plan->counted_exit = counted.test.exit;
  plan->leaves_there = is_counted && iterations == counted.count;
  return plan->copies || plan->leaves_there;
}

static bool plan_peeling(Unroller *unroller, const SimpleLoop *loop, size_t size, Plan *plan) {
  PassRun *run = unroller->run;
  if (size > unroller->limits->peeled_size || is_optimised_for_size(run->fn)) return false;
  ValueId differing = differs_at_first(run->fn, loop, &plan->settled);
  if (differing == NONE || !duplicator_afford(&unroller->duplicator, size)) return false;
  REMARK(run, block_at(run->fn, loop->header)->last,
         "peeled the first iteration off %B: %V is the same in all the others", loop->header,
         differing);
  plan->copies = 1;
  return true;
}

static bool plan_loop(Unroller *unroller, Plan *plan) {
  const Function *fn = unroller->run->fn;
  const LoopForest *forest = unroller->forest;
  bool is_innermost = loop_is_innermost(forest, plan->loop);
  if (plan->preheader == NONE || (!is_innermost && !forest->reducible)) return false;
  LoopHints hints = loop_hints(fn, forest, plan->loop);
  // Measuring each loop of a deep nest would take quadratic time.
  enum { MOST_LOOPS_INSIDE = 4 };
  if (hints.no_unroll || forest->loops[plan->loop].inner_end - plan->loop > MOST_LOOPS_INSIDE + 1)
    return false;
  SimpleLoop loop;
  bool is_simple = has_static_types(fn) && simple_loop_find(fn, forest, plan->loop, &loop);
  size_t size = loop_copy_cost(fn, forest, plan->loop);
  bool is_requested = hints.unroll_count || hints.unroll || hints.unroll_fully;
  if (!is_innermost && !is_requested && size > unroller->limits->unrolled_nest) return false;
  if (plan_unrolling(unroller, is_simple ? &loop : NULL, hints, size, plan)) return true;
  return is_simple && is_innermost && !is_requested && !hints.keep_shape &&
         plan_peeling(unroller, &loop, size, plan);
}

static void carry_out(Duplicator *duplicator, const LoopForest *forest, const Plan *plan) {
  Function *fn = duplicator->run->fn;
  Edge exit = plan->counted_exit;
  peel_iterations(duplicator, forest, plan->loop, plan->preheader, plan->copies, exit);
  if (plan->leaves_there) terminator_make_jump(fn, exit.block, exit.index);
  if (plan->settled.test == NONE) return;
  ValueId outcome = value_constant(fn, TYPE_BOOL, plan->settled.holds);
  inst_rewrite(fn, plan->settled.test, OP_COPY, &outcome, 1);
}

static bool run_unroll(PassRun *run) {
  const LoopForest *forest = analyses_loops(run->analyses);
  Unroller unroller = {run, forest, &cost_model(run->module)->loops, iteration_tracer_make(run),
                       duplicator_make(run)};
  VEC(Plan) plans = {0};
  // Inner loops go first, and the loops around one that is chosen wait for another run.
  LoopId chosen = NONE;
  for (LoopId loop = forest->count; loop--;) {
    Plan plan = {loop, loop_preheader(run->fn, forest, loop), .counted_exit.block = NONE,
                 .settled.test = NONE};
    if (chosen < forest->loops[loop].inner_end || !plan_loop(&unroller, &plan)) continue;
    vec_push(run->scratch, &plans, plan);
    chosen = loop;
  }
  FOR_EACH(Plan, plan, plans) carry_out(&unroller.duplicator, forest, plan);
  duplicator_finish(&unroller.duplicator);
  return plans.count;
}

const Pass pass_unroll = {
    .name = "unroll",
    .summary = "write out the iterations of a short loop",
    .textbook_name = "full loop unrolling, loop peeling",
    .llvm_name = "loop-unroll-full",
    .description =
        "A loop that constants show to make few iterations is replaced by that many copies of its "
        "body, if little is left of them once the induction variable and the tests have been "
        "folded. Otherwise its first iteration is peeled off, if a variable or a test is the same "
        "in all the others. An unroll pragma lifts the limits or forbids both; under optsize, the "
        "code must not grow.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .run_on_function = run_unroll,
};
