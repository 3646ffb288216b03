#include "analysis/program_calls.h"
#include "graph/order.h"

typedef struct {
  Arena *arena, *scratch;
  ModuleSpan modules;
  Node **node_of; // for each module, for each symbol
  VEC(const Symbol *) symbols;
  Interner shared_names;
  IdVec shared_nodes; // for each of those names
} Linker;

// A language that the interpreter runs has imports in place of a linker.
static bool stands_alone(const Module *module) { return module->language->runnable; }

static bool may_be_duplicated(const Symbol *symbol) {
  return symbol->flags & (SYMBOL_INEXACT | SYMBOL_REPLACEABLE);
}

static bool is_private(const Symbol *symbol) {
  return symbol->flags & SYMBOL_DISCARDABLE && !may_be_duplicated(symbol);
}

static Node add_node(Linker *linker, const Symbol *symbol) {
  vec_push(linker->arena, &linker->symbols, symbol);
  return linker->symbols.count - 1;
}

// The function that an alias is another name for, as C++ has for constructors; or NONE.
static SymbolId function_behind(const Module *module, const Symbol *alias) {
  enum { LONGEST_CHAIN = 16 };
  for (unsigned steps = 0; steps < LONGEST_CHAIN && alias->flags & SYMBOL_ALIAS; steps++) {
    SymbolId id = alias->row && !alias->row->alias_offset ? alias->row->aliasee : NONE;
    if (id == NONE || (alias = symbol_at(module, id))->body) return id;
  }
  return NONE;
}

// Two strong definitions of one name stay apart: the files are then of different programs.
static Node link_symbol(Linker *linker, const Module *module, const Symbol *symbol) {
  if (linker->modules.count == 1 || stands_alone(module) || is_private(symbol))
    return add_node(linker, symbol);
  uint32_t name = intern(linker->scratch, &linker->shared_names, symbol->name);
  if (name == linker->shared_nodes.count) {
    Node node = add_node(linker, symbol);
    vec_push(linker->scratch, &linker->shared_nodes, node);
    return node;
  }
  Node node = linker->shared_nodes.at[name];
  const Symbol **known = &linker->symbols.at[node];
  if (!symbol->body || ((*known)->body && may_be_duplicated(symbol))) return node;
  if ((*known)->body && !may_be_duplicated(*known)) return add_node(linker, symbol);
  *known = symbol;
  return node;
}

// Whatever names an alias names its function, unless some module has a body for that name.
static void follow_aliases(Linker *linker) {
  Node *function_of = NEW_IDS(linker->scratch, linker->symbols.count);
  for (uint32_t i = 0; i < linker->modules.count; i++) {
    const Module *module = linker->modules.at[i];
    for (SymbolId id = 0; id < module->symbols.count; id++) {
      SymbolId function = function_behind(module, symbol_at(module, id));
      Node node = linker->node_of[i][id];
      if (function != NONE && !linker->symbols.at[node]->body)
        function_of[node] = linker->node_of[i][function];
    }
  }
  for (uint32_t i = 0; i < linker->modules.count; i++)
    for (SymbolId id = 0; id < linker->modules.at[i]->symbols.count; id++) {
      Node *node = &linker->node_of[i][id];
      if (function_of[*node] != NONE) *node = function_of[*node];
    }
}

static void link_modules(Linker *linker) {
  linker->node_of = NEW_ARRAY(linker->scratch, Node *, linker->modules.count);
  for (uint32_t i = 0; i < linker->modules.count; i++) {
    const Module *module = linker->modules.at[i];
    linker->node_of[i] = NEW_ARRAY(linker->scratch, Node, module->symbols.count);
    for (SymbolId id = 0; id < module->symbols.count; id++)
      linker->node_of[i][id] = link_symbol(linker, module, symbol_at(module, id));
  }
  follow_aliases(linker);
}

typedef struct {
  ArcVec calls, mentions;
  IdVec defined;
  uint32_t *indirect_calls;
  BitWord *address_taken;
  Node *latest_caller; // of each node
} Survey;

