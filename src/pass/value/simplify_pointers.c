// Pointer arithmetic. It depends on types and their layouts, which rules do not see.
#include "analysis/address.h"
#include "analysis/match.h"
#include "ir/fold.h"
#include "pass/cost.h"
#include "pass/edit/bytes.h"
#include "pass/edit/emit.h"
#include "pass/value/simplifier.h"

static ValueId simplify_bitcast(Function *fn, InstId id) {
  const Inst *inst = inst_at(fn, id);
  ValueId operand = inst_arg(inst, 0), source, unused;
  TypeId type = value_at(fn, inst->dest)->type;
  if (value_at(fn, operand)->type == type) return operand;
  if (!is_made_by(fn, operand, OP_BITCAST, &source, &unused)) return NONE;
  if (value_at(fn, source)->type == type) return source;
  if (value_type(fn, source)->kind != KIND_POINTER) return NONE;
  inst_rewrite(fn, id, OP_BITCAST, ARGS(source));
  return inst->dest;
}

static bool stays_in_bounds(const Inst *gep) { return gep->flags & FLAG_EXACT; }

// The length of a stretch of elements, made from its bytes, is often turned back into bytes.
static ValueId step_by_bytes(Function *fn, InstId id) {
  Inst *gep = inst_at(fn, id);
  const Inst *count = gep->arg_count == 2 ? value_def(fn, inst_arg(gep, 1)) : NULL;
  if (!count || !(count->flags & FLAG_EXACT) || (count->op != OP_ASHR && count->op != OP_SDIV))
    return NONE;
  const Type *element = function_type_at(fn, gep->detail);
  uint64_t size = element->alignment ? element->size : 0;
  if (!size || size > INT32_MAX || (count->op == OP_ASHR && size & (size - 1)) ||
      !value_equals(fn, value_resolve(fn, inst_arg(count, 1)),
                    count->op == OP_SDIV ? size : (uint64_t)__builtin_ctzll(size)))
    return NONE;
  gep->detail = TYPE_I8;
  inst_args(gep)[1] = value_resolve(fn, inst_arg(count, 0));
  return gep->dest;
}

// Constant steps are counted in bytes, so that two ways to one field look the same, and a row of
// them becomes one.
static ValueId simplify_gep(Function *fn, InstId id) {
  Inst *gep = inst_at(fn, id);
  ValueId base = inst_arg(gep, 0), dest = gep->dest;
  TypeId type = value_at(fn, dest)->type;
  uint32_t zeros = 1;
  while (zeros < gep->arg_count && value_equals(fn, inst_arg(gep, zeros), 0)) zeros++;
  if (zeros == gep->arg_count) return value_at(fn, base)->type == type ? base : NONE;
  if (type == TYPE_PTR && step_by_bytes(fn, id) != NONE) return dest;
  int64_t offset = 0;
  const Inst *inner = value_def(fn, base);
  bool continues = inner && inner->op == OP_GEP && is_constant_offset(fn, inner);
  if (type != TYPE_PTR || (gep->detail == TYPE_I8 && !continues) || !is_constant_offset(fn, gep) ||
      !steps_by_constant(fn, gep, &offset))
    return NONE;
  unsigned promises = gep->flags & FLAGS_PROMISES;
  if (continues && steps_by_constant(fn, inner, &offset)) {
    base = value_resolve(fn, inst_arg(inner, 0));
    promises &= stays_in_bounds(inner) && stays_in_bounds(gep) ? inner->flags : 0;
  } else if (gep->detail == TYPE_I8) {
    return NONE;
  }
  if (!offset) return base;
  TypeId index_type = integer_of_size(function_type_at(fn, type)->size);
  if (index_type == NONE) return NONE;
  inst_rewrite(fn, id, OP_GEP, ARGS(base, value_constant(fn, index_type, (uint64_t)offset)));
  gep->detail = TYPE_I8;
  gep->flags |= promises;
  return dest;
}

// A pointer as `base` plus `index` elements of `size` bytes, all within one object.
typedef struct {
  ValueId base, index;
  uint64_t size;
} Element;

// Its base is NONE if it is no such thing.
static Element element_of(Function *fn, ValueId pointer) {
  const Inst *gep = value_def(fn, pointer);
  if (!gep || gep->op != OP_GEP || gep->arg_count != 2 || !stays_in_bounds(gep))
    return (Element){NONE, NONE, 0};
  const Type *type = function_type_at(fn, gep->detail);
  ValueId index = value_resolve(fn, inst_arg(gep, 1));
  if (!type->alignment || !type->size || type->size > INT32_MAX ||
      value_type(fn, index)->bits != 8 * value_type(fn, pointer)->size)
    return (Element){NONE, NONE, 0};
  return (Element){value_resolve(fn, inst_arg(gep, 0)), index, type->size};
}

// Whether both are elements of one array, of which either may be the start.
static bool find_indices(Function *fn, ValueId a, ValueId b, Element *left, Element *right) {
  *left = element_of(fn, a);
  *right = element_of(fn, b);
  if (left->base == b)
    *right = (Element){b, value_constant(fn, value_at(fn, left->index)->type, 0), left->size};
  else if (right->base == a)
    *left = (Element){a, value_constant(fn, value_at(fn, right->index)->type, 0), right->size};
  return left->base != NONE && left->base == right->base && left->size == right->size;
}

