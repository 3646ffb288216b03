// The public graph API. The algorithms behind it have tests of their own.
#include "support/small_graph.h"
#include <setjmp.h>
#include <sluice/graph.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define OK(call) assert_int_equal(call, SL_OK)
#define REFUSED(call) assert_int_equal(call, SL_ERROR_ARGUMENT)
#define ASSERT_NODES(nodes, ...)                                                                   \
  assert_nodes(nodes, (const sl_node[]){__VA_ARGS__}, COUNT_OF(((const sl_node[]){__VA_ARGS__})))

static void assert_nodes(sl_nodes nodes, const sl_node *expected, size_t count) {
  assert_int_equal(nodes.count, count);
  for (size_t i = 0; i < count; i++) assert_int_equal(nodes.at[i], expected[i]);
}

static NodeSet set_of_nodes(sl_nodes nodes) {
  return set_of((NodeSpan){nodes.at, (uint32_t)nodes.count});
}

// A loop 1..4 with a diamond in it, an exit 5, an endless loop 6, and an unreachable node 7.
static const sl_edge example_edges[] = {{0, 1}, {1, 2}, {1, 3}, {2, 4}, {3, 4},
                                        {3, 6}, {4, 1}, {4, 5}, {6, 6}, {7, 4}};
static const sl_graph_input example = {8, example_edges, .edge_count = COUNT_OF(example_edges)};

static int set_up(void **state) {
  sl_context *context = sl_context_new(NULL);
  void **pair = *state = calloc(2, sizeof(void *));
  pair[0] = context;
  return sl_graph_new(context, &example, (sl_graph **)&pair[1]) != SL_OK;
}

static sl_context *context_of(void **state) { return ((void **)*state)[0]; }
static sl_graph *graph_of(void **state) { return ((void **)*state)[1]; }

static int tear_down(void **state) {
  sl_graph_free(graph_of(state));
  sl_context_free(context_of(state));
  free(*state);
  return 0;
}

static void orders_and_ends(void **state) {
  sl_graph *graph = graph_of(state);
  sl_nodes nodes;
  OK(sl_graph_predecessors(graph, 4, &nodes));
  ASSERT_NODES(nodes, 2, 3, 7);
  OK(sl_graph_order(graph, SL_PREORDER, &nodes));
  ASSERT_NODES(nodes, 0, 1, 2, 4, 5, 3, 6);
  OK(sl_graph_order(graph, SL_POSTORDER, &nodes));
  ASSERT_NODES(nodes, 5, 4, 2, 6, 3, 1, 0);
  OK(sl_graph_order(graph, SL_REVERSE_POSTORDER, &nodes));
  ASSERT_NODES(nodes, 0, 1, 3, 6, 2, 4, 5);
  OK(sl_graph_order(graph, SL_LOOP_ORDER, &nodes));
  ASSERT_NODES(nodes, 0, 1, 2, 3, 4, 5, 6);
  OK(sl_graph_unreachable(graph, &nodes));
  ASSERT_NODES(nodes, 7);
  OK(sl_graph_never_exiting(graph, &nodes));
  ASSERT_NODES(nodes, 6);
  OK(sl_graph_tied_nodes(graph, &nodes));
  ASSERT_NODES(nodes, 6);
}

static void dominance(void **state) {
  sl_graph *graph = graph_of(state);
  sl_dominators *tree;
  sl_nodes nodes;
  uint32_t number;
  bool answer;
  OK(sl_graph_dominators(graph, &tree));
  ASSERT_NODES(((sl_nodes){sl_immediate_dominators(tree), 8}), NONE, 0, 1, 1, 1, 4, 3, NONE);
  OK(sl_dominates(tree, 1, 5, &answer));
  assert_true(answer);
  OK(sl_dominated_nodes(tree, 3, &nodes));
  ASSERT_NODES(nodes, 3, 6);
  OK(sl_dominator_children(tree, 1, &nodes));
  ASSERT_NODES(nodes, 3, 2, 4);
  OK(sl_dominator_depth(tree, 5, &number));
  assert_int_equal(number, 3);
  OK(sl_nearest_common_dominator(tree, 5, 6, &number));
  assert_int_equal(number, 1);
  OK(sl_frontier(tree, 2, &nodes));
  ASSERT_NODES(nodes, 4);
  OK(sl_iterated_frontier(tree, (sl_nodes){(sl_node[]){2}, 1}, NULL, NULL, &nodes));
  ASSERT_NODES(nodes, 4, 1);
  OK(sl_graph_post_dominators(graph, &tree));
  ASSERT_NODES(((sl_nodes){sl_immediate_dominators(tree), 8}), 1, NONE, 4, NONE, NONE, NONE, NONE,
               NONE);
  OK(sl_graph_controlled_by(graph, 4, &nodes));
  ASSERT_NODES(nodes, 1, 3);
}

