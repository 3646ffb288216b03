// The components are the graph's outermost loops, which the loop forest lists callers first.
#include "analysis/call_graph.h"
#include "graph/loops.h"
#include "ir/value.h"

static void scan_body(Arena *scratch, const Function *fn, ArcVec *arcs, BitWord *address_taken) {
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE || inst_is(inst, TRAIT_DEBUG)) continue;
    const ValueId *callee = inst_is_call(inst) ? inst_args(inst) : NULL;
    FOR_ARGS(arg, inst) {
      const Value *value = value_at(fn, *arg);
      if (value->kind != VALUE_SYMBOL) continue;
      if (arg != callee)
        bitset_add(address_taken, value->symbol);
      else if (symbol_at(fn->module, value->symbol)->body)
        vec_push(scratch, arcs, (Arc){fn->symbol, value->symbol});
    }
  }
}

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
    scan_body(scratch, module->functions.at[i], &arcs, address_taken);
  }
  NodeLists callees = node_lists_from_arcs(arena, symbol_count, arcs.at, arcs.count);
  CallGraph calls = {.graph = graph_from_succs(arena, symbol_count, callees,
                                               (NodeSpan){defined, module->functions.count}),
                     .address_taken = address_taken};
  LoopForest forest = loops_build(scratch, arena, &calls.graph);
  order_bottom_up(arena, &calls, &forest);
  arena_release(scratch, mark);
  return calls;
}

NodeSpan call_component(const CallGraph *calls, uint32_t start) {
  uint32_t end = start + 1;
  while (end < calls->bottom_up.count && calls->component[calls->bottom_up.at[end]] == start) end++;
  return (NodeSpan){calls->bottom_up.at + start, end - start};
}
