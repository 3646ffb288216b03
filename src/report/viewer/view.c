#include "report/viewer/view.h"

#include "pass/pipeline.h"
#include "report/json.h"
#include "report/report.h"
#include "report/viewer/compress.h"
#include "report/viewer/history.h"
#include "report/viewer/run.h"
#include "support/embedded.h"
#include "support/parallel.h"

typedef struct {
  Module *module;
  Arena *arena;
  History *histories; // of the functions that the page shows
  uint32_t count;
  uint32_t *history_of; // by symbol
  uint32_t symbol_count;
  Pipeline pipeline;
  Profile profiles[2]; // of the input, and of the result
  uint32_t profile_count;
  Arena spare[MAX_WORKERS];
} View;

static History *history_of(const View *view, const Function *fn) {
  bool is_shown = fn && fn->symbol < view->symbol_count && view->history_of[fn->symbol] != NONE;
  return is_shown ? &view->histories[view->history_of[fn->symbol]] : NULL;
}

static void record_input(void *job, uint32_t index, Worker *worker) {
  const View *view = job;
  History *history = &view->histories[index];
  const Function *fn = symbol_at(view->module, history->symbol)->body;
  history_init(history, fn);
  history_add_step(history, fn, "", true, worker->scratch, worker->spare);
}

static void record_pass(void *user, const PassRun *run, bool changed) {
  View *view = user;
  History *history = history_of(view, run->fn);
  Arena *arena = &view->spare[run->worker];
  if (history) history_add_step(history, run->fn, run->pass->name, changed, arena, run->scratch);
  arena_reset(arena);
}

static void record_remark(void *user, const PassRun *run, InstId about, Str text,
                          UNUSED const TextMentions *mentions) {
  History *history = history_of(user, run->fn);
  if (history) history_add_remark(history, about, text);
}

static const Function *body_of(const View *view, const History *history) {
  const Symbol *symbol = symbol_at(view->module, history->symbol);
  return symbol->flags & SYMBOL_REMOVED ? NULL : symbol->body;
}

static void record_run(View *view, const sl_run_options *options) {
  const Profile *input = view->profile_count ? view->profiles : NULL;
  Profile *profile = &view->profiles[view->profile_count++];
  *profile = profile_program(view->arena, view->module, *options, input);
  for (History *history = view->histories; history < view->histories + view->count; history++) {
    const Function *fn = body_of(view, history);
    if (fn) history_add_run(history, profile->counts[fn->symbol], fn->blocks.count);
  }
}

static void choose_functions(View *view, const char *name) {
  const Module *module = view->module;
  FunctionSpan functions = functions_named(view->arena, module, name);
  view->histories = NEW_ARRAY(view->arena, History, functions.count);
  view->symbol_count = module->symbols.count;
  view->history_of = NEW_IDS(view->arena, view->symbol_count);
  FOR_EACH(const Function *const, fn, functions) {
    SymbolId symbol = (*fn)->symbol;
    view->history_of[symbol] = view->count;
    view->histories[view->count++] = (History){arena_make(module->context), .symbol = symbol};
  }
}

static void follow_pipeline(View *view, const sl_view_options *options) {
  Module *module = view->module;
  view->pipeline = pipeline_choose(view->arena, module, &options->passes);
  choose_functions(view, options->passes.function);
  parallel_for(module->context, view->count, module_weight(module), record_input, view);
  if (options->run) record_run(view, options->run);
  if (options->passes.passes && !*options->passes.passes) return;
  pipeline_run(module, view->pipeline, &options->passes,
               &(PassObserver){record_remark, record_pass, view});
  if (options->run) record_run(view, options->run);
  for (History *history = view->histories; history < view->histories + view->count; history++)
    if (!body_of(view, history)) history_add_removal(history);
}

static void write_member(Out *out, bool is_first, const char *key, Str text) {
  if (!is_first) out_char(out, ',');
  json_string_in_html(out, str_of(key));
  out_char(out, ':');
  json_string_in_html(out, text);
}

