// Runs the iterations of a counted loop several at a time, with one test for them all.
//
// If the number of iterations is known, the odd ones come first and the batches are all of the
// rest. Otherwise a loop of batches runs while the induction variable is far enough from its bound,
// and the original loop finishes the job.
#include "analysis/induction.h"
#include "analysis/safety.h"
#include "pass/edit/duplicate.h"
#include "pass/edit/emit.h"
#include "support/sort.h"
#include <math.h>

enum { LARGEST_LOOP = 48, LARGEST_TINY_LOOP = 12, USUAL_ITERATIONS = 4, MOST_ITERATIONS = 8 };
enum { SPARE_GROWTH = 48 }; // instructions, on top of a third of the function's size
// Constants this small can be added up without wrapping.
#define SMALL ((int64_t)1 << 48)

typedef struct {
  SimpleLoop loop;
  ExitTest test;
  Predicate short_of;  // how the induction variable compares with a bound that it has yet to reach
  double float_stride; // 0 for an integer
  size_t size;
  uint32_t iterations;     // in a batch
  uint32_t odd_iterations; // before the first batch; NONE if the number of iterations is unknown
} Plan;

static bool is_small(const Function *fn, ValueId value) {
  return value_is_constant(fn, value) && value_signed(fn, value) > -SMALL &&
         value_signed(fn, value) < SMALL;
}

// What an iteration before the first would have tested is the induction variable's start less this.
static int64_t lag(const ExitTest *test) {
  return test->tested == test->induction.next ? 0 : test->stride;
}

// A whole batch can follow an iteration whose tested value is more than this short of the bound.
static int64_t margin(const Plan *plan) {
  int64_t reach = plan->test.stride * (plan->iterations - 1);
  return plan->test.stays & IF_EQUAL ? reach - (reach > 0 ? 1 : -1) : reach;
}

// Whole numbers add up exactly until they stop moving at all. Any other addition may round, though
// never by more than the step; one step more covers the rounding of the margin itself.
static double float_margin(const Function *fn, const Plan *plan) {
  ValueId start = plan->test.induction.start;
  double first = value_is_constant(fn, start) ? double_from_bits(value_at(fn, start)->bits) : NAN;
  bool is_exact = fabs(plan->float_stride) == 1 && first == trunc(first) && fabs(first) < SMALL;
  return plan->float_stride * (is_exact ? plan->iterations - 1 : 2 * plan->iterations - 1);
}

// How many iterations there are unless another exit is taken; 0 if that is unknown.
static int64_t count_iterations(const Function *fn, const ExitTest *test) {
  if (!is_small(fn, test->induction.start) || !is_small(fn, test->bound)) return 0;
  int64_t way = value_signed(fn, test->bound) - value_signed(fn, test->induction.start) + lag(test);
  int64_t stride = test->stride > 0 ? test->stride : -test->stride;
  way = (test->stride > 0 ? way : -way) + (test->stays & IF_EQUAL ? 1 : 0);
  if (way <= 0 || (test->stays == IF_NOT_EQUAL && way % stride)) return 0;
  return (way + stride - 1) / stride;
}

static bool find_direction(const Function *fn, Plan *plan) {
  const Induction *induction = &plan->test.induction;
  bool is_float = value_at(fn, induction->step)->type == TYPE_F64;
  double step = is_float ? double_from_bits(value_at(fn, induction->step)->bits) : 0;
  plan->float_stride = induction->op == OP_FSUB ? -step : step;
  double stride = is_float ? plan->float_stride : (double)plan->test.stride;
  plan->short_of = stride > 0 ? IF_LESS : IF_GREATER;
  return stride != 0 && fabs(stride) < SMALL && !(is_float && plan->test.tested != induction->next);
}

static bool is_counted(const Function *fn, const BitWord *unsafe, Plan *plan) {
  const ExitTest *test = &plan->test;
  if (!exit_test_find(fn, &plan->loop, plan->loop.latch, &plan->test) || !find_direction(fn, plan))
    return false;
  // They will be read before the loop, which might not have got as far as reading them.
  if (unsafe && (bitset_has(unsafe, test->bound) || bitset_has(unsafe, test->induction.start)))
    return false;
  return test->stays & plan->short_of;
}

// Beside a call, a test is too little to be worth the code.
static bool makes_calls(const Function *fn, const SimpleLoop *loop) {
  FOR_EACH(const Node, block, loop_members(loop->forest, loop->id))
    FOR_INSTS(id, fn, *block)
      if (inst_is_call(inst_at(fn, id))) return true;
  return false;
}

// False if the loop is too short to have two batches.
static bool choose_iterations(const Function *fn, Plan *plan, int64_t most) {
  int64_t count = plan->test.stride ? count_iterations(fn, &plan->test) : 0;
  plan->iterations = USUAL_ITERATIONS;
  plan->odd_iterations = NONE;
  if (!count) return true;
  most = MIN(most, count / 2);
  if (most < 2) return false;
  // A slightly shorter batch is better than many odd iterations. With an even number, a value that
  // alternates is the same at the start of each batch.
  int64_t best = most & ~1;
  for (int64_t iterations = best - 2; iterations >= USUAL_ITERATIONS; iterations -= 2)
    if (count % iterations < count % best) best = iterations;
  plan->iterations = (uint32_t)best;
  plan->odd_iterations = (uint32_t)(count % best);
  return true;
}

