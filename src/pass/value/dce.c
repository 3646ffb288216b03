#include "analysis/flow.h"
#include "analysis/safety.h"
#include "analysis/use_counts.h"
#include "ir/operand_sample.h"
#include "pass/ssa/place_consts.h"

static void remove_unused(PassRun *run, InstId id, const char *why) {
  if (inst_at(run->fn, id)->op != OP_PHI) REMARK(run, id, "removed %I: %s", id, why);
  inst_remove(run->fn, id);
}

// For each variable, the instructions that assign it.
static NodeLists assignments_of(Arena *scratch, const Function *fn) {
  VEC(Arc) arcs = {0};
  for (InstId id = 0; id < fn->insts.count; id++)
    if (inst_at(fn, id)->block != NONE && inst_at(fn, id)->dest != NONE)
      vec_push(scratch, &arcs, (Arc){inst_at(fn, id)->dest, id});
  return node_lists_from_arcs(scratch, fn->values.count, arcs.at, arcs.count);
}

// Keeps what has an effect, and whatever assigns a variable that something kept reads. One sweep
// backwards settles nearly everything; only a use above its definition needs the worklist.
typedef struct {
  const Function *fn;
  Arena *scratch;
  uint8_t *states; // of each variable
  IdVec late;      // needed after an assignment had been passed over
} Marker;

enum { NEEDED = 1, PASSED_OVER = 2 };

static void need_each_operand(Marker *marker, const Inst *inst) {
  FOR_ARGS(arg, inst) {
    if (marker->states[*arg] == PASSED_OVER) vec_push(marker->scratch, &marker->late, *arg);
    marker->states[*arg] = NEEDED;
  }
}

static inline void need_operands(Marker *marker, const Inst *inst) {
  uint8_t *states = marker->states;
  OperandSample args = sample_operands(inst);
  uint8_t seen = states[args.at[0]] | states[args.at[1]] | states[args.at[2]] | states[args.at[3]];
  if (UNLIKELY((seen & PASSED_OVER) | (args.count > SAMPLE_SIZE))) {
    need_each_operand(marker, inst);
    return;
  }
  uint8_t state = args.count ? NEEDED : states[0];
  states[args.at[0]] = states[args.at[1]] = states[args.at[2]] = states[args.at[3]] = state;
}

static void need_late_assignments(Marker *marker) {
  const Function *fn = marker->fn;
  bool is_ssa = fn->flags & FUNCTION_SSA;
  NodeLists assignments = is_ssa ? (NodeLists){0} : assignments_of(marker->scratch, fn);
  while (marker->late.count) {
    ValueId value = vec_pop(&marker->late);
    NodeSpan ids =
        is_ssa ? (NodeSpan){&value_at(fn, value)->def, 1} : node_list(assignments, value);
    FOR_EACH(const Node, id, ids) need_operands(marker, inst_at(fn, *id));
  }
}

// Saves asking inst_is_removable, whose branches could not be predicted.
static inline bool surely_stays(const Inst *inst) {
  return (inst->effects & EFFECT_WRITES) | inst_is(inst, TRAIT_TERMINATOR);
}

static bool sweep_unneeded(PassRun *run) {
  Function *fn = run->fn;
  uint32_t no_value = fn->values.count; // stands for a result that there is not
  Marker marker = {fn, run->scratch, NEW_ZEROED(run->scratch, uint8_t, (size_t)no_value + 1), {0}};
  IdVec doubtful = {0};
  for (BlockId block = fn->last_block; block != NONE; block = block_at(fn, block)->prev) {
    FOR_INSTS_REVERSE(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      if (LIKELY((marker.states[MIN(inst->dest, no_value)] == NEEDED) | surely_stays(inst)) ||
          !inst_is_removable(fn, inst)) {
        if (!inst_is(inst, TRAIT_DEBUG)) need_operands(&marker, inst);
        continue;
      }
      if (inst->dest != NONE) marker.states[inst->dest] = PASSED_OVER;
      vec_push(run->scratch, &doubtful, id);
    }
  }
  if (marker.late.count) need_late_assignments(&marker);
  bool changed = false;
  while (doubtful.count) {
    InstId id = vec_pop(&doubtful);
    ValueId dest = inst_at(fn, id)->dest;
    if (dest != NONE && marker.states[dest] == NEEDED) continue;
    remove_unused(run, id, dest != NONE ? "nothing uses its result" : "it has no effect");
    changed = true;
  }
  return changed;
}

