#ifndef TESTING_RANDOM_GRAPH_H
#define TESTING_RANDOM_GRAPH_H

#include "graph/graph.h"
#include "testing/random.h"

// From 1 to `max_nodes` nodes with up to `max_succs` successors each, and node 0 as the entry. Many
// of these graphs have irreducible loops, unreachable nodes, edges into the entry, endless loops,
// several exits, self-loops or parallel edges.
Graph random_graph(Arena *arena, Random *random, uint32_t max_nodes, uint32_t max_succs);

#endif
