// Value numbering down the dominator tree. In preorder, the latest instruction for an expression
// is the only one that can still dominate what comes next.
#include "analysis/expressions.h"
#include "analysis/match.h"
#include "analysis/ranges.h"
#include "analysis/use_counts.h"
#include "ir/fold.h"
#include "pass/value/algebra.h"
#include "pass/value/fold_phis.h"

// A branch that is to test the opposite condition, once the walk no longer needs its edges.
typedef struct {
  BlockId block;
  ValueId condition;
} Reversal;

typedef struct {
  PassRun *run;
  Function *fn;
  const DomTree *tree;
  Expressions table;
  Ranges ranges;
  uint32_t *uses;
  VEC(Reversal) to_swap;
  bool changed;
} Numbering;

static void replace(Numbering *numbering, InstId id, ValueId value) {
  Function *fn = numbering->fn;
  const Inst *inst = inst_at(fn, id);
  FOR_ARGS(arg, inst)
    if (value_is_local(fn, *arg)) numbering->uses[*arg]--;
  if (value_is_local(fn, value)) numbering->uses[value] += numbering->uses[inst->dest];
  inst_replace(fn, id, value);
  numbering->changed = true;
}

// The constant that the branches above make of it, or NONE. Operands are not themselves replaced:
// a variable that is at hand costs less than a constant.
static ValueId fold_with_facts(Numbering *numbering, const Inst *inst) {
  ranges_define(&numbering->ranges, inst);
  return inst->effects ? NONE : ranges_constant(&numbering->ranges, inst->dest);
}

// Returns whether the instruction went.
static bool simplify(Numbering *numbering, InstId id) {
  enum { MOST_REWRITES = 4 };
  Function *fn = numbering->fn;
  ValueId dest = inst_at(fn, id)->dest, value = dest;
  for (unsigned rewrites = 0; value == dest && rewrites < MOST_REWRITES; rewrites++) {
    value = simplify_expression(fn, id, numbering->uses);
    if (value != dest) break;
    REMARK(numbering->run, id, "simplified %V to %I", dest, id);
    numbering->changed = true;
  }
  if (value != NONE && value != dest) {
    REMARK(numbering->run, id, "simplified %I to %V", id, value);
  } else {
    value = fold_with_facts(numbering, inst_at(fn, id));
    if (value == NONE) return false;
    REMARK(numbering->run, id, "folded %I to %V, given the branches that lead here", id, value);
  }
  replace(numbering, id, value);
  return true;
}

static bool is_above(const Numbering *numbering, InstId id, BlockId block) {
  return id != NONE && dominates(numbering->tree, inst_at(numbering->fn, id)->block, block);
}

static void number(Numbering *numbering, InstId id) {
  Function *fn = numbering->fn;
  InstId found = expressions_add(&numbering->table, id);
  if (!is_above(numbering, found, inst_at(fn, id)->block)) return;
  expressions_take_back(&numbering->table, id);
  REMARK(numbering->run, id, "removed %I: %V already has that value", id, inst_at(fn, found)->dest);
  ranges_merge(&numbering->ranges, inst_at(fn, found)->dest, inst_at(fn, id)->dest);
  merge_promises(inst_at(fn, found), inst_at(fn, id));
  replace(numbering, id, inst_at(fn, found)->dest);
}

// A value at hand that is true exactly when the condition is false, or NONE.
static ValueId opposite_of(Numbering *numbering, ValueId condition) {
  Function *fn = numbering->fn;
  ValueId negated = negated_value(fn, condition);
  const Inst *def = value_def(fn, condition);
  if (negated != NONE) return numbering->uses[condition] == 1 ? negated : NONE;
  if (!def || !inst_is(def, TRAIT_COMPARISON)) return NONE;
  Inst model = *def;
  model.detail = predicate_negated(def->op, def->detail);
  InstId found =
      numbering->uses[condition] == 1 ? expressions_find(&numbering->table, &model) : NONE;
  return is_above(numbering, found, def->block) && !(inst_at(fn, found)->flags & FLAGS_PROMISES)
             ? inst_at(fn, found)->dest
             : NONE;
}

static void visit_branch(Numbering *numbering, InstId id) {
  Function *fn = numbering->fn;
  Inst *branch = inst_at(fn, id);
  ValueId condition = inst_arg(branch, 0), known = ranges_constant(&numbering->ranges, condition);
  if (known != NONE && known != condition) {
    REMARK(numbering->run, id, "%V is %V here, given the branches that lead here", condition,
           known);
    inst_args(branch)[0] = known;
    numbering->changed = true;
  } else if (branch->op == OP_BRANCH && !(fn->flags & FUNCTION_DYNAMIC)) {
    ValueId opposite = opposite_of(numbering, condition);
    if (opposite != NONE)
      vec_push(numbering->run->scratch, &numbering->to_swap, (Reversal){branch->block, opposite});
  }
}

static void visit_block(Numbering *numbering, BlockId block) {
  Function *fn = numbering->fn;
  ranges_enter(&numbering->ranges, block);
  FOR_INSTS(id, fn, block) {
    Inst *inst = inst_at(fn, id);
    if (inst->op == OP_BRANCH || inst->op == OP_SWITCH) {
      inst_resolve_args(fn, inst);
      visit_branch(numbering, id);
    }
    if (!is_repeatable(inst)) continue;
    inst_resolve_args(fn, inst);
    ValueId only = inst->op == OP_PHI ? phi_only_value(numbering->run, id) : NONE;
    if (only != NONE)
      replace(numbering, id, only);
    else if (!inst_is(inst, TRAIT_EXPRESSION) || !simplify(numbering, id))
      number(numbering, id);
  }
}

static bool run_gvn(PassRun *run) {
  Function *fn = run->fn;
  const DomTree *tree = analyses_dominators(run->analyses);
  Numbering numbering = {.run = run,
                         .fn = fn,
                         .tree = tree,
                         .table = expressions_make(run->scratch, fn),
                         .ranges = ranges_begin_walk(run->scratch, fn, tree),
                         .uses = count_uses(run->scratch, fn)};
  FOR_EACH(const Node, block, tree->preorder) visit_block(&numbering, *block);
  FOR_EACH(Reversal, reversal, numbering.to_swap) {
    Inst *branch = block_terminator(fn, reversal->block);
    inst_args(branch)[0] = reversal->condition;
    branch->flags |= FLAG_MOVED;
    edge_swap(fn, reversal->block, 0, 1);
  }
  return numbering.changed || numbering.to_swap.count;
}

const Pass pass_gvn = {
    .name = "gvn",
    .summary = "reuse values that are already computed, and simplify algebra",
    .textbook_name = "global value numbering",
    .llvm_name = "gvn, instcombine",
    .description =
        "Global value numbering. An expression, or a call that touches no memory, is replaced by "
        "an equal one that dominates it. On the way it applies identities such as x + 0, x - x and "
        "not (not x), and decides comparisons that follow from the branches that lead to them. No "
        "floating-point result changes.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .run_on_function = run_gvn,
};
