#include "pass/loop/batch_limit.h"
#include "pass/edit/emit.h"
#include <math.h>

// Constants this small can be added up without wrapping.
#define SMALL ((int64_t)1 << 48)

static bool is_small(const Function *fn, ValueId value) {
  return value_is_constant(fn, value) && value_signed(fn, value) > -SMALL &&
         value_signed(fn, value) < SMALL;
}

static bool find_stride(const Function *fn, LimitTest *limit) {
  const Induction *induction = &limit->induction;
  const Value *step = value_at(fn, induction->step);
  int sign = induction->op == OP_SUB || induction->op == OP_FSUB ? -1 : 1;
  if (is_small(fn, induction->step) && step->type == TYPE_I64)
    limit->stride = sign * value_signed(fn, induction->step);
  else if (step->type == TYPE_F64 && limit->test.tested == induction->next)
    limit->float_stride = sign * double_from_bits(step->bits);
  double stride = limit->float_stride + (double)limit->stride;
  limit->short_of = stride > 0 ? IF_LESS : IF_GREATER;
  return stride != 0 && fabs(stride) < SMALL;
}

bool limit_test_find(const Function *fn, const SimpleLoop *loop, const BitWord *unsafe,
                     LimitTest *limit) {
  *limit = (LimitTest){0};
  const ExitTest *test = &limit->test;
  if (!exit_test_find(fn, loop, loop->latch, &limit->test) ||
      !induction_of(fn, loop, test->tested, &limit->induction) ||
      !value_is_constant(fn, limit->induction.step) || !find_stride(fn, limit))
    return false;
  // They will be read before the loop, which might not have got as far as reading them.
  if (unsafe && (bitset_has(unsafe, test->bound) || bitset_has(unsafe, limit->induction.start)))
    return false;
  return test->stays & limit->short_of;
}

void limit_test_start_later(Function *fn, LimitTest *limit, uint32_t iterations) {
  Induction *induction = &limit->induction;
  if (!limit->stride || !is_small(fn, induction->start)) {
    induction->start = induction->next;
    return;
  }
  int64_t start = value_signed(fn, induction->start) + limit->stride * iterations;
  induction->start = value_constant(fn, TYPE_I64, (uint64_t)start);
}

// A whole batch can follow an iteration whose tested value is more than this short of the bound.
static int64_t margin(const LimitTest *limit, uint32_t size) {
  int64_t reach = limit->stride * (size - 1);
  return limit->test.stays & IF_EQUAL ? reach - (reach > 0 ? 1 : -1) : reach;
}

// Whole numbers add up exactly until they stop moving at all. Any other addition may round, though
// never by more than the step; one step more covers the rounding of the margin itself.
static double float_margin(const Function *fn, const LimitTest *limit, uint32_t size) {
  ValueId start = limit->induction.start;
  double first = value_is_constant(fn, start) ? double_from_bits(value_at(fn, start)->bits) : NAN;
  bool is_exact = fabs(limit->float_stride) == 1 && first == trunc(first) && fabs(first) < SMALL;
  return limit->float_stride * (is_exact ? size - 1 : 2 * size - 1);
}

static ValueId emit_difference(Emitter at, Opcode op, ValueId a, ValueId b) {
  return emit_binary(at, op, a, b, name_intern(at.fn, STR("limit"), 0));
}

static ValueId emit_less(Emitter at, ValueId value, int64_t amount) {
  return emit_difference(at, OP_SUB, value, value_constant(at.fn, TYPE_I64, (uint64_t)amount));
}

static ValueId emit_test(Emitter at, Predicate predicate, ValueId a, ValueId b) {
  return emit_comparison(at, predicate, a, b, name_intern(at.fn, STR("far"), 0));
}

ValueId emit_batch_limit(Function *fn, BlockId block, const LimitTest *limit, uint32_t size) {
  Emitter at = emitter_at_end(fn, block);
  if (limit->stride) return emit_less(at, limit->test.bound, margin(limit, size));
  ValueId amount = value_constant(fn, TYPE_F64, double_to_bits(float_margin(fn, limit, size)));
  return emit_difference(at, OP_FSUB, limit->test.bound, amount);
}

size_t first_batch_test_cost(const Function *fn, const LimitTest *limit) {
  bool is_start_known = is_small(fn, limit->induction.start);
  size_t lag = limit->test.tested != limit->induction.next && !is_start_known;
  return lag + (!limit->stride ? 4 : is_start_known || is_small(fn, limit->test.bound) ? 3 : 6);
}

ValueId emit_first_batch_fits(Function *fn, BlockId block, const LimitTest *limit, uint32_t size) {
  Emitter at = emitter_at_end(fn, block);
  ValueId start = limit->induction.start, bound = limit->test.bound;
  // What an iteration before the first would have tested.
  ValueId before =
      limit->test.tested == limit->induction.next ? start : emit_less(at, start, limit->stride);
  if (!limit->stride || is_small(fn, bound))
    return emit_test(at, limit->short_of, before, emit_batch_limit(fn, block, limit, size));
  if (is_small(fn, start))
    return emit_test(at, limit->short_of, emit_less(at, before, -margin(limit, size)), bound);
  // The distance is right, or else has the wrong sign, once the order is known. The test that
  // guards the loop mostly settles that.
  ValueId in_order = emit_test(at, limit->short_of | IF_EQUAL, before, bound);
  ValueId distance = emit_difference(at, OP_SUB, bound, before);
  ValueId is_far = emit_test(at, limit->short_of,
                             value_constant(fn, TYPE_I64, (uint64_t)margin(limit, size)), distance);
  return emit_binary(at, OP_AND, in_order, is_far, value_at(fn, is_far)->name);
}

ValueId emit_next_batch_fits(Function *fn, BlockId block, const LimitTest *limit, ValueId value) {
  return emit_test(emitter_at_end(fn, block), limit->short_of, limit->test.tested, value);
}
