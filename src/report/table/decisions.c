#include "report/table/decisions.h"
#include "graph/loops.h"
#include "graph/order.h"
#include "graph/post_dominators.h"
#include "ir/cfg.h"
#include "report/values/result_slot.h"

enum { LARGEST_TEST = 16 };

typedef struct {
  Arena *arena;
  const Infix *infix;
  const Function *fn;
  Order order;
  Decision *of;
  uint32_t *edges_in; // from the blocks that are still nodes
  BitWord *is_gone, *is_case;
  ValueId result; // the slot for it, or NONE
} Reducer;

uint32_t count_statements(const Function *fn, InstId first, InstId end, uint32_t most) {
  uint32_t count = 0;
  for (InstId id = first; id != end && count < most; id = inst_at(fn, id)->next)
    count += is_statement(inst_at(fn, id));
  return count;
}

static const Test *test_of_value(const Reducer *reducer, BlockId block, ValueId value) {
  Test *test = NEW(reducer->arena, Test);
  *test = (Test){TEST_VALUE, 1, .folded = infix_fold(reducer->infix, block, value)};
  return test;
}

// It stores the function's result, and jumps to the block that only returns that.
static bool is_return_statement(const Reducer *reducer, const Inst *last) {
  const Function *fn = reducer->fn;
  if (reducer->result == NONE || last->op != OP_JUMP || last->prev == NONE) return false;
  const Inst *store = inst_at(fn, last->prev);
  const Inst *next = inst_at(fn, block_at(fn, block_succ(fn, last->block, 0))->first);
  return store->op == OP_STORE && inst_arg(store, 0) == reducer->result && next->op == OP_LOAD &&
         inst_arg(next, 0) == reducer->result;
}

static void describe_block(Reducer *reducer, BlockId block) {
  const Function *fn = reducer->fn;
  const Inst *last = block_terminator(fn, block);
  Decision *decision = &reducer->of[block];
  decision->next_case.block = NONE;
  decision->target_count =
      is_return_statement(reducer, last) ? 0 : block_at(fn, block)->succs.count;
  decision->targets = NEW_ARRAY(reducer->arena, Node, MAX(decision->target_count, 2));
  for (uint32_t i = 0; i < decision->target_count; i++)
    decision->targets[i] = block_succ(fn, block, i);
  for (uint32_t i = 1; last->op == OP_SWITCH && i < decision->target_count; i++)
    bitset_add(reducer->is_case, decision->targets[i]);
  if (last->op == OP_BRANCH || last->op == OP_SWITCH)
    decision->test = test_of_value(reducer, block, inst_arg(last, 0));
}

static bool is_two_way(const Reducer *reducer, BlockId block) {
  return reducer->of[block].test && block_terminator(reducer->fn, block)->op != OP_SWITCH;
}

static bool has_phis(const Function *fn, BlockId block) {
  return is_phi(fn, block_at(fn, block)->first);
}

// The phi of a block that does nothing but test it, as a front end makes for the value of `&&`.
static const Inst *tested_phi(const Reducer *reducer, BlockId block) {
  const Function *fn = reducer->fn;
  const Decision *decision = &reducer->of[block];
  const Inst *phi = inst_at(fn, block_at(fn, block)->first);
  if (!is_two_way(reducer, block) || phi->op != OP_PHI || !(fn->flags & FUNCTION_SSA) ||
      phi->dest != decision->test->folded.value ||
      !bitset_has(reducer->infix->is_temporary, phi->dest) ||
      count_statements(fn, phi->next, NONE, 1) || has_phis(fn, decision->targets[0]) ||
      has_phis(fn, decision->targets[1]))
    return NULL;
  for (uint32_t i = 0; i < phi->arg_count; i++) {
    BlockId pred = block_pred(fn, block, i);
    if (reducer->order.position[pred] >= reducer->order.position[block] ||
        (!value_is_constant(fn, inst_arg(phi, i)) && block_terminator(fn, pred)->op != OP_JUMP))
      return NULL;
  }
  return phi;
}

// Each predecessor makes the test itself.
static void test_in_predecessors(Reducer *reducer, BlockId block, const Inst *phi) {
  const Function *fn = reducer->fn;
  const Node *targets = reducer->of[block].targets;
  for (uint32_t i = 0; i < phi->arg_count; i++) {
    Edge edge = block_at(fn, block)->preds.at[i];
    Decision *pred = &reducer->of[edge.block];
    ValueId value = inst_arg(phi, i);
    if (value_is_constant(fn, value)) {
      pred->targets[edge.index] = targets[!value_at(fn, value)->bits];
      continue;
    }
    pred->test = test_of_value(reducer, edge.block, value);
    pred->target_count = 2;
    memcpy(pred->targets, targets, 2 * sizeof *targets);
  }
  bitset_add(reducer->is_gone, block);
}