// Each iteration counts from the batch's first value, so that the values between can sink or die.
static void count_from(const Duplicator *duplicator, const Plan *plan, ValueId first,
                       uint32_t iterations) {
  Function *fn = duplicator->run->fn;
  ValueId next = plan->test.induction.next;
  int64_t distance = plan->test.stride * iterations;
  ValueId amount = value_constant(fn, TYPE_I64, (uint64_t)(distance < 0 ? -distance : distance));
  FOR_INSTS(id, fn, duplicator->copy_of.at[value_block(fn, next)])
    if (inst_at(fn, id)->dest == next)
      inst_rewrite(fn, id, distance < 0 ? OP_SUB : OP_ADD, ARGS(first, amount));
}

// A run of copies of the loop's body. Only the last keeps its test.
typedef struct {
  BlockId header; // of the first
  Edge onward;    // the last one's back edge, which leads to the loop itself
} Iterations;

static Iterations copy_iterations(Duplicator *duplicator, const Plan *plan, Edge entry,
                                  uint32_t count) {
  Function *fn = duplicator->run->fn;
  NodeSpan members = loop_members(plan->loop.forest, plan->loop.id);
  Iterations iterations = {NONE, entry};
  ValueId current = plan->test.induction.current, first = NONE;
  for (uint32_t i = 0; i < count; i++) {
    Edge edge = iterations.onward;
    duplicate_region(duplicator, members, edge, false, edge.block);
    if (i) {
      terminator_make_jump(fn, edge.block, edge.index);
      if (plan->test.stride) count_from(duplicator, plan, first, i + 1);
    } else {
      iterations.header = duplicator->copy_of.at[plan->loop.header];
      InstId top = block_first_after_phis(fn, iterations.header);
      NameId name = value_at(fn, current)->name;
      first =
          inst_at(fn, inst_emit(fn, top, OP_COPY, value_at(fn, current)->type, name, &current, 1))
              ->dest;
    }
    iterations.onward = (Edge){duplicator->copy_of.at[plan->loop.latch], !plan->test.exit_index};
  }
  return iterations;
}

static void batch_known_iterations(Duplicator *duplicator, const Plan *plan) {
  Iterations odd =
      copy_iterations(duplicator, plan, (Edge){plan->loop.preheader, 0}, plan->odd_iterations);
  Iterations batch = copy_iterations(duplicator, plan, odd.onward, plan->iterations);
  edge_connect_like(duplicator, batch.onward, batch.onward, batch.header);
  terminator_make_jump(duplicator->run->fn, odd.onward.block, odd.onward.index);
}

// Its second edge is still to be added.
static void jump_make_branch(Function *fn, BlockId block, ValueId condition) {
  inst_rewrite(fn, block_at(fn, block)->last, OP_BRANCH, &condition, 1);
}

static ValueId emit_difference(Function *fn, BlockId block, Opcode op, ValueId a, ValueId b) {
  return emit_binary(emitter_at_end(fn, block), op, a, b, name_intern(fn, STR("limit"), 0));
}

static ValueId emit_test(Function *fn, BlockId block, Predicate predicate, ValueId a, ValueId b) {
  return emit_comparison(emitter_at_end(fn, block), predicate, a, b,
                         name_intern(fn, STR("far"), 0));
}

static ValueId emit_less(Function *fn, BlockId block, ValueId value, int64_t amount) {
  return emit_difference(fn, block, OP_SUB, value, value_constant(fn, TYPE_I64, (uint64_t)amount));
}

static ValueId emit_limit(Function *fn, BlockId block, const Plan *plan) {
  if (plan->test.stride) return emit_less(fn, block, plan->test.bound, margin(plan));
  ValueId amount = value_constant(fn, TYPE_F64, double_to_bits(float_margin(fn, plan)));
  return emit_difference(fn, block, OP_FSUB, plan->test.bound, amount);
}

static ValueId emit_is_short(Function *fn, BlockId block, const Plan *plan, ValueId a, ValueId b) {
  return emit_test(fn, block, plan->short_of, a, b);
}

// Whether a first batch fits. If so, the bound less the margin does not wrap.
static ValueId emit_entry_test(Function *fn, const Plan *plan) {
  const ExitTest *test = &plan->test;
  BlockId block = plan->loop.preheader;
  ValueId before = test->induction.start;
  if (lag(test)) before = emit_less(fn, block, before, lag(test));
  if (!test->stride || is_small(fn, test->bound))
    return emit_is_short(fn, block, plan, before, emit_limit(fn, block, plan));
  if (is_small(fn, test->induction.start))
    return emit_is_short(fn, block, plan, emit_less(fn, block, before, -margin(plan)), test->bound);
  // The distance is right, or else has the wrong sign, once the order is known. The test that
  // guards the loop mostly settles that.
  ValueId in_order = emit_test(fn, block, plan->short_of | IF_EQUAL, before, test->bound);
  ValueId distance = emit_difference(fn, block, OP_SUB, test->bound, before);
  ValueId is_far = emit_is_short(fn, block, plan,
                                 value_constant(fn, TYPE_I64, (uint64_t)margin(plan)), distance);
  return emit_binary(emitter_at_end(fn, block), OP_AND, in_order, is_far,
                     value_at(fn, is_far)->name);
}

