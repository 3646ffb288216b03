#include "pass/cfg/bypass.h"
#include "analysis/use_counts.h"

// Keeps the search for a parallel edge, and the growth of phis, in bounds.
enum { MOST_EDGES_SEARCHED = 64, MOST_NEW_OPERANDS = 1024 };

static bool only_jumps(const Function *fn, BlockId block) {
  const Inst *last = block_terminator(fn, block);
  if (last->op != OP_JUMP) return false;
  InstId id = last->prev;
  while (id != NONE && inst_is(inst_at(fn, id), TRAIT_DEBUG)) id = inst_at(fn, id)->prev;
  return id == NONE || (is_phi(fn, id) && fn->flags & FUNCTION_SSA);
}

// What the successor's phi gets when control comes by way of predecessor `pred` of `block`.
static ValueId operand_through(Function *fn, InstId phi, BlockId block, uint32_t pred) {
  ValueId operand = value_resolve(fn, phi_operand_on(fn, phi, (Edge){block, 0}));
  const Inst *def = is_phi(fn, block_at(fn, block)->first) ? value_def(fn, operand) : NULL;
  return def && def->block == block ? value_resolve(fn, inst_arg(def, pred)) : operand;
}

static bool phis_only_feed_successor(Bypasser *bypasser, BlockId block) {
  Function *fn = bypasser->run->fn;
  if (!is_phi(fn, block_at(fn, block)->first)) return true;
  if (!bypasser->use_counts) {
    function_apply_replacements(fn);
    bypasser->use_counts = count_uses(bypasser->run->scratch, fn);
    bypasser->value_count = fn->values.count;
  }
  size_t uses = 0;
  FOR_PHIS(id, fn, block) uses += bypasser->use_counts[inst_at(fn, id)->dest];
  FOR_PHIS(id, fn, block_succ(fn, block, 0))
    uses -= value_block(fn, phi_operand_on(fn, id, (Edge){block, 0})) == block;
  return uses == 0;
}

// Edges from one block to another must all give its phis the same operands.
static bool agrees_with_parallel_edges(Function *fn, BlockId block, uint32_t pred) {
  BlockId from = block_pred(fn, block, pred), to = block_succ(fn, block, 0);
  if (!is_phi(fn, block_at(fn, to)->first)) return true;
  EdgeList succs = block_at(fn, from)->succs, preds = block_at(fn, to)->preds;
  if (MIN(succs.count, preds.count) > MOST_EDGES_SEARCHED) return false;
  uint32_t position = NONE;
  for (uint32_t i = 0; position == NONE && i < MIN(succs.count, preds.count); i++) {
    if (succs.at[i].block == to) position = succs.at[i].index;
    if (preds.at[i].block == from) position = i;
  }
  if (position == NONE) return true;
  FOR_PHIS(id, fn, to)
    if (value_resolve(fn, inst_arg(inst_at(fn, id), position)) !=
        operand_through(fn, id, block, pred))
      return false;
  return true;
}

static bool can_move_edge(Function *fn, BlockId block, uint32_t pred) {
  Edge edge = block_at(fn, block)->preds.at[pred];
  return edge_can_split(fn, edge.block, edge.index) && agrees_with_parallel_edges(fn, block, pred);
}

static void move_edge(Bypasser *bypasser, BlockId block, uint32_t pred) {
  Function *fn = bypasser->run->fn;
  Edge edge = block_at(fn, block)->preds.at[pred], onward = block_at(fn, block)->succs.at[0];
  Arena *scratch = bypasser->run->scratch;
  ArenaMark mark = arena_mark(scratch);
  IdVec operands = {0};
  FOR_PHIS(id, fn, onward.block) vec_push(scratch, &operands, operand_through(fn, id, block, pred));
  uint16_t flags = block_terminator(fn, edge.block)->flags;
  edge_redirect(fn, edge.block, edge.index, onward.block, onward.index);
  // Unless `block` closed a loop, its predecessor closes none that it did not before.
  const uint32_t *position = bypasser->position;
  if (position[block] < position[onward.block]) block_terminator(fn, edge.block)->flags = flags;
  phis_set_operands(fn, edge, operands.at);
  FOR_EACH(ValueId, operand, operands)
    if (*operand < bypasser->value_count) bypasser->use_counts[*operand]++;
  arena_release(scratch, mark);
}

static void forget_uses(Bypasser *bypasser, BlockId block, uint32_t pred) {
  Function *fn = bypasser->run->fn;
  FOR_PHIS(id, fn, block) {
    ValueId operand = inst_arg(inst_at(fn, id), pred);
    if (operand < bypasser->value_count) bypasser->use_counts[operand]--;
  }
}

static bool is_worth_it(const Function *fn, BlockId block) {
  size_t operands = 0;
  FOR_PHIS(id, fn, block_succ(fn, block, 0)) operands += block_at(fn, block)->preds.count - 1;
  FOR_PHIS(id, fn, block) operands -= MIN(operands, block_at(fn, block)->preds.count - 1);
  return operands <= MOST_NEW_OPERANDS;
}

// They would go with the jump.
static bool has_loop_pragmas(const Function *fn, BlockId block) {
  const Language *language = fn->module->language;
  const Inst *jump = block_terminator(fn, block);
  if (!jump->syntax || !language->loop_hints) return false;
  LoopHints hints = language->loop_hints(fn, jump);
  return hints.no_unroll || hints.unroll || hints.unroll_fully || hints.unroll_count ||
         hints.keep_shape;
}

static bool is_entered_from_below(const Bypasser *bypasser, BlockId block) {
  FOR_EACH(const Edge, edge, block_at(bypasser->run->fn, block)->preds)
    if (bypasser->position[edge->block] >= bypasser->position[block]) return true;
  return false;
}

// Two loops with one header are one loop, and what the source promises of either would hold for it.
static bool would_join_loops(const Bypasser *bypasser, BlockId block, BlockId next) {
  return bypasser->run->module->language->loop_hints && is_entered_from_below(bypasser, block) &&
         is_entered_from_below(bypasser, next);
}

bool bypass_if_empty(Bypasser *bypasser, BlockId block) {
  PassRun *run = bypasser->run;
  Function *fn = run->fn;
  if (block == fn->entry || !only_jumps(fn, block) || !block_at(fn, block)->preds.count ||
      block_at(fn, block)->flags & BLOCK_ADDRESS_TAKEN)
    return false;
  BlockId next = block_succ(fn, block, 0);
  if (next == block || has_loop_pragmas(fn, block) || would_join_loops(bypasser, block, next) ||
      !is_worth_it(fn, block) || !phis_only_feed_successor(bypasser, block))
    return false;
  bool changed = false;
  for (uint32_t pred = block_at(fn, block)->preds.count; pred--;) {
    if (!can_move_edge(fn, block, pred)) continue;
    if (!changed)
      REMARK(run, block_at(fn, block)->last, "led edges past %B, which only jumps to %B", block,
             next);
    forget_uses(bypasser, block, pred);
    move_edge(bypasser, block, pred);
    changed = true;
  }
  if (block_at(fn, block)->preds.count) return changed;
  forget_uses(bypasser, next, block_at(fn, block)->succs.at[0].index);
  // A declaration holds wherever it stands.
  FOR_INSTS(id, fn, block)
    if (inst_at(fn, id)->op == OP_DEBUG_DECLARE)
      inst_move_before(fn, block_first_after_phis(fn, next), id);
  block_remove(fn, block);
  return true;
}
