#include "analysis/cache.h"
#include "ir/cfg.h"

Analyses analyses_make(const Function *fn, Arena *arena, Arena *scratch) {
  arena_reset(arena);
  return (Analyses){.fn = fn, .arena = arena, .scratch = scratch, .cfg_version = fn->cfg_version};
}

// Most functions of a C++ program are one block.
static void describe_lone_block(Analyses *analyses) {
  static const uint32_t zeros[] = {0, 0}, one[] = {1}, none[] = {NONE};
  const NodeSpan block = {zeros, 1};
  analyses->graph = (Graph){1, {zeros, zeros}, {zeros, zeros}, block};
  analyses->order = (Order){block, zeros};
  analyses->dominators = (DomTree){none, block, zeros, one};
  analyses->loops = (LoopForest){.innermost = none, .members = block, .reducible = true};
  analyses->has_order = analyses->has_dominators = analyses->has_loops = true;
}

const Graph *analyses_graph(Analyses *analyses) {
  const Function *fn = analyses->fn;
  if (analyses->cfg_version != fn->cfg_version)
    *analyses = analyses_make(fn, analyses->arena, analyses->scratch);
  if (analyses->has_graph) return &analyses->graph;
  if (fn->blocks.count == 1 && fn->entry == 0 && !block_at(fn, 0)->succs.count)
    describe_lone_block(analyses);
  else
    analyses->graph = function_graph(analyses->arena, fn);
  analyses->has_graph = true;
  return &analyses->graph;
}

const Order *analyses_order(Analyses *analyses) {
  const Graph *graph = analyses_graph(analyses);
  if (!analyses->has_order)
    analyses->order = order_build(analyses->arena, analyses->scratch, graph);
  analyses->has_order = true;
  return &analyses->order;
}

const DomTree *analyses_dominators(Analyses *analyses) {
  const Graph *graph = analyses_graph(analyses);
  if (!analyses->has_dominators)
    analyses->dominators = dominators_build(analyses->arena, analyses->scratch, graph);
  analyses->has_dominators = true;
  return &analyses->dominators;
}

const LoopForest *analyses_loops(Analyses *analyses) {
  const Graph *graph = analyses_graph(analyses);
  if (!analyses->has_loops)
    analyses->loops = loops_build(analyses->arena, analyses->scratch, graph);
  analyses->has_loops = true;
  return &analyses->loops;
}

const Frequencies *analyses_frequencies(Analyses *analyses) {
  const LoopForest *forest = analyses_loops(analyses);
  if (!analyses->has_frequencies)
    analyses->frequencies =
        frequencies_estimate(analyses->arena, analyses->fn, &analyses->graph, forest);
  analyses->has_frequencies = true;
  return &analyses->frequencies;
}
