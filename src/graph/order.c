#include "graph/order.h"
#include "graph/search.h"

Order order_build(Arena *arena, Arena *scratch, const Graph *graph) {
  ArenaMark mark = arena_mark(scratch);
  Search search = search_depth_first(scratch, graph);
  Node *nodes = NEW_ARRAY(arena, Node, search.count);
  uint32_t *position = NEW_IDS(arena, graph->node_count);
  for (uint32_t i = 0; i < search.count; i++) {
    nodes[i] = search.node[search.postorder[search.count - 1 - i]];
    position[nodes[i]] = i;
  }
  arena_release(scratch, mark);
  return (Order){{nodes, search.count}, position};
}

void graph_flood(Arena *scratch, NodeLists edges, NodeSpan sources, BitWord *reached) {
  ArenaMark mark = arena_mark(scratch);
  IdVec pending = {0};
  FOR_EACH(const Node, source, sources)
    if (bitset_insert(reached, *source)) vec_push(scratch, &pending, *source);
  while (pending.count) {
    NodeSpan targets = node_list(edges, vec_pop(&pending));
    FOR_EACH(const Node, target, targets)
      if (bitset_insert(reached, *target)) vec_push(scratch, &pending, *target);
  }
  arena_release(scratch, mark);
}
