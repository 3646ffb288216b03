#include "testing/random_graph.h"

// Uniform edges would nearly always give one big irreducible tangle, so each graph draws its own
// habits, in percent.
typedef struct {
  uint32_t exits, branches, falls_through, goes_back, stays_near;
} Habits;

static Node random_target(Random *random, const Habits *habits, Node node, uint32_t node_count) {
  bool back = node + 1 == node_count || random_chance(random, habits->goes_back);
  uint32_t reach = back ? node + 1 : node_count - node - 1;
  if (random_chance(random, habits->stays_near)) reach = MIN(reach, 4);
  uint32_t distance = random_below(random, reach);
  return back ? node - distance : node + 1 + distance;
}

Graph random_graph(Arena *arena, Random *random, uint32_t max_nodes, uint32_t max_succs) {
  uint32_t node_count = 1 + random_below(random, max_nodes);
  Habits habits;
  habits.exits = random_below(random, 12);
  habits.branches = 25 + random_below(random, 70);
  habits.falls_through = 100 - random_below(random, 1 + random_below(random, 100));
  habits.goes_back = random_below(random, 60);
  habits.stays_near = random_below(random, 100);
  uint32_t *starts = NEW_ZEROED(arena, uint32_t, node_count + 1);
  Node *succs = NEW_ARRAY(arena, Node, (size_t)node_count * max_succs);
  for (Node node = 0; node < node_count; node++) {
    bool is_last = node + 1 == node_count;
    uint32_t count = !random_chance(random, is_last ? 80 : habits.exits);
    while (count && count < max_succs && random_chance(random, habits.branches / count)) count++;
    uint32_t falling = random_chance(random, habits.falls_through) && !is_last
                           ? random_below(random, count)
                           : NONE;
    for (uint32_t i = 0; i < count; i++)
      succs[starts[node] + i] =
          i == falling ? node + 1 : random_target(random, &habits, node, node_count);
    starts[node + 1] = starts[node] + count;
  }
  return graph_from_succs(arena, node_count, (NodeLists){starts, succs},
                          (NodeSpan){NEW(arena, Node), 1});
}
