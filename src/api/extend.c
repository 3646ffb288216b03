// The caller's own passes and analyses. Each becomes a row like those of the built-in passes.
#include "api/attachments.h"
#include "api/handles.h"
#include "api/ready.h"
#include "pass/pipeline.h"
#include "support/context.h"

typedef struct {
  Pass row; // whose `user` is this
  sl_pass pass;
  sl_analysis analysis; // `compute` is null for a pass
} Extension;

typedef struct {
  sl_pass_run shown; // first, so that sl_remark finds the rest
  const PassRun *run;
} Call;

static Attachments *attachments_of(Module *module) {
  if (!module->attachments) module->attachments = NEW(&module->arena, Attachments);
  return module->attachments;
}

// The callback may have passed over an edit that ran out of memory.
static void raise_failure(const Module *module, const char *name, sl_status status) {
  if (status == SL_ERROR_MEMORY || module->broken) trap_raise(module->context, SL_ERROR_MEMORY);
  if (status != SL_OK)
    fail(module->context, status, "'%s' failed: %s", name, sl_status_text(status));
}

static void call_pass(const PassRun *run, NodeSpan loop) {
  const Extension *extension = run->pass->user;
  Attachments *attachments = attachments_of(run->module);
  Call call = {{run->module, run->fn, loop.at, loop.count, extension->pass.user}, run};
  attachments->callback =
      (Callback){run->fn ? CALLBACK_FUNCTION_PASS : CALLBACK_MODULE_PASS, run->fn};
  sl_status status = extension->pass.run(&call.shown);
  attachments->callback = (Callback){CALLBACK_NONE, NULL};
  raise_failure(run->module, run->pass->name, status);
}

// The built-in passes that come next trust their input.
static void verify_edits(const PassRun *run, Function *fn) {
  if (fn->flags & FUNCTION_UNVERIFIED && !function_recheck(fn, run->scratch, run->pass->name))
    trap_raise(run->module->context, SL_ERROR_INVALID);
}

static bool run_on_function(PassRun *run) {
  uint32_t version = run->fn->version;
  call_pass(run, (NodeSpan){0});
  verify_edits(run, run->fn);
  return version != run->fn->version;
}

static const Loop *last_loop_to_run(const LoopForest *forest) {
  for (uint32_t i = forest->members.count; i--;) {
    Node block = forest->members.at[i];
    if (is_loop_header(forest, block) && !forest->loops[forest->innermost[block]].irreducible)
      return &forest->loops[forest->innermost[block]];
  }
  return NULL;
}

static bool run_on_loop(PassRun *run, LoopId loop, void **last) {
  const LoopForest *forest = analyses_loops(run->analyses);
  if (!*last) *last = (void *)last_loop_to_run(forest);
  uint32_t version = run->fn->version, cfg_version = run->fn->cfg_version;
  call_pass(run, loop_members(forest, loop));
  if (cfg_version != run->fn->cfg_version)
    fail(run->module->context, SL_ERROR_INVALID, "the loop pass '%s' changed the CFG",
         run->pass->name);
  if (*last == &forest->loops[loop]) verify_edits(run, run->fn);
  return version != run->fn->version;
}

static bool run_on_module(PassRun *run) {
  call_pass(run, (NodeSpan){0});
  bool changed = false;
  FOR_EACH(Function *, fn, run->module->functions) {
    verify_edits(run, *fn);
    changed |= ((*fn)->flags & FUNCTION_TOUCHED) != 0;
  }
  return changed;
}

sl_status sl_remark(const sl_pass_run *run, sl_inst about, const char *text) {
  if (!run || !text || (about != NONE && !has_inst(run->function, about))) return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(run->module->context, &trap)) REMARK(((const Call *)run)->run, about, "%s", text);
  return trap_clear(&trap);
}

static void release_result(CachedResult *cached) {
  if (cached->state == RESULT_PRESENT && cached->analysis->release)
    cached->analysis->release(cached->analysis->user, cached->result);
  cached->state = RESULT_ABSENT;
}

void attachments_release(Module *module) {
  if (!module->attachments) return;
  FOR_EACH(CachedResult *, list, module->attachments->results)
    for (CachedResult *cached = *list; cached; cached = cached->next) release_result(cached);
}

