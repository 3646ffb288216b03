// Assignments that no path reads.
#include "analysis/flow.h"
#include "report/lint/linter.h"

typedef struct {
  Linter *linter;
  Variables variables; // those whose assignments count
  Flow live;
  uint32_t *item_of;
  // For each variable: the latest segment that was seen to mention it, and whether as a read.
  Node *mentioned_in;
  BitWord *is_read;
  InstId *first_assignment;
} Sweep;

// In a language with stack slots, the rest are a front end's temporaries.
static bool choose_variables(Sweep *sweep) {
  const Linter *linter = sweep->linter;
  const Function *fn = linter->fn;
  uint8_t *role = NEW_ZEROED(linter->scratch, uint8_t, fn->values.count);
  bool has_slots = fn->module->language->always_ssa, any = false;
  for (ValueId id = 0; id < fn->values.count; id++) {
    Role own = linter->variables.role[id];
    if (has_slots ? own == ROLE_SLOT && linter->copy && bitset_has(linter->copy->is_tracked, id) &&
                        is_declared(linter, id)
                  : own != ROLE_NONE)
      role[id] = own;
    any |= role[id] != ROLE_NONE;
  }
  sweep->variables = (Variables){fn, role};
  return any;
}

static void find_first_assignments(Sweep *sweep) {
  const Function *fn = sweep->linter->fn;
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      ValueId variable = variable_defined(&sweep->variables, inst);
      if (variable != NONE && sweep->first_assignment[variable] == NONE)
        sweep->first_assignment[variable] = id;
    }
}

// A parameter is stored as it comes, perhaps converted, and so are the parts of an exception.
static bool is_from_caller_or_runtime(const Function *fn, ValueId value) {
  const Inst *def = value_def(fn, value);
  if (def && inst_is(def, TRAIT_CAST)) value = inst_arg(def, 0);
  return value_at(fn, value)->kind == VALUE_PARAMETER || (def && def->op == OP_EXTRACTVALUE);
}

// Careful programmers initialise what they declare, and clear a pointer that has gone stale.
static bool is_precaution(const Sweep *sweep, InstId id, ValueId slot) {
  const Function *fn = sweep->linter->fn;
  ValueId stored = inst_arg(inst_at(fn, id), 1);
  if (!value_is_constant(fn, stored)) return false;
  bool is_zero = value_equals(fn, stored, 0);
  if (value_type(fn, stored)->kind == KIND_POINTER) return is_zero;
  return sweep->first_assignment[slot] == id &&
         (is_zero ||
          (value_type(fn, stored)->kind == KIND_INTEGER && value_signed(fn, stored) == -1));
}

// The last of a row of `*p++ = x` is written like the others.
static bool is_step_in_passing(Linter *linter, ValueId stored, ValueId slot) {
  const Inst *step = value_def(linter->fn, stored);
  bool steps = step && (step->op == OP_GEP || step->op == OP_ADD) && step->arg_count == 2 &&
               value_is_constant(linter->fn, inst_arg(step, 1));
  const Inst *load = steps ? value_def(linter->fn, inst_arg(step, 0)) : NULL;
  return load && load->op == OP_LOAD && inst_arg(load, 0) == slot &&
         linter_use_count(linter, load->dest) + linter_use_count(linter, stored) > 2;
}

static bool is_authors_store(const Sweep *sweep, InstId id, ValueId slot) {
  Linter *linter = sweep->linter;
  const Function *fn = linter->fn;
  ValueId stored = inst_arg(inst_at(fn, id), 1);
  if (is_from_caller_or_runtime(fn, stored) || is_precaution(sweep, id, slot) ||
      is_step_in_passing(linter, stored, slot))
    return false;
  // The front end puts a constant's value in the place of its uses.
  return !(linter->source && linter->source[slot].is_const) && !is_generated(linter, id);
}

static void report_assignment(Sweep *sweep, InstId id, ValueId variable) {
  Linter *linter = sweep->linter;
  Opcode op = inst_at(linter->fn, id)->op;
  // A call's result must go somewhere, and the rest are how SSA form is written.
  if (op == OP_CALL || op == OP_PHI || op == OP_SET || op == OP_GET || op == OP_UNDEF ||
      op == OP_FAULT || (op == OP_STORE && !is_authors_store(sweep, id, variable)))
    return;
  Str name = linter_variable_name(linter, variable);
  linter_add(linter, SL_UNUSED_ASSIGNMENT, id, "the value assigned to '%.*s' here is never read",
             STR_ARGS(name))
      ->variable = name;
}

static void sweep_segment(Sweep *sweep, BlockId block, Node node) {
  const Function *fn = sweep->linter->fn;
  Segment segment = sweep->live.graph.segments[node];
  ItemSet live_after = flow_after_segment(&sweep->live, node);
  InstId id = segment.end == NONE ? block_at(fn, block)->last : inst_at(fn, segment.end)->prev;
  for (InstId stop = inst_at(fn, segment.first)->prev; id != stop; id = inst_at(fn, id)->prev) {
    const Inst *inst = inst_at(fn, id);
    ValueId variable = variable_defined(&sweep->variables, inst);
    if (variable != NONE) {
      uint32_t item = sweep->item_of[variable];
      bool is_live = sweep->mentioned_in[variable] == node
                         ? bitset_has(sweep->is_read, variable)
                         : item != NONE && item_set_has(live_after, item);
      if (!is_live) report_assignment(sweep, id, variable);
      sweep->mentioned_in[variable] = node;
      bitset_remove(sweep->is_read, variable);
    }
    FOR_ARGS(arg, inst) {
      if (!variable_is_used(&sweep->variables, inst, *arg)) continue;
      sweep->mentioned_in[*arg] = node;
      bitset_add(sweep->is_read, *arg);
    }
  }
}

void check_assignments(Linter *linter) {
  enum { WORDS_PER_INST = 16, SPARE_WORDS = 1 << 16 };
  const Function *fn = linter->fn;
  Arena *arena = linter->scratch;
  Sweep sweep = {.linter = linter};
  if (!choose_variables(&sweep)) return;
  Graph cfg = function_graph(arena, fn);
  sweep.live = flow_analyse_with(
      arena, linter->arena, FLOW_LIVE, &sweep.variables, &cfg,
      (FlowOptions){.most_words = SPARE_WORDS + WORDS_PER_INST * (size_t)fn->insts.count});
  if (!sweep.live.solution.starts) return;
  sweep.item_of = NEW_IDS(arena, fn->values.count);
  sweep.mentioned_in = NEW_IDS(arena, fn->values.count);
  sweep.first_assignment = NEW_IDS(arena, fn->values.count);
  sweep.is_read = bitset_new(arena, fn->values.count);
  for (uint32_t item = 0; item < sweep.live.fact_count; item++)
    sweep.item_of[sweep.live.facts[item].variable] = item;
  find_first_assignments(&sweep);
  FOR_BLOCKS(block, fn)
    if (bitset_has(linter->runs, block))
      FOR_SEGMENTS(node, &sweep.live.graph, block) sweep_segment(&sweep, block, node);
}
