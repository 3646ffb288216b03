// The ranges of results, from those of operands.
#include "analysis/range.h"
#include "ir/wide.h"

typedef struct {
  Wide low, high;
} Interval;

// What an operation would give if nothing wrapped, with its operands read in the two ways.
typedef struct {
  Interval as_signed, as_unsigned;
} TrueResults;

static Interval spanning(Wide a, Wide b, Wide c, Wide d) {
  return (Interval){MIN(MIN(a, b), MIN(c, d)), MAX(MAX(a, b), MAX(c, d))};
}

static Interval product(Range a, Wide low, Wide high) {
  return spanning(a.low * low, a.low * high, a.high * low, a.high * high);
}

// A product that does not fit is as good as any other that is too large.
static Interval unsigned_product(Range a, uint64_t low, uint64_t high) {
  UnsignedWide least = (UnsignedWide)a.ulow * low, most = (UnsignedWide)a.uhigh * high;
  UnsignedWide huge = (UnsignedWide)1 << 100;
  return (Interval){(Wide)MIN(least, huge), (Wide)MIN(most, 2 * huge)};
}

static TrueResults true_results(Opcode op, Range a, Range b) {
  switch (op) {
  case OP_ADD:
    return (TrueResults){{(Wide)a.low + b.low, (Wide)a.high + b.high},
                         {(Wide)a.ulow + b.ulow, (Wide)a.uhigh + b.uhigh}};
  case OP_SUB:
    return (TrueResults){{(Wide)a.low - b.high, (Wide)a.high - b.low},
                         {(Wide)a.ulow - b.uhigh, (Wide)a.uhigh - b.ulow}};
  case OP_MUL:
    return (TrueResults){product(a, b.low, b.high), unsigned_product(a, b.ulow, b.uhigh)};
  case OP_SHL:
    return (TrueResults){product(a, (Wide)1 << b.ulow, (Wide)1 << b.uhigh),
                         unsigned_product(a, (uint64_t)1 << b.ulow, (uint64_t)1 << b.uhigh)};
  default: return (TrueResults){{a.low, a.high}, {a.ulow, a.uhigh}};
  }
}

// Brings true results into the numbers from `least` on that `width` bits hold.
static Interval wrapped(Interval results, Wide least, uint32_t width, bool may_wrap) {
  Wide most = least + most_unsigned(width);
  if (!may_wrap) return (Interval){MAX(results.low, least), MIN(results.high, most)};
  Wide turns = (results.low - least) >> width;
  if (turns != (results.high - least) >> width) return (Interval){least, most};
  Wide distance = turns * ((Wide)1 << width);
  return (Interval){results.low - distance, results.high - distance};
}

static uint32_t trailing_ones(uint64_t bits) { return ~bits ? __builtin_ctzll(~bits) : 64; }

static void find_sum_bits(Range *sum, Range a, uint64_t zeros, uint64_t ones, bool carry) {
  uint64_t most = ~a.zeros + ~zeros + carry, least = a.ones + ones + carry;
  uint64_t known_carries = ~(most ^ a.zeros ^ zeros) | (least ^ a.ones ^ ones);
  uint64_t known = (a.zeros | a.ones) & (zeros | ones) & known_carries;
  sum->zeros = ~most & known;
  sum->ones = least & known;
}

static void find_product_bits(Range *result, Range a, Range b) {
  uint32_t known = trailing_ones((a.zeros | a.ones) & (b.zeros | b.ones));
  result->ones = low_bits(a.ones * b.ones, known);
  result->zeros = low_bits(~result->ones, known) |
                  low_bits(UINT64_MAX, trailing_ones(a.zeros) + trailing_ones(b.zeros));
}

static void find_wrapping_bits(Range *result, Opcode op, Range a, Range b) {
  switch (op) {
  case OP_ADD: find_sum_bits(result, a, b.zeros, b.ones, false); break;
  case OP_SUB: find_sum_bits(result, a, b.ones, b.zeros, true); break;
  case OP_MUL: find_product_bits(result, a, b); break;
  case OP_SHL:
    result->zeros = low_bits(UINT64_MAX, trailing_ones(a.zeros) + (uint32_t)b.ulow);
    if (!range_is_constant(b)) break;
    result->zeros |= a.zeros << b.ulow;
    result->ones = a.ones << b.ulow;
    break;
  default: result->zeros = a.zeros, result->ones = a.ones;
  }
  result->zeros = low_bits(result->zeros, result->width);
  result->ones = low_bits(result->ones, result->width);
}

