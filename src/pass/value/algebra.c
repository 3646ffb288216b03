// No rule adds an instruction, and each holds for every input, NaNs and wrapping included. Where
// a constant costs an instruction of its own, a rule that needs a new one must free another.
#include "pass/value/algebra.h"
#include "analysis/match.h"
#include "ir/fold.h"
#include "pass/value/repacking.h"

typedef struct {
  Function *fn;
  InstId id;
  const uint32_t *uses;
  Opcode op;
  TypeId type; // of the result
  ValueId dest, a, b;
} Site;

static bool dies_here(const Site *site, ValueId operand) { return site->uses[operand] == 1; }

static ValueId constant(const Site *site, uint64_t bits) {
  const Type *type = function_type_at(site->fn, site->type);
  return type->kind == KIND_INTEGER && type->bits <= 64
             ? writable_constant(site->fn, site->type, low_bits(bits, type->bits))
             : NONE;
}

// Makes the instruction `op a b`, if the language has that and the operands could be made.
static ValueId become(const Site *site, Opcode op, uint32_t detail, ValueId a, ValueId b) {
  Function *fn = site->fn;
  if (a == NONE || b == NONE || !fn->module->language->has_operation(op, detail, site->type))
    return NONE;
  inst_rewrite(fn, site->id, op, (ValueId[]){a, b}, opcode_table[op].operands);
  inst_at(fn, site->id)->detail = detail;
  return site->dest;
}

// (x + 1) + 2
static ValueId join_offsets(const Site *site) {
  Function *fn = site->fn;
  if (!value_is_constant(fn, site->b)) return NONE;
  if (value_equals(fn, site->b, 0)) return site->a;
  Offset inner = split_offset(fn, site->a);
  if (inner.base == site->a) return NONE;
  TypeId type = value_at(fn, site->b)->type;
  uint64_t sum =
      low_bits(inner.offset + split_offset(fn, site->dest).offset, value_type(fn, site->b)->bits);
  if (!sum) return inner.base;
  if (!dies_here(site, site->a)) return NONE;
  return become(site, site->op == OP_SUB ? OP_ADD : site->op, 0, inner.base,
                writable_constant(fn, type, sum));
}

static ValueId simplify_add(const Site *site, ValueId a, ValueId b) {
  ValueId x, y;
  if (!is_made_by(site->fn, b, OP_SUB, &x, &y)) return NONE;
  if (y == a) return x;                                                       // a + (x - a)
  return value_equals(site->fn, x, 0) ? become(site, OP_SUB, 0, a, y) : NONE; // a + (0 - y)
}

static ValueId simplify_sub(const Site *site) {
  Function *fn = site->fn;
  ValueId a = site->a, b = site->b, x, y;
  Offset left = split_offset(fn, a), right = split_offset(fn, b);
  if (left.base == right.base) return constant(site, left.offset - right.offset);
  if (is_made_by(fn, a, OP_ADD, &x, &y) && (x == b || y == b)) return x == b ? y : x;
  if (is_made_by(fn, b, OP_SUB, &x, &y)) {
    if (x == a) return y;
    if (value_equals(fn, x, 0)) return become(site, OP_ADD, 0, a, y);
  }
  if (value_is_constant(fn, a) && right.base != b && dies_here(site, b)) // 5 - (x + 1)
    return become(site, OP_SUB, 0, constant(site, value_at(fn, a)->bits - right.offset),
                  right.base);
  return join_offsets(site);
}

static ValueId simplify_mul(const Site *site) {
  Function *fn = site->fn;
  ValueId x, y;
  if (!value_is_constant(fn, site->b)) return NONE;
  if (value_equals(fn, site->b, 1)) return site->a;
  if (is_all_ones(fn, site->b)) return become(site, OP_SUB, 0, constant(site, 0), site->a);
  if (is_made_by(fn, site->a, OP_MUL, &x, &y) && value_is_constant(fn, y) &&
      dies_here(site, site->a))
    return become(site, OP_MUL, 0, x,
                  constant(site, value_at(fn, y)->bits * value_at(fn, site->b)->bits));
  return NONE;
}

static ValueId simplify_not(const Site *site) {
  Function *fn = site->fn;
  ValueId twice = negated_value(fn, site->a);
  if (twice != NONE) return twice;
  const Inst *def = value_def(fn, site->a);
  if (!def || !inst_is(def, TRAIT_COMPARISON) || !dies_here(site, site->a)) return NONE;
  Predicate negated = predicate_negated(def->op, def->detail);
  return become(site, def->op, negated, value_resolve(fn, inst_arg(def, 0)),
                value_resolve(fn, inst_arg(def, 1)));
}

