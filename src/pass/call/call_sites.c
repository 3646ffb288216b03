#include "pass/call/call_sites.h"
#include "analysis/summary.h"
#include "pass/call/unique_params.h"

bool call_sites_find(PassRun *run, CallSites *sites) {
  const Module *module = run->module;
  BitWord *trusted = bitset_new(run->scratch, module->symbols.count);
  FOR_EACH(Function *const, fn, module->functions) {
    if ((*fn)->flags & FUNCTION_UNREAD) return false;
    if (can_trust_body(run, (*fn)->symbol)) bitset_add(trusted, (*fn)->symbol);
  }
  sites->graph = call_graph_build(run->scratch, run->spare, module);
  sites->of = NEW_ZEROED(run->scratch, CallSiteVec, module->symbols.count);
  FOR_EACH(Function *const, each, module->functions) {
    Function *fn = *each;
    if (!graph_succs(&sites->graph.graph, fn->symbol).count || !pass_may_change(run, fn) ||
        !(fn->flags & FUNCTION_SSA))
      continue;
    const References *references = function_references(run->scratch, fn);
    FOR_EACH(const Reference, use, *references) {
      if (use->call == NONE || !bitset_has(trusted, use->symbol)) continue;
      const Inst *call = inst_at(fn, use->call);
      if (use->is_plain || (callee_body(fn, call) && !(call->detail & CALL_MUST_TAIL)))
        vec_push(run->scratch, &sites->of[use->symbol], (CallSite){fn, use->call});
    }
  }
  return true;
}

bool has_only_known_calls(const PassRun *run, const CallSites *sites, SymbolId symbol) {
  uint32_t count = sites->of[symbol].count;
  return count && count == call_count(&sites->graph, symbol) &&
         symbol_at(run->module, symbol)->flags & SYMBOL_DISCARDABLE &&
         !bitset_has(sites->graph.address_taken, symbol);
}