typedef struct {
  PassRun *run;
  Flow flow;
  Node *live_in; // for each variable: the segment in which it is live at the place at hand
  IdVec segment, dead;
} Overwrites;

static void find_dead(Overwrites *state, Node node) {
  Function *fn = state->run->fn;
  FOR_FACTS(fact, &state->flow, flow_after_segment(&state->flow, node))
    state->live_in[fact->variable] = node;
  FOR_SEGMENT_INSTS(id, fn, state->flow.graph.segments[node])
    vec_push(state->run->scratch, &state->segment, id);
  while (state->segment.count) {
    InstId id = vec_pop(&state->segment);
    const Inst *inst = inst_at(fn, id);
    if (inst->dest != NONE && state->live_in[inst->dest] != node && inst_is_removable(fn, inst)) {
      vec_push(state->run->scratch, &state->dead, id);
      continue;
    }
    if (inst->dest != NONE) state->live_in[inst->dest] = NONE;
    if (inst->op != OP_PHI)
      FOR_ARGS(arg, inst) state->live_in[*arg] = node;
  }
}

static void assign_nothing(Function *fn, InstId id) {
  InstId place = is_phi(fn, id) ? block_first_after_phis(fn, inst_at(fn, id)->block) : id;
  ValueId dest = inst_at(fn, id)->dest;
  inst_insert_before(fn, place,
                     constant_assignment(fn, dest, filler_value(fn, value_at(fn, dest)->type)));
  inst_remove(fn, id);
}

// Outside SSA form a variable can be needed, and one of its assignments still be dead. Where
// liveness is out of proportion to the function, those stay.
static bool sweep_overwritten(PassRun *run) {
  enum { SPARE_LIVE_WORDS = 1024 };
  Function *fn = run->fn;
  const Graph *graph = analyses_graph(run->analyses);
  const Order *order = analyses_order(run->analyses);
  ArenaMark mark = arena_mark(run->scratch);
  Variables variables = variables_classify(run->scratch, run->spare, fn, true);
  FlowOptions budget = {.most_words = SPARE_LIVE_WORDS + (size_t)fn->insts.count};
  Overwrites state = {
      .run = run,
      .flow = flow_analyse_with(run->scratch, run->spare, FLOW_LIVE, &variables, graph, budget),
      .live_in = NEW_IDS(run->scratch, fn->values.count)};
  if (!state.flow.solution.starts) return false;
  FOR_EACH(const Node, block, order->reverse_postorder)
    FOR_SEGMENTS(node, &state.flow.graph, *block) find_dead(&state, node);
  // A variable that is read must keep an assignment, even if none can reach the read.
  uint32_t *assignments = count_assignments(run->scratch, fn);
  const uint32_t *uses = count_uses(run->scratch, fn);
  bool changed = false;
  FOR_EACH(InstId, id, state.dead) {
    ValueId dest = inst_at(fn, *id)->dest;
    if (!uses[dest] || --assignments[dest])
      remove_unused(run, *id, "its result is overwritten or dropped before any use");
    else if (inst_at(fn, *id)->op != OP_CONST && inst_at(fn, *id)->op != OP_UNDEF)
      assign_nothing(fn, *id);
    else
      continue;
    changed = true;
  }
  arena_release(run->scratch, mark);
  return changed;
}

static bool run_dce(PassRun *run) {
  enum { MOST_ITERATIONS = 8 };
  bool changed = sweep_unneeded(run);
  if (run->fn->flags & FUNCTION_SSA) return changed;
  for (unsigned iteration = 0; iteration < MOST_ITERATIONS && sweep_overwritten(run); iteration++) {
    sweep_unneeded(run);
    changed = true;
  }
  return changed;
}

const Pass pass_dce = {
    .name = "dce",
    .summary = "remove instructions whose results are not used",
    .textbook_name = "dead code elimination",
    .llvm_name = "dce",
    .description =
        "Removes every instruction without an effect whose result reaches nothing that has one, "
        "even in a cycle, and every assignment that is overwritten before any use. A division "
        "that may stop the program stays. It works in and out of SSA form.",
    .preserves_cfg = true,
    .run_on_function = run_dce,
};
