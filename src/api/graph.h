// The inside of sl_graph. Nothing here knows the IR.
#ifndef API_GRAPH_H
#define API_GRAPH_H

#include "graph/frontiers.h"
#include "graph/loop_edges.h"
#include "graph/post_dominators.h"
#include <sluice/graph.h>

enum { GRAPH_SIZE_LIMIT = 1 << 30 };

struct sl_dominators {
  sl_graph *owner;
  const Graph *graph; // reversed, for post-dominators
  DomTree tree;
  NodeLists children, frontiers;
  DomAncestry ancestry;
  FrontierIndex *frontier_index;
};

typedef struct {
  Endings endings;
  Graph reversed;
  IdVec unreachable, never_exiting;
} GraphEnds;

// Each is zero until it is first asked for.
typedef struct {
  sl_dominators *dominators, *post_dominators;
  const LoopForest *loops;
  const LoopEdges *loop_edges;
  const GraphEnds *ends;
  const NodeSpan *depth_first_orders; // by sl_order
  const void *structure;
} GraphResults;

struct sl_graph {
  sl_context *context;
  Arena arena, scratch;
  Graph graph;
  NodeSpan exits; // with a null `at`, the nodes without successors
  GraphResults results;
};

// Runs `work` under a trap, and frees what it put in the scratch arena. A result goes in the
// graph's arena, and is stored only once it is complete.
sl_status graph_try(sl_graph *graph, void (*work)(sl_graph *graph, void *data), void *data);

// Has `work` compute `result` if that is still zero, and returns from the caller if it fails.
#define GRAPH_ENSURE(graph, result, work, data)                                                    \
  do {                                                                                             \
    sl_status status_ = (result) ? SL_OK : graph_try(graph, work, data);                           \
    if (status_ != SL_OK) return status_;                                                          \
  } while (0)

// Work that fills in one of the results, unless it is there already.
void graph_find_loops(sl_graph *graph, void *data);
void graph_find_endings(sl_graph *graph, void *data);

static inline bool graph_has_node(const sl_graph *graph, sl_node node) {
  return graph && node < graph->graph.node_count;
}
static inline sl_nodes public_nodes(NodeSpan nodes) { return (sl_nodes){nodes.at, nodes.count}; }

// The graph, or for SL_BACKWARD its reverse.
const Graph *graph_going(sl_graph *graph, sl_direction direction);

#endif
