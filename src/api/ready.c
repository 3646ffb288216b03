#include "api/ready.h"
#include "api/attachments.h"
#include "api/handles.h"
#include "ir/verify.h"
#include "pass/edit/ssa_build.h"
#include "pass/table.h"

bool are_strings(const char *const *strings, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!strings || !strings[i]) return false;
  return true;
}

// A front end need not end the blocks that follow a `return`.
static void drop_dead_ends(Function *fn, Arena *scratch) {
  bool has_unfinished = false;
  FOR_BLOCKS(block, fn) has_unfinished |= !block_is_finished(fn, block);
  if (!has_unfinished) return;
  BitWord *reached = bitset_new(scratch, fn->blocks.count);
  IdVec pending = {0};
  for (vec_push(scratch, &pending, fn->entry); pending.count;) {
    BlockId block = vec_pop(&pending);
    if (!block_is_finished(fn, block)) return;
    FOR_EACH(const Edge, edge, block_at(fn, block)->succs)
      if (bitset_insert(reached, edge->block)) vec_push(scratch, &pending, edge->block);
  }
  function_remove_unreachable(fn, scratch);
}

// Only the front end's variables get phis. Any other value must dominate its uses as it is.
static void resolve_variables(Function *fn, Arena *scratch, Arena *spare) {
  Analyses analyses = analyses_make(fn, spare, scratch);
  BitWord *variables = bitset_new(scratch, fn->values.count);
  for (ValueId id = 0; id < fn->values.count; id++)
    if (value_at(fn, id)->kind == VALUE_VARIABLE && value_at(fn, id)->def == NONE)
      bitset_add(variables, id);
  FOR_EACH(const Inst, inst, fn->insts)
    if (inst->op == OP_COPY) bitset_add(variables, inst->dest);
  PassRun run = {.pass = &pass_ssa,
                 .module = fn->module,
                 .fn = fn,
                 .scratch = scratch,
                 .analyses = &analyses,
                 .spare = spare,
                 .options = &(sl_pass_options){0},
                 .observer = &(PassObserver){0}};
  ssa_rebuild(&run, variables);
  fn->version++;
}

bool function_recheck(Function *fn, Arena *scratch, const char *when) {
  function_apply_replacements(fn);
  if (is_typed(fn->module) && !fn->syntax) drop_dead_ends(fn, scratch);
  if (!function_verify(fn, scratch, when)) return false;
  if (is_typed(fn->module) && !(fn->flags & FUNCTION_SSA)) {
    Trap trap;
    if (TRAP_SET(fn->module->context, &trap)) resolve_variables(fn, scratch, &trap.scratch);
    trap_propagate(&trap);
    if (!function_verify(fn, scratch, when)) return false;
  }
  fn->flags &= ~FUNCTION_UNVERIFIED;
  return true;
}

typedef struct {
  Function *const *functions;
  bool only_edited;
} Checking;

static void check_function(void *job, uint32_t index, Worker *worker) {
  const Checking *checking = job;
  Function *fn = checking->functions[index];
  if ((!checking->only_edited || fn->flags & FUNCTION_UNVERIFIED) &&
      !function_recheck(fn, worker->scratch, NULL))
    trap_raise(fn->module->context, SL_ERROR_INVALID);
}

static void check_functions(Module *module, Checking checking, uint32_t count) {
  size_t weight = 0;
  for (uint32_t i = 0; i < count; i++)
    if (!checking.only_edited || checking.functions[i]->flags & FUNCTION_UNVERIFIED)
      weight += checking.functions[i]->insts.count + 1;
  if (weight) parallel_for(module->context, count, weight, check_function, &checking);
}

static void check_declarations(const Module *module) {
  for (SymbolId id = 0; module->entry_point && id < module->symbols.count; id++) {
    const Symbol *symbol = symbol_at(module, id);
    uint32_t flags = symbol->flags & (SYMBOL_FUNCTION | SYMBOL_DISCARDABLE | SYMBOL_REMOVED);
    if (flags == (SYMBOL_FUNCTION | SYMBOL_DISCARDABLE) && !symbol->body && is_typed(module) &&
        !llvm_symbol_was_read(module, id))
      fail(module->context, SL_ERROR_INVALID, "@%.*s is internal, but has no body",
           STR_ARGS(symbol->name));
  }
}

// A null `only` stands for all functions, and the module itself.
static sl_status verify(Module *module, Function *only, bool only_edited) {
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    if (!only) check_declarations(module);
    check_functions(module, (Checking){only ? &only : module->functions.at, only_edited},
                    only ? 1 : module->functions.count);
  }
  if (trap.status == SL_ERROR_MEMORY && module->entry_point && is_typed(module))
    module->broken = true;
  return trap_clear(&trap);
}

sl_status module_ready_to_stream(Module *module) {
  if (!module || module->broken || callback_of(module) != CALLBACK_NONE) return SL_ERROR_ARGUMENT;
  return verify(module, NULL, true);
}

sl_status module_ready(Module *module) {
  return module && module->streaming ? SL_ERROR_ARGUMENT : module_ready_to_stream(module);
}

sl_status modules_ready(Module *const *modules, size_t count) {
  sl_status status = modules && count && count < NONE ? SL_OK : SL_ERROR_ARGUMENT;
  for (size_t i = 0; i < count && status == SL_OK; i++) {
    status = module_ready(modules[i]);
    if (status == SL_OK && modules[i]->context != modules[0]->context) status = SL_ERROR_ARGUMENT;
  }
  return status;
}

sl_status sl_function_verify(sl_function *function) {
  return has_function(function) ? verify(function->module, function, false) : SL_ERROR_ARGUMENT;
}

sl_status sl_module_verify(sl_module *module) {
  if (!module || module->broken || module->streaming) return SL_ERROR_ARGUMENT;
  return verify(module, NULL, false);
}
