// The treeified form. Each block is written once for each forward path to it, so control needs no
// label: `while.true` pops a flag after each round, and where the tree ends, a flag is pushed for
// each loop that is left or repeated. Recursion is as deep as the nesting, which is checked first.
#include "graph/reducible.h"
#include "graph/unfold.h"
#include "target/miden/masm.h"

typedef struct {
  MasmCoder *coder;
  MasmText *text;
  DispatchPlan plan; // a dispatcher finds its choice on the stack
  Graph graph;       // reducible
  LoopForest forest;
  uint32_t *loops_around; // for each header whose `while` is open: how many are, with that one
} Tree;

static bool is_dispatcher(const Tree *tree, Node node) {
  return node >= tree->coder->graph.node_count;
}

static bool fits_budget(const Tree *tree, uint64_t budget) {
  const MasmCoder *coder = tree->coder;
  const double *copies = unfold_copies(coder->arena, coder->scratch, &tree->graph, &tree->forest);
  double size = 0, own_size = 0;
  FOR_EACH(const Node, node, tree->forest.members) {
    if (is_dispatcher(tree, *node)) continue;
    FOR_INSTS(id, coder->fn, *node) {
      size += copies[*node];
      own_size++;
    }
  }
  return size <= (budget ? (double)budget : 1000 + 4 * own_size);
}

static bool fits_nesting(const Tree *tree) {
  uint32_t *depth = NEW_ZEROED(tree->coder->arena, uint32_t, tree->graph.node_count);
  FOR_EACH(const Node, node, tree->forest.members) {
    NodeSpan succs = graph_succs(&tree->graph, *node);
    uint32_t ifs = succs.count > 1 ? 32 - (uint32_t)__builtin_clz(succs.count - 1) : 0;
    uint32_t inner = depth[*node] + is_loop_header(&tree->forest, *node) + ifs;
    if (inner > MASM_MOST_NESTING - MASM_SPARE_NESTING) return false;
    FOR_EACH(const Node, next, succs) depth[*next] = MAX(depth[*next], inner);
  }
  return true;
}

static void push_zeros(Tree *tree, uint32_t count) {
  while (count--) masm_words(tree->text, "push.0");
}

static void push_choice(Tree *tree, uint32_t edge) {
  Node meant = tree->coder->graph.succs.items[edge];
  if (meant != tree->graph.succs.items[edge])
    masm_number(tree->text, "push.", tree->plan.choice[meant]);
}

// `loops` counts the open `while`s, here and below.
static void go_back(Tree *tree, uint32_t edge, uint32_t loops) {
  if (tree->coder->may_fault) {
    masm_open(tree->text, "mem_load.FAULT neq.0 if.true");
    masm_push_zero_result(tree->coder);
    push_zeros(tree, loops);
    masm_else(tree->text);
  }
  push_choice(tree, edge);
  masm_words(tree->text, "push.1");
  push_zeros(tree, loops - tree->loops_around[tree->graph.succs.items[edge]]);
  if (tree->coder->may_fault) masm_close(tree->text);
}

// Returns the node whose code must come next, or NONE.
static Node take_edge(Tree *tree, Node from, uint32_t index, uint32_t loops) {
  uint32_t edge = tree->graph.succs.starts[from] + index;
  Node to = tree->graph.succs.items[edge];
  if (is_back_edge(&tree->forest, from, to)) {
    go_back(tree, edge, loops);
    return NONE;
  }
  push_choice(tree, edge);
  return to;
}

static void write_from(Tree *tree, Node node, uint32_t loops);

static void write_search(Tree *tree, NodeSpan targets, uint32_t first, uint32_t loops) {
  if (targets.count == 1) {
    masm_words(tree->text, "drop");
    write_from(tree, targets.at[first], loops);
    return;
  }
  uint32_t half = targets.count / 2;
  masm_number(tree->text, half == 1 ? "dup eq." : "dup u32lt.", half == 1 ? first : first + half);
  masm_open(tree->text, "if.true");
  write_search(tree, (NodeSpan){targets.at, half}, first, loops);
  masm_else(tree->text);
  write_search(tree, (NodeSpan){targets.at, targets.count - half}, first + half, loops);
  masm_close(tree->text);
}

// Returns the node that follows in line, or NONE.
static Node write_node(Tree *tree, Node node, uint32_t loops) {
  if (is_dispatcher(tree, node)) {
    write_search(tree, graph_succs(&tree->graph, node), 0, loops);
    return NONE;
  }
  uint32_t ways = masm_write_block(tree->coder, node);
  if (ways == 1) return take_edge(tree, node, 0, loops);
  if (ways == 0) {
    push_zeros(tree, loops);
    return NONE;
  }
  masm_open(tree->text, "if.true");
  write_from(tree, take_edge(tree, node, 0, loops), loops);
  masm_else(tree->text);
  write_from(tree, take_edge(tree, node, 1, loops), loops);
  masm_close(tree->text);
  return NONE;
}

static void write_from(Tree *tree, Node node, uint32_t loops) {
  uint32_t outer_loops = loops;
  for (; node != NONE; node = write_node(tree, node, loops)) {
    if (!is_loop_header(&tree->forest, node)) continue;
    tree->loops_around[node] = ++loops;
    masm_open(tree->text, "push.1 while.true");
  }
  for (; loops > outer_loops; loops--) masm_close(tree->text);
}

bool masm_write_tree(MasmCoder *coder, uint64_t budget) {
  Tree tree = {coder, &coder->text, .graph = coder->graph, .forest = coder->forest};
  if (!tree.forest.reducible) {
    tree.plan = dispatch_plan(coder->arena, coder->scratch, &coder->graph, &coder->forest);
    tree.graph = dispatch_graph(coder->arena, &coder->graph, &tree.plan);
    tree.forest = loops_build(coder->arena, coder->scratch, &tree.graph);
  }
  if (!fits_nesting(&tree) || !fits_budget(&tree, budget)) return false;
  tree.loops_around = NEW_ARRAY(coder->arena, uint32_t, tree.graph.node_count);
  write_from(&tree, coder->fn->entry, 0);
  return true;
}
