// Sums wrap as pointers do, so they are done on unsigned words.
#include "analysis/address.h"

enum { MOST_STEPS = 8 };

static inline ValueId operand(Function *fn, const Inst *inst, uint32_t position) {
  return value_behind_const(fn, value_resolve(fn, inst_arg(inst, position)));
}

static int64_t multiply_add(int64_t a, int64_t b, int64_t sum) {
  return (int64_t)((uint64_t)a * (uint64_t)b + (uint64_t)sum);
}

static uint32_t pointer_width(const Type *pointer) {
  return pointer_counts_cells(pointer) ? 64 : 8 * (uint32_t)pointer->size;
}

// Whether widening the instruction's operands gives the same as widening its result.
static bool commutes_with_widening(const Inst *inst, Opcode widening) {
  return !widening || inst->flags & (widening == OP_SEXT ? FLAG_NSW : FLAG_NUW);
}

// Moves one operation from the index into the scale or the offset.
static bool peel_index(Function *fn, Address *address) {
  const Inst *def = value_def(fn, address->index);
  if (!def) return false;
  if (def->op == OP_ZEXT || (def->op == OP_SEXT && address->widening != OP_ZEXT)) {
    address->widening = def->op;
    address->index = operand(fn, def, 0);
    return true;
  }
  if (def->op != OP_ADD && def->op != OP_SUB && def->op != OP_MUL && def->op != OP_SHL)
    return false;
  ValueId rest = operand(fn, def, 0), constant = operand(fn, def, 1);
  if (value_is_constant(fn, rest) && inst_is(def, TRAIT_COMMUTATIVE)) SWAP(ValueId, rest, constant);
  if (!value_is_constant(fn, constant) || !commutes_with_widening(def, address->widening))
    return false;
  uint64_t bits = value_at(fn, constant)->bits;
  int64_t amount = address->widening == OP_ZEXT ? (int64_t)bits : value_signed(fn, constant);
  if (def->op == OP_SHL) amount = bits < 64 ? (int64_t)((uint64_t)1 << bits) : 0;
  if (def->op == OP_SUB) amount = multiply_add(amount, -1, 0);
  if (def->op == OP_ADD || def->op == OP_SUB)
    address->offset = multiply_add(address->scale, amount, address->offset);
  else
    address->scale = multiply_add(address->scale, amount, 0);
  address->index = rest;
  return true;
}

static void settle_index(Function *fn, Address *address) {
  for (unsigned step = 0; step < MOST_STEPS && peel_index(fn, address);) step++;
  if (!value_is_constant(fn, address->index)) return;
  int64_t amount = address->widening == OP_ZEXT ? (int64_t)value_at(fn, address->index)->bits
                                                : value_signed(fn, address->index);
  *address =
      (Address){address->base, NONE, 0, multiply_add(address->scale, amount, address->offset), 0};
}

static inline bool add_term(Function *fn, Address *address, ValueId index, uint64_t scale,
                            uint32_t width) {
  if (value_is_constant(fn, index)) {
    address->offset = multiply_add((int64_t)scale, value_signed(fn, index), address->offset);
    return true;
  }
  if (address->index != NONE || !value_is_local(fn, index)) return false;
  address->index = index;
  address->scale = (int64_t)scale;
  address->widening = value_type(fn, index)->bits < width ? OP_SEXT : 0;
  settle_index(fn, address);
  return true;
}

static bool add_indices(Function *fn, Address *address, const Inst *gep, uint32_t width) {
  const Type *type = function_type_at(fn, gep->detail);
  for (uint32_t i = 1; i < gep->arg_count; i++) {
    ValueId index = operand(fn, gep, i);
    if (!type->alignment || (i > 1 && type->kind == KIND_VECTOR)) return false;
    if (i > 1 && type->kind == KIND_STRUCT) {
      uint64_t field = value_at(fn, index)->bits;
      address->offset = multiply_add((int64_t)type->offsets[field], 1, address->offset);
      type = function_type_at(fn, type->fields[field]);
      continue;
    }
    if (i > 1) type = function_type_at(fn, type->element);
    if (!add_term(fn, address, index, type->size, width)) return false;
  }
  return true;
}

// Offsets are kept far from where a pointer wraps, so that they can be compared as integers.
static bool is_small(int64_t offset, uint32_t width) {
  return offset == sign_extend((uint64_t)offset, MIN(width, 64) - 2);
}

static inline bool is_step(const Inst *inst) {
  return inst->op == OP_GEP || inst->op == OP_PTRADD || inst->op == OP_BITCAST;
}

// Moves the base back over the step that made it, or else leaves the address as it was.
static bool step_back(Function *fn, Address *address, const Inst *def) {
  const Type *pointer = value_type(fn, def->dest);
  if (pointer->kind != KIND_POINTER) return false;
  uint32_t width = pointer_width(pointer);
  int64_t offset = address->offset;
  bool had_index = address->index != NONE;
  bool is_understood = def->op == OP_GEP ? add_indices(fn, address, def, width)
                                         : def->op == OP_BITCAST ||
                                               add_term(fn, address, operand(fn, def, 1), 1, width);
  if (is_understood && is_small(address->offset, width)) {
    address->base = operand(fn, def, 0);
    return true;
  }
  if (!had_index) *address = (Address){.base = address->base, .index = NONE};
  address->offset = offset;
  return false;
}

