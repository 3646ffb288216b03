#include "report/report.h"
#include "report/json.h"
#include "report/table/structure.h"
#include "report/table/table.h"

FunctionSpan functions_named(Arena *arena, const Module *module, const char *name) {
  const Function **chosen = NEW_ARRAY(arena, const Function *, module->functions.count);
  uint32_t count = 0;
  FOR_EACH(Function *const, fn, module->functions) {
    if (name && !str_equal(function_name(*fn), str_of(name))) continue;
    if ((*fn)->entry != NONE) chosen[count++] = *fn;
  }
  if (name && !count)
    fail_at(module->context, SL_ERROR_ARGUMENT, module_locate(module, NONE),
            "there is no function called '%s'", name);
  return (FunctionSpan){chosen, count};
}

typedef struct {
  ParallelBody *body;
  void *job;
  uint32_t first;
} Stretch;

static void write_in_stretch(void *data, uint32_t item, Worker *worker) {
  const Stretch *stretch = data;
  stretch->body(stretch->job, stretch->first + item, worker);
}

// A set at each block can have a member for each instruction.
static bool may_be_huge(const Function *fn, bool dense) {
  return (uint64_t)fn->blocks.count * fn->insts.count > (dense ? 1 << 22 : 1 << 30);
}

void write_each_function(Out *out, FunctionSpan functions, bool dense, ParallelBody *body,
                         void *job) {
  for (uint32_t first = 0, end; first < functions.count; first = end) {
    size_t weight = functions.at[first]->insts.count;
    end = first + 1;
    if (!may_be_huge(functions.at[first], dense))
      for (; end < functions.count && !may_be_huge(functions.at[end], dense); end++)
        weight += functions.at[end]->insts.count;
    parallel_write(out, end - first, weight, write_in_stretch, &(Stretch){body, job, first});
  }
}

void report_tint(const Report *report, Tint tint) {
  static const char *const sequences[] = {[TINT_NONE] = "\033[0m",
                                          [TINT_HEADING] = "\033[1m",
                                          [TINT_QUIET] = "\033[2m",
                                          [TINT_NAME] = "\033[36m",
                                          [TINT_NOTE] = "\033[33m"};
  if (report->options->colour) out_cstr(report->out, sequences[tint]);
}

static void report_structure(Report *report) {
  const ShownCfg *cfg = &report->cfg;
  if (!report->options->json) {
    structure_write_text(report->out, cfg->fn, &cfg->naming, report->arena, report->scratch);
    return;
  }
  Table *table = table_begin(report, "blocks", COLUMNS("name"));
  FOR_ROWS(node, report) cell_name(table, node);
  table_end(table);
  out_cstr(report->out, ", \"structure\": ");
  structure_write_json(report->out, cfg->fn, &cfg->naming, report->arena, report->scratch);
}

static void (*const reports[])(Report *report) = {[SL_REPORT_CFG] = report_cfg,
                                                  [SL_REPORT_DOM] = report_dominators,
                                                  [SL_REPORT_POSTDOM] = report_post_dominators,
                                                  [SL_REPORT_LOOPS] = report_loops,
                                                  [SL_REPORT_LIVE] = report_dataflow,
                                                  [SL_REPORT_REACHING] = report_dataflow,
                                                  [SL_REPORT_AVAILABLE] = report_dataflow,
                                                  [SL_REPORT_BUSY] = report_dataflow,
                                                  [SL_REPORT_USES] = report_uses,
                                                  [SL_REPORT_STRUCTURE] = report_structure};

typedef struct {
  FunctionSpan functions;
  sl_report kind;
  const sl_report_options *options;
} Job;

static void write_heading(const Report *report) {
  const ShownCfg *cfg = &report->cfg;
  Out signature = out_to_memory(report->arena);
  cfg->fn->module->language->show_signature(&signature, cfg->fn, &cfg->naming);
  report_tint(report, TINT_HEADING);
  printable_string(report->out, out_text(&signature));
  report_tint(report, TINT_NONE);
  out_char(report->out, '\n');
}

static void write_function(void *data, uint32_t index, Worker *worker) {
  const Job *job = data;
  const Function *fn = job->functions.at[index];
  bool json = job->options->json;
  Spelling *spell = json ? json_string : printable_string;
  Report report = {worker->out,
                   worker->spare,
                   worker->scratch,
                   job->kind,
                   job->options,
                   spell,
                   shown_cfg_build(worker->spare, worker->scratch, fn, spell)};
  if (json) {
    out_cstr(report.out, index ? ",\n  {\"name\": " : "\n  {\"name\": ");
    json_string(report.out, function_name(fn));
  } else {
    if (index) out_char(report.out, '\n');
    write_heading(&report);
  }
  reports[job->kind](&report);
  if (json) out_char(report.out, '}');
}

void report_write(Out *out, FunctionSpan functions, sl_report kind,
                  const sl_report_options *options) {
  if (options->json) out_cstr(out, "{\"functions\": [");
  bool dense = kind == SL_REPORT_REACHING || kind == SL_REPORT_AVAILABLE;
  write_each_function(out, functions, dense, write_function, &(Job){functions, kind, options});
  if (options->json) out_cstr(out, "\n]}\n");
}
