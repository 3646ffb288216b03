#include "graph/loop_edges.h"
#include "report/table/table.h"

// In a deeper nest the lists are abridged, as they would be quadratic in size.
enum { ORDINARY_DEPTH = 64, DEEPEST_INDENT = 16 };

typedef struct {
  LoopForest forest;
  bool abridged; // a block or an edge is listed for the innermost of its loops only
  NodeLists blocks;
  LoopEdges edges;
} Nest;

static NodeLists blocks_by_loop(const Report *report, const Nest *nest) {
  ArcVec arcs = {0};
  for (Node node = 0; node < report->cfg.graph.node_count; node++)
    for (LoopId loop = nest->forest.innermost[node]; loop != NONE;
         loop = nest->abridged ? NONE : nest->forest.loops[loop].parent)
      vec_push(report->scratch, &arcs, (Arc){loop, node});
  return node_lists_from_arcs(report->arena, nest->forest.count, arcs.at, arcs.count);
}

static Node header_of(const Nest *nest, LoopId loop) {
  return loop == NONE ? NONE : nest->forest.loops[loop].header;
}

// The front end marks where a loop begins on its latches. Its header may come from anywhere in it.
static void cell_loop(Table *table, const Nest *nest, LoopId loop) {
  const ShownCfg *cfg = &table->report->cfg;
  SourcePosition position = {0};
  FOR_EACH(const Node, latch, node_list(nest->edges.latches, loop))
    if (!position.line) position = loop_position(cfg->fn, cfg->block[*latch]);
  Node header = header_of(nest, loop);
  cell_name_at(table, header,
               position.line ? position : block_position(cfg->fn, cfg->block[header]));
}

static void write_json(Report *report, const Nest *nest) {
  Table *table = table_begin(report, "blocks", COLUMNS("name", "header", "depth"));
  FOR_ROWS(node, report) {
    cell_name(table, node);
    cell_node(table, header_of(nest, nest->forest.innermost[node]));
    cell_number(table, loop_depth_of(&nest->forest, node));
  }
  table_end(table);
  table = table_begin(
      report, "loops",
      COLUMNS("header", "parent", "depth", "irreducible", "entries", "latches", "exits", "blocks"));
  for (LoopId id = 0; id < nest->forest.count; id++) {
    const Loop *loop = &nest->forest.loops[id];
    cell_loop(table, nest, id);
    cell_node(table, header_of(nest, loop->parent));
    cell_number(table, loop->depth);
    cell_flag(table, loop->irreducible);
    cell_nodes(table, node_list(nest->edges.entries, id));
    cell_nodes(table, node_list(nest->edges.latches, id));
    cell_nodes(table, node_list(nest->edges.exits, id));
    cell_nodes(table, node_list(nest->blocks, id));
  }
  table_end(table);
  out_cstr(report->out,
           nest->forest.reducible ? ", \"reducible\": true" : ", \"reducible\": false");
  if (nest->abridged) out_cstr(report->out, ", \"abridged\": true");
}

static void write_text(Report *report, const Nest *nest) {
  Table *table =
      table_begin(report, NULL, COLUMNS("loop", "depth", "latches", "exits", "blocks", ""));
  for (LoopId id = 0; id < nest->forest.count; id++) {
    const Loop *loop = &nest->forest.loops[id];
    out_repeat(table->out, ' ', 2 * (size_t)MIN(loop->depth - 1, DEEPEST_INDENT));
    cell_loop(table, nest, id);
    cell_number(table, loop->depth);
    cell_nodes(table, node_list(nest->edges.latches, id));
    cell_nodes(table, node_list(nest->edges.exits, id));
    cell_nodes(table, node_list(nest->blocks, id));
    if (loop->irreducible) {
      out_cstr(table->out, "irreducible: entered at ");
      table->has_items = false;
      FOR_EACH(const Node, entry, node_list(nest->edges.entries, id)) list_add_node(table, *entry);
    }
    cell_end(table, TINT_NOTE);
  }
  table_end(table);
  if (nest->abridged)
    report_tinted(
        report, TINT_NOTE,
        STR("  Each block and edge is listed for its innermost loop; --sets lists all.\n"));
}

void report_loops(Report *report) {
  const Graph *graph = &report->cfg.graph;
  Nest nest = {.forest = loops_build(report->arena, report->scratch, graph)};
  if (!nest.forest.count && report_leaves_out(report)) return;
  report_begin(report);
  if (!nest.forest.count && !report->options->json) {
    report_tinted(report, TINT_QUIET, STR("  no loops\n"));
    return;
  }
  for (LoopId id = 0; id < nest.forest.count && !report->options->sets; id++)
    nest.abridged |= nest.forest.loops[id].depth > ORDINARY_DEPTH;
  nest.blocks = blocks_by_loop(report, &nest);
  nest.edges = loop_edges_build(report->arena, report->scratch, graph, &nest.forest, nest.abridged);
  (report->options->json ? write_json : write_text)(report, &nest);
}
