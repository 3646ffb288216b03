// What graph/ says about one function's blocks, computed when first asked for and kept until its
// edges change. Nodes are block ids.
//
// Results stay readable while the CFG is edited, describing it as it was. The first request after
// an edit frees all of them.
#ifndef ANALYSIS_CACHE_H
#define ANALYSIS_CACHE_H

#include "analysis/frequency.h"
#include "graph/dominators.h"
#include "graph/loops.h"
#include "graph/order.h"
#include "ir/module.h"

typedef struct {
  const Function *fn;
  Arena *arena, *scratch;
  uint32_t cfg_version;
  bool has_graph, has_search, has_order, has_dominators, has_loops, has_frequencies;
  bool is_known_acyclic;
  Graph graph;
  SearchTree search;
  Order order;
  DomTree dominators;
  LoopForest loops;
  Frequencies frequencies;
} Analyses;

// `arena` is for the cache alone, which empties it now and after edits. Worker.spare will do.
Analyses analyses_make(const Function *fn, Arena *arena, Arena *scratch);

const Graph *analyses_graph(Analyses *analyses);
const Order *analyses_order(Analyses *analyses);
const DomTree *analyses_dominators(Analyses *analyses);
const LoopForest *analyses_loops(Analyses *analyses);
// Cheaper than the forest, where there is none.
bool analyses_find_loop(Analyses *analyses);
const Frequencies *analyses_frequencies(Analyses *analyses);

#endif
