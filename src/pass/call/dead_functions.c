#include "pass/pass.h"
#include "support/bitset.h"

static bool may_go(const PassRun *run, const Function *fn) {
  uint32_t flags = symbol_at(run->module, fn->symbol)->flags;
  return (flags & (SYMBOL_DISCARDABLE | SYMBOL_PINNED)) == SYMBOL_DISCARDABLE &&
         pass_may_change(run, fn);
}

static void use_symbols_of(PassRun *run, const Function *fn, BitWord *used, IdVec *pending) {
  // A debug record keeps nothing alive, unless its function will be written back as it came.
  bool is_rewritten = fn->flags & FUNCTION_MODIFIED;
  FOR_EACH(Inst, inst, fn->insts) {
    if (inst->block == NONE || (is_rewritten && inst_is(inst, TRAIT_DEBUG))) continue;
    FOR_ARGS(arg, inst) {
      const Value *value = value_at(fn, *arg);
      if (value->kind == VALUE_SYMBOL && bitset_insert(used, value->symbol))
        vec_push(run->scratch, pending, value->symbol);
    }
  }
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
