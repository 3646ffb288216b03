// The components are the graph's outermost loops, which the loop forest lists callers first.
#include "analysis/call_graph.h"
#include "graph/loops.h"
#include "ir/value.h"

static bool is_inline_assembly(const Function *fn, const Value *callee) {
  return callee->kind == VALUE_LITERAL &&
         str_starts_with(name_text(fn, callee->literal), STR("asm"));
}

void references_find(Arena *arena, const Function *fn, References *found) {
  found->called.count = found->mentioned.count = found->indirect_calls = 0;
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE || inst_is(inst, TRAIT_DEBUG)) continue;
    const ValueId *callee = inst_is_call(inst) ? inst_args(inst) : NULL;
    FOR_ARGS(arg, inst) {
      const Value *value = value_at(fn, *arg);
      if (value->kind != VALUE_SYMBOL)
        found->indirect_calls += arg == callee && !is_inline_assembly(fn, value);
      else if (arg == callee)
        vec_push(arena, &found->called, value->symbol);
      else
        vec_push(arena, &found->mentioned, value->symbol);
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
  References found = {0};
  for (uint32_t i = 0; i < module->functions.count; i++) {
    defined[i] = module->functions.at[i]->symbol;
    references_find(scratch, module->functions.at[i], &found);
    FOR_EACH(const SymbolId, id, found.mentioned) bitset_add(address_taken, *id);
    FOR_EACH(const SymbolId, id, found.called)
      if (symbol_at(module, *id)->body) vec_push(scratch, &arcs, (Arc){defined[i], *id});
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
