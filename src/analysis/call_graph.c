// The components are the graph's outermost loops, which the loop forest lists callers first.
#include "analysis/call_graph.h"
#include "graph/loops.h"

static void order_bottom_up(Arena *arena, CallGraph *calls, const LoopForest *forest) {
  uint32_t count = forest->members.count;
  Node *order = NEW_ARRAY(arena, Node, count);
  uint32_t *component = NEW_IDS(arena, calls->graph.node_count);
  BitWord *recursive = bitset_new(arena, calls->graph.node_count);
  for (uint32_t first = 0, end; first < count; first = end) {
    LoopId loop = forest->innermost[forest->members.at[first]];
    end = first + (loop == NONE ? 1 : forest->loops[loop].member_count);
    for (uint32_t i = first; i < end; i++) {
      Node symbol = order[count - 1 - i] = forest->members.at[i];
      component[symbol] = count - end;
      if (loop != NONE) bitset_add(recursive, symbol);
    }
  }
  calls->bottom_up = (NodeSpan){order, count};
  calls->component = component;
  calls->recursive = recursive;
}

CallGraph call_graph_from_arcs(Arena *arena, Arena *scratch, uint32_t node_count,
                               const ArcVec *arcs, NodeSpan defined) {
  NodeLists callees = node_lists_from_arcs(arena, node_count, arcs->at, arcs->count);
  CallGraph calls = {.graph = graph_from_succs(arena, node_count, callees, defined)};
  LoopForest forest = loops_build(scratch, arena, &calls.graph);
  order_bottom_up(arena, &calls, &forest);
  return calls;
}

CallGraph call_graph_build(Arena *arena, Arena *scratch, const Module *module) {
  ArenaMark mark = arena_mark(scratch);
  uint32_t symbol_count = module->symbols.count;
  BitWord *address_taken = bitset_new(arena, symbol_count);
  for (SymbolId id = 0; id < symbol_count; id++)
    if (symbol_at(module, id)->flags & SYMBOL_PINNED) bitset_add(address_taken, id);
  Node *defined = NEW_ARRAY(arena, Node, module->functions.count);
  ArcVec arcs = {0};
  for (uint32_t i = 0; i < module->functions.count; i++) {
    defined[i] = module->functions.at[i]->symbol;
    const References *references = function_references(scratch, module->functions.at[i]);
    FOR_EACH(const Reference, use, *references) {
      if (use->call == NONE)
        bitset_add(address_taken, use->symbol);
      else if (symbol_at(module, use->symbol)->body)
        vec_push(scratch, &arcs, (Arc){defined[i], use->symbol});
    }
  }
  CallGraph calls = call_graph_from_arcs(arena, scratch, symbol_count, &arcs,
                                         (NodeSpan){defined, module->functions.count});
  calls.address_taken = address_taken;
  arena_release(scratch, mark);
  return calls;
}

NodeSpan call_component(const CallGraph *calls, uint32_t start) {
  uint32_t end = start + 1;
  while (end < calls->bottom_up.count && calls->component[calls->bottom_up.at[end]] == start) end++;
  return (NodeSpan){calls->bottom_up.at + start, end - start};
}
