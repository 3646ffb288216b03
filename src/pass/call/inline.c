// Decides which calls of one function to inline. Its callees are complete and simplified by then.
#include "pass/call/inline.h"
#include "pass/call/inline_cost.h"
#include "pass/call/splice.h"

enum {
  LARGEST_CALLER = 20000,    // beyond it, only calls that cost nothing
  LARGEST_FORCED = 1 << 20,  // and beyond this, not even those marked alwaysinline
  MOST_DEBUG_RECORDS = 4000, // of a callee that is copied more than once
  SPARE_COPYING = 2000,
  MOST_COPIES = 4
};
#define RARELY (1.0F / 100)

// Walk.notes.
typedef struct {
  BodyCost body;
  const char *objection; // to copying it into another function; null if there is none
  uint32_t copied;       // the instructions that were copied to make it, in its callees too
  uint32_t grown;        // by calls that had other callers
  uint32_t first_size;
  uint32_t size_before, size_after; // the last time that its calls were judged
  InstId first_unjudged;            // calls before it have been looked at
  uint64_t frame_gained;
} Note;

typedef struct {
  PassRun *run;
  const InlineLimits *limits;
  Note *own;
  uint32_t size; // of the caller, with the calls chosen so far
  bool recurses;
  bool only_forced;
} Inliner;

typedef struct {
  InstId id;
  SymbolId symbol;
  const Function *callee; // another thread may have it until it has been awaited
  const Note *note;
} Site;

static Note *note_of(const PassRun *run) {
  void **note = &run->walk->notes[run->fn->symbol];
  if (!*note) *note = NEW(run->lasting, Note);
  return *note;
}

static const char *objection_to_body(const PassRun *run, const BodyCost *body) {
  const Function *fn = run->fn;
  if (symbol_at(fn->module, fn->symbol)->flags & SYMBOL_REPLACEABLE)
    return "the linker may replace it";
  if (!(fn->flags & FUNCTION_SSA)) return "it speculates";
  if (fn->flags & FUNCTION_DYNAMIC) return "calling it checks types";
  if (fn->flags & (FUNCTION_CALLS_SETJMP | FUNCTION_HAS_FUNCLETS))
    return "it needs a frame of its own";
  if (body->has_unique_part) return "it has a label or a call that must not be copied";
  return body->may_lack_result ? "it may end without a result" : NULL;
}

// The first parameter is left out: it is mostly just the place for a result.
static bool has_restricted_loop(const PassRun *run) {
  const Function *fn = run->fn;
  bool is_restricted = false;
  for (uint32_t i = 1; i < fn->params.count; i++)
    is_restricted |= value_at(fn, fn->params.at[i])->flags & VALUE_NO_ALIAS &&
                     (!fn->by_value || fn->by_value[i].type == NONE);
  if (!is_restricted) return false;
  const LoopForest *forest = analyses_loops(run->analyses);
  FOR_EACH(const Inst, inst, fn->insts)
    if (inst->op == OP_STORE && inst->block != NONE && forest->innermost[inst->block] != NONE)
      return true;
  return false;
}

static void settle(PassRun *run) {
  Note *note = note_of(run);
  if (!pass_may_change(run, run->fn) || run->fn->flags & FUNCTION_NO_INLINE) return;
  note->body = measure_body(run->fn);
  note->objection = objection_to_body(run, &note->body);
  note->body.has_restricted_loop = !counts_instructions(run->module) && has_restricted_loop(run);
}

static bool is_forced(const Inst *call, const Function *callee) {
  return call->detail & CALL_ALWAYS_INLINE || callee->flags & FUNCTION_ALWAYS_INLINE;
}

static const char *why_out_of_reach(const Walk *walk, SymbolId caller, SymbolId callee) {
  if (bitset_has(walk->is_barred, callee)) return "it must not be inlined";
  if (!bitset_has(walk->is_wanted, callee))
    return "it has several calls, and is far above any limit";
  return walk->calls.component[callee] == walk->calls.component[caller]
             ? "the two call each other"
             : "the call became direct only after the order of work was fixed";
}

// What no limit could change. Fills in the site's note.
static const char *objection_to_call(const Inliner *inliner, Site *site) {
  PassRun *run = inliner->run;
  const Function *caller = run->fn, *callee = site->callee;
  const Inst *call = inst_at(caller, site->id);
  if (callee != caller && !walk_await(run->walk, caller->symbol, site->symbol))
    return why_out_of_reach(run->walk, caller->symbol, site->symbol);
  site->note = run->walk->notes[callee->symbol];
  if (!pass_may_change(run, callee) || callee->flags & FUNCTION_NO_INLINE)
    return "it must not be inlined";
  if (site->note->objection) return site->note->objection;
  if (site->note->body.calls_itself && !inliner->limits->recursive) return "it is recursive";
  if (call->detail & (CALL_NO_INLINE | CALL_MUST_TAIL)) return "this is not a plain call";
  const Language *language = run->module->language;
  const char *objection =
      language->inline_objection ? language->inline_objection(caller, call, callee) : NULL;
  return objection ? objection : splice_objection(caller, call, callee);
}

