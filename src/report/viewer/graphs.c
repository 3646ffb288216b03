// web/snapshot.js reads the facts, and web/scene.js the drawings.
#include "graph/frontiers.h"
#include "ir/value.h"
#include "report/viewer/history.h"

enum {
  ENTRY_KEY = -1,
  RETURN_KEY = -2,
  UNIT = 2,          // every coordinate is a multiple
  NOTE_COLUMNS = 12, // beside a block's name
  VIRTUAL_COLUMNS = 8,
  LEAST_COLUMNS = 20,
  WIDTH_STEP = 32
};

// Frontiers can grow with the square of the graph. This bounds their size without building them.
static bool frontiers_are_small(Arena *scratch, const Graph *graph, const DomTree *tree) {
  const uint32_t *depth = dominator_depths(scratch, tree, graph->node_count);
  uint64_t total = 0;
  FOR_EACH(const Node, node, tree->preorder) {
    uint64_t holders = 0;
    FOR_EACH(const Node, pred, graph_preds(graph, *node))
      if (dominator_tree_has(tree, *pred)) holders += depth[*pred] + 1 - depth[*node];
    total += MIN(holders, graph->node_count);
  }
  return total <= 64 * (uint64_t)graph->node_count + (1 << 20);
}

static Key key_of_block(const Moment *moment, BlockId block) {
  return moment->history->block_keys.at[block];
}

static void put_blocks(Moment *moment) {
  const Chart *chart = &moment->chart;
  int64_t last_key = 0;
  put_number(&moment->part, chart->node_count);
  for (Node node = 0; node < chart->node_count; node++) {
    BlockId block = chart->cfg.block[node];
    int64_t key = node ? RETURN_KEY : ENTRY_KEY;
    put_change(&moment->part, &last_key, block != NONE ? key_of_block(moment, block) : key);
    put_number(&moment->part, chart->marks[node]);
  }
}

static void put_loops(Out *out, const LoopForest *forest) {
  put_number(out, forest->count);
  for (const Loop *loop = forest->loops; loop < forest->loops + forest->count; loop++) {
    put_number(out, loop->header);
    put_optional(out, loop->parent);
    put_number(out, loop->irreducible);
  }
}

// A node that has no parent names itself.
static void put_dominance(Out *out, Node node, const Node *parent, NodeLists frontiers) {
  put_number(out, parent[node] == NONE ? 0 : (int64_t)parent[node] - node);
  NodeSpan frontier = frontiers.starts ? node_list(frontiers, node) : (NodeSpan){0};
  put_number(out, frontier.count);
  FOR_EACH(const Node, member, frontier) put_number(out, (int64_t)*member - node);
}

// For a switch, what selects each successor.
static void put_cases(Moment *moment, BlockId block) {
  const Function *fn = moment->fn;
  const Inst *last = block != NONE ? block_terminator(fn, block) : NULL;
  uint32_t count = last && last->op == OP_SWITCH ? last->arg_count : 0;
  put_number(&moment->part, count);
  for (uint32_t i = 0; i < count; i++) {
    const Value *value = value_at(fn, inst_arg(last, i));
    if (!i)
      out_cstr(&moment->shown, "default");
    else if (value->kind == VALUE_CONSTANT)
      out_i64(&moment->shown, value_signed(fn, inst_arg(last, i)));
    else if (value->kind == VALUE_LITERAL)
      out_str(&moment->shown, name_text(fn, value->literal));
    put_number(&moment->part, moment_keep_line(moment, NULL, (Place){0}));
  }
}

static void put_facts(Moment *moment) {
  Out *out = &moment->part;
  Arena *arena = moment->arena, *scratch = moment->scratch;
  const Chart *chart = &moment->chart;
  const Graph *graph = &chart->cfg.graph;
  const DomTree *tree = &chart->tree;
  const PostDomTree *post = &chart->post;
  const LoopForest *forest = &chart->loops;
  NodeLists frontiers = {0}, controllers = {0};
  if (frontiers_are_small(arena, graph, tree) &&
      frontiers_are_small(arena, &post->reversed, &post->tree)) {
    frontiers = frontiers_build(arena, scratch, graph, tree);
    controllers = control_dependence_build(arena, scratch, post);
  }
  put_blocks(moment);
  put_number(out, frontiers.starts != NULL);
  put_loops(out, forest);
  for (Node node = 0; node < chart->node_count; node++) {
    put_optional(out, forest->innermost[node]);
    NodeSpan succs = node_list(chart->succs, node);
    put_number(out, succs.count);
    FOR_EACH(const Node, succ, succs) put_number(out, (int64_t)*succ - node);
    put_cases(moment, chart->cfg.block[node]);
    put_dominance(out, node, chart->tree.idom, frontiers);
    put_dominance(out, node, chart->ipdom, controllers);
  }
}

static uint32_t width_for(uint32_t columns) {
  uint32_t width = columns_width(columns) + TEXT_INDENT + TEXT_PADDING;
  return (width + WIDTH_STEP - 1) / WIDTH_STEP * WIDTH_STEP;
}

