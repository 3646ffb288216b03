#include "pass/edit/slack.h"
#include "pass/edit/ssa_build.h"
#include "pass/ssa/coalesce.h"
#include "pass/ssa/defaults.h"
#include "pass/ssa/parallel_copy.h"
#include "pass/ssa/place_consts.h"

typedef struct {
  PassRun *run;
  Function *fn;
  Groups groups;
  uint32_t value_count;
  ValueId first_constant; // the variables from here on were made to hold constants
  // The phis whose variable will be read by a copy, or assigned by nothing else. Where one of
  // these gets the unset value, the variable must be given something.
  BitWord *must_be_set;
  MoveTables tables;
  VEC(Move) moves;
} Lowering;

static bool is_reachable(const Lowering *lowering, BlockId block) {
  return lowering->groups.ranges.block_start[block] != NONE;
}

static bool needs_move(Lowering *lowering, ValueId result, ValueId operand) {
  return group_leader(&lowering->groups, result) != group_leader(&lowering->groups, operand);
}

static void require_set(Lowering *lowering, ValueId value, IdVec *pending) {
  const Inst *def = value_def(lowering->fn, value);
  if (def && def->op == OP_PHI && bitset_insert(lowering->must_be_set, value))
    vec_push(lowering->run->scratch, pending, value);
}

static bool has_undefined_operand(const Lowering *lowering) {
  FOR_EACH(InstId, id, lowering->groups.unsettled)
    FOR_ARGS(arg, inst_at(lowering->fn, *id))
      if (value_is_undefined(lowering->fn, *arg)) return true;
  return false;
}

static void find_phis_that_must_be_set(Lowering *lowering) {
  Function *fn = lowering->fn;
  Groups *groups = &lowering->groups;
  BitWord *assigned = bitset_new(lowering->run->scratch, lowering->value_count);
  IdVec pending = {0};
  FOR_EACH(ValueId, param, fn->params) bitset_add(assigned, *param);
  FOR_EACH(Inst, inst, fn->insts) {
    if (inst->block == NONE || inst->dest == NONE) continue;
    if (inst->op != OP_PHI) {
      bitset_add(assigned, group_leader(groups, inst->dest));
      if (inst->op == OP_COPY) require_set(lowering, inst_arg(inst, 0), &pending);
      continue;
    }
    for (uint32_t i = 0; i < inst->arg_count; i++) {
      ValueId operand = inst_arg(inst, i);
      if (value_is_undefined(fn, operand) || !needs_move(lowering, inst->dest, operand) ||
          !is_reachable(lowering, block_pred(fn, inst->block, i)))
        continue;
      bitset_add(assigned, group_leader(groups, inst->dest));
      require_set(lowering, operand, &pending);
    }
  }
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->op == OP_PHI &&
        (fn->flags & FUNCTION_DYNAMIC || !bitset_has(assigned, group_leader(groups, inst->dest))))
      require_set(lowering, inst->dest, &pending);
  while (pending.count) {
    const Inst *phi = value_def(fn, vec_pop(&pending));
    FOR_ARGS(arg, phi) require_set(lowering, *arg, &pending);
  }
}

static void collect_moves(Lowering *lowering, Edge edge) {
  Function *fn = lowering->fn;
  lowering->moves.count = 0;
  FOR_PHIS(id, fn, block_succ(fn, edge.block, edge.index)) {
    ValueId result = inst_at(fn, id)->dest, source = phi_operand_on(fn, id, edge);
    if (!needs_move(lowering, result, source)) continue;
    if (value_is_undefined(fn, source)) {
      if (!bitset_has(lowering->must_be_set, result)) continue;
      source = filler_value(fn, value_at(fn, source)->type);
    } else if (source >= lowering->first_constant) {
      source = value_behind_const(fn, source);
    } else {
      source = group_leader(&lowering->groups, source);
    }
    vec_push(lowering->run->scratch, &lowering->moves,
             (Move){group_leader(&lowering->groups, result), source});
  }
}

