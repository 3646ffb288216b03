// Uses the ranges of a whole function, loops included, where gvn knows only what one sweep shows.
#include "analysis/safety.h"
#include "pass/value/gvn.h"

typedef VEC(Edge) EdgeVec;

static void add_promises(Simplifier *simplifier, InstId id) {
  Inst *inst = inst_at(simplifier->fn, id);
  if (!inst_is(inst, TRAIT_EXPRESSION)) return;
  unsigned wanted = writable_promises(simplifier->fn, inst->op) & ~inst->flags;
  if (!wanted || !(wanted &= ranges_promises(simplifier->ranges, inst))) return;
  inst->flags |= wanted;
  REMARK(simplifier->run, id, "the ranges of its operands allow %I", id);
  simplifier->changed = true;
}

// The last of a block's come first, so that removing one does not move the others.
static void find_dead_edges(Ranges *ranges, BlockId block, EdgeVec *dead) {
  Opcode op = block_terminator(ranges->fn, block)->op;
  if (op != OP_BRANCH && op != OP_SWITCH) return;
  for (uint32_t i = block_at(ranges->fn, block)->succs.count; i--;)
    if (!ranges_take_edge(ranges, block, i)) vec_push(ranges->arena, dead, (Edge){block, i});
}

// A back end needs no test of the bounds before a switch whose default is unreachable.
static bool remove_edge(PassRun *run, Edge edge) {
  Function *fn = run->fn;
  BlockId target = block_succ(fn, edge.block, edge.index);
  bool is_switch = block_terminator(fn, edge.block)->op == OP_SWITCH;
  if (is_switch && !edge.index && is_dead_end(fn, target)) return false;
  REMARK(run, block_at(fn, edge.block)->last, "the range of %V rules out an edge from %B to %B",
         inst_arg(block_terminator(fn, edge.block), 0), edge.block, target);
  if (!is_switch)
    terminator_make_jump(fn, edge.block, !edge.index);
  else if (edge.index)
    edge_remove(fn, edge.block, edge.index);
  else
    terminator_make_unreachable(fn, edge_split(fn, edge.block, 0, NONE));
  return true;
}

static bool run_fold_ranges(PassRun *run) {
  Function *fn = run->fn;
  Ranges ranges = ranges_find(run->scratch, fn, run->analyses);
  Simplifier simplifier = simplifier_make(run, &ranges);
  Expressions table = expressions_make(run->scratch, fn);
  EdgeVec dead = {0};
  bool reaches_all = true;
  FOR_EACH(const Node, block, ranges.conditions.tree->preorder) {
    reaches_all &= ranges_reach(&ranges, *block);
    if (!ranges_reach(&ranges, *block)) continue;
    ranges_enter(&ranges, *block);
    for (InstId id = block_at(fn, *block)->first, next; id != NONE; id = next) {
      id = simplify_from(&simplifier, id);
      next = inst_at(fn, id)->next;
      add_promises(&simplifier, id);
      if (is_repeatable(inst_at(fn, id))) number_instruction(&simplifier, &table, id);
    }
    find_dead_edges(&ranges, *block, &dead);
  }
  if (reaches_all) simplifier_finish(&simplifier);
  FOR_EACH(Edge, edge, dead) simplifier.changed |= remove_edge(run, *edge);
  if (dead.count) function_remove_unreachable(fn, run->scratch);
  return simplifier.changed;
}

const Pass pass_fold_ranges = {
    .name = "fold-ranges",
    .summary = "fold what follows from the ranges and known bits of integers",
    .textbook_name = "value range propagation",
    .llvm_name = "correlated-propagation",
    .description =
        "Finds the range and the known bits of each integer, through branches and round loops, as "
        "`sluice analyze ranges` shows them. Comparisons that they decide are folded, and cases of "
        "a switch that they rule out go. Masks and extensions that change nothing go too, and "
        "signed operations become unsigned. In LLVM IR, operations gain the nsw, nuw, exact, "
        "disjoint and nneg that they are sure to keep. On the way it simplifies and reuses values, "
        "as gvn does.",
    .follows = "gvn",
    .form = FORM_SSA,
    .needs_reachable = true,
    .applies = has_static_types,
    .run_on_function = run_fold_ranges,
};
