#include "format/llvm/built.h"
#include "format/llvm/llvm.h"
#include "format/llvm/read/reader.h"
#include "format/llvm/write/writer.h"

#if defined __x86_64__
#define HOST_TRIPLE "x86_64-pc-linux-gnu"
#elif defined __aarch64__
#define HOST_TRIPLE "aarch64-unknown-linux-gnu"
#elif defined __riscv && __riscv_xlen == 64
#define HOST_TRIPLE "riscv64-unknown-linux-gnu"
#else
#define HOST_TRIPLE "this machine"
#endif

#define X86_SPACES "-p270:32:32-p271:32:32-p272:64:64"

// The first row whose architecture starts the triple, and whose system is in it.
static const struct {
  const char *architecture, *system, *layout;
} targets[] = {
    {"wasm32-", "", "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-n32:64-S128-ni:1:10:20"},
    {"x86_64-", "apple", "e-m:o" X86_SPACES "-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
    {"x86_64-", "windows", "e-m:w" X86_SPACES "-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
    {"x86_64-", "", "e-m:e" X86_SPACES "-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
    {"i686-", "linux", "e-m:e-p:32:32" X86_SPACES "-i128:128-f64:32:64-f80:32-n8:16:32-S128"},
    {"arm64-", "apple", "e-m:o-i64:64-i128:128-n32:64-S128"},
    {"aarch64-", "apple", "e-m:o-i64:64-i128:128-n32:64-S128"},
    {"aarch64-", "linux", "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"},
    {"riscv64-", "", "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"},
    {"riscv32-", "", "e-m:e-p:32:32-i64:64-n32-S128"},
};

static const char *layout_of(const Module *module, const char *triple) {
  bool is_plain = !triple[strspn(triple, "abcdefghijklmnopqrstuvwxyz0123456789_-.")];
  for (size_t i = 0; is_plain && !strstr(triple, "x32") && i < COUNT_OF(targets); i++)
    if (str_starts_with(str_of(triple), str_of(targets[i].architecture)) &&
        strstr(triple, targets[i].system))
      return targets[i].layout;
  fail(module->context, SL_ERROR_UNSUPPORTED,
       "the data layout of `%s` is not known; for a target other than wasm32, x86_64, i686, "
       "aarch64 and riscv, read a module of two lines, `target datalayout` and `target triple`",
       triple);
}

// A new module is the one that these two lines describe.
void llvm_start_module(Module *module, const char *triple) {
  if (!triple) triple = HOST_TRIPLE;
  Out text = out_to_memory(&module->arena);
  out_printf(&text, "target datalayout = \"%s\"\ntarget triple = \"", layout_of(module, triple));
  // As clang completes it, which would otherwise warn of a difference.
  const char *system = strchr(triple, '-');
  bool lacks_vendor = !strchr(system + 1, '-') && strcmp(system, "-unknown") != 0;
  out_printf(&text, "%.*s%s%s\"\n", (int)(system - triple), triple, lacks_vendor ? "-unknown" : "",
             system);
  Str written = out_text(&text);
  module_add_source(module, "<module>", &written);
  module->format = SL_FORMAT_LLVM;
  llvm_read(module, &(sl_read_options){0});
}

// As the reader would know it.
static Str escaped(Arena *scratch, Str name, bool is_global) {
  Out out = out_to_memory(scratch);
  ll_write_string(&out, name);
  Str quoted = out_text(&out);
  bool is_number = strspn(quoted.at + 1, "0123456789") == name.length;
  return is_global && is_number ? quoted : (Str){quoted.at + 1, quoted.length - 2};
}

NameId llvm_local_name(Function *fn, Arena *scratch, Str name) {
  return ll_needs_quotes(name) ? name_intern(fn, escaped(scratch, name, false), NAME_QUOTED)
                               : name_intern(fn, name, 0);
}

static Str symbol_key(Arena *scratch, Str name) {
  return ll_needs_quotes(name) ? escaped(scratch, name, true) : name;
}

SymbolId llvm_find_symbol(const Module *module, Arena *scratch, Str name) {
  return interner_find(&module->symbol_names, symbol_key(scratch, name));
}

static SymbolId add_symbol(Module *module, Arena *scratch, Str name) {
  SymbolId id = module_symbol(module, arena_copy_str(&module->arena, symbol_key(scratch, name)));
  SymbolRow *row = symbol_describe(module, id);
  if (!str_equal(row->name, name)) row->name = arena_copy_str(&module->arena, name);
  return id;
}

SymbolId llvm_declare_function(Module *module, Arena *scratch, Str name, TypeId signature) {
  SymbolId id = add_symbol(module, scratch, name);
  Symbol *symbol = symbol_at(module, id);
  const Type *type = type_at(&module->types, signature);
  symbol->flags |= SYMBOL_FUNCTION;
  symbol->signature = signature;
  CallSignature *passing = &symbol->row->signature;
  *passing = signature_of_type(&module->arena, type);
  llvm_settle_declaration(module, id);
  if (symbol->intrinsic) return id;
  // As C passes a bool.
  if (passing->result.type == TYPE_BOOL) passing->result.extension = EXTEND_ZERO;
  for (uint32_t i = 0; i < passing->count; i++)
    if (passing->params[i].type == TYPE_BOOL) passing->params[i].extension = EXTEND_ZERO;
  // WebAssembly checks signatures, so its C library calls this `main` by another name.
  if (module->machine == MACHINE_WASM && str_equal(name, STR("main")) && type->count == 2)
    symbol->row->name = STR("__main_argc_argv");
  return id;
}

SymbolId llvm_declare_global(Module *module, Arena *scratch, Str name, TypeId type) {
  SymbolId id = add_symbol(module, scratch, name);
  symbol_at(module, id)->type = type;
  return id;
}

bool llvm_symbol_was_read(const Module *module, SymbolId symbol) {
  return symbol < outline_of(module)->entities.count;
}

void llvm_set_linkage(Module *module, SymbolId id, LinkKind linkage) {
  Symbol *symbol = symbol_at(module, id);
  symbol->row->linkage = linkage;
  symbol->flags &= ~(uint32_t)(SYMBOL_DISCARDABLE | SYMBOL_REPLACEABLE | SYMBOL_MAY_BE_NULL);
  if (linkage == LINK_INTERNAL || linkage == LINK_PRIVATE) symbol->flags |= SYMBOL_DISCARDABLE;
  if (linkage != LINK_WEAK) return;
  symbol->flags |= SYMBOL_REPLACEABLE;
  if (!symbol->body && !symbol->row->initialiser) symbol->flags |= SYMBOL_MAY_BE_NULL;
  if (symbol->body) symbol->body->flags |= FUNCTION_NO_INLINE;
}

const char *llvm_objection_to_defining(Module *module, Arena *scratch, SymbolId id) {
  const Symbol *symbol = symbol_at(module, id);
  if (symbol->body || symbol->flags & SYMBOL_REMOVED) return "it has a body already";
  if (symbol->intrinsic) return "it is an intrinsic";
  if (!llvm_symbol_was_read(module, id)) return NULL;
  const Entity *entity = &outline_of(module)->entities.at[id];
  if (entity->attributes.flags & (ATTR_SPECIAL | ATTR_BY_VALUE) ||
      ll_convention_of(module, scratch, id).end)
    return "its declaration has a calling convention, or attributes that a builder cannot give";
  return NULL;
}

// Patches are in the order of the text.
static void leave_out_declaration(Module *module, SymbolId id) {
  PatchVec *patches = &((ModuleSyntax *)module->syntax)->patches;
  Span text = outline_of(module)->entities.at[id].text;
  const char *source = module->sources.at[0]->text.at;
  while (memcmp(source + text.begin, "declare", strlen("declare")) != 0) text.begin--;
  vec_push(&module->arena, patches, (Patch){text, NONE, NONE});
  for (Patch *patch = &vec_last(patches); patch > patches->at && patch[-1].text.begin > text.begin;
       patch--)
    SWAP(Patch, patch[0], patch[-1]);
}

Function *llvm_define_function(Module *module, SymbolId id) {
  Symbol *symbol = symbol_at(module, id);
  if (llvm_symbol_was_read(module, id)) {
    module_describe(module);
    leave_out_declaration(module, id);
    symbol->row->origin = NONE;
  }
  const Type *signature = type_at(&module->types, symbol->signature);
  Function *fn = module_add_function(module, id, signature->element);
  fn->flags = FUNCTION_SSA | FUNCTION_MODIFIED;
  if (is_variadic(signature)) fn->flags |= FUNCTION_SPECIAL_CALLS | FUNCTION_NO_INLINE;
  symbol->flags &= ~(uint32_t)SYMBOL_PROVIDED;
  llvm_set_linkage(module, id, symbol->row->linkage);
  return fn;
}

bool llvm_has_typed_pointers(const Module *module) { return outline_of(module)->typed_pointers; }

TypeId llvm_slot_type(Module *module, Arena *scratch, TypeId contents) {
  const Outline *outline = outline_of(module);
  if (!outline->typed_pointers && !outline->layout.alloca_space) return TYPE_PTR;
  return module_type(module, scratch,
                     (TypeShape){FORM_POINTER, contents, outline->layout.alloca_space, NULL});
}

bool llvm_is_atomic(const Inst *access) {
  const InstSyntax *syntax = access->syntax;
  return access->effects & EFFECT_ORDERED && syntax && syntax->marks & MARK_ATOMIC;
}

void llvm_set_volatile(Function *fn, InstId id, bool is_volatile) {
  Inst *access = inst_at(fn, id);
  access->effects = opcode_table[access->op].effects;
  if (!is_volatile) return;
  access->effects |= EFFECT_READS | EFFECT_WRITES | EFFECT_ORDERED;
  static const InstSyntax none = {0};
  if (!access->syntax) access->syntax = &none;
  InstSyntax *syntax = own_syntax(&fn->module->arena, access);
  if (syntax->op != access->op) access->flags |= FLAG_MOVED;
  syntax->marks = (syntax->marks & MARK_INLINED) | MARK_VOLATILE;
  syntax->op = access->op;
}
