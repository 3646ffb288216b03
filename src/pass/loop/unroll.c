// Traces a loop's iterations on the constants that enter it. If that shows a last iteration, and
// little enough would remain of them all, each iteration is peeled off and const-ops does the
// folding.
#include "ir/fold.h"
#include "pass/edit/duplicate.h"
#include "pass/edit/preheader.h"

// What is copied is limited as well as what remains. Otherwise a loop on constants alone would
// cost nothing however long it was, and unrolling would amount to running the program.
enum { MOST_ITERATIONS = 16, MOST_COPIED = 256, LARGEST_RESULT = 160 };

typedef struct {
  Function *fn;
  const LoopForest *forest;
  ValueId *known;     // for each variable of the loop: its constant in this iteration, or NONE
  uint32_t *entered;  // for each block: the last iteration in which it can run
  uint32_t *taken;    // and the successor that it takes then, or NONE for any
  uint32_t iteration; // counts on from loop to loop
  IdVec entering;     // what the header's phis get for the next iteration
  LoopId loop;
  size_t remaining; // instructions that did not fold
  Arena *scratch;
} Tracer;

typedef struct {
  LoopId loop;
  BlockId preheader;
  uint32_t iterations;
} Plan;

static ValueId known_of(const Tracer *tracer, ValueId value) {
  if (value_is_constant(tracer->fn, value)) return value;
  return varies_in(tracer->fn, tracer->forest, tracer->loop, value) ? tracer->known[value] : NONE;
}

static bool is_open(const Tracer *tracer, Edge edge) {
  return tracer->entered[edge.block] == tracer->iteration &&
         (tracer->taken[edge.block] == NONE || tracer->taken[edge.block] == edge.index);
}

static ValueId trace_phi(const Tracer *tracer, const Inst *phi) {
  EdgeList preds = block_at(tracer->fn, phi->block)->preds;
  ValueId value = NONE;
  for (uint32_t i = 0; i < preds.count; i++) {
    if (!is_open(tracer, preds.at[i])) continue;
    ValueId operand = known_of(tracer, inst_arg(phi, i));
    if (operand == NONE || (value != NONE && value != operand)) return NONE;
    value = operand;
  }
  return value;
}

static ValueId trace_expression(const Tracer *tracer, const Inst *inst) {
  ValueId args[2] = {NONE, NONE};
  if (!inst_is(inst, TRAIT_EXPRESSION) || inst->arg_count > 2) return NONE;
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    ValueId known = known_of(tracer, inst_arg(inst, i));
    args[i] = known != NONE ? known : inst_arg(inst, i);
  }
  ValueId folded = fold_operation(tracer->fn, inst, args);
  return folded != NONE && value_is_constant(tracer->fn, folded) ? folded : NONE;
}

static void trace_block(Tracer *tracer, BlockId block, bool is_header) {
  Function *fn = tracer->fn;
  uint32_t phi = 0;
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    ValueId value = inst->op != OP_PHI ? trace_expression(tracer, inst)
                    : is_header        ? tracer->entering.at[phi++]
                                       : trace_phi(tracer, inst);
    if (inst->dest != NONE) tracer->known[inst->dest] = value;
    tracer->remaining +=
        value == NONE && inst->op != OP_PHI && !inst_is(inst, TRAIT_DEBUG | TRAIT_TERMINATOR);
  }
  const Inst *last = block_terminator(fn, block);
  bool chooses = last->op == OP_BRANCH || last->op == OP_SWITCH;
  ValueId condition = chooses ? known_of(tracer, inst_arg(last, 0)) : NONE;
  tracer->entered[block] = tracer->iteration;
  tracer->taken[block] = condition != NONE ? successor_taken(fn, last, condition) : NONE;
  tracer->remaining += last->op != OP_JUMP && condition == NONE;
}

static bool is_entered(const Tracer *tracer, BlockId block) {
  FOR_EACH(Edge, edge, block_at(tracer->fn, block)->preds)
    if (is_open(tracer, *edge)) return true;
  return false;
}

