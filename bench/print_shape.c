// Usage: print_shape [NAME NODES]
// Prints the number of nodes, then a line for each with its number of successors and those.
// Without arguments, lists the shapes.
#include "support/shapes.h"
#include "support/trap.h"
#include <stdio.h>
#include <stdlib.h>

static void print_graph(const Graph *graph) {
  printf("%u\n", graph->node_count);
  for (Node node = 0; node < graph->node_count; node++) {
    printf("%u", graph_succs(graph, node).count);
    FOR_EACH(const Node, succ, graph_succs(graph, node)) printf(" %u", *succ);
    putchar('\n');
  }
}

int main(int argc, char **argv) {
  if (argc != 3 || shape_named(argv[1]) == SHAPE_COUNT) {
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++) puts(shape_name(shape));
    return argc == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
  }
  sl_context *context = sl_context_new(NULL);
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    uint32_t count = (uint32_t)strtoul(argv[2], NULL, 10);
    Graph graph = shape_graph(&trap.scratch, shape_named(argv[1]), MAX(count, 1));
    print_graph(&graph);
  }
  sl_status status = trap_clear(&trap);
  sl_context_free(context);
  return status == SL_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
