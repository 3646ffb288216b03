// Runs a pipeline. Each function goes through a whole stretch of function passes at once, on one
// thread, while it is in the cache; only a module pass makes the threads meet, or the start and end
// of a stretch that goes callees first.
#include "ir/compact.h"
#include "ir/function_names.h"
#include "ir/trail.h"
#include "ir/verify.h"
#include "pass/edit/preheader.h"
#include "pass/levels.h"
#include "pass/pass_log.h"

typedef struct {
  const Step *at;
  size_t count;
} StepSpan;

typedef struct {
  Module *module;
  const sl_pass_options *options;
  const PassObserver *observer;
  Arena *scratch;
  PassLog log;
  StepSpan stretch;
  Walk *walk;              // if the stretch goes callees first
  const Pass *module_pass; // that has just run, or null
  bool module_pass_triggers;
  bool serial;
  bool ends_in_ssa; // because the module pass that comes next needs it
  bool is_last_stretch;
} Manager;

// One function's way through a stretch.
typedef struct {
  Manager *manager;
  Worker *worker;
  PassRun run;
  Analyses analyses;
  // The passes that found nothing to do since the last change, and would find nothing again.
  const Pass *idle[32];
  unsigned idle_count;
} Visit;

static bool honours_optnone(const sl_pass_options *options, const Function *fn) {
  return fn->flags & FUNCTION_NO_OPTIMIZE && !options->ignore_optnone;
}

bool pass_may_change(const PassRun *run, const Function *fn) {
  return fn->entry != NONE && !(fn->flags & (FUNCTION_UNREAD | FUNCTION_UNTOUCHABLE)) &&
         !honours_optnone(run->options, fn) && function_is_chosen(fn, run->options->function);
}

static bool run_on_loops(PassRun *run) {
  bool changed = false;
  const LoopForest *forest = analyses_loops(run->analyses);
  void *state = NULL;
  FOR_EACH(const Node, block, forest->members) {
    if (!is_loop_header(forest, *block)) continue;
    LoopId loop = forest->innermost[*block];
    if (!forest->loops[loop].irreducible) changed |= run->pass->run_on_loop(run, loop, &state);
  }
  return changed;
}

static bool run_on_function(PassRun *run) {
  const Pass *pass = run->pass;
  if (!pass->needs_loops && !pass->run_on_loop) return pass->run_on_function(run);
  bool is_one_block = run->fn->entry == run->fn->last_block;
  if (is_one_block || !analyses_find_loop(run->analyses)) return false;
  bool made_preheaders = make_preheaders(run);
  return pass->run_on_loop ? run_on_loops(run) || made_preheaders : pass->run_on_function(run);
}

static void finish_pass(Visit *visit, bool changed) {
  const PassRun *run = &visit->run;
  const Manager *manager = visit->manager;
  function_apply_replacements(run->fn);
  arena_reset(run->scratch);
  if (changed) {
    run->fn->flags |= FUNCTION_MODIFIED;
    run->fn->version++;
    visit->idle_count = 0;
  }
  if (manager->options->verify_each && !function_verify(run->fn, run->scratch, run->pass->name))
    trap_raise(run->module->context, SL_ERROR_INVALID);
  if (changed && run->fn->trail) trail_settle(run->fn, run->scratch, run->spare);
  if (manager->options->print_after) pass_log_print(run, visit->worker->out, changed);
  if (run->observer->after_pass) run->observer->after_pass(run->observer->user, run, changed);
}

static bool is_idle(const Visit *visit, const Pass *pass) {
  for (unsigned i = 0; i < visit->idle_count; i++)
    if (visit->idle[i] == pass) return true;
  return false;
}

