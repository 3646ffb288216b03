#include "graph/unfold.h"

const double *unfold_copies(Arena *arena, Arena *scratch, const Graph *graph,
                            const LoopForest *forest) {
  double *copies = NEW_ZEROED(arena, double, graph->node_count);
  ArenaMark mark = arena_mark(scratch);
  Node *last_pred = NEW_IDS(scratch, graph->node_count);
  FOR_EACH(const Node, entry, graph->entries) copies[*entry] = 1;
  FOR_EACH(const Node, from, forest->members)
    FOR_EACH(const Node, to, graph_succs(graph, *from)) {
      if (last_pred[*to] == *from || is_back_edge(forest, *from, *to)) continue;
      last_pred[*to] = *from;
      copies[*to] += copies[*from];
    }
  arena_release(scratch, mark);
  return copies;
}