// The pointer of which this is the whole address, or NONE.
static ValueId pointer_behind(Function *fn, ValueId number) {
  ValueId pointer, unused;
  if (!is_made_by(fn, number, OP_PTRTOINT, &pointer, &unused)) return NONE;
  const Type *type = value_type(fn, pointer);
  bool is_whole = type->kind == KIND_POINTER && value_type(fn, number)->bits == 8 * type->size;
  return is_whole && !type->count ? pointer : NONE;
}

// Whether `a` always lies the same number of bytes after `b`. Constants that point into one global
// do, although each is a base of its own.
static bool find_distance(const Simplifier *simplifier, Address a, Address b, int64_t *distance) {
  Function *fn = simplifier->fn;
  if (a.base != b.base && !value_is_local(fn, a.base) && !value_is_local(fn, b.base)) {
    Arena *scratch = simplifier->run->scratch;
    SymbolId global = global_behind(fn, scratch, a.base, &a.offset);
    if (global != NONE && global == global_behind(fn, scratch, b.base, &b.offset)) a.base = b.base;
  }
  uint32_t width = (uint32_t)MIN(8 * value_type(fn, a.base)->size, 64);
  if (!width || !addresses_are_parallel(&a, &b)) return false;
  *distance = sign_extend((uint64_t)a.offset - (uint64_t)b.offset, width);
  return true;
}

static ValueId simplify_difference(const Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  const Inst *inst = inst_at(fn, id);
  TypeId type = value_at(fn, inst->dest)->type;
  ValueId a = pointer_behind(fn, inst_arg(inst, 0)), b = pointer_behind(fn, inst_arg(inst, 1));
  if (a == NONE || b == NONE) return NONE;
  int64_t bytes;
  if (find_distance(simplifier, address_of(fn, a), address_of(fn, b), &bytes))
    return value_constant(fn, type, (uint64_t)bytes);
  Element left, right;
  if (!find_indices(fn, a, b, &left, &right)) return NONE;
  InstId distance = emit_inst((Emitter){fn, id}, OP_SUB, type, ARGS(left.index, right.index));
  inst_at(fn, distance)->flags |= FLAG_NSW;
  inst_rewrite(fn, id, OP_MUL,
               ARGS(inst_at(fn, distance)->dest, value_constant(fn, type, left.size)));
  inst_at(fn, id)->flags |= FLAG_NSW;
  return inst_at(fn, id)->dest;
}

static bool is_inside_slot(Function *fn, const Address *address) {
  const Inst *def = value_def(fn, address->base);
  return def && def->op == OP_ALLOCA && address->index == NONE &&
         (uint64_t)address->offset < allocation_size(fn, def);
}

// Whether it is surely not in a stack slot with another base.
static bool is_elsewhere(Function *fn, const Address *address) {
  const Inst *def = value_def(fn, address->base);
  if (is_inside_slot(fn, address)) return true;
  if (def) // an allocator of the module's own might hand out parts of a slot
    return inst_is_call(def) && def->detail & CALL_RETURNS_NEW_MEMORY && !address->offset &&
           address->index == NONE && inst_callee(fn, def) && !inst_callee(fn, def)->body;
  return value_at(fn, address->base)->kind == VALUE_SYMBOL && address_is_valid(fn, address, 1, 1);
}

static ValueId compare_instead(Function *fn, InstId id, Predicate predicate, ValueId a, ValueId b) {
  inst_rewrite(fn, id, OP_ICMP, ARGS(a, b));
  inst_at(fn, id)->detail = predicate;
  return inst_at(fn, id)->dest;
}

static ValueId compare_pointers(const Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  const Inst *inst = inst_at(fn, id);
  Predicate predicate = inst->detail;
  ValueId a = inst_arg(inst, 0), b = inst_arg(inst, 1);
  bool is_equality = predicate == IF_EQUAL || predicate == IF_NOT_EQUAL;
  if (value_is_constant(fn, b) || !(is_equality || predicate & AS_UNSIGNED)) return NONE;
  Address first = address_of(fn, a), second = address_of(fn, b);
  int64_t distance;
  if (is_equality && find_distance(simplifier, first, second, &distance))
    return value_constant(fn, TYPE_BOOL, !distance == (predicate == IF_EQUAL));
  if (is_equality && first.base != second.base &&
      ((is_inside_slot(fn, &first) && is_elsewhere(fn, &second)) ||
       (is_inside_slot(fn, &second) && is_elsewhere(fn, &first))))
    return value_constant(fn, TYPE_BOOL, predicate != IF_EQUAL);
  Element left, right;
  if (!find_indices(fn, a, b, &left, &right)) return NONE;
  return compare_instead(fn, id, predicate & ~AS_UNSIGNED, left.index, right.index);
}

static ValueId simplify_comparison(const Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  const Inst *inst = inst_at(fn, id);
  ValueId a = inst_arg(inst, 0), b = inst_arg(inst, 1);
  if (value_type(fn, a)->kind == KIND_POINTER) return compare_pointers(simplifier, id);
  if ((a = pointer_behind(fn, a)) == NONE) return NONE;
  TypeId type = value_at(fn, a)->type;
  b = value_equals(fn, b, 0) ? value_constant(fn, type, 0) : pointer_behind(fn, b);
  return b != NONE && value_at(fn, b)->type == type ? compare_instead(fn, id, inst->detail, a, b)
                                                    : NONE;
}

ValueId simplify_pointers(Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  switch (inst_at(fn, id)->op) {
  case OP_BITCAST: return simplify_bitcast(fn, id);
  case OP_GEP: return simplify_gep(fn, id);
  case OP_SUB: return simplify_difference(simplifier, id);
  case OP_ICMP: return simplify_comparison(simplifier, id);
  default: return NONE;
  }
}
