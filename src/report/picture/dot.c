#include "report/picture/dot.h"
#include "graph/frontiers.h"
#include "ir/cfg.h"
#include "report/picture/picture.h"
#include "support/utf8.h"

// Graphviz can read no longer run of bytes in a string, and place no much wider node.
enum { LONGEST_PIECE = 4000, LONGEST_LINE = 200 };

// Graphviz gives a meaning to backslashes and to HTML's entities.
void dot_label_text(Out *out, Str text) {
  size_t length = MIN(text.length, LONGEST_LINE);
  while (length && length < text.length && (text.at[length] & 0xc0) == 0x80) length--;
  for (size_t i = 0, size; i < length; i += MAX(size, 1)) {
    uint32_t code;
    size = utf8_decode((Str){text.at + i, length - i}, &code);
    if (!size || code < ' ' || code == 0x7f) {
      out_printf(out, "\\\\%02X", (unsigned char)text.at[i]);
      continue;
    }
    if (code == '"' || code == '\\') out_char(out, '\\');
    out_str(out, (Str){text.at + i, size});
    if (code == '&') out_cstr(out, "amp;");
  }
  if (length < text.length) out_cstr(out, "…");
}

typedef struct {
  FunctionSpan functions;
  sl_drawing drawing;
  const sl_draw_options *options;
} Job;

typedef struct {
  Out *out;
  Arena *arena, *scratch;
  const sl_draw_options *options;
  ShownCfg cfg;
  Str prefix; // of the ids of its nodes
  Out line;
  bool has_positions;
  Places places;
} Cluster;

static void write_id(const Cluster *cluster, Node node) {
  out_str(cluster->out, cluster->prefix);
  out_u64(cluster->out, node);
}

static void write_statements(Cluster *cluster, BlockId block) {
  const Function *fn = cluster->cfg.fn;
  size_t piece = 0;
  out_cstr(cluster->out, ":\\l");
  FOR_INSTS(id, fn, block) {
    if (!inst_is_shown(fn, id)) continue;
    out_clear(&cluster->line);
    statement_write(&cluster->line, fn, &cluster->cfg.naming, id);
    // An escape takes up to five bytes.
    piece += 5 * MIN(out_text(&cluster->line).length, LONGEST_LINE) + 8;
    if (piece > LONGEST_PIECE) {
      out_cstr(cluster->out, "\" + \"");
      piece = 0;
    }
    out_cstr(cluster->out, "  ");
    dot_label_text(cluster->out, out_text(&cluster->line));
    out_cstr(cluster->out, "\\l");
  }
}

static void write_place(Cluster *cluster, BlockId block) {
  out_clear(&cluster->line);
  place_write_aside(&cluster->line, &cluster->places, block_position(cluster->cfg.fn, block));
  dot_label_text(cluster->out, out_text(&cluster->line));
}

// `attributes` is empty, or starts with a comma.
static void write_node(Cluster *cluster, Node node, bool statements, const char *attributes) {
  bool is_block = shown_cfg_is_block(&cluster->cfg, node);
  out_cstr(cluster->out, "    ");
  write_id(cluster, node);
  out_cstr(cluster->out, " [label=\"");
  out_str(cluster->out, texts_at(&cluster->cfg.names, node));
  if (cluster->has_positions && is_block) write_place(cluster, cluster->cfg.block[node]);
  if (statements && is_block) write_statements(cluster, cluster->cfg.block[node]);
  out_cstr(cluster->out, is_block ? "\"" : "\", shape=oval");
  out_cstr(cluster->out, attributes);
  out_cstr(cluster->out, "];\n");
}

static void begin_edge(const Cluster *cluster, Node from, Node to) {
  out_cstr(cluster->out, "    ");
  write_id(cluster, from);
  out_cstr(cluster->out, " -> ");
  write_id(cluster, to);
}

static void write_edge(const Cluster *cluster, Node from, Node to, const char *attributes) {
  begin_edge(cluster, from, to);
  out_cstr(cluster->out, attributes);
  out_cstr(cluster->out, ";\n");
}

static const char *edge_attributes(const Function *fn, BlockId block, uint32_t index) {
  EdgeKind kind = edge_kind(fn, block, index);
  if (kind != EDGE_NORMAL)
    return kind == EDGE_UNWIND ? " [label=unwind, color=darkorange]"
                               : " [label=abort, color=darkorange]";
  switch (block_terminator(fn, block)->op) {
  case OP_BRANCH: return index ? " [label=false]" : " [label=true]";
  case OP_SWITCH: return index ? "" : " [label=default]";
  default: return "";
  }
}

