#include "report/viewer/view.h"

#include "analysis/call_graph.h"
#include "ir/function_names.h"
#include "pass/pipeline.h"
#include "report/viewer/page.h"
#include "support/context.h"

// The analyses of every step would make a large program's page several times as large.
enum { SMALL_PAGE = 5000, MEDIUM_PAGE = 40000 }; // in instructions
// Counts are measured anew after each change, for as long as this lasts.
enum { COUNTING_BUDGET = 400000000, STEPS_PER_LOWERED = 100, MOST_SLOWDOWN = 30 };

typedef struct {
  Page page;
  Module *module; // whose functions are being recorded
  const sl_view_options *options;
  const sl_view_extras *extras;
  Detail at_ends, between;
  uint64_t counting_budget;
  pthread_mutex_t lock; // for adding an entry
  Interner names;       // of the entries
  Arena spare[MAX_WORKERS];
} View;

static bool is_shown(const View *view, const Function *fn) {
  return fn && fn->entry != NONE && function_is_chosen(fn, view->options->passes.function);
}

typedef struct {
  View *view;
  Function *fn;
} Enlisting;

static void enlist(void *job) {
  View *view = ((Enlisting *)job)->view;
  const Function *fn = ((Enlisting *)job)->fn;
  Page *page = &view->page;
  uint32_t index = interner_find(&view->names, function_name(fn));
  if (index == NONE) {
    Entry entry = {.history = history_new(page->arena, fn)};
    FOR_BLOCKS(block, fn) entry.block_count++;
    vec_push(page->arena, &page->entries, entry);
    history_open(entry.history);
    index = intern(page->arena, &view->names, entry.history->name);
  }
  fn->trail->user = page->entries.at[index].history;
}

// Null if the page does not show it. A pass or a command may have made the function.
static History *history_of(View *view, Function *fn) {
  if (fn && !fn->trail->user && is_shown(view, fn))
    trap_locked(fn->module->context, &view->lock, enlist, &(Enlisting){view, fn});
  return fn ? fn->trail->user : NULL;
}

// Null if that is too dear, or the program has come to fail.
static const uint64_t *measure_counts(View *view, const Function *fn, Arena *arena) {
  const Profile *input = view->page.runs;
  uint64_t cost = input->executed + STEPS_PER_LOWERED * module_weight(view->module);
  if (cost > view->counting_budget) return NULL;
  view->counting_budget -= cost;
  sl_run_options options = *view->options->run;
  options.step_limit = MOST_SLOWDOWN * cost;
  Profile profile = profile_quietly(arena, view->module, options);
  if (profile.status != SL_OK) view->counting_budget = 0;
  return profile.status == SL_OK ? profile.counts[fn->symbol] : NULL;
}

static void record_pass(void *user, const PassRun *run, bool changed) {
  View *view = user;
  History *history = history_of(view, run->fn);
  if (!history) return;
  Arena *arena = &view->spare[run->worker];
  StepNote note = {run->pass->name, changed, .detail = view->between};
  if (changed && view->counting_budget) note.counts = measure_counts(view, run->fn, arena);
  history_add_step(history, run->fn, note, arena, run->scratch);
  arena_reset(arena);
}

static void record_remark(void *user, const PassRun *run, InstId about, Str text,
                          const TextMentions *mentions) {
  View *view = user;
  History *history = history_of(view, run->fn);
  Arena *arena = &view->spare[run->worker];
  if (history && history->states)
    history_add_remark(history, run->fn, about, text, mentions, arena);
  arena_reset(arena);
}

typedef struct {
  View *view;
  StepNote note;
  const Profile *profile; // or null
} Survey;

static void record_function(void *job, uint32_t index, Worker *worker) {
  const Survey *survey = job;
  Function *fn = survey->view->module->functions.at[index];
  if (!is_shown(survey->view, fn)) return;
  trail_settle(fn, worker->scratch, worker->spare);
  StepNote note = survey->note;
  if (survey->profile) note.counts = survey->profile->counts[fn->symbol];
  history_add_step(history_of(survey->view, fn), fn, note, worker->scratch, worker->spare);
}

