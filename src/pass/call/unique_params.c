// Callers go first, so that what is unique in one can be passed on as such.
#include "pass/call/unique_params.h"
#include "analysis/accesses.h"
#include "analysis/summary.h"

enum { MOST_PARAMS = 32 };

bool can_trust_body(const PassRun *run, SymbolId id) {
  const Symbol *symbol = symbol_at(run->module, id);
  const Function *fn = symbol->body;
  return !(symbol->flags & (SYMBOL_REPLACEABLE | SYMBOL_INEXACT)) && pass_may_change(run, fn) &&
         fn->flags & FUNCTION_SSA && aliases_apply(fn) && !(fn->flags & FUNCTION_SPECIAL_CALLS);
}

// A bit for each parameter. Only a function that writes in loops has enough to gain.
static uint32_t find_candidates(const PassRun *run, const CallGraph *calls, SymbolId id) {
  const Symbol *symbol = symbol_at(run->module, id);
  const Function *fn = symbol->body;
  if (!(symbol->flags & SYMBOL_DISCARDABLE) || !(symbol->effects & EFFECT_WRITES) ||
      bitset_has(calls->address_taken, id) || bitset_has(calls->recursive, id) ||
      !call_count(calls, id) || !can_trust_body(run, id) || fn->params.count > MOST_PARAMS)
    return 0;
  uint32_t candidates = 0;
  for (uint32_t i = 0; i < fn->params.count; i++)
    if (value_type(fn, fn->params.at[i])->kind == KIND_POINTER &&
        symbol->uncaptured_params >> i & 1 &&
        !(value_at(fn, fn->params.at[i])->flags & VALUE_NO_ALIAS))
      candidates |= 1U << i;
  return candidates && may_have_loops(fn) ? candidates : 0;
}

static uint32_t unique_arguments(const Aliases *aliases, const Inst *call) {
  uint32_t unique = 0;
  for (uint32_t i = 1; i < call->arg_count; i++) {
    ValueId family = pointer_family(aliases, inst_arg(call, i));
    unsigned members = 0;
    FOR_ARGS(arg, call) members += pointer_family(aliases, *arg) == family;
    if (members == 1 && !memory_is_shared(family_facts(aliases, family))) unique |= 1U << (i - 1);
  }
  return unique;
}

static void check_calls(const PassRun *run, const CallGraph *calls, Function *fn,
                        uint32_t *candidates) {
  bool is_understood = pass_may_change(run, fn) && fn->flags & FUNCTION_SSA && aliases_apply(fn);
  bool any = false;
  FOR_EACH(const Node, callee, graph_succs(&calls->graph, fn->symbol)) {
    if (!is_understood) candidates[*callee] = 0;
    any |= candidates[*callee] != 0;
  }
  if (!any) return;
  ArenaMark mark = arena_mark(run->scratch);
  Aliases aliases = aliases_build(run->scratch, fn);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *call = inst_at(fn, id);
      const Symbol *callee = inst_callee(fn, call);
      uint32_t *left = callee && callee->body ? &candidates[callee->body->symbol] : NULL;
      if (left && *left) *left &= callee_body(fn, call) ? unique_arguments(&aliases, call) : 0;
    }
  arena_release(run->scratch, mark);
}

static void mark_params(PassRun run, Function *fn, uint32_t unique) {
  run.fn = fn;
  for (uint32_t i = 0; i < MOST_PARAMS; i++) {
    if (!(unique >> i & 1)) continue;
    value_at(fn, fn->params.at[i])->flags |= VALUE_NO_ALIAS;
    REMARK(&run, NONE, "in every call of %F, only %V leads to its memory", fn, fn->params.at[i]);
  }
  pass_touch(fn);
}

bool mark_unique_params(PassRun *run, const CallGraph *calls) {
  uint32_t *candidates = NEW_ZEROED(run->scratch, uint32_t, run->module->symbols.count);
  FOR_EACH(const Node, id, calls->bottom_up) {
    // Its calls are unknown.
    if (symbol_at(run->module, *id)->body->flags & FUNCTION_UNREAD) return false;
    candidates[*id] = find_candidates(run, calls, *id);
  }
  bool changed = false;
  for (uint32_t i = calls->bottom_up.count; i--;) {
    Function *fn = symbol_at(run->module, calls->bottom_up.at[i])->body;
    changed |= candidates[fn->symbol] != 0;
    if (candidates[fn->symbol]) mark_params(*run, fn, candidates[fn->symbol]);
    check_calls(run, calls, fn, candidates);
  }
  return changed;
}
