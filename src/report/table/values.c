// Constants and ranges.
#include "report/facts.h"
#include "report/json.h"
#include "report/table/trace.h"
#include "report/values/known_values.h"

static const SetStyle style = {{", ", 2}, {"", 0}, true};

typedef struct {
  Report *report;
  KnownValues known;
  // The latest entry of each variable, spelt. The next is nearly always the same.
  struct {
    Known known;
    Str text;
  } * latest;
  Out plain, spelt;
} Values;

static void write_json_bound(Out *out, const char *before, int64_t bound) {
  out_cstr(out, before);
  out_i64(out, bound);
}

static Str spell(Values *values, const Known *known) {
  const Report *report = values->report;
  Out *plain = &values->plain, *spelt = &values->spelt;
  out_clear(plain);
  out_clear(spelt);
  if (!report->options->json) out_str(plain, variable_sigil(report->cfg.fn));
  variable_write(plain, report->cfg.fn, &report->cfg.naming, known->variable);
  report->spell(spelt, out_text(plain));
  out_cstr(spelt, ": ");
  if (report->options->json && known->text == NONE) {
    write_json_bound(spelt, "[\"", known->low);
    write_json_bound(spelt, "\", \"", known->high);
    out_cstr(spelt, "\"]");
  } else {
    out_clear(plain);
    known_write(plain, &values->known, known);
    report->spell(spelt, out_text(plain));
  }
  return arena_copy_str(report->arena, out_text(spelt));
}

static void add_known(Values *values, SetLine *line, const Known *known) {
  __typeof__(values->latest) latest = &values->latest[known->variable];
  if (!latest->text.at || !known_equal(&latest->known, known)) {
    latest->known = *known;
    latest->text = spell(values, known);
  }
  set_add(line, latest->text);
}

static void list_known(const void *user, SetLine *line, BlockId block, InstId after) {
  Values *values = (Values *)user;
  const KnownValues *known = &values->known;
  KnownRun run = after == NONE                                            ? known->in[block]
                 : after == block_at(values->report->cfg.fn, block)->last ? known->out[block]
                                                                          : known->after[after];
  KnownSpan span = known_span(known, run);
  FOR_EACH(const Known, each, span) add_known(values, line, each);
}

// The entries of `run` that `less` lacks. Text leaves the line out if there are none.
static void write_difference(Values *values, TraceWriter *writer, const char *key, KnownRun run,
                             KnownRun less, bool always) {
  KnownSpan span = known_span(&values->known, run), other = known_span(&values->known, less);
  bool is_open = always || values->report->options->json;
  SetLine line = is_open ? visit_set(writer, key, style) : (SetLine){0};
  uint32_t next = 0;
  FOR_EACH(const Known, each, span) {
    while (next < other.count && other.at[next].variable < each->variable) next++;
    if (next < other.count && known_equal(&other.at[next], each)) continue;
    if (!is_open) line = visit_set(writer, key, style);
    is_open = true;
    add_known(values, &line, each);
  }
  if (is_open) set_end(&line);
}

static void write_trace(Values *values) {
  TraceWriter writer = trace_begin(values->report, (NodeSpan){&values->report->cfg.fn->entry, 1});
  FOR_EACH(const KnownVisit, visit, values->known.visits) {
    visit_begin(&writer, visit->block, visit->step);
    write_difference(values, &writer, "in", visit->in, (KnownRun){0}, true);
    write_difference(values, &writer, "out", visit->out, (KnownRun){0}, true);
    write_difference(values, &writer, "added", visit->out, visit->earlier_out, false);
    write_difference(values, &writer, "removed", visit->earlier_out, visit->out, false);
    visit_finish(&writer, visit->changed, visit->queued);
  }
  trace_end(&writer);
}

static bool has_news(const Function *fn, const KnownValues *known) {
  FOR_BLOCKS(block, fn)
    if (!bitset_has(known->executable, block)) return true;
  return known->all.count != 0;
}

static KnownValues find_values(const Report *report, const Variables *variables) {
  enum { LEAST_TEXT_OF_ENTRY = 6 }; // in bytes
  KnownOptions options = {report->kind == SL_REPORT_RANGES ? KNOWN_RANGES : KNOWN_CONSTANTS,
                          variables,
                          report->in_source_terms ? report->variables : NULL,
                          report->options->each_instruction,
                          report->options->trace,
                          report->most_bytes / LEAST_TEXT_OF_ENTRY,
                          .lists_all = report->options->sets};
  KnownValues known = known_values_find(report->arena, report->scratch, &options);
  if (known.is_too_large) refuse_as_too_large(variables->fn, report->most_bytes);
  return known;
}

void report_values(Report *report) {
  const Function *fn = report->cfg.fn;
  Arena *arena = report->arena;
  Variables variables = variables_classify(arena, report->scratch, fn, report->options->shadows);
  Values values = {report, find_values(report, &variables), NULL, out_to_memory(arena),
                   out_to_memory(arena)};
  if (!has_news(fn, &values.known) && report_leaves_out(report)) return;
  values.latest = arena_filled(arena, fn->values.count * sizeof *values.latest, 0);
  report_begin(report);
  if (report->options->trace) write_trace(&values);
  block_sets_write(report,
                   &(BlockSets){style, &values, list_known, NULL, values.known.executable, true});
  if (!values.known.is_abridged) return;
  if (report->options->json)
    out_cstr(report->out, ", \"abridged\": true");
  else
    report_tinted(report, TINT_NOTE,
                  STR("  The function is large, so some variables are not listed everywhere.\n"));
}
