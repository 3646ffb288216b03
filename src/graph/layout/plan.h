// What the phases of the layout hand on: layers, ports, x, and last of all edges and y.
//
// Nodes stand in layers, with a channel for horizontal stretches below each. An edge that passes
// layers does so in one vertical lane, which it shares with others to the same target. So there
// is no work for each layer that an edge passes, as there is with dummy nodes.
#ifndef GRAPH_LAYOUT_PLAN_H
#define GRAPH_LAYOUT_PLAN_H

#include "graph/layout/layout.h"
#include "graph/loops.h"

enum {
  GRID = 8,            // every x is a multiple, until a line has to dodge another
  LANE_GAP = 2 * GRID, // between two lanes or two ports
  LAYOUT_MARGIN = 2 * GRID
};

typedef uint32_t EdgeId; // an index into the graph's successor lists
typedef uint32_t LaneId;

typedef enum { LEFT, RIGHT } Side;

typedef struct {
  Coord x;
  uint32_t first_layer; // it ends in the channel above its target
  LaneId next;          // to the same target
} Lane;

typedef struct {
  uint32_t last_layer;
  Side back_side; // where its back edges run
  Coord back_x, wall_x[2];
} LoopFrame;

typedef struct {
  Arena *arena, *scratch; // the plan lives in the first
  const Graph *graph;
  const Size *sizes;

  // From layout_assign_layers.
  LoopForest forest;
  const uint32_t *layer;
  uint32_t layer_count;
  NodeLists layers; // the nodes of each
  LoopFrame *frames;
  // The dominator tree, but with each loop taken as a whole: it is left from its header and
  // entered there. A subtree is drawn as one rigid figure. Children are in the order of layers.
  NodeLists children;
  NodeLists arrivals; // the forward edges that enter each subtree
  const Node *source; // of each edge

  // From layout_choose_ports.
  Coord *half_width; // of each node
  Coord *port;       // of each edge, from its source's centre
  bool *fans_out;    // the edge shares its port with edges to other targets

  // From layout_place.
  Coord *centre; // of each node
  struct {
    Lane *at;
    uint32_t count;
  } lanes;
  LaneId *lane;       // of each edge, or NONE
  LaneId *first_lane; // to each node
  Coord width;
} LayoutPlan;

void layout_assign_layers(LayoutPlan *plan);
void layout_choose_ports(LayoutPlan *plan);
void layout_place(LayoutPlan *plan);
Layout layout_route(Arena *arena, LayoutPlan *plan);

#define FOR_EDGES(edge, graph, node)                                                               \
  for (EdgeId edge = (graph)->succs.starts[node]; edge < (graph)->succs.starts[(node) + 1]; edge++)

static inline uint32_t plan_edge_count(const LayoutPlan *plan) {
  return plan->graph->succs.starts[plan->graph->node_count];
}
static inline Node plan_target(const LayoutPlan *plan, EdgeId edge) {
  return plan->graph->succs.items[edge];
}
// How many layers the edge descends: not positive for a back edge.
static inline int64_t plan_descent(const LayoutPlan *plan, EdgeId edge) {
  return (int64_t)plan->layer[plan_target(plan, edge)] - plan->layer[plan->source[edge]];
}

#endif
