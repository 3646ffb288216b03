// Evaluates the intrinsics that have no effects.
#include "ir/fold.h"
#include <math.h>

static uint64_t reversed(uint64_t bits, uint32_t width) {
  uint64_t result = 0;
  for (uint32_t i = 0; i < width; i++) result = result << 1 | (bits >> i & 1);
  return result;
}

static uint64_t clamped(Wide number, uint32_t width, bool is_signed) {
  Wide least = is_signed ? -((Wide)1 << (width - 1)) : 0, most = least + ((Wide)1 << width) - 1;
  return (uint64_t)MAX(least, MIN(number, most));
}

static uint64_t integer_result(Intrinsic intrinsic, const uint64_t args[3], uint32_t width) {
  uint64_t a = args[0], b = args[1];
  Wide x = sign_extend(a, width), y = sign_extend(b, width);
  UnsignedWide joined = (UnsignedWide)a << width | b;
  switch (intrinsic) {
  case INTRINSIC_SMIN: return x < y ? a : b;
  case INTRINSIC_SMAX: return x > y ? a : b;
  case INTRINSIC_UMIN: return MIN(a, b);
  case INTRINSIC_UMAX: return MAX(a, b);
  case INTRINSIC_ABS: return x < 0 ? -a : a;
  case INTRINSIC_FSHL: return (uint64_t)(joined >> (width - args[2] % width));
  case INTRINSIC_FSHR: return (uint64_t)(joined >> args[2] % width);
  case INTRINSIC_BSWAP: return __builtin_bswap64(a) >> (64 - width);
  case INTRINSIC_BITREVERSE: return reversed(a, width);
  case INTRINSIC_CTPOP: return __builtin_popcountll(a);
  case INTRINSIC_CTLZ: return a ? __builtin_clzll(a) - (64 - width) : width;
  case INTRINSIC_CTTZ: return a ? (uint32_t)__builtin_ctzll(a) : width;
  case INTRINSIC_SADD_SAT: return clamped(x + y, width, true);
  case INTRINSIC_UADD_SAT: return clamped((Wide)a + b, width, false);
  case INTRINSIC_SSUB_SAT: return clamped(x - y, width, true);
  case INTRINSIC_USUB_SAT: return clamped((Wide)a - b, width, false);
  default: assert(intrinsic == INTRINSIC_EXPECT); return a;
  }
}

bool evaluate_intrinsic(Intrinsic intrinsic, const uint64_t args[3], uint32_t width,
                        uint64_t *result) {
  uint64_t poisonous = intrinsic == INTRINSIC_ABS ? (uint64_t)1 << (width - 1) : 0;
  *result = low_bits(integer_result(intrinsic, args, width), width);
  return intrinsic_info(intrinsic).form != TAKES_FLAGGED || !args[1] || args[0] != poisonous;
}

// Only those whose results are exact or correctly rounded, and so the same on every machine.
static double float_result(Intrinsic intrinsic, const uint64_t args[3], bool is_narrow) {
  double a = double_from_bits(args[0]), b = double_from_bits(args[1]),
         c = double_from_bits(args[2]);
  bool has_two_zeros = a == 0 && b == 0;
  switch (intrinsic) {
  case INTRINSIC_FABS: return fabs(a);
  case INTRINSIC_SQRT: return a < 0 ? NAN : is_narrow ? sqrtf((float)a) : sqrt(a);
  case INTRINSIC_FLOOR: return floor(a);
  case INTRINSIC_CEIL: return ceil(a);
  case INTRINSIC_FTRUNC: return trunc(a);
  case INTRINSIC_RINT:
  case INTRINSIC_NEARBYINT: return rint(a);
  case INTRINSIC_ROUND: return round(a);
  case INTRINSIC_COPYSIGN: return copysign(a, b);
  case INTRINSIC_MINNUM: return has_two_zeros || isunordered(a, b) ? NAN : MIN(a, b);
  case INTRINSIC_MAXNUM: return has_two_zeros || isunordered(a, b) ? NAN : MAX(a, b);
  case INTRINSIC_FMA:
  case INTRINSIC_FMULADD: return is_narrow ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
  default: return NAN;
  }
}

ValueId fold_intrinsic(Function *fn, const Inst *call, const ValueId *args) {
  Intrinsic intrinsic = inst_intrinsic(fn, call);
  if (!intrinsic_is_pure(intrinsic) || call->effects || call->dest == NONE ||
      call->arg_count > MOST_FOLDED_OPERANDS)
    return NONE;
  uint64_t bits[3] = {0}, result;
  for (uint32_t i = 1; i < call->arg_count; i++) {
    if (!value_is_constant(fn, args[i])) return NONE;
    bits[i - 1] = value_at(fn, args[i])->bits;
  }
  TypeId id = value_at(fn, call->dest)->type;
  const Type *type = function_type_at(fn, id);
  if (type->kind == KIND_INTEGER)
    return evaluate_intrinsic(intrinsic, bits, type->bits, &result) ? value_constant(fn, id, result)
                                                                    : NONE;
  if (type->kind != KIND_FLOAT || fn->flags & FUNCTION_STRICT_FLOAT) return NONE;
  double number = float_result(intrinsic, bits, id == TYPE_F32);
  return isnan(number) ? NONE : value_constant(fn, id, double_to_bits(number));
}
