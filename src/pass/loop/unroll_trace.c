#include "pass/loop/unroll_trace.h"
#include "ir/fold.h"

IterationTracer iteration_tracer_make(PassRun *run) {
  Function *fn = run->fn;
  return (IterationTracer){.fn = fn,
                           .scratch = run->scratch,
                           .forest = analyses_loops(run->analyses),
                           .known = NEW_IDS(run->scratch, fn->values.count),
                           .entered = NEW_ZEROED(run->scratch, uint32_t, fn->blocks.count),
                           .taken = NEW_IDS(run->scratch, fn->blocks.count)};
}

static ValueId known_of(const IterationTracer *tracer, ValueId value) {
  if (value_is_constant(tracer->fn, value)) return value;
  return varies_in(tracer->fn, tracer->forest, tracer->loop, value) ? tracer->known[value] : NONE;
}

static bool is_open(const IterationTracer *tracer, Edge edge) {
  return tracer->entered[edge.block] == tracer->iteration &&
         (tracer->taken[edge.block] == NONE || tracer->taken[edge.block] == edge.index);
}

static ValueId trace_phi(const IterationTracer *tracer, const Inst *phi) {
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

static ValueId known_operand(const void *tracer, ValueId value) { return known_of(tracer, value); }

static ValueId trace_expression(const IterationTracer *tracer, const Inst *inst) {
  ValueId folded = fold_substituted(tracer->fn, inst, known_operand, tracer);
  return folded != NONE && value_is_constant(tracer->fn, folded) ? folded : NONE;
}

// An address with known indices becomes an offset in its access.
static size_t cost_when_unrolled(const IterationTracer *tracer, const Inst *inst) {
  if (inst->op != OP_GEP) return inst_cost(tracer->fn, inst);
  for (uint32_t i = 1; i < inst->arg_count; i++)
    if (known_of(tracer, inst_arg(inst, i)) == NONE) return 1;
  return 0;
}

static void trace_terminator(IterationTracer *tracer, BlockId block, uint32_t forced) {
  const Function *fn = tracer->fn;
  const Inst *last = block_terminator(fn, block);
  bool chooses = last->op == OP_BRANCH || last->op == OP_SWITCH;
  ValueId condition = chooses ? known_of(tracer, inst_arg(last, 0)) : NONE;
  tracer->entered[block] = tracer->iteration;
  tracer->taken[block] = condition != NONE ? successor_taken(fn, last, condition) : forced;
  if (tracer->taken[block] == NONE) {
    tracer->remaining += inst_cost(fn, last);
    return;
  }
  FOR_EACH(Edge, edge, block_at(fn, block)->succs)
    tracer->decided_exit |= !loop_contains(tracer->forest, tracer->loop, edge->block);
}

static void trace_body(IterationTracer *tracer, BlockId block) {
  const Function *fn = tracer->fn;
  bool is_own_header = block == tracer->forest->loops[tracer->loop].header;
  uint32_t phi = 0;
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    ValueId value = inst->op != OP_PHI                      ? trace_expression(tracer, inst)
                    : is_own_header                         ? tracer->entering.at[phi++]
                    : is_loop_header(tracer->forest, block) ? NONE
                                                            : trace_phi(tracer, inst);
    if (inst->dest != NONE) tracer->known[inst->dest] = value;
    if (value == NONE && !inst_is(inst, TRAIT_TERMINATOR))
      tracer->remaining += cost_when_unrolled(tracer, inst);
  }
}

static bool is_entered(const IterationTracer *tracer, BlockId block) {
  FOR_EACH(Edge, edge, block_at(tracer->fn, block)->preds)
    if (is_open(tracer, *edge)) return true;
  return false;
}

// The successor that the count has the block take in this iteration, or NONE.
static uint32_t counted_way(const CountedExit *counted, BlockId block, uint32_t iteration) {
  if (!counted || counted->test.exit.block != block) return NONE;
  return counted->test.exit.index ^ (iteration != counted->count);
}

uint32_t trace_iterations(IterationTracer *tracer, LoopId loop, const CountedExit *counted,
                          uint32_t most, size_t largest) {
  const Function *fn = tracer->fn;
  NodeSpan members = loop_members(tracer->forest, loop);
  BlockId header = members.at[0];
  Edge entry = {loop_preheader(fn, tracer->forest, loop), 0};
  tracer->loop = loop;
  tracer->entering.count = tracer->remaining = 0;
  tracer->decided_exit = false;
  FOR_PHIS(id, fn, header)
    vec_push(tracer->scratch, &tracer->entering, known_of(tracer, phi_operand_on(fn, id, entry)));
  for (uint32_t iteration = 1; iteration <= most; iteration++) {
    tracer->iteration++;
    FOR_EACH(const Node, block, members) {
      if (*block != header && !is_entered(tracer, *block)) continue;
      trace_body(tracer, *block);
      trace_terminator(tracer, *block, counted_way(counted, *block, iteration));
    }
    if (!is_entered(tracer, header)) return iteration;
    if (!tracer->decided_exit || tracer->remaining > largest) break;
    tracer->entering.count = 0;
    FOR_PHIS(id, fn, header)
      vec_push(tracer->scratch, &tracer->entering, trace_phi(tracer, inst_at(fn, id)));
  }
  return 0;
}
