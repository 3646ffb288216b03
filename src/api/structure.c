#include "graph/structure.h"
#include "api/graph.h"

static void find_structure(sl_graph *graph, UNUSED void *data) {
  Structure *structure = NEW(&graph->arena, Structure);
  *structure = structure_build(&graph->arena, &graph->scratch, &graph->graph);
  graph->results.structure = structure;
}

sl_status sl_graph_structure(sl_graph *graph, const sl_step **steps, uint32_t *count) {
  if (!graph || !steps || !count) return SL_ERROR_ARGUMENT;
  GRAPH_ENSURE(graph, graph->results.structure, find_structure, NULL);
  const Structure *structure = graph->results.structure;
  *steps = structure->at;
  *count = structure->count;
  return SL_OK;
}