// Returns whether the pass did something worth cleaning up after. The preheaders that a function
// pass leaves are not: the next one would only make them again.
static bool run_pass(Visit *visit, const Pass *pass) {
  PassRun *run = &visit->run;
  Function *fn = run->fn;
  run->pass = pass;
  bool changed = false, did_work = false;
  if (!is_idle(visit, pass) && (!pass->applies || pass->applies(fn))) {
    double start = pass_log_now(&visit->manager->log);
    if (pass->needs_reachable) changed = function_remove_unreachable(fn, run->scratch) != 0;
    uint32_t version = fn->cfg_version;
    did_work = run_on_function(run) || changed;
    changed = did_work || version != fn->cfg_version;
    if (run->options->verify_each && pass->preserves_cfg && version != fn->cfg_version)
      fail(run->module->context, SL_ERROR_INVALID, "pass '%s' changed the CFG", pass->name);
    pass_log_time(&visit->manager->log, pass, start, changed);
    if (!changed && !pass->user && visit->idle_count < COUNT_OF(visit->idle))
      visit->idle[visit->idle_count++] = pass;
  }
  finish_pass(visit, changed);
  return did_work;
}

static bool ensure_ssa(Visit *visit) {
  if (!(visit->run.fn->flags & FUNCTION_SSA) && !is_idle(visit, &pass_ssa))
    run_pass(visit, &pass_ssa);
  return visit->run.fn->flags & FUNCTION_SSA;
}

// Returns whether a step that calls for clean-up changed anything.
static bool run_once(Visit *visit, StepSpan steps, bool *tidying) {
  Function *fn = visit->run.fn;
  bool triggered = false;
  FOR_EACH(const Step, step, steps) {
    if (visit->run.walk && visit->run.walk->is_left[fn->symbol]) return false;
    if (*tidying && step->role != STEP_CLEAN_UP) fn->flags &= ~FUNCTION_UNTIDY;
    *tidying = step->role == STEP_CLEAN_UP;
    if (*tidying && !(fn->flags & FUNCTION_UNTIDY)) continue;
    if (step->condition && !step->condition(&visit->run)) continue;
    if (step->pass->form == FORM_SSA && !ensure_ssa(visit)) continue;
    if (!run_pass(visit, step->pass) || step->role != STEP_TRIGGER) continue;
    fn->flags |= FUNCTION_UNTIDY;
    triggered = true;
  }
  return triggered;
}

static void run_stretch(Visit *visit) {
  StepSpan stretch = visit->manager->stretch;
  bool tidying = false;
  for (size_t first = 0, end = 0; first < stretch.count; first = end) {
    const Stage *repeated = stretch.at[first].repeated;
    while (end < stretch.count && stretch.at[end].repeated == repeated) end++;
    unsigned runs_left = repeated ? repeated->most_runs : 1;
    while (run_once(visit, (StepSpan){stretch.at + first, end - first}, &tidying) && --runs_left) {
    }
  }
  if (tidying) visit->run.fn->flags &= ~FUNCTION_UNTIDY;
}

static Visit *start_visit(Visit *visit, Manager *manager, Function *fn, Worker *worker) {
  visit->manager = manager;
  visit->worker = worker;
  visit->run = (PassRun){manager->module_pass, manager->module,  fn,
                         worker->scratch,      &visit->analyses, worker->spare,
                         worker->index,        manager->options, manager->observer,
                         manager->walk,        worker->lasting};
  visit->analyses = analyses_make(fn, worker->spare, worker->scratch);
  visit->idle_count = 0;
  return visit;
}

static void run_function(Visit *visit) {
  const Manager *manager = visit->manager;
  Function *fn = visit->run.fn;
  if (!pass_may_change(&visit->run, fn)) return;
  if (manager->stretch.count || !(fn->flags & FUNCTION_SSA)) fn->references = NULL;
  if (manager->observer->remark && !fn->trail)
    trail_settle(fn, visit->run.scratch, visit->run.spare);
  if (manager->module_pass) {
    bool touched = fn->flags & FUNCTION_TOUCHED;
    fn->flags &= ~FUNCTION_TOUCHED;
    if (touched && manager->module_pass_triggers) fn->flags |= FUNCTION_UNTIDY;
    finish_pass(visit, touched);
  }
  run_stretch(visit);
  if (manager->ends_in_ssa) ensure_ssa(visit);
}

