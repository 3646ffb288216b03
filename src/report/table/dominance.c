// Dominators and post-dominators.
#include "graph/frontiers.h"
#include "report/table/table.h"

// Sets of dominators and an indented tree are both quadratic, and no help in a large function.
enum { ORDINARY_BLOCKS = 100 };

static bool is_for_reading(const Report *report) {
  return !report->options->json && report->cfg.return_node - NODE_FIRST_BLOCK <= ORDINARY_BLOCKS;
}

// Recurses only in a function of ordinary size. `margin` is what goes before the lines of the
// children.
static void write_subtree(const Report *report, NodeLists children, Node node, Out *margin) {
  report_tinted(report, node_tint(report, node), texts_at(report->labels, node));
  out_char(report->out, '\n');
  NodeSpan below = node_list(children, node);
  for (uint32_t i = 0; i < below.count; i++) {
    bool is_last = i + 1 == below.count;
    Str indent = is_last ? STR("   ") : STR("│  ");
    report_tinted(report, TINT_QUIET, out_text(margin));
    report_tinted(report, TINT_QUIET, is_last ? STR("└─ ") : STR("├─ "));
    out_str(margin, indent);
    write_subtree(report, children, below.at[i], margin);
    margin->cursor -= indent.length;
  }
}

static void write_tree(const Report *report, const Node *parent, Node root) {
  Out margin = out_to_memory(report->arena);
  out_cstr(&margin, "  ");
  out_cstr(report->out, "\n  ");
  write_subtree(report, shown_cfg_children(report->arena, &report->cfg, parent), root, &margin);
}

// The real blocks that dominate `node`, from the first one down. `path` has room for all nodes.
static NodeSpan dominators_of(const ShownCfg *cfg, const DomTree *tree, Node node, Node *path) {
  Node *end = path + cfg->graph.node_count, *first = end;
  for (; node != NONE && dominator_tree_has(tree, node); node = tree->idom[node])
    if (shown_cfg_is_block(cfg, node)) *--first = node;
  return (NodeSpan){first, (uint32_t)(end - first)};
}

void report_dominators(Report *report) {
  if (!report_begin_if_branching(report)) return;
  const ShownCfg *cfg = &report->cfg;
  DomTree tree = dominators_build(report->arena, report->scratch, &cfg->graph);
  NodeLists frontiers = frontiers_build(report->arena, report->scratch, &cfg->graph, &tree);
  bool json = report->options->json, sets = report->options->sets || is_for_reading(report);
  Node *path = NEW_ARRAY(report->arena, Node, sets ? cfg->graph.node_count : 0);
  const char *note = json ? NULL : "";
  Table *table = table_begin(report, "blocks",
                             COLUMNS(json ? "name" : "block", "idom", "frontier",
                                     sets ? "dominators" : note, sets ? note : NULL));
  FOR_ROWS(node, report) {
    cell_name(table, node);
    cell_node(table, tree.idom[node]);
    cell_nodes(table, shown_cfg_blocks_of(cfg, node_list(frontiers, node)));
    if (sets) cell_nodes(table, dominators_of(cfg, &tree, node, path));
    cell_note(table, dominator_tree_has(&tree, node) ? NULL : "unreachable");
  }
  table_end(table);
  if (is_for_reading(report)) write_tree(report, tree.idom, NODE_ENTRY);
}

static void write_tied(const Report *report, const BitWord *tied) {
  const char *separator = "";
  out_cstr(report->out, ", \"tied\": [");
  FOR_BITS(node, tied, bitset_words(report->cfg.graph.node_count)) {
    out_cstr(report->out, separator);
    out_str(report->out, texts_at(&report->cfg.names, node));
    separator = ", ";
  }
  out_char(report->out, ']');
}

void report_post_dominators(Report *report) {
  if (!report_begin_if_branching(report)) return;
  const ShownCfg *cfg = &report->cfg;
  Arena *arena = report->arena;
  uint32_t count = cfg->graph.node_count;
  PostDomTree post =
      post_dominators_build(arena, report->scratch, &cfg->graph, shown_cfg_exits(cfg));
  NodeLists controllers = control_dependence_build(arena, report->scratch, &post);
  BitWord *tied = bitset_new(arena, count);
  FOR_EACH(const Node, node, post.endings.tied) bitset_add(tied, *node);
  Node *ipdom = NEW_ARRAY(arena, Node, count);
  for (Node node = 0; node < count; node++) ipdom[node] = shown_cfg_ipdom(cfg, &post.tree, node);

  bool json = report->options->json;
  Table *table = table_begin(report, "blocks",
                             json ? COLUMNS("name", "ipdom", "controlled_by")
                                  : COLUMNS("block", "ipdom", "controlled by", ""));
  FOR_ROWS(node, report) {
    bool is_block = shown_cfg_is_block(cfg, node);
    cell_name(table, node);
    cell_node(table, ipdom[node]);
    list_begin(table);
    if (is_block && dominates(&post.tree, node, NODE_ENTRY)) list_add_node(table, NODE_ENTRY);
    NodeSpan branches = is_block ? node_list(controllers, node) : (NodeSpan){0};
    FOR_EACH(const Node, branch, branches) list_add_node(table, *branch);
    list_end(table);
    cell_note(table, bitset_has(tied, node)            ? "tied to RETURN"
                     : is_block && ipdom[node] == NONE ? "unreachable"
                                                       : NULL);
  }
  table_end(table);
  if (json) write_tied(report, tied);
  if (is_for_reading(report)) write_tree(report, ipdom, cfg->return_node);
}
