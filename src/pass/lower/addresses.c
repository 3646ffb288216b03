// Turns each getelementptr into sums of bytes, and cuts accesses of odd sizes into pieces.
//
// An access can add a constant to its address for nothing, but that sum does not wrap. So constants
// are moved outermost, and marked FLAG_NUW, wherever it is known that they need not.
#include "analysis/use_counts.h"
#include "pass/lower/parts.h"

enum { REMEMBERED = 128, SIGN_SEARCH_DEPTH = 5 };

typedef struct {
  Lowering *l;
  const uint32_t *uses; // of the values that there were
  // The latest products and sums, by a hash: neighbouring accesses share most of their addresses.
  ValueId recent[REMEMBERED];
} Addresser;

// NOLINTBEGIN(misc-no-recursion): no deeper than SIGN_SEARCH_DEPTH
static bool is_never_negative(const Function *fn, ValueId value, ValueId assumed, unsigned depth) {
  if (value_is_constant(fn, value)) return value_signed(fn, value) >= 0;
  const Inst *def = value_def(fn, value);
  if (value == assumed) return true;
  if (!def || !depth--) return false;
  const ValueId *args = inst_args(def);
  switch (def->op) {
  case OP_ZEXT: return true;
  case OP_LSHR: return value_is_constant(fn, args[1]) && !value_equals(fn, args[1], 0);
  case OP_AND:
    return is_never_negative(fn, args[1], assumed, depth) ||
           is_never_negative(fn, args[0], assumed, depth);
  case OP_UREM: return is_never_negative(fn, args[1], assumed, depth);
  case OP_SEXT:
  case OP_ASHR:
  case OP_SREM: return is_never_negative(fn, args[0], assumed, depth);
  case OP_PHI:
    if (def->arg_count != 2) return false;
    assumed = value;
    break;
  case OP_ADD:
  case OP_MUL:
  case OP_SHL:
    if (!(def->flags & FLAG_NSW)) return false;
    break;
  case OP_OR: break;
  default: return false;
  }
  return is_never_negative(fn, args[1], assumed, depth) &&
         is_never_negative(fn, args[0], assumed, depth);
}
// NOLINTEND(misc-no-recursion)

// `op` is a product or a getelementptr.
static ValueId make_shared(Addresser *a, Opcode op, uint16_t flags, ValueId left, ValueId right) {
  Lowering *l = a->l;
  ValueId *known = &a->recent[(left * 31 + right) % REMEMBERED];
  const Inst *def = *known != NONE ? value_def(l->fn, *known) : NULL;
  if (def && def->op == op && def->flags == flags &&
      def->block == inst_at(l->fn, l->before)->block && inst_arg(def, 0) == left &&
      inst_arg(def, 1) == right)
    return *known;
  return *known =
             op == OP_GEP ? make_address(l, left, right, flags) : make_binary(l, op, left, right);
}

static bool ends_in_constant(const Function *fn, const Inst *def) {
  return def && def->arg_count == 2 && value_is_constant(fn, inst_arg(def, 1));
}

static ValueId scale(Addresser *a, ValueId index, uint32_t stride) {
  Lowering *l = a->l;
  const Inst *def = value_def(l->fn, index);
  if (stride > 1 && type_id(l, index) == TYPE_I32 && ends_in_constant(l->fn, def) &&
      (def->op == OP_MUL || def->op == OP_SHL)) {
    uint32_t factor = (uint32_t)value_at(l->fn, inst_arg(def, 1))->bits;
    stride = def->op == OP_MUL ? stride * factor : stride << factor % 32;
    index = value_resolve(l->fn, inst_arg(def, 0));
  }
  index = make_resize(l, OP_SEXT, index, TYPE_I32);
  if (stride == 1) return index;
  bool is_power = stride && !(stride & (stride - 1));
  return make_shared(a, is_power ? OP_SHL : OP_MUL, 0, index,
                     make_int(l, TYPE_I32, is_power ? (uint32_t)__builtin_ctz(stride) : stride));
}

