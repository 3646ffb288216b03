// Inner choices go first, so that a nest of small ones becomes one block. Chains of conditions
// are then joined from their head.
#include "analysis/safety.h"
#include "pass/cfg/speculate.h"
#include "pass/edit/bytes.h"
#include "pass/pass.h"

// In simple instructions, a select being one.
enum { MOST_FOR_CHOICE = 4, MOST_FOR_CONDITION = 2, TOO_COSTLY = 64 };

static bool is_slow(const Inst *inst) {
  return inst->op == OP_CALL || (inst->op >= OP_DIV && inst->op <= OP_UREM) ||
         inst->op == OP_FDIV || inst->op == OP_FREM;
}

// What it costs to run the block, but for its terminator, before the branch that leads to it.
static unsigned speculation_cost(const Function *fn, BlockId block) {
  const Block *arm = block_at(fn, block);
  if (arm->preds.count != 1 || arm->flags & BLOCK_ADDRESS_TAKEN) return TOO_COSTLY;
  unsigned cost = 0;
  for (InstId id = arm->first; id != arm->last && cost <= MOST_FOR_CHOICE;) {
    const Inst *inst = inst_at(fn, id);
    id = inst->next;
    if (inst_is(inst, TRAIT_DEBUG)) continue;
    if (is_slow(inst) || !inst_can_speculate(fn, inst, NULL)) return TOO_COSTLY;
    cost++;
  }
  return cost;
}

// `ways` are the two edges into one block that follow from the two outcomes of a branch.
static unsigned selects_needed(Function *fn, const Edge ways[2]) {
  unsigned count = 0;
  FOR_PHIS(id, fn, block_succ(fn, ways[0].block, ways[0].index)) {
    ValueId one = value_resolve(fn, phi_operand_on(fn, id, ways[0]));
    ValueId other = value_resolve(fn, phi_operand_on(fn, id, ways[1]));
    if ((value_at(fn, one)->flags | value_at(fn, other)->flags) & VALUE_MAY_FAULT)
      return TOO_COSTLY;
    count += one != other;
  }
  return count;
}

// Afterwards the phis take the same along both edges.
static void select_operands(Function *fn, BlockId head, const Edge ways[2]) {
  Emitter at = {fn, block_at(fn, head)->last};
  ValueId condition = inst_arg(block_terminator(fn, head), 0);
  FOR_PHIS(id, fn, block_succ(fn, ways[0].block, ways[0].index)) {
    ValueId one = value_resolve(fn, phi_operand_on(fn, id, ways[0]));
    ValueId other = value_resolve(fn, phi_operand_on(fn, id, ways[1]));
    if (one == other) continue;
    ValueId chosen =
        emit_value(at, OP_SELECT, value_at(fn, one)->type, ARGS(condition, one, other));
    value_at(fn, chosen)->name = value_at(fn, inst_at(fn, id)->dest)->name;
    for (const Edge *way = ways; way != ways + 2; way++)
      inst_args(inst_at(fn, id))[block_at(fn, way->block)->succs.at[way->index].index] = chosen;
  }
}

// A long block is left for simplify-cfg, or a row of choices would move it again and again.
static void absorb_if_short(Function *fn, BlockId head) {
  enum { MOST_MOVED = 12 };
  if (!block_can_absorb_successor(fn, head)) return;
  unsigned length = 0, records = 0;
  FOR_INSTS(id, fn, block_succ(fn, head, 0))
    if (inst_is(inst_at(fn, id), TRAIT_DEBUG) ? ++records > 8 * MOST_MOVED : ++length > MOST_MOVED)
      return;
  block_absorb_successor(fn, head);
}

static Edge way_on(const Function *fn, BlockId head, uint32_t side) {
  BlockId arm = block_succ(fn, head, side);
  bool passes_on = block_at(fn, arm)->preds.count == 1 && block_terminator(fn, arm)->op == OP_JUMP;
  return passes_on ? (Edge){arm, 0} : (Edge){head, side};
}

// A diamond or a triangle.
static bool convert_choice(PassRun *run, BlockId head) {
  Function *fn = run->fn;
  Edge ways[2] = {way_on(fn, head, 0), way_on(fn, head, 1)};
  BlockId join = block_succ(fn, ways[0].block, ways[0].index);
  if (join != block_succ(fn, ways[1].block, ways[1].index) || join == head) return false;
  unsigned cost = 0;
  for (const Edge *way = ways; way != ways + 2; way++)
    if (way->block != head) cost += speculation_cost(fn, way->block);
  if (cost >= TOO_COSTLY) return false;
  InstId branch = block_at(fn, head)->last;
  if (cost + selects_needed(fn, ways) > MOST_FOR_CHOICE) {
    REMARK(run, branch, "kept the branch of %B: doing both ways would cost too much", head);
    return false;
  }
  REMARK(run, branch, "replaced the branch of %B with selects: both ways are short and safe", head);
  for (const Edge *way = ways; way != ways + 2; way++)
    if (way->block != head) speculate_block(fn, way->block, head);
  select_operands(fn, head, ways);
  if (ways[0].block != head)
    edge_redirect(fn, head, 0, join, block_at(fn, ways[0].block)->succs.at->index);
  terminator_make_jump(fn, head, 0);
  for (const Edge *way = ways; way != ways + 2; way++)
    if (way->block != head) block_remove(fn, way->block);
  absorb_if_short(fn, head);
  return true;
}

