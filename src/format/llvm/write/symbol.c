// The globals and functions that the source text does not have.
#include "format/llvm/write/writer.h"
#include <stdlib.h>

void ll_write_escaped(Out *out, Str bytes) {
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
  ll_write_escaped(out, bytes);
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
  if (ll_needs_quotes(symbol->row->name))
    ll_write_string(w->out, symbol->row->name);
  else
    out_str(w->out, symbol->row->name);
}

// The words that follow `define`, `declare` or a global's `=`.
static void write_linkage(Writer *w, const Symbol *symbol, bool is_defined) {
  switch (symbol->row->linkage) {
  case LINK_INTERNAL: out_cstr(w->out, "internal "); break;
  case LINK_PRIVATE: out_cstr(w->out, "private "); break;
  case LINK_WEAK: out_cstr(w->out, is_defined ? "weak " : "extern_weak "); break;
  default: out_cstr(w->out, is_defined || symbol->flags & SYMBOL_FUNCTION ? "" : "external ");
  }
}

static void write_global(Writer *w, SymbolId id) {
  const Symbol *symbol = symbol_at(w->module, id);
  const SymbolRow *row = symbol->row;
  ll_write_symbol(w, id);
  PUT(w, " = ");
  write_linkage(w, symbol, row->initialiser);
  if (symbol->flags & SYMBOL_THREAD_LOCAL) PUT(w, "thread_local ");
  if (row->is_mergeable) PUT(w, "unnamed_addr ");
  out_cstr(w->out, symbol->flags & SYMBOL_READ_ONLY ? "constant " : "global ");
  write_type(w, symbol->type);
  if (row->initialiser) {
    out_char(w->out, ' ');
    ll_write_data(w, row->initialiser, 0, symbol->type);
  }
  uint32_t alignment = MAX(row->alignment, type_at(&w->module->types, symbol->type)->alignment);
  if (alignment) out_printf(w->out, ", align %u", alignment);
  out_char(w->out, '\n');
}

static const char *const extension_words[] = {
    [EXTEND_NONE] = "", [EXTEND_ZERO] = "zeroext", [EXTEND_SIGN] = "signext"};

static void write_wasm_name(Writer *w, const char *kind, Str name) {
  if (!name.at) return;
  out_printf(w->out, " \"wasm-%s\"=", kind);
  ll_write_string(w->out, name);
}

// A definition may have lost parameters, and is the function at hand.
static void write_signature(Writer *w, SymbolId id) {
  const Symbol *symbol = symbol_at(w->module, id);
  const Function *fn = symbol->body;
  const CallSignature *declared = &symbol->row->signature;
  TypeId result = fn ? fn->return_type : declared->result.type;
  write_linkage(w, symbol, fn);
  if (declared->result.extension && result == declared->result.type)
    out_printf(w->out, "%s ", extension_words[declared->result.extension]);
  write_type(w, result);
  out_char(w->out, ' ');
  ll_write_symbol(w, id);
  out_char(w->out, '(');
  uint32_t written = 0;
  for (uint32_t i = 0; i < declared->count; i++) {
    if (fn && i < 64 && fn->dropped_params >> i & 1) continue;
    if (written++) PUT(w, ", ");
    write_type(w, declared->params[i].type);
    if (declared->params[i].extension)
      out_printf(w->out, " %s", extension_words[declared->params[i].extension]);
    if (!fn) continue;
    out_char(w->out, ' ');
    write_value(w, fn->params.at[written - 1]);
  }
  out_cstr(w->out, !declared->is_variadic ? ")" : written ? ", ...)" : "...)");
  write_wasm_name(w, "import-module", symbol->row->import_module);
  write_wasm_name(w, "import-name", symbol->row->import_name);
  write_wasm_name(w, "export-name", symbol->row->export_name);
}

void ll_write_built_header(Writer *w) {
  const Function *fn = w->fn;
  PUT(w, "\ndefine ");
  write_signature(w, fn->symbol);
  if (fn->flags & FUNCTION_NO_INLINE)
    PUT(w, " noinline");
  else if (fn->flags & FUNCTION_ALWAYS_INLINE)
    PUT(w, " alwaysinline");
  if (fn->flags & FUNCTION_COLD) PUT(w, " cold");
  if (fn->flags & FUNCTION_NULL_IS_VALID) PUT(w, " null_pointer_is_valid");
  if (fn->flags & FUNCTION_STRICT_FLOAT) PUT(w, " strictfp");
  if (fn->personality.length) out_printf(w->out, " personality %.*s", STR_ARGS(fn->personality));
  if (w->has_lines) {
    PUT(w, " !dbg ");
    ll_write_subprogram(w, fn->symbol);
  }
  out_char(w->out, ' ');
}

static void write_bodiless(Writer *w, SymbolId id) {
  const Symbol *symbol = symbol_at(w->module, id);
  if (!(symbol->flags & SYMBOL_FUNCTION)) {
    write_global(w, id);
    return;
  }
  PUT(w, "declare ");
  write_signature(w, id);
  if (!symbol->intrinsic && !(symbol->effects & EFFECT_MAY_UNWIND)) PUT(w, " nounwind");
  out_char(w->out, '\n');
}

void ll_write_built_symbols(Writer *w) {
  SymbolId first = ((const ModuleSyntax *)w->module->syntax)->symbol_names.count;
  bool is_first = true;
  for (SymbolId id = first; id < w->module->symbols.count; id++) {
    const Symbol *symbol = symbol_at(w->module, id);
    if (symbol->body || symbol->flags & (SYMBOL_PROVIDED | SYMBOL_REMOVED)) continue;
    if (is_first) out_char(w->out, '\n');
    is_first = false;
    write_bodiless(w, id);
  }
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
  FOR_EACH(const Named, named, used) write_bodiless(w, named->id);
}