static size_t weigh_function(const void *job, uint32_t index) {
  return ((const Survey *)job)->view->module->functions.at[index]->insts.count;
}

// A step for all functions at once, outside the pipeline.
static void record_module(View *view, const char *pass, bool is_output) {
  Page *page = &view->page;
  Survey survey = {view, {pass, true, is_output, view->at_ends, NULL}, NULL};
  if (view->options->run) {
    const Profile *input = page->run_count ? page->runs : NULL;
    page->runs[page->run_count] =
        profile_program(page->arena, view->module, *view->options->run, input);
    survey.profile = &page->runs[page->run_count++];
  }
  parallel_for_uneven(&view->spare[0], view->module->functions.count, module_weight(view->module),
                      weigh_function, record_function, &survey);
}

// Threads have added entries in any order. They go by the text, after those that came before.
static void order_new_entries(View *view, uint32_t first) {
  Page *page = &view->page;
  VEC(Entry) sorted = {0};
  BitWord *is_placed = bitset_new(page->arena, page->entries.count);
  FOR_EACH(Function *const, fn, view->module->functions) {
    uint32_t index = interner_find(&view->names, function_name(*fn));
    if (index != NONE && index >= first && bitset_insert(is_placed, index))
      vec_push(page->arena, &sorted, page->entries.at[index]);
  }
  for (uint32_t i = first; i < page->entries.count; i++) // made by one pass, removed by another
    if (!bitset_has(is_placed, i)) vec_push(page->arena, &sorted, page->entries.at[i]);
  for (uint32_t i = 0; i < sorted.count; i++) page->entries.at[first + i] = sorted.at[i];
  view->names = (Interner){0};
  FOR_EACH(Entry, entry, page->entries)
    entry->history->position = intern(page->arena, &view->names, entry->history->name);
}

static const char *reason_to_leave_alone(const View *view, const Function *fn) {
  if (fn->flags & FUNCTION_UNTOUCHABLE) return "it is naked, or a coroutine that is not yet split";
  if (fn->flags & FUNCTION_NO_OPTIMIZE && !view->options->passes.ignore_optnone)
    return "it is marked optnone. Compile with -O0 -Xclang -disable-O0-optnone, or give "
           "--ignore-optnone";
  return NULL;
}

static uint64_t executed_in(const Function *fn, const uint64_t *counts) {
  uint64_t total = 0;
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) total += inst_is_shown(fn, id) ? counts[block] : 0;
  return total;
}

static void describe_input(View *view, bool runs_passes) {
  Page *page = &view->page;
  const Module *module = view->module;
  CallGraph calls = call_graph_build(page->arena, &view->spare[0], module);
  FOR_EACH(Function *const, each, module->functions) {
    const Function *fn = *each;
    if (!is_shown(view, fn)) continue;
    Entry *entry = &page->entries.at[interner_find(&view->names, function_name(fn))];
    if (runs_passes) entry->left_alone = reason_to_leave_alone(view, fn);
    if (page->run_count) entry->executed = executed_in(fn, page->runs->counts[fn->symbol]);
    FOR_EACH(const Node, callee, graph_succs(&calls.graph, fn->symbol)) {
      uint32_t index = interner_find(&view->names, symbol_at(module, *callee)->name);
      if (index != NONE) vec_push(page->arena, &entry->callees, index);
    }
  }
}

static void note_removals(View *view) {
  FOR_EACH(Entry, entry, view->page.entries) {
    SymbolId symbol = interner_find(&view->module->symbol_names, entry->history->name);
    const Symbol *found = symbol == NONE ? NULL : symbol_at(view->module, symbol);
    entry->is_removed = !found || !found->body || found->flags & SYMBOL_REMOVED;
    if (entry->is_removed) history_add_removal(entry->history);
  }
}

static Str file_name_of(Arena *arena, const Module *module) {
  // The folders that led to the file are nobody's business when the page is passed on.
  const char *path = module->sources.count ? module->sources.at[0]->name : "";
  const char *slash = strrchr(path, '/');
  return arena_copy_str(arena, str_of(slash ? slash + 1 : path));
}

