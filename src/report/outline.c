#include "report/outline.h"
#include "analysis/exits.h"

static Graph connect(Arena *arena, Arena *scratch, const Outline *outline) {
  static const Node entry = NODE_ENTRY;
  const Function *fn = outline->fn;
  uint32_t node_count = outline->return_node + 1;
  uint32_t *starts = NEW_ARRAY(arena, uint32_t, (size_t)node_count + 1);
  Node *latest_source = NEW_IDS(scratch, node_count);
  IdVec targets = {0};
  vec_reserve(arena, &targets, 2 * (size_t)node_count);
  starts[NODE_ENTRY] = 0;
  vec_push(arena, &targets, NODE_FIRST_BLOCK);
  for (Node node = NODE_FIRST_BLOCK; node < outline->return_node; node++) {
    starts[node] = targets.count;
    if (block_is_exit(fn, outline->block[node])) vec_push(arena, &targets, outline->return_node);
    FOR_EACH(const Edge, edge, block_at(fn, outline->block[node])->succs) {
      Node target = outline_node(outline, edge->block);
      if (latest_source[target] != node) vec_push(arena, &targets, target);
      latest_source[target] = node;
    }
  }
  starts[outline->return_node] = starts[node_count] = targets.count;
  return graph_from_succs(arena, node_count, (NodeLists){starts, targets.at},
                          (NodeSpan){&entry, 1});
}

static Texts name_nodes(Arena *arena, Arena *scratch, const Outline *outline, Spelling *spell) {
  Texts names = texts_make(arena, outline->return_node + 1);
  Out plain = out_to_memory(scratch);
  for (Node node = 0; node <= outline->return_node; node++) {
    out_clear(&plain);
    if (outline_is_block(outline, node))
      naming_write_block(&plain, outline->fn, &outline->naming, outline->block[node]);
    else
      out_cstr(&plain, node == NODE_ENTRY ? "ENTRY" : "RETURN");
    spell(&names.out, out_text(&plain));
    texts_end(&names);
  }
  return names;
}

Outline outline_build(Arena *arena, Arena *scratch, const Function *fn, Spelling *spell) {
  ArenaMark mark = arena_mark(scratch);
  BlockId *blocks = NEW_IDS(arena, (size_t)fn->blocks.count + 2);
  Outline outline = {fn, naming_build(arena, scratch, fn), NODE_FIRST_BLOCK, .block = blocks};
  FOR_BLOCKS(block, fn) blocks[outline.return_node++] = block;
  outline.graph = connect(arena, scratch, &outline);
  outline.names = name_nodes(arena, scratch, &outline, spell);
  arena_release(scratch, mark);
  return outline;
}

NodeLists outline_children(Arena *arena, const Outline *outline, const Node *parent) {
  uint32_t node_count = outline->graph.node_count, count = 0;
  Arc *arcs = NEW_ARRAY(arena, Arc, node_count);
  for (Node node = 0; node < node_count; node++)
    if (parent[node] != NONE) arcs[count++] = (Arc){parent[node], node};
  return node_lists_from_arcs(arena, node_count, arcs, count);
}
