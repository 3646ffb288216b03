// Dominators of your own graph.
#include <sluice/sluice.h>
#include <stdio.h>

int main(void) {
  // A loop from 1 to 4 around an if: 1 branches to 2 and 3.
  const sl_edge edges[] = {{0, 1}, {1, 2}, {1, 3}, {2, 4}, {3, 4}, {4, 1}, {4, 5}};
  const sl_graph_input input = {.node_count = 6, .edges = edges, .edge_count = 7};

  sl_context *context = sl_context_new(NULL);
  sl_graph *graph = NULL;
  sl_dominators *tree = NULL;
  sl_status status = sl_graph_new(context, &input, &graph);
  if (status == SL_OK) status = sl_graph_dominators(graph, &tree);

  for (sl_node node = 1; status == SL_OK && node < input.node_count; node++)
    printf("idom(%u) = %u\n", node, sl_immediate_dominators(tree)[node]);

  if (status != SL_OK) fprintf(stderr, "%s\n", sl_status_text(status));
  sl_graph_free(graph);
  sl_context_free(context);
  return status != SL_OK;
}
