#include "support/shapes.h"

static const char *const shape_names[SHAPE_COUNT] = {"chain",  "diamonds", "loops",       "nest",
                                                     "ladder", "exits",    "irreducible", "random",
                                                     "comb",   "switch"};

const char *shape_name(Shape shape) { return shape_names[shape]; }

Shape shape_named(const char *name) {
  Shape shape = 0;
  while (shape < SHAPE_COUNT && strcmp(name, shape_names[shape]) != 0) shape++;
  return shape;
}

// Takes the successors of one node after another.
typedef struct {
  Arena *arena;
  uint32_t *starts;
  IdVec items;
} Builder;

static Builder builder_make(Arena *arena, uint32_t node_count) {
  Builder builder = {arena, NEW_ZEROED(arena, uint32_t, node_count + 1), {0}};
  vec_reserve(arena, &builder.items, 2 * (size_t)node_count);
  return builder;
}

static void add_edge(Builder *builder, Node to) { vec_push(builder->arena, &builder->items, to); }

static Graph builder_finish(const Builder *builder, uint32_t node_count) {
  static const Node entry = 0;
  return graph_from_succs(builder->arena, node_count,
                          (NodeLists){builder->starts, builder->items.at}, (NodeSpan){&entry, 1});
}

typedef struct {
  Node first, second; // the second may be NONE
} Successors;

// The path, then the leaves, then the exit.
static Successors comb_successors(Node node, Node last) {
  uint32_t leaves = last / 5, path = last - leaves;
  if (node >= path) return (Successors){last, NONE};
  Node next = node + 1 < path ? node + 1 : last;
  if (node < leaves) return (Successors){next, path + node};
  return (Successors){next, node >= path - leaves ? node + leaves : NONE};
}

// Nodes come in threes, and what is left over at the end is a chain.
static Successors triple_successors(Shape shape, Node node, Node last) {
  uint32_t place = node % 3;
  Node base = node - place;
  if (base + 3 > last) return (Successors){node + 1, NONE};
  if (shape == SHAPE_LOOPS) return (Successors){node + 1, place == 2 ? base + 1 : NONE};
  if (place == 0) return (Successors){base + 1, base + 2};
  return (Successors){base + 3, shape == SHAPE_IRREDUCIBLE ? base + 3 - place : NONE};
}

static Successors successors(Shape shape, Node node, Node last, Random *random) {
  Node next = node + 1;
  switch (shape) {
  case SHAPE_DIAMONDS:
  case SHAPE_LOOPS:
  case SHAPE_IRREDUCIBLE: return triple_successors(shape, node, last);
  case SHAPE_NEST: return (Successors){next, node > last / 2 ? last - node : NONE};
  case SHAPE_LADDER: return (Successors){next, next < last ? next + 1 : NONE};
  case SHAPE_EXITS: return (Successors){next, next < last ? last : NONE};
  case SHAPE_RANDOM: return (Successors){next, 1 + random_below(random, last)};
  case SHAPE_COMB: return comb_successors(node, last);
  case SHAPE_SWITCH: return (Successors){node ? last : next, NONE};
  default: return (Successors){next, NONE};
  }
}

Graph shape_graph(Arena *arena, Shape shape, uint32_t node_count) {
  Builder builder = builder_make(arena, node_count);
  Random random = {node_count};
  Node last = node_count - 1;
  for (Node node = 0; node < last; node++) {
    Successors succs = successors(shape, node, last, &random);
    add_edge(&builder, succs.first);
    if (succs.second != NONE) add_edge(&builder, succs.second);
    if (shape == SHAPE_SWITCH && node == 0)
      for (Node arm = 2; arm < last; arm++) add_edge(&builder, arm);
    builder.starts[node + 1] = builder.items.count;
  }
  builder.starts[node_count] = builder.items.count;
  return builder_finish(&builder, node_count);
}
