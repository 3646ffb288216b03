// Runs the iterations of a counted loop several at a time, with one test for them all.
//
// If the number of iterations is known, the odd ones come first and the batches are all of the
// rest. Otherwise a loop of batches runs while a whole one fits, and the original loop finishes the
// job.
#include "analysis/safety.h"
#include "pass/edit/duplicate.h"
#include "pass/edit/slack.h"
#include "pass/loop/batch_plan.h"
#include "pass/loop/closed_form.h"
#include "support/sort.h"

enum { USUAL_WARM_UP = 3, LARGEST_WARM_UP = 64 }; // iterations, or else instructions

// Each iteration counts from the batch's first value, so that the values between can sink or die.
static void count_from(const Duplicator *duplicator, const BatchPlan *plan, ValueId first,
                       uint32_t iterations) {
  Function *fn = duplicator->run->fn;
  ValueId next = plan->limit.induction.next;
  int64_t distance = plan->limit.stride * iterations;
  ValueId amount = value_constant(fn, TYPE_I64, (uint64_t)(distance < 0 ? -distance : distance));
  FOR_INSTS(id, fn, duplicator->copy_of.at[value_block(fn, next)])
    if (inst_at(fn, id)->dest == next)
      inst_rewrite(fn, id, distance < 0 ? OP_SUB : OP_ADD, ARGS(first, amount));
}

static ValueId keep_first_value(Function *fn, BlockId header, ValueId current) {
  Value model = *value_at(fn, current);
  InstId top = block_first_after_phis(fn, header);
  return inst_at(fn, inst_emit(fn, top, OP_COPY, model.type, model.name, &current, 1))->dest;
}

// A run of copies of the loop's body.
typedef struct {
  BlockId header; // of the first
  Edge onward;    // the last one's back edge, which leads to the loop itself
} Copies;

static Copies copy_iterations(Duplicator *duplicator, const BatchPlan *plan, Edge entry,
                              uint32_t count) {
  Function *fn = duplicator->run->fn;
  const SimpleLoop *loop = &plan->loop;
  uint32_t back = !loop_contains(loop->forest, loop->id, block_succ(fn, loop->latch, 0));
  Copies copies = {NONE, entry};
  ValueId first = NONE;
  for (uint32_t i = 0; i < count; i++) {
    Edge edge = copies.onward;
    duplicate_region(duplicator, loop_members(loop->forest, loop->id), edge, false, edge.block);
    if (!i) copies.header = duplicator->copy_of.at[loop->header];
    if (i && plan->kind != BATCH_TESTED) terminator_make_jump(fn, edge.block, edge.index);
    if (plan->limit.stride && i)
      count_from(duplicator, plan, first, i + 1);
    else if (plan->limit.stride)
      first = keep_first_value(fn, copies.header, plan->limit.induction.current);
    copies.onward = (Edge){duplicator->copy_of.at[loop->latch], back};
  }
  return copies;
}

static void replace_with_batches(Duplicator *duplicator, const BatchPlan *plan) {
  Copies odd =
      copy_iterations(duplicator, plan, (Edge){plan->loop.preheader, 0}, plan->odd_iterations);
  Copies batch = copy_iterations(duplicator, plan, odd.onward, plan->iterations);
  edge_connect_like(duplicator, batch.onward, batch.onward, batch.header);
  if (plan->odd_iterations)
    terminator_make_jump(duplicator->run->fn, odd.onward.block, odd.onward.index);
}

// Its second edge is still to be added.
static void jump_make_branch(Function *fn, BlockId block, ValueId condition) {
  inst_rewrite(fn, block_at(fn, block)->last, OP_BRANCH, &condition, 1);
}

// Returns the block from which the batches are entered, if the first one fits.
static BlockId branch_to_batches(Function *fn, const SimpleLoop *loop, ValueId fits) {
  jump_make_branch(fn, loop->preheader, fits);
  edge_add(fn, loop->preheader, loop->header, block_at(fn, loop->preheader)->succs.at[0].index);
  return edge_split(fn, loop->preheader, 0, NONE);
}

// The last iteration's own test is needed only when no other batch fits.
static void close_batches(Duplicator *duplicator, Copies batch, ValueId fits) {
  Function *fn = duplicator->run->fn;
  BlockId latch = batch.onward.block;
  BlockId rest = block_split_before(fn, block_at(fn, latch)->last, NONE);
  jump_make_branch(fn, latch, fits);
  block_terminator(fn, latch)->syntax = block_terminator(fn, rest)->syntax;
  edge_connect_like(duplicator, (Edge){latch, 1}, (Edge){rest, batch.onward.index}, batch.header);
  edge_swap(fn, latch, 0, 1);
}

