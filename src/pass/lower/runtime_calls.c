// Arithmetic that the machine lacks. Wide divisions and fp128 go to compiler-rt and libm, and a
// half is worked on as a float.
#include "pass/lower/builtins.h"
#include <math.h>

enum { HALF = 16, QUAD = 128 };

static uint32_t lane_width(const Lowering *l, ValueId value) {
  const Type *type = value_type(l->fn, value);
  return type->kind == KIND_VECTOR ? described(l, type->element)->bits : type->bits;
}

static bool is_soft(uint32_t float_width) { return float_width == HALF || float_width == QUAD; }

// FLAG_PINNED marks a conversion whose operand has been brought into range.
bool needs_runtime(const Lowering *l, const Inst *inst) {
  switch (inst->op) {
  case OP_FREM: return true;
  case OP_SDIV:
  case OP_UDIV:
  case OP_SREM:
  case OP_UREM: return lane_width(l, inst->dest) > 64;
  case OP_FADD:
  case OP_FSUB:
  case OP_FMUL:
  case OP_FDIV:
  case OP_FNEG:
  case OP_FCMP: return is_soft(lane_width(l, inst_arg(inst, 0)));
  case OP_FPEXT:
  case OP_FPTRUNC:
    return is_soft(lane_width(l, inst_arg(inst, 0))) || is_soft(lane_width(l, inst->dest));
  case OP_SITOFP:
  case OP_UITOFP:
    return lane_width(l, inst_arg(inst, 0)) > 64 || is_soft(lane_width(l, inst->dest));
  case OP_FPTOSI:
  case OP_FPTOUI:
    return is_soft(lane_width(l, inst_arg(inst, 0))) || lane_width(l, inst->dest) > 64 ||
           (!l->target->saturates && !(inst->flags & FLAG_PINNED));
  default: return false;
  }
}

// GCC's names for the modes: "sf" and "si" have 32 bits, for instance.
static char mode(uint32_t width) {
  return width == HALF ? 'h' : width == 32 ? 's' : width == 64 ? 'd' : 't';
}

PRINTF_LIKE(5, 6)
static ValueId call(Lowering *l, TypeId result, const ValueId *args, uint32_t count,
                    const char *format, ...) {
  Out name = out_to_memory(l->scratch);
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(&name, format, arguments);
  va_end(arguments);
  bool takes_pointer = value_type(l->fn, args[count - 1])->kind == KIND_POINTER;
  return make_library_call(l, out_text(&name), INTRINSIC_NONE, takes_pointer ? EFFECT_WRITES : 0,
                           result, args, count);
}

static bool is_half(const Type *type) { return type->kind == KIND_FLOAT && type->bits == HALF; }

static ValueId promoted(Lowering *l, ValueId x) {
  return is_half(value_type(l->fn, x)) ? make_cast(l, OP_FPEXT, x, TYPE_F32) : x;
}

ValueId make_math_call(Lowering *l, Str name, TypeId result, const ValueId *args, uint32_t count) {
  ValueId *wide = NEW_ARRAY(l->scratch, ValueId, count);
  for (uint32_t i = 0; i < count; i++) wide[i] = promoted(l, args[i]);
  uint32_t width = value_width(l, wide[0]);
  ValueId value = call(l, is_half(described(l, result)) ? TYPE_F32 : result, wide, count, "%.*s%s",
                       STR_ARGS(name),
                       width == 32     ? "f"
                       : width == QUAD ? "l"
                                       : "");
  return make_cast(l, OP_FPTRUNC, value, result);
}

ValueId make_float(Lowering *l, TypeId type, double number) {
  uint32_t width = described(l, type)->bits;
  if (width == 32) return value_constant(l->fn, type, double_to_bits((float)number));
  return make_cast(l, width == HALF ? OP_FPTRUNC : OP_FPEXT,
                   value_constant(l->fn, TYPE_F64, double_to_bits(number)), type);
}

ValueId make_half_bits(Lowering *l, ValueId x) {
  return make_cast(l, OP_TRUNC, call(l, TYPE_I32, &x, 1, "__trunc%cfhf2", mode(value_width(l, x))),
                   TYPE_I16);
}

// The one of 32, 64 and 128 bits that holds this integer type.
static TypeId runtime_integer(Lowering *l, TypeId type) {
  uint32_t width = described(l, type)->bits;
  if (width > QUAD)
    lowering_refuse(l, "`%s` at over 128 bits", opcode_name(inst_at(l->fn, l->before)->op));
  return integer_type(l, width <= 32 ? 32 : width <= 64 ? 64 : QUAD);
}

// Debian's compiler-rt has remainders that its C library cannot link, so only quotients are asked
// for.
static ValueId divide(Lowering *l, Opcode op, ValueId a, ValueId b) {
  bool is_signed = op == OP_SDIV || op == OP_SREM;
  TypeId type = runtime_integer(l, current_type(l));
  a = make_cast(l, is_signed ? OP_SEXT : OP_ZEXT, a, type);
  b = make_cast(l, is_signed ? OP_SEXT : OP_ZEXT, b, type);
  ValueId result = call(l, type, ARGS(a, b), "__%sdivti3", is_signed ? "" : "u");
  if (op == OP_SREM || op == OP_UREM)
    result = make_binary(l, OP_SUB, a, make_binary(l, OP_MUL, result, b));
  return make_cast(l, OP_TRUNC, result, current_type(l));
}

