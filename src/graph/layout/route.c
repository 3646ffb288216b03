// The last phase of the layout: the horizontal stretches in each channel, and with them every y.
//
// Lines come down into a channel at pins and leave it at feet. The pins that lead to one foot form
// a net, as does a fan, and each net gets one track. No foot stands under another net's pin, so
// any order of tracks is valid, and the one chosen only saves crossings.
#include "graph/layout/contour.h"
#include "graph/layout/plan.h"
#include "support/sort.h"

enum {
  FIRST_TRACK = 16, // below a layer
  TRACK_GAP = 10,
  LAST_TRACK = 24, // above the next layer
  LOOP_HEADROOM = 12,
  BACK_EDGE_END = 12, // below the top of the header
  DODGE = GRID / 2
};

typedef uint32_t NetId;

// In the order of their tracks, from the top.
typedef enum { NET_LOOP, NET_LEFTWARD, NET_RIGHTWARD, NET_FAN, NET_MERGE } NetKind;

typedef struct {
  Coord left, right;
  Coord foot;
  Coord y;
  int64_t rank; // NO_RANK until its foot is known
  bool is_back;
} Net;

#define NO_RANK INT64_MIN

// What a net leads to. Each remembers its latest net, which is stale in a later channel.
typedef struct {
  uint32_t channel;
  NetId net;
} Sink;

typedef struct {
  LayoutPlan *plan;
  Box *boxes;
  Route *routes;
  LoopBox *loops;
  ContourPool pool;
  uint32_t channel;                      // the layer above it
  Sink *entry, *fan, *along_lane, *back; // for each node, node, lane and loop
  NetId *first_net;                      // of each edge
  NodeLists loops_ending;                // in each layer
  Point *lane_end;                       // the foot and the track by which each lane ends
  VEC(Net) nets;
  VEC(Keyed) pins, ranking;
} Router;

static int64_t rank_of(NetKind kind, int64_t within_kind) {
  return ((int64_t)kind << 58) + within_kind;
}

// An inner loop's back edges, then the bottom of its box, then those of the loop around it.
static int64_t loop_rank(LoopId loop, bool is_box) {
  return rank_of(NET_LOOP, is_box - 2 * (int64_t)loop);
}

static void widen(Net *net, Coord x) {
  net->left = MIN(net->left, x);
  net->right = MAX(net->right, x);
}

static NetId add_net(Router *router, Coord x) {
  vec_push(router->plan->arena, &router->nets, (Net){x, x, x, .rank = NO_RANK});
  return router->nets.count - 1;
}

static NetId add_pin(Router *router, Sink *sink, Coord x) {
  if (sink->channel != router->channel) *sink = (Sink){router->channel, add_net(router, x)};
  widen(&router->nets.at[sink->net], x);
  vec_push(router->plan->arena, &router->pins, (Keyed){x, sink->net});
  return sink->net;
}

static Coord distance(Coord a, Coord b) { return a < b ? b - a : a - b; }

// Keeps as the net's foot, for now, the pin that is nearest to the middle of the node.
static NetId add_entry_pin(Router *router, Node node, Coord x) {
  NetId id = add_pin(router, &router->entry[node], x);
  Net *net = &router->nets.at[id];
  Coord centre = router->plan->centre[node];
  if (distance(x, centre) < distance(net->foot, centre)) net->foot = x;
  return id;
}

static NetId add_back_pin(Router *router, LoopId loop, Coord x) {
  NetId id = add_pin(router, &router->back[loop], x);
  Net *net = &router->nets.at[id];
  net->foot = router->plan->frames[loop].back_x;
  widen(net, net->foot);
  net->rank = loop_rank(loop, false);
  net->is_back = true;
  return id;
}

static NetId add_port(Router *router, EdgeId edge, Coord x) {
  const LayoutPlan *plan = router->plan;
  Node target = plan_target(plan, edge);
  if (plan_descent(plan, edge) < 1) return add_back_pin(router, plan->forest.innermost[target], x);
  if (plan->fans_out[edge]) return add_pin(router, &router->fan[plan->source[edge]], x);
  if (plan->lane[edge] != NONE) return add_pin(router, &router->along_lane[plan->lane[edge]], x);
  return add_entry_pin(router, target, x);
}

#define FOR_LANES_TO(id, plan, node)                                                               \
  for (LaneId id = (plan)->first_lane[node]; id != NONE; id = (plan)->lanes.at[id].next)

