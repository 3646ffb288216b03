// Branches that always go one way, the code that cannot run, and loops that cannot end.
#include "report/lint/linter.h"

typedef struct {
  Linter *linter;
  const Function *fn;
  BitWord *is_covered; // the blocks that cannot run, and need no finding of their own
  IdVec pending;
} Regions;

// The index of the only edge that a branch or a switch can take, or NONE.
static uint32_t only_way(const Linter *linter, BlockId block) {
  const Inst *last = block_terminator(linter->fn, block);
  uint32_t way = NONE, count = block_at(linter->fn, block)->succs.count;
  if ((last->op != OP_BRANCH && last->op != OP_SWITCH) || count < 2) return NONE;
  for (uint32_t i = 0; i < count; i++) {
    if (!linter_takes_edge(linter, block, i)) continue;
    if (way != NONE) return NONE;
    way = i;
  }
  return way;
}

// Whether the author wrote all that goes into the value, and did not mean it to be constant.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than `reach`
static bool is_authors_value(const Linter *linter, ValueId value, BlockId block, unsigned reach) {
  const Function *fn = linter->fn;
  const Inst *def = value_def(fn, value);
  if (def && def->op == OP_ALLOCA) return false; // the start of an array that is being destroyed
  if (!def || def->block != block || !reach) return true;
  if (def->op == OP_PHI) return value_at(fn, value)->type != TYPE_BOOL; // that of `&&` or `||`
  if (def->op == OP_LOAD && linter->variables.role[inst_arg(def, 0)] == ROLE_SLOT) {
    ValueId slot = inst_arg(def, 0);
    return is_declared(linter, slot) && !(linter->source && linter->source[slot].is_const);
  }
  if (!inst_is(def, TRAIT_EXPRESSION)) return true;
  if (inst_is(def, TRAIT_COMPARISON) && is_generated(linter, value_at(fn, value)->def))
    return false;
  FOR_ARGS(arg, def)
    if (!is_authors_value(linter, *arg, block, reach - 1)) return false;
  return true;
}

// Where a constant must be put in a variable, `while (1)` and `do … while (0)` branch on one.
static bool is_loop_idiom(const Linter *linter, BlockId block, uint32_t way) {
  const Function *fn = linter->copy->fn;
  const Inst *def = value_def(fn, inst_arg(block_terminator(fn, block), 0));
  const LoopForest *forest = analyses_loops(linter->copy->analyses);
  LoopId loop = forest->innermost[block];
  if (!def || def->op != OP_CONST || loop == NONE) return false;
  BlockId taken = block_succ(fn, block, way), other = block_succ(fn, block, !way);
  return loop_contains(forest, loop, taken) ? !loop_contains(forest, loop, other)
                                            : other == forest->loops[loop].header;
}

// The dead end that the branch's other way soon comes to, or NONE.
static InstId failure_guarded(const Function *fn, BlockId block, uint32_t way) {
  enum { LONGEST_FAILURE = 3 }; // in blocks
  if (block_terminator(fn, block)->op != OP_BRANCH) return NONE;
  BlockId at = block_succ(fn, block, !way);
  for (unsigned steps = 0; steps < LONGEST_FAILURE; steps++, at = block_succ(fn, at, 0)) {
    Opcode op = block_terminator(fn, at)->op;
    if (op != OP_JUMP && op != OP_INVOKE)
      return op == OP_UNREACHABLE ? block_at(fn, at)->last : NONE;
  }
  return NONE;
}

// One macro made both the branch and the failure.
static bool passes_assertion(const Function *fn, Edge edge) {
  InstId failure =
      edge.block < fn->blocks.count ? failure_guarded(fn, edge.block, edge.index) : NONE;
  if (failure == NONE) return false;
  SourcePosition check = inst_position(fn, block_at(fn, edge.block)->last);
  SourcePosition end = inst_position(fn, failure);
  return check.line == end.line && check.column == end.column;
}

// An assertion may be compiled out, so careful code goes on to test what it has asserted.
static bool repeats_assertion(const Linter *linter, BlockId block) {
  enum { MOST_CONDITIONS = 8 };
  if (!linter->ranges || !linter->has_debug_info) return false;
  const Function *fn = linter->copy->fn;
  const Inst *test = value_def(fn, inst_arg(block_terminator(fn, block), 0));
  if (!test || test->op != OP_ICMP) return false;
  Conditions *conditions = &linter->ranges->conditions;
  conditions_enter(conditions, block);
  const Condition *known = condition_on(conditions, inst_arg(test, 0));
  for (unsigned i = 0; known && i < MOST_CONDITIONS;
       i++, known = condition_outside(conditions, known)) {
    EdgeList preds = block_at(fn, conditions->tree->preorder.at[known->from])->preds;
    if (preds.count == 1 && passes_assertion(linter->fn, preds.at[0])) return true;
  }
  return false;
}

