// How each of the analyses of flow.h states its problem.
#ifndef ANALYSIS_FLOW_PROBLEM_H
#define ANALYSIS_FLOW_PROBLEM_H

#include "analysis/flow.h"

// The causes of kills are the function's values, each for its assignments, and these two after
// them.
enum { CAUSE_ABORT, CAUSE_ROLLBACK, EXTRA_CAUSES };

typedef struct {
  Arena *arena; // lasts until the problem is solved
  const Function *fn;
  const Variables *variables;
  const Graph *cfg;
  const FlowGraph *graph;
  VEC(Fact) facts;
  ArcVec given, generators, causes; // from items
  ArcVec strikes;                   // from nodes to causes
  Node *assigned_in;                // for each variable, the latest node seen to assign it
  size_t
      budget; // of the steps that posing it may take beyond a linear number; 0 once they are spent
} FlowProblem;

static inline void problem_link(FlowProblem *problem, ArcVec *arcs, uint32_t from, uint32_t to) {
  vec_push(problem->arena, arcs, (Arc){from, to});
}

// Records that `node` assigns `variable`, which may be NONE. Says whether that is news.
static inline bool problem_assign(FlowProblem *problem, Node node, ValueId variable) {
  if (variable == NONE || problem->assigned_in[variable] == node) return false;
  problem->assigned_in[variable] = node;
  problem_link(problem, &problem->strikes, node, variable);
  return true;
}

void pose_liveness(FlowProblem *problem);
void pose_reaching(FlowProblem *problem);
void pose_available(FlowProblem *problem);
// `scratch` is left as it was found.
void pose_busy(FlowProblem *problem, Arena *scratch);

#endif
