// The loop forest, against its recursive definition.
#include "graph/dominators.h"
#include "graph/loops.h"
#include "graph/search.h"
#include "support/small_graph.h"
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SAMPLES = 10000 };

// Checks the loops directly inside `parent`, whose body is `region`. Returns how many there are
// at all depths.
static uint32_t assert_loops_in(const Sample *sample, const SearchTree *search,
                                const LoopForest *forest, LoopId parent, NodeSet region) {
  const Graph *graph = &sample->graph;
  uint32_t count = 0;
  for (uint32_t number = 1; number <= search->count; number++) {
    Node node = search->node[number];
    if (!has(region, node)) continue;
    NodeSet cycle = reach_within(graph->succs, set_of(graph_succs(graph, node)), region) &
                    reach_within(graph->preds, only(node), region);
    region &= ~cycle;
    LoopId id = forest->innermost[node];
    if (!cycle) {
      assert_int_equal(id, parent);
      continue;
    }
    assert_true(is_loop_header(forest, node));
    const Loop *loop = &forest->loops[id];
    assert_int_equal(loop->parent, parent);
    assert_int_equal(loop->depth, parent == NONE ? 1 : forest->loops[parent].depth + 1);
    assert_int_equal(set_of(loop_members(forest, id)), cycle);
    assert_int_equal(loop_members(forest, id).at[0], node);
    NodeSet entered = set_of(graph->entries);
    for (Node other = 0; other < graph->node_count; other++) {
      assert_int_equal(loop_contains(forest, id, other), has(cycle, other));
      if (has(sample->reachable & ~cycle, other)) entered |= set_of(graph_succs(graph, other));
    }
    assert_int_equal(loop->irreducible, (entered & cycle) != only(node));
    count += 1 + assert_loops_in(sample, search, forest, id, cycle & ~only(node));
  }
  return count;
}

static bool closes_loop(const LoopForest *forest, Node from, Node to) {
  return is_loop_header(forest, to) && loop_contains(forest, forest->innermost[to], from);
}

static void check_forest(const Sample *sample) {
  const Graph *graph = &sample->graph;
  LoopForest forest = loops_build(sample->arena, sample->scratch, graph);
  SearchTree search = search_depth_first(sample->arena, graph);
  assert_int_equal(forest.count,
                   assert_loops_in(sample, &search, &forest, NONE, sample->reachable));
  assert_int_equal(set_of(forest.members), sample->reachable);

  DomTree tree = dominators_build(sample->arena, sample->scratch, graph);
  bool reducible = true;
  NodeSet seen = 0;
  FOR_EACH(const Node, node, forest.members) {
    seen |= only(*node);
    NodeSpan succs = graph_succs(graph, *node);
    FOR_EACH(const Node, succ, succs) {
      assert_int_equal(has(seen, *succ), closes_loop(&forest, *node, *succ));
      if (has(seen, *succ) && !dominates(&tree, *succ, *node)) reducible = false;
    }
  }
  assert_int_equal(forest.reducible, reducible);
}

static void forests(UNUSED void **state) { for_small_graphs(SAMPLES, check_forest); }

static void large_shapes(UNUSED void **state) {
  sl_context *context = sl_context_new(NULL);
  Arena arena = arena_make(context), scratch = arena_make(context);
  for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
    Graph graph = shape_graph(&arena, shape, 100000);
    LoopForest forest = loops_build(&arena, &scratch, &graph);
    assert_int_equal(forest.reducible, shape != SHAPE_IRREDUCIBLE && shape != SHAPE_RANDOM);
    bool has_loops = shape == SHAPE_LOOPS || shape == SHAPE_NEST || !forest.reducible;
    assert_int_equal(forest.count > 0, has_loops);
    if (shape == SHAPE_DIAMONDS || shape == SHAPE_LOOPS || shape == SHAPE_SWITCH)
      for (Node node = 0; node < graph.node_count; node++)
        assert_int_equal(forest.members.at[node], node);
    arena_free(&arena);
  }
  arena_free(&scratch);
  sl_context_free(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(forests), cmocka_unit_test(large_shapes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
