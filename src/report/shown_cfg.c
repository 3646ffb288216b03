#include "report/shown_cfg.h"
#include "analysis/exits.h"

static Graph connect(Arena *arena, Arena *scratch, const ShownCfg *cfg) {
  static const Node entry = NODE_ENTRY;
  const Function *fn = cfg->fn;
  uint32_t node_count = cfg->return_node + 1;
  uint32_t *starts = NEW_ARRAY(arena, uint32_t, (size_t)node_count + 1);
  Node *latest_source = NEW_IDS(scratch, node_count);
  IdVec targets = {0};
  vec_reserve(arena, &targets, 2 * (size_t)node_count);
  starts[NODE_ENTRY] = 0;
  vec_push(arena, &targets, NODE_FIRST_BLOCK);
  for (Node node = NODE_FIRST_BLOCK; node < cfg->return_node; node++) {
    starts[node] = targets.count;
    if (block_is_exit(fn, cfg->block[node])) vec_push(arena, &targets, cfg->return_node);
    FOR_EACH(const Edge, edge, block_at(fn, cfg->block[node])->succs) {
      Node target = shown_cfg_node(cfg, edge->block);
      if (latest_source[target] != node) vec_push(arena, &targets, target);
      latest_source[target] = node;
    }
  }
  starts[cfg->return_node] = starts[node_count] = targets.count;
  return graph_from_succs(arena, node_count, (NodeLists){starts, targets.at},
                          (NodeSpan){&entry, 1});
}

static Texts name_nodes(Arena *arena, Arena *scratch, const ShownCfg *cfg, Spelling *spell) {
  Texts names = texts_make(arena, cfg->return_node + 1);
  Out plain = out_to_memory(scratch);
  for (Node node = 0; node <= cfg->return_node; node++) {
    out_clear(&plain);
    if (shown_cfg_is_block(cfg, node))
      naming_write_block(&plain, cfg->fn, &cfg->naming, cfg->block[node]);
    else
      naming_write_virtual(&plain, &cfg->naming, node == NODE_ENTRY);
    spell(&names.out, out_text(&plain));
    texts_end(&names);
  }
  return names;
}

ShownCfg shown_cfg_build(Arena *arena, Arena *scratch, const Function *fn, Spelling *spell) {
  ArenaMark mark = arena_mark(scratch);
  BlockId *blocks = NEW_IDS(arena, (size_t)fn->blocks.count + 2);
  ShownCfg cfg = {fn, naming_build(arena, scratch, fn), NODE_FIRST_BLOCK, .block = blocks};
  FOR_BLOCKS(block, fn) blocks[cfg.return_node++] = block;
  naming_make_room_for_virtual(&cfg.naming, fn);
  cfg.graph = connect(arena, scratch, &cfg);
  cfg.names = name_nodes(arena, scratch, &cfg, spell);
  arena_release(scratch, mark);
  return cfg;
}

NodeLists shown_cfg_children(Arena *arena, const ShownCfg *cfg, const Node *parent) {
  uint32_t node_count = cfg->graph.node_count, count = 0;
  Arc *arcs = NEW_ARRAY(arena, Arc, node_count);
  for (Node node = 0; node < node_count; node++)
    if (parent[node] != NONE) arcs[count++] = (Arc){parent[node], node};
  return node_lists_from_arcs(arena, node_count, arcs, count);
}