// Whether the moves of one edge of a branch would harm nothing if they stood before it.
static bool moves_spare_other_edge(Lowering *lowering, Edge edge) {
  enum { MOST_MOVES = 8 };
  Function *fn = lowering->fn;
  Groups *groups = &lowering->groups;
  const Inst *branch = block_terminator(fn, edge.block);
  Edge other = {edge.block, !edge.index};
  BlockId elsewhere = block_succ(fn, other.block, other.index);
  if (lowering->moves.count > MOST_MOVES) return false;
  FOR_EACH(Move, move, lowering->moves) {
    if (move->dest == group_leader(groups, inst_arg(branch, 0)) ||
        group_is_live_into(groups, move->dest, elsewhere))
      return false;
    FOR_PHIS(id, fn, elsewhere)
      if (move->dest == group_leader(groups, phi_operand_on(fn, id, other))) return false;
  }
  return true;
}

static bool falls_into(const Function *fn, BlockId block) {
  BlockId before = block_at(fn, block)->prev;
  return before == NONE ||
         (block_terminator(fn, before)->op == OP_JUMP && block_succ(fn, before, 0) == block);
}

// The new block comes just before the edge's target if it can, where it needs no jump. On a back
// edge it does so even if the way into the loop must then jump over it. Returns its terminator.
static InstId split_for_moves(Function *fn, Edge edge, bool closes_loop) {
  BlockId target = block_succ(fn, edge.block, edge.index);
  BlockId middle = edge_split(fn, edge.block, edge.index, NONE);
  if (closes_loop || !falls_into(fn, target))
    block_move_after(fn, middle, block_at(fn, target)->prev);
  return block_at(fn, middle)->last;
}

static void lower_edges_of(Lowering *lowering, BlockId block) {
  Function *fn = lowering->fn;
  const uint32_t *start = lowering->groups.ranges.block_start;
  uint32_t count = block_at(fn, block)->succs.count;
  // An edge that closes a loop goes first: only then can its moves stand before the branch, and
  // spare the loop a jump in each iteration.
  uint32_t first = count == 2 && start[block_succ(fn, block, 1)] <= start[block];
  for (uint32_t i = 0; i < count; i++) {
    Edge edge = {block, count == 2 ? i ^ first : i};
    collect_moves(lowering, edge);
    if (!lowering->moves.count) continue;
    bool closes_loop = start[block_succ(fn, block, edge.index)] <= start[block];
    bool stays = count == 1 ||
                 (count == 2 && i == 0 && closes_loop && moves_spare_other_edge(lowering, edge));
    InstId before = stays ? block_at(fn, block)->last : split_for_moves(fn, edge, closes_loop);
    emit_parallel_copy(fn, lowering->tables, lowering->moves.at, lowering->moves.count, before);
  }
}

static void rename_to_leaders(Lowering *lowering, InstId end) {
  Function *fn = lowering->fn;
  for (InstId id = 0; id < end; id++) {
    Inst *inst = inst_at(fn, id);
    if (inst->block == NONE) continue;
    if (inst->op == OP_PHI && is_reachable(lowering, inst->block)) {
      inst_remove(fn, id);
      continue;
    }
    if (inst->op == OP_PHI) inst_rewrite(fn, id, OP_UNDEF, NULL, 0);
    FOR_ARGS(arg, inst) *arg = group_leader(&lowering->groups, *arg);
    if (inst->dest != NONE) inst->dest = group_leader(&lowering->groups, inst->dest);
  }
}

// The blocks with an edge on which some phi's operand is not in its result's variable.
static BitWord *find_blocks_with_moves(Lowering *lowering) {
  const Function *fn = lowering->fn;
  BitWord *blocks = bitset_new(lowering->run->scratch, fn->blocks.count);
  FOR_EACH(InstId, id, lowering->groups.unsettled) {
    const Inst *phi = inst_at(fn, *id);
    for (uint32_t i = 0; i < phi->arg_count; i++)
      if (needs_move(lowering, phi->dest, inst_arg(phi, i)))
        bitset_add(blocks, block_pred(fn, phi->block, i));
  }
  return blocks;
}