static ValueId simplify_logic(const Site *site) {
  Function *fn = site->fn;
  ValueId a = site->a, b = site->b, x, y;
  if (site->op == OP_AND ? is_all_ones(fn, b) : value_equals(fn, b, 0)) return a;
  if (a == b) return site->op == OP_XOR ? constant(site, 0) : a;
  if (negated_value(fn, a) == b || negated_value(fn, b) == a)
    return constant(site, site->op != OP_AND);
  if (site->op == OP_XOR)
    return site->type == TYPE_BOOL && is_all_ones(fn, b) ? simplify_not(site) : NONE;
  if (is_made_by(fn, a, site->op, &x, &y) && (x == b || y == b)) return a;
  if (is_made_by(fn, b, site->op, &x, &y) && (x == a || y == a)) return b;
  return site->op == OP_OR ? value_before_packing(fn, inst_at(fn, site->id)) : NONE;
}

// Equality survives adding the same to both sides, which order does not.
static ValueId simplify_equality(const Site *site, Predicate predicate) {
  Function *fn = site->fn;
  ValueId a = site->a, b = site->b, x, y;
  Offset left = split_offset(fn, a), right = split_offset(fn, b);
  uint32_t width = value_type(fn, a)->bits;
  if (left.base == right.base && width)
    return constant(site, compare_integers(predicate, low_bits(left.offset, width),
                                           low_bits(right.offset, width), width));
  if (!value_is_constant(fn, b)) return NONE;
  bool asks_if_set = (predicate == IF_EQUAL) == (value_at(fn, b)->bits != 0);
  if (value_at(fn, a)->type == TYPE_BOOL && asks_if_set) return a;
  if (is_made_by(fn, a, OP_ZEXT, &x, &y) && value_at(fn, x)->type == TYPE_BOOL &&
      value_at(fn, b)->bits <= 1)
    return asks_if_set ? x : become(site, OP_XOR, 0, x, constant(site, 1));
  if (!value_is_local(fn, a) || !dies_here(site, a)) return NONE;
  if (value_equals(fn, b, 0) && is_made_by(fn, a, OP_SUB, &x, &y))
    return become(site, OP_ICMP, predicate, x, y);
  if (left.base == a) return NONE;
  uint64_t bits = low_bits(value_at(fn, b)->bits - left.offset, width);
  return become(site, OP_ICMP, predicate, left.base,
                writable_constant(fn, value_at(fn, b)->type, bits));
}

static bool is_never_null(const Function *fn, ValueId id) {
  const Value *value = value_at(fn, id);
  if (fn->flags & FUNCTION_NULL_IS_VALID || value_type(fn, id)->kind != KIND_POINTER ||
      value_type(fn, id)->count)
    return false;
  if (value->kind == VALUE_SYMBOL)
    return !(symbol_at(fn->module, value->symbol)->flags & (SYMBOL_MAY_BE_NULL | SYMBOL_ALIAS));
  return value->flags & VALUE_NOT_NULL || (value_def(fn, id) && value_def(fn, id)->op == OP_ALLOCA);
}

static ValueId simplify_comparison(const Site *site) {
  Function *fn = site->fn;
  Predicate predicate = inst_at(fn, site->id)->detail;
  if (site->op == OP_FCMP || site->type != TYPE_BOOL) return NONE;
  if (site->a == site->b) return constant(site, predicate & IF_EQUAL);
  if (value_equals(fn, site->b, 0) && predicate & AS_UNSIGNED &&
      !(predicate & IF_EQUAL) == !(predicate & IF_GREATER))
    return constant(site, predicate & IF_EQUAL);
  if (site->op != OP_ICMP || (predicate != IF_EQUAL && predicate != IF_NOT_EQUAL)) return NONE;
  if (value_equals(fn, site->b, 0) && is_never_null(fn, site->a))
    return constant(site, predicate != IF_EQUAL);
  return simplify_equality(site, predicate);
}

static ValueId simplify_float(const Site *site) {
  Function *fn = site->fn;
  if (fn->flags & FUNCTION_STRICT_FLOAT) return NONE;
  double neutral = site->op == OP_FADD ? -0.0 : site->op == OP_FSUB ? 0.0 : 1.0;
  return value_equals(fn, site->b, double_to_bits(neutral)) ? site->a : NONE;
}

static ValueId simplify_cast(const Site *site) {
  Function *fn = site->fn;
  if (site->op == OP_BITCAST && value_at(fn, site->a)->type == site->type) return site->a;
  ValueId original = value_before_packing(fn, inst_at(fn, site->id));
  if (original != NONE) return original;
  const Inst *def = value_def(fn, site->a);
  if (!def || !inst_is(def, TRAIT_CAST)) return NONE;
  Opcode first = def->op;
  ValueId source = value_resolve(fn, inst_arg(def, 0));
  bool widened = first == OP_ZEXT || first == OP_SEXT;
  bool undoes = (site->op == OP_TRUNC && widened) ||
                (site->op == OP_BITCAST && first == OP_BITCAST) ||
                (site->op == OP_CHAR_TO_INT && first == OP_INT_TO_CHAR) ||
                (site->op == OP_INT_TO_CHAR && first == OP_CHAR_TO_INT);
  if (undoes && value_at(fn, source)->type == site->type) return source;
  const Type *from = value_type(fn, source), *to = function_type_at(fn, site->type);
  if (site->op == OP_TRUNC && widened && to->kind == KIND_INTEGER)
    return become(site, from->bits < to->bits ? first : OP_TRUNC, 0, source, source);
  bool continues = site->op == first && (widened || first == OP_TRUNC ||
                                         (first == OP_BITCAST && from->kind == KIND_POINTER));
  if (continues || (site->op == OP_SEXT && first == OP_ZEXT))
    return become(site, first, 0, source, source);
  return NONE;
}