static bool retires_bodies(const Module *module) {
  return module->streaming && !module->awaits_compiling;
}

// Nobody can hold an id of a streaming module, and dead rows slow every later sweep.
static void compact_if_possible(Function *fn, Worker *worker) {
  if (fn->module->streaming && fn->module->language->always_ssa && fn->entry != NONE &&
      !fn->trail) {
    fn->references = NULL;
    function_compact(fn, worker->scratch, worker->spare);
  }
}

static void walk_function(void *job, uint32_t position, Worker *worker) {
  Manager *manager = job;
  Function *fn = symbol_at(manager->module, manager->walk->order.at[position])->body;
  uint32_t version = fn->version;
  Visit visit;
  run_function(start_visit(&visit, manager, fn, worker));
  if (fn->version != version) compact_if_possible(fn, worker);
  function_keep_references(fn, worker->scratch);
  start_visit(&visit, manager, fn, worker);
  FOR_EACH(const Step, step, manager->stretch)
    if (step->pass->settle) {
      visit.run.pass = step->pass;
      step->pass->settle(&visit.run);
      break;
    }
}

static void stream_function(void *job, uint32_t index, Worker *worker) {
  Manager *manager = job;
  const Module *module = manager->module;
  Function *fn = module->functions.at[index];
  if (module->unloaded_weight) module->language->load_body(fn, worker);
  Visit visit;
  run_function(start_visit(&visit, manager, fn, worker));
  if (manager->is_last_stretch) {
    fn->references = NULL;
    if (retires_bodies(module)) module->language->retire_body(fn, worker);
    return;
  }
  if (module->unloaded_weight) compact_if_possible(fn, worker);
  function_keep_references(fn, worker->scratch);
}

static size_t weigh_function(const void *job, uint32_t index) {
  const Function *fn = ((const Manager *)job)->module->functions.at[index];
  return fn->flags & FUNCTION_UNREAD ? fn->unloaded_weight : fn->insts.count;
}

static void run_functions(Manager *manager) {
  Arena *scratch = manager->scratch;
  Module *module = manager->module;
  uint32_t count = module->functions.count;
  size_t weight = module_weight(module) * MIN(manager->stretch.count + 1, 4) / 4;
  weight = manager->serial ? 0 : weight + module->unloaded_weight;
  bool prints = manager->options->print_after;
  Out out = prints ? out_to_sink(scratch, manager->options->print_sink) : (Out){0};
  if (manager->walk)
    parallel_in_order(scratch, prints ? &out : NULL, &manager->walk->progress, count, weight,
                      walk_function, manager);
  else if (prints)
    parallel_write(&out, count, weight, stream_function, manager);
  else
    parallel_for_uneven(scratch, count, weight, weigh_function, stream_function, manager);
  if (prints) out_flush(&out);
}

static void run_on_module(void *job, UNUSED uint32_t item, Worker *worker) {
  Manager *manager = job;
  PassRun run = {.pass = manager->module_pass,
                 .module = manager->module,
                 .scratch = worker->scratch,
                 .spare = worker->spare,
                 .options = manager->options,
                 .observer = manager->observer};
  double start = pass_log_now(&manager->log);
  pass_log_time(&manager->log, run.pass, start, run.pass->run_on_module(&run));
}

// As a loop of one item, which supplies the arenas and frees them whatever happens.
static void run_module_pass(Manager *manager, Step step) {
  manager->module_pass = step.pass;
  manager->module_pass_triggers = step.role == STEP_TRIGGER;
  parallel_for(manager->module->context, 1, 0, run_on_module, manager);
}

static bool goes_callees_first(Step step) { return step.callees_first || step.pass->settle; }

