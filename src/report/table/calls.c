// Who calls whom, over all the modules together.
#include "ir/function_names.h"
#include "report/json.h"
#include "report/table/sets.h"

typedef struct {
  Report report; // of no one function
  ProgramCalls program;
  Texts names; // of the nodes, spelt
} CallReport;

// JSON has symbols, which are unique in a module. People get source names.
static Texts name_nodes(const Report *report, const ProgramCalls *program) {
  const Graph *graph = &program->calls.graph;
  Texts names = texts_make(report->arena, graph->node_count);
  for (Node node = 0; node < graph->node_count; node++) {
    NameBuffer buffer;
    Str name = program->symbol[node]->name;
    if (program->symbol[node]->body || graph_preds(graph, node).count)
      report->spell(&names.out,
                    report->options->json ? name : brief_name(&buffer, name, NAME_WITH_PARAMETERS));
    texts_end(&names);
  }
  return names;
}

static void write_nodes(CallReport *calls, NodeSpan nodes, size_t margin) {
  SetLine line = set_begin(&calls->report, (SetStyle){STR(", "), STR(""), false}, margin);
  FOR_EACH(const Node, node, nodes) set_add(&line, texts_at(&calls->names, *node));
  set_end(&line);
}

static void write_json_flag(Out *out, const char *key, const BitWord *set, Node node) {
  out_cstr(out, key);
  out_cstr(out, bitset_has(set, node) ? "true" : "false");
}

static void write_json(CallReport *calls, Node node) {
  Report *report = &calls->report;
  const ProgramCalls *program = &calls->program;
  Out *out = report->out;
  report_open_json(report, program->symbol[node]->body);
  out_cstr(out, ", \"callees\": ");
  write_nodes(calls, graph_succs(&program->calls.graph, node), 0);
  out_cstr(out, ", \"callers\": ");
  write_nodes(calls, graph_preds(&program->calls.graph, node), 0);
  write_json_flag(out, ", \"recursive\": ", program->calls.recursive, node);
  write_json_flag(out, ", \"address_taken\": ", program->calls.address_taken, node);
  write_json_flag(out, ", \"reachable\": ", program->reachable, node);
  out_cstr(out, ", \"indirect_calls\": ");
  out_u64(out, program->indirect_calls[node]);
  out_char(out, '}');
}

static void write_note(const Report *report, bool holds, Str note) {
  if (!holds) return;
  out_cstr(report->out, "  ");
  report_tinted(report, TINT_NOTE, note);
}

static void write_line(CallReport *calls, Str label, NodeSpan nodes) {
  if (!nodes.count) return;
  report_tinted(&calls->report, TINT_QUIET, label);
  write_nodes(calls, nodes, label.length);
}

static void write_text(CallReport *calls, Node node) {
  Report *report = &calls->report;
  const ProgramCalls *program = &calls->program;
  const Function *fn = program->symbol[node]->body;
  report_tinted(report, TINT_HEADING, texts_at(&calls->names, node));
  Out place = out_to_memory(report->scratch);
  position_write(&place, report->scratch, fn->module, function_position(fn));
  if (!out_text(&place).length && report->has_several_modules)
    out_cstr(&place, module_name(fn->module));
  if (out_text(&place).length) out_cstr(report->out, "  ");
  printable_string(report->out, out_text(&place));
  write_note(report, bitset_has(program->calls.recursive, node), STR("[recursive]"));
  write_note(report, bitset_has(program->calls.address_taken, node), STR("[address taken]"));
  write_note(report, !bitset_has(program->reachable, node), STR("[never reached]"));
  out_char(report->out, '\n');
  write_line(calls, STR("  calls      "), graph_succs(&program->calls.graph, node));
  if (program->indirect_calls[node]) {
    report_tinted(report, TINT_QUIET, STR("  indirect   "));
    out_printf(report->out, "%u call%s\n", program->indirect_calls[node],
               program->indirect_calls[node] == 1 ? "" : "s");
  }
  write_line(calls, STR("  called by  "), graph_preds(&program->calls.graph, node));
}

static void write_all(CallReport *calls, ModuleSpan modules) {
  Report *report = &calls->report;
  calls->program = program_calls_build(report->arena, report->scratch, modules);
  calls->names = name_nodes(report, &calls->program);
  FOR_EACH(const Node, node, calls->program.defined) {
    if (!function_is_chosen(calls->program.symbol[*node]->body, report->options->function))
      continue;
    (report->options->json ? write_json : write_text)(calls, *node);
    report->index++;
    arena_reset(report->scratch);
  }
}

void report_calls(const Report *blank, ModuleSpan modules) {
  Trap trap;
  if (TRAP_SET(blank->arena->context, &trap)) {
    CallReport calls = {.report = *blank};
    calls.report.scratch = &trap.scratch;
    write_all(&calls, modules);
  }
  trap_propagate(&trap);
}
