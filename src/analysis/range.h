// What is known of an integer of up to 64 bits: its bounds as a signed and as an unsigned number,
// and its known bits. Every function here returns one in which each of the three has been
// tightened by the others. analysis/ranges.h finds them for a function's values.
#ifndef ANALYSIS_RANGE_H
#define ANALYSIS_RANGE_H

#include "ir/value.h"

typedef struct {
  int64_t low, high; // inclusive. One bit is -1 or 0 here, so ask `ulow` and `uhigh` of a boolean
  uint64_t ulow, uhigh;
  uint64_t zeros, ones; // the bits that are known to be clear, and set
  uint32_t width;
} Range;

static inline uint64_t most_unsigned(uint32_t width) { return UINT64_MAX >> (64 - width); }
static inline int64_t most_signed(uint32_t width) { return (int64_t)(most_unsigned(width) >> 1); }
static inline int64_t least_signed(uint32_t width) { return -most_signed(width) - 1; }

static inline Range range_full(uint32_t width) {
  return (Range){least_signed(width), most_signed(width), 0, most_unsigned(width), 0, 0, width};
}
// No number at all: the code cannot be reached, or the value is poison or unset.
static inline Range range_empty(uint32_t width) {
  uint64_t all = most_unsigned(width);
  return (Range){most_signed(width), least_signed(width), all, 0, all, all, width};
}
static inline Range range_exactly(uint64_t bits, uint32_t width) {
  int64_t number = sign_extend(bits, width);
  bits = low_bits(bits, width);
  return (Range){number, number, bits, bits, low_bits(~bits, width), bits, width};
}
// From `first` up to `last`, inclusive, going round past the greatest number if need be.
Range range_from_to(uint64_t first, uint64_t last, uint32_t width);
// For one whose fields have been set by hand.
Range range_tightened(Range range);

static inline bool range_is_empty(Range range) { return range.low > range.high; }
static inline bool range_is_constant(Range range) { return range.low == range.high; }
static inline bool range_is_full(Range range) {
  return !range.ulow && range.uhigh == most_unsigned(range.width) &&
         range.low == least_signed(range.width) && range.high == most_signed(range.width);
}
// Whether all that `outer` says also holds of `inner`.
bool range_includes(Range outer, Range inner);

Range range_union(Range a, Range b);
Range range_intersection(Range a, Range b);
// The part of `range` that compares with some number of `other` in one of these ways.
Range range_where(Range range, Predicate outcomes, Range other);
// The ways in which a number of `a` may compare with one of `b`, in the order that `predicate`
// uses.
Predicate range_outcomes(Range a, Range b, Predicate predicate);

// What an operation with these FLAG_ promises gives, unless it faults or gives poison. `width` is
// that of the result. An operation of one operand ignores `b`.
Range range_of_operation(Opcode op, unsigned flags, Range a, Range b, uint32_t width);
Range range_of_intrinsic(Intrinsic intrinsic, Range a, Range b);
// The FLAG_ promises that the operation keeps for all such operands.
unsigned range_promises(Opcode op, Range a, Range b, uint32_t width);

#endif
