#include "ir/fold.h"
#include <math.h>

// An operation's constant operands, and where its result goes.
typedef struct {
  UnsignedWide a, b, result;
  uint32_t from_width, to_width;
  uint16_t flags;
} Fold;

ValueId writable_constant(Function *fn, TypeId type, uint64_t bits) {
  bool is_allowed =
      fn->flags & FUNCTION_NEVER_WRITTEN || fn->module->language->can_write_constant(type, bits);
  return is_allowed ? value_constant(fn, type, bits) : NONE;
}

static bool give(Fold *fold, UnsignedWide result, bool is_exact) {
  fold->result = wide_low_bits(result, fold->to_width);
  return is_exact || !(fold->flags & FLAG_EXACT);
}

// Whether `fold->result` is not the true one, with the operands taken as unsigned.
static bool wrapped_as_unsigned(Opcode op, const Fold *fold) {
  UnsignedWide a = fold->a, b = fold->b, result = fold->result;
  switch (op) {
  case OP_ADD: return result < a;
  case OP_SUB: return a < b;
  case OP_MUL: return a && result / a != b;
  case OP_SHL: return result >> b != a;
  default: return result != a;
  }
}

static bool quotient_overflows(Wide x, Wide y, uint32_t width) {
  return y == -1 && x == wide_sign_extend((UnsignedWide)1 << (width - 1), width);
}

static bool wrapped_as_signed(Opcode op, const Fold *fold) {
  uint32_t width = fold->from_width;
  Wide x = wide_sign_extend(fold->a, width), y = wide_sign_extend(fold->b, width);
  Wide result = wide_sign_extend(fold->result, fold->to_width);
  switch (op) {
  case OP_ADD: return (x < 0) == (y < 0) && (x < 0) != (result < 0);
  case OP_SUB: return (x < 0) != (y < 0) && (x < 0) != (result < 0);
  case OP_MUL: return x && (quotient_overflows(result, x, width) || result / x != y);
  case OP_SHL: return result >> fold->b != x;
  default: return result != x;
  }
}

// False if a promise not to wrap is broken.
static bool wrap(Opcode op, Fold *fold, UnsignedWide result) {
  return give(fold, result, true) && !(fold->flags & FLAG_NUW && wrapped_as_unsigned(op, fold)) &&
         !(fold->flags & FLAG_NSW && wrapped_as_signed(op, fold));
}

static bool fold_integers(Opcode op, Fold *fold) {
  uint32_t width = fold->from_width;
  UnsignedWide a = fold->a, b = fold->b;
  Wide x = wide_sign_extend(a, width), y = wide_sign_extend(b, width);
  bool overflows = quotient_overflows(x, y, width);
  switch (op) {
  case OP_ADD: return wrap(op, fold, a + b);
  case OP_SUB: return wrap(op, fold, a - b);
  case OP_MUL: return wrap(op, fold, a * b);
  case OP_DIV: return b && give(fold, overflows ? x : x / y, true);
  case OP_SDIV: return b && !overflows && give(fold, x / y, x % y == 0);
  case OP_SREM: return b && !overflows && give(fold, x % y, true);
  case OP_UDIV: return b && give(fold, a / b, a % b == 0);
  case OP_UREM: return b && give(fold, a % b, true);
  case OP_AND: return give(fold, a & b, true);
  case OP_OR: return give(fold, a | b, !(a & b));
  case OP_XOR: return give(fold, a ^ b, true);
  case OP_NOT: return give(fold, ~a, true);
  case OP_SHL: return b < width && wrap(op, fold, a << b);
  case OP_LSHR: return b < width && give(fold, a >> b, a >> b << b == a);
  case OP_ASHR: return b < width && give(fold, x >> b, a >> b << b == a);
  case OP_TRUNC: return wrap(op, fold, a);
  case OP_ZEXT: return give(fold, a, x >= 0);
  case OP_SEXT: return give(fold, x, true);
  case OP_CHAR_TO_INT: return give(fold, a, true);
  case OP_INT_TO_CHAR: return a <= 0x10ffff && (a < 0xd800 || a > 0xdfff) && give(fold, a, true);
  default: return false;
  }
}

