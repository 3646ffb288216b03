#include "graph/order.h"

Order order_from_search(Arena *arena, const Graph *graph, const SearchTree *search) {
  uint32_t count = search->count;
  Node *nodes = NEW_ARRAY(arena, Node, count);
  uint32_t *position = NEW_IDS(arena, graph->node_count);
  for (uint32_t i = 0; i < count; i++) {
    nodes[i] = search->node[search->postorder[count - 1 - i]];
    position[nodes[i]] = i;
  }
  return (Order){{nodes, count}, position};
}

Order order_build(Arena *arena, Arena *scratch, const Graph *graph) {
  ArenaMark mark = arena_mark(scratch);
  SearchTree search = search_depth_first(scratch, graph);
  Order order = order_from_search(arena, graph, &search);
  arena_release(scratch, mark);
  return order;
}

bool order_returns_to(const Order *order, const Graph *graph, Node node) {
  NodeSpan preds = graph_preds(graph, node);
  FOR_EACH(const Node, pred, preds)
    if (order->position[*pred] >= order->position[node] && order_reaches(order, *pred)) return true;
  return false;
}

bool order_has_cycle(const Order *order, const Graph *graph) {
  FOR_EACH(const Node, node, order->reverse_postorder)
    if (order_returns_to(order, graph, *node)) return true;
  return false;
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
