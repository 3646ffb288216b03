#include "api/graph.h"

void graph_find_loops(sl_graph *graph, UNUSED void *data) {
  if (graph->results.loops) return;
  LoopForest *forest = NEW(&graph->arena, LoopForest);
  *forest = loops_build(&graph->arena, &graph->scratch, &graph->graph);
  graph->results.loops = forest;
}

// Checks the arguments that every call has, and builds the forest.
static sl_status prepare(sl_graph *graph, const void *result) {
  if (!graph || !result) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(graph, graph->results.loops, graph_find_loops, NULL);
  return SL_OK;
}

static sl_status prepare_loop(sl_graph *graph, uint32_t number, const void *result) {
  sl_status status = prepare(graph, result);
  return status == SL_OK && number >= graph->results.loops->count ? SL_ERROR_ARGUMENT : status;
}

sl_status sl_graph_loop_count(sl_graph *graph, uint32_t *count) {
  sl_status status = prepare(graph, count);
  if (status == SL_OK) *count = graph->results.loops->count;
  return status;
}

sl_status sl_graph_is_reducible(sl_graph *graph, bool *answer) {
  sl_status status = prepare(graph, answer);
  if (status == SL_OK) *answer = graph->results.loops->reducible;
  return status;
}

sl_status sl_graph_loop_of(sl_graph *graph, sl_node node, uint32_t *number) {
  sl_status status = graph_has_node(graph, node) ? prepare(graph, number) : SL_ERROR_ARGUMENT;
  if (status == SL_OK) *number = graph->results.loops->innermost[node];
  return status;
}

sl_status sl_graph_loop_contains(sl_graph *graph, uint32_t number, sl_node node, bool *answer) {
  if (!graph_has_node(graph, node)) return SL_ERROR_ARGUMENT;
  sl_status status = prepare_loop(graph, number, answer);
  if (status == SL_OK) *answer = loop_contains(graph->results.loops, number, node);
  return status;
}

sl_status sl_graph_loop(sl_graph *graph, uint32_t number, sl_loop *loop) {
  sl_status status = prepare_loop(graph, number, loop);
  if (status != SL_OK) return status;
  const Loop *found = &graph->results.loops->loops[number];
  *loop = (sl_loop){found->header, found->parent, found->depth, found->irreducible,
                    public_nodes(loop_members(graph->results.loops, number))};
  return SL_OK;
}

static void find_loop_edges(sl_graph *graph, UNUSED void *data) {
  LoopEdges *edges = NEW(&graph->arena, LoopEdges);
  *edges =
      loop_edges_build(&graph->arena, &graph->scratch, &graph->graph, graph->results.loops, false);
  graph->results.loop_edges = edges;
}

sl_status sl_graph_loop_edges(sl_graph *graph, uint32_t number, sl_loop_edges *edges) {
  sl_status status = prepare_loop(graph, number, edges);
  if (status != SL_OK) return status;
  GRAPH_ENSURE(graph, graph->results.loop_edges, find_loop_edges, NULL);
  const LoopEdges *found = graph->results.loop_edges;
  *edges = (sl_loop_edges){public_nodes(node_list(found->entries, number)),
                           public_nodes(node_list(found->latches, number)),
                           public_nodes(node_list(found->exits, number))};
  return SL_OK;
}
