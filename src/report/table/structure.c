#include "report/table/structure.h"
#include "graph/structure.h"
#include "ir/cfg.h"
#include "report/json.h"
#include "report/shown_cfg.h"

enum { DEEPEST_INDENT = 32 }; // keeps the text linear in size

typedef struct {
  Out *out;
  const Function *fn;
  const Naming *naming;
  Structure tree;
  uint32_t *label; // of each BLOCK and LOOP, from 1
  uint32_t depth;
  Out name; // room to spell a name or an instruction
} Printer;

static Printer printer_make(Out *out, const Function *fn, const Naming *naming, Arena *arena,
                            Arena *scratch) {
  Graph graph = function_graph(arena, fn);
  Printer printer = {out,        fn,
                     naming,     structure_build(arena, scratch, &graph),
                     .depth = 1, .name = out_to_memory(arena)};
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

static void start_line(const Printer *printer, const char *text) {
  out_repeat(printer->out, ' ', 2 * MIN(printer->depth, DEEPEST_INDENT));
  out_cstr(printer->out, text);
}

// Writes what has been spelt in `name`.
static void finish_name(Printer *printer, Spelling *spell) {
  spell(printer->out, out_text(&printer->name));
  out_clear(&printer->name);
}

static void show_block(Printer *printer, BlockId block) {
  const Function *fn = printer->fn;
  if (block_at(fn, block)->name != NONE) out_cstr(printer->out, fn->module->language->label_sigil);
  naming_write_block(&printer->name, fn, printer->naming, block);
  finish_name(printer, printable_string);
}

static void show_code(Printer *printer, BlockId block) {
  const Function *fn = printer->fn;
  start_line(printer, "");
  show_block(printer, block);
  out_cstr(printer->out, ":\n");
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    if (inst->op == OP_JUMP || inst->op == OP_BRANCH || inst_is(inst, TRAIT_DEBUG)) continue;
    start_line(printer, "  ");
    fn->module->language->show_inst(&printer->name, fn, printer->naming, id, false);
    finish_name(printer, printable_string);
    out_char(printer->out, '\n');
  }
}

static void show_condition(Printer *printer, sl_step step) {
  const Function *fn = printer->fn;
  const Inst *terminator = block_terminator(fn, step.node);
  if (terminator->op == OP_BRANCH && value_is_local(fn, inst_arg(terminator, 0))) {
    out_cstr(printer->out, step.index ? " not " : " ");
    out_str(printer->out, variable_sigil(fn));
    naming_write_value(&printer->name, fn, printer->naming, inst_arg(terminator, 0));
    finish_name(printer, printable_string);
  } else {
    out_cstr(printer->out, " bound for ");
    show_block(printer, block_succ(fn, step.node, step.index));
  }
}

static void show_step(Printer *printer, uint32_t at) {
  sl_step step = printer->tree.at[at];
  printer->depth -= step.kind == SL_STEP_CASE && step.index;
  start_line(printer, kind_names[step.kind]);
  if (step.kind == SL_STEP_IF) {
    show_condition(printer, step);
  } else if (step.kind == SL_STEP_CASE || step.kind == SL_STEP_CHOOSE) {
    out_char(printer->out, ' ');
    show_block(printer, step.node);
  } else if (step.kind != SL_STEP_SWITCH && step.kind != SL_STEP_DISPATCH) {
    out_cstr(printer->out, " L");
    out_u64(printer->out, label_of(printer, at));
  }
  out_cstr(printer->out, step_opens(step.kind) ? " {\n" : step.kind == SL_STEP_CASE ? ":\n" : "\n");
  printer->depth += step_opens(step.kind) || step.kind == SL_STEP_CASE;
}

static bool has_cases(const Printer *printer, uint32_t opener) {
  sl_step_kind kind = printer->tree.at[opener].kind;
  return kind == SL_STEP_SWITCH || kind == SL_STEP_DISPATCH;
}

void structure_write_text(Out *out, const Function *fn, const Naming *naming, Arena *arena,
                          Arena *scratch) {
  Printer printer = printer_make(out, fn, naming, arena, scratch);
  for (uint32_t at = 0; at < printer.tree.count; at++) {
    sl_step step = printer.tree.at[at];
    switch (step.kind) {
    case SL_STEP_CODE: show_code(&printer, step.node); break;
    case SL_STEP_EXIT: break; // its terminator has been shown
    case SL_STEP_ELSE:
      printer.depth--;
      start_line(&printer, "} else {\n");
      printer.depth++;
      break;
    case SL_STEP_END:
      printer.depth -= 1 + has_cases(&printer, step.link);
      start_line(&printer, "}\n");
      break;
    default: show_step(&printer, at);
    }
  }
}

static void json_block(Printer *printer, const char *key, BlockId block) {
  out_cstr(printer->out, key);
  naming_write_block(&printer->name, printer->fn, printer->naming, block);
  finish_name(printer, json_string);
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

void structure_write_json(Out *out, const Function *fn, const Naming *naming, Arena *arena,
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