// The most iterations that the loop can make, or 0 if that is unknown or too many.
static uint32_t count_iterations(Tracer *tracer, BlockId preheader) {
  const Function *fn = tracer->fn;
  NodeSpan members = loop_members(tracer->forest, tracer->loop);
  BlockId header = members.at[0];
  tracer->entering.count = tracer->remaining = 0;
  FOR_PHIS(id, fn, header)
    vec_push(tracer->scratch, &tracer->entering,
             known_of(tracer, phi_operand_on(fn, id, (Edge){preheader, 0})));
  for (uint32_t iterations = 1;
       iterations <= MOST_ITERATIONS && tracer->remaining <= LARGEST_RESULT; iterations++) {
    tracer->iteration++;
    FOR_EACH(const Node, block, members)
      if (*block == header || is_entered(tracer, *block))
        trace_block(tracer, *block, *block == header);
    if (!is_entered(tracer, header)) return iterations;
    bool knows_any = false;
    tracer->entering.count = 0;
    FOR_PHIS(id, fn, header) {
      vec_push(tracer->scratch, &tracer->entering, trace_phi(tracer, inst_at(fn, id)));
      knows_any |= vec_last(&tracer->entering) != NONE;
    }
    if (!knows_any) break;
  }
  return 0;
}

static void peel(Duplicator *duplicator, const LoopForest *forest, Plan plan) {
  Function *fn = duplicator->run->fn;
  NodeSpan members = loop_members(forest, plan.loop);
  BlockId header = members.at[0];
  VEC(Edge) entering = {0};
  for (uint32_t iteration = 1; iteration < plan.iterations; iteration++) {
    // The edges into the header that are not its own loop's come from the last copy.
    entering.count = 0;
    FOR_EACH(Edge, edge, block_at(fn, header)->preds)
      if (iteration == 1 ? edge->block == plan.preheader : edge->block > plan.preheader)
        vec_push(duplicator->run->scratch, &entering, *edge);
    plan.preheader = gather_edges(fn, duplicator->run->scratch, entering.at, entering.count, NONE);
    duplicate_region(duplicator, members, (Edge){plan.preheader, 0}, false, plan.preheader);
  }
}

static bool run_unroll(PassRun *run) {
  Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  Tracer tracer = {.fn = fn,
                   .forest = forest,
                   .known = NEW_IDS(run->scratch, fn->values.count),
                   .entered = NEW_ZEROED(run->scratch, uint32_t, fn->blocks.count),
                   .taken = NEW_IDS(run->scratch, fn->blocks.count),
                   .scratch = run->scratch};
  Duplicator duplicator = duplicator_make(run);
  VEC(Plan) plans = {0};
  for (tracer.loop = 0; tracer.loop < forest->count; tracer.loop++) {
    const Loop *loop = &forest->loops[tracer.loop];
    BlockId preheader = loop_preheader(fn, forest, tracer.loop);
    if (!loop_is_innermost(forest, tracer.loop) || preheader == NONE) continue;
    size_t size = loop_copy_cost(fn, forest, tracer.loop);
    uint32_t iterations = 2 * size <= MOST_COPIED ? count_iterations(&tracer, preheader) : 0;
    if (iterations < 2) continue;
    InstId place = block_at(fn, loop->header)->last;
    if (tracer.remaining > LARGEST_RESULT || iterations * size > MOST_COPIED ||
        !duplicator_afford(&duplicator, iterations * size)) {
      REMARK(run, place, "did not unroll %B: its %u iterations would be too much code",
             loop->header, iterations);
      continue;
    }
    REMARK(run, place, "unrolled %B: it makes at most %u iterations", loop->header, iterations);
    vec_push(run->scratch, &plans, (Plan){tracer.loop, preheader, iterations});
  }
  FOR_EACH(Plan, plan, plans) peel(&duplicator, forest, *plan);
  return duplicator_finish(&duplicator);
}

const Pass pass_unroll = {
    .name = "unroll",
    .summary = "write out the iterations of a short loop",
    .textbook_name = "full loop unrolling",
    .llvm_name = "loop-unroll-full",
    .description =
        "An innermost loop that constants show to make at most 16 iterations is replaced by "
        "that many copies of its body, if they come to at most 256 instructions, and "
        "160 once const-ops has folded the induction variable and the tests.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .run_on_function = run_unroll,
};
