#include "graph/search.h"

// Needs no stack: the way back is `parent`, and while a node is open, `end` holds its next edge.
static void search_from(SearchTree *search, NodeLists succs, Node entry) {
  uint32_t *restrict number = search->number, *restrict parent = search->parent;
  uint32_t *restrict end = search->end, *restrict finished = search->postorder + search->count;
  Node *restrict node_at = search->node;
  uint32_t count = search->count, current = 0;
  for (Node node = entry;;) {
    parent[++count] = current;
    current = number[node] = count;
    node_at[current] = node;
    uint32_t edge = succs.starts[node], stop = succs.starts[node + 1];
    for (;;) {
      while (edge < stop && number[succs.items[edge]] != NONE) edge++;
      if (edge < stop) break;
      end[current] = count + 1;
      *finished++ = current;
      current = parent[current];
      if (!current) {
        search->count = count;
        return;
      }
      edge = end[current];
      stop = succs.starts[node_at[current] + 1];
    }
    end[current] = edge + 1;
    node = succs.items[edge];
  }
}

enum { TABLES = 5 };

static SearchTree search_make(Arena *arena, size_t room) {
  uint32_t *tables = NEW_ARRAY(arena, uint32_t, TABLES * room);
  return (SearchTree){.number = tables,
                      .node = tables + room,
                      .parent = tables + 2 * room,
                      .end = tables + 3 * room,
                      .postorder = tables + 4 * room};
}

SearchTree search_copy(Arena *arena, const Graph *graph, const SearchTree *search) {
  size_t room = (size_t)graph->node_count + 1;
  SearchTree copy = search_make(arena, room);
  memcpy(copy.number, search->number, TABLES * room * sizeof *copy.number);
  copy.count = search->count;
  return copy;
}

SearchTree search_depth_first(Arena *arena, const Graph *graph) {
  size_t room = (size_t)graph->node_count + 1;
  SearchTree search = search_make(arena, room);
  memset(search.number, 0xff, room * sizeof *search.number);
  FOR_EACH(const Node, entry, graph->entries)
    if (search.number[*entry] == NONE) search_from(&search, graph->succs, *entry);
  search.node[0] = NONE;
  search.parent[0] = 0;
  search.end[0] = search.count + 1;
  return search;
}