static void note_pass(Page *page, const char *name, const char *summary) {
  if (summary) vec_push(page->arena, &page->passes, (PassSummary){name, summary});
}

static void follow_pipeline(View *view, Pipeline pipeline) {
  Page *page = &view->page;
  Module *module = view->module;
  const Pass *implied = pass_find(module->context, STR("ssa"));
  note_pass(page, implied->name, implied->summary);
  FOR_EACH(Step, step, pipeline) note_pass(page, step->pass->name, step->pass->summary);
  // The program can be run between two passes only while no other thread is changing it.
  const Profile *input = page->run_count ? page->runs : NULL;
  if (input && input->status == SL_OK && input->executed < COUNTING_BUDGET / 10) {
    view->counting_budget = COUNTING_BUDGET;
    module->context->threads = 1;
  }
  pipeline_run(module, pipeline, &view->options->passes,
               &(PassObserver){record_remark, record_pass, view});
  record_module(view, "output", true);
}

static void follow_to_other_file(View *view, Module *other) {
  const char *name = file_name_of(view->page.arena, other).at;
  if (other->language != view->module->language)
    fail(other->context, SL_ERROR_UNSUPPORTED, "%s cannot be compared with %s",
         view->module->language->name, other->language->name);
  view->module = other;
  shown_files_add_inputs(&view->page.files, other);
  note_pass(&view->page, name, "the other file, whose instructions are matched by their content");
  record_module(view, name, false);
}

static void choose_detail(View *view) {
  size_t size = 0;
  FOR_EACH(Function *const, fn, view->module->functions)
    if (is_shown(view, *fn)) size += (*fn)->insts.count;
  view->at_ends = size <= MEDIUM_PAGE ? DETAIL_VISITS : DETAIL_KNOWN;
  view->between = size <= SMALL_PAGE    ? DETAIL_VISITS
                  : size <= MEDIUM_PAGE ? DETAIL_SETS
                                        : DETAIL_LIVE;
}

static void record_all(View *view) {
  Page *page = &view->page;
  Module *module = view->module, *other = view->extras->against;
  const sl_pass_options *passes = &view->options->passes;
  Pipeline pipeline = pipeline_choose(page->arena, module, passes);
  bool runs_passes = !other && (!passes->passes || *passes->passes);
  page->file = file_name_of(page->arena, module);
  shown_files_add_inputs(&page->files, module);
  choose_detail(view);
  record_module(view, "", false);
  order_new_entries(view, 0);
  describe_input(view, runs_passes);
  if (!other && !runs_passes) return;
  uint32_t first_new = page->entries.count;
  if (other)
    follow_to_other_file(view, other);
  else
    follow_pipeline(view, pipeline);
  order_new_entries(view, first_new);
  note_removals(view);
}

static void end_trails(Module *module) {
  if (module)
    FOR_EACH(Function *, fn, module->functions) (*fn)->trail = NULL;
}

void view_write(Out *out, Module *module, const sl_view_options *options,
                const sl_view_extras *extras) {
  sl_context *context = module->context;
  unsigned threads = context->threads;
  Trap trap;
  View view = {{&trap.scratch, .language = module->language, .files.arena = &trap.scratch,
                .reads_sources = extras->read_sources},
               module,
               options,
               extras,
               .lock = PTHREAD_MUTEX_INITIALIZER};
  for (unsigned i = 0; i < MAX_WORKERS; i++) view.spare[i] = arena_make(context);
  if (TRAP_SET(context, &trap)) {
    record_all(&view);
    context->threads = threads;
    page_write(out, &view.page);
  }
  context->threads = threads;
  end_trails(module);
  end_trails(extras->against);
  for (unsigned i = 0; i < MAX_WORKERS; i++) arena_free(&view.spare[i]);
  FOR_EACH(Entry, entry, view.page.entries) arena_free(&entry->history->arena);
  trap_propagate(&trap);
}
