#include "ir/data.h"
#include <math.h>

enum { EXTRA_FRACTION_BITS = 52 - 23 }; // of a double, over a float

// The hardware's conversions would make a signalling NaN quiet.
static uint32_t narrow_float(uint64_t bits) {
  float number = (float)double_from_bits(bits);
  uint32_t narrow;
  memcpy(&narrow, &number, sizeof narrow);
  if (!isnan(number)) return narrow;
  return (narrow & 0xff800000U) | (uint32_t)low_bits(bits >> EXTRA_FRACTION_BITS, 23);
}

static uint64_t widen_float(uint32_t narrow) {
  float number;
  memcpy(&number, &narrow, sizeof number);
  uint64_t bits = double_to_bits(number);
  return isnan(number) ? bits >> 52 << 52 | low_bits(narrow, 23) << EXTRA_FRACTION_BITS : bits;
}

static size_t stored_size(const Type *type) {
  return MIN(type->kind == KIND_POINTER ? type->size : (type->bits + 7) / 8, sizeof(uint64_t));
}

void data_store(const Module *module, uint8_t *bytes, TypeId type, uint64_t bits) {
  size_t size = stored_size(type_at(&module->types, type));
  if (type == TYPE_F32) bits = narrow_float(bits);
  for (size_t i = 0; i < size; i++)
    bytes[module->big_endian ? size - 1 - i : i] = (uint8_t)(bits >> 8 * i);
}

uint64_t data_load(const Module *module, const Data *data, uint64_t offset, TypeId type) {
  const Type *described = type_at(&module->types, type);
  size_t size = stored_size(described);
  uint64_t bits = 0;
  for (size_t i = 0; i < size && offset + i < data->stored; i++)
    bits |= (uint64_t)data->bytes[offset + i] << 8 * (module->big_endian ? size - 1 - i : i);
  if (described->kind == KIND_INTEGER) return low_bits(bits, described->bits);
  return type == TYPE_F32 ? widen_float((uint32_t)bits) : bits;
}

