// Liveness and reaching definitions.
#include "analysis/flow_problem.h"

// An assignment ends a fact about a variable, and so does the one of a failed guard's two ways
// that the variable does not take.
static uint32_t add_fact(FlowProblem *problem, ValueId variable, BlockId block) {
  uint32_t item = problem->facts.count;
  vec_push(problem->arena, &problem->facts, (Fact){variable, {block}});
  problem_link(problem, &problem->causes, item, variable);
  if (problem->graph->aborts.count) {
    bool is_restored = !(value_at(problem->fn, variable)->flags & VALUE_SHADOW);
    problem_link(problem, &problem->causes, item,
                 problem->fn->values.count + (is_restored ? CAUSE_ABORT : CAUSE_ROLLBACK));
  }
  return item;
}

static void strike_at_aborts(FlowProblem *problem) {
  uint32_t first_extra = problem->fn->values.count;
  FOR_EACH(const Abort, abort, problem->graph->aborts) {
    problem_link(problem, &problem->strikes, abort->abort, first_extra + CAUSE_ABORT);
    problem_link(problem, &problem->strikes, abort->rollback, first_extra + CAUSE_ROLLBACK);
  }
}

// `item_of` has the item of each variable that has one.
static inline uint32_t live_item(FlowProblem *problem, uint32_t *item_of, ValueId variable) {
  if (item_of[variable] == NONE) item_of[variable] = add_fact(problem, variable, NONE);
  return item_of[variable];
}

static inline void note_uses(FlowProblem *problem, uint32_t *item_of, Node node, const Inst *inst) {
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    ValueId operand = inst_arg(inst, i);
    if (!variable_is_used(problem->variables, inst, operand)) continue;
    if (inst->op == OP_PHI) {
      Node source =
          flow_edge_source(problem->graph, block_at(problem->fn, inst->block)->preds.at[i]);
      problem_link(problem, &problem->given, live_item(problem, item_of, operand), source);
    } else if (problem->assigned_in[operand] != node) {
      problem_link(problem, &problem->generators, live_item(problem, item_of, operand), node);
    }
  }
}

void pose_liveness(FlowProblem *problem) {
  const Function *fn = problem->fn;
  uint32_t *item_of = NEW_IDS(problem->arena, fn->values.count);
  FOR_BLOCKS(block, fn)
    FOR_SEGMENTS(node, problem->graph, block)
      FOR_SEGMENT_INSTS(id, fn, problem->graph->segments[node]) {
        note_uses(problem, item_of, node, inst_at(fn, id));
        problem_assign(problem, node, variable_defined(problem->variables, inst_at(fn, id)));
      }
  strike_at_aborts(problem);
}

void pose_reaching(FlowProblem *problem) {
  const Function *fn = problem->fn;
  uint32_t *latest = NEW_IDS(problem->arena, fn->values.count); // item of each variable
  FOR_EACH(const ValueId, param, fn->params)
    problem_link(problem, &problem->given, add_fact(problem, *param, NONE), fn->entry);
  FOR_BLOCKS(block, fn)
    FOR_SEGMENTS(node, problem->graph, block)
      FOR_SEGMENT_INSTS(id, fn, problem->graph->segments[node]) {
        ValueId variable = variable_defined(problem->variables, inst_at(fn, id));
        if (!problem_assign(problem, node, variable)) continue;
        if (latest[variable] == NONE || problem->facts.at[latest[variable]].block != block)
          latest[variable] = add_fact(problem, variable, block);
        problem_link(problem, &problem->generators, latest[variable], node);
      }
  strike_at_aborts(problem);
}