static void gather_pins(Router *router, NodeSpan above, NodeSpan below) {
  const LayoutPlan *plan = router->plan;
  router->nets.count = router->pins.count = 0;
  FOR_EACH(const Node, node, above) {
    FOR_EDGES(edge, plan->graph, *node) {
      router->routes[edge].port_x = plan->centre[*node] + plan->port[edge];
      router->first_net[edge] = add_port(router, edge, router->routes[edge].port_x);
    }
  }
  FOR_EACH(const Node, node, below)
    FOR_LANES_TO(id, plan, *node) add_entry_pin(router, *node, plan->lanes.at[id].x);
  FOR_EACH(const LoopId, loop, node_list(router->loops_ending, router->channel))
    if (router->back[*loop].channel == router->channel)
      add_back_pin(router, *loop, plan->frames[*loop].back_x);
  sort_keyed(plan->arena, router->pins.at, router->pins.count);
}

// Pins are at least three dodges apart, so one dodge is enough. Back edges need none: they turn
// off above all other nets.
static Coord dodge(const Router *router, NetId net, Coord x) {
  size_t at = keyed_lower_bound(router->pins.at, router->pins.count, x);
  const Keyed *pin = &router->pins.at[at];
  if (at == router->pins.count || pin->key != x || pin->id == net) return x;
  return router->nets.at[pin->id].is_back ? x : x + DODGE;
}

// Straight down from `pin`, if that meets the node near its middle.
static Coord entry_foot(const Router *router, NetId net, Node node, Coord pin) {
  Coord centre = router->plan->centre[node];
  bool is_near = distance(pin, centre) <= router->plan->half_width[node] / 2;
  return is_near ? pin : dodge(router, net, centre);
}

static void set_foot(Net *net, Coord foot) {
  net->rank = foot <= net->left    ? rank_of(NET_LEFTWARD, net->left)
              : foot >= net->right ? rank_of(NET_RIGHTWARD, -net->right)
                                   : rank_of(NET_MERGE, net->right - net->left);
  net->foot = foot;
  widen(net, foot);
}

static void choose_foot(Router *router, EdgeId edge) {
  LayoutPlan *plan = router->plan;
  NetId id = router->first_net[edge];
  Net *net = &router->nets.at[id];
  Route *route = &router->routes[edge];
  if (plan->fans_out[edge]) {
    route->lane_x = entry_foot(router, id, plan_target(plan, edge), route->port_x);
    widen(net, route->lane_x);
    net->rank = rank_of(NET_FAN, 0);
    return;
  }
  if (net->rank == NO_RANK) {
    Lane *lane = &plan->lanes.at[plan->lane[edge]];
    if (lane->first_layer == router->channel + 1) lane->x = dodge(router, id, lane->x);
    set_foot(net, lane->x);
  }
  route->lane_x = net->foot;
}

static void choose_feet(Router *router, NodeSpan above, NodeSpan below) {
  FOR_EACH(const Node, node, below) {
    const Sink *sink = &router->entry[*node];
    if (sink->channel != router->channel) continue;
    Net *net = &router->nets.at[sink->net];
    set_foot(net, entry_foot(router, sink->net, *node, net->foot));
  }
  FOR_EACH(const Node, node, above)
    FOR_EDGES(edge, router->plan->graph, *node) choose_foot(router, edge);
}

// Stacks each net under those before it that it overlaps. Returns the lowest track.
static Coord assign_tracks(Router *router, Coord first) {
  ContourPool *pool = &router->pool;
  Arena *arena = router->plan->arena;
  router->ranking.count = 0;
  for (NetId id = 0; id < router->nets.count; id++) {
    Net *net = &router->nets.at[id];
    net->y = first;
    if (net->left < net->right) vec_push(arena, &router->ranking, (Keyed){net->rank, id});
  }
  if (router->ranking.count < 2) return first;
  sort_keyed(arena, router->ranking.at, router->ranking.count);
  Contour *taken = contour_flat(pool, 0, router->plan->width, first - TRACK_GAP);
  FOR_EACH(Keyed, ranked, router->ranking) {
    Net *net = &router->nets.at[ranked->id];
    Coord from = net->left - DODGE, to = net->right + DODGE;
    ContourParts parts = contour_cut(pool, taken, from, to);
    net->y = contour_take_highest(pool, parts.within) + TRACK_GAP;
    taken = contour_join(parts.before, contour_flat(pool, from, to, net->y));
    taken = contour_join(taken, parts.after);
  }
  return contour_take_highest(pool, taken);
}

