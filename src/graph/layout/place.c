// The x of every node and lane, from the leaves of the tree upwards.
//
// A node's children fall into stages. Those whose figures share layers stand side by side in one
// stage, and each stage is centred under the node. So a join comes back in line with its branch,
// and a change to one subtree moves others only as a whole.
#include "graph/layout/figure.h"
#include "support/sort.h"

enum {
  NODE_MARGIN = 2 * GRID,
  ORDER_SCALE = 16 // leaves room for the mean of two neighbouring successors
};

// A lane before it is placed.
typedef struct {
  Node owner;  // the figure that it will stand beside
  Node target; // NONE once it is placed
  EdgeId highest;
  Side side;
  bool rises;     // it stands over its target; any other stands under its highest port
  LaneId waiting; // the owner's previous one
} Request;

typedef struct {
  LayoutPlan *plan;
  ContourPool pool;
  Figure *figures;
  // A union-find forest of the figures so far. Meanwhile `plan->centre` is relative to the parent.
  Node *parent;
  uint32_t *stage_top;   // the first layer of each child's stage
  int64_t *order;        // of each child within its stage
  Request *requests;     // for each lane
  LaneId *waiting;       // each owner's latest request
  LaneId (*joinable)[3]; // for each target: the latest lane on either side, and the one that rises
  Keyed *stage;
  LaneId *queue;
} Placer;

typedef struct {
  Node root;
  Coord x;
} Position;

static Position position_of(Placer *placer, Node node) {
  Coord *offset = placer->plan->centre, x = 0;
  for (Node *parent = placer->parent; parent[node] != node; node = parent[node]) {
    offset[node] += offset[parent[node]];
    parent[node] = parent[parent[node]];
    x += offset[node];
  }
  return (Position){node, x};
}

static Position port_of(Placer *placer, EdgeId edge) {
  Position position = position_of(placer, placer->plan->source[edge]);
  position.x += placer->plan->port[edge];
  return position;
}

// The side of its figure on which an edge crosses least: that of its source, or else of its port.
static Side side_for(Placer *placer, EdgeId edge) {
  const LayoutPlan *plan = placer->plan;
  Node source = plan->source[edge];
  Position at = position_of(placer, source);
  Coord lean = at.x - figure_middle(&placer->figures[at.root], plan->layer[source] + 1);
  bool is_central = MAX(lean, -lean) <= plan->half_width[source];
  return (is_central && plan->port[edge] ? plan->port[edge] : lean) < 0 ? LEFT : RIGHT;
}

// Gives the edge a lane beside the figure of `owner`, joining one to its target if there is one.
static void request_lane(Placer *placer, EdgeId edge, Node owner, bool rises) {
  LayoutPlan *plan = placer->plan;
  Node target = plan_target(plan, edge);
  Side side = side_for(placer, edge);
  uint32_t first_layer = plan->layer[plan->source[edge]] + 1;
  LaneId *lane = &placer->joinable[target][rises ? 2 : side];
  if (*lane == NONE || placer->requests[*lane].owner != owner ||
      placer->requests[*lane].target == NONE) {
    *lane = plan->lanes.count++;
    plan->lanes.at[*lane] = (Lane){0, first_layer, plan->first_lane[target]};
    placer->requests[*lane] = (Request){owner, target, edge, side, rises, placer->waiting[owner]};
    placer->waiting[owner] = plan->first_lane[target] = *lane;
  } else if (first_layer < plan->lanes.at[*lane].first_layer) {
    plan->lanes.at[*lane].first_layer = first_layer;
    placer->requests[*lane].highest = edge;
  }
  plan->lane[edge] = *lane;
}

// In the order of the requests, so that a lane to a nearer target lies further in.
static void place_lanes(Placer *placer, Node owner) {
  LayoutPlan *plan = placer->plan;
  uint32_t count = 0;
  for (LaneId id = placer->waiting[owner]; id != NONE; id = placer->requests[id].waiting)
    placer->queue[count++] = id;
  placer->waiting[owner] = NONE;
  while (count--) {
    Request *request = &placer->requests[placer->queue[count]];
    Lane *lane = &plan->lanes.at[placer->queue[count]];
    Position wanted =
        request->rises ? position_of(placer, request->target) : port_of(placer, request->highest);
    Figure bar =
        figure_bar(&placer->pool, lane->first_layer, plan->layer[request->target], LANE_GAP / 2);
    lane->x = figure_add(&placer->pool, &placer->figures[owner], bar, request->side, wanted.x);
    request->target = NONE;
  }
}

