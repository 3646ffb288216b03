#include "pass/pass.h"
#include "support/bitset.h"

static bool may_go(const PassRun *run, const Function *fn) {
  uint32_t flags = symbol_at(run->module, fn->symbol)->flags;
  return (flags & (SYMBOL_DISCARDABLE | SYMBOL_PINNED)) == SYMBOL_DISCARDABLE &&
         pass_may_change(run, fn);
}

static void use_symbol(PassRun *run, SymbolId symbol, BitWord *used, IdVec *pending) {
  if (bitset_insert(used, symbol)) vec_push(run->scratch, pending, symbol);
}

static void use_symbols_of(PassRun *run, const Function *fn, BitWord *used, IdVec *pending) {
  const References *references = function_references(run->scratch, fn);
  FOR_EACH(const Reference, use, *references) use_symbol(run, use->symbol, used, pending);
  // A debug record keeps nothing alive, unless its function will be written back as it came.
  if (fn->flags & FUNCTION_MODIFIED) return;
  FOR_CONSTANTS(id, fn)
    if (value_at(fn, id)->kind == VALUE_SYMBOL)
      use_symbol(run, value_at(fn, id)->symbol, used, pending);
}

static bool run_dead_functions(PassRun *run) {
  Module *module = run->module;
  BitWord *used = bitset_new(run->scratch, module->symbols.count);
  IdVec pending = {0};
  FOR_EACH(Function *, fn, module->functions) {
    if ((*fn)->flags & FUNCTION_UNREAD) return false; // it may call anything
    if (may_go(run, *fn)) continue;
    bitset_add(used, (*fn)->symbol);
    vec_push(run->scratch, &pending, (*fn)->symbol);
  }
  if (pending.count == module->functions.count) return false;
  while (pending.count) {
    const Function *body = symbol_at(module, vec_pop(&pending))->body;
    if (body) use_symbols_of(run, body, used, &pending);
  }
  uint32_t before = module->functions.count;
  FOR_EACH(Function *, fn, module->functions) {
    if (bitset_has(used, (*fn)->symbol)) continue;
    run->fn = *fn;
    REMARK(run, NONE, "removed %F: nothing refers to it", *fn);
    symbol_at(module, (*fn)->symbol)->flags |= SYMBOL_REMOVED;
  }
  run->fn = NULL;
  module_sweep_functions(module);
  return module->functions.count != before;
}

const Pass pass_dead_functions = {
    .name = "dead-functions",
    .summary = "remove internal functions that nothing refers to",
    .textbook_name = "dead function elimination",
    .llvm_name = "globaldce",
    .description = "Removes each function that cannot be reached from one that is visible outside "
                   "the module. In a Bril program that is main; a file without main is a library, "
                   "and keeps them all.",
    .run_on_module = run_dead_functions,
};
