// Where edges leave their nodes, and on which side of each loop its back edges run.
#include "graph/layout/plan.h"

// For each node, the only node that has forward edges to it, or NONE.
static Node *find_sole_sources(const LayoutPlan *plan) {
  uint32_t count = plan->graph->node_count;
  Node *sole = NEW_IDS(plan->scratch, count);
  for (Node node = 0; node < count; node++) {
    FOR_EACH(const Node, pred, graph_preds(plan->graph, node)) {
      if (plan->layer[*pred] >= plan->layer[node] || *pred == sole[node]) continue;
      bool is_second = sole[node] != NONE;
      sole[node] = is_second ? NONE : *pred;
      if (is_second) break;
    }
  }
  return sole;
}

// Numbers the ports of a node with many successors, and returns how many there are. Parallel
// edges share one, and so do all edges to nodes just below that have no other source.
static uint32_t number_shared_ports(LayoutPlan *plan, Node node, const Node *sole,
                                    EdgeId *last_edge) {
  const Graph *graph = plan->graph;
  uint32_t fanning = 0, seen = 0, ports = 0, fan_port = 0;
  FOR_EDGES(edge, graph, node) {
    plan->fans_out[edge] = plan_descent(plan, edge) == 1 && sole[plan_target(plan, edge)] == node;
    fanning += plan->fans_out[edge];
  }
  FOR_EDGES(edge, graph, node) {
    EdgeId *twin = &last_edge[plan_target(plan, edge)];
    if (!plan->fans_out[edge])
      plan->port[edge] = *twin != NONE && plan->source[*twin] == node ? plan->port[*twin] : ports++;
    else if (seen++ == fanning / 2)
      fan_port = ports++;
    *twin = edge;
  }
  FOR_EDGES(edge, graph, node)
    if (plan->fans_out[edge]) plan->port[edge] = fan_port;
  return ports;
}

static void choose_ports(LayoutPlan *plan) {
  const Graph *graph = plan->graph;
  const Node *sole = find_sole_sources(plan);
  EdgeId *last_edge = NEW_IDS(plan->scratch, graph->node_count);
  for (Node node = 0; node < graph->node_count; node++) {
    Coord ports = graph_succs(graph, node).count;
    if (ports > 2)
      ports = number_shared_ports(plan, node, sole, last_edge);
    else
      FOR_EDGES(edge, graph, node) plan->port[edge] = edge - graph->succs.starts[node];
    Coord gap = ports == 2 ? 2 * LANE_GAP : LANE_GAP;
    FOR_EDGES(edge, graph, node) plan->port[edge] = plan->port[edge] * gap - (ports - 1) * gap / 2;
    Coord half = ((Coord)plan->sizes[node].width + 2 * GRID - 1) / (2 * GRID) * GRID;
    plan->half_width[node] = MAX(half, MAX(ports, 1) * gap / 2);
  }
}

// Back edges run on the side where they cross the fewest exits of two-way branches.
static void choose_back_sides(LayoutPlan *plan) {
  const LoopForest *forest = &plan->forest;
  int64_t *for_right = NEW_ZEROED(plan->scratch, int64_t, forest->count);
  for (Node node = 0; node < plan->graph->node_count; node++) {
    NodeSpan succs = graph_succs(plan->graph, node);
    LoopId loop = forest->innermost[node];
    if (succs.count != 2 || loop == NONE) continue;
    for (uint32_t i = 0; i < 2; i++) {
      int towards = i ? 1 : -1;
      if (plan->layer[succs.at[i]] <= plan->layer[node])
        for_right[forest->innermost[succs.at[i]]] += towards;
      if (!loop_contains(forest, loop, succs.at[i])) for_right[loop] -= towards;
    }
  }
  for (LoopId loop = 0; loop < forest->count; loop++)
    plan->frames[loop].back_side = for_right[loop] > 0 ? RIGHT : LEFT;
}

void layout_choose_ports(LayoutPlan *plan) {
  plan->half_width = NEW_ARRAY(plan->arena, Coord, plan->graph->node_count);
  plan->port = NEW_ARRAY(plan->arena, Coord, plan_edge_count(plan));
  plan->fans_out = NEW_ZEROED(plan->arena, bool, plan_edge_count(plan));
  ArenaMark mark = arena_mark(plan->scratch);
  choose_ports(plan);
  choose_back_sides(plan);
  arena_release(plan->scratch, mark);
}
