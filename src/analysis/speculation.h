// Which `speculate` a guard goes back to. Speculation nests, and can differ from path to path.
#ifndef ANALYSIS_SPECULATION_H
#define ANALYSIS_SPECULATION_H

#include "graph/graph.h"

// What a node does last. A guard's second edge is the one that aborts.
typedef enum { STEP_PLAIN, STEP_SPECULATE, STEP_COMMIT, STEP_GUARD } SpeculationStep;

// For each guard, the nodes whose speculation can be the innermost open one there.
NodeLists speculations_at_guards(Arena *arena, Arena *scratch, const Graph *graph,
                                 const uint8_t *steps);

#endif
