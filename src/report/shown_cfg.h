// A function's control flow as reports show it: ENTRY, the blocks in the order of the text, RETURN.
#ifndef REPORT_SHOWN_CFG_H
#define REPORT_SHOWN_CFG_H

#include "graph/post_dominators.h"
#include "ir/show.h"
#include "report/texts.h"

enum { NODE_ENTRY, NODE_FIRST_BLOCK };

typedef struct {
  const Function *fn;
  Naming naming;
  Node return_node;     // the last
  const BlockId *block; // of each node; NONE for the two virtual ones
  Graph graph;          // without parallel edges
  Texts names;          // of the nodes
} ShownCfg;

ShownCfg shown_cfg_build(Arena *arena, Arena *scratch, const Function *fn, Spelling *spell);

static inline Node shown_cfg_node(const ShownCfg *cfg, BlockId block) {
  return NODE_FIRST_BLOCK + cfg->naming.block_position[block];
}
static inline bool shown_cfg_is_block(const ShownCfg *cfg, Node node) {
  return node - NODE_FIRST_BLOCK < cfg->return_node - NODE_FIRST_BLOCK;
}
static inline NodeSpan shown_cfg_exits(const ShownCfg *cfg) {
  return (NodeSpan){&cfg->return_node, 1};
}
// A list without the RETURN that it may end with.
static inline NodeSpan shown_cfg_blocks_of(const ShownCfg *cfg, NodeSpan sorted) {
  sorted.count -= sorted.count && sorted.at[sorted.count - 1] == cfg->return_node;
  return sorted;
}

// The parent in the post-dominator tree, in which RETURN stands for the virtual root as well.
static inline Node shown_cfg_ipdom(const ShownCfg *cfg, const DomTree *post, Node node) {
  if (node == cfg->return_node || !dominator_tree_has(post, node)) return NONE;
  return post->idom[node] == NONE ? cfg->return_node : post->idom[node];
}

// Each node's children, in source order, in the tree where `parent` is NONE for those without one.
NodeLists shown_cfg_children(Arena *arena, const ShownCfg *cfg, const Node *parent);

// What text puts before a variable's name: LLVM's `%`, or `%7` would read as a number.
static inline Str variable_sigil(const Function *fn) {
  const Language *language = fn->module->language;
  return str_of(language->labels_share_names ? language->label_sigil : "");
}

#endif