// Slots move into the caller's frame, where recursion would multiply them.
static const char *objection_to_growth(const Inliner *inliner, const Site *site) {
  const BodyCost *body = &site->note->body;
  if (body->has_dynamic_slot) return "it has a stack slot of variable size";
  if (body->has_restricted_loop) return "its loop gains more from noalias, which a copy would lose";
  uint64_t room = inliner->recurses ? inliner->limits->recursive_frame : inliner->limits->frame;
  if (body->frame && inliner->own->frame_gained + body->frame > room)
    return "the caller's stack frame would grow too much";
  // Each function of a chain of only calls would copy all that lies below it.
  if (site->note->copied > SPARE_COPYING + MOST_COPIES * (uint64_t)body->size)
    return "its code has been copied too often already";
  return NULL;
}

// The function goes once its one call does. Other modules keep their own copies of one they share.
static bool has_only_call(const PassRun *run, SymbolId symbol) {
  const CallGraph *calls = &run->walk->calls;
  return call_count(calls, symbol) == 1 && !bitset_has(calls->address_taken, symbol) &&
         (symbol_at(run->module, symbol)->flags & (SYMBOL_DISCARDABLE | SYMBOL_INEXACT)) ==
             SYMBOL_DISCARDABLE;
}

typedef struct {
  int32_t cost;
  const char *kind; // of call
} Limit;

static bool resolves_calls(const Inliner *inliner, const Site *site) {
  const Function *caller = inliner->run->fn;
  for (uint32_t called = site->note->body.called_params; called; called &= called - 1) {
    uint32_t position = (uint32_t)__builtin_ctz(called);
    const Value *passed = value_at(caller, inst_arg(inst_at(caller, site->id), position + 1));
    if (passed->kind == VALUE_SYMBOL && symbol_at(caller->module, passed->symbol)->body &&
        bitset_has(inliner->run->walk->is_wanted, passed->symbol))
      return true;
  }
  return false;
}

static Limit limit_by_place(const Inliner *inliner, const Site *site) {
  const InlineLimits *limits = inliner->limits;
  const Function *caller = inliner->run->fn, *callee = site->callee;
  const Inst *call = inst_at(caller, site->id);
  bool is_straight = caller->entry == caller->last_block;
  Analyses *analyses = inliner->run->analyses;
  if (limits->cold < limits->anywhere &&
      (call->detail & CALL_COLD || callee->flags & FUNCTION_COLD ||
       (!is_straight && analyses_frequencies(analyses)->of_block[call->block] < RARELY)))
    return (Limit){limits->cold, "a call that seldom runs"};
  if (resolves_calls(inliner, site))
    return (Limit){limits->resolving, "a call that passes a known function"};
  if ((inliner->recurses && limits->recursive) ||
      (!is_straight && analyses_loops(analyses)->innermost[call->block] != NONE))
    return (Limit){limits->in_loop, "a call in a loop"};
  if (callee->flags & (FUNCTION_INLINE_HINT | FUNCTION_HOT) || callee->entry == callee->last_block)
    return (Limit){limits->hinted, "an inline function, or one without branches"};
  return (Limit){limits->anywhere, "any call"};
}

static bool never_goes_on(const Inliner *inliner, const Site *site) {
  const Function *caller = inliner->run->fn;
  const Inst *call = inst_at(caller, site->id);
  return inliner->limits->cold < inliner->limits->anywhere &&
         (call->detail & CALL_NO_RETURN ||
          block_terminator(caller, call->block)->op == OP_UNREACHABLE);
}