// The children that make up the stage which begins with the first of them.
static NodeSpan first_stage(const Placer *placer, NodeSpan children) {
  uint32_t count = 0, top = placer->stage_top[children.at[0]];
  while (count < children.count && placer->stage_top[children.at[count]] == top) count++;
  return (NodeSpan){children.at, count};
}

static void divide_into_stages(Placer *placer, NodeSpan children) {
  uint32_t top = 0, end = 0;
  FOR_EACH(const Node, child, children) {
    const Figure *figure = &placer->figures[*child];
    if (figure->top >= end) top = figure->top;
    end = MAX(end, figure->end);
    placer->stage_top[*child] = top;
  }
}

// Lanes that must lie within a stage: over a target whose source is in the same stage, and under
// a source whose target heads the next. `crowded` is the previous stage if it has several children.
static void request_inner_lanes(Placer *placer, Node node, Node child, uint32_t crowded) {
  const LayoutPlan *plan = placer->plan;
  uint32_t top = placer->stage_top[child];
  FOR_EACH(const EdgeId, edge, node_list(plan->arrivals, child)) {
    if (plan_descent(plan, *edge) == 1) continue;
    Node from = position_of(placer, plan->source[*edge]).root;
    uint32_t from_stage = from == node ? plan->layer[node] + 1 : placer->stage_top[from];
    if (from_stage == top)
      request_lane(placer, *edge, child, true);
    else if (from != node && from_stage == crowded && plan->layer[plan_target(plan, *edge)] == top)
      request_lane(placer, *edge, from, false);
  }
}

// A successor of `node` keeps its place among the others. Any other child goes near its sources.
static int64_t order_in_stage(Placer *placer, Node node, Node child) {
  const LayoutPlan *plan = placer->plan;
  bool is_first_stage = placer->stage_top[child] == plan->layer[node] + 1;
  NodeSpan arrivals = node_list(plan->arrivals, child);
  if (!arrivals.count) return (int64_t)plan->graph->succs.starts[node + 1] * ORDER_SCALE;
  int64_t sum = 0;
  FOR_EACH(const EdgeId, edge, arrivals) {
    Position port = port_of(placer, *edge);
    if (is_first_stage && port.root == node) return (int64_t)*edge * ORDER_SCALE;
    sum += port.root == node ? port.x : placer->order[port.root];
  }
  return sum / arrivals.count;
}

// The x in the stage that comes under the parent: the middle of the children on top, or the one
// that carries on where the others soon end.
static Coord stage_centre(const Placer *placer, uint32_t count) {
  const LayoutPlan *plan = placer->plan;
  Coord first = INT64_MAX, last = 0, main = 0;
  uint32_t tallest = 0, second = 0;
  for (uint32_t i = 0; i < count; i++) {
    Node child = placer->stage[i].id;
    if (plan->layer[child] != placer->stage_top[child]) continue;
    last = plan->centre[child];
    first = MIN(first, last);
    uint32_t height = placer->figures[child].end - plan->layer[child];
    second = MAX(second, MIN(height, tallest));
    if (height > tallest) tallest = height, main = last;
  }
  return tallest > 2 * second + 1 ? main : (first + last) / (2 * GRID) * GRID;
}

static void attach_stage(Placer *placer, Node node, NodeSpan children) {
  Coord *centre = placer->plan->centre, x = 0;
  for (uint32_t i = 0; i < children.count; i++) {
    Node child = children.at[i];
    placer->order[child] = order_in_stage(placer, node, child);
    placer->stage[i] = (Keyed){placer->order[child], child};
    place_lanes(placer, child);
  }
  sort_keyed(placer->plan->scratch, placer->stage, children.count);
  Figure row = {0};
  for (uint32_t i = 0; i < children.count; i++) {
    Node child = placer->stage[i].id;
    x = centre[child] = figure_add(&placer->pool, &row, placer->figures[child], RIGHT, x);
  }
  Coord wanted = -stage_centre(placer, children.count);
  Coord shift = figure_add(&placer->pool, &placer->figures[node], row, RIGHT, wanted);
  FOR_EACH(const Node, child, children) {
    centre[*child] += shift;
    placer->parent[*child] = node;
  }
}

#define FOR_STAGES(stage, placer, children)                                                        \
  for (NodeSpan rest = (children), stage; rest.count && (stage = first_stage(placer, rest), true); \
       rest.at += stage.count, rest.count -= stage.count)

