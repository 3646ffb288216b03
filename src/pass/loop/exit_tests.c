// A back end can make any variable of a loop count its iterations, or count them down to zero, but
// only where the test is for equality.
#include "pass/edit/bytes.h"
#include "pass/loop/closed_form.h"
#include "pass/pass.h"

// The value at which the test first fails, if that is cheap to work out; else NONE.
static ValueId emit_final_value(Function *fn, const SimpleLoop *loop, const CountedExit *counted) {
  const ExitTest *test = &counted->test;
  if (counted->count && has_closed_form(fn, loop, NULL, test->tested))
    return emit_closed_form(fn, loop, test->tested, emit_last_iteration(fn, loop, counted));
  if (stride_size(counted->stride) != 1 || counted->before == NONE ||
      value_type(fn, test->bound)->kind != KIND_INTEGER ||
      !can_count_iterations(fn, loop, NULL, counted) ||
      !(counted->is_guarded || counted_exit_never_wraps(counted)))
    return NONE;
  Emitter at = emitter_at_end(fn, loop->preheader);
  uint64_t step = (uint64_t)counted->stride.step;
  ValueId final = test->bound;
  if (test->stays & IF_EQUAL) final = emit_with_constant(at, OP_ADD, final, step);
  if (counted->is_guarded) return final;
  ValueId enters = emit_comparison(at, test->stays, counted->before, test->bound, NONE);
  ValueId first = emit_with_constant(at, OP_ADD, counted->before, step);
  return emit_value(at, OP_SELECT, value_at(fn, final)->type, ARGS(enters, final, first));
}

// What is read after the loop then need not be kept apart from the variable's previous value.
static bool hand_on_final_value(Function *fn, const ExitTest *test, ValueId final) {
  Edge onward = block_at(fn, test->exit.block)->succs.at[test->exit.index];
  bool changed = false;
  // Equal pointers may still belong to different objects.
  if (value_type(fn, final)->kind != KIND_INTEGER) return false;
  FOR_PHIS(id, fn, onward.block) {
    ValueId *operand = &inst_args(inst_at(fn, id))[onward.index];
    changed |= *operand == test->tested;
    if (*operand == test->tested) *operand = final;
  }
  return changed;
}

static bool replace_test(PassRun *run, const SimpleLoop *loop) {
  Function *fn = run->fn;
  CountedExit counted;
  if (!counted_exit_find(fn, loop, analyses_dominators(run->analyses), &counted)) return false;
  if (counted.test.stays == IF_NOT_EQUAL)
    return value_is_constant(fn, counted.test.bound) &&
           hand_on_final_value(fn, &counted.test, counted.test.bound);
  if (!counted_exit_is_exact(fn, &counted)) return false;
  ValueId final = emit_final_value(fn, loop, &counted);
  if (final == NONE) return false;
  Edge exit = counted.test.exit;
  Emitter at = emitter_at_end(fn, exit.block);
  REMARK(run, at.before, "%B now ends when %V equals %V", loop->header, counted.test.tested, final);
  NameId name = value_at(fn, inst_arg(inst_at(fn, at.before), 0))->name;
  ValueId test =
      emit_comparison(at, exit.index ? IF_NOT_EQUAL : IF_EQUAL, counted.test.tested, final, name);
  inst_args(inst_at(fn, at.before))[0] = test;
  if (value_is_constant(fn, final)) hand_on_final_value(fn, &counted.test, final);
  return true;
}

static bool run_exit_tests(PassRun *run) {
  const LoopForest *forest = analyses_loops(run->analyses);
  bool changed = false;
  for (LoopId id = 0; id < forest->count; id++) {
    SimpleLoop loop;
    if (loop_is_innermost(forest, id) && simple_loop_find(run->fn, forest, id, &loop))
      changed |= replace_test(run, &loop);
  }
  return changed;
}

const Pass pass_exit_tests = {
    .name = "exit-tests",
    .summary = "end a counted loop by a test for equality",
    .textbook_name = "linear function test replacement",
    .llvm_name = "indvars",
    .description =
        "An innermost loop that runs while `i < n` runs while `i != n` instead, where it cannot "
        "step over its bound. The back end can then do without the variable, if it serves only "
        "the test and addresses.",
    .follows = "rotate-loops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .suits = has_back_end,
    .run_on_function = run_exit_tests,
};