static void write_runs(Out *out, const View *view) {
  out_cstr(out, ",\"runs\":[");
  for (uint32_t i = 0; i < view->profile_count; i++) {
    const Profile *profile = &view->profiles[i];
    out_cstr(out, i ? ",{\"executed\":" : "{\"executed\":");
    out_u64(out, profile->executed);
    if (profile->fault) write_member(out, false, "fault", str_of(profile->fault));
    if (i && profiles_differ(view->profiles, profile)) out_cstr(out, ",\"differs\":true");
    out_char(out, '}');
  }
  out_char(out, ']');
}

static void write_index(Out *out, const View *view) {
  const Module *module = view->module;
  // The folders that led to the file are nobody's business when the page is passed on.
  const char *path = module->sources.count ? module->sources.at[0]->name : "";
  const char *slash = strrchr(path, '/');
  out_cstr(out, "<script type=\"application/json\" id=\"index\">{");
  write_member(out, true, "file", str_of(slash ? slash + 1 : path));
  write_member(out, false, "labelSigil", str_of(module->language->label_sigil));
  write_runs(out, view);
  out_cstr(out, ",\"passes\":{");
  const Pass *implied = pass_find(module->context, STR("ssa"));
  write_member(out, true, implied->name, str_of(implied->summary));
  FOR_EACH(Step, step, view->pipeline)
    if (step->pass->summary)
      write_member(out, false, step->pass->name, str_of(step->pass->summary));
  out_cstr(out, "},\"functions\":[");
  for (uint32_t i = 0; i < view->count; i++) {
    out_cstr(out, i ? ",[" : "[");
    json_string_in_html(out, view->histories[i].name);
    out_char(out, ',');
    out_u64(out, view->histories[i].block_count);
    out_char(out, ']');
  }
  out_cstr(out, "]}</script>\n");
}

static void write_scripts(Out *out) {
  bool is_first = true;
  out_cstr(out, "<script type=\"application/json\" id=\"modules\">{");
  for (const EmbeddedFile *file = embedded_files; file->path; file++) {
    const char *extension = strrchr(file->path, '.');
    if (!str_starts_with(str_of(file->path), STR("web/")) || strcmp(extension, ".js") != 0)
      continue;
    write_member(out, is_first, file->path, file->text);
    is_first = false;
  }
  out_cstr(out, "}</script>\n<script>\n");
  out_str(out, embedded_file("web/boot.js"));
  out_cstr(out, "</script>\n");
}

static void write_function(void *job, uint32_t index, Worker *worker) {
  const View *view = job;
  Out json = out_to_memory(worker->scratch);
  history_write(&json, &view->histories[index]);
  out_cstr(worker->out, "<script type=\"text/plain\" id=\"function-");
  out_u64(worker->out, index);
  out_cstr(worker->out, "\">");
  write_compressed(worker->out, worker->spare, out_text(&json));
  out_cstr(worker->out, "</script>\n");
}

// Writes the template up to a marker, and returns what follows that.
static const char *write_until(Out *out, const char *page, const char *marker) {
  const char *found = strstr(page, marker);
  out_str(out, str_between(page, found));
  return found + strlen(marker);
}

static void write_page(Out *out, View *view) {
  const char *page = write_until(out, embedded_file("web/page.html").at, "<!-- style -->");
  out_cstr(out, "<style>\n");
  out_str(out, embedded_file("web/style.css"));
  out_cstr(out, "</style>");
  page = write_until(out, page, "<!-- scripts -->");
  write_index(out, view);
  write_scripts(out);
  parallel_write(out, view->count, module_weight(view->module), write_function, view);
  out_cstr(out, page);
}

void view_write(Out *out, Module *module, const sl_view_options *options) {
  Trap trap;
  View view = {module, .arena = &trap.scratch};
  for (unsigned i = 0; i < MAX_WORKERS; i++) view.spare[i] = arena_make(module->context);
  if (TRAP_SET(module->context, &trap)) {
    follow_pipeline(&view, options);
    write_page(out, &view);
  }
  for (unsigned i = 0; i < MAX_WORKERS; i++) arena_free(&view.spare[i]);
  for (uint32_t i = 0; i < view.count; i++) arena_free(&view.histories[i].arena);
  trap_propagate(&trap);
}
