#include "pass/loop/first_iteration.h"
#include "ir/fold.h"

// Whether it compares an induction variable with its start, or with a constant that the first step
// passes. One that cannot wrap never comes back.
static bool settles(const Function *fn, const SimpleLoop *loop, const Inst *test, bool *holds) {
  ValueId variable = inst_arg(test, 0), other = inst_arg(test, 1);
  Induction induction;
  Stride stride;
  if (!induction_of(fn, loop, variable, &induction) || variable != induction.current ||
      !stride_find(fn, loop, variable, &stride) || !stride.step)
    return false;
  Predicate predicate = test->detail, later = stride.step > 0 ? IF_GREATER : IF_LESS;
  bool is_order = predicate != IF_EQUAL && predicate != IF_NOT_EQUAL;
  unsigned needed = !is_order ? FLAG_NSW | FLAG_NUW : predicate & AS_UNSIGNED ? FLAG_NUW : FLAG_NSW;
  if (!(stride.no_wrap & needed)) return false;
  *holds = predicate & later;
  if (other == induction.start) return *holds != ((predicate & IF_EQUAL) != 0);
  if (!is_order || !value_is_constant(fn, other) || !value_is_constant(fn, induction.start))
    return false;
  uint32_t width = wrapping_width(fn, variable);
  uint64_t first = value_at(fn, induction.start)->bits, bound = value_at(fn, other)->bits;
  uint64_t second = low_bits(first + (uint64_t)stride.step, width);
  return compare_integers(predicate, first, bound, width) != *holds &&
         compare_integers(predicate, second, bound, width) == *holds;
}

ValueId differs_at_first(const Function *fn, const SimpleLoop *loop, SettledTest *settled) {
  FOR_EACH(const Node, block, loop_members(loop->forest, loop->id))
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->op != OP_ICMP || !settles(fn, loop, inst, &settled->holds)) continue;
      settled->test = id;
      return inst->dest;
    }
  FOR_PHIS(id, fn, loop->header) {
    const Inst *phi = inst_at(fn, id);
    ValueId first = inst_arg(phi, loop->entry_index), later = inst_arg(phi, loop->back_index);
    if (first != later && is_invariant(fn, loop, later) && !value_is_undefined(fn, first) &&
        !value_is_undefined(fn, later))
      return phi->dest;
  }
  return NONE;
}
