#include "support/small_graph.h"

NodeSet set_of(NodeSpan nodes) {
  NodeSet set = 0;
  FOR_EACH(const Node, node, nodes) set |= only(*node);
  return set;
}

NodeSpan span_of(Arena *arena, NodeSet set) {
  Node *nodes = NEW_ARRAY(arena, Node, SMALL_NODES);
  uint32_t count = 0;
  for (; set; set &= set - 1) nodes[count++] = (Node)__builtin_ctzll(set);
  return (NodeSpan){nodes, count};
}

NodeSet reach_within(NodeLists edges, NodeSet sources, NodeSet within) {
  NodeSet reached = sources & within;
  for (NodeSet done = 0; done != reached;) {
    Node node = (Node)__builtin_ctzll(reached & ~done);
    done |= only(node);
    reached |= set_of(node_list(edges, node)) & within;
  }
  return reached;
}

void for_small_graphs(uint32_t count, void (*check)(const Sample *sample)) {
  sl_context *context = sl_context_new(NULL);
  Arena arena = arena_make(context), scratch = arena_make(context);
  for (uint32_t seed = 0; seed < count; seed++) {
    Random random = {seed};
    Graph graph = random_graph(&arena, &random, seed % 2 ? 12 : SMALL_NODES, 2 + seed % 3);
    Node entries[] = {random_below(&random, graph.node_count), 0,
                      random_below(&random, graph.node_count)};
    if (seed % 5 == 0) graph.entries = (NodeSpan){entries, COUNT_OF(entries)};
    NodeSet reachable = reach_within(graph.succs, set_of(graph.entries), ~(NodeSet)0);
    check(&(Sample){context, &arena, &scratch, &random, graph, reachable});
    arena_reset(&arena);
    arena_reset(&scratch);
  }
  arena_free(&arena);
  arena_free(&scratch);
  sl_context_free(context);
}
