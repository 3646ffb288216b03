// What lint finds, as web/function-data.js describes it.
#include "report/json.h"
#include "report/lint/lint.h"
#include "report/viewer/history.h"

static void write_finding(Out *out, Moment *moment, const Finding *finding) {
  const char *kind = finding_kind_name(finding->kind);
  out_printf(out, "{\"kind\":\"%s\",\"message\":", kind);
  json_string(out, finding->message);
  if (finding->inst != NONE) {
    write_number(out, ",\"inst\":", history_inst_key(moment->history, finding->inst));
    BlockId block = inst_at(moment->fn, finding->inst)->block;
    write_number(out, ",\"block\":", moment->history->block_keys.at[block]);
  }
  FOR_EACH(const Node, block, finding->path)
    put_number(&moment->part, moment->history->block_keys.at[*block]);
  write_list(out, ",\"path\":", &moment->part);
  out_char(out, '}');
}

void moment_write_findings(Moment *moment, Out *out) {
  Findings findings = lint_function(moment->arena, moment->scratch, moment->fn, 0);
  out_cstr(out, ",\"findings\":[");
  FOR_EACH(const Finding, finding, findings) {
    if (finding != findings.at) out_char(out, ',');
    write_finding(out, moment, finding);
  }
  out_char(out, ']');
}
