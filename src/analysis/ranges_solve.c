// Abstract interpretation with widening and narrowing (Cousot and Cousot). Code outside loops is
// swept once. Each nest of loops is swept until its headers' phis hold all that comes round, which
// widening makes a matter of two or three sweeps, and then once more to narrow them.
#include "analysis/ranges.h"

// After so many sweeps, a phi that still grows may be anything; and then so may all of the nest's.
enum { MOST_CAREFUL_SWEEPS = 6, MOST_SWEEPS = 10, MOST_THRESHOLDS = 4 };

typedef struct {
  Ranges *ranges;
  Function *fn;
  const LoopForest *forest;
  RangesWatcher *watch; // or null
  void *user;
} Solver;

static void tell_watcher(const Solver *solver, BlockId block, RangeStep step) {
  if (UNLIKELY(solver->watch)) solver->watch(solver->user, solver->ranges, block, step);
}

static bool closes_loop(const Solver *solver, BlockId from, BlockId to) {
  return is_loop_header(solver->forest, to) &&
         loop_contains(solver->forest, solver->forest->innermost[to], from);
}

static bool can_select_default(const Function *fn, const Inst *choice, Range tested) {
  uint64_t covered = 0;
  for (uint32_t i = 1; i < choice->arg_count; i++)
    covered += range_includes(tested,
                              range_exactly(value_at(fn, inst_arg(choice, i))->bits, tested.width));
  uint64_t unknown = low_bits(~(tested.zeros | tested.ones), tested.width);
  uint64_t others = MIN(tested.uhigh - tested.ulow, (uint64_t)tested.high - (uint64_t)tested.low);
  return covered <= MIN(others, low_bits(UINT64_MAX, __builtin_popcountll(unknown)));
}

bool ranges_take_edge(Ranges *ranges, BlockId block, uint32_t index) {
  Function *fn = ranges->fn;
  if (!ranges_reach(ranges, block)) return false;
  const Inst *last = block_terminator(fn, block);
  if (last->op != OP_BRANCH && last->op != OP_SWITCH) return true;
  ValueId value = value_resolve(fn, inst_arg(last, 0));
  if (!has_range(fn, value)) return true;
  Range tested = range_at(ranges, value, block);
  if (range_is_empty(tested)) return true; // a fault, which is not for this analysis to find
  if (last->op == OP_SWITCH && !index) return can_select_default(fn, last, tested);
  uint64_t wanted = last->op == OP_SWITCH ? value_at(fn, inst_arg(last, index))->bits : !index;
  return range_includes(tested, range_exactly(wanted, tested.width));
}

static Range incoming(Solver *solver, const Inst *phi, uint32_t position) {
  Edge edge = block_at(solver->fn, phi->block)->preds.at[position];
  return range_on_edge(solver->ranges, value_resolve(solver->fn, inst_arg(phi, position)),
                       edge.block, edge.index);
}

static bool has_ranged_result(const Function *fn, const Inst *inst) {
  return inst->dest != NONE && has_range(fn, inst->dest);
}

static void evaluate_body(Solver *solver, BlockId block, bool is_first) {
  ranges_enter(solver->ranges, block);
  FOR_INSTS(id, solver->fn, block) {
    const Inst *inst = inst_at(solver->fn, id);
    if (inst->op != OP_PHI && (is_first || inst->op != OP_LOAD))
      ranges_define(solver->ranges, inst);
  }
}

// While ranges still grow, every edge counts: otherwise each loop in a row would cost a sweep.
static void grow_block(Solver *solver, BlockId block, bool is_first) {
  Function *fn = solver->fn;
  EdgeList preds = block_at(fn, block)->preds;
  FOR_PHIS(id, fn, block) {
    const Inst *phi = inst_at(fn, id);
    if (!has_ranged_result(fn, phi)) continue;
    Range range = range_recorded(solver->ranges, phi->dest);
    if (is_first) range = range_empty(range.width);
    for (uint32_t i = 0; i < preds.count && !range_is_full(range); i++)
      if (dominator_tree_has(solver->ranges->conditions.tree, preds.at[i].block) &&
          !closes_loop(solver, preds.at[i].block, block))
        range = range_union(range, incoming(solver, phi, i));
    ranges_record(solver->ranges, phi->dest, range);
  }
  evaluate_body(solver, block, is_first);
  tell_watcher(solver, block, RANGES_VISITED);
}

// A loop that runs while a value differs from a number usually ends there. `short_by` is 1 if the
// test is made of what comes round, and 0 if it is of the phi before its step.
static void stop_at_exclusions(const Ranges *ranges, ValueId tested, int short_by, Range needed,
                               Range *wide) {
  const Condition *condition = condition_on(&ranges->conditions, tested);
  for (unsigned read = 0; condition && read < MOST_THRESHOLDS; read++) {
    Range end = range_recorded(ranges, condition->other);
    if (condition->outcomes == IF_NOT_EQUAL && range_is_constant(end)) {
      if (needed.high < end.low) wide->high = MIN(wide->high, end.low - short_by);
      if (needed.low > end.low) wide->low = MAX(wide->low, end.low + short_by);
    }
    condition = condition_outside(&ranges->conditions, condition);
  }
}

