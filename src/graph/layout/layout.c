#include "graph/layout/plan.h"

Layout layout_build(Arena *arena, Arena *scratch, const Graph *graph, const Size *sizes) {
  assert(graph->entries.count == 1 && !graph_preds(graph, graph->entries.at[0]).count);
  ArenaMark mark = arena_mark(scratch);
  // The plan must outlast each phase's own scratch space, which is borrowed from `arena`.
  LayoutPlan plan = {.arena = scratch, .scratch = arena, .graph = graph, .sizes = sizes};
  layout_assign_layers(&plan);
  layout_choose_ports(&plan);
  layout_place(&plan);
  Layout layout = layout_route(arena, &plan);
  arena_release(scratch, mark);
  return layout;
}

// Adds a corner, or lengthens the last stretch if the new one continues it.
static void path_extend(Path *path, Coord x, Coord y) {
  const Point *last = &path->at[path->count - 1];
  if (last->x == x && last->y == y) return;
  if (path->count > 1 && ((last[-1].x == x && last->x == x) || (last[-1].y == y && last->y == y)))
    path->count--;
  path->at[path->count++] = (Point){x, y};
}

Path layout_path(const Layout *layout, const Graph *graph, Node from, uint32_t successor) {
  EdgeId edge = graph->succs.starts[from] + successor;
  const Route *route = &layout->routes[edge];
  const Box *source = &layout->boxes[from], *target = &layout->boxes[graph->succs.items[edge]];
  Path path = {{{route->port_x, source->y + source->height}}, 1, target->y <= source->y};
  path_extend(&path, route->port_x, route->first_y);
  path_extend(&path, route->lane_x, route->first_y);
  path_extend(&path, route->lane_x, route->second_y);
  path_extend(&path, route->end_x, route->second_y);
  if (!path.is_back) path_extend(&path, route->end_x, target->y);
  return path;
}
