// Structuring: prints a graph of gotos as nested blocks, loops and ifs, as a decompiler or a
// WebAssembly back end would need it.
#include <sluice/sluice.h>
#include <stdio.h>

static void print_step(const sl_step *step, uint32_t position) {
  switch (step->kind) {
  case SL_STEP_CODE: printf("node%u();\n", step->node); break;
  case SL_STEP_EXIT: puts("return;"); break;
  case SL_STEP_BLOCK: printf("L%u: {\n", position); break;
  case SL_STEP_LOOP: printf("L%u: while (true) {\n", position); break;
  case SL_STEP_IF: printf("if (edge == %u) {\n", step->index); break;
  case SL_STEP_ELSE: puts("} else {"); break;
  case SL_STEP_SWITCH: puts("switch (edge) {"); break;
  case SL_STEP_DISPATCH: puts("switch (chosen) {"); break;
  case SL_STEP_CASE: printf("case %u:\n", step->index); break;
  case SL_STEP_END: puts("}"); break;
  case SL_STEP_BREAK: printf("break L%u;\n", step->link); break;
  case SL_STEP_CONTINUE: printf("continue L%u;\n", step->link); break;
  case SL_STEP_CHOOSE: printf("chosen = %u;\n", step->index); break;
  }
}

static bool opens(sl_step_kind kind) {
  return kind == SL_STEP_BLOCK || kind == SL_STEP_LOOP || kind == SL_STEP_IF ||
         kind == SL_STEP_SWITCH || kind == SL_STEP_DISPATCH;
}

int main(void) {
  // A loop from 1 to 4 around an if: 1 branches to 2 and 3.
  const sl_edge edges[] = {{0, 1}, {1, 2}, {1, 3}, {2, 4}, {3, 4}, {4, 1}, {4, 5}};
  const sl_graph_input input = {.node_count = 6, .edges = edges, .edge_count = 7};

  sl_context *context = sl_context_new(NULL);
  sl_graph *graph = NULL;
  const sl_step *steps = NULL;
  uint32_t count = 0;
  sl_status status = sl_graph_new(context, &input, &graph);
  if (status == SL_OK) status = sl_graph_structure(graph, &steps, &count);

  int depth = 0;
  for (uint32_t i = 0; i < count; i++) {
    sl_step_kind kind = steps[i].kind;
    depth -= kind == SL_STEP_END;
    printf("%*s", 2 * (depth - (kind == SL_STEP_ELSE || kind == SL_STEP_CASE)), "");
    print_step(&steps[i], i);
    depth += opens(kind);
  }

  if (status != SL_OK) fprintf(stderr, "%s\n", sl_status_text(status));
  sl_graph_free(graph);
  sl_context_free(context);
  return status != SL_OK;
}