// Every block is one title high, as the page stretches it to what it shows there. A block keeps
// its width while that roughly fits, so that most passes leave the drawing as it was.
static Size size_of(Moment *moment, BlockId block, sl_drawing kind) {
  if (block == NONE) return (Size){width_for(VIRTUAL_COLUMNS), TITLE_HEIGHT};
  Named *named = &moment->history->named.at[key_of_block(moment, block)];
  Str name = named->spelling;
  uint32_t columns = text_take_columns(&name, 3 * LEAST_COLUMNS) + NOTE_COLUMNS;
  if (kind != SL_DRAW_CFG) return (Size){width_for(columns), TITLE_HEIGHT};
  uint32_t needed = width_for(MAX(MAX(columns, named->needed_columns), LEAST_COLUMNS));
  if (named->width < needed || named->width > needed + needed / 2) named->width = needed;
  return (Size){named->width, TITLE_HEIGHT};
}

static Coord middle_of(const Box *box) { return box->x + box->width / 2; }

static void put_edges(Out *out, const Picture *picture, Node from) {
  NodeSpan succs = graph_succs(&picture->graph, from);
  const uint8_t *links = picture->links + picture->graph.succs.starts[from];
  put_number(out, succs.count);
  for (uint32_t i = 0; i < succs.count; i++) {
    Path path = layout_path(&picture->layout, &picture->graph, from, i);
    put_number(out, (int64_t)succs.at[i] - from);
    put_number(out, (path.count - 1) * LINK_KINDS + links[i]);
    put_number(out, (path.at[0].x - middle_of(&picture->layout.boxes[from])) / UNIT);
    for (const Point *at = path.at + 1; at < path.at + path.count; at++)
      put_number(out, (at->x - at[-1].x + at->y - at[-1].y) / UNIT);
  }
}

static void put_picture(Out *out, const Picture *picture) {
  const Layout *layout = &picture->layout;
  uint32_t count = picture->graph.node_count;
  put_number(out, layout->width / UNIT);
  put_number(out, layout->height / UNIT);
  put_number(out, count);
  int64_t last_node = 0, last_middle = 0, last_y = 0;
  for (Node node = 0; node < count; node++) {
    put_change(out, &last_node, picture->shown[node]);
    put_change(out, &last_middle, middle_of(&layout->boxes[node]) / UNIT);
    put_change(out, &last_y, layout->boxes[node].y / UNIT);
    put_number(out, layout->boxes[node].width / 2 / UNIT);
  }
  for (Node node = 0; node < count; node++) put_edges(out, picture, node);
  put_number(out, layout->loop_count);
  for (const LoopBox *loop = layout->loops; loop < layout->loops + layout->loop_count; loop++) {
    put_number(out, loop->header);
    put_number(out, (layout->boxes[loop->header].x - loop->box.x) / UNIT);
    put_number(out, (layout->boxes[loop->header].y - loop->box.y) / UNIT);
    put_number(out, loop->box.width / UNIT);
    put_number(out, loop->box.height / UNIT);
  }
}

static uint32_t keep_drawing(Moment *moment, sl_drawing kind) {
  const Chart *chart = moment_chart(moment);
  Size *sizes = NEW_ARRAY(moment->arena, Size, chart->node_count);
  for (Node node = 0; node < chart->node_count; node++)
    sizes[node] = size_of(moment, chart->cfg.block[node], kind);
  Picture picture = picture_build(moment->arena, moment->scratch, chart, kind, sizes);
  put_picture(&moment->part, &picture);
  return moment_keep_part(moment);
}

// Of all that the facts depend on.
static uint64_t shape_of(const Function *fn) {
  uint64_t digest = 0;
  FOR_BLOCKS(block, fn) {
    const Inst *last = block_terminator(fn, block);
    digest = hash_mix(digest, (uint64_t)last->op << 32 | block);
    FOR_EACH(Edge, edge, block_at(fn, block)->succs) digest = hash_mix(digest, edge->block);
    for (uint32_t i = 1; last->op == OP_SWITCH && i < last->arg_count; i++)
      digest = hash_mix(digest, inst_arg(last, i));
  }
  return digest | 1;
}

// Most passes leave the graph as it was, and then none of this is done again.
void moment_write_graphs(Moment *moment, Out *out) {
  History *history = moment->history;
  uint64_t shape = shape_of(moment->fn), sizes = shape;
  FOR_BLOCKS(block, moment->fn) sizes = hash_mix(sizes, size_of(moment, block, SL_DRAW_CFG).width);
  if (shape != history->shape) {
    moment_chart(moment);
    put_facts(moment);
    history->facts = moment_keep_part(moment);
    history->drawings[SL_DRAW_DOM] = keep_drawing(moment, SL_DRAW_DOM);
    history->drawings[SL_DRAW_POSTDOM] = keep_drawing(moment, SL_DRAW_POSTDOM);
  }
  if (shape != history->shape || sizes != history->sizes)
    history->drawings[SL_DRAW_CFG] = keep_drawing(moment, SL_DRAW_CFG);
  history->shape = shape;
  history->sizes = sizes;
  write_number(out, ",\"facts\":", history->facts);
  write_number(out, ",\"drawings\":{\"cfg\":", history->drawings[SL_DRAW_CFG]);
  write_number(out, ",\"dom\":", history->drawings[SL_DRAW_DOM]);
  write_number(out, ",\"postdom\":", history->drawings[SL_DRAW_POSTDOM]);
  out_char(out, '}');
}