// Nothing in the object lies below it. lay_out_frame pins the start of each slot.
static bool is_start_of_object(const Function *fn, ValueId pointer) {
  const Value *value = value_at(fn, pointer);
  if (value->kind == VALUE_SYMBOL) {
    const Symbol *symbol = symbol_at(fn->module, value->symbol);
    if (symbol->flags & (SYMBOL_ALIAS | SYMBOL_FUNCTION)) return false;
    // A linker's marks, such as the end of a section, are declared as scalars or without a size.
    const Type *type = function_type_at(fn, symbol->type);
    return type->size && (symbol->row->initialiser || is_composite(type));
  }
  const Inst *def = value_def(fn, pointer);
  return def && def->op == OP_GEP && def->flags & FLAG_PINNED;
}

// Takes a constant off an index, where that spares a sum: if the access can take the constant in,
// or if nothing else needs the index and the access cannot take the whole base in.
static ValueId without_addend(const Addresser *a, ValueId index, bool is_natural, int64_t *addend) {
  Function *fn = a->l->fn;
  const Inst *def = value_def(fn, index);
  *addend = 0;
  if (type_id(a->l, index) != TYPE_I32 || !ends_in_constant(fn, def) ||
      (def->op != OP_ADD && (def->op != OP_OR || !(def->flags & FLAG_EXACT))))
    return index;
  ValueId rest = value_resolve(fn, inst_arg(def, 0));
  int64_t constant = value_signed(fn, inst_arg(def, 1));
  bool folds = is_natural && constant > 0;
  if (!folds && (a->uses[index] > 1 || is_start_of_object(fn, current_arg(a->l, 0)))) return index;
  *addend = constant;
  return rest;
}

// What a getelementptr adds.
typedef struct {
  ValueId variable; // or NONE
  int64_t constant;
  bool variable_may_be_negative;
  bool constant_comes_first; // some of it, before the variable part is complete
  bool strays;               // the variable part alone may lead outside the object
} Sum;

static Sum sum_indices(Addresser *a) {
  Lowering *l = a->l;
  Sum sum = {.variable = NONE};
  uint32_t constant = 0;
  const Type *type = described(l, inst_at(l->fn, l->before)->detail);
  for (uint32_t i = 1; i < inst_at(l->fn, l->before)->arg_count; i++) {
    ValueId index = current_arg(l, i);
    if (!type->alignment) lowering_refuse(l, "an address in a type without a fixed size");
    if (i > 1 && type->kind == KIND_STRUCT) {
      uint64_t field = value_at(l->fn, index)->bits;
      constant += (uint32_t)type->offsets[field];
      type = described(l, type->fields[field]);
      continue;
    }
    if (i > 1) type = described(l, type->element);
    uint32_t stride = (uint32_t)type->size;
    if (value_is_constant(l->fn, index)) {
      constant += (uint32_t)value_signed(l->fn, index) * stride;
    } else if (stride) {
      int64_t addend;
      bool is_natural = is_never_negative(l->fn, index, NONE, SIGN_SEARCH_DEPTH);
      ValueId rest = without_addend(a, index, is_natural, &addend), term = scale(a, rest, stride);
      sum.variable = sum.variable != NONE ? make_binary(l, OP_ADD, sum.variable, term) : term;
      sum.variable_may_be_negative |= !is_natural;
      sum.strays |= addend < 0 || (addend && !is_natural);
      sum.constant_comes_first |= constant != 0;
      constant += (uint32_t)addend * stride;
    }
  }
  sum.constant = (int32_t)constant;
  return sum;
}

