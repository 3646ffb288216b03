#include "pass/value/regroup_bounds.h"
#include "analysis/junction.h"
#include "pass/edit/bytes.h"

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
  ValueId decides = emit_comparison(at, tests[0].predicate, one, other, NONE);
  if (!is_stricter) SWAP(ValueId, one, other);
  return emit_value(at, OP_SELECT, value_at(at.fn, one)->type, ARGS(decides, one, other));
}

bool reassociate_bounds(Function *fn, const LoopForest *forest, LoopId loop, InstId id) {
  ValueId condition = inst_at(fn, id)->dest;
  Junction junction;
  BoundTest tests[2];
  if (condition == NONE || value_at(fn, condition)->type != TYPE_BOOL ||
      !junction_find(fn, condition, &junction) || !has_select(fn->module) ||
      !find_bound_test(fn, forest, loop, junction.tests[0], &tests[0]) ||
      !find_bound_test(fn, forest, loop, junction.tests[1], &tests[1]) ||
      tests[0].value != tests[1].value || tests[0].predicate != tests[1].predicate)
    return false;
  ValueId bound = emit_bound((Emitter){fn, id}, tests, junction.needs_both);
  inst_rewrite(fn, id, OP_ICMP, ARGS(tests[0].value, bound));
  inst_at(fn, id)->detail = tests[0].predicate;
  return true;
}