static void loops(void **state) {
  sl_graph *graph = graph_of(state);
  uint32_t number;
  sl_loop loop;
  sl_loop_edges edges;
  bool answer;
  OK(sl_graph_loop_count(graph, &number));
  assert_int_equal(number, 2);
  OK(sl_graph_loop_of(graph, 3, &number));
  OK(sl_graph_loop(graph, number, &loop));
  ASSERT_NODES(loop.members, 1, 2, 3, 4);
  OK(sl_graph_loop_contains(graph, number, 6, &answer));
  assert_false(answer);
  OK(sl_graph_loop_edges(graph, number, &edges));
  ASSERT_NODES(edges.entries, 1);
  ASSERT_NODES(edges.latches, 4);
  ASSERT_NODES(edges.exits, 5, 6);
  OK(sl_graph_is_reducible(graph, &answer));
  assert_true(answer);
}

static void bad_arguments(void **state) {
  sl_graph *graph = graph_of(state), *other;
  sl_dominators *tree;
  sl_nodes nodes;
  sl_sets *sets;
  bool answer;
  OK(sl_graph_dominators(graph, &tree));
  REFUSED(sl_dominates(tree, 0, 8, &answer));
  REFUSED(sl_dominates(NULL, 0, 0, &answer));
  REFUSED(sl_frontier(tree, SL_NONE, &nodes));
  REFUSED(sl_iterated_frontier(tree, (sl_nodes){(sl_node[]){8}, 1}, NULL, NULL, &nodes));
  REFUSED(sl_graph_successors(graph, 0, NULL));
  REFUSED(sl_graph_order(graph, (sl_order)9, &nodes));
  REFUSED(sl_graph_loop(graph, 2, &(sl_loop){0}));
  sl_gen_kill problem = {.item_count = 1, .gen = &(sl_node_item){0, 1}, .gen_count = 1};
  REFUSED(sl_graph_solve_sets(graph, &problem, &sets));
  assert_null(sets);
  const sl_graph_input inputs[] = {{6, example_edges, .edge_count = COUNT_OF(example_edges)},
                                   {1, .edge_count = 1},
                                   {2, .starts = (uint32_t[]){0, 1, 0}, .targets = (sl_node[]){0}},
                                   {1, .starts = (uint32_t[]){0, 1}, .targets = (sl_node[]){1}},
                                   {1, .starts = (uint32_t[]){0, 1}},
                                   {8, example_edges, 1, .starts = (uint32_t[9]){0}},
                                   {1, .entries = {(sl_node[]){1}, 1}},
                                   {1, .exits = {NULL, 1}}};
  for (size_t i = 0; i < COUNT_OF(inputs); i++) {
    REFUSED(sl_graph_new(context_of(state), &inputs[i], &other));
    assert_null(other);
  }
  assert_int_equal(sl_graph_reset(graph, &(sl_graph_input){.node_count = SL_NONE}), SL_ERROR_LIMIT);
  assert_int_equal(sl_graph_node_count(graph), 0);
  OK(sl_graph_post_dominators(graph, &tree));
  OK(sl_graph_is_reducible(graph, &answer));
}

static sl_node successor_in(void *graph, sl_node node, uint32_t index) {
  NodeSpan succs = graph_succs(graph, node);
  return index < succs.count ? succs.at[index] : SL_NONE;
}

