#include "report/picture/picture.h"

#include "analysis/exits.h"
#include "ir/cfg.h"

static NodeLists every_edge(Arena *arena, Arena *scratch, const Chart *chart) {
  const ShownCfg *cfg = &chart->cfg;
  ArenaMark mark = arena_mark(scratch);
  ArcVec arcs = {0};
  vec_push(scratch, &arcs, (Arc){NODE_ENTRY, NODE_FIRST_BLOCK});
  for (Node node = NODE_FIRST_BLOCK; node < cfg->return_node; node++) {
    FOR_EACH(Edge, edge, block_at(cfg->fn, cfg->block[node])->succs)
      vec_push(scratch, &arcs, (Arc){node, shown_cfg_node(cfg, edge->block)});
    if (block_is_exit(cfg->fn, cfg->block[node]) && dominator_tree_has(&chart->tree, node))
      vec_push(scratch, &arcs, (Arc){node, cfg->return_node});
  }
  NodeLists succs = node_lists_from_arcs(arena, chart->node_count, arcs.at, arcs.count);
  arena_release(scratch, mark);
  return succs;
}

static uint8_t marks_of(const Chart *chart, Node node) {
  if (!shown_cfg_is_block(&chart->cfg, node)) return 0;
  if (!dominator_tree_has(&chart->tree, node)) return MARK_UNREACHABLE;
  return bitset_has(chart->post.endings.exiting, node) ? 0 : MARK_NEVER_EXITS;
}

Chart chart_build(Arena *arena, Arena *scratch, const Function *fn) {
  Chart chart = {.cfg = shown_cfg_build(arena, scratch, fn, out_str)};
  const Graph *graph = &chart.cfg.graph;
  chart.node_count = graph->node_count;
  chart.tree = dominators_build(arena, scratch, graph);
  chart.post = post_dominators_build(arena, scratch, graph, shown_cfg_exits(&chart.cfg));
  chart.loops = loops_build(arena, scratch, graph);
  chart.succs = every_edge(arena, scratch, &chart);
  Node *ipdom = NEW_ARRAY(arena, Node, chart.node_count);
  uint8_t *marks = NEW_ARRAY(arena, uint8_t, chart.node_count);
  for (Node node = 0; node < chart.node_count; node++) {
    ipdom[node] = shown_cfg_ipdom(&chart.cfg, &chart.post.tree, node);
    marks[node] = marks_of(&chart, node);
  }
  chart.ipdom = ipdom;
  chart.marks = marks;
  return chart;
}

void chart_write_name(Out *out, const Chart *chart, const Naming *naming, Node node) {
  const ShownCfg *cfg = &chart->cfg;
  if (!shown_cfg_is_block(cfg, node))
    out_str(out, texts_at(&cfg->names, node));
  else if (cfg->fn->module->language->falls_through)
    naming_write_block(out, cfg->fn, naming, cfg->block[node]);
  else // every block has a label there, by which jumps are shown
    naming_write_label(out, cfg->fn, naming, cfg->block[node]);
}

static Link flow_link(const Chart *chart, Node from, uint32_t index) {
  BlockId block = chart->cfg.block[from];
  if (block == NONE || index >= block_at(chart->cfg.fn, block)->succs.count) return LINK_VIRTUAL;
  if (edge_kind(chart->cfg.fn, block, index) != EDGE_NORMAL) return LINK_ABNORMAL;
  Opcode op = block_terminator(chart->cfg.fn, block)->op;
  if (op != OP_BRANCH && op != OP_GUARD) return LINK_PLAIN;
  return index ? LINK_FALSE : LINK_TRUE;
}

// Keeps the nodes that are shown, and the edges between them, which are all the edges.
static void narrow(Arena *arena, Arena *scratch, Picture *picture, const Chart *chart,
                   sl_drawing kind) {
  const Node *parent = kind == SL_DRAW_POSTDOM ? chart->ipdom : chart->tree.idom;
  Node root = kind == SL_DRAW_POSTDOM ? chart->cfg.return_node : NODE_ENTRY;
  NodeLists succs =
      kind == SL_DRAW_CFG ? chart->succs : shown_cfg_children(scratch, &chart->cfg, parent);
  uint32_t edge_count = succs.starts[chart->node_count], count = 0;
  Node *shown = NEW_ARRAY(arena, Node, chart->node_count);
  Node *renumbered = NEW_ARRAY(scratch, Node, chart->node_count);
  for (Node node = 0; node < chart->node_count; node++) {
    renumbered[node] = count;
    if (node == root || parent[node] != NONE ||
        (kind == SL_DRAW_CFG && chart->cfg.block[node] != NONE))
      shown[count++] = node;
  }
  Arc *arcs = NEW_ARRAY(scratch, Arc, edge_count);
  uint8_t *links = NEW_ARRAY(arena, uint8_t, edge_count);
  for (Node from = 0; from < chart->node_count; from++) {
    for (uint32_t edge = succs.starts[from]; edge < succs.starts[from + 1]; edge++) {
      arcs[edge] = (Arc){renumbered[from], renumbered[succs.items[edge]]};
      links[edge] =
          kind == SL_DRAW_CFG ? flow_link(chart, from, edge - succs.starts[from]) : LINK_PLAIN;
    }
  }
  Node *entry = NEW(arena, Node);
  *entry = renumbered[root];
  succs = node_lists_from_arcs(arena, count, arcs, edge_count);
  picture->graph = graph_from_succs(arena, count, succs, (NodeSpan){entry, 1});
  picture->shown = shown;
  picture->links = links;
}

Picture picture_build(Arena *arena, Arena *scratch, const Chart *chart, sl_drawing kind,
                      const Size *sizes) {
  ArenaMark mark = arena_mark(scratch);
  Picture picture;
  narrow(arena, scratch, &picture, chart, kind);
  Size *kept = NEW_ARRAY(scratch, Size, picture.graph.node_count);
  for (Node node = 0; node < picture.graph.node_count; node++)
    kept[node] = sizes[picture.shown[node]];
  picture.layout = layout_build(arena, scratch, &picture.graph, kept);
  arena_release(scratch, mark);
  return picture;
}

// A character of three or four bytes may be an ideograph, and gets two columns.
uint32_t text_take_columns(Str *text, uint32_t most) {
  uint32_t columns = 0;
  size_t taken = 0;
  for (; taken < text->length; taken++) {
    unsigned char byte = (unsigned char)text->at[taken];
    uint32_t width = byte >= 0xe0 ? 2 : (byte & 0xc0) != 0x80;
    if (columns + width > most) break;
    columns += width;
  }
  *text = (Str){text->at + taken, text->length - taken};
  return columns;
}
