#include "graph/reducible.h"

typedef struct {
  const LoopForest *forest;
  uint32_t *dispatcher; // of each loop; NONE for a reducible one
  LoopId *outermost;    // of each dispatcher
  uint32_t count;
} Dispatchers;

static Dispatchers assign_dispatchers(Arena *arena, Arena *scratch, const LoopForest *forest) {
  Dispatchers all = {forest, NEW_IDS(scratch, forest->count),
                     NEW_ARRAY(arena, LoopId, forest->count), 0};
  for (LoopId id = 0; id < forest->count; id++) {
    const Loop *loop = &forest->loops[id];
    if (!loop->irreducible) continue;
    if (loop->parent != NONE) all.dispatcher[id] = all.dispatcher[loop->parent];
    if (all.dispatcher[id] != NONE) continue;
    all.outermost[all.count] = id;
    all.dispatcher[id] = all.count++;
  }
  return all;
}

// The only dispatcher that can lead to a node, or NONE. A reducible loop counts as one node of the
// loop around it.
static uint32_t dispatcher_before(const Dispatchers *all, Node node) {
  LoopId id = all->forest->innermost[node];
  if (id == NONE) return NONE;
  const Loop *loop = &all->forest->loops[id];
  if (loop->irreducible) return all->dispatcher[id];
  return loop->header == node && loop->parent != NONE ? all->dispatcher[loop->parent] : NONE;
}

static uint32_t route_of(const Dispatchers *all, Node from, Node to) {
  uint32_t dispatcher = dispatcher_before(all, to);
  if (dispatcher == NONE || !loop_contains(all->forest, all->outermost[dispatcher], from))
    return dispatcher;
  LoopId id = all->forest->innermost[to];
  const Loop *loop = &all->forest->loops[id];
  bool goes_back = loop->irreducible && loop->header == to && loop_contains(all->forest, id, from);
  return goes_back ? dispatcher : NONE;
}

DispatchPlan dispatch_plan(Arena *arena, Arena *scratch, const Graph *graph,
                           const LoopForest *forest) {
  ArenaMark mark = arena_mark(scratch);
  Dispatchers all = assign_dispatchers(arena, scratch, forest);
  uint32_t *route = NEW_IDS(arena, graph->succs.starts[graph->node_count]);
  uint32_t *choice = NEW_IDS(arena, graph->node_count);
  uint32_t *starts = NEW_ZEROED(arena, uint32_t, all.count + 1);
  FOR_EACH(const Node, from, forest->members)
    for (uint32_t edge = graph->succs.starts[*from]; edge < graph->succs.starts[*from + 1];
         edge++) {
      Node to = graph->succs.items[edge];
      route[edge] = route_of(&all, *from, to);
      if (route[edge] == NONE || choice[to] != NONE) continue;
      choice[to] = 0;
      starts[route[edge] + 1]++;
    }
  for (uint32_t i = 0; i < all.count; i++) starts[i + 1] += starts[i];

  Node *targets = NEW_ARRAY(arena, Node, starts[all.count]);
  uint32_t *filled = NEW_ZEROED(scratch, uint32_t, all.count);
  FOR_EACH(const Node, node, forest->members) {
    if (choice[*node] == NONE) continue;
    uint32_t dispatcher = dispatcher_before(&all, *node);
    choice[*node] = filled[dispatcher]++;
    targets[starts[dispatcher] + choice[*node]] = *node;
  }
  arena_release(scratch, mark);
  return (DispatchPlan){all.count, all.outermost, {starts, targets}, choice, route};
}

Graph dispatch_graph(Arena *arena, const Graph *graph, const DispatchPlan *plan) {
  uint32_t old_nodes = graph->node_count, old_edges = graph->succs.starts[old_nodes];
  uint32_t new_edges = plan->targets.starts[plan->dispatcher_count];
  uint32_t *starts = NEW_ARRAY(arena, uint32_t, old_nodes + plan->dispatcher_count + 1);
  Node *items = NEW_ARRAY(arena, Node, (size_t)old_edges + new_edges);
  memcpy(starts, graph->succs.starts, old_nodes * sizeof *starts);
  for (uint32_t i = 0; i <= plan->dispatcher_count; i++)
    starts[old_nodes + i] = old_edges + plan->targets.starts[i];
  for (uint32_t edge = 0; edge < old_edges; edge++)
    items[edge] =
        plan->route[edge] == NONE ? graph->succs.items[edge] : old_nodes + plan->route[edge];
  memcpy(items + old_edges, plan->targets.items, new_edges * sizeof *items);
  return graph_from_succs(arena, old_nodes + plan->dispatcher_count, (NodeLists){starts, items},
                          graph->entries);
}