static void batch_unknown_iterations(Duplicator *duplicator, const Plan *plan) {
  Function *fn = duplicator->run->fn;
  const ExitTest *test = &plan->test;
  BlockId preheader = plan->loop.preheader, header = plan->loop.header;
  jump_make_branch(fn, preheader, emit_entry_test(fn, plan));
  edge_add(fn, preheader, header, block_at(fn, preheader)->succs.at[0].index);
  BlockId start = edge_split(fn, preheader, 0, NONE);
  ValueId limit = emit_limit(fn, start, plan);
  Iterations batch = copy_iterations(duplicator, plan, (Edge){start, 0}, plan->iterations);

  // The last iteration's own test is needed only when no other batch fits.
  BlockId latch = batch.onward.block;
  BlockId rest = block_split_before(fn, block_at(fn, latch)->last, NONE);
  jump_make_branch(fn, latch, emit_is_short(fn, latch, plan, test->tested, limit));
  edge_connect_like(duplicator, (Edge){latch, 1}, (Edge){rest, batch.onward.index}, batch.header);
  edge_swap(fn, latch, 0, 1);
}

static bool plan_loop(PassRun *run, LoopId id, const BitWord *unsafe, Plan *plan) {
  const Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  if (!loop_is_innermost(forest, id) || !simple_loop_find(fn, forest, id, &plan->loop))
    return false;
  plan->size = loop_copy_cost(fn, forest, id);
  return plan->size <= LARGEST_LOOP && is_counted(fn, unsafe, plan) &&
         !makes_calls(fn, &plan->loop) &&
         choose_iterations(fn, plan,
                           plan->size <= LARGEST_TINY_LOOP ? MOST_ITERATIONS : USUAL_ITERATIONS);
}

static size_t growth(const Plan *plan) {
  return plan->size *
         (plan->iterations + (plan->odd_iterations != NONE ? plan->odd_iterations - 1 : 0));
}

// A known number of iterations allows any batch, so the plan may shrink to fit.
static bool afford(Duplicator *duplicator, Plan *plan) {
  PassRun *run = duplicator->run;
  BlockId header = plan->loop.header;
  while (growth(plan) > duplicator->budget && plan->odd_iterations != NONE && plan->iterations > 2)
    choose_iterations(run->fn, plan, plan->iterations - 2);
  bool fits = duplicator_afford(duplicator, growth(plan));
  REMARK(run, block_at(run->fn, plan->loop.latch)->last,
         fits ? "%B now makes %u iterations for each test of its induction variable"
              : "did not give %B %u iterations for each test: the function has grown enough",
         header, plan->iterations);
  return fits;
}

static bool run_batch_rounds(PassRun *run) {
  const LoopForest *forest = analyses_loops(run->analyses);
  const BitWord *unsafe = find_unsafe_values(run->scratch, run->fn);
  VEC(Plan) plans = {0};
  VEC(Keyed) deepest_first = {0};
  for (LoopId id = 0; id < forest->count; id++) {
    Plan plan;
    if (!plan_loop(run, id, unsafe, &plan)) continue;
    vec_push(run->scratch, &deepest_first, (Keyed){-(int64_t)forest->loops[id].depth, plans.count});
    vec_push(run->scratch, &plans, plan);
  }
  sort_keyed(run->scratch, deepest_first.at, deepest_first.count);
  Duplicator duplicator = duplicator_make(run);
  // Nearly every loop of numeric code qualifies, and all but the deepest gain little.
  duplicator.budget = SPARE_GROWTH + function_size(run->fn) / 3;
  FOR_EACH(Keyed, item, deepest_first) {
    Plan *plan = &plans.at[item->id];
    if (!afford(&duplicator, plan)) continue;
    if (plan->odd_iterations == NONE)
      batch_unknown_iterations(&duplicator, plan);
    else
      batch_known_iterations(&duplicator, plan);
  }
  return duplicator_finish(&duplicator);
}

const Pass pass_batch_rounds = {
    .name = "batch-rounds",
    .summary = "test a loop's induction variable once for several iterations",
    .textbook_name = "partial loop unrolling",
    .llvm_name = "loop-unroll",
    .description =
        "Partial unrolling. A small innermost loop that makes no call, and that ends each "
        "iteration "
        "by comparing an integer or float induction variable with a bound, is written out four "
        "times with "
        "one test; the original loop makes the last few iterations. If the number of iterations is "
        "known, "
        "it is written out up to eight times, and the odd iterations come first. The deepest loops "
        "go first, until the function has grown by about a third.",
    .follows = "rotate-loops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .suits = counts_instructions,
    .applies = has_static_types,
    .run_on_function = run_batch_rounds,
};