// In one of the three ways, by chance.
static sl_graph *graph_from_sample(const Sample *sample) {
  const Graph *graph = &sample->graph;
  sl_graph_input input = {graph->node_count, .entries = {graph->entries.at, graph->entries.count}};
  VEC(sl_edge) edges = {0};
  switch (random_below(sample->random, 3)) {
  case 0: input.starts = graph->succs.starts, input.targets = graph->succs.items; break;
  case 1: input.successor = successor_in, input.user = (void *)graph; break;
  default:
    for (Node node = graph->node_count; node--;)
      FOR_EACH(const Node, succ, graph_succs(graph, node))
        vec_push(sample->arena, &edges, (sl_edge){node, *succ});
    input.edges = edges.at, input.edge_count = edges.count;
  }
  sl_graph *made;
  OK(sl_graph_new(sample->context, &input, &made));
  for (Node node = 0; node < graph->node_count; node++) {
    sl_nodes succs;
    OK(sl_graph_successors(made, node, &succs));
    assert_nodes(succs, graph_succs(graph, node).at, graph_succs(graph, node).count);
  }
  return made;
}

static void check_loop_edges(const Sample *sample) {
  sl_graph *graph = graph_from_sample(sample);
  NodeSpan reachable = span_of(sample->arena, sample->reachable);
  sl_loop loop;
  for (uint32_t number = 0; sl_graph_loop(graph, number, &loop) == SL_OK; number++) {
    NodeSet members = set_of_nodes(loop.members), from_inside = 0;
    NodeSet from_outside = set_of(sample->graph.entries);
    FOR_EACH(const Node, node, reachable)
      *(has(members, *node) ? &from_inside : &from_outside) |=
          set_of(graph_succs(&sample->graph, *node));
    sl_loop_edges edges;
    OK(sl_graph_loop_edges(graph, number, &edges));
    assert_int_equal(set_of_nodes(edges.entries), from_outside & members);
    assert_int_equal(set_of_nodes(edges.exits), from_inside & ~members);
    assert_int_equal(set_of_nodes(edges.latches),
                     set_of(graph_preds(&sample->graph, loop.header)) & members);
  }
  sl_graph_free(graph);
}

static void loop_edges(UNUSED void **state) { for_small_graphs(2000, check_loop_edges); }

// A gen/kill problem on 64 items, as a lattice of words.
typedef struct {
  sl_meet meet;
  uint64_t gen[SMALL_NODES], kill[SMALL_NODES];
} Words;

static bool meet_words(void *user, void *into, const void *value) {
  uint64_t *word = into, before = *word, other = *(const uint64_t *)value;
  *word = ((Words *)user)->meet == SL_UNION ? before | other : before & other;
  return *word != before;
}

static void transfer_word(void *user, sl_node node, const void *value, void *result) {
  const Words *words = user;
  *(uint64_t *)result = words->gen[node] | (*(const uint64_t *)value & ~words->kill[node]);
}

static sl_node_item *random_pairs(const Sample *sample, uint64_t *words, size_t count) {
  sl_node_item *pairs = NEW_ARRAY(sample->arena, sl_node_item, count);
  for (size_t i = 0; i < count; i++) {
    pairs[i].node = random_below(sample->random, sample->graph.node_count);
    pairs[i].item = random_below(sample->random, 64);
    words[pairs[i].node] |= only(pairs[i].item);
  }
  return pairs;
}

static void check_solvers_agree(const Sample *sample) {
  sl_graph *graph = graph_from_sample(sample);
  sl_direction direction = random_below(sample->random, 2);
  Words words = {.meet = random_below(sample->random, 2)};
  uint64_t initial = words.meet == SL_UNION ? 0 : ~(uint64_t)0,
           boundary = random_next(sample->random);
  NodeSpan given = span_of(sample->arena, boundary);
  size_t count = 5 * (size_t)sample->graph.node_count;
  sl_gen_kill problem = {direction,
                         words.meet,
                         64,
                         .gen_count = count,
                         .kill_count = count,
                         .boundary = given.at,
                         .boundary_count = given.count};
  problem.gen = random_pairs(sample, words.gen, count);
  problem.kill = random_pairs(sample, words.kill, count);
  sl_lattice lattice = {direction,  sizeof initial, &initial,      &boundary,
                        meet_words, transfer_word,  .user = &words};
  uint64_t values[2][SMALL_NODES];
  sl_sets *sets;
  OK(sl_graph_solve(graph, &lattice, values[SL_IN], values[SL_OUT]));
  OK(sl_graph_solve_sets(graph, &problem, &sets));
  sl_graph_free(graph);
  for (Node node = 0; node < sample->graph.node_count; node++)
    for (sl_side side = SL_IN; side <= SL_OUT; side++) {
      sl_nodes items;
      bool holds;
      OK(sl_sets_items(sets, node, side, &items.at, &items.count));
      OK(sl_sets_contain(sets, node, side, 5, &holds));
      assert_int_equal(set_of_nodes(items), has(sample->reachable, node) ? values[side][node] : 0);
      assert_int_equal(holds, has(set_of_nodes(items), 5));
    }
  sl_sets_free(sets);
}