// A block that heads a loop stays, so that no jumps can go round in a circle. So does the end of a
// case that runs into the next.
static void pass_empty_blocks(Reducer *reducer, BlockId block) {
  const Function *fn = reducer->fn;
  Decision *decision = &reducer->of[block];
  Node ways[2] = {NONE, NONE};
  if (is_two_way(reducer, block)) memcpy(ways, decision->targets, sizeof ways);
  for (Node *target = decision->targets; target < decision->targets + decision->target_count;
       target++)
    if (bitset_has(reducer->is_gone, *target)) *target = reducer->of[*target].targets[0];
  if (ways[0] != ways[1] && decision->targets[0] == decision->targets[1]) { // an empty `if`
    uint32_t kept = ways[0] == decision->targets[0];
    decision->targets[kept] = ways[kept];
    bitset_remove(reducer->is_gone, ways[kept]);
  }
  if (block == fn->entry || decision->target_count != 1 || has_phis(fn, decision->targets[0]) ||
      count_statements(fn, block_at(fn, block)->first, NONE, 1))
    return;
  bool stays =
      bitset_has(reducer->is_case, decision->targets[0]) && !bitset_has(reducer->is_case, block);
  FOR_EACH(const Edge, edge, block_at(fn, block)->preds)
    stays |= order_reaches(&reducer->order, edge->block) &&
             reducer->order.position[edge->block] >= reducer->order.position[block];
  if (!stays) bitset_add(reducer->is_gone, block);
}

// Joins the block's test with that of the block on one of its ways, if their other ways meet.
static bool join_tests(Reducer *reducer, BlockId block, uint32_t way) {
  Decision *first = &reducer->of[block];
  Node next = first->targets[way], shared = first->targets[!way];
  const Decision *second = &reducer->of[next];
  if (next == block || next == reducer->fn->entry || reducer->edges_in[next] != 1 ||
      !is_two_way(reducer, next) || first->test->size + second->test->size > LARGEST_TEST ||
      (second->targets[0] == shared) == (second->targets[1] == shared) ||
      count_statements(reducer->fn, block_at(reducer->fn, next)->first, second->test->folded.first,
                       1))
    return false;
  bool negated = second->targets[!way] != shared;
  Test *test = NEW(reducer->arena, Test);
  *test = (Test){way ? TEST_OR : TEST_AND,
                 first->test->size + second->test->size,
                 first->test->folded,
                 first->test,
                 second->test,
                 negated};
  first->test = test;
  first->targets[way] = second->targets[negated ? !way : way];
  reducer->edges_in[shared]--;
  bitset_add(reducer->is_gone, next);
  return true;
}

