// The linear form, for any graph. The blocks are cut into fragments, trees that only their first
// block enters, and these are numbered in the loop forest's order. A fragment ends by pushing a
// label: the number of the next one, plus ROUND if that lies behind. Code that the label is past
// is skipped, in groups so that a long jump takes few tests, and the end of a loop goes round if
// the label leads back into it. A return is a jump past the last fragment.
#include "target/miden/masm.h"

// Each loop nests a `while` and up to 13 groups, and these limits keep the sum under Miden's.
// Deeper loops share the `while` of the one around them.
enum { MOST_FRAGMENT_DEPTH = 48, MOST_LOOP_DEPTH = 12, GROUPS = 4 };

// The labels that can be on the stack at some place. It tells which tests can be left out.
typedef struct {
  uint32_t farthest; // of the forward ones
  uint32_t earliest; // the first fragment that a backward one leads to, or NONE
} Pending;

typedef struct {
  MasmCoder *coder;
  MasmText *text;
  const LoopForest *forest;
  IdVec heads;      // the first block of each fragment
  uint32_t *number; // of the fragment that each block starts, or NONE
  uint32_t *before; // for each place in the forest's order, how many fragments start before it
  uint32_t round;
  Pending pending;
} Linear;

// NONE unless exactly one block leads here.
static BlockId only_pred(const Graph *graph, const uint32_t *depth, BlockId block) {
  BlockId only = NONE;
  FOR_EACH(const Node, pred, graph_preds(graph, block)) {
    if (depth[*pred] == NONE || *pred == only) continue;
    if (only != NONE) return NONE;
    only = *pred;
  }
  return only;
}

static void cut_fragments(Linear *linear) {
  const Graph *graph = &linear->coder->graph;
  Arena *arena = linear->coder->arena;
  NodeSpan order = linear->forest->members;
  uint32_t *depth = NEW_IDS(arena, graph->node_count); // of ifs within its fragment
  linear->number = NEW_IDS(arena, graph->node_count);
  linear->before = NEW_ZEROED(arena, uint32_t, order.count + 1);
  for (uint32_t place = 0; place < order.count; place++) {
    BlockId block = order.at[place];
    BlockId pred = is_loop_header(linear->forest, block) ? NONE : only_pred(graph, depth, block);
    depth[block] = pred != NONE ? depth[pred] + (graph_succs(graph, pred).count > 1) : NONE;
    if (depth[block] > MOST_FRAGMENT_DEPTH) {
      depth[block] = 0;
      linear->number[block] = linear->heads.count;
      vec_push(arena, &linear->heads, block);
    }
    linear->before[place + 1] = linear->heads.count;
  }
  linear->round = linear->heads.count + 1;
}

static void jump_forward(Linear *linear, uint32_t target) {
  masm_number(linear->text, "push.", target);
  linear->pending.farthest = MAX(linear->pending.farthest, target);
}

static void jump_back(Linear *linear, uint32_t target) {
  if (linear->coder->may_fault) {
    masm_open(linear->text, "mem_load.FAULT neq.0 if.true");
    masm_push_zero_result(linear->coder);
    jump_forward(linear, linear->heads.count);
    masm_else(linear->text);
  }
  masm_number(linear->text, "push.", linear->round + target);
  linear->pending.earliest = MIN(linear->pending.earliest, target);
  if (linear->coder->may_fault) masm_close(linear->text);
}

static void write_blocks(Linear *linear, uint32_t fragment, BlockId block);

static void write_edge(Linear *linear, uint32_t fragment, BlockId to) {
  if (linear->number[to] == NONE)
    write_blocks(linear, fragment, to);
  else if (linear->number[to] > fragment)
    jump_forward(linear, linear->number[to]);
  else
    jump_back(linear, linear->number[to]);
}

static void write_blocks(Linear *linear, uint32_t fragment, BlockId block) {
  const Function *fn = linear->coder->fn;
  uint32_t ways;
  while ((ways = masm_write_block(linear->coder, block)) == 1 &&
         linear->number[block_succ(fn, block, 0)] == NONE)
    block = block_succ(fn, block, 0);
  if (ways == 0) {
    jump_forward(linear, linear->heads.count);
  } else if (ways == 1) {
    write_edge(linear, fragment, block_succ(fn, block, 0));
  } else {
    masm_open(linear->text, "if.true");
    write_edge(linear, fragment, block_succ(fn, block, 0));
    masm_else(linear->text);
    write_edge(linear, fragment, block_succ(fn, block, 1));
    masm_close(linear->text);
  }
}

