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

// Null for a graph so large that memory is dearer than searching it again.
static const SearchTree *shared_search(Analyses *analyses) {
  enum { LARGEST_SHARED = 1 << 14 };
  if (analyses->graph.node_count > LARGEST_SHARED) return NULL;
  if (!analyses->has_search)
    analyses->search = search_depth_first(analyses->arena, &analyses->graph);
  analyses->has_search = true;
  return &analyses->search;
}

const Order *analyses_order(Analyses *analyses) {
  const Graph *graph = analyses_graph(analyses);
  if (analyses->has_order) return &analyses->order;
  const SearchTree *search = shared_search(analyses);
  analyses->order = search ? order_from_search(analyses->arena, graph, search)
                           : order_build(analyses->arena, analyses->scratch, graph);
  analyses->has_order = true;
  return &analyses->order;
}

const DomTree *analyses_dominators(Analyses *analyses) {
  const Graph *graph = analyses_graph(analyses);
  if (!analyses->has_dominators)
    analyses->dominators =
        dominators_from_search(analyses->arena, analyses->scratch, graph, shared_search(analyses));
  analyses->has_dominators = true;
  return &analyses->dominators;
}

const LoopForest *analyses_loops(Analyses *analyses) {
  const Graph *graph = analyses_graph(analyses);
  if (!analyses->has_loops)
    analyses->loops =
        loops_from_search(analyses->arena, analyses->scratch, graph, shared_search(analyses));
  analyses->has_loops = true;
  return &analyses->loops;
}

bool analyses_find_loop(Analyses *analyses) {
  if (analyses->fn->entry == analyses->fn->last_block &&
      !block_at(analyses->fn, analyses->fn->entry)->succs.count)
    return false;
  const Graph *graph = analyses_graph(analyses);
  if (analyses->has_loops) return analyses->loops.count;
  if (!analyses->is_known_acyclic)
    analyses->is_known_acyclic = !order_has_cycle(analyses_order(analyses), graph);
  return !analyses->is_known_acyclic;
}

const Frequencies *analyses_frequencies(Analyses *analyses) {
  const LoopForest *forest = analyses_loops(analyses);
  if (!analyses->has_frequencies)
    analyses->frequencies =
        frequencies_estimate(analyses->arena, analyses->fn, &analyses->graph, forest);
  analyses->has_frequencies = true;
  return &analyses->frequencies;
}