static ValueId simplify_select(const Site *site) {
  Function *fn = site->fn;
  ValueId if_true = inst_arg(inst_at(fn, site->id), 1), if_false = site->b;
  if (value_is_constant(fn, site->a)) return value_at(fn, site->a)->bits ? if_true : if_false;
  if (if_true == if_false) return if_true;
  bool is_condition =
      site->type == TYPE_BOOL && value_equals(fn, if_true, 1) && value_equals(fn, if_false, 0);
  return is_condition ? site->a : NONE;
}

static ValueId simplify_address(const Site *site) {
  const Inst *inst = inst_at(site->fn, site->id);
  for (uint32_t i = 1; i < inst->arg_count; i++)
    if (!value_equals(site->fn, inst_arg(inst, i), 0)) return NONE;
  return value_at(site->fn, site->a)->type == site->type ? site->a : NONE;
}

// Finds a field among the insertions that built the aggregate.
static ValueId simplify_extraction(const Site *site) {
  enum { MOST_INSERTIONS = 16 };
  Function *fn = site->fn;
  const Inst *inst = inst_at(fn, site->id), *def = value_def(fn, site->a);
  for (unsigned steps = 0; def && def->op == OP_INSERTVALUE && steps < MOST_INSERTIONS; steps++) {
    uint32_t shared = MIN(inst->arg_count - 1U, def->arg_count - 2U);
    if (memcmp(inst_args(inst) + 1, inst_args(def) + 2, shared * sizeof(ValueId)) == 0)
      return inst->arg_count + 1 == def->arg_count ? value_resolve(fn, inst_arg(def, 1)) : NONE;
    def = value_def(fn, value_resolve(fn, inst_arg(def, 0)));
  }
  return NONE;
}

static void put_constant_last(const Function *fn, Inst *inst) {
  ValueId *args = inst_args(inst);
  if (!inst_is(inst, TRAIT_COMMUTATIVE | TRAIT_COMPARISON) || !value_is_constant(fn, args[0]))
    return;
  SWAP(ValueId, args[0], args[1]);
  if (inst_is(inst, TRAIT_COMPARISON)) inst->detail = predicate_swapped(inst->detail);
}

ValueId simplify_expression(Function *fn, InstId id, const uint32_t *uses) {
  Inst *inst = inst_at(fn, id);
  ValueId result = fold_operation(fn, inst, inst_args(inst));
  if (result != NONE || fn->flags & FUNCTION_DYNAMIC) return result;
  put_constant_last(fn, inst);
  Site site = {fn,
               id,
               uses,
               inst->op,
               value_at(fn, inst->dest)->type,
               inst->dest,
               inst_arg(inst, 0),
               inst_arg(inst, inst->arg_count - 1)};
  switch (site.op) {
  case OP_ADD:
    if ((result = simplify_add(&site, site.a, site.b)) != NONE) return result;
    if ((result = simplify_add(&site, site.b, site.a)) != NONE) return result;
    return join_offsets(&site);
  case OP_PTRADD: return join_offsets(&site);
  case OP_SUB: return simplify_sub(&site);
  case OP_MUL: return simplify_mul(&site);
  case OP_DIV:
  case OP_SDIV:
  case OP_UDIV: return value_equals(fn, site.b, 1) ? site.a : NONE;
  case OP_SREM:
  case OP_UREM: return value_equals(fn, site.b, 1) ? constant(&site, 0) : NONE;
  case OP_SHL:
  case OP_LSHR:
  case OP_ASHR: return value_equals(fn, site.b, 0) || value_equals(fn, site.a, 0) ? site.a : NONE;
  case OP_AND:
  case OP_OR:
  case OP_XOR: return simplify_logic(&site);
  case OP_NOT: return simplify_not(&site);
  case OP_FADD:
  case OP_FSUB:
  case OP_FMUL:
  case OP_FDIV: return simplify_float(&site);
  case OP_SELECT: return simplify_select(&site);
  case OP_GEP: return simplify_address(&site);
  case OP_EXTRACTVALUE: return simplify_extraction(&site);
  case OP_INSERTVALUE: return value_before_packing(fn, inst);
  default: break;
  }
  if (inst_is(inst, TRAIT_COMPARISON)) return simplify_comparison(&site);
  return inst_is(inst, TRAIT_CAST) ? simplify_cast(&site) : NONE;
}