// Each function gives a number that stands to zero as its name says, if the operands do.
static ValueId compare_quads(Lowering *l, Predicate predicate, ValueId a, ValueId b) {
  static const char *const names[] = {[IF_EQUAL] = "eq",
                                      [IF_GREATER] = "gt",
                                      [IF_GREATER | IF_EQUAL] = "ge",
                                      [IF_LESS] = "lt",
                                      [IF_LESS | IF_EQUAL] = "le"};
  bool is_negated = predicate & IF_UNORDERED;
  if (is_negated) predicate = predicate_negated(OP_FCMP, predicate);
  ValueId result = make_int(l, TYPE_BOOL, 0);
  if ((predicate & IF_NOT_EQUAL) == IF_NOT_EQUAL) {
    result = make_compare_with(l, IF_EQUAL, call(l, TYPE_I32, ARGS(a, b), "__unordtf2"), 0);
    if (!(predicate & IF_EQUAL))
      result = make_binary(
          l, OP_AND, result,
          make_compare_with(l, IF_NOT_EQUAL, call(l, TYPE_I32, ARGS(a, b), "__netf2"), 0));
  } else if (predicate) {
    result = make_compare_with(l, predicate,
                               call(l, TYPE_I32, ARGS(a, b), "__%stf2", names[predicate]), 0);
  }
  return make_with(l, OP_XOR, result, is_negated);
}

static ValueId change_precision(Lowering *l, ValueId x, TypeId type) {
  uint32_t from = value_width(l, x), to = described(l, type)->bits;
  if (to == HALF) return make_from_bits(l, make_half_bits(l, x), type);
  if (from == HALF)
    return make_cast(
        l, OP_FPEXT,
        call(l, TYPE_F32, ARGS(make_cast(l, OP_ZEXT, make_bits(l, x), TYPE_I32)), "__extendhfsf2"),
        type);
  return call(l, type, &x, 1, "__%s%cf%cf2", from < to ? "extend" : "trunc", mode(from), mode(to));
}

// A float has so many more bits than a half that rounding twice does no harm.
static ValueId to_float(Lowering *l, Opcode op, ValueId x, TypeId type) {
  if (is_half(described(l, type)))
    return make_cast(l, OP_FPTRUNC, make_cast(l, op, x, TYPE_F32), type);
  x = make_cast(l, op == OP_SITOFP ? OP_SEXT : OP_ZEXT, x, runtime_integer(l, type_id(l, x)));
  return call(l, type, &x, 1, "__float%s%ci%cf", op == OP_SITOFP ? "" : "un",
              mode(value_width(l, x)), mode(described(l, type)->bits));
}

// Out of range the result is only poison, and the machine's conversion would trap.
static ValueId into_range(Lowering *l, Opcode op, ValueId x, uint32_t width) {
  TypeId type = type_id(l, x);
  if (op == OP_FPTOSI) {
    double bound = ldexp(1, (int)width - 1);
    ValueId fits = make_compare(l, IF_LESS, make_intrinsic(l, INTRINSIC_FABS, &x, 1),
                                make_float(l, type, bound));
    return make_select(l, fits, x, make_float(l, type, -bound));
  }
  ValueId zero = make_float(l, type, 0),
          fits = make_compare(l, IF_LESS, x, make_float(l, type, ldexp(1, (int)width)));
  return make_select(l, make_binary(l, OP_AND, fits, make_compare(l, IF_GREATER, x, zero)), x,
                     zero);
}

static ValueId to_integer(Lowering *l, Opcode op, ValueId x, TypeId type) {
  if (value_width(l, x) == HALF) return make_cast(l, op, promoted(l, x), type);
  TypeId whole = runtime_integer(l, type);
  uint32_t width = described(l, whole)->bits;
  if (width == QUAD || value_width(l, x) == QUAD)
    return make_cast(l, OP_TRUNC,
                     call(l, whole, &x, 1, "__fix%s%cf%ci", op == OP_FPTOSI ? "" : "uns",
                          mode(value_width(l, x)), mode(width)),
                     type);
  if (whole != type) op = OP_FPTOSI; // which is the cheaper, and has room for all of a narrow type
  Inst *inst = inst_at(
      l->fn, inst_emit(l->fn, l->before, op, whole, NONE, ARGS(into_range(l, op, x, width))));
  inst->flags = FLAG_PINNED;
  return make_cast(l, OP_TRUNC, inst->dest, type);
}

ValueId expand_with_runtime(Lowering *l) {
  Inst inst = *inst_at(l->fn, l->before);
  TypeId type = current_type(l);
  ValueId a = current_arg(l, 0), b = current_arg(l, inst.arg_count - 1);
  switch (inst.op) {
  case OP_SDIV:
  case OP_UDIV:
  case OP_SREM:
  case OP_UREM: return divide(l, inst.op, a, b);
  case OP_FREM: return make_math_call(l, STR("fmod"), type, ARGS(a, b));
  case OP_FNEG:
    a = make_bits(l, a);
    return make_from_bits(
        l,
        make_binary(l, OP_XOR, a,
                    make_with(l, OP_SHL, make_int(l, type_id(l, a), 1), value_width(l, a) - 1)),
        type);
  case OP_FPEXT:
  case OP_FPTRUNC: return change_precision(l, a, type);
  case OP_SITOFP:
  case OP_UITOFP: return to_float(l, inst.op, a, type);
  case OP_FPTOSI:
  case OP_FPTOUI: return to_integer(l, inst.op, a, type);
  default: break;
  }
  if (value_width(l, a) == QUAD)
    return inst.op == OP_FCMP
               ? compare_quads(l, inst.detail, a, b)
               : call(l, type, ARGS(a, b), "__%stf3", opcode_name(inst.op) + strlen("f"));
  a = promoted(l, a);
  b = promoted(l, b);
  return inst.op == OP_FCMP ? make_compare(l, inst.detail, a, b)
                            : make_cast(l, OP_FPTRUNC, make_binary(l, inst.op, a, b), type);
}
