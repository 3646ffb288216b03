// Dataflow on sets.
#include "api/graph.h"
#include "graph/gen_kill.h"
#include "support/context.h"
#include "support/diagnostics.h"

const Graph *graph_going(sl_graph *graph, sl_direction direction) {
  if (direction == SL_FORWARD) return &graph->graph;
  graph_find_endings(graph, NULL);
  return &graph->results.ends->reversed;
}

struct sl_sets {
  Arena arena;
  Solution solution;
  sl_direction direction;
  uint32_t node_count, item_count;
  uint32_t *listed; // room for every item
};

typedef struct {
  const sl_gen_kill *problem;
  sl_sets *sets;
} SetsJob;

// For each item, its nodes, sorted.
static NodeLists nodes_by_item(sl_graph *graph, const sl_node_item *pairs, size_t count,
                               uint32_t item_count) {
  Arena *scratch = &graph->scratch;
  uint32_t node_count = graph->graph.node_count;
  Arc *arcs = NEW_ARRAY(scratch, Arc, count);
  for (size_t i = 0; i < count; i++) {
    if (pairs[i].node >= node_count || pairs[i].item >= item_count)
      fail(graph->context, SL_ERROR_ARGUMENT, "there is no item %u at node %u", pairs[i].item,
           pairs[i].node);
    arcs[i] = (Arc){pairs[i].node, pairs[i].item};
  }
  NodeLists by_node = node_lists_from_arcs(scratch, node_count, arcs, (uint32_t)count);
  return node_lists_inverted(scratch, by_node, node_count, item_count);
}

static NodeLists boundary_by_item(sl_graph *graph, const sl_gen_kill *problem, NodeSpan roots) {
  ArcVec arcs = {0};
  for (size_t i = 0; i < problem->boundary_count; i++) {
    if (problem->boundary[i] >= problem->item_count)
      fail(graph->context, SL_ERROR_ARGUMENT, "there is no item %u", problem->boundary[i]);
    FOR_EACH(const Node, root, roots)
      vec_push(&graph->scratch, &arcs, (Arc){problem->boundary[i], *root});
  }
  return node_lists_from_arcs(&graph->scratch, problem->item_count, arcs.at, arcs.count);
}

static void solve_sets(sl_graph *graph, void *data) {
  const SetsJob *job = data;
  const sl_gen_kill *given = job->problem;
  const Graph *flow = graph_going(graph, given->direction);
  uint32_t count = given->item_count;
  uint32_t *numbers = NEW_ARRAY(&graph->scratch, uint32_t, (size_t)count + 1);
  for (uint32_t i = 0; i <= count; i++) numbers[i] = i;
  GenKill problem = {.meet = given->meet == SL_UNION ? ON_SOME_PATH : ON_EVERY_PATH,
                     .item_count = count,
                     .cause_count = count,
                     .given = boundary_by_item(graph, given, flow->entries),
                     .generators = nodes_by_item(graph, given->gen, given->gen_count, count),
                     .causes = {numbers, numbers}, // each item is its own
                     .sites = nodes_by_item(graph, given->kill, given->kill_count, count)};
  job->sets->listed = NEW_ARRAY(&job->sets->arena, uint32_t, count);
  job->sets->solution = gen_kill_solve(&job->sets->arena, &graph->scratch, flow, &problem);
}

static bool is_well_formed(const sl_gen_kill *problem) {
  return problem && (unsigned)problem->direction <= SL_BACKWARD &&
         (unsigned)problem->meet <= SL_INTERSECTION && (problem->gen || !problem->gen_count) &&
         (problem->kill || !problem->kill_count) && (problem->boundary || !problem->boundary_count);
}

sl_status sl_graph_solve_sets(sl_graph *graph, const sl_gen_kill *problem, sl_sets **sets) {
  if (sets) *sets = NULL;
  if (!graph || !is_well_formed(problem) || !sets) return SL_ERROR_ARGUMENT;
  if (MAX(problem->item_count, MAX(problem->gen_count, problem->kill_count)) > GRAPH_SIZE_LIMIT)
    return SL_ERROR_LIMIT;
  const sl_allocator *allocator = &graph->context->allocator;
  sl_sets *made = allocator->resize(allocator->user, NULL, 0, sizeof *made);
  if (!made) return SL_ERROR_MEMORY;
  *made = (sl_sets){.arena = arena_make(graph->context),
                    .direction = problem->direction,
                    .node_count = graph->graph.node_count,
                    .item_count = problem->item_count};
  sl_status status = graph_try(graph, solve_sets, &(SetsJob){problem, made});
  if (status == SL_OK)
    *sets = made;
  else
    sl_sets_free(made);
  return status;
}

void sl_sets_free(sl_sets *sets) {
  if (!sets) return;
  const sl_allocator *allocator = &sets->arena.context->allocator;
  arena_free(&sets->arena);
  allocator->resize(allocator->user, sets, sizeof *sets, 0);
}

static bool has_place(const sl_sets *sets, sl_node node, sl_side side) {
  return sets && node < sets->node_count && (unsigned)side <= SL_OUT;
}

static ItemSet set_at(const sl_sets *sets, sl_node node, sl_side side) {
  bool is_input = (side == SL_IN) == (sets->direction == SL_FORWARD);
  return solution_at(&sets->solution, node, is_input ? SIDE_INPUT : SIDE_OUTPUT);
}

sl_status sl_sets_contain(const sl_sets *sets, sl_node node, sl_side side, uint32_t item,
                          bool *answer) {
  if (!has_place(sets, node, side) || item >= sets->item_count || !answer) return SL_ERROR_ARGUMENT;
  *answer = item_set_has(set_at(sets, node, side), item);
  return SL_OK;
}

sl_status sl_sets_items(sl_sets *sets, sl_node node, sl_side side, const uint32_t **items,
                        size_t *count) {
  if (!has_place(sets, node, side) || !items || !count) return SL_ERROR_ARGUMENT;
  ItemSet set = set_at(sets, node, side);
  *items = sets->listed;
  *count = 0;
  for (uint32_t item; (item = item_set_next(&set)) != NONE;) sets->listed[(*count)++] = item;
  return SL_OK;
}
