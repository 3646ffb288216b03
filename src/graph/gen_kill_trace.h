// A problem of gen_kill.h solved as the textbook does it, with a whole set at each node, and with
// a record of every visit. For watching; gen_kill_solve finds the same answer far faster.
#ifndef GRAPH_GEN_KILL_TRACE_H
#define GRAPH_GEN_KILL_TRACE_H

#include "graph/gen_kill.h"

// The sets have a bit for each item of the solution.
typedef struct {
  Node node;
  const BitWord *input;
  const BitWord *earlier_output, *output; // the same pointer if nothing changed
  NodeSpan queued;                        // the successors that were not waiting already
} GenKillVisit;

typedef struct {
  NodeSpan first_worklist; // every reachable node, in the solver's order
  VEC(GenKillVisit) visits;
  bool is_complete; // false if it gave up
} GenKillTrace;

// Gives up when it would need more than `most_bytes`.
GenKillTrace gen_kill_trace(Arena *arena, Arena *scratch, const Graph *graph,
                            const GenKill *problem, size_t most_bytes);

#endif
