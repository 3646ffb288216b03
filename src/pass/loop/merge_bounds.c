// `i < a and i < b` is `i < min(a, b)`, and a loop need not work out the minimum in each iteration.
#include "pass/edit/bytes.h"
#include "pass/edit/preheader.h"

// A condition that holds when both of two tests do, or when either does.
typedef struct {
  ValueId tests[2];
  bool needs_both;
} Junction;

static bool find_junction(const Function *fn, const Inst *def, Junction *junction) {
  if (def->op == OP_AND || def->op == OP_OR) {
    *junction = (Junction){{inst_arg(def, 0), inst_arg(def, 1)}, def->op == OP_AND};
    return true;
  }
  if (def->op != OP_SELECT) return false;
  bool needs_both = value_equals(fn, inst_arg(def, 2), 0);
  *junction = (Junction){{inst_arg(def, 0), inst_arg(def, needs_both ? 1 : 2)}, needs_both};
  return needs_both || value_equals(fn, inst_arg(def, 1), 1);
}

// That an integer is below, or above, something that does not change in the loop.
typedef struct {
  ValueId value, bound;
  Predicate predicate;
} BoundTest;

static bool find_bound_test(const Function *fn, const LoopForest *forest, LoopId loop,
                            ValueId condition, BoundTest *test) {
  const Inst *def = value_def(fn, condition);
  if (!def || def->op != OP_ICMP || def->detail == IF_EQUAL || def->detail == IF_NOT_EQUAL)
    return false;
  *test = (BoundTest){inst_arg(def, 0), inst_arg(def, 1), def->detail};
  if (varies_in(fn, forest, loop, test->bound))
    *test = (BoundTest){test->bound, test->value, predicate_swapped(test->predicate)};
  return !varies_in(fn, forest, loop, test->bound) &&
         value_type(fn, test->bound)->kind == KIND_INTEGER &&
         !(value_at(fn, test->bound)->flags & VALUE_MAY_FAULT);
}

// Each bound is read twice, and the second even where the first test settled the matter.
static ValueId emit_bound(Emitter at, const BoundTest tests[2], bool is_stricter) {
  ValueId one = emit_frozen(at, tests[0].bound), other = emit_frozen(at, tests[1].bound);
  InstId compare = emit_inst(at, OP_ICMP, TYPE_BOOL, ARGS(one, other));
  inst_at(at.fn, compare)->detail = tests[0].predicate;
  if (!is_stricter) SWAP(ValueId, one, other);
  return emit_value(at, OP_SELECT, value_at(at.fn, one)->type,
                    ARGS(inst_at(at.fn, compare)->dest, one, other));
}

static bool merge_at(PassRun *run, const LoopForest *forest, BlockId block, BlockId preheader) {
  Function *fn = run->fn;
  LoopId loop = forest->innermost[block];
  const Inst *branch = block_terminator(fn, block);
  const Inst *def = branch->op == OP_BRANCH ? value_def(fn, inst_arg(branch, 0)) : NULL;
  Junction junction;
  BoundTest tests[2];
  if (!def || def->block != block || !find_junction(fn, def, &junction) ||
      !find_bound_test(fn, forest, loop, junction.tests[0], &tests[0]) ||
      !find_bound_test(fn, forest, loop, junction.tests[1], &tests[1]) ||
      tests[0].value != tests[1].value || tests[0].predicate != tests[1].predicate)
    return false;
  InstId id = value_at(fn, def->dest)->def;
  REMARK(run, id, "made one test of %V against %V and %V: neither changes in %B", tests[0].value,
         tests[0].bound, tests[1].bound, forest->loops[loop].header);
  ValueId bound =
      emit_bound((Emitter){fn, block_at(fn, preheader)->last}, tests, junction.needs_both);
  inst_rewrite(fn, id, OP_ICMP, ARGS(tests[0].value, bound));
  inst_at(fn, id)->detail = tests[0].predicate;
  return true;
}

static bool run_merge_bounds(PassRun *run) {
  const LoopForest *forest = analyses_loops(run->analyses);
  BlockId *preheaders = NEW_ARRAY(run->scratch, BlockId, forest->count);
  for (LoopId loop = 0; loop < forest->count; loop++)
    preheaders[loop] = loop_preheader(run->fn, forest, loop);
  bool changed = false;
  FOR_EACH(const Node, block, forest->members) {
    LoopId loop = forest->innermost[*block];
    if (loop != NONE && preheaders[loop] != NONE)
      changed |= merge_at(run, forest, *block, preheaders[loop]);
  }
  return changed;
}

const Pass pass_merge_bounds = {
    .name = "merge-bounds",
    .summary = "test against the stricter of two invariant bounds only",
    .textbook_name = "loop-invariant code motion",
    .llvm_name = "licm",
    .description =
        "Where a branch in a loop compares one integer with two bounds that do not change there, "
        "as in `i < n && i < 258`, the bound that decides is chosen before the loop, and one "
        "comparison is left. It applies only to a language that has select.",
    .follows = "if-convert",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .suits = has_select,
    .run_on_function = run_merge_bounds,
};
