// Dominance and what derives from it, against the definitions.
#include "graph/frontiers.h"
#include "graph/order.h"
#include "graph/post_dominators.h"
#include "support/small_graph.h"
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SAMPLES = 3000 };

// A node dominates what cannot be reached without it.
static void dominated_by_definition(const Graph *graph, NodeSet dominated[SMALL_NODES]) {
  NodeSet entries = set_of(graph->entries), all = reach_within(graph->succs, entries, ~(NodeSet)0);
  for (Node node = 0; node < graph->node_count; node++)
    dominated[node] = all & ~reach_within(graph->succs, entries, ~only(node));
}

static NodeSet frontier_by_definition(const Graph *graph, const NodeSet *dominated, Node node) {
  NodeSet frontier = 0;
  for (Node pred = 0; pred < graph->node_count; pred++)
    if (has(dominated[node], pred)) frontier |= set_of(graph_succs(graph, pred));
  return frontier & ~(dominated[node] & ~only(node));
}

// Of the nodes other than `except` that dominate all of `nodes`, the one that dominates least.
static Node nearest_dominator_of(const Graph *graph, const NodeSet *dominated, NodeSet nodes,
                                 Node except) {
  Node best = NONE;
  for (Node node = 0; node < graph->node_count; node++)
    if (node != except && !(nodes & ~dominated[node]) &&
        (best == NONE || has(dominated[best], node)))
      best = node;
  return best;
}

static void assert_tree(const Graph *graph, const DomTree *tree, const NodeSet *dominated) {
  for (Node node = 0; node < graph->node_count; node++) {
    assert_int_equal(tree->idom[node], nearest_dominator_of(graph, dominated, only(node), node));
    for (Node below = 0; below < graph->node_count; below++)
      assert_int_equal(dominates(tree, node, below), has(dominated[node], below));
    if (dominated[node]) assert_int_equal(set_of(dominated_nodes(tree, node)), dominated[node]);
  }
}

static void check_tree(const Sample *sample) {
  const Graph *graph = &sample->graph;
  NodeSet dominated[SMALL_NODES];
  dominated_by_definition(graph, dominated);
  DomTree tree = dominators_build(sample->arena, sample->scratch, graph);
  assert_tree(graph, &tree, dominated);
  NodeLists children = dominator_children(sample->arena, &tree, graph->node_count);
  DomAncestry ancestry = dominator_ancestry(sample->arena, &tree, graph->node_count);
  for (Node node = 0; node < graph->node_count; node++) {
    NodeSet expected = 0;
    uint32_t dominator_count = 0;
    for (Node other = 0; other < graph->node_count; other++) {
      if (tree.idom[other] == node) expected |= only(other);
      dominator_count += has(dominated[other], node);
    }
    assert_int_equal(set_of(node_list(children, node)), expected);
    assert_int_equal(ancestry.depth[node], dominator_count - 1);
    Node other = random_below(sample->random, graph->node_count);
    assert_int_equal(nearest_common_dominator(&ancestry, node, other),
                     nearest_dominator_of(graph, dominated, only(node) | only(other), NONE));
  }
}

static bool is_in_set(void *set, Node node) { return has(*(NodeSet *)set, node); }

static void check_frontiers(const Sample *sample) {
  const Graph *graph = &sample->graph;
  NodeSet dominated[SMALL_NODES], frontier[SMALL_NODES];
  dominated_by_definition(graph, dominated);
  DomTree tree = dominators_build(sample->arena, sample->scratch, graph);
  NodeLists lists = frontiers_build(sample->arena, sample->scratch, graph, &tree);
  for (Node node = 0; node < graph->node_count; node++) {
    frontier[node] = frontier_by_definition(graph, dominated, node);
    assert_int_equal(set_of(node_list(lists, node)), frontier[node]);
    assert_int_equal(node_list(lists, node).count, __builtin_popcountll(frontier[node]));
  }
  FrontierIndex *index = frontier_index_build(sample->arena, sample->scratch, graph, &tree);
  for (uint32_t query = 0; query < 8; query++) {
    NodeSet given = 0, wanted = query % 2 ? random_next(sample->random) : ~(NodeSet)0;
    for (uint32_t i = 0; i <= query; i++)
      given |= only(random_below(sample->random, graph->node_count));
    NodeSet expected = 0;
    for (NodeSet before = 1; before != expected;) {
      before = expected;
      for (Node node = 0; node < graph->node_count; node++)
        if (has(given | expected, node)) expected |= frontier[node] & wanted;
    }
    NodeSpan found =
        iterated_frontier(index, span_of(sample->arena, given), query % 2 ? is_in_set : 0, &wanted);
    assert_int_equal(set_of(found), expected);
    assert_int_equal(found.count, __builtin_popcountll(expected));
  }
}

