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

// A walk back from a guard to its `speculate`, on the graph with rollback edges, which lead past
// the inner speculations that failed.
typedef struct {
  FlowProblem *problem;
  Arena *scratch;
  FlowGraph flow;
  Node abort;
  Node *seen_for;  // for each node, the latest abort whose walk came by
  uint32_t *depth; // and the most inner speculations that were open there
  IdVec pending;
} Walk;

enum { UNKNOWN_DEPTH = 16 }; // stands for any greater one too

static bool is_segment(const Walk *walk, Node node) { return node < walk->flow.aborts.at[0].abort; }

static void reach(Walk *walk, Node node, uint32_t depth) {
  if (walk->seen_for[node] == walk->abort && walk->depth[node] >= depth) return;
  walk->seen_for[node] = walk->abort;
  walk->depth[node] = depth;
  vec_push(walk->scratch, &walk->pending, node);
}

static void step_back(Walk *walk, Node node, Node pred) {
  const Function *fn = walk->problem->fn;
  uint32_t depth = walk->depth[node];
  InstId cut =
      is_segment(walk, node) && is_segment(walk, pred) ? walk->flow.segments[pred].end : NONE;
  Opcode crossed = cut == NONE ? OP_NOP : inst_at(fn, inst_at(fn, cut)->prev)->op;
  if ((crossed != OP_COMMIT && crossed != OP_SPECULATE) || depth == UNKNOWN_DEPTH)
    reach(walk, pred, depth);
  else if (crossed == OP_COMMIT)
    reach(walk, pred, depth + 1);
  else if (depth)
    reach(walk, pred, depth - 1);
}

// A failed guard assigns, in effect, each variable that may have changed since its `speculate`.
static void assign_at_abort(Walk *walk, Abort abort) {
  FlowProblem *problem = walk->problem;
  walk->abort = abort.abort;
  reach(walk, abort.guard, 0);
  for (; walk->pending.count && problem->budget; problem->budget--) {
    Node node = vec_pop(&walk->pending);
    FOR_EACH(const Node, pred, graph_preds(&walk->flow.graph, node)) step_back(walk, node, *pred);
    if (!is_segment(walk, node)) continue;
    FOR_SEGMENT_INSTS(id, problem->fn, walk->flow.segments[node])
      problem_assign(problem, abort.abort,
                     variable_defined(problem->variables, inst_at(problem->fn, id)));
  }
}

static void assign_at_aborts(FlowProblem *problem, Arena *scratch) {
  ArenaMark mark = arena_mark(scratch);
  uint32_t node_count = problem->graph->graph.node_count;
  Walk walk = {problem, scratch, .seen_for = NEW_IDS(scratch, node_count),
               .depth = NEW_ARRAY(scratch, uint32_t, node_count)};
  unsigned same_cuts = problem->graph->features & FLOW_CUTS_EVERYWHERE;
  walk.flow = flow_graph_build(/*arena=*/walk.scratch, /*scratch=*/problem->arena, problem->fn,
                               problem->cfg, FLOW_HAS_ROLLBACKS | same_cuts);
  FOR_EACH(const Abort, abort, walk.flow.aborts) assign_at_abort(&walk, *abort);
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