// Back ends turn only `a and b` and `a or b` into branches again, where those are faster.
static ValueId join_conditions(Emitter at, ValueId first, bool goes_on_if, ValueId second,
                               bool outcome) {
  Function *fn = at.fn;
  const Inst *def = value_def(fn, first);
  if (goes_on_if == outcome && def && inst_is(def, TRAIT_COMPARISON)) {
    Inst test = *def;
    InstId opposite = emit_inst(at, test.op, TYPE_BOOL, inst_args(&test), 2);
    inst_at(fn, opposite)->detail = predicate_negated(test.op, test.detail);
    first = inst_at(fn, opposite)->dest;
    goes_on_if = !goes_on_if;
  }
  ValueId settled = value_constant(fn, TYPE_BOOL, outcome);
  return emit_value(at, OP_SELECT, TYPE_BOOL,
                    ARGS(first, goes_on_if ? second : settled, goes_on_if ? settled : second));
}

// One that the source expects to go one way costs next to nothing as it is.
static bool ends_in_branch(const Function *fn, BlockId block) {
  return !block_is_removed(fn, block) && block_terminator(fn, block)->op == OP_BRANCH &&
         !block_terminator(fn, block)->detail;
}

// The successor on this side only tests another condition, and may then go where the head does.
static bool merge_test(PassRun *run, BlockId head, uint32_t side) {
  Function *fn = run->fn;
  BlockId test = block_succ(fn, head, side), common = block_succ(fn, head, !side);
  if (test == head || test == common || !ends_in_branch(fn, test)) return false;
  uint32_t shared = block_succ(fn, test, 1) == common;
  if (block_succ(fn, test, shared) != common || block_succ(fn, test, !shared) == common)
    return false;
  Edge ways[2];
  ways[side] = (Edge){test, shared};
  ways[!side] = (Edge){head, !side};
  unsigned cost = speculation_cost(fn, test);
  if (cost > MOST_FOR_CONDITION || cost + selects_needed(fn, ways) > MOST_FOR_CONDITION)
    return false;
  REMARK(run, block_at(fn, test)->last, "joined the conditions of %B and %B, which both lead to %B",
         head, test, common);
  speculate_block(fn, test, head);
  select_operands(fn, head, ways);
  ValueId joined = join_conditions((Emitter){fn, block_at(fn, head)->last},
                                   value_resolve(fn, inst_arg(block_terminator(fn, head), 0)),
                                   !side, inst_arg(block_terminator(fn, test), 0), !shared);
  inst_args(block_terminator(fn, test))[0] = joined;
  block_terminator(fn, test)->flags |= FLAG_MOVED;
  terminator_make_jump(fn, head, side);
  block_absorb_successor(fn, head);
  return true;
}

static bool run_if_convert(PassRun *run) {
  Function *fn = run->fn;
  if (fn->entry == fn->last_block) return false;
  NodeSpan order = analyses_order(run->analyses)->reverse_postorder;
  uint32_t version = fn->cfg_version;
  for (uint32_t i = order.count; i--;)
    if (ends_in_branch(fn, order.at[i])) convert_choice(run, order.at[i]);
  FOR_EACH(const Node, head, order)
    for (bool merged = false; ends_in_branch(fn, *head); merged = true)
      if (!merge_test(run, *head, 0) && !merge_test(run, *head, 1) &&
          !(merged && convert_choice(run, *head)))
        break;
  fn->all_reachable_at = fn->cfg_version;
  return version != fn->cfg_version;
}

const Pass pass_if_convert = {
    .name = "if-convert",
    .summary = "replace small branches with selects",
    .textbook_name = "if-conversion",
    .llvm_name = "simplifycfg",
    .description =
        "Where both ways from a branch are a few instructions that are safe to run, and then "
        "meet, it runs both and selects the results. Two branches in a row that share a "
        "destination become one, on the `and` or `or` of their conditions. It applies only to a "
        "language that has select.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .suits = has_select,
    .run_on_function = run_if_convert,
};
