// Making modules and functions.
#include "api/attachments.h"
#include "api/builder.h"
#include "format/bril/bril.h"

static void start_bril(Module *module) {
  module->language = &bril_language;
  module->format = SL_FORMAT_BRIL;
}

static sl_status new_module(sl_context *context, bool typed, const char *triple, Module **module) {
  if (module) *module = NULL;
  if (!context || !module) return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    *module = module_new(context);
    typed ? llvm_start_module(*module, triple) : start_bril(*module);
  }
  sl_status status = trap_clear(&trap);
  if (status != SL_OK) {
    sl_module_free(*module);
    *module = NULL;
  }
  return status;
}

sl_status sl_module_new(sl_context *context, sl_module **module) {
  return new_module(context, false, NULL, module);
}

sl_status sl_module_new_typed(sl_context *context, const char *triple, sl_module **module) {
  return new_module(context, true, triple, module);
}

sl_name sl_module_target(const sl_module *module) {
  Str triple = module && !module->broken ? module->object.triple : (Str){0};
  return (sl_name){(int)triple.length, triple.at ? triple.at : ""};
}

bool module_edit_allowed(Module *module, const char *entry_point) {
  if (!module || module->broken) return false;
  module->entry_point = entry_point;
  module->entry_function = NULL;
  return true;
}

sl_status module_edit_end(Module *module, Trap *trap) {
  if (trap->status == SL_ERROR_MEMORY) module->broken = true;
  return trap_clear(trap);
}

void require_typed(const Module *module, const char *what) {
  if (UNLIKELY(!is_typed(module)))
    refuse_edit(module, SL_ERROR_UNSUPPORTED, "Bril has no %s; start with sl_module_new_typed",
                what);
}

Symbol *require_symbol(const Module *module, SymbolId id) {
  require_typed(module, "such symbols");
  if (id >= module->symbols.count)
    refuse_in(module, id == NONE ? "the symbol is SL_NONE" : "there is no symbol %u", id);
  Symbol *symbol = symbol_at(module, id);
  if (symbol->flags & SYMBOL_REMOVED)
    refuse_in(module, "the optimiser has removed %.*s", STR_ARGS(symbol->name));
  return symbol;
}

static SymbolId find_symbol(const Module *module, Arena *scratch, Str name) {
  module_settle_symbols((Module *)module);
  return llvm_find_symbol(module, scratch, name);
}

sl_symbol sl_symbol_named(const sl_module *module, const char *name) {
  if (!module || module->broken || !is_typed(module) || !name || !*name) return NONE;
  volatile SymbolId found = NONE;
  Trap trap;
  if (TRAP_SET(module->context, &trap))
    found = llvm_find_symbol(module, &trap.scratch, str_of(name));
  trap_clear(&trap);
  return found != NONE && !(symbol_at(module, found)->flags & SYMBOL_REMOVED) ? found : NONE;
}

uint32_t sl_symbol_limit(const sl_module *module) {
  return module && !module->broken ? module->symbols.count : 0;
}

sl_name sl_symbol_name(const sl_module *module, sl_symbol symbol) {
  const Symbol *found = symbol < sl_symbol_limit(module) ? symbol_at(module, symbol) : NULL;
  if (!found || found->flags & SYMBOL_REMOVED) return (sl_name){0, ""};
  return (sl_name){(int)found->name.length, found->name.at};
}

sl_type sl_symbol_type(const sl_module *module, sl_symbol symbol) {
  if (symbol >= sl_symbol_limit(module)) return NONE;
  const Symbol *found = symbol_at(module, symbol);
  return found->flags & SYMBOL_FUNCTION ? found->signature : found->type;
}

sl_symbol sl_function_symbol(const sl_function *function) {
  return has_function(function) ? function->symbol : NONE;
}

SymbolId require_room_for_symbol(Module *module, Arena *scratch, const char *name) {
  if (callback_of(module) == CALLBACK_ANALYSIS) refuse_in(module, "an analysis may change nothing");
  return find_symbol(module, scratch, require_name(module, name));
}