static Limit limit_for(const Inliner *inliner, const Site *site, bool is_only) {
  const InlineLimits *limits = inliner->limits;
  const Function *caller = inliner->run->fn;
  int32_t spare = (int32_t)(inliner->own->first_size * limits->growth + limits->spare) -
                  (int32_t)inliner->own->grown;
  if (inliner->size > LARGEST_CALLER) return (Limit){0, "a caller of this size"};
  if (is_only) return (Limit){limits->only_call, "its only call"};
  if (site->callee == caller)
    return (Limit){limits->recursive - (int32_t)inliner->own->grown, "a function's own body"};
  if (caller->flags & FUNCTION_MIN_SIZE) return (Limit){0, "a caller marked minsize"};
  if (caller->flags & (FUNCTION_OPT_SIZE | FUNCTION_COLD))
    return (Limit){limits->cold, "a caller marked optsize or cold"};
  if (never_goes_on(inliner, site)) return (Limit){0, "a call on the way to `unreachable`"};
  // Most callees are so small that their place does not matter, which saves analysing it.
  if ((int32_t)site->note->body.cost <= MIN(limits->cold, spare))
    return (Limit){limits->cold, "any call"};
  Limit limit = limit_by_place(inliner, site);
  return limit.cost <= spare ? limit : (Limit){MAX(spare, 0), "a caller that has grown this much"};
}

// Each refusal is explained once, although the pass may come back to the function.
#define REFUSE(inliner, site, ...)                                                                 \
  ((site)->id >= (inliner)->own->first_unjudged ? REMARK((inliner)->run, (site)->id, __VA_ARGS__)  \
                                                : (void)0,                                         \
   false)

static bool pays(Inliner *inliner, const Site *site) {
  PassRun *run = inliner->run;
  const BodyCost *body = &site->note->body;
  bool is_only =
      !inliner->own->first_unjudged && site->callee != run->fn && has_only_call(run, site->symbol);
  const char *objection = objection_to_growth(inliner, site);
  if (!is_only && body->debug_records > MOST_DEBUG_RECORDS)
    objection = "it has too much debug information";
  if (objection) return REFUSE(inliner, site, "did not inline %F: %s", site->callee, objection);
  Limit limit = limit_for(inliner, site, is_only);
  int32_t cost = cost_of_inlining(run->fn, run->scratch, site->id, site->callee, body, limit.cost);
  if (cost > limit.cost)
    return REFUSE(inliner, site,
                  "did not inline %F: it costs %u or more, and the limit for %s is %u",
                  site->callee, cost, limit.kind, MAX(limit.cost, 0));
  cost = MAX(cost, 0);
  REMARK(run, site->id, "inlined %F into %F: it costs at most %u, and the limit for %s is %u",
         site->callee, run->fn, cost, limit.kind, limit.cost);
  if (!is_only) inliner->own->grown += (uint32_t)cost;
  return true;
}

static bool choose(Inliner *inliner, Site site) {
  PassRun *run = inliner->run;
  const char *objection = objection_to_call(inliner, &site);
  bool forced = !objection && is_forced(inst_at(run->fn, site.id), site.callee);
  if (inliner->only_forced && !forced) return false;
  if (objection) return REFUSE(inliner, &site, "did not inline %F: %s", site.callee, objection);
  if (forced && inliner->size <= LARGEST_FORCED)
    REMARK(run, site.id, "inlined %F into %F: it is marked alwaysinline", site.callee, run->fn);
  else if (!pays(inliner, &site))
    return false;
  inliner->size += site.note->body.size;
  inliner->own->copied += site.note->body.size + site.note->copied;
  inliner->own->frame_gained += site.note->body.frame;
  const Language *language = run->module->language;
  if (language->merge_attributes) language->merge_attributes(run->fn, site.callee);
  return true;
}

static bool inline_calls(Inliner *inliner, bool of_itself) {
  PassRun *run = inliner->run;
  Function *caller = run->fn;
  IdVec chosen = {0};
  FOR_BLOCKS(block, caller)
    FOR_INSTS(id, caller, block) {
      const Symbol *callee = inst_callee(caller, inst_at(caller, id));
      if (callee && callee->body && (callee->body == caller) == of_itself &&
          choose(inliner, (Site){id, callee->body->symbol, callee->body, NULL}))
        vec_push(run->scratch, &chosen, id);
    }
  if (!of_itself) inliner->own->first_unjudged = caller->insts.count;
  if (chosen.count) splice_calls(run, chosen.at, chosen.count);
  return chosen.count != 0;
}

static bool names_a_body(const Function *fn) {
  FOR_CONSTANTS(id, fn) {
    const Value *value = value_at(fn, id);
    if (value->kind == VALUE_SYMBOL && symbol_at(fn->module, value->symbol)->body) return true;
  }
  return false;
}

