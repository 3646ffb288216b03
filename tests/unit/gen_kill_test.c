// The sparse solver, against round-robin iteration of the equations, one item at a time.
#include "graph/gen_kill.h"
#include "support/small_graph.h"
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SAMPLES = 600, CAUSES = 12 };

static NodeLists random_lists(const Sample *sample, uint32_t count, NodeSet allowed,
                              uint32_t percent) {
  ArcVec arcs = {0};
  NodeSpan members = span_of(sample->arena, allowed);
  for (uint32_t list = 0; list < count; list++)
    FOR_EACH(const Node, member, members)
      if (random_chance(sample->random, percent))
        vec_push(sample->arena, &arcs, (Arc){list, *member});
  return node_lists_from_arcs(sample->arena, count, arcs.at, arcs.count);
}

static void solve_by_equations(const Sample *sample, const GenKill *problem, uint32_t item,
                               NodeSet holds[2]) {
  const Graph *graph = &sample->graph;
  NodeSet given = set_of(node_list(problem->given, item)), killed = 0;
  FOR_EACH(const uint32_t, cause, node_list(problem->causes, item))
    killed |= set_of(node_list(problem->sites, *cause));
  bool every = problem->meet == ON_EVERY_PATH;
  NodeSet in = 0, out = every ? sample->reachable : 0;
  for (NodeSet before = ~out; before != out;) {
    before = out;
    in = every ? ~set_of(graph->entries) | given : given;
    for (Node node = 0; node < graph->node_count; node++) {
      NodeSet preds = set_of(graph_preds(graph, node)) & sample->reachable;
      if (every && (preds & ~out)) in &= ~only(node);
      if (!every && (preds & out)) in |= only(node);
    }
    in &= sample->reachable;
    out = ((in & ~killed) | set_of(node_list(problem->generators, item))) & sample->reachable;
  }
  holds[SIDE_INPUT] = in;
  holds[SIDE_OUTPUT] = out;
}

static void check_solution(const Sample *sample) {
  const Graph *graph = &sample->graph;
  Random *random = sample->random;
  NodeSet nodes = ~(NodeSet)0 >> (SMALL_NODES - graph->node_count);
  // Many items make a cause appear in enough words for its sites to be searched.
  uint32_t items = random_below(random, random_chance(random, 15) ? 900 : 100);
  Meet meet = random_chance(random, 50) ? ON_SOME_PATH : ON_EVERY_PATH;
  GenKill problem = {.meet = meet, .item_count = items, .cause_count = CAUSES};
  problem.given = meet == ON_SOME_PATH ? random_lists(sample, items, nodes, 2)
                                       : random_lists(sample, items, set_of(graph->entries), 60);
  problem.generators = random_lists(sample, items, nodes, 1 + random_below(random, 30));
  problem.causes = random_lists(sample, items, only(CAUSES) - 1, 8);
  problem.sites = random_lists(sample, CAUSES, nodes, random_below(random, 50));
  Solution solution = gen_kill_solve(sample->arena, sample->scratch, graph, &problem);

  NodeSet *holds = NEW_ARRAY(sample->arena, NodeSet, 2 * (size_t)items);
  for (uint32_t item = 0; item < items; item++)
    solve_by_equations(sample, &problem, item, holds + 2 * item);
  for (Node node = 0; node < graph->node_count; node++)
    for (Side side = SIDE_INPUT; side <= SIDE_OUTPUT; side++) {
      ItemSet whole = solution_at(&solution, node, side), rest = whole;
      for (uint32_t item = 0; item < items; item++) {
        bool expected = has(holds[2 * item + side], node);
        assert_int_equal(item_set_has(whole, item), expected);
        if (expected) assert_int_equal(item_set_next(&rest), item);
      }
      assert_int_equal(item_set_next(&rest), NONE);
    }
}

static void solutions(UNUSED void **state) { for_small_graphs(SAMPLES, check_solution); }

// Every node of a chain defines the same variable. Dense sets would take gigabytes.
static void stays_sparse(UNUSED void **state) {
  enum { COUNT = 300000 };
  sl_context *context = sl_context_new(NULL);
  Arena arena = arena_make(context), scratch = arena_make(context);
  Graph graph = shape_graph(&arena, SHAPE_CHAIN, COUNT);
  uint32_t *numbers = NEW_ARRAY(&arena, uint32_t, COUNT + 1);
  uint32_t *zeros = NEW_ZEROED(&arena, uint32_t, COUNT + 1);
  for (uint32_t i = 0; i <= COUNT; i++) numbers[i] = i;
  for (Meet meet = ON_SOME_PATH; meet <= ON_EVERY_PATH; meet++) {
    GenKill problem = {meet,
                       COUNT,
                       1,
                       .given = {zeros, zeros},
                       .generators = {numbers, numbers},
                       .causes = {numbers, zeros},
                       .sites = {(uint32_t[]){0, COUNT}, numbers}};
    Solution solution = gen_kill_solve(&arena, &scratch, &graph, &problem);
    for (Node node = 0; node < COUNT; node++) {
      ItemSet in = solution_at(&solution, node, SIDE_INPUT);
      assert_int_equal(item_set_next(&in), node - 1);
      assert_int_equal(item_set_next(&in), NONE);
    }
  }
  arena_free(&arena);
  arena_free(&scratch);
  sl_context_free(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(solutions), cmocka_unit_test(stays_sparse)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