static SymbolId declare(Module *module, Arena *scratch, const char *name, TypeId signature) {
  const Type *wanted = require_signature(module, signature);
  SymbolId id = require_room_for_symbol(module, scratch, name);
  if (id == NONE) return llvm_declare_function(module, scratch, str_of(name), signature);
  const Symbol *known = require_symbol(module, id);
  if (!(known->flags & SYMBOL_FUNCTION)) refuse_in(module, "%s is a global already", name);
  if (known->signature != signature)
    refuse_in(module, "%s is declared as %.*s, not as %.*s", name,
              STR_ARGS(type_at(&module->types, known->signature)->spelling),
              STR_ARGS(wanted->spelling));
  return id;
}

sl_status sl_function_declare(sl_module *module, const char *name, sl_type signature,
                              sl_symbol *out) {
  MODULE_MAKE(module, out, declare(module, &trap.scratch, name, signature));
}

static void require_leave_to_define(const Module *module) {
  if (!callback_may_edit(module, NULL) || module->streaming)
    refuse_in(module, "a function cannot be added by a function pass, or while streaming");
}

static Function *start_body(Function *fn, const TypeId *types, const char *const *names,
                            size_t count) {
  edit_touch(fn);
  for (size_t i = 0; i < count; i++)
    value_new_parameter(fn, types[i], new_name(fn, names ? names[i] : NULL));
  block_new(fn, NONE, NONE);
  return fn;
}

// The symbol's name in a WebAssembly host follows from whether it has a body.
static void link_to_host(Symbol *symbol, bool is_for_host) {
  SymbolRow *row = symbol->row;
  bool imports = is_for_host && !symbol->body;
  row->export_name = is_for_host && symbol->body ? row->name : (Str){0};
  row->import_name = imports ? row->name : (Str){0};
  row->import_module = imports ? STR("env") : (Str){0};
  row->is_retained = row->export_name.at;
}

static void *trimmed(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size) {
  void *copy = count ? memcpy(arena_alloc(arena, count * size), items, count * size) : NULL;
  arena_discard(arena, items, *capacity * size);
  *capacity = count;
  return copy;
}
// What its items need of a chunk. Large blocks stand alone.
#define VEC_BYTES(vec)                                                                             \
  (arena_is_large((vec).count * sizeof *(vec).at) ? 0 : (vec).count * sizeof *(vec).at)
#define TRIM(fn, vec)                                                                              \
  ((vec).at = trimmed(&(fn)->arena, (vec).at, (vec).count, &(vec).capacity, sizeof *(vec).at))

// Growing tables from nothing takes longer than filling them, and their slack is fresh memory. So
// the newest function has roomy ones, and the one before it gives its own back, still in the cache.
static void make_room(Function *fn) {
  enum { INSTS = 512, VALUES = 512, BLOCKS = 128, CONSTANTS = 16 };
  const Module *module = fn->module;
  Function *last =
      module->functions.count > 1 ? module->functions.at[module->functions.count - 2] : NULL;
  if (last && !last->syntax) {
    arena_prepare(&last->arena,
                  VEC_BYTES(last->insts) + VEC_BYTES(last->values) + VEC_BYTES(last->blocks));
    TRIM(last, last->insts);
    TRIM(last, last->values);
    TRIM(last, last->blocks);
  }
  vec_reserve(&fn->arena, &fn->insts, INSTS);
  vec_reserve(&fn->arena, &fn->values, VALUES);
  vec_reserve(&fn->arena, &fn->blocks, BLOCKS);
  hash_reserve(&fn->arena, &fn->constants, CONSTANTS);
}

static Function *define(Module *module, Arena *scratch, SymbolId id, const char *const *names) {
  require_leave_to_define(module);
  Symbol *symbol = require_symbol(module, id);
  const char *objection = symbol->flags & SYMBOL_FUNCTION
                              ? llvm_objection_to_defining(module, scratch, id)
                              : "it is a global";
  if (objection) refuse_in(module, "%.*s cannot be defined: %s", STR_ARGS(symbol->name), objection);
  const Type *signature = type_at(&module->types, symbol->signature);
  for (size_t i = 0; names && i < signature->count; i++)
    if (names[i]) require_name(module, names[i]);
  Function *fn = llvm_define_function(module, id);
  make_room(fn);
  link_to_host(symbol, symbol->row->import_name.at);
  return start_body(fn, signature->fields, names, signature->count);
}