static void lower_phis(PassRun *run, IdVec phis, Defaults defaults, ValueId first_constant) {
  Function *fn = run->fn;
  Lowering lowering = {.run = run,
                       .fn = fn,
                       .groups = coalesce_phis(run, phis, first_constant),
                       .first_constant = first_constant,
                       .value_count = fn->values.count,
                       .must_be_set = bitset_new(run->scratch, fn->values.count)};
  if (lowering.groups.unsettled.count) lowering.tables = move_tables_make(run->scratch, fn);
  if (fn->has_unset && has_undefined_operand(&lowering)) find_phis_that_must_be_set(&lowering);
  InstId first_move = fn->insts.count;
  const BitWord *with_moves = find_blocks_with_moves(&lowering);
  size_t words = bitset_words(fn->blocks.count);
  FOR_BITS(block, with_moves, words)
    if (is_reachable(&lowering, block)) lower_edges_of(&lowering, block);
  for (InstId id = first_move; id < fn->insts.count; id++)
    if (inst_at(fn, id)->op == OP_COPY)
      REMARK(run, id, "added %I: the two are live at the same time", id);
  // A default that shares no variable has been written out on its edges after all.
  FOR_EACH(Default, each, defaults)
    if (needs_move(&lowering, each->result, each->variable))
      inst_remove(fn, value_at(fn, each->variable)->def);
  rename_to_leaders(&lowering, first_move);
}

static IdVec list_phis(Arena *arena, const Function *fn) {
  IdVec phis = {0};
  for (InstId id = 0; id < fn->insts.count; id++)
    if (is_phi(fn, id)) vec_push(arena, &phis, id);
  return phis;
}

// A loop that a branch enters gets a block ahead of it, where its constants are not made in vain.
static IdVec split_loop_entries(PassRun *run) {
  Function *fn = run->fn;
  IdVec made = {0};
  if (!slack_applies(run) || fn->entry == fn->last_block) return made;
  const LoopForest *forest = analyses_loops(run->analyses);
  for (LoopId loop = 0; loop < forest->count; loop++) {
    Edge entry = {NONE, 0};
    uint32_t entries = 0;
    FOR_EACH(Edge, edge, block_at(fn, forest->loops[loop].header)->preds)
      if (!loop_contains(forest, loop, edge->block) && !entries++) entry = *edge;
    if (entries == 1 && block_at(fn, entry.block)->succs.count > 1)
      vec_push(run->scratch, &made, inst_at(fn, split_for_moves(fn, entry, false))->block);
  }
  return made;
}

static void remove_empty_blocks(Function *fn, IdVec blocks) {
  FOR_EACH(BlockId, block, blocks) {
    const Block *middle = block_at(fn, *block);
    if (middle->first != middle->last) continue;
    Edge in = middle->preds.at[0], out = middle->succs.at[0];
    edge_redirect(fn, in.block, in.index, out.block, out.index);
    block_remove(fn, *block);
  }
}

static bool is_written_as_ssa(const Function *fn) {
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->op == OP_PHI || inst->op == OP_SET || inst->op == OP_GET || inst->op == OP_UNDEF)
      return true;
  return false;
}

static bool must_leave_ssa(const Function *fn) {
  return !fn->module->language->always_ssa && (fn->flags & FUNCTION_SSA || is_written_as_ssa(fn));
}

static bool run_from_ssa(PassRun *run) {
  if (!(run->fn->flags & FUNCTION_SSA)) {
    if (run->fn->flags & FUNCTION_SPECULATES) return false;
    // The source's own form need not be strict.
    uint32_t version = run->fn->cfg_version;
    const BitWord *costly;
    if (ssa_try_rebuild(run, NULL, &costly) == NONE) return version != run->fn->cfg_version;
  }
  ValueId first_constant = run->fn->values.count;
  IdVec phis = list_phis(run->scratch, run->fn);
  Defaults defaults = assign_defaults(run, phis);
  IdVec landings = split_loop_entries(run);
  place_constants(run, false);
  remove_empty_blocks(run->fn, landings);
  if (phis.count) lower_phis(run, phis, defaults, first_constant);
  run->fn->flags &= ~FUNCTION_SSA;
  return true;
}

const Pass pass_from_ssa = {
    .name = "from-ssa",
    .summary = "replace phis with shared variables and copies",
    .textbook_name = "SSA destruction",
    .llvm_name = "phi-node-elimination",
    .description =
        "A phi and its operands share one variable wherever their live ranges do not overlap, "
        "hottest edges first. The rest become copies on the edges, ordered so that swaps and "
        "values that outlive a loop come out right, and so that none reads an unset variable. "
        "Constants are placed as by place-consts. Bril always ends with this pass, unless "
        "--keep-ssa is given.",
    .applies = must_leave_ssa,
    .run_on_function = run_from_ssa,
};