static inline void settle_base(Function *fn, Address *address) {
  for (unsigned step = 0; step < MOST_STEPS; step++) {
    const Inst *def = value_def(fn, address->base);
    if (!def || !is_step(def) || !step_back(fn, address, def)) break;
  }
}

void address_find(Function *fn, ValueId pointer, Address *address) {
  *address = (Address){.base = value_resolve(fn, pointer), .index = NONE};
  settle_base(fn, address);
}

Address address_substitute(Function *fn, Address address, ValueId base, ValueId index) {
  address.base = base;
  if (index != NONE) {
    address.index = value_behind_const(fn, index);
    Address settled = address;
    settle_index(fn, &settled);
    if (is_small(settled.offset, pointer_width(value_type(fn, base)))) address = settled;
  }
  settle_base(fn, &address);
  return address;
}

bool steps_by_constant(Function *fn, const Inst *inst, int64_t *offset) {
  Address address = {.index = NONE, .offset = *offset};
  if (!is_step(inst) || !step_back(fn, &address, inst) || address.index != NONE) return false;
  *offset = address.offset;
  return true;
}

SymbolId global_behind(const Function *fn, Arena *scratch, ValueId constant, int64_t *offset) {
  const Value *value = value_at(fn, constant);
  const Language *language = fn->module->language;
  if (value->kind == VALUE_SYMBOL) return value->symbol;
  SymbolId symbol;
  int64_t inside;
  if (value->kind != VALUE_LITERAL || !language->literal_address ||
      !language->literal_address(fn, scratch, constant, &symbol, &inside))
    return NONE;
  *offset = multiply_add(inside, 1, *offset);
  return symbol;
}

uint64_t stored_bytes(const Function *fn, TypeId id) {
  const Type *type = function_type_at(fn, id);
  if (type->bits) return (type->bits + 7) / 8;
  if (type->kind != KIND_VECTOR || !type->alignment) return type->size;
  const Type *lane = function_type_at(fn, type->element);
  return (type->count * (lane->bits ? lane->bits : 8 * lane->size) + 7) / 8;
}

uint64_t access_size(const Function *fn, const Inst *access) {
  if (pointer_counts_cells(value_type(fn, inst_arg(access, 0)))) return 1;
  return stored_bytes(fn, value_at(fn, access_value(access))->type);
}

uint64_t allocation_size(Function *fn, const Inst *allocation) {
  ValueId count = operand(fn, allocation, 0);
  if (!value_is_constant(fn, count) || value_at(fn, count)->bits > INT32_MAX) return 0;
  uint64_t each = allocation->op == OP_ALLOCA ? function_type_at(fn, allocation->detail)->size : 1;
  return each > INT32_MAX ? 0 : each * value_at(fn, count)->bits;
}

static Promises parameter_promises(const Function *fn, ValueId parameter) {
  const Language *language = fn->module->language;
  const ByValue *copy = fn->by_value ? &fn->by_value[value_at(fn, parameter)->position] : NULL;
  if (copy && copy->type != NONE)
    return (Promises){.dereferenceable = function_type_at(fn, copy->type)->size,
                      .alignment = copy->alignment};
  return language->promises_of ? language->promises_of(fn, parameter) : (Promises){0};
}

bool address_is_valid(Function *fn, const Address *address, uint64_t size, uint32_t alignment) {
  const Inst *def = value_def(fn, address->base);
  const Value *base = value_at(fn, address->base);
  uint64_t room = 0, aligned_to = 0;
  // A checker would report a race, or a slot out of scope, on a path that never went there.
  if (fn->flags & FUNCTION_SANITIZED) return false;
  if (def && def->op == OP_ALLOCA && def->block == fn->entry) {
    room = allocation_size(fn, def);
    aligned_to = value_at(fn, inst_arg(def, 1))->bits;
    if (!aligned_to) aligned_to = function_type_at(fn, def->detail)->alignment;
  } else if (base->kind == VALUE_PARAMETER && address->index == NONE) {
    Promises promised = parameter_promises(fn, address->base);
    room = promised.dereferenceable;
    aligned_to = MAX(promised.alignment, 1);
  } else if (base->kind == VALUE_SYMBOL) {
    const Symbol *global = symbol_at(fn->module, base->symbol);
    if (global->type == NONE || global->flags & (SYMBOL_MAY_BE_NULL | SYMBOL_REPLACEABLE))
      return false;
    room = function_type_at(fn, global->type)->size;
    aligned_to =
        global->flags & SYMBOL_UNDERALIGNED ? 1 : function_type_at(fn, global->type)->alignment;
  }
  uint64_t offset = (uint64_t)address->offset;
  return address->index == NONE && size && offset < room && size <= room - offset && alignment &&
         aligned_to >= alignment && offset % alignment == 0;
}
