// The structured tree. JSON has it as it is built, for programs; pseudocode.c has the text.
#include "graph/structure.h"
#include "ir/cfg.h"
#include "report/json.h"
#include "report/table/pseudocode.h"
#include "report/table/table.h"

typedef struct {
  Out *out;
  const Function *fn;
  const Naming *naming;
  Structure tree;
  uint32_t *label; // of each BLOCK and LOOP, from 1
  Out name;        // room to spell one
} Printer;

static Printer printer_make(Out *out, const Function *fn, const Naming *naming, Arena *arena,
                            Arena *scratch) {
  Graph graph = function_graph(arena, fn);
  Printer printer = {out, fn, naming, structure_build(arena, scratch, &graph),
                     .name = out_to_memory(arena)};
  printer.label = NEW_ARRAY(arena, uint32_t, printer.tree.count);
  for (uint32_t at = 0, count = 0; at < printer.tree.count; at++) {
    sl_step_kind kind = printer.tree.at[at].kind;
    printer.label[at] = count += kind == SL_STEP_BLOCK || kind == SL_STEP_LOOP;
  }
  return printer;
}

static const char *const kind_names[] = {[SL_STEP_CODE] = "code",
                                         [SL_STEP_EXIT] = "exit",
                                         [SL_STEP_BLOCK] = "block",
                                         [SL_STEP_LOOP] = "loop",
                                         [SL_STEP_IF] = "if",
                                         [SL_STEP_SWITCH] = "switch",
                                         [SL_STEP_DISPATCH] = "dispatch",
                                         [SL_STEP_BREAK] = "break",
                                         [SL_STEP_CHOOSE] = "choose",
                                         [SL_STEP_CASE] = "case",
                                         [SL_STEP_CONTINUE] = "continue"};

static uint32_t label_of(const Printer *printer, uint32_t at) {
  sl_step step = printer->tree.at[at];
  return printer->label[step_opens(step.kind) ? at : step.link];
}

static bool has_cases(const Printer *printer, uint32_t opener) {
  sl_step_kind kind = printer->tree.at[opener].kind;
  return kind == SL_STEP_SWITCH || kind == SL_STEP_DISPATCH;
}

static void json_block(Printer *printer, const char *key, BlockId block) {
  out_cstr(printer->out, key);
  naming_write_block(&printer->name, printer->fn, printer->naming, block);
  json_string(printer->out, out_text(&printer->name));
  out_clear(&printer->name);
}

static void json_number(const Printer *printer, const char *key, uint32_t number) {
  out_cstr(printer->out, key);
  out_u64(printer->out, number);
}

// Leaves the object open if others stand inside it.
static void json_step(Printer *printer, uint32_t at) {
  sl_step step = printer->tree.at[at];
  Out *out = printer->out;
  out_cstr(out, "{\"kind\": \"");
  out_cstr(out, kind_names[step.kind]);
  out_char(out, '"');
  switch (step.kind) {
  case SL_STEP_BLOCK:
  case SL_STEP_LOOP:
  case SL_STEP_BREAK:
  case SL_STEP_CONTINUE: json_number(printer, ", \"label\": ", label_of(printer, at)); break;
  case SL_STEP_CASE:
  case SL_STEP_CHOOSE:
    json_number(printer, ", \"index\": ", step.index);
    json_block(printer, ", \"target\": ", step.node);
    break;
  case SL_STEP_DISPATCH: break;
  default: json_block(printer, ", \"block\": ", step.node);
  }
  if (step.kind == SL_STEP_IF) {
    json_number(printer, ", \"index\": ", step.index);
    json_block(printer, ", \"target\": ", block_succ(printer->fn, step.node, step.index));
    out_cstr(out, ", \"then\": [");
  } else if (has_cases(printer, at)) {
    out_cstr(out, ", \"cases\": [");
  } else {
    out_cstr(out, step_opens(step.kind) || step.kind == SL_STEP_CASE ? ", \"body\": [" : "}");
  }
}

static void write_json(Out *out, const Function *fn, const Naming *naming, Arena *arena,
                       Arena *scratch) {
  Printer printer = printer_make(out, fn, naming, arena, scratch);
  bool is_first = true; // in its array
  out_char(out, '[');
  for (uint32_t at = 0; at < printer.tree.count; at++) {
    sl_step step = printer.tree.at[at];
    if (step.kind == SL_STEP_ELSE) {
      out_cstr(out, "], \"else\": [");
    } else if (step.kind == SL_STEP_END) {
      out_cstr(out, has_cases(&printer, step.link) ? "]}]}" : "]}");
    } else {
      bool is_later_case = step.kind == SL_STEP_CASE && step.index;
      out_cstr(out, is_later_case ? "]}, " : is_first ? "" : ", ");
      json_step(&printer, at);
    }
    is_first = step_opens(step.kind) || step.kind == SL_STEP_ELSE || step.kind == SL_STEP_CASE;
  }
  out_char(out, ']');
}

void report_structure(Report *report) {
  report_begin(report);
  if (!report->options->json) {
    pseudocode_write(report);
    return;
  }
  Table *table = table_begin(report, "blocks", COLUMNS("name"));
  FOR_ROWS(node, report) cell_name(table, node);
  table_end(table);
  out_cstr(report->out, ", \"structure\": ");
  write_json(report->out, report->cfg.fn, &report->cfg.naming, report->arena, report->scratch);
}
