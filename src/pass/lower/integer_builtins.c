// Intrinsics on integers of any width.
#include "pass/lower/builtins.h"

static ValueId least_signed(Lowering *l, TypeId type) {
  return make_with(l, OP_SHL, make_int(l, type, 1), described(l, type)->bits - 1);
}

// All ones for a negative number, else zero.
static ValueId sign_mask(Lowering *l, ValueId x) {
  return make_with(l, OP_ASHR, x, value_width(l, x) - 1);
}

// The bound on the side of zero where x is.
static ValueId signed_bound(Lowering *l, ValueId x) {
  ValueId greatest = make_with(l, OP_XOR, least_signed(l, type_id(l, x)), -1);
  return make_binary(l, OP_XOR, sign_mask(l, x), greatest);
}

static ValueId choose_if(Lowering *l, Predicate predicate, ValueId a, ValueId b) {
  return make_select(l, make_compare(l, predicate, a, b), a, b);
}

static ValueId funnel_shift(Lowering *l, bool goes_left, ValueId high, ValueId low,
                            ValueId amount) {
  uint32_t width = value_width(l, high);
  ValueId kept = goes_left ? high : low, other = goes_left ? low : high;
  Opcode along = goes_left ? OP_SHL : OP_LSHR, against = goes_left ? OP_LSHR : OP_SHL;
  if (width == 1) return kept;
  amount = width & (width - 1) ? make_with(l, OP_UREM, amount, width)
                               : make_with(l, OP_AND, amount, width - 1);
  if (value_equals(l->fn, amount, 0)) return kept;
  // A shift by the whole width is poison, so an unknown one goes in two steps.
  bool is_known = value_is_constant(l->fn, amount);
  ValueId rest = make_binary(l, OP_SUB, make_int(l, type_id(l, high), width - !is_known), amount);
  kept = make_binary(l, along, kept, amount);
  return make_binary(l, OP_OR, kept,
                     make_binary(l, against, make_with(l, against, other, !is_known), rest));
}

static ValueId apply(Lowering *l, Intrinsic intrinsic, ValueId x) {
  bool is_flagged = intrinsic == INTRINSIC_CTLZ || intrinsic == INTRINSIC_CTTZ;
  return make_intrinsic(l, intrinsic, (ValueId[]){x, make_int(l, TYPE_BOOL, 0)}, 1 + is_flagged);
}

// Exchanges the bits in `mask` with those `distance` above them.
static ValueId swap_bits(Lowering *l, ValueId x, int64_t mask, int64_t distance) {
  ValueId raised = make_with(l, OP_SHL, make_with(l, OP_AND, x, mask), distance);
  return make_binary(l, OP_OR, raised,
                     make_with(l, OP_AND, make_with(l, OP_LSHR, x, distance), mask));
}

static ValueId reverse_word(Lowering *l, Intrinsic intrinsic, ValueId x) {
  if (intrinsic == INTRINSIC_BITREVERSE) {
    x = swap_bits(l, apply(l, INTRINSIC_BSWAP, x), 0x0f0f0f0f, 4);
    return swap_bits(l, swap_bits(l, x, 0x33333333, 2), 0x55555555, 1);
  }
  ValueId eight = make_int(l, TYPE_I32, 8), even = make_with(l, OP_AND, x, 0x00ff00ff);
  even = make_intrinsic(l, INTRINSIC_FSHR, ARGS(even, even, eight));
  ValueId odd =
      make_with(l, OP_AND, make_intrinsic(l, INTRINSIC_FSHL, ARGS(x, x, eight)), 0x00ff00ff);
  return make_binary(l, OP_OR, even, odd);
}