#define FOR_REMAINING_BACKWARDS(block, reducer)                                                    \
  for (uint32_t block##_index = (reducer)->order.reverse_postorder.count, block; block##_index--;) \
    if (block = (reducer)->order.reverse_postorder.at[block##_index],                              \
        !bitset_has((reducer)->is_gone, block))

static void reduce(Reducer *reducer) {
  FOR_REMAINING_BACKWARDS(block, reducer) describe_block(reducer, block);
  FOR_REMAINING_BACKWARDS(block, reducer) {
    const Inst *phi = tested_phi(reducer, block);
    if (phi) test_in_predecessors(reducer, block, phi);
  }
  FOR_REMAINING_BACKWARDS(block, reducer) pass_empty_blocks(reducer, block);
  FOR_REMAINING_BACKWARDS(block, reducer)
  for (uint32_t i = 0; i < reducer->of[block].target_count; i++)
    reducer->edges_in[reducer->of[block].targets[i]]++;
  FOR_REMAINING_BACKWARDS(block, reducer)
  while (is_two_way(reducer, block) &&
         (join_tests(reducer, block, 0) || join_tests(reducer, block, 1)))
    continue;
}

static Graph graph_of(Arena *arena, const Function *fn, uint32_t node_count, const ArcVec *arcs) {
  NodeLists succs = node_lists_from_arcs(arena, node_count, arcs->at, arcs->count);
  return graph_from_succs(arena, node_count, succs, (NodeSpan){&fn->entry, 1});
}

// A loop that ends by starting the one around it again gets an empty node to go on with, so that
// leaving it is a `break`.
static uint32_t add_latches(Arena *arena, Arena *scratch, const Graph *graph, ArcVec *arcs) {
  LoopForest forest = loops_build(arena, scratch, graph);
  Node *latch = NEW_IDS(arena, forest.count), node_count = graph->node_count;
  for (uint32_t i = 0, count = arcs->count; i < count; i++) {
    Arc arc = arcs->at[i];
    LoopId loop = forest.innermost[arc.to];
    if (!is_loop_header(&forest, arc.to) || !loop_contains(&forest, loop, arc.from) ||
        forest.innermost[arc.from] == loop || forest.loops[loop].irreducible)
      continue;
    if (latch[loop] == NONE) {
      latch[loop] = node_count++;
      vec_push(arena, arcs, (Arc){latch[loop], arc.to});
    }
    arcs->at[i].to = latch[loop];
  }
  return node_count;
}

static void list_edges(const Reducer *reducer, ArcVec *arcs) {
  Node *latest_source = NEW_IDS(reducer->arena, reducer->fn->blocks.count);
  arcs->count = 0;
  FOR_REMAINING_BACKWARDS(block, reducer)
  for (uint32_t i = 0; i < reducer->of[block].target_count; i++) {
    Node target = reducer->of[block].targets[target_index(reducer->fn, block, i)];
    if (latest_source[target] != block) vec_push(reducer->arena, arcs, (Arc){block, target});
    latest_source[target] = block;
  }
}

// The block that runs into the case from an earlier one, if only it and the switch lead there.
static BlockId falls_into(const Reducer *reducer, const Graph *graph, BlockId choice, Node target) {
  NodeSpan preds = graph_preds(graph, target);
  if (preds.count != 2 || target == reducer->of[choice].targets[0]) return NONE;
  BlockId other = preds.at[preds.at[0] == choice];
  const uint32_t *position = reducer->order.position;
  bool is_between = position[choice] < position[other] && position[other] < position[target];
  return is_between && !reducer->of[other].test && reducer->of[other].target_count == 1 ? other
                                                                                        : NONE;
}

// Returns whether there are any.
static bool find_fall_throughs(Reducer *reducer, Arena *scratch, const Graph *graph) {
  const Function *fn = reducer->fn;
  IdVec exits = {0}, choices = {0};
  FOR_REMAINING_BACKWARDS(block, reducer) {
    if (!reducer->of[block].target_count) vec_push(reducer->arena, &exits, block);
    if (block_terminator(fn, block)->op == OP_SWITCH) vec_push(reducer->arena, &choices, block);
  }
  if (!choices.count) return false;
  DomTree tree = dominators_build(reducer->arena, scratch, graph);
  const Node *follows =
      post_dominators_build(reducer->arena, scratch, graph, (NodeSpan){exits.at, exits.count})
          .tree.idom;
  bool found = false;
  FOR_EACH(const BlockId, choice, choices)
    for (uint32_t i = 1; i < reducer->of[*choice].target_count; i++) {
      Node target = reducer->of[*choice].targets[i], follow = follows[*choice];
      BlockId block = falls_into(reducer, graph, *choice, target);
      if (block == NONE || target == follow || tree.idom[target] != *choice ||
          reducer->of[block].next_case.block != NONE)
        continue;
      reducer->of[block].next_case = (Edge){*choice, i};
      reducer->of[block].targets[0] = follow;
      reducer->of[block].target_count = follow != NONE;
      found = true;
    }
  return found;
}

Decisions decisions_build(Arena *arena, Arena *scratch, const Infix *infix) {
  const Function *fn = infix->fn;
  uint32_t count = fn->blocks.count;
  Graph graph = function_graph(arena, fn);
  Reducer reducer = {arena,
                     infix,
                     fn,
                     order_build(arena, scratch, &graph),
                     NEW_ZEROED(arena, Decision, count),
                     NEW_ZEROED(arena, uint32_t, count),
                     bitset_new(arena, count),
                     bitset_new(arena, count),
                     result_slot(fn)};
  reduce(&reducer);
  ArcVec arcs = {0};
  list_edges(&reducer, &arcs);
  graph = graph_of(arena, fn, count, &arcs);
  if (find_fall_throughs(&reducer, scratch, &graph)) {
    list_edges(&reducer, &arcs);
    graph = graph_of(arena, fn, count, &arcs);
  }
  uint32_t node_count = add_latches(arena, scratch, &graph, &arcs);
  return (Decisions){node_count == count ? graph : graph_of(arena, fn, node_count, &arcs),
                     reducer.of};
}
