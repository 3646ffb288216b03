#include "analysis/trip_count.h"
#include "analysis/address.h"
#include "ir/fold.h"

bool exit_test_find(const Function *fn, const SimpleLoop *loop, BlockId block, ExitTest *test) {
  const Inst *branch = block_terminator(fn, block);
  const Inst *compare = branch->op == OP_BRANCH ? value_def(fn, inst_arg(branch, 0)) : NULL;
  if (!compare || (compare->op != OP_ICMP && compare->op != OP_FCMP)) return false;
  bool first_stays = loop_contains(loop->forest, loop->id, block_succ(fn, block, 0));
  if (first_stays == loop_contains(loop->forest, loop->id, block_succ(fn, block, 1))) return false;
  *test =
      (ExitTest){{block, first_stays},
                 inst_arg(compare, 0),
                 first_stays ? compare->detail : predicate_negated(compare->op, compare->detail),
                 inst_arg(compare, 1)};
  if (is_invariant(fn, loop, test->tested)) {
    SWAP(ValueId, test->tested, test->bound);
    test->stays = predicate_swapped(test->stays);
  }
  return is_invariant(fn, loop, test->bound) && !value_is_undefined(fn, test->bound);
}

// Whether `wide` is `narrow`, or is that number in more bits.
static bool is_same_number(const Function *fn, ValueId wide, ValueId narrow, bool is_unsigned) {
  if (wide == narrow) return true;
  if (value_is_constant(fn, wide) && value_is_constant(fn, narrow))
    return value_at(fn, wide)->bits == value_at(fn, narrow)->bits &&
           value_type(fn, narrow)->kind == KIND_INTEGER && value_signed(fn, narrow) >= 0 &&
           value_type(fn, wide)->kind == KIND_INTEGER && value_signed(fn, wide) >= 0;
  const Inst *def = value_def(fn, wide);
  if (!def || (def->op != OP_SEXT && def->op != OP_ZEXT) || inst_arg(def, 0) != narrow)
    return false;
  return def->flags & FLAG_EXACT || is_unsigned == (def->op == OP_ZEXT);
}

// Whether taking the edge shows that `a` compares with `b` as `wanted` says.
static bool edge_shows(const Function *fn, Edge edge, Predicate wanted, ValueId a, ValueId b) {
  const Inst *branch = block_terminator(fn, edge.block);
  const Inst *compare = branch->op == OP_BRANCH ? value_def(fn, inst_arg(branch, 0)) : NULL;
  if (!compare || compare->op != OP_ICMP) return false;
  Predicate known = edge.index ? predicate_negated(OP_ICMP, compare->detail) : compare->detail;
  bool is_unsigned = (known | wanted) & AS_UNSIGNED;
  ValueId left = inst_arg(compare, 0), right = inst_arg(compare, 1);
  if (is_same_number(fn, b, left, is_unsigned)) {
    SWAP(ValueId, left, right);
    known = predicate_swapped(known);
  }
  if (!is_same_number(fn, a, left, is_unsigned) || !is_same_number(fn, b, right, is_unsigned))
    return false;
  if (wanted == IF_NOT_EQUAL) return !(known & IF_EQUAL);
  // No number is below zero.
  if (known == IF_NOT_EQUAL && is_unsigned) return value_equals(fn, wanted & IF_LESS ? a : b, 0);
  return known == wanted || (known | IF_EQUAL) == wanted;
}

static bool holds_in(const Function *fn, const DomTree *tree, BlockId block, Predicate predicate,
                     ValueId a, ValueId b) {
  enum { MOST_BLOCKS_CLIMBED = 24 };
  if (value_is_constant(fn, a) && value_is_constant(fn, b))
    return compare_integers(predicate, value_at(fn, a)->bits, value_at(fn, b)->bits,
                            wrapping_width(fn, a));
  for (unsigned climbed = 0; tree && block != fn->entry && climbed < MOST_BLOCKS_CLIMBED;
       climbed++, block = tree->idom[block]) {
    EdgeList preds = block_at(fn, block)->preds;
    if (preds.count == 1 && edge_shows(fn, preds.at[0], predicate, a, b)) return true;
  }
  return false;
}

// A value as a base plus a constant. The base of a constant is NONE.
typedef struct {
  ValueId base;
  Wide offset;
  bool is_exact; // the sum does not wrap, in the order in which it is compared
} Position;

