// Intrinsics on floats.
#include "pass/lower/builtins.h"
#include <math.h>

static ValueId is_nan(Lowering *l, ValueId x) { return make_compare(l, IF_UNORDERED, x, x); }

static ValueId bit_at(Lowering *l, ValueId bits, uint32_t place) {
  return make_with(l, OP_SHL, make_int(l, type_id(l, bits), 1), place);
}

static ValueId magnitude_bits(Lowering *l, ValueId x) {
  ValueId bits = make_bits(l, x);
  return make_binary(l, OP_AND, bits,
                     make_with(l, OP_SUB, bit_at(l, bits, value_width(l, x) - 1), 1));
}

static ValueId with_sign_of(Lowering *l, ValueId x, ValueId model) {
  ValueId sign = make_bits(l, model);
  sign = make_binary(l, OP_AND, sign, bit_at(l, sign, value_width(l, x) - 1));
  return make_from_bits(l, make_binary(l, OP_OR, magnitude_bits(l, x), sign), type_id(l, x));
}

// A NaN wins, and -0 is less than 0.
static ValueId extreme(Lowering *l, bool is_least, ValueId a, ValueId b) {
  ValueId a_bits = make_bits(l, a);
  ValueId tie = make_from_bits(
      l, make_binary(l, is_least ? OP_OR : OP_AND, a_bits, make_bits(l, b)), type_id(l, a));
  ValueId result = make_select(l, make_compare(l, is_least ? IF_LESS : IF_GREATER, a, b), a, b);
  result = make_select(l, make_compare(l, IF_EQUAL, a, b), tie, result);
  return make_select(l, is_nan(l, a), a, result);
}

// A NaN loses.
static ValueId extreme_number(Lowering *l, bool is_least, ValueId a, ValueId b) {
  ValueId result = make_named_intrinsic(l, is_least ? "minimum" : "maximum", a, b);
  result = make_select(l, is_nan(l, b), a, result);
  return make_select(l, is_nan(l, a), b, result);
}

static ValueId saturating_conversion(Lowering *l, bool is_signed, ValueId x) {
  TypeId type = current_type(l);
  if (value_width(l, x) == 16) x = make_cast(l, OP_FPEXT, x, TYPE_F32);
  uint32_t magnitude = described(l, type)->bits - is_signed;
  ValueId least =
      is_signed ? make_with(l, OP_SHL, make_int(l, type, 1), magnitude) : make_int(l, type, 0);
  ValueId result = make_cast(l, is_signed ? OP_FPTOSI : OP_FPTOUI, x, type);
  ValueId low = make_float(l, type_id(l, x), is_signed ? -ldexp(1, (int)magnitude) : 0);
  result = make_select(l, make_compare(l, IF_GREATER | IF_EQUAL, x, low), result, least);
  ValueId is_high = make_compare(l, IF_GREATER | IF_EQUAL, x,
                                 make_float(l, type_id(l, x), ldexp(1, (int)magnitude)));
  result = make_select(l, is_high, make_with(l, OP_XOR, least, -1), result);
  return is_signed ? make_select(l, is_nan(l, x), make_int(l, type, 0), result) : result;
}

// Each class is a range of magnitudes. `classes` has the bits of llvm.is.fpclass.
static ValueId is_in_class(Lowering *l, ValueId x, uint64_t classes) {
  static const struct {
    uint16_t positive, negative;
  } kinds[] = {{0x40, 0x20}, {0x80, 0x10}, {0x100, 0x8}, {0x200, 0x4}, {0x1, 0x1}, {0x2, 0x2}};
  uint32_t width = value_width(l, x);
  uint32_t fraction = width == 16 ? 10 : width == 32 ? 23 : width == 64 ? 52 : 112;
  ValueId bits = magnitude_bits(l, x), least_normal = bit_at(l, bits, fraction),
          end = bit_at(l, bits, width - 1);
  ValueId infinity = make_binary(l, OP_SUB, end, least_normal), bounds[COUNT_OF(kinds) + 1];
  bounds[0] = make_int(l, type_id(l, bits), 0);
  bounds[1] = bit_at(l, bits, 0);
  bounds[2] = least_normal;
  bounds[3] = infinity;
  bounds[4] = make_with(l, OP_ADD, infinity, 1);
  bounds[5] = make_binary(l, OP_ADD, infinity, bit_at(l, bits, fraction - 1));
  bounds[6] = end;
  ValueId result = make_int(l, TYPE_BOOL, 0);
  for (size_t first = 0, next; first < COUNT_OF(kinds); first = next) {
    bool positive = classes & kinds[first].positive, negative = classes & kinds[first].negative;
    for (next = first + 1; next < COUNT_OF(kinds) &&
                           !!(classes & kinds[next].positive) == positive &&
                           !!(classes & kinds[next].negative) == negative;)
      next++;
    if (!positive && !negative) continue;
    ValueId offset =
        make_binary(l, OP_SUB, positive && negative ? bits : make_bits(l, x), bounds[first]);
    if (!positive) offset = make_binary(l, OP_XOR, offset, end);
    ValueId span = make_binary(l, OP_SUB, bounds[next], bounds[first]);
    result = make_binary(l, OP_OR, result, make_compare(l, IF_LESS | AS_UNSIGNED, offset, span));
  }
  return result;
}