static Range wrapping_operation(Opcode op, unsigned flags, Range a, Range b, uint32_t width) {
  TrueResults results = true_results(op, a, b);
  Interval x = wrapped(results.as_signed, least_signed(width), width, !(flags & FLAG_NSW));
  Interval u = wrapped(results.as_unsigned, 0, width, !(flags & FLAG_NUW));
  if (x.low > x.high || u.low > u.high) return range_empty(width);
  Range result = {(int64_t)x.low, (int64_t)x.high, (uint64_t)u.low, (uint64_t)u.high, 0, 0, width};
  find_wrapping_bits(&result, op, a, b);
  return range_tightened(result);
}

static Range signed_between(Interval bounds, uint32_t width) {
  return range_from_to((uint64_t)bounds.low, (uint64_t)bounds.high, width);
}

static Wide greatest_magnitude(Range range) { return MAX(-(Wide)range.low, range.high); }

static Range signed_quotient(Range a, Range b) {
  if (b.low > 0 || b.high < -1)
    return signed_between(spanning(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high),
                          a.width);
  Wide most = greatest_magnitude(a);
  return most > most_signed(a.width) ? range_full(a.width)
                                     : signed_between((Interval){-most, most}, a.width);
}

static Range division(Opcode op, Range a, Range b) {
  b = range_where(b, IF_NOT_EQUAL, range_exactly(0, b.width));
  if (range_is_empty(b)) return b;
  Wide most = greatest_magnitude(b) - 1;
  switch (op) {
  case OP_UDIV: return range_from_to(a.ulow / b.uhigh, a.uhigh / b.ulow, a.width);
  case OP_UREM: return range_from_to(0, MIN(a.uhigh, b.uhigh - 1), a.width);
  case OP_SREM:
    return signed_between((Interval){MAX(MIN(a.low, 0), -most), MIN(MAX(a.high, 0), most)},
                          a.width);
  default: return signed_quotient(a, b);
  }
}

static Range right_shift(Opcode op, Range a, Range b) {
  Range result = op == OP_LSHR ? range_from_to(a.ulow >> b.uhigh, a.uhigh >> b.ulow, a.width)
                               : signed_between(spanning(a.low >> b.ulow, a.low >> b.uhigh,
                                                         a.high >> b.ulow, a.high >> b.uhigh),
                                                a.width);
  if (!range_is_constant(b)) return result;
  result.zeros |= a.zeros >> b.ulow;
  result.ones |= a.ones >> b.ulow;
  return range_tightened(result);
}

static Range complement(Range a) {
  uint64_t all = most_unsigned(a.width);
  return (Range){~a.high, ~a.low, all - a.uhigh, all - a.ulow, a.ones, a.zeros, a.width};
}

static Range conjunction(Range a, Range b) {
  Range result = range_full(a.width);
  result.uhigh = MIN(a.uhigh, b.uhigh);
  result.zeros = a.zeros | b.zeros;
  result.ones = a.ones & b.ones;
  return range_tightened(result);
}

static Range exclusive_or(Range a, Range b) {
  if (b.ones == most_unsigned(b.width)) return complement(a);
  Range result = range_full(a.width);
  result.zeros = (a.zeros & b.zeros) | (a.ones & b.ones);
  result.ones = (a.zeros & b.ones) | (a.ones & b.zeros);
  return range_tightened(result);
}

static Range extension(Opcode op, unsigned flags, Range a, uint32_t width) {
  if (op == OP_ZEXT && flags & FLAG_EXACT)
    a = range_where(a, IF_GREATER | IF_EQUAL, range_exactly(0, a.width));
  if (range_is_empty(a)) return range_empty(width);
  Range result = range_full(width);
  result.low = op == OP_ZEXT ? (int64_t)a.ulow : a.low;
  result.high = op == OP_ZEXT ? (int64_t)a.uhigh : a.high;
  result.ulow = MAX(result.ulow, a.ulow);
  result.zeros |= a.zeros;
  result.ones |= a.ones;
  return range_tightened(result);
}