static CachedResult *cache_entry(const Function *fn, const sl_analysis *analysis) {
  Arena *arena = &fn->module->arena;
  Attachments *attachments = attachments_of(fn->module);
  while (attachments->results.count <= fn->symbol) vec_push(arena, &attachments->results, NULL);
  CachedResult **link = &attachments->results.at[fn->symbol];
  while (*link && (*link)->analysis != analysis) link = &(*link)->next;
  if (!*link) (*link = NEW(arena, CachedResult))->analysis = analysis;
  return *link;
}

static void *analysis_result(Function *fn, const sl_analysis *analysis) {
  CachedResult *cached = cache_entry(fn, analysis);
  uint32_t version = analysis->cfg_only ? fn->cfg_version : fn->version;
  if (cached->state == RESULT_UNDER_WAY)
    fail(fn->module->context, SL_ERROR_ARGUMENT, "'%s' needs its own result", analysis->name);
  if (cached->state == RESULT_PRESENT && cached->version == version) return cached->result;
  release_result(cached);
  cached->state = RESULT_UNDER_WAY;
  cached->version = version;
  cached->result = NULL;
  Callback *running = &fn->module->attachments->callback, outer = *running;
  *running = (Callback){CALLBACK_ANALYSIS, fn};
  sl_status status = analysis->compute(analysis->user, fn, &cached->result);
  *running = outer;
  cached->state = status == SL_OK ? RESULT_PRESENT : RESULT_ABSENT;
  raise_failure(fn->module, analysis->name, status);
  return cached->result;
}

static bool run_analysis(PassRun *run) {
  analysis_result(run->fn, &((const Extension *)run->pass->user)->analysis);
  return false;
}

sl_status sl_analysis_result(sl_function *function, const char *name, void **result) {
  if (!has_function(function) || !name || !result) return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(function->module->context, &trap)) {
    const Pass *row = pass_find(function->module->context, str_of(name));
    if (!row || row->run_on_function != run_analysis)
      fail(function->module->context, SL_ERROR_ARGUMENT, "no analysis called '%s' is registered",
           name);
    *result = analysis_result(function, &((const Extension *)row->user)->analysis);
  }
  return trap_clear(&trap);
}

static const char *kept(sl_context *context, const char *text) {
  return text ? arena_copy_str(&context->arena, str_of(text)).at : NULL;
}

static bool is_pass_name(const char *name) {
  static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
  return *name && !name[strspn(name, allowed)] && strcmp(name, "all") != 0;
}

static sl_status add_extension(sl_context *context, const Extension *wanted) {
  const char *name = wanted->row.name;
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    if (!is_pass_name(name) || pass_find(context, str_of(name)))
      fail(context, SL_ERROR_ARGUMENT, "'%s' is taken, or cannot be the name of a pass", name);
    Extension *added = NEW(&context->arena, Extension);
    *added = *wanted;
    added->row.name = added->analysis.name = kept(context, name);
    added->row.follows = kept(context, wanted->row.follows);
    added->row.summary = added->row.description = "";
    added->row.serial = true;
    added->row.user = added;
    vec_push(&context->arena, &context->user_passes, &added->row);
  }
  return trap_clear(&trap);
}

sl_status sl_register_pass(sl_context *context, const sl_pass *pass) {
  if (!context || !pass || !pass->name || !pass->run || (unsigned)pass->scope > SL_WHOLE_MODULE)
    return SL_ERROR_ARGUMENT;
  Pass row = {.name = pass->name,
              .follows = pass->follows,
              .form = pass->needs_ssa ? FORM_SSA : FORM_ANY,
              .run_on_function = pass->scope == SL_EACH_FUNCTION ? run_on_function : NULL,
              .run_on_loop = pass->scope == SL_EACH_LOOP ? run_on_loop : NULL,
              .run_on_module = pass->scope == SL_WHOLE_MODULE ? run_on_module : NULL};
  return add_extension(context, &(Extension){.row = row, .pass = *pass});
}

sl_status sl_register_analysis(sl_context *context, const sl_analysis *analysis) {
  if (!context || !analysis || !analysis->name || !analysis->compute) return SL_ERROR_ARGUMENT;
  Pass row = {.name = analysis->name, .preserves_cfg = true, .run_on_function = run_analysis};
  return add_extension(context, &(Extension){.row = row, .analysis = *analysis});
}
