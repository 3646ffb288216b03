// A drawing of a control-flow graph, or of a tree, in O((nodes + edges) log) time.
//
// The entry is on top and only back edges lead upwards. A loop's nodes share a box that holds no
// other, and its exits lie below that. Edges leave a node from left to right in the order of its
// successors. They are orthogonal, bend at most four times and pass through no node. Two edges
// run along one another only to merge into the same target, or to fan out from a node that has
// more than two successors.
#ifndef GRAPH_LAYOUT_LAYOUT_H
#define GRAPH_LAYOUT_LAYOUT_H

#include "graph/graph.h"

typedef int64_t Coord; // y grows downwards

typedef struct {
  uint32_t width, height;
} Size;

typedef struct {
  Coord x, y;
} Point;

typedef struct {
  Coord x, y, width, height;
} Box;

// An edge runs down from its source at `port_x` to `first_y`, across to `lane_x`, along that to
// `second_y`, and across to `end_x`. A forward edge then runs down to the top of its target; a
// back edge has arrived at the side of it.
typedef struct {
  Coord port_x, first_y, lane_x, second_y, end_x;
} Route;

typedef struct {
  Node header;
  Box box;
} LoopBox;

typedef struct {
  Coord width, height;  // everything lies between 0 and these
  const Box *boxes;     // for each node; it may be wider than was asked
  const Route *routes;  // for each item of the graph's successor lists
  const LoopBox *loops; // each before the loops inside it
  uint32_t loop_count;
} Layout;

// The graph must have one entry, which no edge enters. Unreachable nodes are drawn near the nodes
// that they lead to, and leave the structure of the rest as it is.
Layout layout_build(Arena *arena, Arena *scratch, const Graph *graph, const Size *sizes);

// The first and last of the corners touch the two nodes, and the first stretch runs downwards.
typedef struct {
  Point at[6];
  uint32_t count;
  bool is_back;
} Path;

Path layout_path(const Layout *layout, const Graph *graph, Node from, uint32_t successor);

#endif