// A shift by more is poison.
static Range shift_amounts(Range b) {
  return range_where(b, IF_LESS | IF_EQUAL | AS_UNSIGNED, range_exactly(b.width - 1, b.width));
}

Range range_of_operation(Opcode op, unsigned flags, Range a, Range b, uint32_t width) {
  if (op == OP_SHL || op == OP_LSHR || op == OP_ASHR) b = shift_amounts(b);
  if (range_is_empty(a) || (opcode_table[op].operands == 2 && range_is_empty(b)))
    return range_empty(width);
  switch (op) {
  case OP_ADD:
  case OP_SUB:
  case OP_MUL:
  case OP_SHL:
  case OP_TRUNC: return wrapping_operation(op, flags, a, b, width);
  case OP_DIV:
  case OP_SDIV:
  case OP_UDIV:
  case OP_SREM:
  case OP_UREM: return division(op, a, b);
  case OP_LSHR:
  case OP_ASHR: return right_shift(op, a, b);
  case OP_AND: return conjunction(a, b);
  case OP_OR: return complement(conjunction(complement(a), complement(b)));
  case OP_XOR: return exclusive_or(a, b);
  case OP_NOT: return complement(a);
  case OP_ZEXT:
  case OP_SEXT: return extension(op, flags, a, width);
  default: return range_full(width);
  }
}

// Whichever of the two compares with the other in these ways.
static Range extreme(Predicate outcomes, Range a, Range b) {
  return range_union(range_where(a, outcomes | IF_EQUAL, b),
                     range_where(b, outcomes | IF_EQUAL, a));
}

Range range_of_intrinsic(Intrinsic intrinsic, Range a, Range b) {
  uint32_t width = a.width;
  if (range_is_empty(a)) return a;
  bool flag_is_set = b.ulow && !range_is_empty(b);
  switch (intrinsic) {
  case INTRINSIC_SMIN: return extreme(IF_LESS, a, b);
  case INTRINSIC_SMAX: return extreme(IF_GREATER, a, b);
  case INTRINSIC_UMIN: return extreme(IF_LESS | AS_UNSIGNED, a, b);
  case INTRINSIC_UMAX: return extreme(IF_GREATER | AS_UNSIGNED, a, b);
  case INTRINSIC_ABS:
    return range_from_to(
        0, MIN((uint64_t)greatest_magnitude(a), (uint64_t)most_signed(width) + !flag_is_set),
        width);
  case INTRINSIC_CTPOP: return range_from_to(0, width - __builtin_popcountll(a.zeros), width);
  case INTRINSIC_CTLZ:
  case INTRINSIC_CTTZ: return range_from_to(0, width - (flag_is_set || a.ulow), width);
  case INTRINSIC_USUB_SAT: return range_from_to(0, a.uhigh, width);
  case INTRINSIC_EXPECT: return a;
  default: return range_full(width);
  }
}

static unsigned wrapping_promises(Opcode op, Range a, Range b, uint32_t width) {
  TrueResults results = true_results(op, a, b);
  Interval x = results.as_signed, u = results.as_unsigned;
  return (x.low >= least_signed(width) && x.high <= most_signed(width) ? FLAG_NSW : 0) |
         (u.low >= 0 && u.high <= most_unsigned(width) ? FLAG_NUW : 0);
}

unsigned range_promises(Opcode op, Range a, Range b, uint32_t width) {
  if (op == OP_SHL || op == OP_LSHR || op == OP_ASHR) b = shift_amounts(b);
  if (range_is_empty(a) || (opcode_table[op].operands == 2 && range_is_empty(b))) return 0;
  switch (op) {
  case OP_ADD:
  case OP_SUB:
  case OP_MUL:
  case OP_SHL:
  case OP_TRUNC: return wrapping_promises(op, a, b, width);
  case OP_LSHR:
  case OP_ASHR: return trailing_ones(a.zeros) >= b.uhigh ? FLAG_EXACT : 0;
  case OP_OR: return (a.zeros | b.zeros) == most_unsigned(width) ? FLAG_EXACT : 0;
  case OP_ZEXT: return a.low >= 0 ? FLAG_EXACT : 0;
  default: return 0;
  }
}
