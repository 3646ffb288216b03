// The graph that facts flow on. It is the CFG, except where an edge does not carry the state at
// the end of its block: there, blocks are cut into segments, and nodes are put on edges.
//
// - An invoke's result exists on its normal edge only, so the other leaves from before it.
// - A failed guard restores variables. They come by way of a rollback node from the matching
//   `speculate`. What is not restored comes by way of an abort node from the guard itself.
#ifndef ANALYSIS_FLOW_GRAPH_H
#define ANALYSIS_FLOW_GRAPH_H

#include "graph/graph.h"
#include "ir/function.h"

// A run of instructions within a block. It can be empty.
typedef struct {
  InstId first, end; // `end` is the instruction after the last, or NONE
  Node next;         // the block's next segment, or NONE
} Segment;

// A guard inside a speculation. Outside one, its edge is an ordinary edge.
typedef struct {
  Node guard, abort, rollback;
} Abort;

enum {
  FLOW_CUTS_EVERYWHERE = 1 << 0, // each instruction ends a segment
  FLOW_CUTS_INVOKES = 1 << 1,
  FLOW_HAS_ABORTS = 1 << 2,
  FLOW_HAS_ROLLBACKS = 1 << 3
};

// A block's first segment is the node with the block's id.
typedef struct {
  Graph graph;
  const Segment *segments;
  const Node *last_segment; // for each block
  VEC(Abort) aborts;
  const Node *rollback_of; // for each block, that of its guard, or NONE; null without speculation
  unsigned features;
} FlowGraph;

// `cfg` is function_graph(fn). Without one of the last two `features`, those nodes have no edges.
FlowGraph flow_graph_build(Arena *arena, Arena *scratch, const Function *fn, const Graph *cfg,
                           unsigned features);

// The node whose variables arrive over an edge, for the phis there.
Node flow_edge_source(const FlowGraph *flow, Edge from);

// What a node is, for people.
typedef struct {
  BlockId block;    // NONE for one that was removed
  const char *part; // such as "a later part"; null for the start of the block
} FlowPlace;

const FlowPlace *flow_places(Arena *arena, const Function *fn, const FlowGraph *flow);

#define FOR_SEGMENTS(node, flow, block)                                                            \
  for (Node node = block; node != NONE; node = (flow)->segments[node].next)
#define FOR_SEGMENT_INSTS(id, fn, segment)                                                         \
  for (InstId id = (segment).first; id != (segment).end; id = inst_at(fn, id)->next)

#endif
