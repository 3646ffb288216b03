#include "graph/order.h"
#include "ir/cfg.h"
#include "report/facts.h"
#include "report/table/table.h"

enum { WIDEST_NAME = 40 };

static void cell_facts(Table *table, const SpeltFlow *spelt, ItemSet set) {
  list_begin(table);
  for (uint32_t item; (item = item_set_next(&set)) != NONE;)
    list_add(table, texts_at(&spelt->texts, item));
  list_end(table);
}

static void write_json(const Report *report, const SpeltFlow *spelt) {
  Table *table = table_begin(report, "blocks", COLUMNS("name", "in", "out"));
  FOR_ROWS(node, report) {
    cell_name(table, node);
    cell_facts(table, spelt, flow_in(&spelt->flow, report->cfg.block[node]));
    cell_facts(table, spelt, flow_out(&spelt->flow, report->cfg.block[node]));
  }
  table_end(table);
}

// Sets are long, so text has a line for each, and no table.
typedef struct {
  const Report *report;
  const SpeltFlow *spelt;
  size_t name_width;
  Str separator, sigil;
} Lines;

// Starts a line. `node` is NONE for the second one of a block.
static void write_label(const Lines *lines, Node node, Tint tint, Str label) {
  const Report *report = lines->report;
  Str name = node == NONE ? STR("") : texts_at(&report->cfg.names, node);
  out_str(report->out, STR("  "));
  if (node != NONE) report_tinted(report, node_tint(report, node), name);
  out_repeat(report->out, ' ', lines->name_width - MIN(text_width(name), lines->name_width) + 2);
  report_tinted(report, tint, label);
}

static void write_set(const Lines *lines, Node node, Str label, ItemSet set) {
  Out *out = lines->report->out;
  size_t limit = lines->report->options->width, margin = lines->name_width + 4 + label.length;
  size_t column = margin;
  bool is_first = true;
  write_label(lines, node, TINT_QUIET, label);
  for (uint32_t item; (item = item_set_next(&set)) != NONE; is_first = false) {
    Str text = texts_at(&lines->spelt->texts, item);
    size_t width = limit ? lines->sigil.length + text_width(text) + lines->separator.length : 0;
    if (!is_first && limit && column + width > limit) {
      out_char(out, lines->separator.at[0]);
      out_char(out, '\n');
      out_repeat(out, ' ', column = margin);
    } else if (!is_first) {
      out_str(out, lines->separator);
    }
    out_str(out, lines->sigil);
    out_str(out, text);
    column += width;
  }
  if (is_first) report_tinted(lines->report, TINT_QUIET, STR("-"));
  out_char(out, '\n');
}

static ItemSet set_of_items(Arena *arena, const BitWord *items, uint32_t count) {
  uint32_t word_count = (uint32_t)bitset_words(count);
  ItemWord *words = NEW_ARRAY(arena, ItemWord, word_count);
  for (uint32_t i = 0; i < word_count; i++) words[i] = (ItemWord){{items[i]}, i, NONE};
  return (ItemSet){words, words + word_count, SIDE_INPUT, 0};
}

static ItemSet after_entry(const Report *report, const Flow *flow) {
  if (flow->backward) return flow_in(flow, report->cfg.fn->entry);
  BitWord *parameters = bitset_new(report->arena, flow->fact_count);
  for (uint32_t item = 0; item < flow->fact_count; item++)
    if (flow->facts[item].variable != NONE && flow->facts[item].block == NONE)
      bitset_add(parameters, item);
  return set_of_items(report->arena, parameters, flow->fact_count);
}

// The meet of the exits. For a backward analysis, that is of empty sets.
static ItemSet before_return(const Report *report, const Flow *flow, const BitWord *reachable) {
  const ShownCfg *cfg = &report->cfg;
  uint32_t *holders = NEW_ZEROED(report->arena, uint32_t, flow->fact_count), exit_count = 0;
  FOR_EACH(const Node, node, graph_preds(&cfg->graph, cfg->return_node)) {
    exit_count += bitset_has(reachable, *node);
    FOR_FACTS(fact, flow, flow_out(flow, cfg->block[*node])) holders[fact - flow->facts]++;
  }
  uint32_t needed = report->kind == SL_REPORT_AVAILABLE ? exit_count : 1;
  BitWord *items = bitset_new(report->arena, flow->fact_count);
  for (uint32_t item = 0; item < flow->fact_count; item++)
    if (holders[item] >= needed) bitset_add(items, item);
  return set_of_items(report->arena, items, flow->fact_count);
}

static void write_text(const Report *report, const SpeltFlow *spelt) {
  const ShownCfg *cfg = &report->cfg;
  const Flow *flow = &spelt->flow;
  Lines lines = {report, spelt, 0, STR(", "), variable_sigil(cfg->fn)};
  // An expression can have commas of its own.
  if (report->kind >= SL_REPORT_AVAILABLE) lines = (Lines){report, spelt, 0, STR("; "), STR("")};
  FOR_ROWS(node, report) {
    size_t width = text_width(texts_at(&cfg->names, node));
    if (width <= WIDEST_NAME) lines.name_width = MAX(lines.name_width, width);
  }
  BitWord *reachable = bitset_new(report->arena, cfg->graph.node_count);
  graph_flood(report->scratch, cfg->graph.succs, cfg->graph.entries, reachable);
  FOR_ROWS(node, report) {
    if (!bitset_has(reachable, node)) {
      write_label(&lines, node, TINT_NOTE, STR("unreachable"));
      out_char(report->out, '\n');
    } else if (node == NODE_ENTRY) {
      write_set(&lines, node, STR("out  "), after_entry(report, flow));
    } else if (node == cfg->return_node) {
      write_set(&lines, node, STR("in   "), before_return(report, flow, reachable));
    } else {
      write_set(&lines, node, STR("in   "), flow_in(flow, cfg->block[node]));
      write_set(&lines, NONE, STR("out  "), flow_out(flow, cfg->block[node]));
    }
  }
}

void report_dataflow(Report *report) {
  static const FlowKind kinds[] = {[SL_REPORT_LIVE] = FLOW_LIVE,
                                   [SL_REPORT_REACHING] = FLOW_REACHING,
                                   [SL_REPORT_AVAILABLE] = FLOW_AVAILABLE,
                                   [SL_REPORT_BUSY] = FLOW_BUSY};
  const Function *fn = report->cfg.fn;
  Arena *arena = report->arena, *scratch = report->scratch;
  Variables variables = variables_classify(arena, scratch, fn, report->options->shadows);
  Graph cfg = function_graph(arena, fn);
  SpeltFlow spelt = spelt_flow_build(arena, scratch, kinds[report->kind], &variables, &cfg,
                                     &report->cfg.naming, report->spell);
  (report->options->json ? write_json : write_text)(report, &spelt);
}
