// Only this module can name an internal variable, so its functions show all that is done with it.
#include "analysis/alias.h"
#include "analysis/call_graph.h"
#include "pass/pass.h"

// How one function uses one variable.
typedef struct {
  SymbolId user, global;
  PointerFacts facts;
} Mention;

typedef struct {
  PassRun *run;
  BitWord *candidates;
  PointerFacts *facts; // by symbol: of all its mentions
  VEC(Mention) mentions;
} Survey;

static bool is_candidate(const Symbol *symbol) {
  enum {
    SETTLED = SYMBOL_FUNCTION | SYMBOL_ALIAS | SYMBOL_READ_ONLY | SYMBOL_PROVIDED,
    OPEN = SYMBOL_EXPOSED | SYMBOL_REPLACEABLE | SYMBOL_INEXACT
  };
  return (symbol->flags & (SYMBOL_DISCARDABLE | SETTLED | OPEN)) == SYMBOL_DISCARDABLE;
}

static void survey_function(Survey *survey, Function *fn) {
  PassRun *run = survey->run;
  ArenaMark mark = arena_mark(run->spare);
  Aliases aliases = {0};
  FOR_CONSTANTS(id, fn) {
    SymbolId global = global_behind(fn, run->spare, id, &(int64_t){0});
    if (global == NONE || !bitset_has(survey->candidates, global)) continue;
    if (!aliases.fn) aliases = aliases_build(run->spare, fn);
    PointerFacts facts = pointer_facts(&aliases, id);
    if (!pass_may_change(run, fn)) facts |= POINTER_USES;
    survey->facts[global] |= facts;
    vec_push(run->scratch, &survey->mentions, (Mention){fn->symbol, global, facts});
  }
  arena_release(run->spare, mark);
}

static uint32_t flags_from(PointerFacts facts) {
  if (facts & (POINTER_ESCAPES | POINTER_RETURNED)) return 0;
  if (!(facts & POINTER_WRITTEN)) return SYMBOL_READ_ONLY;
  if (facts & POINTER_PASSED) return 0;
  return SYMBOL_CONFINED | (facts & POINTER_OBSERVED ? 0 : SYMBOL_UNREAD);
}

static void describe(const Survey *survey, const Mention *mention, uint32_t flags) {
  PassRun run = *survey->run;
  run.fn = symbol_at(run.module, mention->user)->body;
  Str name = symbol_at(run.module, mention->global)->name;
  Out text = out_to_memory(run.scratch);
  out_printf(&text, "@%.*s%c", STR_ARGS(name), '\0');
  REMARK(&run, NONE, "%s %s", text.begin,
         flags & SYMBOL_READ_ONLY ? "is never written"
         : flags & SYMBOL_UNREAD  ? "is never read"
                                  : "is reached only by its name");
}

// Returns whether anything was learned.
static bool mark_globals(const Survey *survey) {
  Module *module = survey->run->module;
  bool changed = false;
  BitWord *news = bitset_new(survey->run->scratch, module->symbols.count);
  FOR_EACH(const Mention, mention, survey->mentions) {
    Symbol *global = symbol_at(module, mention->global);
    uint32_t flags = flags_from(survey->facts[mention->global]);
    if (flags & ~global->flags) {
      global->flags |= flags;
      bitset_add(news, mention->global);
      if (survey->run->observer->remark) describe(survey, mention, flags);
    }
    Function *fn = symbol_at(module, mention->user)->body;
    if (!bitset_has(news, mention->global) || !pass_may_change(survey->run, fn)) continue;
    pass_touch(fn);
    changed = true;
  }
  return changed;
}