static Position position_of(Function *fn, ValueId value, bool is_unsigned) {
  if (value_is_constant(fn, value)) {
    uint64_t bits = value_at(fn, value)->bits;
    return (Position){NONE, is_unsigned ? (Wide)bits : sign_extend(bits, wrapping_width(fn, value)),
                      true};
  }
  const Inst *def = value_def(fn, value);
  int64_t offset = 0;
  if (def && def->op == OP_GEP && steps_by_constant(fn, def, &offset))
    return (Position){inst_arg(def, 0), offset, is_unsigned && def->flags & FLAG_EXACT};
  if (!def || def->op != OP_ADD || !value_is_constant(fn, inst_arg(def, 1)))
    return (Position){value, 0, true};
  return (Position){inst_arg(def, 0), position_of(fn, inst_arg(def, 1), is_unsigned).offset,
                    def->flags & (is_unsigned ? FLAG_NUW : FLAG_NSW)};
}

// How many iterations there are, if the start and the bound are a known distance apart; else 0.
static uint64_t count_iterations(Function *fn, const CountedExit *counted,
                                 const Induction *induction) {
  Predicate stays = counted->test.stays;
  uint32_t width = wrapping_width(fn, induction->start);
  Position from = position_of(fn, induction->start, stays & AS_UNSIGNED),
           to = position_of(fn, counted->test.bound, stays & AS_UNSIGNED);
  if (from.base != to.base) return 0;
  Wide step = counted->stride.step, size = stride_size(counted->stride);
  Wide first = from.offset + (counted->before != NONE ? step : 0);
  Wide distance = step > 0 ? to.offset - first : first - to.offset;
  if (stays == IF_NOT_EQUAL) {
    distance = (Wide)wide_low_bits((UnsignedWide)distance, width);
    return distance % size ? 0 : (uint64_t)(distance / size + 1);
  }
  distance += stays & IF_EQUAL ? 1 : 0;
  Wide stayed = distance > 0 ? (distance + size - 1) / size : 0, last = first + stayed * step;
  bool fits = last == (stays & AS_UNSIGNED ? (Wide)wide_low_bits((UnsignedWide)last, width)
                                           : wide_sign_extend((UnsignedWide)last, width));
  bool is_exact =
      from.base == NONE ? fits : from.is_exact && to.is_exact && counted_exit_never_wraps(counted);
  return is_exact && stayed < UINT64_MAX ? (uint64_t)stayed + 1 : 0;
}

static bool is_counted(Function *fn, const SimpleLoop *loop, const DomTree *tree, BlockId block,
                       CountedExit *counted) {
  *counted = (CountedExit){.before = NONE};
  ExitTest *test = &counted->test;
  if (loop->forest->innermost[block] != loop->id || !exit_test_find(fn, loop, block, test) ||
      !stride_find(fn, loop, test->tested, &counted->stride) || !counted->stride.step)
    return false;
  Predicate short_of = counted->stride.step > 0 ? IF_LESS : IF_GREATER;
  if (test->stays != IF_NOT_EQUAL && (test->stays & IF_NOT_EQUAL) != short_of) return false;
  Induction induction;
  if (!induction_of(fn, loop, test->tested, &induction)) return true;
  if (test->tested == induction.next) {
    counted->before = induction.start;
    counted->is_guarded =
        holds_in(fn, tree, loop->preheader, test->stays, induction.start, test->bound);
  }
  counted->count = count_iterations(fn, counted, &induction);
  return true;
}

bool counted_exit_find(Function *fn, const SimpleLoop *loop, const DomTree *tree,
                       CountedExit *counted) {
  return is_counted(fn, loop, tree, loop->latch, counted) ||
         (loop->header != loop->latch && is_counted(fn, loop, tree, loop->header, counted));
}

// Whether the first value beyond a constant bound is sure to fit.
static bool has_headroom(const Function *fn, const CountedExit *counted) {
  const ExitTest *test = &counted->test;
  if (!value_is_constant(fn, test->bound)) return false;
  uint64_t bound = value_at(fn, test->bound)->bits;
  uint64_t reach = stride_size(counted->stride) - (test->stays & IF_EQUAL ? 0 : 1);
  uint32_t width = wrapping_width(fn, test->bound);
  uint64_t beyond = low_bits(counted->stride.step > 0 ? bound + reach : bound - reach, width);
  return compare_integers(test->stays | IF_EQUAL, bound, beyond, width);
}

bool counted_exit_is_exact(const Function *fn, const CountedExit *counted) {
  Predicate stays = counted->test.stays;
  // What moves by one cannot pass its bound without meeting it.
  if (stride_size(counted->stride) == 1 && !(stays & IF_EQUAL)) return true;
  return counted->count || counted_exit_never_wraps(counted) ||
         (stays != IF_NOT_EQUAL && has_headroom(fn, counted));
}
