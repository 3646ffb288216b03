// Callers name a phi's operands by predecessor, where the IR knows them by edge.
#ifndef API_EDGES_H
#define API_EDGES_H

#include "api/handles.h"

// The `like` for edge_add, on a new edge from `from` to `to`: an edge that joins them already, else
// one from the block `like`, else NONE.
uint32_t model_edge(const Function *fn, BlockId from, BlockId to, BlockId like);

#endif
