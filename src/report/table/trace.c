#include "report/table/trace.h"

enum { INDENT = 6, KEY_WIDTH = 9 };

static const SetStyle of_blocks = {{", ", 2}, {"", 0}, false};

static void list_blocks(SetLine line, NodeSpan blocks) {
  const ShownCfg *cfg = &line.report->cfg;
  FOR_EACH(const BlockId, block, blocks)
    set_add(&line, texts_at(&cfg->names, shown_cfg_node(cfg, *block)));
  set_end(&line);
}

TraceWriter trace_begin(Report *report, NodeSpan worklist) {
  Str opening = STR("  worklist  ");
  if (report->options->json)
    out_cstr(report->out, ", \"worklist\": ");
  else
    report_tinted(report, TINT_QUIET, opening);
  list_blocks(set_begin(report, of_blocks, opening.length), worklist);
  if (report->options->json) out_cstr(report->out, ", \"trace\": [");
  return (TraceWriter){report, 0};
}

void trace_end(TraceWriter *writer) {
  Report *report = writer->report;
  if (report->options->json) {
    out_cstr(report->out, "\n  ]");
    return;
  }
  report_tint(report, TINT_QUIET);
  out_printf(report->out, "  fixed point after %u visit%s:", writer->visit_count,
             writer->visit_count == 1 ? "" : "s");
  report_tint(report, TINT_NONE);
  out_char(report->out, '\n');
}

void visit_begin(TraceWriter *writer, BlockId block, const char *part) {
  Report *report = writer->report;
  Out *out = report->out;
  Node node = shown_cfg_node(&report->cfg, block);
  if (report->options->json) {
    out_cstr(out, writer->visit_count++ ? ",\n    {\"block\": " : "\n    {\"block\": ");
    out_str(out, texts_at(&report->cfg.names, node));
    if (part) out_printf(out, ", \"part\": \"%s\"", part);
    return;
  }
  out_cstr(out, "  visit ");
  out_u64(out, ++writer->visit_count);
  out_cstr(out, ": ");
  report_tinted(report, TINT_NAME, texts_at(report->labels, node));
  if (part) out_printf(out, ", %s", part);
  out_char(out, '\n');
}

SetLine visit_set(TraceWriter *writer, const char *key, SetStyle style) {
  Report *report = writer->report;
  if (report->options->json) {
    out_cstr(report->out, ", \"");
    out_cstr(report->out, key);
    out_cstr(report->out, "\": ");
  } else {
    out_repeat(report->out, ' ', INDENT);
    report_tinted(report, TINT_QUIET, str_of(key));
    out_repeat(report->out, ' ', KEY_WIDTH - strlen(key));
  }
  return set_begin(report, style, INDENT + KEY_WIDTH);
}

void visit_finish(TraceWriter *writer, bool changed, NodeSpan queued) {
  Report *report = writer->report;
  bool json = report->options->json;
  if (json || queued.count) list_blocks(visit_set(writer, "queued", of_blocks), queued);
  if (json) {
    out_cstr(report->out, changed ? ", \"changed\": true}" : ", \"changed\": false}");
  } else if (!changed) {
    out_repeat(report->out, ' ', INDENT);
    report_tinted(report, TINT_QUIET, STR("no change"));
    out_char(report->out, '\n');
  }
}
