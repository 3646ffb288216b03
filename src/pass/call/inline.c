// Decides which calls to inline, callees first, so that a body is complete before it is copied.
#include "analysis/call_graph.h"
#include "pass/call/splice.h"
#include "pass/pass.h"

enum { LARGEST_CALLER = 20000, SPARE_WORK = 10000, LARGEST_FRAME = 128 /* bytes */ };
enum { MOST_DEBUG_RECORDS = 2000 };

typedef struct {
  size_t size;
  const char *objection; // to copying it into another function; null if there is none
  uint32_t calls_left;
} Callee;

typedef struct {
  PassRun *run;
  const InlineLimits *limits;
  CallGraph calls;
  Callee *callees; // by symbol
  size_t budget;   // for growth
  size_t work;     // for copying, which a chain of only calls would do over and over
} Inliner;

// Slots move into the caller's frame, where recursion would multiply them.
static bool has_large_frame(const Function *fn) {
  uint64_t size = 0;
  FOR_INSTS(id, fn, fn->entry) {
    const Inst *inst = inst_at(fn, id);
    if (inst->op != OP_ALLOCA) continue;
    const Type *type = function_type_at(fn, inst->detail);
    if (!type->alignment || !value_equals(fn, inst_arg(inst, 0), 1)) return true;
    size += MIN(type->size, LARGEST_FRAME + 1);
  }
  return size > LARGEST_FRAME;
}

static const char *objection_to(const PassRun *run, const Function *fn) {
  if (!pass_may_change(run, fn) || fn->flags & FUNCTION_NO_INLINE) return "it must not be inlined";
  if (symbol_at(fn->module, fn->symbol)->flags & SYMBOL_REPLACEABLE)
    return "the linker may replace it";
  if (!(fn->flags & FUNCTION_SSA)) return "it speculates";
  if (fn->flags & FUNCTION_DYNAMIC) return "calling it checks types";
  if (fn->flags & (FUNCTION_SPECIAL_CALLS | FUNCTION_CALLS_SETJMP | FUNCTION_HAS_FUNCLETS))
    return "it needs a frame of its own";
  if (has_large_frame(fn)) return "its stack frame is large";
  size_t debug_records = 0; // which its size leaves out
  FOR_BLOCKS(block, fn) {
    const Inst *last = block_terminator(fn, block);
    if (block_at(fn, block)->flags & BLOCK_ADDRESS_TAKEN) return "it takes a block's address";
    if (last->op == OP_RET && !last->arg_count && fn->return_type != TYPE_VOID)
      return "it may end without a result";
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      if (inst_is_call(inst) && inst->detail & (CALL_MUST_TAIL | CALL_NO_DUPLICATE))
        return "it makes a call that must not be copied";
      debug_records += inst_is(inst, TRAIT_DEBUG);
    }
  }
  return debug_records > MOST_DEBUG_RECORDS ? "it has too much debug information" : NULL;
}

static const char *objection_to_call(const Inliner *inliner, const Inst *call,
                                     const Function *callee) {
  const Function *caller = inliner->run->fn;
  const uint32_t must_agree = FUNCTION_STRICT_FLOAT | FUNCTION_NULL_IS_VALID;
  if (callee != caller &&
      inliner->calls.component[callee->symbol] == inliner->calls.component[caller->symbol])
    return "the two call each other";
  if (inliner->callees[callee->symbol].objection) return inliner->callees[callee->symbol].objection;
  if (call->op != OP_CALL || call->detail & (CALL_NO_INLINE | CALL_MUST_TAIL) ||
      call->arg_count != callee->params.count + 1)
    return "this is not a plain call";
  if (callee->inline_class != caller->inline_class || (callee->flags ^ caller->flags) & must_agree)
    return "the two are compiled differently";
  return NULL;
}

static bool goes_after_last_call(const Inliner *inliner, SymbolId symbol) {
  return inliner->callees[symbol].calls_left == 1 &&
         symbol_at(inliner->run->module, symbol)->flags & SYMBOL_DISCARDABLE &&
         !bitset_has(inliner->calls.address_taken, symbol);
}

// Returns why the call is worth inlining, or null.
static const char *reason_to_inline(Inliner *inliner, const Function *callee, bool in_loop,
                                    size_t *grown) {
  const InlineLimits *limits = inliner->limits;
  const Function *caller = inliner->run->fn;
  size_t size = inliner->callees[callee->symbol].size;
  if (inliner->callees[caller->symbol].size + *grown + size > LARGEST_CALLER ||
      size > inliner->work)
    return NULL;
  if (callee != caller && goes_after_last_call(inliner, callee->symbol) &&
      size <= limits->only_call)
    return "this is its only call";
  // The call goes, and the callee's return.
  size_t cost = size - MIN(size, 2);
  bool fits = callee == caller ? *grown + size <= limits->recursive
                               : size <= (in_loop ? limits->in_loop : limits->anywhere);
  if (!fits || cost > inliner->budget) return NULL;
  inliner->budget -= cost;
  return callee == caller ? "that halves the depth of its recursion"
         : in_loop        ? "it is small, and called in a loop"
                          : "it is small";
}