// Makes the odd iterations, each with its own test, and has the plan start where they end.
static void warm_up(Duplicator *duplicator, BatchPlan *plan) {
  BatchPlan ordinary = {plan->loop, .kind = BATCH_TESTED};
  Edge entry = {plan->loop.preheader, 0};
  entry = copy_iterations(duplicator, &ordinary, entry, plan->odd_iterations).onward;
  plan->loop.preheader = edge_split(duplicator->run->fn, entry.block, entry.index, NONE);
  limit_test_start_later(duplicator->run->fn, &plan->limit, plan->odd_iterations);
}

static void batch_by_limit(Duplicator *duplicator, BatchPlan *plan) {
  Function *fn = duplicator->run->fn;
  if (plan->odd_iterations) warm_up(duplicator, plan);
  ValueId fits = emit_first_batch_fits(fn, plan->loop.preheader, &plan->limit, plan->iterations);
  BlockId start = branch_to_batches(fn, &plan->loop, fits);
  ValueId limit = emit_batch_limit(fn, start, &plan->limit, plan->iterations);
  Copies batch = copy_iterations(duplicator, plan, (Edge){start, 0}, plan->iterations);
  close_batches(duplicator, batch,
                emit_next_batch_fits(fn, batch.onward.block, &plan->limit, limit));
}

// The iterations that fill whole batches. A loop through all numbers gives 0, where its count ends.
static ValueId emit_batched_count(Emitter at, ValueId last, uint32_t size) {
  ValueId count = emit_with_constant(at, OP_ADD, last, 1);
  if (!(size & (size - 1))) return emit_with_constant(at, OP_AND, count, -(uint64_t)size);
  ValueId odd = emit_with_constant(at, OP_UREM, emit_with_constant(at, OP_SUB, count, size), size);
  return emit_binary(at, OP_SUB, count, odd, NONE);
}

static void batch_by_count(Duplicator *duplicator, const BatchPlan *plan) {
  Function *fn = duplicator->run->fn;
  ValueId last = emit_last_iteration(fn, &plan->loop, &plan->counted);
  TypeId type = value_at(fn, last)->type;
  ValueId fits = emit_comparison(emitter_at_end(fn, plan->loop.preheader), AS_UNSIGNED | IF_GREATER,
                                 last, value_constant(fn, type, plan->iterations - 2), NONE);
  BlockId start = branch_to_batches(fn, &plan->loop, fits);
  ValueId end = emit_batched_count(emitter_at_end(fn, start), last, plan->iterations);
  Copies batch = copy_iterations(duplicator, plan, (Edge){start, 0}, plan->iterations);

  ValueId done = value_new_variable(fn, type, NONE);
  Emitter at = emitter_at_end(fn, batch.onward.block);
  ValueId next = emit_with_constant(at, OP_ADD, done, plan->iterations);
  bool is_exact = counted_exit_is_exact(fn, &plan->counted);
  if (is_exact) {
    // The loop's own test would keep its variable alive for after the batches.
    Emitter before = emitter_at_end(fn, start);
    ValueId stays = emit_comparison(before, batch.onward.index ? IF_EQUAL : IF_NOT_EQUAL, end,
                                    emit_with_constant(before, OP_ADD, last, 1), NONE);
    inst_args(inst_at(fn, at.before))[0] = stays;
  }
  close_batches(duplicator, batch, emit_comparison(at, IF_NOT_EQUAL, next, end, NONE));
  InstId phi = phi_new(fn, batch.header, done, next);
  inst_args(inst_at(fn, phi))[block_at(fn, start)->succs.at[0].index] = value_constant(fn, type, 0);
  // Pairs leave at most one iteration.
  if (is_exact && plan->iterations == 2)
    terminator_make_jump(fn, plan->loop.latch, plan->counted.test.exit.index);
  // What the source asked of the loop has been done.
  block_terminator(fn, plan->loop.latch)->flags |= FLAG_MOVED;
}

// Without a warm-up, which has a limit of its own.
static size_t growth(const BatchPlan *plan) {
  return plan->size *
         (plan->iterations + (plan->kind == BATCH_KNOWN ? plan->odd_iterations - 1 : 0));
}

// Where each instruction counts, a loop that is known to be long is sure to repay its copies.
static bool is_sure_gain(const Function *fn, const BatchPlan *plan) {
  return counts_instructions(fn->module) && plan->kind == BATCH_KNOWN &&
         plan->counted.count >= 4 * growth(plan);
}