static ValueId on_halves(Lowering *l, Intrinsic intrinsic, ValueId x) {
  uint32_t width = value_width(l, x) / 2;
  TypeId type = type_id(l, x), half = integer_type(l, width);
  ValueId low = make_cast(l, OP_TRUNC, x, half);
  ValueId high = make_cast(l, OP_TRUNC, make_with(l, OP_LSHR, x, width), half);
  if (intrinsic == INTRINSIC_CTLZ) SWAP(ValueId, low, high);
  ValueId first = apply(l, intrinsic, low), second = apply(l, intrinsic, high);
  if (intrinsic == INTRINSIC_BSWAP || intrinsic == INTRINSIC_BITREVERSE) {
    first = make_with(l, OP_SHL, make_cast(l, OP_ZEXT, first, type), width);
    return make_binary(l, OP_OR, first, make_cast(l, OP_ZEXT, second, type));
  }
  ValueId count = make_binary(l, OP_ADD, first, second);
  if (intrinsic != INTRINSIC_CTPOP)
    count = make_select(l, make_compare_with(l, IF_EQUAL, low, 0), count, first);
  return make_cast(l, OP_ZEXT, count, type);
}

// Counts or reverses bits, by way of a width that is a power of two and at least 32.
static ValueId on_bits(Lowering *l, Intrinsic intrinsic, ValueId x) {
  uint32_t width = value_width(l, x), padded = 32;
  while (padded < width) padded *= 2;
  if (width == 16 && intrinsic == INTRINSIC_BSWAP)
    return funnel_shift(l, true, x, x, make_int(l, TYPE_I16, 8));
  if (width == padded)
    return width == 32 ? reverse_word(l, intrinsic, x) : on_halves(l, intrinsic, x);
  TypeId type = integer_type(l, padded);
  ValueId wide = make_cast(l, OP_ZEXT, x, type);
  if (intrinsic == INTRINSIC_CTTZ)
    wide = make_binary(l, OP_OR, wide, make_with(l, OP_SHL, make_int(l, type, 1), width));
  wide = apply(l, intrinsic, wide);
  if (intrinsic == INTRINSIC_CTLZ) wide = make_with(l, OP_SUB, wide, padded - width);
  if (intrinsic == INTRINSIC_BSWAP || intrinsic == INTRINSIC_BITREVERSE)
    wide = make_with(l, OP_LSHR, wide, padded - width);
  return make_cast(l, OP_TRUNC, wide, type_id(l, x));
}

// A result that has wrapped, and whether it had to.
typedef struct {
  ValueId result, overflows;
} Checked;

static Checked checked_product(Lowering *l, Opcode extension, ValueId a, ValueId b) {
  uint32_t width = value_width(l, a);
  TypeId type = integer_type(l, width <= 16 ? 32 : width <= 32 ? 64 : width * 2);
  ValueId wide = make_cast(l, extension, a, type);
  wide = make_binary(l, OP_MUL, wide, make_cast(l, extension, b, type));
  ValueId result = make_cast(l, OP_TRUNC, wide, type_id(l, a));
  return (Checked){
      result, extension == OP_ZEXT
                  ? make_compare_with(l, IF_NOT_EQUAL, make_with(l, OP_LSHR, wide, width), 0)
                  : make_compare(l, IF_NOT_EQUAL, wide, make_cast(l, extension, result, type))};
}

static Checked checked(Lowering *l, Opcode op, bool is_signed, ValueId a, ValueId b) {
  if (op == OP_MUL) return checked_product(l, is_signed ? OP_SEXT : OP_ZEXT, a, b);
  ValueId result = make_binary(l, op, a, b);
  if (op == OP_SHL)
    return (Checked){
        result,
        make_compare(l, IF_NOT_EQUAL, make_binary(l, is_signed ? OP_ASHR : OP_LSHR, result, b), a)};
  if (!is_signed)
    return (Checked){result, op == OP_ADD ? make_compare(l, IF_LESS | AS_UNSIGNED, result, a)
                                          : make_compare(l, IF_LESS | AS_UNSIGNED, a, b)};
  ValueId fell = make_compare(l, IF_LESS, result, a);
  return (Checked){result,
                   make_binary(l, OP_XOR, fell,
                               make_compare_with(l, op == OP_ADD ? IF_LESS : IF_GREATER, b, 0))};
}