static void assert_endings(const Sample *sample, const Endings *endings, NodeSet exits) {
  const Graph *graph = &sample->graph;
  assert_int_equal(endings->reachable[0], sample->reachable);
  assert_int_equal(endings->exiting[0], reach_within(graph->preds, exits, sample->reachable));
  NodeSet roots = set_of(endings->roots);
  assert_int_equal(roots, (exits & sample->reachable) | set_of(endings->tied));
  assert_int_equal(reach_within(graph->preds, roots, sample->reachable), sample->reachable);
  FOR_EACH(const Node, tied, endings->tied) {
    NodeSet region = reach_within(graph->succs, only(*tied), sample->reachable);
    assert_int_equal(region & roots, only(*tied));
    assert_int_equal(reach_within(graph->preds, only(*tied), region), region);
  }
}

static void check_post_dominators(const Sample *sample) {
  const Graph *graph = &sample->graph;
  NodeSet exits = 0, post_dominated[SMALL_NODES];
  for (Node node = 0; node < graph->node_count; node++)
    if (random_chance(sample->random, graph_succs(graph, node).count ? 2 : 80)) exits |= only(node);
  PostDomTree post =
      post_dominators_build(sample->arena, sample->scratch, graph, span_of(sample->arena, exits));
  assert_endings(sample, &post.endings, exits);
  NodeSet roots = set_of(post.endings.roots), reachable = sample->reachable;
  for (Node node = 0; node < graph->node_count; node++)
    post_dominated[node] = reachable & ~reach_within(graph->preds, roots, reachable & ~only(node));
  assert_tree(graph, &post.tree, post_dominated);

  // Ferrante, Ottenstein and Warren: it post-dominates a successor, but not strictly the branch.
  NodeLists controllers = control_dependence_build(sample->arena, sample->scratch, &post);
  for (Node node = 0; node < graph->node_count; node++) {
    NodeSet expected = 0;
    for (Node branch = 0; branch < graph->node_count; branch++)
      if (has(reachable, branch) && (set_of(graph_succs(graph, branch)) & post_dominated[node]) &&
          (branch == node || !has(post_dominated[node], branch)))
        expected |= only(branch);
    assert_int_equal(set_of(node_list(controllers, node)), expected);
  }
}

static void check_order(const Sample *sample) {
  const Graph *graph = &sample->graph;
  Order order = order_build(sample->arena, sample->scratch, graph);
  assert_int_equal(set_of(order.reverse_postorder), sample->reachable);
  NodeSet later = 0;
  for (uint32_t i = order.reverse_postorder.count; i--;) {
    Node node = order.reverse_postorder.at[i];
    assert_int_equal(order.position[node], i);
    later |= only(node);
    NodeSpan succs = graph_succs(graph, node);
    FOR_EACH(const Node, succ, succs) // only an edge that closes a cycle points back
      assert_true(has(later, *succ) ||
                  has(reach_within(graph->succs, only(*succ), sample->reachable), node));
  }
}

static void trees(UNUSED void **state) { for_small_graphs(SAMPLES, check_tree); }
static void frontiers(UNUSED void **state) { for_small_graphs(SAMPLES, check_frontiers); }

// Nests and combs have frontiers too long for the index to list, unlike most random graphs.
static void check_frontiers_of_shape(const Sample *sample) {
  Sample shaped = *sample;
  shaped.graph = shape_graph(sample->arena, random_below(sample->random, SHAPE_COUNT),
                             SMALL_NODES - random_below(sample->random, 16));
  check_frontiers(&shaped);
}

static void long_frontiers(UNUSED void **state) { for_small_graphs(200, check_frontiers_of_shape); }
static void post_trees(UNUSED void **state) { for_small_graphs(SAMPLES, check_post_dominators); }
static void orders(UNUSED void **state) { for_small_graphs(SAMPLES, check_order); }

// Too large for the definition, and for a recursive or quadratic algorithm. The immediate
// dominator is the nearest common dominator of the predecessors.
static void large_shapes(UNUSED void **state) {
  sl_context *context = sl_context_new(NULL);
  Arena arena = arena_make(context), scratch = arena_make(context);
  for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
    Graph graph = shape_graph(&arena, shape, 100000);
    DomTree tree = dominators_build(&arena, &scratch, &graph);
    DomAncestry ancestry = dominator_ancestry(&arena, &tree, graph.node_count);
    for (Node node = 1; node < graph.node_count; node++) {
      NodeSpan preds = graph_preds(&graph, node);
      Node common = preds.at[0];
      for (uint32_t i = 1; i < preds.count; i++)
        common = nearest_common_dominator(&ancestry, common, preds.at[i]);
      assert_int_equal(tree.idom[node], common);
    }
    arena_free(&arena);
  }
  arena_free(&scratch);
  sl_context_free(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(trees),      cmocka_unit_test(frontiers), cmocka_unit_test(long_frontiers),
      cmocka_unit_test(post_trees), cmocka_unit_test(orders),    cmocka_unit_test(large_shapes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
