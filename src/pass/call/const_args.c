// Callers go first, so that a constant is handed down a whole chain of calls in one sweep.
#include "analysis/address.h"
#include "pass/call/call_sites.h"

// Whether the callee may name the constant itself.
static bool can_hand_down(const PassRun *run, const Function *fn, CallSite site, ValueId argument) {
  const Function *caller = site.caller;
  if (value_is_constant(caller, argument)) return true;
  SymbolId symbol = global_behind(caller, run->scratch, argument, &(int64_t){0});
  // Any other literal may divide, or name a label.
  if (symbol == NONE)
    return value_at(caller, argument)->kind == VALUE_LITERAL &&
           value_at(caller, argument)->flags & VALUE_ALL_ZEROS;
  return symbol_at(run->module, symbol)->flags & SYMBOL_FUNCTION ||
         !(fn->flags & FUNCTION_NEEDS_POINTERS ||
           inst_at(caller, site.id)->detail & CALLS_BY_ARGUMENTS);
}

// The constant that every call passes at this position, as a value of `fn`; else NONE.
static ValueId common_argument(const PassRun *run, Function *fn, CallSiteVec calls,
                               uint32_t position) {
  ValueId common = NONE;
  FOR_EACH(const CallSite, site, calls) {
    const Function *caller = site->caller;
    ValueId argument =
        value_behind_const(caller, inst_arg(inst_at(caller, site->id), position + 1));
    if (caller == fn && argument == fn->params.at[position]) continue;
    if (!can_hand_down(run, fn, *site, argument)) return NONE;
    ValueId imported = value_import(fn, caller, argument);
    if (common != NONE && imported != common) return NONE;
    common = imported;
  }
  return common;
}

static bool is_read(const Function *fn, ValueId value) {
  FOR_EACH(const Inst, inst, fn->insts)
    if (inst->block != NONE)
      FOR_ARGS(arg, inst)
        if (*arg == value) return true;
  return false;
}

static bool propagate_arguments(PassRun *run, Function *fn, CallSiteVec calls) {
  enum { MOST_PARAMS = 64 };
  run->fn = fn;
  for (uint32_t i = 0; i < MIN(fn->params.count, MOST_PARAMS); i++) {
    if (fn->by_value && fn->by_value[i].type != NONE) continue;
    ValueId constant = common_argument(run, fn, calls, i), param = fn->params.at[i];
    if (constant == NONE || !is_read(fn, param)) continue;
    REMARK(run, NONE, "every call of %F passes %V for %V", fn, constant, param);
    value_replace(fn, param, constant);
  }
  if (!fn->has_replacements) return false;
  function_apply_replacements(fn);
  pass_touch(fn);
  return true;
}

static ValueId common_result(const Function *fn) {
  ValueId common = NONE;
  FOR_BLOCKS(block, fn) {
    const Inst *last = block_terminator(fn, block);
    if (last->op != OP_RET) continue;
    ValueId result = last->arg_count ? value_behind_const(fn, inst_arg(last, 0)) : NONE;
    if (result == NONE || !value_is_constant(fn, result) || (common != NONE && result != common))
      return NONE;
    common = result;
  }
  return common;
}

// The manager applies the replacements.
static bool propagate_result(PassRun *run, const Function *fn, CallSiteVec calls) {
  ValueId result = calls.count && fn->return_type != TYPE_VOID ? common_result(fn) : NONE;
  if (result == NONE) return false;
  FOR_EACH(const CallSite, site, calls) {
    Function *caller = run->fn = site->caller;
    ValueId old = inst_at(caller, site->id)->dest, constant = value_import(caller, fn, result);
    REMARK(run, site->id, "%F always returns %V", fn, constant);
    inst_set_dest(caller, site->id, value_new_version(caller, old));
    value_replace(caller, old, constant);
    pass_touch(caller);
  }
  return true;
}

static bool run_const_args(PassRun *run) {
  CallSites sites;
  if (!call_sites_find(run, &sites)) return false;
  bool changed = false;
  NodeSpan order = sites.graph.bottom_up;
  for (uint32_t i = order.count; i--;)
    if (has_only_known_calls(run, &sites, order.at[i]))
      changed |= propagate_arguments(run, symbol_at(run->module, order.at[i])->body,
                                     sites.of[order.at[i]]);
  FOR_EACH(const Node, symbol, order)
    changed |= propagate_result(run, symbol_at(run->module, *symbol)->body, sites.of[*symbol]);
  return changed;
}

const Pass pass_const_args = {
    .name = "const-args",
    .summary = "propagate constants into and out of calls",
    .textbook_name = "interprocedural constant propagation",
    .llvm_name = "ipsccp",
    .description = "A parameter of an internal function becomes the constant that all its calls "
                   "pass, and the result of a call becomes the constant that the function always "
                   "returns.",
    .form = FORM_SSA,
    .run_on_module = run_const_args,
};