static void store_function(Function **out, Function *fn) {
  if (out) *out = fn;
}

sl_status sl_function_define(sl_module *module, sl_symbol symbol, const char *const *names,
                             sl_function **out) {
  store_function(out, NULL);
  MODULE_EDIT(module, store_function(out, define(module, &trap.scratch, symbol, names)));
}

static Function *add_function(Module *module, Arena *scratch, const char *name, TypeId return_type,
                              const sl_parameter *parameters, size_t count) {
  require_leave_to_define(module);
  Str text = require_name(module, name);
  if (count && !parameters) refuse_in(module, "the parameters are null");
  if (return_type != TYPE_VOID) require_type(module, return_type);
  TypeId *types = NEW_ARRAY(scratch, TypeId, count);
  const char **names = NEW_ARRAY(scratch, const char *, count);
  for (size_t i = 0; i < count; i++) {
    require_type(module, types[i] = parameters[i].type);
    if ((names[i] = parameters[i].name)) require_name(module, names[i]);
  }
  if (is_typed(module)) {
    TypeId signature =
        module_type(module, scratch, (TypeShape){FORM_FUNCTION, return_type, count, types});
    return define(module, scratch, declare(module, scratch, name, signature), names);
  }
  if (sl_function_named(module, name)) refuse_in(module, "there is already a function @%s", name);
  SymbolId symbol = module_symbol(module, arena_copy_str(&module->arena, text));
  return start_body(module_add_function(module, symbol, return_type), types, names, count);
}

sl_status sl_function_new(sl_module *module, const char *name, sl_type return_type,
                          const sl_parameter *parameters, size_t count, sl_function **out) {
  store_function(out, NULL);
  MODULE_EDIT(module, store_function(out, add_function(module, &trap.scratch, name, return_type,
                                                       parameters, count)));
}

Symbol *require_built_symbol(const Module *module, SymbolId id) {
  Symbol *symbol = require_symbol(module, id);
  if (llvm_symbol_was_read(module, id) && (!symbol->body || symbol->body->syntax))
    refuse_edit(module, SL_ERROR_UNSUPPORTED, "%.*s was read, and keeps its text",
                STR_ARGS(symbol->name));
  if (symbol->flags & SYMBOL_PROVIDED)
    refuse_in(module, "%.*s is shared, and cannot be changed", STR_ARGS(symbol->name));
  return symbol;
}

static void set_linkage(Module *module, SymbolId id, sl_linkage linkage) {
  static const LinkKind kinds[] = {LINK_EXTERNAL, LINK_INTERNAL, LINK_WEAK, LINK_EXTERNAL};
  Symbol *symbol = require_built_symbol(module, id);
  if ((unsigned)linkage >= COUNT_OF(kinds)) refuse_in(module, "%d is no linkage", (int)linkage);
  if (!(symbol->flags & SYMBOL_FUNCTION) &&
      (linkage == SL_LINK_HOST || (linkage == SL_LINK_INTERNAL && !symbol->row->initialiser)))
    refuse_in(module, "the global %.*s cannot have that linkage", STR_ARGS(symbol->name));
  llvm_set_linkage(module, id, kinds[linkage]);
  link_to_host(symbol, linkage == SL_LINK_HOST && module->machine == MACHINE_WASM);
}

sl_status sl_symbol_set_linkage(sl_module *module, sl_symbol symbol, sl_linkage linkage) {
  MODULE_EDIT(module, set_linkage(module, symbol, linkage));
}

static void set_inlining(Function *fn, sl_inlining inlining) {
  require_built_symbol(fn->module, fn->symbol);
  if ((unsigned)inlining > SL_INLINE_ALWAYS)
    refuse(fn, "%d is no choice of inlining", (int)inlining);
  fn->flags |= inlining == SL_INLINE_NEVER ? FUNCTION_NO_INLINE : FUNCTION_ALWAYS_INLINE;
}

sl_status sl_function_set_inlining(sl_function *function, sl_inlining inlining) {
  EDIT(set_inlining(function, inlining));
}
