#include "pass/walk.h"
#include "graph/order.h"
#include "support/sort.h"

// Nobody waits for a larger function that has several calls: it would not be inlined anyway.
enum { LARGEST_AWAITED = 1000, LARGEST_IN_CYCLE = 400 };

typedef struct {
  const Module *module;
  const CallGraph *calls;
  Arena *arena;
  uint32_t *sizes; // by symbol
  BitWord *is_wanted;
} Planner;

static bool goes_first(const CallGraph *calls, const Function *fn) {
  return fn->flags & FUNCTION_ALWAYS_INLINE || call_count(calls, fn->symbol) == 1;
}

static bool is_worth_awaiting(const Planner *planner, SymbolId caller, SymbolId callee) {
  const CallGraph *calls = planner->calls;
  if (callee == caller || !bitset_has(planner->is_wanted, callee)) return false;
  const Function *body = symbol_at(planner->module, callee)->body;
  return calls->component[callee] != calls->component[caller] || goes_first(calls, body) ||
         planner->sizes[callee] <= LARGEST_IN_CYCLE;
}

// A function whose address is handed on may come to be called directly.
static NodeLists find_needs(const Planner *planner) {
  const Module *module = planner->module;
  Arena *arena = planner->arena;
  ArcVec arcs = {0};
  SymbolId *latest_user = NEW_IDS(arena, module->symbols.count);
  FOR_EACH(Function *const, each, module->functions) {
    const Function *fn = *each;
    const References *references = function_references(arena, fn);
    FOR_EACH(const Reference, use, *references)
      if (latest_user[use->symbol] != fn->symbol &&
          is_worth_awaiting(planner, fn->symbol, use->symbol)) {
        latest_user[use->symbol] = fn->symbol;
        vec_push(arena, &arcs, (Arc){fn->symbol, use->symbol});
      }
  }
  return node_lists_from_arcs(arena, module->symbols.count, arcs.at, arcs.count);
}

// A search finishes its root last, so that a cycle is cut at the calls of its largest function.
static NodeSpan largest_first(const Planner *planner) {
  const Module *module = planner->module;
  Arena *arena = planner->arena;
  uint32_t count = module->functions.count;
  Keyed *keyed = NEW_ARRAY(arena, Keyed, count);
  for (uint32_t i = 0; i < count; i++) {
    const Function *fn = module->functions.at[i];
    keyed[i] = (Keyed){
        goes_first(planner->calls, fn) ? 0 : -1 - (int64_t)planner->sizes[fn->symbol], fn->symbol};
  }
  sort_keyed(arena, keyed, count);
  Node *roots = NEW_ARRAY(arena, Node, count);
  for (uint32_t i = 0; i < count; i++) roots[i] = keyed[i].id;
  return (NodeSpan){roots, count};
}

// By the time at which each could start if there were threads enough, so that few have to wait.
static const Keyed *by_earliest_start(const Planner *planner, const Graph *needs,
                                      NodeSpan callers_first) {
  Arena *arena = planner->arena;
  uint32_t *finish = NEW_ZEROED(arena, uint32_t, needs->node_count);
  Keyed *keyed = NEW_ARRAY(arena, Keyed, callers_first.count);
  for (uint32_t i = 0; i < callers_first.count; i++) {
    SymbolId symbol = callers_first.at[callers_first.count - 1 - i];
    uint32_t start = 0;
    FOR_EACH(const Node, callee, graph_succs(needs, symbol)) start = MAX(start, finish[*callee]);
    finish[symbol] = start + planner->sizes[symbol] + 1;
    keyed[i] = (Keyed){start, symbol};
  }
  sort_keyed(arena, keyed, callers_first.count);
  return keyed;
}

Walk *walk_plan(Arena *arena, Arena *scratch, const Module *module) {
  uint32_t count = module->functions.count, symbol_count = module->symbols.count;
  Node *order = NEW_ARRAY(arena, Node, count);
  Walk *walk = NEW(arena, Walk);
  walk->calls = call_graph_build(arena, scratch, module);
  walk->order = (NodeSpan){order, count};
  walk->position = NEW_IDS(arena, symbol_count);
  walk->is_left = NEW_ZEROED(arena, bool, symbol_count);
  walk->notes = NEW_ZEROED(arena, void *, symbol_count);
  Planner planner = {module, &walk->calls, scratch, NEW_ARRAY(scratch, uint32_t, symbol_count),
                     bitset_new(arena, symbol_count)};
  BitWord *is_barred = bitset_new(arena, symbol_count);
  walk->is_barred = is_barred;
  walk->is_wanted = planner.is_wanted;
  FOR_EACH(Function *const, each, module->functions) {
    const Function *fn = *each;
    uint32_t size = planner.sizes[fn->symbol] = function_references(scratch, fn)->size;
    if (fn->flags & FUNCTION_NO_INLINE)
      bitset_add(is_barred, fn->symbol);
    else if (size <= LARGEST_AWAITED || goes_first(&walk->calls, fn))
      bitset_add(planner.is_wanted, fn->symbol);
  }
  Graph needs =
      graph_from_succs(scratch, symbol_count, find_needs(&planner), largest_first(&planner));
  NodeSpan callers_first = order_build(scratch, arena, &needs).reverse_postorder;
  const Keyed *keyed = by_earliest_start(&planner, &needs, callers_first);
  for (uint32_t i = 0; i < count; i++) walk->position[order[i] = keyed[i].id] = i;
  return walk;
}
