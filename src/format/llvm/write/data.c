// Bytes and relocations, as a constant of some type.
#include "ir/data.h"
#include "format/llvm/read/reader.h"
#include "format/llvm/write/writer.h"

// With typed pointers, a symbol's address must be cast to any other type.
static void write_address(Writer *w, SymbolId id, Str wanted) {
  if (wanted.at[wanted.length - 1] != '*') {
    ll_write_symbol(w, id);
    return;
  }
  const Symbol *symbol = symbol_at(w->module, id);
  PUT(w, "bitcast (");
  write_type(w, symbol->flags & SYMBOL_FUNCTION ? symbol->signature : symbol->type);
  PUT(w, "* ");
  ll_write_symbol(w, id);
  out_printf(w->out, " to %.*s)", STR_ARGS(wanted));
}

static void write_relocation(Writer *w, const Relocation *address, const Type *pointer) {
  if (!address->addend) {
    write_address(w, address->symbol, pointer->spelling);
    return;
  }
  bool is_typed = pointer->element != NONE;
  out_cstr(w->out, is_typed ? "bitcast (i8* getelementptr (i8, i8* " : "getelementptr (i8, ptr ");
  write_address(w, address->symbol, is_typed ? STR("i8*") : STR("ptr"));
  out_printf(w->out, ", i64 %lld)", (long long)address->addend);
  if (is_typed) out_printf(w->out, " to %.*s)", STR_ARGS(pointer->spelling));
}

static bool is_zero(const Data *data, uint64_t offset, uint64_t size) {
  const Relocation *next = data_relocation_from(data, offset);
  if (next && next->offset < offset + size) return false;
  for (uint64_t i = 0; i < size && offset + i < data->stored; i++)
    if (data->bytes[offset + i]) return false;
  return true;
}

static bool is_packed(const Writer *w, const Type *type) {
  if (*type->spelling.at != '%') return *type->spelling.at == '<';
  FOR_EACH(const NamedType, named, outline_of(w->module)->named_types)
    if (type_at(&w->module->types, named->id) == type) return w->text[named->definition] == '<';
  return false;
}

// An integer of more than 64 bits.
static void write_wide(Writer *w, const Data *data, uint64_t offset, const Type *type) {
  uint32_t size = (type->bits + 7) / 8;
  PUT(w, "u0x");
  for (uint32_t i = size; i--;) {
    uint64_t place = offset + (w->module->big_endian ? size - 1 - i : i);
    out_printf(w->out, "%02X", (unsigned)data_load(w->module, data, place, TYPE_I8));
  }
}

static void write_members(Writer *w, const Data *data, uint64_t offset, const Type *type) {
  bool is_array = type->kind != KIND_STRUCT;
  const Type *lane = type->kind == KIND_VECTOR ? type_at(&w->module->types, type->element) : NULL;
  if (type->kind == KIND_FLOAT || (lane && lane->bits && lane->bits != lane->size * 8))
    fail(w->module->context, SL_ERROR_UNSUPPORTED, "a new global's %.*s can start only as zero",
         STR_ARGS(type->spelling));
  bool packed = !is_array && is_packed(w, type);
  out_cstr(w->out, lane ? "<" : is_array ? "[" : packed ? "<{ " : "{ ");
  for (uint64_t i = 0; i < type->count; i++) {
    TypeId member = is_array ? type->element : type->fields[i];
    if (i) PUT(w, ", ");
    write_type(w, member);
    out_char(w->out, ' ');
    uint64_t place = is_array ? i * type_at(&w->module->types, member)->size : type->offsets[i];
    ll_write_data(w, data, offset + place, member);
  }
  out_cstr(w->out, lane ? ">" : is_array ? "]" : packed ? " }>" : " }");
}

void ll_write_data(Writer *w, const Data *data, uint64_t offset, TypeId id) {
  const Type *type = type_at(&w->module->types, id);
  const Relocation *address = data_relocation_from(data, offset);
  if (type->kind == KIND_POINTER && address && address->offset == offset) {
    write_relocation(w, address, type);
  } else if (is_modelled_type(type, id)) {
    ll_write_scalar(w, id, data_load(w->module, data, offset, id));
  } else if (is_zero(data, offset, type->size)) {
    PUT(w, "zeroinitializer");
  } else if (type->kind == KIND_INTEGER) {
    write_wide(w, data, offset, type);
  } else if (type->kind == KIND_ARRAY && type->element == TYPE_I8) {
    size_t stored = MIN(type->size, data->stored - offset);
    PUT(w, "c\"");
    ll_write_escaped(w->out, (Str){(const char *)data->bytes + offset, stored});
    for (uint64_t i = stored; i < type->size; i++) PUT(w, "\\00");
    out_char(w->out, '"');
  } else {
    write_members(w, data, offset, type);
  }
}
