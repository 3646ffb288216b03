// Available and very busy expressions. Two are the same if they are written the same.
#include "analysis/flow_problem.h"

typedef struct {
  FlowProblem *problem;
  HashIndex index;
  const Inst *wanted;
} Expressions;

static bool is_wanted(const void *key, uint32_t item) {
  const Expressions *expressions = key;
  const Function *fn = expressions->problem->fn;
  const Inst *a = expressions->wanted;
  const Inst *b = inst_at(fn, expressions->problem->facts.at[item].expression);
  return a->op == b->op && a->detail == b->detail && a->arg_count == b->arg_count &&
         !((a->flags ^ b->flags) & FLAGS_PROMISES) &&
         memcmp(inst_args(a), inst_args(b), a->arg_count * sizeof(ValueId)) == 0 &&
         (!inst_is(a, TRAIT_CAST) || !(fn->flags & FUNCTION_SSA) ||
          value_at(fn, a->dest)->type == value_at(fn, b->dest)->type);
}

static uint32_t item_for(Expressions *expressions, InstId id) {
  FlowProblem *problem = expressions->problem;
  const Inst *inst = expressions->wanted = inst_at(problem->fn, id);
  uint64_t hash = inst->op;
  FOR_ARGS(arg, inst) hash = hash_mix(hash, *arg);
  uint32_t *item =
      hash_entry(problem->arena, &expressions->index, (uint32_t)hash, is_wanted, expressions);
  if (*item != NONE) return *item;
  *item = problem->facts.count;
  vec_push(problem->arena, &problem->facts, (Fact){NONE, {id}});
  FOR_ARGS(arg, inst)
    if (variable_is_used(problem->variables, inst, *arg))
      problem_link(problem, &problem->causes, *item, *arg);
  return *item;
}

// The node generates the instruction's expression unless it has been seen to assign an operand.
static inline void note_if_exposed(Expressions *expressions, Node node, InstId id) {
  FlowProblem *problem = expressions->problem;
  const Inst *inst = inst_at(problem->fn, id);
  if (!inst_is(inst, TRAIT_EXPRESSION)) return;
  FOR_ARGS(arg, inst)
    if (problem->assigned_in[*arg] == node || problem->variables->role[*arg] == ROLE_SLOT) return;
  problem_link(problem, &problem->generators, item_for(expressions, id), node);
}

void pose_available(FlowProblem *problem) {
  const Function *fn = problem->fn;
  Expressions expressions = {.problem = problem};
  FOR_BLOCKS(block, fn)
    FOR_SEGMENTS(node, problem->graph, block) {
      Segment segment = problem->graph->segments[node];
      InstId id = segment.end == NONE ? block_at(fn, block)->last : inst_at(fn, segment.end)->prev;
      for (InstId stop = inst_at(fn, segment.first)->prev; id != stop; id = inst_at(fn, id)->prev) {
        problem_assign(problem, node, variable_defined(problem->variables, inst_at(fn, id)));
        note_if_exposed(&expressions, node, id);
      }
    }
}

// A failed guard assigns, in effect, each variable that may have changed since its `speculate`.
// `restoring` has the rollback edges, which lead past inner speculations that failed.
static void assign_at_abort(FlowProblem *problem, const FlowGraph *restoring, Abort abort,
                            Node *seen_for, Node *stack) {
  NodeSpan sites = graph_preds(&restoring->graph, abort.rollback);
  FOR_EACH(const Node, site, sites) seen_for[*site] = abort.abort;
  seen_for[abort.guard] = abort.abort;
  stack[0] = abort.guard;
  for (uint32_t size = 1; size;) {
    Node node = stack[--size];
    if (node < restoring->aborts.at[0].abort)
      FOR_SEGMENT_INSTS(id, problem->fn, restoring->segments[node])
        problem_assign(problem, abort.abort,
                       variable_defined(problem->variables, inst_at(problem->fn, id)));
    NodeSpan preds = graph_preds(&restoring->graph, node);
    FOR_EACH(const Node, pred, preds) {
      if (seen_for[*pred] != abort.abort) stack[size++] = *pred;
      seen_for[*pred] = abort.abort;
    }
  }
}

static void assign_at_aborts(FlowProblem *problem, Arena *scratch) {
  ArenaMark mark = arena_mark(scratch);
  FlowGraph restoring = flow_graph_build(/*arena=*/scratch, /*scratch=*/problem->arena, problem->fn,
                                         problem->cfg, FLOW_HAS_ROLLBACKS);
  Node *seen_for = NEW_IDS(scratch, restoring.graph.node_count);
  Node *stack = NEW_ARRAY(scratch, Node, restoring.graph.node_count);
  FOR_EACH(const Abort, abort, restoring.aborts)
    assign_at_abort(problem, &restoring, *abort, seen_for, stack);
  arena_release(scratch, mark);
}

void pose_busy(FlowProblem *problem, Arena *scratch) {
  const Function *fn = problem->fn;
  Expressions expressions = {.problem = problem};
  FOR_BLOCKS(block, fn)
    FOR_SEGMENTS(node, problem->graph, block)
      FOR_SEGMENT_INSTS(id, fn, problem->graph->segments[node]) {
        note_if_exposed(&expressions, node, id);
        problem_assign(problem, node, variable_defined(problem->variables, inst_at(fn, id)));
      }
  if (problem->graph->aborts.count) assign_at_aborts(problem, scratch);
}