static void write_flow_edges(const Cluster *cluster, Node node) {
  const ShownCfg *cfg = &cluster->cfg;
  const Function *fn = cfg->fn;
  BlockId block = cfg->block[node];
  if (block == NONE || !block_at(fn, block)->succs.count) {
    FOR_EACH(const Node, succ, graph_succs(&cfg->graph, node)) write_edge(cluster, node, *succ, "");
    return;
  }
  const Inst *terminator = block_terminator(fn, block);
  for (uint32_t i = 0; i < block_at(fn, block)->succs.count; i++) {
    begin_edge(cluster, node, shown_cfg_node(cfg, block_succ(fn, block, i)));
    out_cstr(cluster->out, edge_attributes(fn, block, i));
    if (terminator->op == OP_SWITCH && i && value_is_constant(fn, inst_arg(terminator, i))) {
      out_cstr(cluster->out, " [label=");
      out_i64(cluster->out, value_signed(fn, inst_arg(terminator, i)));
      out_char(cluster->out, ']');
    }
    out_cstr(cluster->out, ";\n");
  }
}

static void write_frontier_edges(const Cluster *cluster) {
  const ShownCfg *cfg = &cluster->cfg;
  DomTree tree = dominators_build(cluster->arena, cluster->scratch, &cfg->graph);
  NodeLists frontiers = frontiers_build(cluster->arena, cluster->scratch, &cfg->graph, &tree);
  for (Node node = 0; node < cfg->graph.node_count; node++)
    FOR_EACH(const Node, member, shown_cfg_blocks_of(cfg, node_list(frontiers, node)))
      write_edge(cluster, node, *member, " [style=dashed, color=steelblue, constraint=false]");
}

static void write_cfg(Cluster *cluster) {
  const ShownCfg *cfg = &cluster->cfg;
  Endings endings =
      endings_build(cluster->arena, cluster->scratch, &cfg->graph, shown_cfg_exits(cfg));
  for (Node node = 0; node < cfg->graph.node_count; node++) {
    const char *look = !bitset_has(endings.reachable, node) ? ", color=gray60, fontcolor=gray50"
                       : !bitset_has(endings.exiting, node) && node != NODE_ENTRY
                           ? ", style=filled, fillcolor=cornsilk"
                           : "";
    write_node(cluster, node, !cluster->options->no_statements, look);
  }
  for (Node node = 0; node < cfg->graph.node_count; node++) write_flow_edges(cluster, node);
  FOR_EACH(const Node, node, endings.tied)
    write_edge(cluster, *node, cfg->return_node, " [style=dotted]");
  if (!cluster->options->no_frontiers) write_frontier_edges(cluster);
}

static void write_tree(Cluster *cluster, bool is_post) {
  const ShownCfg *cfg = &cluster->cfg;
  DomTree tree = is_post ? post_dominators_build(cluster->arena, cluster->scratch, &cfg->graph,
                                                 shown_cfg_exits(cfg))
                               .tree
                         : dominators_build(cluster->arena, cluster->scratch, &cfg->graph);
  for (Node node = 0; node < cfg->graph.node_count; node++) {
    Node parent = is_post ? shown_cfg_ipdom(cfg, &tree, node) : tree.idom[node];
    if (parent != NONE || node == (is_post ? cfg->return_node : NODE_ENTRY))
      write_node(cluster, node, false, "");
    if (parent != NONE) write_edge(cluster, parent, node, "");
  }
}

static void write_cluster(void *data, uint32_t index, Worker *worker) {
  const Job *job = data;
  const Function *fn = function_to_draw(worker->spare, job->functions.at[index], job->options);
  Out *out = worker->out, prefix = out_to_memory(worker->spare);
  out_char(&prefix, 'f');
  out_u64(&prefix, index);
  out_char(&prefix, '_');
  Cluster cluster = {out,
                     worker->spare,
                     worker->scratch,
                     job->options,
                     shown_cfg_build(worker->spare, worker->scratch, fn, dot_label_text),
                     out_text(&prefix),
                     out_to_memory(worker->spare),
                     has_debug_info(fn),
                     {worker->spare, .module = fn->module}};
  out_cstr(out, "  subgraph cluster_");
  out_u64(out, index);
  out_cstr(out, " {\n    label=\"");
  heading_write(&cluster.line, worker->spare, fn, &cluster.cfg.naming);
  dot_label_text(out, out_text(&cluster.line));
  out_cstr(out, "\";\n");
  if (job->drawing == SL_DRAW_CFG)
    write_cfg(&cluster);
  else
    write_tree(&cluster, job->drawing == SL_DRAW_POSTDOM);
  out_cstr(out, "  }\n");
}

void dot_open(Out *out, const char *name) {
  out_printf(out,
             "digraph %s {\n"
             "  graph [fontname=monospace, color=gray70, labeljust=l];\n"
             "  node [shape=box, fontname=monospace, fontsize=11];\n"
             "  edge [fontname=monospace, fontsize=9];\n",
             name);
}

void dot_write(Out *out, FunctionSpan functions, sl_drawing drawing,
               const sl_draw_options *options) {
  static const char *const names[] = {
      [SL_DRAW_CFG] = "cfg", [SL_DRAW_DOM] = "dom", [SL_DRAW_POSTDOM] = "postdom"};
  dot_open(out, names[drawing]);
  write_each_function(out, functions, GROWTH_SPARSE, write_cluster,
                      &(Job){functions, drawing, options});
  out_cstr(out, "}\n");
}