const Relocation *data_relocation_from(const Data *data, uint64_t offset) {
  uint32_t low = 0, high = data->relocations.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (data->relocations.at[middle].offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low < data->relocations.count ? &data->relocations.at[low] : NULL;
}

ValueId data_value_at(Function *fn, const Data *data, uint64_t offset, TypeId type) {
  const Type *scalar = function_type_at(fn, type);
  if (!is_modelled_type(scalar, type) || offset > data->size || scalar->size > data->size - offset)
    return NONE;
  uint64_t pointer_size = function_type_at(fn, TYPE_PTR)->size;
  const Relocation *next = data_relocation_from(data, offset - MIN(offset, pointer_size - 1));
  if (next && next->offset < offset + scalar->size) {
    bool is_address = type == TYPE_PTR && next->offset == offset && !next->addend &&
                      next->minus == NONE && next->block == NONE;
    return is_address ? value_symbol(fn, type, next->symbol) : NONE;
  }
  uint64_t bits = data_load(fn->module, data, offset, type);
  return scalar->kind == KIND_POINTER && bits ? NONE : value_constant(fn, type, bits);
}

static bool find_address(Function *fn, Arena *scratch, ValueId item, Relocation *address) {
  const Value *value = value_at(fn, item);
  const Language *language = fn->module->language;
  if (value->kind == VALUE_SYMBOL)
    address->symbol = value->symbol;
  else if (value->kind != VALUE_LITERAL || !language->literal_address ||
           !language->literal_address(fn, scratch, item, &address->symbol, &address->addend))
    return false;
  enum { FOUND_LATE = SYMBOL_THREAD_LOCAL | SYMBOL_ALIAS | SYMBOL_IMPORTED };
  return !(symbol_at(fn->module, address->symbol)->flags & FOUND_LATE);
}

static bool fill_table(Function *fn, Arena *scratch, const ValueId *items, uint32_t count,
                       Data *data) {
  uint64_t stride = data->size / count;
  data->bytes = arena_filled(scratch, data->size, 0);
  for (uint32_t i = 0; i < count; i++) {
    const Value *item = value_at(fn, items[i]);
    Relocation address = {.offset = i * stride,
                          .minus = NONE,
                          .block = NONE,
                          .minus_block = NONE,
                          .size = (uint32_t)stride};
    if (item->kind == VALUE_CONSTANT)
      data_store(fn->module, data->bytes + address.offset, item->type, item->bits);
    else if (find_address(fn, scratch, items[i], &address))
      vec_push(scratch, &data->relocations, address);
    else if (!value_is_undefined(fn, items[i]))
      return false;
  }
  return true;
}

// Of nothing that depends on the timing of threads, as ids do.
static uint64_t hash_table(const Module *module, TypeId type, const Data *data) {
  uint64_t hash = hash_str(type_at(&module->types, type)->spelling);
  for (uint64_t i = 0; i < data->size; i++) hash = hash_mix(hash, data->bytes[i]);
  FOR_EACH(const Relocation, address, data->relocations) {
    Str name = symbol_at(module, address->symbol)->name;
    hash = hash_mix(hash_mix(hash, address->offset), (uint64_t)address->addend);
    for (size_t i = 0; i < name.length; i++) hash = hash_mix(hash, (unsigned char)name.at[i]);
  }
  return hash;
}

static bool is_same_table(const Symbol *found, const Symbol *wanted) {
  if (!(found->flags & SYMBOL_PROVIDED) || found->flags & SYMBOL_REMOVED ||
      found->type != wanted->type)
    return false;
  const Data *a = found->row->initialiser, *b = wanted->row->initialiser;
  if (a->relocations.count != b->relocations.count || memcmp(a->bytes, b->bytes, a->size) != 0)
    return false;
  for (uint32_t i = 0; i < a->relocations.count; i++) {
    Relocation x = a->relocations.at[i], y = b->relocations.at[i];
    if (x.offset != y.offset || x.symbol != y.symbol || x.addend != y.addend) return false;
  }
  return true;
}

// A table is named after its contents, so its name does not depend on who asks first.
static SymbolId provide_table(Module *module, Arena *scratch, const char *stem, TypeId type,
                              Data *data) {
  SymbolRow row = {.linkage = LINK_PRIVATE, .is_mergeable = true, .initialiser = data};
  Symbol table = {
      .type = type, .signature = NONE, .flags = SYMBOL_READ_ONLY | SYMBOL_DISCARDABLE, .row = &row};
  Out name = out_to_memory(scratch);
  for (uint64_t hash = hash_table(module, type, data);; hash++) {
    out_clear(&name);
    out_printf(&name, "%s.%016llx", stem, (unsigned long long)hash);
    table.name = out_text(&name);
    SymbolId id = module_provide_symbol(module, &table);
    if (is_same_table(symbol_at(module, id), &table)) return id;
  }
}

ValueId value_table(Function *fn, Arena *scratch, const ValueId *items, uint32_t count) {
  Module *module = fn->module;
  TypeId element = value_at(fn, items[0])->type;
  const Type *scalar = function_type_at(fn, element);
  bool is_far_pointer = scalar->kind == KIND_POINTER && scalar->count;
  if (!module->language->make_type || !is_modelled_type(scalar, element) || is_far_pointer)
    return NONE;
  ArenaMark mark = arena_mark(scratch);
  Data data = {.size = scalar->size * count, .stored = scalar->size * count};
  ValueId table = NONE;
  if (fill_table(fn, scratch, items, count, &data)) {
    TypeId type = module_type(module, scratch, (TypeShape){FORM_ARRAY, element, count, NULL});
    table = value_symbol(fn, module_pointer_type(module, scratch, type),
                         provide_table(module, scratch, "table", type, &data));
  }
  arena_release(scratch, mark);
  return table;
}

SymbolId module_string(Module *module, Arena *scratch, Str bytes) {
  ArenaMark mark = arena_mark(scratch);
  Data data = {.size = bytes.length + 1, .stored = bytes.length + 1};
  data.bytes = arena_filled(scratch, data.size, 0);
  if (bytes.length) memcpy(data.bytes, bytes.at, bytes.length);
  TypeId type = module_type(module, scratch, (TypeShape){FORM_ARRAY, TYPE_I8, data.size, NULL});
  SymbolId id = provide_table(module, scratch, "string", type, &data);
  arena_release(scratch, mark);
  return id;
}