// A check that can never fail is what assertions and a front end's own checks should be.
static bool is_authors_branch(const Linter *linter, BlockId block, uint32_t way) {
  enum { REACH = 4 };
  const Function *fn = linter->fn;
  InstId last = block_at(fn, block)->last;
  ValueId tested = inst_arg(inst_at(fn, last), 0);
  if (!fn->module->language->literal_operands) return !is_loop_idiom(linter, block, way);
  return value_is_local(fn, tested) && failure_guarded(fn, block, way) == NONE &&
         is_authors_value(linter, tested, block, REACH) && !is_generated(linter, last) &&
         !repeats_assertion(linter, block);
}

static void report_branch(Linter *linter, BlockId block, uint32_t way) {
  const Function *fn = linter->fn;
  InstId last = block_at(fn, block)->last;
  if (!linter_wants(linter, SL_CONSTANT_CONDITION)) return;
  if (inst_at(fn, last)->op == OP_SWITCH) {
    linter_add(linter, SL_CONSTANT_CONDITION, last, "this switch always takes the same case");
    return;
  }
  // It may be one side of an `&&`, whose place its branch has.
  ValueId tested = inst_arg(inst_at(fn, last), 0);
  InstId test = value_at(fn, tested)->def;
  bool points_at_test = linter->has_debug_info && value_block(fn, tested) == block &&
                        test != NONE && inst_position(fn, test).line;
  Outcome outcome = outcome_of(linter, tested, !way);
  InstId at = points_at_test ? test : last;
  if (outcome.variable.length)
    linter_add(linter, SL_CONSTANT_CONDITION, at, "'%.*s' is always %s here",
               STR_ARGS(outcome.variable), outcome.state)
        ->variable = arena_copy_str(linter->arena, outcome.variable);
  else
    linter_add(linter, SL_CONSTANT_CONDITION, at, "this %s is always %s",
               outcome.is_of_value ? "value"
               : points_at_test    ? "test"
                                   : "condition",
               outcome.state);
}

// A front end leaves jumps, markers and the return of its result wherever they fall.
static bool is_statement(const Linter *linter, const Inst *inst) {
  const Function *fn = linter->fn;
  switch (inst->op) {
  case OP_JUMP:
  case OP_UNREACHABLE:
  case OP_PHI:
  case OP_SET:
  case OP_GET:
  case OP_UNDEF:
  case OP_ALLOCA:
  case OP_BITCAST: return false;
  case OP_LOAD:
  case OP_STORE:
    return linter->variables.role[inst_arg(inst, 0)] != ROLE_SLOT ||
           is_declared(linter, inst_arg(inst, 0)) ||
           (inst->op == OP_STORE && inst_arg(inst, 0) == linter->result);
  case OP_RET:
    return inst->arg_count && !value_is_undefined(fn, inst_arg(inst, 0)) &&
           (inst->prev == NONE || inst_at(fn, inst->prev)->op != OP_LOAD);
  case OP_SWITCH:
  case OP_BRANCH: return inst->prev == NONE && value_is_local(fn, inst_arg(inst, 0));
  default: return !is_marker(fn, inst);
  }
}

static bool is_uncovered(const Regions *regions, BlockId block) {
  return !bitset_has(regions->linter->runs, block) && !bitset_has(regions->is_covered, block);
}

static void cover_from(Regions *regions, BlockId first) {
  Arena *arena = regions->linter->scratch;
  if (!is_uncovered(regions, first)) return;
  bitset_add(regions->is_covered, first);
  vec_push(arena, &regions->pending, first);
  while (regions->pending.count) {
    BlockId block = vec_pop(&regions->pending);
    FOR_EACH(const Edge, edge, block_at(regions->fn, block)->succs) {
      if (!is_uncovered(regions, edge->block)) continue;
      bitset_add(regions->is_covered, edge->block);
      vec_push(arena, &regions->pending, edge->block);
    }
  }
}

static InstId first_statement(const Regions *regions, BlockId block) {
  enum { MOST_EMPTY_BLOCKS = 8 };
  const Function *fn = regions->fn;
  for (unsigned steps = 0; steps < MOST_EMPTY_BLOCKS && is_uncovered(regions, block); steps++) {
    if (block_is_pad(fn, block)) break;
    FOR_INSTS(id, fn, block)
      if (is_statement(regions->linter, inst_at(fn, id))) return id;
    if (block_terminator(fn, block)->op != OP_JUMP) break;
    block = block_succ(fn, block, 0);
  }
  return NONE;
}