// Each bound that moved goes to its extreme, or as far as the tests on the way round allow. The
// place at hand is the edge along which `operand` comes.
static Range widened(Ranges *ranges, ValueId phi, ValueId operand, Range old, Range needed) {
  Range wide = needed, full = range_full(old.width);
  if (needed.low < old.low) wide.low = full.low;
  if (needed.high > old.high) wide.high = full.high;
  if (needed.ulow < old.ulow) wide.ulow = full.ulow;
  if (needed.uhigh > old.uhigh) wide.uhigh = full.uhigh;
  uint64_t lost = (old.zeros & ~needed.zeros) | (old.ones & ~needed.ones),
           kept = ~lost & (lost - 1);
  wide.zeros &= kept;
  wide.ones &= kept;
  stop_at_exclusions(ranges, operand, 1, needed, &wide);
  stop_at_exclusions(ranges, phi, 0, needed, &wide);
  Range allowed = full;
  const Condition *condition = condition_on(&ranges->conditions, operand);
  for (unsigned read = 0; condition && read < MOST_THRESHOLDS; read++) {
    allowed = range_where(allowed, condition->outcomes, range_recorded(ranges, condition->other));
    condition = condition_outside(&ranges->conditions, condition);
  }
  return range_union(range_intersection(wide, allowed), needed);
}

static bool widen_phi(Solver *solver, const Inst *phi, unsigned sweeps) {
  EdgeList preds = block_at(solver->fn, phi->block)->preds;
  Range range = range_recorded(solver->ranges, phi->dest);
  bool grew = false;
  for (uint32_t i = 0; i < preds.count && !range_is_full(range); i++) {
    if (!closes_loop(solver, preds.at[i].block, phi->block)) continue;
    Range needed = range_union(range, incoming(solver, phi, i));
    if (sweeps < MOST_SWEEPS && range_includes(range, needed)) continue;
    ValueId operand = value_resolve(solver->fn, inst_arg(phi, i));
    range = sweeps < MOST_CAREFUL_SWEEPS
                ? widened(solver->ranges, phi->dest, operand, range, needed)
                : range_full(range.width);
    grew = true;
  }
  ranges_record(solver->ranges, phi->dest, range);
  return grew;
}

static bool widen_headers(Solver *solver, LoopId nest, unsigned sweeps) {
  bool grew = false;
  for (LoopId loop = nest; loop < solver->forest->loops[nest].inner_end; loop++) {
    BlockId header = solver->forest->loops[loop].header;
    bool header_grew = false;
    FOR_PHIS(id, solver->fn, header)
      if (has_ranged_result(solver->fn, inst_at(solver->fn, id)))
        header_grew |= widen_phi(solver, inst_at(solver->fn, id), sweeps);
    if (header_grew) tell_watcher(solver, header, RANGES_WIDENED);
    grew |= header_grew;
  }
  return grew;
}

// An edge that closes a loop has not had its turn, and so counts. In a natural loop it cannot be
// the first way to the header.
static void settle_block(Solver *solver, BlockId block, bool is_first, BitWord *open) {
  Function *fn = solver->fn;
  Ranges *ranges = solver->ranges;
  EdgeList preds = block_at(fn, block)->preds;
  bool is_reached = block == fn->entry;
  for (uint32_t i = 0; i < preds.count; i++) {
    Edge edge = preds.at[i];
    bool comes_round = closes_loop(solver, edge.block, block);
    bool is_open = comes_round || ranges_take_edge(ranges, edge.block, edge.index);
    (is_open ? bitset_add : bitset_remove)(open, i);
    is_reached |=
        is_open && !(comes_round && dominates(ranges->conditions.tree, block, edge.block));
  }
  if (is_reached) bitset_add(ranges->executable, block);
  FOR_PHIS(id, fn, block) {
    const Inst *phi = inst_at(fn, id);
    if (!has_ranged_result(fn, phi)) continue;
    Range old = range_recorded(ranges, phi->dest), range = range_empty(old.width);
    for (uint32_t i = 0; i < preds.count && !range_is_full(range); i++)
      if (bitset_has(open, i)) range = range_union(range, incoming(solver, phi, i));
    ranges_record(ranges, phi->dest, range_intersection(old, range));
  }
  evaluate_body(solver, block, is_first);
}

static void grow_nest(Solver *solver, LoopId nest) {
  NodeSpan members = loop_members(solver->forest, nest);
  unsigned sweeps = 0;
  do
    FOR_EACH(const Node, block, members) grow_block(solver, *block, !sweeps);
  while (widen_headers(solver, nest, ++sweeps));
}

Ranges ranges_find(Arena *arena, Function *fn, Analyses *analyses) {
  return ranges_find_watched(arena, fn, analyses, NULL, NULL);
}

Ranges ranges_find_watched(Arena *arena, Function *fn, Analyses *analyses, RangesWatcher *watch,
                           void *user) {
  const DomTree *tree = analyses_dominators(analyses);
  Ranges ranges = ranges_begin_walk(arena, fn, tree);
  uint32_t most_preds = 0;
  FOR_EACH(const Node, block, tree->preorder) {
    ranges_enter(&ranges, *block);
    most_preds = MAX(most_preds, block_at(fn, *block)->preds.count);
  }
  conditions_end_walk(&ranges.conditions);
  ranges.executable = bitset_new(arena, fn->blocks.count);
  Solver solver = {&ranges, fn, analyses_loops(analyses), watch, user};
  BitWord *open = bitset_new(arena, most_preds);
  FOR_EACH(const Node, block, solver.forest->members) {
    LoopId loop = solver.forest->innermost[*block];
    if (is_loop_header(solver.forest, *block) && solver.forest->loops[loop].depth == 1)
      grow_nest(&solver, loop);
    settle_block(&solver, *block, loop == NONE, open);
    if (ranges_reach(&ranges, *block))
      tell_watcher(&solver, *block, loop == NONE ? RANGES_VISITED : RANGES_NARROWED);
  }
  return ranges;
}