static void survey_module(const Linker *linker, uint32_t index, Survey *survey) {
  const Module *module = linker->modules.at[index];
  const Node *node_of = linker->node_of[index];
  FOR_EACH(Function *const, fn, module->functions) {
    Node node = node_of[(*fn)->symbol];
    if (linker->symbols.at[node]->body != *fn) continue; // another module's copy stands for it
    vec_push(linker->arena, &survey->defined, node);
    const References *found = function_references(linker->scratch, *fn);
    survey->indirect_calls[node] = found->indirect_calls;
    FOR_EACH(const Reference, use, *found) {
      Node other = node_of[use->symbol];
      if (use->call == NONE) {
        bitset_add(survey->address_taken, other);
      } else {
        if (symbol_at(module, use->symbol)->intrinsic || survey->latest_caller[other] == node)
          continue;
        survey->latest_caller[other] = node;
        vec_push(linker->scratch, &survey->calls, (Arc){node, other});
      }
      vec_push(linker->scratch, &survey->mentions, (Arc){node, other});
    }
  }
}

static bool is_main(const Symbol *symbol) {
  return symbol->body && str_equal(symbol->name, STR("main"));
}

static bool has_main(const Module *module) {
  SymbolId id = interner_find(&module->symbol_names, STR("main"));
  return id != NONE && is_main(symbol_at(module, id));
}

static NodeSpan find_roots(const Linker *linker, BitWord *address_taken) {
  bool linked_main = false;
  FOR_EACH(const Module *const, module, linker->modules)
    linked_main |= !stands_alone(*module) && has_main(*module);
  IdVec roots = {0};
  BitWord *is_root = bitset_new(linker->scratch, linker->symbols.count);
  for (uint32_t i = 0; i < linker->modules.count; i++) {
    const Module *module = linker->modules.at[i];
    bool is_library = !(stands_alone(module) ? has_main(module) : linked_main);
    for (SymbolId id = 0; id < module->symbols.count; id++) {
      const Symbol *symbol = symbol_at(module, id);
      Node node = linker->node_of[i][id];
      bool is_exported =
          (symbol->body || symbol->flags & SYMBOL_ALIAS) && !(symbol->flags & SYMBOL_DISCARDABLE);
      bool is_pinned = (symbol->flags & (SYMBOL_PINNED | SYMBOL_ONLY_ALIASED)) == SYMBOL_PINNED;
      if (is_pinned) bitset_add(address_taken, node);
      if ((is_pinned || is_main(symbol) || (is_library && is_exported)) &&
          linker->symbols.at[node]->body && bitset_insert(is_root, node))
        vec_push(linker->arena, &roots, node);
    }
  }
  return (NodeSpan){roots.at, roots.count};
}

ProgramCalls program_calls_build(Arena *arena, Arena *scratch, ModuleSpan modules) {
  ArenaMark mark = arena_mark(scratch);
  Linker linker = {arena, scratch, .modules = modules};
  link_modules(&linker);
  uint32_t count = linker.symbols.count;
  Survey survey = {.indirect_calls = NEW_ZEROED(arena, uint32_t, count),
                   .address_taken = bitset_new(arena, count),
                   .latest_caller = NEW_IDS(scratch, count)};
  for (uint32_t i = 0; i < modules.count; i++) survey_module(&linker, i, &survey);
  BitWord *reachable = bitset_new(arena, count);
  ProgramCalls program = {.symbol = linker.symbols.at,
                          .defined = {survey.defined.at, survey.defined.count},
                          .indirect_calls = survey.indirect_calls,
                          .roots = find_roots(&linker, survey.address_taken),
                          .reachable = reachable};
  program.calls = call_graph_from_arcs(arena, scratch, count, &survey.calls, program.defined);
  program.calls.address_taken = survey.address_taken;
  NodeLists mentions =
      node_lists_from_arcs(scratch, count, survey.mentions.at, survey.mentions.count);
  graph_flood(scratch, mentions, program.roots, reachable);
  arena_release(scratch, mark);
  return program;
}