static bool inline_into(PassRun *run, bool only_forced) {
  Function *caller = run->fn;
  if (!names_a_body(caller)) return false;
  if (caller->flags & (FUNCTION_NO_INLINE_INTO | FUNCTION_HAS_FUNCLETS)) {
    REMARK(run, NONE, "inlined nothing into %F: it has unusual control flow", caller);
    return false;
  }
  Inliner inliner = {run,
                     &cost_model(run->module)->inlining,
                     note_of(run),
                     (uint32_t)function_size(caller),
                     bitset_has(run->walk->calls.recursive, caller->symbol),
                     only_forced || caller->flags & FUNCTION_CALLS_SETJMP};
  bool is_first_run = !inliner.own->first_unjudged;
  if (is_first_run) inliner.own->first_size = inliner.size;
  inliner.own->size_before = inliner.size;
  bool changed = inline_calls(&inliner, false);
  inliner.own->size_after = inliner.size;
  if (!inliner.recurses || !is_first_run) return changed;
  // Its own body is copied last, when that is complete too.
  settle(run);
  inliner.own->grown = 0;
  InstId judged = inliner.own->first_unjudged;
  inliner.own->first_unjudged = 0;
  changed |= inline_calls(&inliner, true);
  inliner.own->first_unjudged = judged;
  return changed;
}

// Such a function is simplified as a part of its caller, and so need not be beforehand.
static bool is_sure_to_be_inlined(const PassRun *run) {
  const Function *fn = run->fn;
  const Walk *walk = run->walk;
  const InlineLimits *limits = &cost_model(run->module)->inlining;
  if (!has_only_call(run, fn->symbol) || fn->flags & FUNCTION_NO_INLINE) return false;
  SymbolId caller = graph_preds(&walk->calls.graph, fn->symbol).at[0];
  if (walk->position[caller] <= walk->position[fn->symbol]) return false;
  BodyCost body = measure_body(fn);
  uint32_t room =
      bitset_has(walk->calls.recursive, caller) ? limits->recursive_frame : limits->frame;
  return (int32_t)body.cost <= limits->unsimplified && body.frame <= room / 4 &&
         !body.has_dynamic_slot && !objection_to_body(run, &body);
}

static bool has_indirect_call(const Function *fn) {
  FOR_EACH(const Inst, inst, fn->insts)
    if (inst->block != NONE && inst_is_call(inst) && value_is_local(fn, inst_arg(inst, 0)))
      return true;
  return false;
}

bool inlining_was_decisive(const PassRun *run) {
  enum { LARGEST_LIKELY = 400, LEAST_SHARE = 8 };
  const Note *note = note_of(run);
  if (note->size_after <= LARGEST_LIKELY && bitset_has(run->walk->is_wanted, run->fn->symbol))
    return true;
  return note->size_after - note->size_before >= note->size_after / LEAST_SHARE &&
         has_indirect_call(run->fn);
}

bool is_near_inlining_limit(const PassRun *run) {
  enum { MOST_TIMES_OVER = 3 };
  const Function *fn = run->fn;
  const InlineLimits *limits = &cost_model(run->module)->inlining;
  if (!bitset_has(run->walk->is_wanted, fn->symbol) || !call_count(&run->walk->calls, fn->symbol) ||
      has_only_call(run, fn->symbol))
    return false;
  int64_t size = (int64_t)function_size(fn);
  return size > limits->anywhere && size <= MOST_TIMES_OVER * (int64_t)limits->anywhere;
}

static bool run_inline(PassRun *run) {
  bool changed = inline_into(run, false);
  run->walk->is_left[run->fn->symbol] = is_sure_to_be_inlined(run);
  return changed;
}

const Pass pass_inline = {
    .name = "inline",
    .summary = "replace calls with the bodies of their functions",
    .textbook_name = "inline expansion",
    .llvm_name = "inline",
    .description =
        "Works from the leaves of the call graph upwards. A call's cost is the callee's "
        "instructions, less those that its constant arguments decide and the accesses to stack "
        "slots that it is handed. The limit is highest for a function's only call, then for a call "
        "in a loop, and lowest where the call seldom runs or size is asked for. A function marked "
        "alwaysinline has none. In Bril a small recursive function is also inlined once into "
        "itself.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .run_on_function = run_inline,
    .settle = settle,
};

static bool run_always_inline(PassRun *run) { return inline_into(run, true); }

static bool has_forced_function(const Module *module) {
  FOR_EACH(Function *const, fn, module->functions)
    if ((*fn)->flags & FUNCTION_ALWAYS_INLINE) return true;
  return false;
}

const Pass pass_always_inline = {
    .name = "always-inline",
    .summary = "inline the functions that are marked alwaysinline",
    .textbook_name = "inline expansion",
    .llvm_name = "always-inline",
    .description = "The part of `inline` that a program may rely on: such a function often has no "
                   "definition to link against. It applies only to a module that has one.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .suits = has_forced_function,
    .run_on_function = run_always_inline,
    .settle = settle,
};
