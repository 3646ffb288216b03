// The functions of <math.h>, and the intrinsics that stand for them where errno does not matter.
#include "pass/edit/emit.h"
#include "pass/value/library_call.h"
#include <math.h>

// Its name for doubles: "pow" for pow, powf and llvm.pow.f32. Empty if its types are not all the
// same float or double.
static Str math_name(const LibraryCall *call) {
  Str name = call->name;
  for (uint32_t i = 0; i < call->arg_count; i++)
    if (value_at(call->fn, call->args[i])->type != call->type) return (Str){0};
  if (call->type != TYPE_F32 && call->type != TYPE_F64) return (Str){0};
  size_t around = strlen("llvm.") + strlen(".f32");
  if (str_starts_with(name, STR("llvm.")) && name.length > around)
    return (Str){name.at + strlen("llvm."), name.length - around};
  if (call->type == TYPE_F64) return name;
  return name.length && name.at[--name.length] == 'f' ? name : (Str){0};
}

// NaN for a function that is not known.
static double evaluate(Str name, const double *args, uint32_t count) {
#define UNARY(function)                                                                            \
  if (count == 1 && str_equal(name, STR(#function))) return function(args[0])
  UNARY(sqrt);
  UNARY(exp);
  UNARY(exp2);
  UNARY(log);
  UNARY(log2);
  UNARY(log10);
  UNARY(sin);
  UNARY(cos);
  UNARY(tan);
  UNARY(asin);
  UNARY(acos);
  UNARY(atan);
#undef UNARY
  if (count == 2 && str_equal(name, STR("pow"))) return pow(args[0], args[1]);
  return count == 2 && str_equal(name, STR("atan2")) ? atan2(args[0], args[1]) : NAN;
}

// Only a result that is neither zero, tiny nor infinite is sure to have left errno alone.
static ValueId fold_constants(const LibraryCall *call, Str name) {
  double args[COUNT_OF(call->args)] = {0};
  for (uint32_t i = 0; i < call->arg_count; i++) {
    if (!value_is_constant(call->fn, call->args[i])) return NONE;
    args[i] = double_from_bits(value_at(call->fn, call->args[i])->bits);
  }
  double result = evaluate(name, args, call->arg_count);
  if (!(call->type == TYPE_F32 ? isnormal((float)result) : isnormal(result))) return NONE;
  return value_constant(call->fn, call->type,
                        double_to_bits(call->type == TYPE_F32 ? (float)result : result));
}

static ValueId fold_power(const LibraryCall *call) {
  Function *fn = call->fn;
  Emitter at = {fn, call->id};
  ValueId base = call->args[0], exponent = call->args[1];
  if (value_equals(fn, exponent, double_to_bits(1))) return base;
  if (value_equals(fn, exponent, double_to_bits(2)))
    return emit_binary(at, OP_FMUL, base, base, NONE);
  if (!value_equals(fn, exponent, double_to_bits(-1))) return NONE;
  return emit_binary(at, OP_FDIV, value_constant(fn, call->type, double_to_bits(1)), base, NONE);
}

ValueId fold_math_call(const LibraryCall *call) {
  Str name = math_name(call);
  if (!name.length || call->fn->flags & FUNCTION_STRICT_FLOAT) return NONE;
  ValueId constant = fold_constants(call, name);
  if (constant != NONE || call->arg_count != 2 || !str_equal(name, STR("pow"))) return constant;
  return fold_power(call);
}