// The bottom of a loop's box takes a track like any net. Returns the first of those nets.
static NetId add_loop_bottoms(Router *router, NodeSpan loops) {
  NetId first = router->nets.count;
  FOR_EACH(const LoopId, loop, loops) {
    const Coord *wall_x = router->plan->frames[*loop].wall_x;
    NetId id = add_net(router, wall_x[LEFT]);
    widen(&router->nets.at[id], wall_x[RIGHT]);
    router->nets.at[id].rank = loop_rank(*loop, true);
  }
  return first;
}

// Returns the y of the next layer.
static Coord route_channel(Router *router, Coord top) {
  const LayoutPlan *plan = router->plan;
  uint32_t next = router->channel + 1;
  NodeSpan above = node_list(plan->layers, router->channel);
  NodeSpan below = next < plan->layer_count ? node_list(plan->layers, next) : (NodeSpan){0};
  NodeSpan loops = node_list(router->loops_ending, router->channel);
  gather_pins(router, above, below);
  choose_feet(router, above, below);
  NetId bottoms = add_loop_bottoms(router, loops);
  Coord lowest = assign_tracks(router, top + FIRST_TRACK);

  FOR_EACH(const Node, node, above)
    FOR_EDGES(edge, plan->graph, *node)
      router->routes[edge].first_y = router->nets.at[router->first_net[edge]].y;
  FOR_EACH(const Node, node, below) {
    FOR_LANES_TO(id, plan, *node) {
      const Net *net = &router->nets.at[router->entry[*node].net];
      router->lane_end[id] = (Point){net->foot, net->y};
    }
  }
  FOR_EACH(const LoopId, loop, loops) {
    const Net *net = &router->nets.at[bottoms++];
    Node header = plan->forest.loops[*loop].header;
    Coord y = router->boxes[header].y - LOOP_HEADROOM;
    router->loops[*loop] = (LoopBox){header, {net->left, y, net->right - net->left, net->y - y}};
  }
  return lowest + LAST_TRACK;
}

static void finish_route(const Router *router, EdgeId edge) {
  const LayoutPlan *plan = router->plan;
  Route *route = &router->routes[edge];
  Point end = {route->lane_x, route->first_y};
  if (plan->lane[edge] != NONE) {
    end = router->lane_end[plan->lane[edge]];
  } else if (plan_descent(plan, edge) < 1) {
    const Box *header = &router->boxes[plan_target(plan, edge)];
    end.x = header->x + (route->lane_x > header->x ? header->width : 0);
    end.y = header->y + MIN(header->height / 2, BACK_EDGE_END);
  }
  route->end_x = end.x;
  route->second_y = end.y;
}

static Sink *sinks_new(Arena *arena, uint32_t count) {
  return arena_filled(arena, count * sizeof(Sink), 0xff);
}

static NodeLists group_loops_by_last_layer(const LayoutPlan *plan) {
  uint32_t count = plan->forest.count;
  Arc *arcs = NEW_ARRAY(plan->arena, Arc, count);
  for (LoopId loop = 0; loop < count; loop++)
    arcs[loop] = (Arc){plan->frames[loop].last_layer, loop};
  return node_lists_from_arcs(plan->arena, plan->layer_count, arcs, count);
}

Layout layout_route(Arena *arena, LayoutPlan *plan) {
  uint32_t count = plan->graph->node_count, edge_count = plan_edge_count(plan);
  Router router = {.plan = plan,
                   .boxes = NEW_ARRAY(arena, Box, count),
                   .routes = NEW_ARRAY(arena, Route, edge_count),
                   .loops = NEW_ARRAY(arena, LoopBox, plan->forest.count),
                   .pool = {.arena = plan->arena},
                   .entry = sinks_new(plan->arena, count),
                   .fan = sinks_new(plan->arena, count),
                   .along_lane = sinks_new(plan->arena, plan->lanes.count),
                   .back = sinks_new(plan->arena, plan->forest.count),
                   .first_net = NEW_ARRAY(plan->arena, NetId, edge_count),
                   .loops_ending = group_loops_by_last_layer(plan),
                   .lane_end = NEW_ARRAY(plan->arena, Point, plan->lanes.count)};
  Coord y = LAYOUT_MARGIN;
  for (; router.channel < plan->layer_count; router.channel++) {
    Coord tallest = 0;
    FOR_EACH(const Node, node, node_list(plan->layers, router.channel)) {
      Coord half = plan->half_width[*node], height = plan->sizes[*node].height;
      router.boxes[*node] = (Box){plan->centre[*node] - half, y, 2 * half, height};
      tallest = MAX(tallest, height);
    }
    y = route_channel(&router, y + tallest);
  }
  for (EdgeId edge = 0; edge < edge_count; edge++) finish_route(&router, edge);
  return (Layout){plan->width, y, router.boxes, router.routes, router.loops, plan->forest.count};
}
