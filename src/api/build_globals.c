// Globals and what they start with.
#include "api/builder.h"
#include "ir/data.h"

static SymbolId add_global(Module *module, Arena *scratch, const char *name, TypeId type,
                           unsigned flags) {
  require_typed(module, "globals");
  require_type(module, type);
  if (flags & ~(unsigned)(SL_GLOBAL_CONSTANT | SL_GLOBAL_THREAD_LOCAL | SL_GLOBAL_DECLARED))
    refuse_in(module, "%u is not a set of SL_GLOBAL_ flags", flags);
  const Type *contents = type_at(&module->types, type);
  if (!contents->alignment && !(flags & SL_GLOBAL_DECLARED))
    refuse_in(module, "the module's target gives %.*s no size", STR_ARGS(contents->spelling));
  if (require_room_for_symbol(module, scratch, name) != NONE)
    refuse_in(module, "the name %s is taken", name);
  if (str_starts_with(str_of(name), STR("llvm.")))
    refuse_in(module, "a name that starts with `llvm.` is reserved for LLVM");
  SymbolId id = llvm_declare_global(module, scratch, str_of(name), type);
  Symbol *symbol = symbol_at(module, id);
  if (flags & SL_GLOBAL_CONSTANT) symbol->flags |= SYMBOL_READ_ONLY;
  if (flags & SL_GLOBAL_THREAD_LOCAL) symbol->flags |= SYMBOL_THREAD_LOCAL;
  if (flags & SL_GLOBAL_DECLARED) return id;
  symbol->row->initialiser = NEW(&module->arena, Data);
  symbol->row->initialiser->size = contents->size;
  return id;
}

sl_status sl_global_new(sl_module *module, const char *name, sl_type type, unsigned flags,
                        sl_symbol *out) {
  MODULE_MAKE(module, out, add_global(module, &trap.scratch, name, type, flags));
}

static SymbolId add_string(Module *module, Arena *scratch, Str bytes) {
  require_typed(module, "strings");
  if (!bytes.at && bytes.length) refuse_in(module, "the bytes are null");
  return module_string(module, scratch, bytes);
}

sl_status sl_global_string(sl_module *module, const char *bytes, size_t size, sl_symbol *out) {
  MODULE_MAKE(module, out, add_string(module, &trap.scratch, (Str){bytes, size}));
}

static const Symbol *require_initialiser(const Module *module, SymbolId id, uint64_t offset,
                                         uint64_t size) {
  const Symbol *global = require_built_symbol(module, id);
  const Data *data = global->row->initialiser;
  if (!data) refuse_in(module, "%.*s is not a global that is defined here", STR_ARGS(global->name));
  if (offset > data->size || size > data->size - offset)
    refuse_in(module, "%.*s has only %llu bytes", STR_ARGS(global->name),
              (unsigned long long)data->size);
  return global;
}

static void set_alignment(Module *module, SymbolId id, uint32_t alignment) {
  require_alignment(module, alignment);
  const Symbol *global = require_initialiser(module, id, 0, 0);
  global->row->alignment = MAX(alignment, type_at(&module->types, global->type)->alignment);
}

sl_status sl_global_set_alignment(sl_module *module, sl_symbol global, uint32_t alignment) {
  MODULE_EDIT(module, set_alignment(module, global, alignment));
}

// The last field that starts at or before `offset`.
static uint64_t field_holding(const Type *structure, uint64_t offset) {
  uint64_t low = 0, high = structure->count;
  while (high - low > 1) {
    uint64_t middle = low + (high - low) / 2;
    *(structure->offsets[middle] <= offset ? &low : &high) = middle;
  }
  return low;
}

// The type of the scalar that starts there, which must be of this kind.
static TypeId require_scalar(const Module *module, SymbolId id, uint64_t offset, TypeKind kind) {
  static const char *const nouns[] = {"integer", "float or double", "pointer"};
  const Symbol *global = require_initialiser(module, id, offset, 1);
  TypeId inner = global->type;
  uint64_t rest = offset;
  const Type *type = type_at(&module->types, inner);
  for (; type->kind > KIND_POINTER && rest < type->size; type = type_at(&module->types, inner)) {
    uint64_t field = type->kind == KIND_STRUCT ? field_holding(type, rest) : 0;
    inner = type->kind == KIND_STRUCT ? type->fields[field] : type->element;
    rest = type->kind == KIND_STRUCT ? rest - type->offsets[field]
                                     : rest % type_at(&module->types, inner)->size;
  }
  if (rest || type->kind != kind || (kind == KIND_FLOAT && !is_modelled_type(type, inner)))
    refuse_in(module, "no %s starts at byte %llu of %.*s, which is %.*s", nouns[kind],
              (unsigned long long)offset, STR_ARGS(global->name),
              STR_ARGS(type_at(&module->types, global->type)->spelling));
  return inner;
}

