// Callees go first. Functions that call each other are first assumed to do nothing, and then
// summarised again until that changes no more.
#include "analysis/summary.h"
#include "pass/call/unique_params.h"

enum { LARGEST_CYCLE = 16, MOST_ITERATIONS = 8 };

typedef struct {
  PassRun *run;
  CallTraits *traits; // by symbol
  bool changed;
} Inference;

static Summary summary_of(const Inference *inference, SymbolId id) {
  const Symbol *symbol = symbol_at(inference->run->module, id);
  return (Summary){symbol->effects, inference->traits[id], symbol->uncaptured_params,
                   symbol->unwritten_params};
}

// Records what either summary rules out. Returns whether that differs from what was recorded.
static bool record(Inference *inference, SymbolId id, Summary stated, Summary found) {
  Symbol *symbol = symbol_at(inference->run->module, id);
  Summary old = summary_of(inference, id);
  symbol->effects = stated.effects & (found.effects | EFFECT_CONVERGENT);
  symbol->uncaptured_params = stated.uncaptured_params | found.uncaptured_params;
  symbol->unwritten_params = stated.unwritten_params | found.unwritten_params;
  inference->traits[id] = found.traits;
  return old.effects != symbol->effects || old.traits != found.traits ||
         old.uncaptured_params != symbol->uncaptured_params ||
         old.unwritten_params != symbol->unwritten_params;
}

static bool update(Inference *inference, SymbolId id, Summary stated, bool is_recursive) {
  const PassRun *run = inference->run;
  if (!can_trust_body(run, id)) return false;
  Summary found =
      summarise_function(run->scratch, symbol_at(run->module, id)->body, inference->traits);
  if (is_recursive) found.effects |= EFFECT_MAY_STOP;
  return record(inference, id, stated, found);
}

// False if it did not settle, and all is as it was.
static bool solve_cycle(Inference *inference, NodeSpan cycle) {
  static const Summary hope = {0, CALL_ARGUMENT_MEMORY_ONLY | CALL_WRITES_ARGUMENTS_ONLY,
                               UINT64_MAX, UINT64_MAX};
  Summary stated[LARGEST_CYCLE];
  if (cycle.count > LARGEST_CYCLE) return false;
  for (uint32_t i = 0; i < cycle.count; i++) {
    stated[i] = summary_of(inference, cycle.at[i]);
    if (can_trust_body(inference->run, cycle.at[i]))
      record(inference, cycle.at[i], stated[i], hope);
  }
  for (unsigned iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    bool changed = false;
    for (uint32_t i = 0; i < cycle.count; i++)
      changed |= update(inference, cycle.at[i], stated[i], true);
    if (!changed) return true;
  }
  for (uint32_t i = 0; i < cycle.count; i++) record(inference, cycle.at[i], stated[i], stated[i]);
  return false;
}

static void refine_calls(Inference *inference, SymbolId caller) {
  Module *module = inference->run->module;
  Function *fn = symbol_at(module, caller)->body;
  if (!pass_may_change(inference->run, fn)) return;
  const References *references = function_references(inference->run->scratch, fn);
  FOR_EACH(const Reference, use, *references) {
    if (use->call == NONE) continue;
    Inst *call = inst_at(fn, use->call);
    const Function *body =
        use->is_plain ? symbol_at(module, use->symbol)->body : callee_body(fn, call);
    if (!body || body->flags & FUNCTION_SPECIAL_CALLS) continue;
    Effects effects =
        call->effects & (symbol_at(module, body->symbol)->effects | EFFECT_CONVERGENT);
    CallTraits traits = call->detail | inference->traits[body->symbol];
    if (effects == call->effects && traits == call->detail) continue;
    call->effects = effects;
    call->detail = traits;
    pass_touch(fn);
    inference->changed = true;
  }
}

static void describe(const Inference *inference, SymbolId id) {
  PassRun run = *inference->run;
  Summary summary = summary_of(inference, id);
  run.fn = symbol_at(run.module, id)->body;
  if (!pass_may_change(&run, run.fn)) return;
  if (symbol_at(run.module, id)->flags & (SYMBOL_REPLACEABLE | SYMBOL_INEXACT)) {
    REMARK(&run, NONE, "inferred nothing about %F: the linker may pick another body", run.fn);
    return;
  }
  bool is_confined =
      (summary.traits & (CALL_ARGUMENT_MEMORY_ONLY | CALL_SETS_ERRNO)) == CALL_ARGUMENT_MEMORY_ONLY;
  if (summary.effects & EFFECT_WRITES && !is_confined) return;
  const char *verb = summary.effects & EFFECT_WRITES ? "touches" : "only reads";
  const char *object = is_confined ? "memory that it is handed" : "memory";
  if (!(summary.effects & (EFFECT_READS | EFFECT_WRITES))) {
    verb = "touches";
    object = "no memory of its caller";
  } else if (summary.effects & EFFECT_WRITES) {
    object = "only memory that it is handed or makes";
  }
  REMARK(&run, NONE, "%F %s %s%s%s", run.fn, verb, object,
         summary.effects & EFFECT_ORDERED ? ", but has other effects" : "",
         summary.effects & EFFECT_MAY_STOP ? "; it may not return" : "");
}

static void infer_component(Inference *inference, NodeSpan component, bool is_recursive) {
  FOR_EACH(const Node, id, component) refine_calls(inference, *id);
  if (!is_recursive || !solve_cycle(inference, component))
    FOR_EACH(const Node, id, component)
      update(inference, *id, summary_of(inference, *id), is_recursive);
  FOR_EACH(const Node, id, component) {
    if (is_recursive) refine_calls(inference, *id);
    if (inference->run->observer->remark) describe(inference, *id);
  }
}

static bool run_infer_effects(PassRun *run) {
  CallGraph calls = call_graph_build(run->scratch, run->spare, run->module);
  Inference inference = {
      .run = run, .traits = NEW_ZEROED(run->scratch, CallTraits, run->module->symbols.count)};
  for (uint32_t start = 0; start < calls.bottom_up.count;) {
    NodeSpan component = call_component(&calls, start);
    infer_component(&inference, component, bitset_has(calls.recursive, component.at[0]));
    start += component.count;
  }
  return mark_unique_params(run, &calls) || inference.changed;
}

const Pass pass_infer_effects = {
    .name = "infer-effects",
    .summary = "work out what each function can do, and tell its calls",
    .textbook_name = "side-effect analysis",
    .llvm_name = "function-attrs",
    .description =
        "Finds, callees first, whether a function reads or writes memory, only that of its "
        "arguments, keeps a pointer that it is given, returns new memory, prints, unwinds or may "
        "not return. A loop or recursion counts as possibly endless. Other passes can then merge, "
        "hoist or remove its calls, and move loads past them. Then, callers first, it finds the "
        "pointer parameters that never share their memory with anything else in the callee. A body "
        "that the linker may replace "
        "is not relied on. The program's text stays as it is.",
    .form = FORM_SSA,
    .run_on_module = run_infer_effects,
};
