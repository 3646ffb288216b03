// Graphs that break algorithms, at any size, and random graphs for property tests.
// Node 0 is the only entry. Both directions of every edge are filled in.
#ifndef TESTS_SUPPORT_SHAPES_H
#define TESTS_SUPPORT_SHAPES_H

#include "graph/graph.h"
#include "testing/random_graph.h"

typedef enum {
  SHAPE_CHAIN,
  SHAPE_DIAMONDS,    // in a row
  SHAPE_LOOPS,       // in a row
  SHAPE_NEST,        // one deep loop nest
  SHAPE_LADDER,      // i to i + 1 and i + 2
  SHAPE_EXITS,       // a chain whose every node also jumps to the last
  SHAPE_IRREDUCIBLE, // a chain of loops with two entries
  SHAPE_RANDOM,      // a chain whose every node also jumps anywhere but to the entry
  SHAPE_COMB,        // a long path whose first and last quarters branch to the same leaves
  SHAPE_SWITCH,      // one node with nearly all others as successors
  SHAPE_COUNT
} Shape;

const char *shape_name(Shape shape);
// SHAPE_COUNT for an unknown name.
Shape shape_named(const char *name);

// Exactly `node_count` nodes (at least 1), the same on every call. All are reachable and all reach
// the last, which is the only exit. No edge enters node 0. Only the switch has more than two
// successors. A node's first successor has a higher number, so following those always ends.
Graph shape_graph(Arena *arena, Shape shape, uint32_t node_count);

#endif
