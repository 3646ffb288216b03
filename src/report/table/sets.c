#include "report/table/sets.h"
#include "report/table/table.h"

enum { WIDEST_NAME = 40, LABEL_WIDTH = 5 };

SetLine set_begin(Report *report, SetStyle style, size_t margin) {
  if (!report->options->json)
    return (SetLine){report, style, report->options->width, margin, margin, true};
  out_char(report->out, style.is_map ? '{' : '[');
  return (SetLine){report, {STR(", "), STR(""), style.is_map}, .is_empty = true};
}

void set_wrap(SetLine *line, Str member) {
  Out *out = line->report->out;
  size_t width = line->style.sigil.length + text_width(member) + line->style.separator.length;
  if (!line->is_empty && line->column + width > line->limit) {
    out_char(out, line->style.separator.at[0]);
    out_char(out, '\n');
    out_repeat(out, ' ', line->column = line->margin);
  } else if (!line->is_empty) {
    out_str(out, line->style.separator);
  }
  line->column += width;
}

void set_end(SetLine *line) {
  Report *report = line->report;
  if (!report->options->json && line->is_empty) report_tinted(report, TINT_QUIET, STR("-"));
  out_char(report->out, !report->options->json ? '\n' : line->style.is_map ? '}' : ']');
}

typedef struct {
  Report *report;
  const BlockSets *sets;
  size_t name_width;
  Out plain; // room to show an instruction
} Lister;

static SetLine begin(const Lister *lister) {
  return set_begin(lister->report, lister->sets->style, lister->name_width + 4 + LABEL_WIDTH);
}

static void write_set(const Lister *lister, BlockId block, InstId after) {
  SetLine line = begin(lister);
  if (bitset_has(lister->sets->reached, block))
    lister->sets->list(lister->sets->user, &line, block, after);
  set_end(&line);
}

static void write_inst(Lister *lister, InstId id) {
  const Report *report = lister->report;
  const Function *fn = report->cfg.fn;
  out_clear(&lister->plain);
  fn->module->language->show_inst(&lister->plain, fn, &report->cfg.naming, id, false);
  report->spell(report->out, out_text(&lister->plain));
}

static void write_json_insts(Lister *lister, BlockId block) {
  Report *report = lister->report;
  const Function *fn = report->cfg.fn;
  const char *opening = "\n      {\"text\": ";
  out_char(report->out, '[');
  FOR_INSTS(id, fn, block) {
    if (!inst_is_shown(fn, id)) continue;
    out_cstr(report->out, opening);
    write_inst(lister, id);
    if (report->has_positions)
      place_write_json(report->out, &report->places, inst_position(fn, id));
    out_cstr(report->out, ", \"in\": ");
    write_set(lister, block, inst_at(fn, id)->prev);
    out_cstr(report->out, ", \"out\": ");
    write_set(lister, block, id);
    out_char(report->out, '}');
    opening = ",\n      {\"text\": ";
  }
  out_char(report->out, ']');
}

static void write_json(Lister *lister) {
  Report *report = lister->report;
  const char *last = report->options->each_instruction ? "instructions" : NULL;
  Table *table =
      table_begin(report, "blocks",
                  lister->sets->tells_executable ? COLUMNS("name", "executable", "in", "out", last)
                                                 : COLUMNS("name", "in", "out", last));
  FOR_ROWS(node, report) {
    BlockId block = report->cfg.block[node];
    cell_name(table, node);
    if (lister->sets->tells_executable) cell_flag(table, bitset_has(lister->sets->reached, block));
    for (unsigned side = 0; side < 2; side++) {
      cell_begin(table);
      write_set(lister, block, side ? block_at(report->cfg.fn, block)->last : NONE);
      cell_end(table, TINT_NONE);
    }
    if (!last) continue;
    cell_begin(table);
    write_json_insts(lister, block);
    cell_end(table, TINT_NONE);
  }
  table_end(table);
}

// Starts a line. `node` is NONE for all but the first of a block.
static void write_label(const Lister *lister, Node node, Tint tint, Str label) {
  const Report *report = lister->report;
  Str name = node == NONE ? STR("") : texts_at(report->labels, node);
  out_str(report->out, STR("  "));
  if (node != NONE) report_tinted(report, node_tint(report, node), name);
  out_repeat(report->out, ' ', lister->name_width - MIN(text_width(name), lister->name_width) + 2);
  report_tinted(report, tint, label);
}

// Each instruction, with the set that holds before it, unless it is the first.
static void write_text_insts(Lister *lister, BlockId block) {
  const Report *report = lister->report;
  const Function *fn = report->cfg.fn;
  bool is_first = true;
  FOR_INSTS(id, fn, block) {
    if (!inst_is_shown(fn, id)) continue;
    if (!is_first) {
      write_label(lister, NONE, TINT_NONE, STR("     "));
      write_set(lister, block, inst_at(fn, id)->prev);
    }
    is_first = false;
    write_label(lister, NONE, TINT_QUIET, STR("▸ "));
    report_tint(report, TINT_HEADING);
    write_inst(lister, id);
    report_tint(report, TINT_NONE);
    out_char(report->out, '\n');
  }
}

static void write_text_block(Lister *lister, Node node) {
  const Report *report = lister->report;
  BlockId block = report->cfg.block[node];
  if (!bitset_has(lister->sets->reached, block)) {
    write_label(lister, node, TINT_NOTE,
                lister->sets->tells_executable ? STR("never runs") : STR("unreachable"));
    out_char(report->out, '\n');
    return;
  }
  write_label(lister, node, TINT_QUIET, STR("in   "));
  write_set(lister, block, NONE);
  if (report->options->each_instruction) write_text_insts(lister, block);
  write_label(lister, NONE, TINT_QUIET, STR("out  "));
  write_set(lister, block, block_at(report->cfg.fn, block)->last);
}

static void write_text_virtual(const Lister *lister, Node node) {
  const ShownCfg *cfg = &lister->report->cfg;
  bool is_entry = node == NODE_ENTRY, reached = is_entry;
  FOR_EACH(const Node, exit, graph_preds(&cfg->graph, node))
    reached |= bitset_has(lister->sets->reached, cfg->block[*exit]);
  if (!reached) {
    write_label(lister, node, TINT_NOTE, STR("unreachable"));
    out_char(lister->report->out, '\n');
    return;
  }
  write_label(lister, node, TINT_QUIET, is_entry ? STR("out  ") : STR("in   "));
  SetLine line = begin(lister);
  lister->sets->list_virtual(lister->sets->user, &line, is_entry);
  set_end(&line);
}

void block_sets_write(Report *report, const BlockSets *sets) {
  Lister lister = {report, sets, 0, out_to_memory(report->arena)};
  if (report->options->json) {
    write_json(&lister);
    return;
  }
  FOR_ROWS(node, report) {
    size_t width = text_width(texts_at(report->labels, node));
    if (width <= WIDEST_NAME) lister.name_width = MAX(lister.name_width, width);
  }
  FOR_ROWS(node, report) {
    if (shown_cfg_is_block(&report->cfg, node))
      write_text_block(&lister, node);
    else if (sets->list_virtual)
      write_text_virtual(&lister, node);
  }
}