static void report_region(Regions *regions, BlockId first) {
  Linter *linter = regions->linter;
  InstId statement = first_statement(regions, first);
  if (statement != NONE && linter_wants(linter, SL_UNREACHABLE_CODE) &&
      !is_generated(linter, statement))
    linter_add(linter, SL_UNREACHABLE_CODE, statement, "this code can never run");
  cover_from(regions, first);
}

// A front end has to put the rest of an expression or a macro somewhere, after a call that never
// returns.
static bool follows_dead_end(const Function *fn, BlockId block) {
  BlockId before = block_at(fn, block)->prev;
  return before != NONE && block_terminator(fn, before)->op == OP_UNREACHABLE;
}

void check_branches(Linter *linter) {
  const Function *fn = linter->fn;
  Regions regions = {linter, fn, bitset_new(linter->scratch, fn->blocks.count), {0}};
  IdVec reported = {0};
  FOR_BLOCKS(block, fn) {
    if (!bitset_has(linter->runs, block)) continue;
    uint32_t way = only_way(linter, block);
    if (way != NONE && is_authors_branch(linter, block, way)) {
      report_branch(linter, block, way);
      vec_push(linter->scratch, &reported, block);
      continue;
    }
    FOR_EACH(const Edge, edge, block_at(fn, block)->succs) cover_from(&regions, edge->block);
  }
  FOR_BLOCKS(block, fn)
    if (!block_at(fn, block)->preds.count && follows_dead_end(fn, block))
      cover_from(&regions, block);
  FOR_EACH(const BlockId, block, reported)
    FOR_EACH(const Edge, edge, block_at(fn, *block)->succs) report_region(&regions, edge->block);
  FOR_BLOCKS(block, fn)
    if (!block_at(fn, block)->preds.count) report_region(&regions, block);
  FOR_BLOCKS(block, fn) report_region(&regions, block); // loops that nothing enters
}

static bool has_effect(const Linter *linter, const Inst *inst) {
  if (is_marker(linter->fn, inst) || inst->op == OP_DIV) return false;
  if (inst->op == OP_STORE && !(inst->effects & EFFECT_ORDERED))
    return linter->variables.role[inst_arg(inst, 0)] != ROLE_SLOT;
  return inst->effects & EFFECTS_OBSERVABLE;
}

static bool spins(const Linter *linter, const Graph *open, const LoopForest *forest, LoopId loop) {
  FOR_EACH(const Node, block, loop_members(forest, loop)) {
    FOR_EACH(const Node, succ, graph_succs(open, *block))
      if (!loop_contains(forest, loop, *succ)) return false;
    FOR_INSTS(id, linter->fn, *block)
      if (has_effect(linter, inst_at(linter->fn, id))) return false;
  }
  return true;
}

static void report_loop(Linter *linter, const Graph *open, const LoopForest *forest, LoopId loop) {
  const Function *fn = linter->fn;
  BlockId header = forest->loops[loop].header, latch = header;
  FOR_EACH(const Node, pred, graph_preds(open, header))
    if (loop_contains(forest, loop, *pred)) latch = *pred;
  if (inst_position(fn, block_at(fn, latch)->last).line &&
      is_generated(linter, block_at(fn, latch)->last))
    return;
  Finding *finding = linter_add(linter, SL_NEVER_EXITS, block_first_after_phis(fn, header),
                                "this loop never ends, and has no effect");
  SourcePosition start = loop_position(fn, latch);
  if (start.line) finding->where = position_location(linter->arena, fn->module, start);
}

void check_endless_loops(Linter *linter) {
  const Function *fn = linter->fn;
  Arena *arena = linter->scratch;
  if (linter->copy && !analyses_loops(linter->copy->analyses)->count) return;
  ArcVec arcs = {0};
  FOR_BLOCKS(block, fn)
    for (uint32_t i = 0; bitset_has(linter->runs, block) && i < block_at(fn, block)->succs.count;
         i++)
      if (linter_takes_edge(linter, block, i))
        vec_push(arena, &arcs, (Arc){block, block_succ(fn, block, i)});
  NodeLists succs = node_lists_from_arcs(arena, fn->blocks.count, arcs.at, arcs.count);
  Graph open = graph_from_succs(arena, fn->blocks.count, succs, (NodeSpan){&fn->entry, 1});
  LoopForest forest = loops_build(arena, linter->arena, &open);
  for (LoopId loop = 0; loop < forest.count; loop = forest.loops[loop].inner_end)
    if (spins(linter, &open, &forest, loop)) report_loop(linter, &open, &forest, loop);
}
