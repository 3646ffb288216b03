#include "graph/graph.h"

void sum_list_lengths(uint32_t *starts, uint32_t list_count) {
  for (uint32_t i = 2; i <= list_count; i++) starts[i] += starts[i - 1];
}

NodeLists node_lists_from_arcs(Arena *arena, uint32_t node_count, const Arc *arcs, uint32_t count) {
  uint32_t *starts = NEW_ZEROED(arena, uint32_t, (size_t)node_count + 2);
  Node *items = NEW_ARRAY(arena, Node, count);
  for (uint32_t i = 0; i < count; i++) starts[arcs[i].from + 2]++;
  sum_list_lengths(starts, node_count);
  for (uint32_t i = 0; i < count; i++) items[starts[arcs[i].from + 1]++] = arcs[i].to;
  return (NodeLists){starts, items};
}

NodeLists node_lists_inverted(Arena *arena, NodeLists lists, uint32_t list_count,
                              uint32_t target_count) {
  uint32_t first = lists.starts[0], end = lists.starts[list_count];
  uint32_t *starts = NEW_ZEROED(arena, uint32_t, (size_t)target_count + 2);
  Node *items = NEW_ARRAY(arena, Node, end - first);
  for (uint32_t i = first; i < end; i++) starts[lists.items[i] + 2]++;
  sum_list_lengths(starts, target_count);
  for (uint32_t node = 0, i = first; node < list_count; node++)
    for (uint32_t stop = lists.starts[node + 1]; i < stop; i++)
      items[starts[lists.items[i] + 1]++] = node;
  return (NodeLists){starts, items};
}

Graph graph_from_succs(Arena *arena, uint32_t node_count, NodeLists succs, NodeSpan entries) {
  return (Graph){node_count, succs, node_lists_inverted(arena, succs, node_count, node_count),
                 entries};
}
