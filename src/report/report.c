#include "report/report.h"
#include "report/json.h"

// A report may be this large, or so many times the size of its input.
enum { ORDINARY_MEBIBYTES = 64, ORDINARY_GROWTH = 16 };
// With more functions, text leaves out those with nothing to say.
enum { FEW_FUNCTIONS = 20 };

static const struct {
  void (*write)(Report *report);
  const char *nothing; // what a function that is left out has
  bool has_variables, is_dense;
} kinds[] = {
    [SL_REPORT_CFG] = {report_cfg, "a single block", false, false},
    [SL_REPORT_DOM] = {report_dominators, "a single block", false, false},
    [SL_REPORT_POSTDOM] = {report_post_dominators, "a single block", false, false},
    [SL_REPORT_LOOPS] = {report_loops, "no loops", false, false},
    [SL_REPORT_LIVE] = {report_dataflow, "empty sets", true, false},
    [SL_REPORT_REACHING] = {report_dataflow, "empty sets", true, true},
    [SL_REPORT_AVAILABLE] = {report_dataflow, "empty sets", true, true},
    [SL_REPORT_BUSY] = {report_dataflow, "empty sets", true, false},
    [SL_REPORT_USES] = {report_uses, "no variables", true, false},
    [SL_REPORT_STRUCTURE] = {report_structure, NULL, true, false},
    [SL_REPORT_CONSTANTS] = {report_values, "no constants", true, true},
    [SL_REPORT_RANGES] = {report_values, "no bounds", true, true},
};

void report_tint(const Report *report, Tint tint) {
  static const char *const sequences[] = {[TINT_NONE] = "\033[0m",
                                          [TINT_HEADING] = "\033[1m",
                                          [TINT_QUIET] = "\033[2m",
                                          [TINT_NAME] = "\033[36m",
                                          [TINT_NOTE] = "\033[33m"};
  if (report->options->colour) out_cstr(report->out, sequences[tint]);
}

void report_open_json(Report *report, const Function *fn) {
  report->places = (Places){report->arena, .module = fn->module};
  out_cstr(report->out, report->index ? ",\n  {" : "\n  {");
  function_write_json(report->out, &report->places, fn);
  if (!report->has_several_modules) return;
  out_cstr(report->out, ", \"module\": ");
  json_string(report->out, str_of(module_name(fn->module)));
}

// For JSON that has the names of the IR: the source's name for each.
static void write_source_names(const Report *report) {
  const ShownCfg *cfg = &report->cfg;
  Out name = out_to_memory(report->arena);
  const char *separator = "";
  out_cstr(report->out, ", \"source_names\": {");
  for (ValueId id = 0; id < cfg->fn->values.count; id++) {
    if (!report->variables[id].name.length) continue;
    out_clear(&name);
    naming_write_value(&name, cfg->fn, &cfg->naming, id);
    out_cstr(report->out, separator);
    json_string(report->out, out_text(&name));
    out_cstr(report->out, ": ");
    json_string(report->out, report->variables[id].name);
    separator = ", ";
  }
  out_char(report->out, '}');
}

static void write_heading(const Report *report) {
  const Function *fn = report->cfg.fn;
  Out heading = out_to_memory(report->arena);
  heading_write(&heading, report->arena, fn, &report->cfg.naming);
  if (report->has_several_modules && !report->has_positions)
    out_printf(&heading, "  %s", module_name(fn->module));
  if (report->index && !report->is_terse) out_char(report->out, '\n');
  report_tint(report, TINT_HEADING);
  printable_string(report->out, out_text(&heading));
  report_tint(report, TINT_NONE);
  out_char(report->out, '\n');
}

static const Texts *label_nodes(Report *report) {
  const ShownCfg *cfg = &report->cfg;
  Texts *labels = NEW(report->arena, Texts);
  *labels = texts_make(report->arena, cfg->graph.node_count);
  for (Node node = 0; node < cfg->graph.node_count; node++) {
    SourcePosition position = {0};
    if (shown_cfg_is_block(cfg, node)) position = block_position(cfg->fn, cfg->block[node]);
    out_str(&labels->out, texts_at(&cfg->names, node));
    place_write_aside(&labels->out, &report->places, position);
    texts_end(labels);
  }
  return labels;
}

