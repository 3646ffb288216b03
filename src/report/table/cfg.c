#include "report/table/table.h"

static void cell_reachable(Table *table, const Endings *endings, NodeSpan nodes) {
  list_begin(table);
  FOR_EACH(const Node, node, nodes)
    if (bitset_has(endings->reachable, *node)) list_add_node(table, *node);
  list_end(table);
}

// The edges of an unreachable block are no part of the results, but people want to see them.
static void note_unreachable(Table *table, NodeSpan succs) {
  out_cstr(table->out, succs.count ? "unreachable; would go to " : "unreachable");
  table->has_items = false;
  FOR_EACH(const Node, succ, succs) list_add_node(table, *succ);
  cell_end(table, TINT_NOTE);
}

void report_cfg(Report *report) {
  if (!report_begin_if_branching(report)) return;
  const Graph *graph = &report->cfg.graph;
  bool json = report->options->json;
  Endings endings =
      endings_build(report->arena, report->scratch, graph, shown_cfg_exits(&report->cfg));
  Table *table = table_begin(report, "blocks",
                             json ? COLUMNS("name", "succs", "preds", "reachable", "exits")
                                  : COLUMNS("block", "succs", "preds", ""));
  FOR_ROWS(node, report) {
    bool reachable = bitset_has(endings.reachable, node), exits = bitset_has(endings.exiting, node);
    cell_name(table, node);
    cell_nodes(table, reachable ? graph_succs(graph, node) : (NodeSpan){0});
    cell_reachable(table, &endings, graph_preds(graph, node));
    if (json) {
      cell_flag(table, reachable);
      cell_flag(table, exits);
    } else if (reachable) {
      cell_note(table, exits ? NULL : "never exits");
    } else {
      note_unreachable(table, graph_succs(graph, node));
    }
  }
  table_end(table);
}
