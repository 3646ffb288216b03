#include "pass/loop/batch_plan.h"
#include "pass/edit/duplicate.h"
#include "pass/loop/closed_form.h"

enum { USUAL_BATCH = 4, LONGEST_BATCH = 8, LONGEST_REQUESTED_BATCH = 127 };
enum { TEST_COST = 2 }; // of comparing and branching, which a batch does once
enum { LARGEST_LOOP = 48, LARGEST_TINY_LOOP = 12 };

// The back end steps addresses and indices along, folds the copies' offsets into their accesses,
// and extends as it loads.
static bool is_free_in_batch(const Function *fn, const SimpleLoop *loop, const Inst *inst) {
  if (inst->op == OP_GEP) return true;
  if (!inst_is(inst, TRAIT_EXPRESSION)) return false;
  const Inst *source = value_def(fn, inst_arg(inst, 0));
  if ((inst->op == OP_SEXT || inst->op == OP_ZEXT) && source && source->op == OP_LOAD) return true;
  Stride stride;
  return wrapping_width(fn, inst->dest) == 8 * function_type_at(fn, TYPE_PTR)->size &&
         stride_find(fn, loop, inst->dest, &stride);
}

// Beside a call, or a machine's division, a test is too little to be worth the code.
static bool has_slow_step(const Function *fn, const SimpleLoop *loop) {
  FOR_EACH(const Node, block, loop_members(loop->forest, loop->id))
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      bool divides = inst->op == OP_FDIV || inst->op == OP_FREM ||
                     (inst->op >= OP_SDIV && inst->op <= OP_UREM);
      if ((inst_is_call(inst) && !intrinsic_is_pure(inst_intrinsic(fn, inst)) &&
           inst_cost(fn, inst)) ||
          (divides && has_back_end(fn->module)))
        return true;
    }
  return false;
}

// What one more iteration adds to a batch.
static size_t iteration_cost(const Function *fn, const SimpleLoop *loop) {
  size_t cost = 0;
  FOR_EACH(const Node, block, loop_members(loop->forest, loop->id))
    FOR_INSTS(id, fn, *block)
      if (!is_free_in_batch(fn, loop, inst_at(fn, id))) cost += inst_cost(fn, inst_at(fn, id));
  return MAX(cost, TEST_COST + 1) - TEST_COST;
}

// The most iterations that are worth putting in a batch.
static uint32_t longest_batch(const Function *fn, const BatchPlan *plan) {
  if (plan->size > LARGEST_LOOP || is_optimised_for_size(fn) || has_slow_step(fn, &plan->loop))
    return 0;
  if (has_back_end(fn->module))
    return MIN(cost_model(fn->module)->loops.batch_size / iteration_cost(fn, &plan->loop),
               LONGEST_BATCH);
  return plan->size <= LARGEST_TINY_LOOP && plan->kind == BATCH_KNOWN ? LONGEST_BATCH : USUAL_BATCH;
}

bool batch_plan_divide(const Function *fn, BatchPlan *plan, uint64_t most) {
  uint64_t count = plan->counted.count;
  most = MIN(most, count / 2);
  if (most < 2) return false;
  // A slightly shorter batch is better than many odd iterations. With an even number, a value that
  // alternates is the same at the start of each batch.
  uint64_t grain = counts_instructions(fn->module) ? 2 : 1, best = most - most % grain;
  uint64_t least = counts_instructions(fn->module) ? USUAL_BATCH : MAX(most - most / 3, 2);
  for (uint64_t iterations = best - grain; iterations >= least; iterations -= grain)
    if (count % iterations < count % best) best = iterations;
  plan->iterations = (uint32_t)best;
  plan->odd_iterations = (uint32_t)(count % best);
  return true;
}

// The count is branched on before the loop. That is safe only if the loop was sure to get as far as
// its test, which is undefined for poison too.
static bool can_count_first(const Function *fn, const BatchPlan *plan) {
  const SimpleLoop *loop = &plan->loop;
  return loop_exit_count(fn, loop->forest, loop->id) == 1 &&
         !(loop_effects(fn, loop->forest, loop->id) & (EFFECT_MAY_STOP | EFFECT_MAY_UNWIND)) &&
         wrapping_width(fn, plan->counted.test.tested) >= 8 &&
         can_count_iterations(fn, loop, NULL, &plan->counted);
}

static BatchKind choose_kind(PassRun *run, const BitWord *unsafe, BatchPlan *plan) {
  Function *fn = run->fn;
  bool by_limit = counts_instructions(fn->module);
  if (by_limit && !limit_test_find(fn, &plan->loop, unsafe, &plan->limit)) return BATCH_TESTED;
  const DomTree *tree = by_limit ? NULL : analyses_dominators(run->analyses);
  bool is_counted = counted_exit_find(fn, &plan->loop, tree, &plan->counted) &&
                    plan->counted.test.exit.block == plan->loop.latch;
  if (is_counted && plan->counted.count) return BATCH_KNOWN;
  if (by_limit) return BATCH_BY_LIMIT;
  return is_counted && can_count_first(fn, plan) ? BATCH_BY_COUNT : BATCH_TESTED;
}

static bool plan_request(BatchPlan *plan, LoopHints hints) {
  plan->is_requested = true;
  plan->iterations =
      hints.unroll_count ? MIN(hints.unroll_count, LONGEST_REQUESTED_BATCH) : LONGEST_BATCH;
  if (plan->kind != BATCH_KNOWN) return plan->iterations > 1;
  plan->odd_iterations = (uint32_t)(plan->counted.count % plan->iterations);
  return plan->iterations > 1 && plan->iterations <= plan->counted.count;
}

bool batch_plan_find(PassRun *run, LoopId id, const BitWord *unsafe, BatchPlan *plan) {
  const Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  if (!loop_is_innermost(forest, id) || !simple_loop_find(fn, forest, id, &plan->loop))
    return false;
  Opcode closer = block_terminator(fn, plan->loop.latch)->op;
  LoopHints hints = loop_hints(fn, forest, id);
  bool is_requested = hints.unroll || hints.unroll_count;
  plan->size = loop_copy_cost(fn, forest, id);
  if ((closer != OP_BRANCH && closer != OP_JUMP) || hints.no_unroll ||
      (!is_requested && (hints.keep_shape || !longest_batch(fn, plan))))
    return false;
  plan->kind = choose_kind(run, unsafe, plan);
  if (plan->kind != BATCH_KNOWN && hints.no_runtime_unroll) return false;
  if (is_requested) return plan_request(plan, hints);
  uint32_t most = longest_batch(fn, plan);
  if (plan->kind == BATCH_KNOWN) return batch_plan_divide(fn, plan, most);
  // Each entry pays for up to a whole batch in the original loop.
  plan->iterations = most >= USUAL_BATCH ? USUAL_BATCH : MIN(most, 2);
  return plan->kind != BATCH_TESTED && plan->iterations > 1;
}