// The loop with a `while` of its own that starts at the fragment, other than `around`; or null.
static const Loop *loop_starting_at(const Linear *linear, uint32_t fragment, const Loop *around) {
  BlockId head = linear->heads.at[fragment];
  if (!is_loop_header(linear->forest, head)) return NULL;
  const Loop *loop = &linear->forest->loops[linear->forest->innermost[head]];
  return loop != around && loop->depth <= MOST_LOOP_DEPTH ? loop : NULL;
}

static uint32_t loop_end(const Linear *linear, const Loop *loop) {
  return linear->before[loop->first_member + loop->member_count];
}

static bool may_be_past(const Linear *linear, uint32_t end) {
  return linear->pending.farthest >= end || linear->pending.earliest != NONE;
}

// Tests whether the label is below `end`, knowing that it is not below `start`.
static void test_label(Linear *linear, uint32_t start, uint32_t end) {
  masm_number(linear->text, end == start + 1 ? "dup eq." : "dup u32lt.",
              end == start + 1 ? start : end);
}

// Adds the labels that have skipped the code just written.
static void rejoin(Linear *linear, Pending skipped) {
  linear->pending.farthest = MAX(linear->pending.farthest, skipped.farthest);
  linear->pending.earliest = MIN(linear->pending.earliest, skipped.earliest);
}

static void write_range(Linear *linear, uint32_t start, uint32_t end, const Loop *around);

static void write_loop(Linear *linear, const Loop *loop, uint32_t start) {
  uint32_t end = loop_end(linear, loop);
  bool has_inner_loops = loop->inner_end > (uint32_t)(loop - linear->forest->loops) + 1;
  bool starts_at_header =
      !loop->irreducible && !(loop->depth == MOST_LOOP_DEPTH && has_inner_loops);
  Pending outside = linear->pending;
  test_label(linear, start, starts_at_header ? start + 1 : end);
  masm_open(linear->text, "while.true");
  linear->pending = (Pending){starts_at_header ? start : end - 1, NONE};
  write_range(linear, start, end, loop);
  masm_number(linear->text, starts_at_header ? "dup eq." : "dup u32gte.", linear->round + start);
  if (!starts_at_header) {
    masm_number(linear->text, "swap dup.1 mul.", linear->round);
    masm_words(linear->text, "sub swap");
  }
  masm_close(linear->text);
  if (linear->pending.earliest >= start) linear->pending.earliest = NONE;
  rejoin(linear, outside);
}

// An item is a fragment or a whole loop. `bounds` has the start of each, and the end of the last.
static void write_items(Linear *linear, const uint32_t *bounds, uint32_t count,
                        const Loop *around) {
  const Loop *loop = count == 1 ? loop_starting_at(linear, bounds[0], around) : NULL;
  if (loop) {
    write_loop(linear, loop, bounds[0]);
    return;
  }
  Pending outside = linear->pending;
  bool is_guarded = may_be_past(linear, bounds[count]);
  if (is_guarded) {
    test_label(linear, bounds[0], bounds[count]);
    masm_open(linear->text, "if.true");
    linear->pending = (Pending){MIN(outside.farthest, bounds[count] - 1), NONE};
  }
  if (count == 1) {
    masm_words(linear->text, "drop");
    write_blocks(linear, bounds[0], linear->heads.at[bounds[0]]);
    masm_end_line(linear->text);
  } else {
    for (uint32_t size = (count + GROUPS - 1) / GROUPS, first = 0; first < count; first += size)
      write_items(linear, bounds + first, MIN(size, count - first), around);
  }
  if (is_guarded) masm_close(linear->text);
  rejoin(linear, outside);
}

static void write_range(Linear *linear, uint32_t start, uint32_t end, const Loop *around) {
  IdVec bounds = {0};
  while (start < end) {
    vec_push(linear->coder->arena, &bounds, start);
    const Loop *loop = loop_starting_at(linear, start, around);
    start = loop ? loop_end(linear, loop) : start + 1;
  }
  vec_push(linear->coder->arena, &bounds, end);
  write_items(linear, bounds.at, bounds.count - 1, around);
}

void masm_write_linear(MasmCoder *coder) {
  Linear linear = {coder, &coder->text, &coder->forest, .pending = {0, NONE}};
  cut_fragments(&linear);
  masm_words(linear.text, "push.0");
  write_range(&linear, 0, linear.heads.count, NULL);
  masm_words(linear.text, "drop");
}