static void attach_children(Placer *placer, Node node, NodeSpan children) {
  const LayoutPlan *plan = placer->plan;
  divide_into_stages(placer, children);
  uint32_t crowded = NONE;
  FOR_STAGES(stage, placer, children) {
    FOR_EACH(const Node, child, stage) request_inner_lanes(placer, node, *child, crowded);
    crowded = stage.count > 1 ? placer->stage_top[stage.at[0]] : NONE;
  }
  FOR_STAGES(stage, placer, children) attach_stage(placer, node, stage);
  // Every other edge that passes a layer goes round the outside.
  FOR_EACH(const Node, child, children)
    FOR_EACH(const EdgeId, edge, node_list(plan->arrivals, *child))
      if (plan_descent(plan, *edge) > 1 && plan->lane[*edge] == NONE)
        request_lane(placer, *edge, node, false);
  place_lanes(placer, node);
}

static Coord add_upright(Placer *placer, Node header, const LoopFrame *frame, Side side) {
  Figure *figure = &placer->figures[header];
  Figure bar = figure_bar(&placer->pool, figure->top, frame->last_layer + 1, LANE_GAP / 2);
  return figure_add(&placer->pool, figure, bar, side, 0);
}

static void build_figure(Placer *placer, Node node) {
  const LayoutPlan *plan = placer->plan;
  uint32_t layer = plan->layer[node];
  placer->figures[node] =
      figure_bar(&placer->pool, layer, layer + 1, plan->half_width[node] + NODE_MARGIN);
  NodeSpan children = node_list(plan->children, node);
  if (is_loop_header(&plan->forest, node)) {
    LoopFrame *frame = &plan->frames[plan->forest.innermost[node]];
    uint32_t inside = 0;
    while (inside < children.count && plan->layer[children.at[inside]] <= frame->last_layer)
      inside++;
    attach_children(placer, node, (NodeSpan){children.at, inside});
    frame->back_x = add_upright(placer, node, frame, frame->back_side);
    for (Side side = LEFT; side <= RIGHT; side++)
      frame->wall_x[side] = add_upright(placer, node, frame, side);
    children = (NodeSpan){children.at + inside, children.count - inside};
  }
  attach_children(placer, node, children);
}

// Turns offsets into distances from the left edge of the drawing.
static void settle(Placer *placer) {
  LayoutPlan *plan = placer->plan;
  Node entry = plan->graph->entries.at[0];
  Contour *const *reach = placer->figures[entry].reach;
  plan->centre[entry] = LAYOUT_MARGIN + contour_take_highest(&placer->pool, reach[LEFT]);
  plan->width =
      plan->centre[entry] + contour_take_highest(&placer->pool, reach[RIGHT]) + LAYOUT_MARGIN;
  for (uint32_t i = 1; i < plan->graph->node_count; i++) {
    Node node = plan->layers.items[i];
    plan->centre[node] += plan->centre[placer->parent[node]];
  }
  for (LaneId id = 0; id < plan->lanes.count; id++)
    plan->lanes.at[id].x += plan->centre[placer->requests[id].owner];
  for (LoopId loop = 0; loop < plan->forest.count; loop++) {
    Coord origin = plan->centre[plan->forest.loops[loop].header];
    LoopFrame *frame = &plan->frames[loop];
    frame->back_x += origin;
    frame->wall_x[LEFT] += origin;
    frame->wall_x[RIGHT] += origin;
  }
}

void layout_place(LayoutPlan *plan) {
  uint32_t count = plan->graph->node_count, long_edges = 0;
  for (EdgeId edge = 0; edge < plan_edge_count(plan); edge++)
    long_edges += plan_descent(plan, edge) > 1;
  plan->centre = NEW_ZEROED(plan->arena, Coord, count);
  plan->lane = NEW_IDS(plan->arena, plan_edge_count(plan));
  plan->first_lane = NEW_IDS(plan->arena, count);
  plan->lanes.at = NEW_ARRAY(plan->arena, Lane, long_edges);

  Arena *scratch = plan->scratch;
  ArenaMark mark = arena_mark(scratch);
  Placer placer = {.plan = plan,
                   .pool = {.arena = scratch},
                   .figures = NEW_ARRAY(scratch, Figure, count),
                   .parent = NEW_ARRAY(scratch, Node, count),
                   .stage_top = NEW_ARRAY(scratch, uint32_t, count),
                   .order = NEW_ARRAY(scratch, int64_t, count),
                   .requests = NEW_ARRAY(scratch, Request, long_edges),
                   .waiting = NEW_IDS(scratch, count),
                   .joinable = (LaneId(*)[3])NEW_IDS(scratch, 3 * (size_t)count),
                   .stage = NEW_ARRAY(scratch, Keyed, count),
                   .queue = NEW_ARRAY(scratch, LaneId, long_edges)};
  for (uint32_t i = count; i--;) {
    Node node = plan->layers.items[i];
    placer.parent[node] = node;
    build_figure(&placer, node);
  }
  settle(&placer);
  arena_release(scratch, mark);
}