// The function of libm that the intrinsic at hand is named after.
static ValueId call_namesake(Lowering *l, TypeId result, const ValueId *args, uint32_t count) {
  Str name = inst_callee(l->fn, inst_at(l->fn, l->before))->name;
  const char *begin = name.at + strlen("llvm."), *end = begin;
  while (end < name.at + name.length && *end != '.') end++;
  return make_math_call(l, str_between(begin, end), result, args, count);
}

static ValueId call_with_same_arguments(Lowering *l) {
  enum { MOST_ARGUMENTS = 3 };
  ValueId args[MOST_ARGUMENTS];
  uint32_t count = MIN(inst_at(l->fn, l->before)->arg_count - 1, MOST_ARGUMENTS);
  for (uint32_t i = 0; i < count; i++) args[i] = current_arg(l, i + 1);
  return call_namesake(l, current_type(l), args, count);
}

static ValueId call_for_two_results(Lowering *l, ValueId x) {
  const Type *pair = described(l, current_type(l));
  if (pair->kind != KIND_STRUCT || pair->count != 2 || value_width(l, x) == 16) return NONE;
  const Type *second = described(l, pair->fields[1]);
  Place slot = make_slot(l, second->size, second->alignment);
  ValueId first = call_namesake(l, type_id(l, x), ARGS(x, slot.pointer));
  return make_pair(l, current_type(l), first, make_load(l, slot, 0, pair->fields[1]));
}

static ValueId integer_power(Lowering *l, ValueId x, ValueId exponent) {
  TypeId type = type_id(l, x);
  uint32_t width = value_width(l, x);
  if (width == 16) x = make_cast(l, OP_FPEXT, x, TYPE_F32);
  Str name = width <= 32 ? STR("__powisf2") : width == 64 ? STR("__powidf2") : STR("__powitf2");
  ValueId power = make_library_call(l, name, INTRINSIC_NONE, 0, type_id(l, x),
                                    ARGS(x, make_resize(l, OP_SEXT, exponent, TYPE_I32)));
  return make_cast(l, OP_FPTRUNC, power, type);
}

ValueId expand_float_builtin(Lowering *l, Builtin builtin) {
  uint32_t count = inst_at(l->fn, l->before)->arg_count;
  ValueId a = current_arg(l, MIN(1, count - 1)), b = current_arg(l, MIN(2, count - 1));
  TypeId type = current_type(l);
  if (builtin == BUILTIN_FROM_HALF)
    return make_cast(l, OP_FPEXT,
                     make_library_call(l, STR("__extendhfsf2"), INTRINSIC_NONE, 0, TYPE_F32,
                                       ARGS(make_cast(l, OP_ZEXT, a, TYPE_I32))),
                     type);
  if (value_type(l->fn, a)->kind != KIND_FLOAT) return NONE;
  switch (builtin) {
  case INTRINSIC_FABS: return make_from_bits(l, magnitude_bits(l, a), type);
  case INTRINSIC_COPYSIGN: return with_sign_of(l, a, b);
  case INTRINSIC_FMULADD:
    return make_binary(l, OP_FADD, make_binary(l, OP_FMUL, a, b), current_arg(l, 3));
  case BUILTIN_CANONICALIZE: return make_binary(l, OP_FMUL, a, make_float(l, type, 1));
  case BUILTIN_MINIMUM:
  case BUILTIN_MAXIMUM: return extreme(l, builtin == BUILTIN_MINIMUM, a, b);
  case INTRINSIC_MINNUM:
  case BUILTIN_MINIMUM_NUMBER: return extreme_number(l, true, a, b);
  case INTRINSIC_MAXNUM:
  case BUILTIN_MAXIMUM_NUMBER: return extreme_number(l, false, a, b);
  case BUILTIN_FPTOSI_SAT:
  case BUILTIN_FPTOUI_SAT: return saturating_conversion(l, builtin == BUILTIN_FPTOSI_SAT, a);
  case BUILTIN_FLOAT_CLASS: return is_in_class(l, a, value_at(l->fn, b)->bits);
  case BUILTIN_TO_HALF: return make_half_bits(l, a);
  case BUILTIN_ROUND_EVEN: return make_math_call(l, STR("rint"), type, &a, 1);
  case BUILTIN_POWI: return integer_power(l, a, b);
  case BUILTIN_SINCOS:
    b = make_math_call(l, STR("sin"), type_id(l, a), &a, 1);
    return make_pair(l, type, b, make_math_call(l, STR("cos"), type_id(l, a), &a, 1));
  case BUILTIN_FREXP:
  case BUILTIN_MODF: return call_for_two_results(l, a);
  case INTRINSIC_SQRT:
  case INTRINSIC_FLOOR:
  case INTRINSIC_CEIL:
  case INTRINSIC_FTRUNC:
  case INTRINSIC_RINT:
  case INTRINSIC_NEARBYINT:
  case INTRINSIC_ROUND:
  case INTRINSIC_FMA:
  case BUILTIN_MATH: return call_with_same_arguments(l);
  default: return NONE;
  }
}