bool evaluate_operation(Opcode op, uint64_t a, uint64_t b, uint32_t from_width, uint32_t to_width,
                        uint64_t *result) {
  Fold fold = {a, b, .from_width = from_width, .to_width = to_width};
  bool is_defined = fold_integers(op, &fold);
  *result = (uint64_t)fold.result;
  return is_defined;
}

// A NaN's sign and payload depend on the machine, so none is ever made here. A float's sum,
// product or quotient is the same when it is rounded to a double first.
static bool give_float(Fold *fold, double result) {
  fold->result = double_to_bits(fold->to_width == 32 ? (float)result : result);
  return !isnan(result);
}

static bool float_to_integer(Fold *fold, double number, bool is_signed) {
  double whole = trunc(number), bound = ldexp(1, (int)fold->to_width - is_signed);
  if (!(whole < bound && whole >= (is_signed ? -bound : 0))) return false;
  return give(fold, is_signed ? (UnsignedWide)(Wide)whole : (UnsignedWide)whole, true);
}

static bool reinterpret_float(Fold *fold, double number) {
  float narrow = (float)number;
  uint32_t narrow_bits;
  memcpy(&narrow_bits, &narrow, sizeof narrow);
  return !isnan(number) && give(fold, fold->from_width == 32 ? narrow_bits : fold->a, true);
}

static bool fold_floats(Opcode op, Fold *fold, TypeKind result) {
  double a = double_from_bits((uint64_t)fold->a), b = double_from_bits((uint64_t)fold->b);
  switch (op) {
  case OP_FADD: return give_float(fold, a + b);
  case OP_FSUB: return give_float(fold, a - b);
  case OP_FMUL: return give_float(fold, a * b);
  case OP_FDIV: return give_float(fold, a / b);
  case OP_FREM: return give_float(fold, fmod(a, b));
  case OP_FNEG: return give_float(fold, -a);
  case OP_FPTRUNC:
  case OP_FPEXT: return give_float(fold, a);
  case OP_FPTOSI: return float_to_integer(fold, a, true);
  case OP_FPTOUI: return float_to_integer(fold, a, false);
  case OP_BITCAST:
  case OP_FLOAT_TO_BITS: return result == KIND_INTEGER && reinterpret_float(fold, a);
  default: return false;
  }
}

static bool integer_to_float(Opcode op, Fold *fold) {
  Wide as_signed = wide_sign_extend(fold->a, fold->from_width);
  bool is_narrow = fold->to_width == 32;
  uint32_t narrow_bits = (uint32_t)fold->a;
  float narrow;
  memcpy(&narrow, &narrow_bits, sizeof narrow);
  switch (op) {
  case OP_SITOFP: return give_float(fold, is_narrow ? (float)as_signed : (double)as_signed);
  case OP_UITOFP:
    return (as_signed >= 0 || !(fold->flags & FLAG_EXACT)) &&
           give_float(fold, is_narrow ? (float)fold->a : (double)fold->a);
  case OP_BITCAST:
  case OP_BITS_TO_FLOAT:
    return give_float(fold, is_narrow ? narrow : double_from_bits((uint64_t)fold->a));
  default: return false;
  }
}

bool compare_integers(Predicate predicate, UnsignedWide a, UnsignedWide b, uint32_t width) {
  bool less =
      predicate & AS_UNSIGNED ? a < b : wide_sign_extend(a, width) < wide_sign_extend(b, width);
  return predicate & (a == b ? IF_EQUAL : less ? IF_LESS : IF_GREATER);
}

static bool compare(const Inst *inst, const Fold *fold) {
  if (inst->op != OP_FCMP)
    return compare_integers(inst->detail, fold->a, fold->b, fold->from_width);
  double a = double_from_bits((uint64_t)fold->a), b = double_from_bits((uint64_t)fold->b);
  return inst->detail & (a == b ? IF_EQUAL : a < b ? IF_LESS : a > b ? IF_GREATER : IF_UNORDERED);
}

// Whether a constant of this type can be held as bits.
static bool has_constants(TypeId id, const Type *type) {
  return id == TYPE_F32 || id == TYPE_F64 || id == TYPE_CHAR ||
         (type->kind == KIND_INTEGER && type->bits <= WIDEST_CONSTANT);
}