static void solvers_agree(UNUSED void **state) { for_small_graphs(2000, check_solvers_agree); }

static void note_edge(UNUSED void *user, sl_node from, sl_node to, void *value) {
  if (from == 3 && to == 6) *(uint64_t *)value |= 1;
}

static void edges_transform_values(void **state) {
  Words words = {.meet = SL_UNION};
  uint64_t nothing = 0, in[8], out[8];
  sl_lattice lattice = {SL_FORWARD, sizeof nothing, &nothing,  NULL,
                        meet_words, transfer_word,  note_edge, &words};
  assert_int_equal(sl_graph_solve(graph_of(state), &lattice, in, in), SL_ERROR_ARGUMENT);
  OK(sl_graph_solve(graph_of(state), &lattice, in, out));
  assert_memory_equal(in, ((uint64_t[8]){[6] = 1}), sizeof in);
  lattice.direction = SL_BACKWARD;
  OK(sl_graph_solve(graph_of(state), &lattice, in, out));
  assert_memory_equal(out, ((uint64_t[8]){1, 1, 1, 1, 1}), sizeof out);
}

typedef struct {
  size_t allowed, held;
} Budget;

static void *resize_within(void *user, void *block, size_t old_size, size_t new_size) {
  Budget *budget = user;
  if (new_size && !budget->allowed--) return NULL;
  budget->held += new_size - old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

// The one failure is reported, and the call works when it is tried again.
#define RETRIED(call)                                                                              \
  do {                                                                                             \
    sl_status status = (call);                                                                     \
    OK(status == SL_ERROR_MEMORY ? (call) : status);                                               \
  } while (0)

static void use_everything(sl_context *context) {
  sl_graph *graph;
  sl_dominators *tree;
  sl_sets *sets;
  sl_nodes nodes;
  sl_node node;
  RETRIED(sl_graph_new(context, &example, &graph));
  RETRIED(sl_graph_order(graph, SL_PREORDER, &nodes));
  RETRIED(sl_graph_dominators(graph, &tree));
  RETRIED(sl_dominator_children(tree, 1, &nodes));
  RETRIED(sl_nearest_common_dominator(tree, 5, 6, &node));
  RETRIED(sl_iterated_frontier(tree, nodes, NULL, NULL, &nodes));
  RETRIED(sl_graph_loop_edges(graph, 0, &(sl_loop_edges){0}));
  RETRIED(sl_graph_controlled_by(graph, 4, &nodes));
  ASSERT_NODES(nodes, 1, 3);
  sl_gen_kill problem = {.item_count = 1, .gen = &(sl_node_item){2, 0}, .gen_count = 1};
  RETRIED(sl_graph_solve_sets(graph, &problem, &sets));
  sl_sets_free(sets);
  sl_graph_free(graph);
}

static void each_allocation_can_fail(UNUSED void **state) {
  for (size_t allowed = 1;; allowed++) {
    Budget budget = {allowed, 0};
    sl_context *context = sl_context_new(&(sl_allocator){resize_within, &budget});
    use_everything(context);
    sl_context_free(context);
    assert_int_equal(budget.held, 0);
    if (budget.allowed < allowed) break; // it did not run out
  }
}

#define ON_EXAMPLE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {ON_EXAMPLE(orders_and_ends),
                                     ON_EXAMPLE(dominance),
                                     ON_EXAMPLE(loops),
                                     ON_EXAMPLE(bad_arguments),
                                     ON_EXAMPLE(edges_transform_values),
                                     cmocka_unit_test(loop_edges),
                                     cmocka_unit_test(solvers_agree),
                                     cmocka_unit_test(each_allocation_can_fail)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