// Drops the addresses that these bytes held, and returns the index of the next one.
static uint32_t drop_addresses(const Module *module, Data *data, uint64_t offset, uint64_t size) {
  uint64_t reach = type_at(&module->types, TYPE_PTR)->size - 1;
  const Relocation *first = data_relocation_from(data, offset - MIN(offset, reach));
  uint32_t count = data->relocations.count;
  if (!first) return count;
  uint32_t begin = (uint32_t)(first - data->relocations.at), end = begin;
  while (size && end < count && data->relocations.at[end].offset < offset + size) end++;
  if (end > begin)
    memmove(&data->relocations.at[begin], &data->relocations.at[end],
            (count - end) * sizeof *first);
  data->relocations.count -= end - begin;
  return begin;
}

static uint8_t *overwrite(Module *module, SymbolId id, uint64_t offset, uint64_t size) {
  Data *data = symbol_at(module, id)->row->initialiser;
  drop_addresses(module, data, offset, size);
  return data_reach(&module->arena, data, offset + size) + offset;
}

static void set_integer(Module *module, SymbolId id, uint64_t offset, int64_t number) {
  TypeId type = require_scalar(module, id, offset, KIND_INTEGER);
  uint32_t bits = type_at(&module->types, type)->bits, size = (bits + 7) / 8;
  uint8_t *bytes = memset(overwrite(module, id, offset, size), number < 0 ? 0xff : 0, size);
  if (size > sizeof number && module->big_endian) bytes += size - sizeof number;
  data_store(module, bytes, type,
             type == TYPE_BOOL ? number != 0 : low_bits((uint64_t)number, bits));
}

sl_status sl_global_set_integer(sl_module *module, sl_symbol global, uint64_t offset,
                                int64_t number) {
  MODULE_EDIT(module, set_integer(module, global, offset, number));
}

static void set_float(Module *module, SymbolId id, uint64_t offset, double number) {
  TypeId type = require_scalar(module, id, offset, KIND_FLOAT);
  data_store(module, overwrite(module, id, offset, type_at(&module->types, type)->size), type,
             double_to_bits(type == TYPE_F32 ? (float)number : number));
}

sl_status sl_global_set_float(sl_module *module, sl_symbol global, uint64_t offset, double number) {
  MODULE_EDIT(module, set_float(module, global, offset, number));
}

static void set_address(Module *module, SymbolId id, uint64_t offset, SymbolId target,
                        int64_t addend) {
  uint32_t size =
      (uint32_t)type_at(&module->types, require_scalar(module, id, offset, KIND_POINTER))->size;
  Symbol *named = require_symbol(module, target);
  if (named->intrinsic || named->flags & SYMBOL_THREAD_LOCAL)
    refuse_in(module, "%.*s has no fixed address", STR_ARGS(named->name));
  Data *data = symbol_at(module, id)->row->initialiser;
  if (offset < data->stored) memset(data->bytes + offset, 0, MIN(size, data->stored - offset));
  uint32_t index = drop_addresses(module, data, offset, size);
  vec_push(&module->arena, &data->relocations, (Relocation){0});
  Relocation *place = &data->relocations.at[index];
  memmove(place + 1, place, (data->relocations.count - 1 - index) * sizeof *place);
  *place = (Relocation){offset, addend, target, NONE, NONE, NONE, size};
  named->flags |= SYMBOL_PINNED;
}

sl_status sl_global_set_address(sl_module *module, sl_symbol global, uint64_t offset,
                                sl_symbol target, int64_t addend) {
  MODULE_EDIT(module, set_address(module, global, offset, target, addend));
}

static void set_bytes(Module *module, SymbolId id, uint64_t offset, const void *bytes,
                      size_t size) {
  require_initialiser(module, id, offset, size);
  if (!size) return;
  if (!bytes) refuse_in(module, "the bytes are null");
  memcpy(overwrite(module, id, offset, size), bytes, size);
}

sl_status sl_global_set_bytes(sl_module *module, sl_symbol global, uint64_t offset,
                              const void *bytes, size_t size) {
  MODULE_EDIT(module, set_bytes(module, global, offset, bytes, size));
}
