// A parameter is live if an instruction reads it other than to pass it on, or if it is passed to a
// live one. That is reachability in a graph whose nodes are the parameters that could go.
#include "analysis/summary.h"
#include "graph/order.h"
#include "pass/call/call_sites.h"

enum { MOST_PARAMS = 64 };

typedef struct {
  PassRun *run;
  CallSites sites;
  uint32_t *first_node; // by symbol; NONE if the function must keep its signature
  uint32_t node_count;
  IdVec live;
  ArcVec feeds; // from a parameter to those that are passed to it
} Finder;

// Such a call needs the signatures of both functions to stay alike.
static bool makes_must_tail_call(const Function *fn) {
  FOR_EACH(const Inst, inst, fn->insts)
    if (inst->block != NONE && inst_is_call(inst) && inst->detail & CALL_MUST_TAIL) return true;
  return false;
}

static bool has_fixed_call(CallSiteVec calls) {
  FOR_EACH(const CallSite, site, calls)
    if (inst_at(site->caller, site->id)->detail & CALL_FIXED_ARGUMENTS) return true;
  return false;
}

static void number_params(Finder *finder) {
  FOR_EACH(Function *const, each, finder->run->module->functions) {
    const Function *fn = *each;
    if (fn->params.count > MOST_PARAMS ||
        !has_only_known_calls(finder->run, &finder->sites, fn->symbol) ||
        makes_must_tail_call(fn) || has_fixed_call(finder->sites.of[fn->symbol]))
      continue;
    finder->first_node[fn->symbol] = finder->node_count;
    finder->node_count += fn->params.count;
  }
}

static void note_uses(Finder *finder, const Function *fn) {
  Arena *scratch = finder->run->scratch;
  uint32_t *node_of = NEW_IDS(finder->run->spare, fn->values.count);
  for (uint32_t i = 0; i < fn->params.count; i++)
    node_of[fn->params.at[i]] = finder->first_node[fn->symbol] + i;
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE || inst_is(inst, TRAIT_DEBUG)) continue;
    for (uint32_t i = 0; i < inst->arg_count; i++) {
      uint32_t node = node_of[inst_arg(inst, i)];
      if (node == NONE) continue;
      const Function *callee = callee_body(fn, inst);
      uint32_t receivers = callee ? finder->first_node[callee->symbol] : NONE;
      if (i && receivers != NONE)
        vec_push(scratch, &finder->feeds, (Arc){receivers + i - 1, node});
      else
        vec_push(scratch, &finder->live, node);
    }
  }
  arena_reset(finder->run->spare);
}

static void drop_arguments(const PassRun *run, CallSite site, uint64_t dead) {
  const Language *language = run->module->language;
  pass_touch(site.caller);
  if (language->drop_arguments) {
    language->drop_arguments(site.caller, &run->module->arena, site.id, dead);
    return;
  }
  Inst *call = inst_at(site.caller, site.id);
  uint32_t kept = 1;
  for (uint32_t i = 1; i < call->arg_count; i++)
    if (!(dead >> (i - 1) & 1)) inst_args(call)[kept++] = inst_arg(call, i);
  call->arg_count = kept;
}

static void drop_params(const Finder *finder, Function *fn, uint64_t dead) {
  PassRun *run = finder->run;
  run->fn = fn;
  for (uint32_t i = 0; i < fn->params.count; i++)
    if (dead >> i & 1)
      REMARK(run, NONE, "removed the parameter %V of %F: nothing reads it", fn->params.at[i], fn);
  FOR_EACH(const CallSite, site, finder->sites.of[fn->symbol]) drop_arguments(run, *site, dead);
  function_drop_params(fn, run->spare, dead);
  pass_touch(fn);
}

static bool run_dead_args(PassRun *run) {
  const Module *module = run->module;
  Finder finder = {.run = run, .first_node = NEW_IDS(run->scratch, module->symbols.count)};
  if (!call_sites_find(run, &finder.sites)) return false;
  number_params(&finder);
  FOR_EACH(Function *const, fn, module->functions)
    if (finder.first_node[(*fn)->symbol] != NONE) note_uses(&finder, *fn);
  BitWord *live = bitset_new(run->scratch, finder.node_count);
  graph_flood(
      run->spare,
      node_lists_from_arcs(run->scratch, finder.node_count, finder.feeds.at, finder.feeds.count),
      (NodeSpan){finder.live.at, finder.live.count}, live);
  bool changed = false;
  FOR_EACH(Function *const, fn, module->functions) {
    uint32_t first = finder.first_node[(*fn)->symbol];
    uint64_t dead = 0;
    for (uint32_t i = 0; first != NONE && i < (*fn)->params.count; i++)
      dead |= (uint64_t)!bitset_has(live, first + i) << i;
    if (dead) drop_params(&finder, *fn, dead);
    changed |= dead != 0;
  }
  return changed;
}

const Pass pass_dead_args = {
    .name = "dead-args",
    .summary = "remove the parameters that an internal function does not read",
    .textbook_name = "dead argument elimination",
    .llvm_name = "deadargelim",
    .description = "Removes a parameter, and its argument from every call, if it is never read or "
                   "only passed on to other such parameters.",
    .form = FORM_SSA,
    .run_on_module = run_dead_args,
};