// Where types are checked only at run time, an operation on the wrong ones must stay to fault.
static bool types_fit(Opcode op, TypeId from, TypeId to) {
  switch (op) {
  case OP_AND:
  case OP_OR:
  case OP_NOT: return from == TYPE_BOOL && to == from;
  case OP_ICMP: return from == TYPE_I64 && to == TYPE_BOOL;
  case OP_FCMP: return from == TYPE_F64 && to == TYPE_BOOL;
  case OP_FADD:
  case OP_FSUB:
  case OP_FMUL:
  case OP_FDIV: return from == TYPE_F64 && to == from;
  default: return from == TYPE_I64 && to == from && !opcode_is(op, TRAIT_CAST | TRAIT_COMPARISON);
  }
}

static ValueId fold_constants(Function *fn, const Inst *inst, ValueId first, ValueId last,
                              Fold fold) {
  TypeId from_id = value_at(fn, first)->type, to_id = value_at(fn, inst->dest)->type;
  const Type *from = function_type_at(fn, from_id), *to = function_type_at(fn, to_id);
  if (!has_constants(to_id, to) || value_at(fn, last)->type != from_id) return NONE;
  if (fn->flags & FUNCTION_DYNAMIC && !types_fit(inst->op, from_id, to_id)) return NONE;
  bool has_floats = from->kind == KIND_FLOAT || to->kind == KIND_FLOAT;
  if (has_floats && fn->flags & FUNCTION_STRICT_FLOAT) return NONE;
  fold.from_width = from->bits ? from->bits : 64; // a pointer or a character has none
  fold.to_width = to->bits ? to->bits : 64;
  bool known;
  if (inst_is(inst, TRAIT_COMPARISON))
    known = give(&fold, compare(inst, &fold), true);
  else if (from->kind == KIND_POINTER)
    known = inst->op == OP_PTRTOINT;
  else if (from->kind == KIND_FLOAT)
    known = fold_floats(inst->op, &fold, to->kind);
  else
    known = has_floats ? integer_to_float(inst->op, &fold) : fold_integers(inst->op, &fold);
  if (!known) return NONE;
  return to->bits > 64 ? value_wide_constant(fn, to_id, fold.result)
                       : writable_constant(fn, to_id, (uint64_t)fold.result);
}

// The operand that decides the result whatever the other one is, or NONE.
static ValueId absorbing_operand(const Function *fn, Opcode op, const ValueId *args) {
  if (op != OP_AND && op != OP_MUL && op != OP_OR) return NONE;
  uint64_t absorbing = op == OP_OR ? low_bits(UINT64_MAX, value_type(fn, args[0])->bits) : 0;
  return value_equals(fn, args[0], absorbing)   ? args[0]
         : value_equals(fn, args[1], absorbing) ? args[1]
                                                : NONE;
}

ValueId fold_operation(Function *fn, const Inst *inst, const ValueId *args) {
  if (inst->op == OP_FREEZE) return value_is_constant(fn, args[0]) ? args[0] : NONE;
  if (inst->op == OP_CALL) return fold_intrinsic(fn, inst, args);
  uint32_t count = opcode_table[inst->op].operands;
  if (!inst_is(inst, TRAIT_EXPRESSION) || count > 2) return NONE;
  ValueId first = args[0], last = args[count - 1];
  UnsignedWide a, b;
  if (value_wide_bits(fn, first, &a) && value_wide_bits(fn, last, &b))
    return fold_constants(fn, inst, first, last, (Fold){a, b, .flags = inst->flags});
  bool has_poison =
      value_at(fn, first)->kind == VALUE_POISON || value_at(fn, last)->kind == VALUE_POISON;
  if (has_poison && !inst->effects)
    return value_undefined(fn, value_at(fn, inst->dest)->type, VALUE_POISON);
  return fn->flags & FUNCTION_DYNAMIC ? NONE : absorbing_operand(fn, inst->op, args);
}

uint32_t successor_taken(const Function *fn, const Inst *terminator, ValueId constant) {
  if (terminator->op != OP_SWITCH) return !value_at(fn, constant)->bits;
  for (uint32_t i = 1; i < terminator->arg_count; i++)
    if (inst_arg(terminator, i) == constant) return i;
  return 0;
}