// Takes a constant that does not wrap off a lowered address.
static ValueId without_constant(const Function *fn, ValueId pointer, int64_t *constant) {
  const Inst *def = value_def(fn, pointer);
  if (!def || def->op != OP_GEP || !(def->flags & FLAG_NUW) ||
      !value_is_constant(fn, inst_arg(def, 1)))
    return pointer;
  int64_t total = *constant + (int64_t)value_at(fn, inst_arg(def, 1))->bits;
  if (total > INT32_MAX) return pointer;
  *constant = total;
  return inst_arg(def, 0);
}

static ValueId lower_gep(Addresser *a) {
  Lowering *l = a->l;
  ValueId base = current_arg(l, 0);
  Sum sum = sum_indices(a);
  uint16_t flags = sum.strays ? 0 : inst_at(l->fn, l->before)->flags;
  bool is_in_bounds = flags & FLAG_EXACT, never_wraps = flags & FLAG_NUW;
  bool variable_rises =
      sum.variable == NONE || never_wraps ||
      (is_in_bounds && (!sum.variable_may_be_negative ||
                        (!sum.constant_comes_first && is_start_of_object(l->fn, base))));
  bool constant_rises =
      sum.constant == 0 ||
      (sum.constant > 0 &&
       (never_wraps || (is_in_bounds && (variable_rises || !sum.constant_comes_first))));
  if (variable_rises && constant_rises && (sum.variable != NONE || sum.constant))
    base = without_constant(l->fn, base, &sum.constant);
  if (sum.variable != NONE)
    base = make_shared(a, OP_GEP, variable_rises ? FLAG_NUW : 0, base, sum.variable);
  return make_address(l, base, make_int(l, TYPE_I32, sum.constant), constant_rises ? FLAG_NUW : 0);
}

static void cut_access(Lowering *l, TypeId type, uint32_t size) {
  Place place = current_place(l);
  bool loads = inst_at(l->fn, l->before)->op == OP_LOAD;
  TypeId whole = register_type(l->fn->module, type);
  ValueId value = loads ? make_int(l, whole, 0) : make_cast(l, OP_ZEXT, current_arg(l, 1), whole);
  for (uint32_t piece = 4, offset = 0; piece; offset += size & piece, piece /= 2) {
    if (!(size & piece)) continue;
    TypeId part = integer_type(l, piece * 8);
    if (loads) {
      ValueId bits = make_cast(l, OP_ZEXT, make_load(l, place, offset, part), whole);
      value = make_binary(l, OP_OR, value, make_with(l, OP_SHL, bits, (int64_t)offset * 8));
    } else {
      make_store(l, place, offset,
                 make_cast(l, OP_TRUNC, make_with(l, OP_LSHR, value, (int64_t)offset * 8), part));
    }
  }
  replace_current(l, loads ? make_cast(l, OP_TRUNC, value, type) : NONE);
}

static void lower_inst(Addresser *a) {
  Lowering *l = a->l;
  const Inst *inst = inst_at(l->fn, l->before);
  if (inst->op == OP_GEP && !(inst->flags & FLAG_PINNED)) {
    replace_current(l, lower_gep(a));
  } else if (inst->op == OP_BITCAST && value_type(l->fn, inst->dest)->kind == KIND_POINTER) {
    replace_current(l, current_arg(l, 0));
  } else if (inst->op == OP_LOAD || inst->op == OP_STORE) {
    TypeId type = inst->op == OP_LOAD ? current_type(l) : type_id(l, inst_arg(inst, 1));
    uint32_t size = type > TYPE_PTR ? (type_width(described(l, type)) + 7) / 8 : 1;
    if (size & (size - 1)) cut_access(l, type, size);
  }
}

void lower_addresses(Lowering *l) {
  Addresser a = {.l = l, .uses = count_uses(l->scratch, l->fn)};
  memset(a.recent, 0xff, sizeof a.recent);
  FOR_EACH(const Node, block, analyses_order(l->analyses)->reverse_postorder)
    FOR_INSTS(id, l->fn, *block) {
      l->before = id;
      lower_inst(&a);
    }
}