// The steps from `first` on that a function can go through without the threads meeting.
static StepSpan find_stretch(Pipeline pipeline, uint32_t first, bool callees_first) {
  uint32_t end = first;
  while (end < pipeline.count && !pipeline.at[end].pass->run_on_module &&
         goes_callees_first(pipeline.at[end]) == callees_first)
    end++;
  return (StepSpan){first < end ? &pipeline.at[first] : NULL, end - first};
}

static void plan_walk(void *job, UNUSED uint32_t item, Worker *worker) {
  Manager *manager = job;
  manager->walk = walk_plan(manager->scratch, worker->scratch, manager->module);
}

// A walk needs all bodies from its start to its end, so it is never the first or the last stretch.
static void run_steps(Manager *manager, Pipeline pipeline) {
  Module *module = manager->module;
  FOR_EACH(Step, step, pipeline) manager->serial |= step->pass->serial;
  bool walks = false;
  for (uint32_t next = 0; !manager->is_last_stretch;) {
    ArenaMark mark = arena_mark(manager->scratch);
    manager->stretch = find_stretch(pipeline, next, walks);
    next += (uint32_t)manager->stretch.count;
    const Pass *following = next < pipeline.count ? pipeline.at[next].pass : NULL;
    manager->ends_in_ssa = following && following->form == FORM_SSA;
    manager->is_last_stretch = !following && !walks;
    module->keeps_bodies |= !manager->is_last_stretch || module->awaits_compiling;
    if (walks) parallel_for(module->context, 1, 0, plan_walk, manager);
    if (manager->is_last_stretch && retires_bodies(module) && module->language->start_retiring)
      module->language->start_retiring(module);
    run_functions(manager);
    module_settle_symbols(module);
    manager->walk = NULL;
    manager->module_pass = NULL;
    arena_release(manager->scratch, mark);
    if (module->unloaded_weight) module->language->finish_loading(module);
    if (following && following->run_on_module) run_module_pass(manager, pipeline.at[next++]);
    walks = next < pipeline.count && goes_callees_first(pipeline.at[next]);
  }
}

static void note_optnone(const Module *module, const sl_pass_options *options) {
  uint32_t count = 0, origin = NONE;
  FOR_EACH(Function *, fn, module->functions)
    if (honours_optnone(options, *fn) && function_is_chosen(*fn, options->function) && !count++)
      origin = (*fn)->origin;
  if (!count) return;
  Location where = module_locate(module, origin);
  where.line_text.length = 0;
  diagnose(module->context, SL_NOTE, where,
           "%u function%s marked optnone and left alone; compile with `-O0 -Xclang "
           "-disable-O0-optnone` to get IR without the mark, or pass --ignore-optnone",
           count, count == 1 ? " is" : "s are");
}

static void ignore_remark(UNUSED void *user, UNUSED const PassRun *run, UNUSED InstId about,
                          UNUSED Str text, UNUSED const TextMentions *mentions) {}

void pipeline_run(Module *module, Pipeline pipeline, const sl_pass_options *options,
                  const PassObserver *observer) {
  // Remarks name things as they go, and the names must not depend on whether they are shown.
  PassObserver watcher = observer ? *observer : (PassObserver){0};
  if (!watcher.remark && options->print_after) watcher.remark = ignore_remark;
  if (module->streaming && !module->unloaded_weight)
    fail(module->context, SL_ERROR_ARGUMENT, "a streaming module can be optimised only once");
  Manager manager = {.module = module, .options = options, .observer = &watcher};
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    pass_log_init(&manager.log, &trap.scratch, pipeline, options);
    note_optnone(module, options);
    manager.scratch = &trap.scratch;
    run_steps(&manager, pipeline);
    pass_log_report(&manager.log);
    module->streaming = retires_bodies(module);
  } else {
    module->broken = true;
  }
  if (watcher.remark)
    FOR_EACH(Function *, fn, module->functions) (*fn)->trail = NULL;
  trap_propagate(&trap);
}
