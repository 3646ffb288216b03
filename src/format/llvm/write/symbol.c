// The globals and functions that the source text does not have.
#include "format/llvm/write/writer.h"
#include "ir/data.h"
#include <stdlib.h>

static void write_escaped(Out *out, Str bytes) {
  for (size_t i = 0; i < bytes.length; i++) {
    unsigned char byte = (unsigned char)bytes.at[i];
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
      out_char(out, (char)byte);
      continue;
    }
    char escape[] = {'\\', "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]};
    out_str(out, (Str){escape, sizeof escape});
  }
}

void ll_write_string(Out *out, Str bytes) {
  out_char(out, '"');
  write_escaped(out, bytes);
  out_char(out, '"');
}

bool ll_needs_quotes(Str name) {
  for (size_t i = 0; i < name.length; i++)
    if (!is_name_char(name.at[i])) return true;
  return is_digit(*name.at);
}

void ll_write_symbol(Writer *w, SymbolId id) {
  const ModuleSyntax *syntax = w->module->syntax;
  if (LIKELY(id < syntax->symbol_names.count)) {
    Span name = syntax->symbol_names.at[id];
    Str text = str_between(w->text + name.begin, w->text + name.end);
    if (LIKELY(!str_equal(text, STR("@\"\""))))
      out_str(w->out, text);
    else
      out_printf(w->out, "@%.*s", STR_ARGS(symbol_at(w->module, id)->name)); // its number
    return;
  }
  Symbol *symbol = symbol_at(w->module, id);
  if (!w->showing && !symbol->is_mentioned) symbol->is_mentioned = true;
  out_char(w->out, '@');
  if (ll_needs_quotes(symbol->name))
    ll_write_string(w->out, symbol->name);
  else
    out_str(w->out, symbol->name);
}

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

static void write_data(Writer *w, const Data *data, uint64_t offset, TypeId id);

static void write_members(Writer *w, const Data *data, uint64_t offset, const Type *type) {
  bool is_array = type->kind == KIND_ARRAY, is_packed = !is_array && *type->spelling.at == '<';
  out_cstr(w->out, is_array ? "[" : is_packed ? "<{ " : "{ ");
  for (uint64_t i = 0; i < type->count; i++) {
    TypeId member = is_array ? type->element : type->fields[i];
    if (i) PUT(w, ", ");
    write_type(w, member);
    out_char(w->out, ' ');
    uint64_t place = is_array ? i * type_at(&w->module->types, member)->size : type->offsets[i];
    write_data(w, data, offset + place, member);
  }
  out_cstr(w->out, is_array ? "]" : is_packed ? " }>" : " }");
}

static void write_data(Writer *w, const Data *data, uint64_t offset, TypeId id) {
  const Type *type = type_at(&w->module->types, id);
  const Relocation *address = data_relocation_from(data, offset);
  if (type->kind == KIND_POINTER && address && address->offset == offset) {
    write_relocation(w, address, type);
  } else if (is_modelled_type(type, id)) {
    ll_write_scalar(w, id, data_load(w->module, data, offset, id));
  } else if (is_zero(data, offset, type->size)) {
    PUT(w, "zeroinitializer");
  } else if (type->kind == KIND_ARRAY && type->element == TYPE_I8) {
    size_t stored = MIN(type->size, data->stored - offset);
    PUT(w, "c\"");
    write_escaped(w->out, (Str){(const char *)data->bytes + offset, stored});
    for (uint64_t i = stored; i < type->size; i++) PUT(w, "\\00");
    out_char(w->out, '"');
  } else {
    write_members(w, data, offset, type);
  }
}

static void write_table(Writer *w, SymbolId id) {
  const Symbol *symbol = symbol_at(w->module, id);
  ll_write_symbol(w, id);
  PUT(w, " = private unnamed_addr constant ");
  write_type(w, symbol->type);
  out_char(w->out, ' ');
  write_data(w, symbol->row->initialiser, 0, symbol->type);
  out_printf(w->out, ", align %u\n", type_at(&w->module->types, symbol->type)->alignment);
}

static void write_declaration(Writer *w, SymbolId id) {
  const Symbol *symbol = symbol_at(w->module, id);
  const Type *signature = type_at(&w->module->types, symbol->signature);
  size_t result_length = type_at(&w->module->types, signature->element)->spelling.length + 1;
  PUT(w, "declare ");
  out_str(w->out, (Str){signature->spelling.at, result_length});
  ll_write_symbol(w, id);
  out_str(w->out, (Str){signature->spelling.at + result_length,
                        signature->spelling.length - result_length});
  if (!symbol->intrinsic && !(symbol->effects & EFFECT_MAY_UNWIND)) PUT(w, " nounwind");
  out_char(w->out, '\n');
}

typedef struct {
  Str name;
  SymbolId id;
} Named;

static int compare_names(const void *first, const void *second) {
  return strcmp(((const Named *)first)->name.at, ((const Named *)second)->name.at);
}

// By name, since their ids depend on the timing of threads.
void ll_write_provided_symbols(Writer *w) {
  const Module *module = w->module;
  SymbolId first = ((const ModuleSyntax *)module->syntax)->symbol_names.count;
  VEC(Named) used = {0};
  // A table refers only to what was there before it.
  for (SymbolId id = module->symbols.count; id-- > first;) {
    const Symbol *symbol = symbol_at(module, id);
    if (!(symbol->flags & SYMBOL_PROVIDED) || !symbol->is_mentioned) continue;
    vec_push(w->out->arena, &used, (Named){symbol->name, id});
    if (!symbol->row->initialiser) continue;
    FOR_EACH(const Relocation, address, symbol->row->initialiser->relocations)
      symbol_at(module, address->symbol)->is_mentioned = true;
  }
  if (!used.count) return;
  qsort(used.at, used.count, sizeof *used.at, compare_names);
  out_char(w->out, '\n');
  FOR_EACH(const Named, named, used) {
    if (symbol_at(module, named->id)->row->initialiser)
      write_table(w, named->id);
    else
      write_declaration(w, named->id);
  }
}
