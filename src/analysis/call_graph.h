// Who calls whom. Nodes are symbol ids. It describes the module as it was when it was built.
#ifndef ANALYSIS_CALL_GRAPH_H
#define ANALYSIS_CALL_GRAPH_H

#include "analysis/references.h"
#include "graph/graph.h"
#include "support/bitset.h"

typedef struct {
  // An edge for each direct call of a function that has a body, so that the number of a
  // function's predecessors is the number of its calls.
  Graph graph;
  // The functions with bodies, callees first. Those that can call each other are one run.
  NodeSpan bottom_up;
  const uint32_t *component; // for each of them, where its run starts in `bottom_up`
  const BitWord *recursive;  // it can reach itself by direct calls
  // Used otherwise than as a callee: by an instruction, or by text that the IR does not model.
  const BitWord *address_taken;
} CallGraph;

// `scratch` must be another arena than `arena`, and is left as it was found.
CallGraph call_graph_build(Arena *arena, Arena *scratch, const Module *module);

// All but `address_taken`, for nodes that the caller numbers. It borrows `defined`.
CallGraph call_graph_from_arcs(Arena *arena, Arena *scratch, uint32_t node_count,
                               const ArcVec *arcs, NodeSpan defined);

static inline uint32_t call_count(const CallGraph *calls, SymbolId callee) {
  return graph_preds(&calls->graph, callee).count;
}

// The run of `bottom_up` that starts at `start`.
NodeSpan call_component(const CallGraph *calls, uint32_t start);

#endif
