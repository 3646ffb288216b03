// The arithmetic of ranges against that of their members: each result, of each pair of members,
// must lie in the range of results.
#include "analysis/range.h"
#include "ir/fold.h"
#include "testing/random.h"
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SAMPLES = 3000, MOST_MEMBERS = 4 };

static const uint32_t widths[] = {1, 2, 3, 5, 8, 32, 63, 64};

typedef struct {
  uint64_t members[MOST_MEMBERS];
  uint32_t count;
  Range range;
} Set;

// Near a power of two, of either sign, is where things go wrong.
static uint64_t random_member(Random *random, uint32_t width) {
  uint64_t power = random_chance(random, 50) ? 0 : (uint64_t)1 << random_below(random, width);
  if (random_chance(random, 20)) power = (uint64_t)least_signed(width);
  uint64_t near = power + random_below(random, 7) - 3;
  return low_bits(random_chance(random, 30) ? -near : near, width);
}

static Set random_set(Random *random, uint32_t width) {
  Set set = {.count = 1 + random_below(random, MOST_MEMBERS), .range = range_empty(width)};
  for (uint32_t i = 0; i < set.count; i++) {
    set.members[i] = random_member(random, width);
    set.range = range_union(set.range, range_exactly(set.members[i], width));
  }
  return set;
}

static bool has(Range range, uint64_t bits) {
  return range_includes(range, range_exactly(bits, range.width));
}

// The promises that hold are those under which a wider machine would have the same result.
static unsigned promises_kept(Opcode op, uint64_t a, uint64_t b, uint32_t from, Range result) {
  Wide x = sign_extend(a, from), y = sign_extend(b, from);
  UnsignedWide u = a;
  switch (op) {
  case OP_ADD: x += y, u += b; break;
  case OP_SUB: x -= y, u -= b; break;
  case OP_MUL: x *= y, u *= b; break;
  case OP_SHL: x *= (Wide)1 << b, u <<= b; break;
  case OP_TRUNC: break;
  case OP_LSHR:
  case OP_ASHR: return low_bits(a, b) ? 0 : FLAG_EXACT;
  case OP_OR: return a & b ? 0 : FLAG_EXACT;
  case OP_ZEXT: return x < 0 ? 0 : FLAG_EXACT;
  default: return 0;
  }
  return (x == result.low ? FLAG_NSW : 0) | (u == result.ulow ? FLAG_NUW : 0);
}

static void check_operation(Opcode op, const Set *a, const Set *b, uint32_t width) {
  uint32_t from = a->range.width;
  unsigned promised = range_promises(op, a->range, b->range, width);
  for (uint32_t i = 0; i < a->count * b->count; i++) {
    uint64_t x = a->members[i / b->count], y = b->members[i % b->count], result;
    if (!evaluate_operation(op, x, y, from, width, &result)) continue;
    unsigned kept = promises_kept(op, x, y, from, range_exactly(result, width));
    assert_int_equal(promised & ~kept, 0);
    assert_true(has(range_of_operation(op, 0, a->range, b->range, width), result));
    assert_true(has(range_of_operation(op, kept, a->range, b->range, width), result));
  }
}

static void check_intrinsic(Intrinsic intrinsic, const Set *a, const Set *b) {
  Range range = range_of_intrinsic(intrinsic, a->range, b->range);
  for (uint32_t i = 0; i < a->count * b->count; i++) {
    uint64_t args[3] = {a->members[i / b->count], b->members[i % b->count]}, result;
    if (evaluate_intrinsic(intrinsic, args, range.width, &result)) assert_true(has(range, result));
  }
}

static void check_comparison(Predicate predicate, const Set *a, const Set *b) {
  for (uint32_t i = 0; i < a->count * b->count; i++) {
    uint64_t x = a->members[i / b->count], y = b->members[i % b->count];
    if (x == y) assert_true(has(range_intersection(a->range, b->range), x));
    if (!compare_integers(predicate, x, y, a->range.width)) continue;
    assert_true(range_outcomes(a->range, b->range, predicate) & predicate);
    assert_true(has(range_where(a->range, predicate, b->range), x));
  }
}

static void results_lie_in_their_ranges(UNUSED void **state) {
  Random random = {1};
  for (unsigned sample = 0; sample < SAMPLES; sample++) {
    uint32_t width = widths[random_below(&random, COUNT_OF(widths))];
    uint32_t other = widths[random_below(&random, COUNT_OF(widths))];
    Set a = random_set(&random, width), b = random_set(&random, width);
    Set flag = random_set(&random, 1);
    for (Opcode op = OP_ADD; op <= OP_ASHR; op++) check_operation(op, &a, &b, width);
    if (other < width) check_operation(OP_TRUNC, &a, &a, other);
    for (Opcode op = OP_ZEXT; other > width && op <= OP_SEXT; op++)
      check_operation(op, &a, &a, other);
    for (Intrinsic intrinsic = INTRINSIC_SMIN; intrinsic <= INTRINSIC_USUB_SAT; intrinsic++)
      check_intrinsic(intrinsic, &a, intrinsic_info(intrinsic).form == TAKES_FLAGGED ? &flag : &b);
    for (Predicate outcomes = IF_EQUAL; outcomes <= IF_NOT_EQUAL; outcomes++) {
      check_comparison(outcomes, &a, &b);
      if (outcomes != IF_EQUAL && outcomes != IF_NOT_EQUAL)
        check_comparison(outcomes | AS_UNSIGNED, &a, &b);
    }
  }
}

static void bounds_and_bits_tighten_each_other(UNUSED void **state) {
  Range byte = range_of_operation(OP_ZEXT, 0, range_full(8), range_full(8), 32);
  Range scaled = range_of_operation(OP_SHL, 0, byte, range_exactly(2, 32), 32);
  assert_int_equal(scaled.high, 1020);
  assert_int_equal(scaled.zeros, 0xfffffc03);
  Range index = range_where(range_full(64), IF_LESS | AS_UNSIGNED, range_exactly(100, 64));
  assert_int_equal(index.low, 0);
  assert_int_equal(index.high, 99);
  assert_int_equal(range_where(index, IF_NOT_EQUAL, range_exactly(0, 64)).low, 1);
  Range top = range_from_to(INT64_MAX - 1, INT64_MAX, 64);
  assert_int_equal(range_of_operation(OP_ADD, 0, top, range_exactly(2, 64), 64).high,
                   INT64_MIN + 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(results_lie_in_their_ranges),
                                     cmocka_unit_test(bounds_and_bits_tighten_each_other)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