// A known number of iterations allows any batch, so the plan may shrink to fit.
static bool afford(Duplicator *duplicator, BatchPlan *plan) {
  PassRun *run = duplicator->run;
  while (!plan->is_requested && plan->kind == BATCH_KNOWN && plan->iterations > 3 &&
         growth(plan) > duplicator->budget)
    batch_plan_divide(run->fn, plan, plan->iterations - 2);
  bool fits = plan->is_requested ? duplicator_afford_request(duplicator, growth(plan))
                                 : duplicator_afford(duplicator, growth(plan));
  REMARK(run, block_at(run->fn, plan->loop.latch)->last,
         !fits ? "did not give %B %u iterations for each test: the function has grown enough"
         : plan->kind == BATCH_TESTED
             ? "%B now has %u copies of its body, as its source asks"
             : "%B now makes %u iterations for each test of its induction variable",
         plan->loop.header, plan->iterations);
  return fits;
}

// If the loop ends early, the test for a first batch is made in vain. Where that would cost too
// much, it waits until some ordinary iterations have paid for it.
static bool plan_warm_up(PassRun *run, const Slack *slack, BatchPlan *plan, size_t stake) {
  size_t needed = slack_iterations_to_earn(slack, &plan->loop, stake);
  if (needed <= MAX(USUAL_WARM_UP, LARGEST_WARM_UP / plan->size)) {
    plan->odd_iterations = (uint32_t)needed;
    return true;
  }
  REMARK(run, block_at(run->fn, plan->loop.latch)->last,
         "did not batch %B: if it ends early, the added test would cost too much",
         plan->loop.header);
  return false;
}

static bool run_batch_rounds(PassRun *run) {
  const LoopForest *forest = analyses_loops(run->analyses);
  const BitWord *unsafe = find_unsafe_values(run->scratch, run->fn);
  VEC(BatchPlan) plans = {0};
  VEC(Keyed) deepest_first = {0};
  for (LoopId id = 0; id < forest->count; id++) {
    BatchPlan plan = {0};
    if (!batch_plan_find(run, id, unsafe, &plan)) continue;
    vec_push(run->scratch, &deepest_first, (Keyed){-(int64_t)forest->loops[id].depth, plans.count});
    vec_push(run->scratch, &plans, plan);
  }
  if (!plans.count) return false;
  sort_keyed(run->scratch, deepest_first.at, deepest_first.count);
  Duplicator duplicator = duplicator_make(run);
  // Nearly every loop of numeric code qualifies, and all but the deepest gain little.
  const LoopLimits *limits = &cost_model(run->module)->loops;
  duplicator.budget = limits->batch_spare + function_size(run->fn) * limits->batch_percent / 100;
  size_t reserve = duplicator.budget; // for sure gains, so that they take nothing from the others
  Slack *slack = slack_build(run);
  FOR_EACH(Keyed, item, deepest_first) {
    BatchPlan *plan = &plans.at[item->id];
    size_t stake = plan->kind == BATCH_BY_LIMIT ? first_batch_test_cost(run->fn, &plan->limit) : 0;
    if (slack && stake && !plan_warm_up(run, slack, plan, stake)) continue;
    if (is_sure_gain(run->fn, plan) && growth(plan) <= reserve) {
      reserve -= growth(plan);
      duplicator.budget += growth(plan);
    }
    if (!afford(&duplicator, plan)) continue;
    if (slack && stake) slack_spend(slack, plan->loop.preheader, stake);
    if (plan->kind == BATCH_BY_LIMIT)
      batch_by_limit(&duplicator, plan);
    else if (plan->kind == BATCH_BY_COUNT)
      batch_by_count(&duplicator, plan);
    else
      replace_with_batches(&duplicator, plan);
  }
  return duplicator_finish(&duplicator);
}

const Pass pass_batch_rounds = {
    .name = "batch-rounds",
    .summary = "test a loop's induction variable once for several iterations",
    .textbook_name = "partial loop unrolling",
    .llvm_name = "loop-unroll",
    .description =
        "A small innermost loop that makes no call, and that ends each iteration by comparing an "
        "induction variable with a bound, is written out up to eight times with one test. The "
        "original loop makes the last few iterations; or if their number is known, the odd ones "
        "come first. The deepest loops go first, until the function has grown enough. An unroll "
        "pragma sets the number of copies or forbids them, and optsize forbids them.",
    .follows = "rotate-loops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .applies = has_static_types,
    .run_on_function = run_batch_rounds,
};