void report_begin(Report *report) {
  if (report->has_begun) return;
  report->has_begun = true;
  if (report->options->json) {
    report_open_json(report, report->cfg.fn);
    if (report->variables && !report->in_source_terms) write_source_names(report);
    return;
  }
  write_heading(report);
  if (report->has_positions) report->labels = label_nodes(report);
}

bool report_begin_if_branching(Report *report) {
  const Function *fn = report->cfg.fn;
  if (fn->entry == fn->last_block && !block_at(fn, fn->entry)->succs.count &&
      report_leaves_out(report))
    return false;
  report_begin(report);
  return true;
}

typedef struct {
  Report blank;
  FunctionSpan functions;
  atomic_uint left_out;
} Job;

static void write_function(void *data, uint32_t index, Worker *worker) {
  Job *job = data;
  const Function *fn = job->functions.at[index];
  Report report = job->blank;
  report.out = worker->out;
  report.arena = worker->spare;
  report.scratch = worker->scratch;
  report.index = index;
  report.places = (Places){report.arena, .module = fn->module};
  report.has_positions = has_debug_info(fn);
  if (kinds[report.kind].has_variables) report.variables = source_variables(report.arena, fn);
  if (report.in_source_terms) fn = function_with_source_names(report.arena, fn, report.variables);
  report.cfg = shown_cfg_build(report.arena, report.scratch, fn, report.spell);
  report.labels = &report.cfg.names;
  kinds[report.kind].write(&report);
  if (!report.has_begun)
    job->left_out++;
  else if (report.options->json || report.is_terse)
    out_char(report.out, report.options->json ? '}' : '\n');
}

static size_t most_bytes_for(ModuleSpan modules) {
  size_t input = 0;
  FOR_EACH(const Module *const, module, modules)
    FOR_EACH(Source *const, source, (*module)->sources) input += (*source)->text.length;
  return MAX((size_t)ORDINARY_MEBIBYTES << 20, ORDINARY_GROWTH * input);
}

// Programs that read the JSON of the older reports know variables by their names in the IR.
static bool wants_source_terms(const Report *report, bool asked_by_source_name) {
  if (report->options->names != SL_NAMES_AUTO) return report->options->names == SL_NAMES_SOURCE;
  return !report->options->json || report->kind > SL_REPORT_STRUCTURE || asked_by_source_name;
}

static void write_functions(const Report *blank, FunctionSpan functions) {
  const sl_report_options *options = blank->options;
  bool asked_by_source_name = false;
  Job job = {*blank, functions, 0};
  job.blank.is_terse =
      !options->json && !options->all && !options->function && functions.count > FEW_FUNCTIONS;
  if (blank->kind == SL_REPORT_USES && options->variable)
    job.functions =
        functions_with_variable(blank->arena, functions, options->variable, &asked_by_source_name);
  job.blank.in_source_terms = wants_source_terms(blank, asked_by_source_name);
  Growth growth = options->each_instruction || options->trace ? GROWTH_PER_INSTRUCTION
                  : kinds[blank->kind].is_dense               ? GROWTH_DENSE
                                                              : GROWTH_SPARSE;
  if (growth == GROWTH_SPARSE || options->sets) {
    job.blank.most_bytes = SIZE_MAX;
    write_each_function(blank->out, job.functions, growth, write_function, &job);
  } else {
    write_each_function_within(blank->out, job.functions, growth, blank->most_bytes, write_function,
                               &job);
  }
  if (!job.left_out) return;
  report_tint(blank, TINT_QUIET);
  out_printf(blank->out, "%u of %u functions %s %s. --all shows them.", job.left_out,
             job.functions.count, job.left_out == 1 ? "has" : "have", kinds[blank->kind].nothing);
  report_tint(blank, TINT_NONE);
  out_char(blank->out, '\n');
}

void report_write(Out *out, ModuleSpan modules, sl_report kind, const sl_report_options *options) {
  FunctionSpan functions = functions_chosen(out->arena, modules, options->function);
  Report blank = {.out = out,
                  .arena = out->arena,
                  .kind = kind,
                  .options = options,
                  .spell = options->json ? json_string : printable_string,
                  .most_bytes = most_bytes_for(modules),
                  .has_several_modules = modules.count > 1};
  if (options->json) out_cstr(out, "{\"functions\": [");
  if (kind == SL_REPORT_CALLS)
    report_calls(&blank, modules);
  else
    write_functions(&blank, functions);
  if (options->json) out_cstr(out, "\n]}\n");
}