static ValueId with_overflow(Lowering *l, Opcode op, bool is_signed) {
  Checked outcome = checked(l, op, is_signed, current_arg(l, 1), current_arg(l, 2));
  return make_pair(l, current_type(l), outcome.result, outcome.overflows);
}

// A signed sum overflows away from zero on the side of its first operand.
static ValueId saturated(Lowering *l, Opcode op, bool is_signed) {
  ValueId a = current_arg(l, 1);
  Checked outcome = checked(l, op, is_signed, a, current_arg(l, 2));
  ValueId bound =
      is_signed ? signed_bound(l, a) : make_int(l, type_id(l, a), op == OP_SUB ? 0 : -1);
  return make_select(l, outcome.overflows, bound, outcome.result);
}

static ValueId three_way(Lowering *l, Predicate signedness) {
  ValueId sides[2];
  for (unsigned i = 0; i < 2; i++) {
    ValueId holds = make_compare(l, (i ? IF_LESS : IF_GREATER) | signedness, current_arg(l, 1),
                                 current_arg(l, 2));
    sides[i] = make_cast(l, OP_ZEXT, holds, TYPE_I32);
  }
  return make_resize(l, OP_SEXT, make_binary(l, OP_SUB, sides[0], sides[1]), current_type(l));
}

ValueId expand_integer_builtin(Lowering *l, Builtin builtin) {
  uint32_t count = inst_at(l->fn, l->before)->arg_count;
  ValueId a = current_arg(l, MIN(1, count - 1)), b = current_arg(l, MIN(2, count - 1));
  switch (builtin) {
  case INTRINSIC_SMIN: return choose_if(l, IF_LESS, a, b);
  case INTRINSIC_SMAX: return choose_if(l, IF_GREATER, a, b);
  case INTRINSIC_UMIN: return choose_if(l, IF_LESS | AS_UNSIGNED, a, b);
  case INTRINSIC_UMAX: return choose_if(l, IF_GREATER | AS_UNSIGNED, a, b);
  case INTRINSIC_ABS:
    b = sign_mask(l, a);
    return make_binary(l, OP_SUB, make_binary(l, OP_XOR, a, b), b);
  case INTRINSIC_FSHL:
  case INTRINSIC_FSHR: return funnel_shift(l, builtin == INTRINSIC_FSHL, a, b, current_arg(l, 3));
  case INTRINSIC_BSWAP:
  case INTRINSIC_BITREVERSE:
  case INTRINSIC_CTPOP:
  case INTRINSIC_CTLZ:
  case INTRINSIC_CTTZ: return on_bits(l, builtin, a);
  case INTRINSIC_SADD_SAT: return saturated(l, OP_ADD, true);
  case INTRINSIC_UADD_SAT: return saturated(l, OP_ADD, false);
  case INTRINSIC_SSUB_SAT: return saturated(l, OP_SUB, true);
  case INTRINSIC_USUB_SAT: return saturated(l, OP_SUB, false);
  case BUILTIN_SSHL_SAT: return saturated(l, OP_SHL, true);
  case BUILTIN_USHL_SAT: return saturated(l, OP_SHL, false);
  case INTRINSIC_SADD_OVERFLOW: return with_overflow(l, OP_ADD, true);
  case INTRINSIC_UADD_OVERFLOW: return with_overflow(l, OP_ADD, false);
  case INTRINSIC_SSUB_OVERFLOW: return with_overflow(l, OP_SUB, true);
  case INTRINSIC_USUB_OVERFLOW: return with_overflow(l, OP_SUB, false);
  case INTRINSIC_SMUL_OVERFLOW: return with_overflow(l, OP_MUL, true);
  case INTRINSIC_UMUL_OVERFLOW: return with_overflow(l, OP_MUL, false);
  case BUILTIN_SCMP: return three_way(l, 0);
  case BUILTIN_UCMP: return three_way(l, AS_UNSIGNED);
  case BUILTIN_POINTER_MASK:
    a = make_bits(l, a);
    return make_from_bits(l, make_binary(l, OP_AND, a, make_resize(l, OP_ZEXT, b, TYPE_I32)),
                          current_type(l));
  default: return NONE;
  }
}
