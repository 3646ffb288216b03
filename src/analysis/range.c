#include "analysis/range.h"

// As sign_extend and low_bits, which must branch for the widths that no range has.
static inline int64_t as_signed(uint64_t bits, uint32_t width) {
  return (int64_t)(bits << (64 - width)) >> (64 - width);
}
static inline uint64_t as_unsigned(uint64_t bits, uint32_t width) {
  return bits & most_unsigned(width);
}

static void bounds_from_bits(Range *range) {
  uint64_t all = most_unsigned(range->width), sign = all ^ all >> 1, possible = all & ~range->zeros;
  range->ulow = MAX(range->ulow, range->ones);
  range->uhigh = MIN(range->uhigh, possible);
  range->low = MAX(range->low, as_signed(range->ones | (possible & sign), range->width));
  range->high = MIN(range->high, as_signed(possible & (range->ones | ~sign), range->width));
}

// An interval that passes through zero is two in the unsigned order, of which one may be ruled out.
static void unsigned_from_signed(Range *range) {
  uint64_t low = as_unsigned((uint64_t)range->low, range->width);
  uint64_t high = as_unsigned((uint64_t)range->high, range->width);
  if (low <= high || range->ulow > high) range->ulow = MAX(range->ulow, low);
  if (low <= high || range->uhigh < low) range->uhigh = MIN(range->uhigh, high);
}

static void signed_from_unsigned(Range *range) {
  int64_t low = as_signed(range->ulow, range->width);
  int64_t high = as_signed(range->uhigh, range->width);
  if (low <= high || range->low > high) range->low = MAX(range->low, low);
  if (low <= high || range->high < low) range->high = MIN(range->high, high);
}

// The bounds' common leading bits are those of every number between them.
static void bits_from_bounds(Range *range) {
  uint64_t differing = range->ulow ^ range->uhigh;
  uint64_t common = differing ? ~(UINT64_MAX >> __builtin_clzll(differing)) : UINT64_MAX;
  range->zeros |= as_unsigned(common & ~range->ulow, range->width);
  range->ones |= common & range->ulow;
}

static bool is_contradictory(const Range *range) {
  return range->low > range->high || range->ulow > range->uhigh || range->zeros & range->ones;
}

Range range_tightened(Range range) {
  bounds_from_bits(&range);
  if (!is_contradictory(&range)) unsigned_from_signed(&range);
  if (!is_contradictory(&range)) signed_from_unsigned(&range);
  if (!is_contradictory(&range)) bits_from_bounds(&range);
  if (is_contradictory(&range)) return range_empty(range.width);
  // Field by field: copying a record that has just been filled in stalls the processor.
  return (Range){range.low,   range.high, range.ulow, range.uhigh,
                 range.zeros, range.ones, range.width};
}

Range range_from_to(uint64_t first, uint64_t last, uint32_t width) {
  Range range = range_full(width);
  if (low_bits(first, width) <= low_bits(last, width)) {
    range.ulow = low_bits(first, width);
    range.uhigh = low_bits(last, width);
  }
  if (sign_extend(first, width) <= sign_extend(last, width)) {
    range.low = sign_extend(first, width);
    range.high = sign_extend(last, width);
  }
  return range_tightened(range);
}

bool range_includes(Range outer, Range inner) {
  return outer.low <= inner.low && inner.high <= outer.high && outer.ulow <= inner.ulow &&
         inner.uhigh <= outer.uhigh && !(outer.zeros & ~inner.zeros) && !(outer.ones & ~inner.ones);
}

Range range_union(Range a, Range b) {
  return (Range){MIN(a.low, b.low),
                 MAX(a.high, b.high),
                 MIN(a.ulow, b.ulow),
                 MAX(a.uhigh, b.uhigh),
                 a.zeros & b.zeros,
                 a.ones & b.ones,
                 a.width};
}

Range range_intersection(Range a, Range b) {
  return range_tightened((Range){MAX(a.low, b.low), MIN(a.high, b.high), MAX(a.ulow, b.ulow),
                                 MIN(a.uhigh, b.uhigh), a.zeros | b.zeros, a.ones | b.ones,
                                 a.width});
}

// Only a number at one of its ends can be left out.
static Range range_without(Range range, Range number) {
  if (range_is_constant(range)) return range.low == number.low ? range_empty(range.width) : range;
  range.low += range.low == number.low;
  range.high -= range.high == number.low;
  range.ulow += range.ulow == number.ulow;
  range.uhigh -= range.uhigh == number.ulow;
  return range_tightened(range);
}

Range range_where(Range range, Predicate outcomes, Range other) {
  if (range_is_empty(range) || !(range_outcomes(range, other, outcomes) & outcomes))
    return range_empty(range.width);
  bool is_strict = !(outcomes & IF_EQUAL);
  switch (outcomes & ~IF_EQUAL) {
  case IF_LESS: range.high = MIN(range.high, other.high - is_strict); break;
  case IF_GREATER: range.low = MAX(range.low, other.low + is_strict); break;
  case IF_LESS | AS_UNSIGNED: range.uhigh = MIN(range.uhigh, other.uhigh - is_strict); break;
  case IF_GREATER | AS_UNSIGNED: range.ulow = MAX(range.ulow, other.ulow + is_strict); break;
  case 0: return range_intersection(range, other);
  default: return is_strict && range_is_constant(other) ? range_without(range, other) : range;
  }
  return range_tightened(range);
}

Predicate range_outcomes(Range a, Range b, Predicate predicate) {
  if (range_is_empty(a) || range_is_empty(b)) return 0;
  bool is_unsigned = predicate & AS_UNSIGNED;
  bool less = is_unsigned ? a.ulow < b.uhigh : a.low < b.high;
  bool greater = is_unsigned ? a.uhigh > b.ulow : a.high > b.low;
  bool equal = a.low <= b.high && b.low <= a.high && a.ulow <= b.uhigh && b.ulow <= a.uhigh &&
               !(a.zeros & b.ones) && !(a.ones & b.zeros);
  return (less ? IF_LESS : 0) | (greater ? IF_GREATER : 0) | (equal ? IF_EQUAL : 0);
}
