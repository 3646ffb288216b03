// The graph that is structured. It differs from the function's in three ways: blocks without code
// are passed by, an edge with moves of its own is a node, and a switch seldom has a successor
// twice.
#ifndef TARGET_WASM_ROUTES_H
#define TARGET_WASM_ROUTES_H

#include "target/wasm/coder.h"

typedef struct {
  Graph graph;       // its first nodes are the blocks
  VEC(Edge) edges;   // of the other nodes
  uint32_t **arm_of; // for a block that ends in a switch: each successor's index in the graph
} Routes;

Routes find_routes(const Coder *coder);

#endif
