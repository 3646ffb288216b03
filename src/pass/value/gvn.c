// Value numbering down the dominator tree. In preorder, the latest instruction for an expression
// is the only one that can still dominate what comes next.
#include "pass/value/gvn.h"
#include "analysis/match.h"

// A branch that is to test the opposite condition, once the walk no longer needs its edges.
typedef struct {
  BlockId block;
  ValueId condition;
} Reversal;

typedef struct {
  PassRun *run;
  Function *fn;
  Expressions table;
  Ranges ranges;
  Simplifier simplifier;
  VEC(Reversal) to_swap;
} Numbering;

static bool is_above(const Simplifier *simplifier, InstId id, BlockId block) {
  return id != NONE &&
         dominates(simplifier->ranges->conditions.tree, inst_at(simplifier->fn, id)->block, block);
}

void number_instruction(Simplifier *simplifier, Expressions *table, InstId id) {
  Function *fn = simplifier->fn;
  InstId found = expressions_add(table, id);
  if (!is_above(simplifier, found, inst_at(fn, id)->block)) return;
  expressions_take_back(table, id);
  REMARK(simplifier->run, id, "removed %I: %V already has that value", id,
         inst_at(fn, found)->dest);
  ranges_merge(simplifier->ranges, inst_at(fn, found)->dest, inst_at(fn, id)->dest);
  merge_promises(inst_at(fn, found), inst_at(fn, id));
  simplifier_replace(simplifier, id, inst_at(fn, found)->dest);
}

// A value at hand that is true exactly when the condition is false, or NONE.
static ValueId opposite_of(Numbering *numbering, ValueId condition) {
  Function *fn = numbering->fn;
  if (!has_one_use(&numbering->simplifier, condition)) return NONE;
  ValueId negated = negated_value(fn, condition);
  const Inst *def = value_def(fn, condition);
  if (negated != NONE) return negated;
  if (!def || !inst_is(def, TRAIT_COMPARISON)) return NONE;
  Inst model = *def;
  model.detail = predicate_negated(def->op, def->detail);
  InstId found = expressions_find(&numbering->table, &model);
  return is_above(&numbering->simplifier, found, def->block) &&
                 !(inst_at(fn, found)->flags & FLAGS_PROMISES)
             ? inst_at(fn, found)->dest
             : NONE;
}

static void visit_branch(Numbering *numbering, InstId id) {
  Function *fn = numbering->fn;
  Inst *branch = inst_at(fn, id);
  ValueId condition = inst_arg(branch, 0), known = ranges_constant(&numbering->ranges, condition);
  ValueId opposite = known == NONE && branch->op == OP_BRANCH && !(fn->flags & FUNCTION_DYNAMIC)
                         ? opposite_of(numbering, condition)
                         : NONE;
  ValueId contrary = opposite == NONE ? NONE : ranges_constant(&numbering->ranges, opposite);
  if (contrary != NONE) known = value_constant(fn, TYPE_BOOL, !value_at(fn, contrary)->bits);
  if (known != NONE && known != condition) {
    REMARK(numbering->run, id, "%V is %V here, given the branches that lead here", condition,
           known);
    inst_args(branch)[0] = known;
    numbering->simplifier.changed = true;
  } else if (opposite != NONE) {
    vec_push(numbering->run->scratch, &numbering->to_swap, (Reversal){branch->block, opposite});
  }
}

static void visit_block(Numbering *numbering, BlockId block) {
  Function *fn = numbering->fn;
  ranges_enter(&numbering->ranges, block);
  for (InstId id = block_at(fn, block)->first, next; id != NONE; id = next) {
    id = simplify_from(&numbering->simplifier, id);
    const Inst *inst = inst_at(fn, id);
    next = inst->next;
    if (inst->op == OP_BRANCH || inst->op == OP_SWITCH) visit_branch(numbering, id);
    if (is_repeatable(inst)) number_instruction(&numbering->simplifier, &numbering->table, id);
  }
}

bool number_values(PassRun *run, bool is_late) {
  Function *fn = run->fn;
  const DomTree *tree = analyses_dominators(run->analyses);
  Numbering numbering = {.run = run,
                         .fn = fn,
                         .table = expressions_make(run->scratch, fn),
                         .ranges = ranges_begin_walk(run->scratch, fn, tree)};
  numbering.simplifier = simplifier_make(run, &numbering.ranges);
  numbering.simplifier.is_late = is_late;
  FOR_EACH(const Node, block, tree->preorder) visit_block(&numbering, *block);
  simplifier_finish(&numbering.simplifier);
  FOR_EACH(Reversal, reversal, numbering.to_swap) {
    Inst *branch = block_terminator(fn, reversal->block);
    inst_args(branch)[0] = reversal->condition;
    branch->flags |= FLAG_MOVED;
    edge_swap(fn, reversal->block, 0, 1);
  }
  return numbering.simplifier.changed || numbering.to_swap.count;
}

static bool run_gvn(PassRun *run) { return number_values(run, false); }

const Pass pass_gvn = {
    .name = "gvn",
    .summary = "reuse values that are already computed, and simplify algebra",
    .textbook_name = "global value numbering",
    .llvm_name = "gvn, instcombine",
    .description =
        "Global value numbering. An expression, or a call that touches no memory, is replaced by "
        "an equal one that dominates it. On the way it applies the algebra of `sluice passes "
        "--rules`, "
        "and folds what follows from ranges, known bits and the branches above. No floating-point "
        "result changes.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .run_on_function = run_gvn,
};