static bool choose_call(Inliner *inliner, InstId id, const Function *callee, bool in_loop,
                        size_t *grown) {
  PassRun *run = inliner->run;
  const char *objection = objection_to_call(inliner, inst_at(run->fn, id), callee);
  const char *reason = objection ? NULL : reason_to_inline(inliner, callee, in_loop, grown);
  if (!reason) {
    REMARK(run, id, "did not inline %F: %s", callee, objection ? objection : "it is too large");
    return false;
  }
  REMARK(run, id, "inlined %F into %F: %s", callee, run->fn, reason);
  inliner->work -= inliner->callees[callee->symbol].size;
  *grown += inliner->callees[callee->symbol].size;
  inliner->callees[callee->symbol].calls_left--;
  FOR_EACH(const Node, next, graph_succs(&inliner->calls.graph, callee->symbol))
    inliner->callees[*next].calls_left++;
  return true;
}

// Remarks explain every call, but otherwise most callers need no closer look.
static bool has_candidate(const Inliner *inliner, SymbolId caller) {
  FOR_EACH(const Node, callee, graph_succs(&inliner->calls.graph, caller))
    if (!inliner->callees[*callee].objection || inliner->run->observer->remark) return true;
  return false;
}

static bool inline_calls(Inliner *inliner, bool of_itself) {
  PassRun *run = inliner->run;
  Function *caller = run->fn;
  Callee *own = &inliner->callees[caller->symbol];
  ArenaMark mark = arena_mark(run->scratch);
  Analyses analyses = analyses_make(caller, run->spare, run->scratch);
  const LoopForest *forest = analyses_loops(&analyses);
  bool recurses = bitset_has(inliner->calls.recursive, caller->symbol);
  IdVec chosen = {0};
  size_t grown = 0;
  FOR_BLOCKS(block, caller)
    FOR_INSTS(id, caller, block) {
      const Symbol *callee = inst_callee(caller, inst_at(caller, id));
      if (callee && callee->body && (callee->body == caller) == of_itself &&
          choose_call(inliner, id, callee->body, recurses || forest->innermost[block] != NONE,
                      &grown))
        vec_push(run->scratch, &chosen, id);
    }
  if (chosen.count) {
    splice_calls(caller, run->scratch, chosen.at, chosen.count);
    function_remove_unreachable(caller, run->scratch);
    pass_touch(caller);
    own->size += grown;
    own->objection = objection_to(run, caller);
  }
  arena_release(run->scratch, mark);
  return chosen.count != 0;
}

static bool inline_into(Inliner *inliner, Function *caller) {
  PassRun *run = inliner->run;
  inliner->callees[caller->symbol].objection = objection_to(run, caller);
  if (!has_candidate(inliner, caller->symbol) || !pass_may_change(run, caller)) return false;
  run->fn = caller;
  if (!(caller->flags & FUNCTION_SSA) ||
      caller->flags & (FUNCTION_NO_INLINE_INTO | FUNCTION_HAS_FUNCLETS | FUNCTION_CALLS_SETJMP)) {
    REMARK(run, NONE, "inlined nothing into %F: it has speculation or unusual control flow",
           caller);
    return false;
  }
  // Its own body is copied last, when that is complete too.
  bool changed = inline_calls(inliner, false);
  return (bitset_has(inliner->calls.recursive, caller->symbol) && inline_calls(inliner, true)) ||
         changed;
}

static bool forbids_inlining(const Module *module) {
  FOR_EACH(Function *, fn, module->functions)
    if (!((*fn)->flags & FUNCTION_NO_INLINE)) return false;
  return true;
}

static bool run_inline(PassRun *run) {
  const Module *module = run->module;
  if (!run->observer->remark && forbids_inlining(module)) return false;
  Inliner inliner = {.run = run,
                     .limits = &cost_model(module)->inlining,
                     .calls = call_graph_build(run->scratch, run->spare, module),
                     .callees = NEW_ZEROED(run->scratch, Callee, module->symbols.count)};
  inliner.budget = inliner.limits->spare;
  FOR_EACH(Function *, fn, module->functions) {
    SymbolId symbol = (*fn)->symbol;
    inliner.callees[symbol] =
        (Callee){function_size(*fn), NULL, call_count(&inliner.calls, symbol)};
    inliner.budget += inliner.callees[symbol].size / 2;
  }
  inliner.work = SPARE_WORK + 3 * inliner.budget;
  bool changed = false;
  FOR_EACH(const Node, symbol, inliner.calls.bottom_up)
    changed |= inline_into(&inliner, symbol_at(module, *symbol)->body);
  return changed;
}

const Pass pass_inline = {
    .name = "inline",
    .summary = "replace calls with the bodies of their functions",
    .textbook_name = "inline expansion",
    .llvm_name = "inline",
    .description =
        "Works from the leaves of the call graph upwards. It inlines a function at its only call, "
        "a small one anywhere, a larger one inside a loop, and a small recursive one once into "
        "itself, while the module stays within a size budget. In LLVM IR, which a back end will "
        "see, it takes only calls that leave no more code than there was.",
    .form = FORM_SSA,
    .run_on_module = run_inline,
};