// What it may do to any confined variable, apart from naming it or calling a known body.
static Effects unknown_effects(const PassRun *run, const Function *fn) {
  enum { MEMORY = EFFECT_READS | EFFECT_WRITES };
  if (symbol_at(run->module, fn->symbol)->flags & (SYMBOL_REPLACEABLE | SYMBOL_INEXACT) ||
      !pass_may_change(run, fn))
    return MEMORY;
  Effects effects = 0;
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE || !(inst->effects & MEMORY) || inst_is_plain_access(inst)) continue;
    const Symbol *callee = inst_callee(fn, inst);
    CallTraits traits = inst_is_call(inst) ? inst->detail : 0;
    if (traits & (CALL_ARGUMENT_MEMORY_ONLY | CALL_HIDDEN_MEMORY_ONLY)) continue;
    if (!callee || !callee->body || traits & CALL_HAS_BUNDLES) effects |= inst->effects & MEMORY;
  }
  return effects;
}

static void add_reach(GlobalReach *sum, GlobalReach more) {
  sum->reads |= more.reads;
  sum->writes |= more.writes;
}

// Callees first. Functions that call each other all reach the same.
static void find_reaches(const Survey *survey) {
  const PassRun *run = survey->run;
  Module *module = run->module;
  GlobalReach *reach = NEW_ZEROED(run->scratch, GlobalReach, module->symbols.count);
  FOR_EACH(const Mention, mention, survey->mentions) {
    uint64_t bit = global_bit(mention->global);
    if (symbol_at(module, mention->global)->flags & SYMBOL_CONFINED)
      add_reach(&reach[mention->user], (GlobalReach){mention->facts & POINTER_OBSERVED ? bit : 0,
                                                     mention->facts & POINTER_WRITTEN ? bit : 0});
  }
  CallGraph calls = call_graph_build(run->scratch, run->spare, module);
  for (uint32_t start = 0; start < calls.bottom_up.count;) {
    NodeSpan component = call_component(&calls, start);
    GlobalReach sum = {0};
    FOR_EACH(const Node, id, component) {
      Effects unknown = unknown_effects(run, symbol_at(module, *id)->body);
      add_reach(&sum, reach[*id]);
      add_reach(&sum, (GlobalReach){unknown & EFFECT_READS ? UINT64_MAX : 0,
                                    unknown & EFFECT_WRITES ? UINT64_MAX : 0});
      FOR_EACH(const Node, callee, graph_succs(&calls.graph, *id)) add_reach(&sum, reach[*callee]);
    }
    FOR_EACH(const Node, id, component) {
      reach[*id] = sum;
      symbol_at(module, *id)->spared = (GlobalReach){~sum.reads, ~sum.writes};
    }
    start += component.count;
  }
}

static bool run_infer_globals(PassRun *run) {
  Module *module = run->module;
  uint32_t count = module->symbols.count;
  Survey survey = {run, bitset_new(run->scratch, count), NULL, {0}};
  bool any = false;
  for (SymbolId id = 0; id < count; id++)
    if (is_candidate(symbol_at(module, id))) any |= bitset_insert(survey.candidates, id);
  FOR_EACH(Function *, fn, module->functions) any &= !((*fn)->flags & FUNCTION_UNREAD);
  if (!any) return false;
  survey.facts = NEW_ZEROED(run->scratch, PointerFacts, count);
  FOR_EACH(Function *, fn, module->functions) survey_function(&survey, *fn);
  bool changed = mark_globals(&survey), has_confined = false;
  FOR_EACH(const Mention, mention, survey.mentions)
    has_confined |= (symbol_at(module, mention->global)->flags & SYMBOL_CONFINED) != 0;
  if (has_confined) find_reaches(&survey);
  return changed;
}

static bool has_globals(const Module *module) { return module->language->initial_value != NULL; }

const Pass pass_infer_globals = {
    .name = "infer-globals",
    .summary = "find the internal globals that are never written, never read or never pointed to",
    .textbook_name = "global mod/ref analysis",
    .llvm_name = "globalopt",
    .description =
        "Looks at every use of each internal variable. Loads from one that is never written can "
        "then be folded, and stores to one that is never read removed. One whose address is not "
        "kept or passed on aliases no other pointer, and a call leaves it alone unless some "
        "function that the call can reach names it. The program's text stays as it is.",
    .form = FORM_SSA,
    .suits = has_globals,
    .run_on_module = run_infer_globals,
};
