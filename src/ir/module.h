// A module: its sources, types, symbols and functions.
#ifndef IR_MODULE_H
#define IR_MODULE_H

#include "ir/function.h"
#include "ir/intrinsic.h"
#include "ir/language.h"
#include "ir/object.h"
#include "ir/places.h"
#include "support/parallel.h"
#include "support/source.h"

enum {
  SYMBOL_FUNCTION = 1 << 0,
  SYMBOL_DISCARDABLE = 1 << 1, // may go when nothing in the module refers to it
  SYMBOL_PINNED = 1 << 2,      // referred to by text that the IR does not model
  SYMBOL_REPLACEABLE = 1 << 3, // the linker may pick a definition that means something else
  SYMBOL_INEXACT = 1 << 4,     // or one that means the same, but was optimised differently
  SYMBOL_READ_ONLY = 1 << 5,   // a constant global
  SYMBOL_ALIAS = 1 << 6,       // may be another symbol's address
  SYMBOL_MAY_BE_NULL = 1 << 7, // extern_weak
  SYMBOL_THREAD_LOCAL = 1 << 8,
  SYMBOL_REMOVED = 1 << 9,
  SYMBOL_IMPORTED = 1 << 11, // from a DLL, so that no initialiser can hold its address
  SYMBOL_LIBRARY = 1 << 16,  // its facts come from its name, and hold without CALL_NO_BUILTIN only
  SYMBOL_EXPOSED = 1 << 17,  // pinned by more than constants that only point into it
  SYMBOL_CONFINED = 1 << 18, // a variable that only code which names it can reach: keep it so
  SYMBOL_UNREAD = 1 << 19,   // and that none of that code reads
  SYMBOL_ONLY_ALIASED = 1 << 24, // pinned by nothing but aliases, whose rows name it
  SYMBOL_OPTIMISED = 1 << 25,    // its header shows that another optimiser has been over it
  SYMBOL_PROVIDED = 1 << 15,     // added for a pass, and left out of the output unless it is used
  SYMBOL_UNDERALIGNED = 1 << 10  // a global with less than its type's alignment
};

// An allocation that nothing looks at may go, with the calls that free it.
typedef enum { HEAP_NONE, HEAP_ALLOCATES, HEAP_ALLOCATES_ZEROS, HEAP_FREES } HeapRole;

// Sets of confined variables. Many may share one bit.
typedef struct {
  uint64_t reads, writes;
} GlobalReach;

static inline uint64_t global_bit(SymbolId global) { return (uint64_t)1 << global % 64; }

typedef struct {
  Str name;         // without its sigil or quotes
  Function *body;   // null for a declaration or a global
  TypeId type;      // of a global's contents; else NONE
  TypeId signature; // of a function, in a language with function types; else NONE
  uint32_t flags;
  atomic_bool is_mentioned;   // by what has been written; kept only for a provided symbol
  Effects effects;            // the most that a call of it can do
  uint8_t intrinsic;          // Intrinsic
  uint8_t heap_role;          // HeapRole
  GlobalReach spared;         // what no call of it reads, and what none writes
  uint64_t uncaptured_params; // bit i: no copy of pointer argument i outlives the call
  uint64_t unwritten_params;  // bit i: nothing is written through it
  SymbolRow *row;             // null until it is described: see ir/object.h
} Symbol;

// Passes on any thread may add to it, so `count` can grow while they run. The ids of what they add
// depend on timing: nothing may be ordered by them.
typedef struct {
  _Atomic(Symbol **) by_id; // replaced when it fills; old copies stay readable
  _Atomic uint32_t count;
  uint32_t capacity;
  pthread_mutex_t lock;
  Interner unsettled_names; // of the symbols that follow those in Module.symbol_names
  Arena arena;
} SymbolTable;

// What will run a module's code, which decides what is cheap.
typedef enum { MACHINE_INTERPRETER, MACHINE_NATIVE, MACHINE_WASM, MACHINE_COUNT } MachineKind;

struct sl_module {
  sl_context *context;
  const Language *language;
  MachineKind machine;
  int format;   // the sl_format that it was read from
  void *syntax; // the reader's own
  Arena arena;
  VEC(Source *) sources; // the main file, then what it imports
  TypeTable types;
  bool big_endian;
  bool floats_keep_bits; // when only loaded and stored; the x87 quiets a signalling NaN
  uint32_t generation;   // how often it has been read anew, which changes every id
  ObjectRows object;
  SymbolTable symbols;
  Interner symbol_names;           // with the same ids
  VEC(Function *) functions;       // those with bodies, in the order of the text
  PlaceTable places;               // shares the lock and the arena of `symbols`
  const char *entry_point;         // the API function that is editing it, for messages
  const Function *entry_function;  // the one that it is editing, or null
  struct Attachments *attachments; // what the API keeps for its users; null at first
  bool broken;                     // an error interrupted a change: it can only be freed
  bool streaming;                  // see Language.load_body
  bool awaits_compiling;  // then streaming only loads bodies late, and ends with the passes
  bool keeps_bodies;      // for a module pass; then no `syntax` may lie in a function's arena
  size_t unloaded_weight; // of the bodies that wait for it; 0 once they are loaded
  // For what a worker thread makes that must live as long as the module. Padded, so that no two
  // threads write to one cache line.
  struct {
    Arena arena;
    char padding[64];
  } workers[MAX_WORKERS];
};

Module *module_new(sl_context *context);
void module_free(Module *module);
// Forgets its sources too, for the text of another generation.
void module_begin_generation(Module *module);
// A writer then spells out every function, and copies no import or text as it was read.
void module_mark_modified(Module *module);
// Forgets all but its sources, for a reader that starts again.
void module_clear(Module *module);

// Loads a file (null: standard input), or copies `text` if that is given.
Source *module_add_source(Module *module, const char *path, const Str *text);
// Puts a copy of `text` in the place of its only source, under the same name. Nothing may still
// point into the old one.
Source *module_replace_source(Module *module, Arena *scratch, Str text);
// The place of a module-wide offset; only the file's name for NONE.
Location module_locate(const Module *module, uint32_t origin);
Location inst_location(const Function *fn, InstId id);

// Finds or adds the symbol. `name` must live as long as the module.
SymbolId module_symbol(Module *module, Str name);
// From any thread: the symbol with the model's name, or else a deep copy of the model.
SymbolId module_provide_symbol(Module *module, const Symbol *model);
// Once the threads have met: enters provided symbols in `symbol_names`, and pins what they name.
void module_settle_symbols(Module *module);
// Gives the symbol an empty body, after the module's other functions.
Function *module_add_function(Module *module, SymbolId symbol, TypeId return_type);
// Drops the functions whose symbols are marked SYMBOL_REMOVED.
void module_sweep_functions(Module *module);
// Roughly its number of instructions, for parallel_for.
size_t module_weight(const Module *module);

// The text itself if it lies in the main source, or else a copy. A literal's is scanned again.
static inline Str text_to_keep(const Module *module, Arena *arena, Str text, bool is_literal) {
  if (module->sources.count && str_is_within(module->sources.at[0]->text, text.at)) return text;
  return is_literal ? padded_copy(arena, text) : arena_copy_str(arena, text);
}

static inline Symbol *symbol_at(const Module *module, SymbolId id) {
  return atomic_load_explicit(&((Module *)module)->symbols.by_id, memory_order_acquire)[id];
}
// These two need a language with `make_type`. Any thread may ask, and `scratch` is left as it was.
static inline TypeId module_type(Module *module, Arena *scratch, TypeShape shape) {
  return module->language->make_type(module, scratch, shape);
}
// TYPE_PTR, unless the module's pointers are typed.
static inline TypeId module_pointer_type(Module *module, Arena *scratch, TypeId pointee) {
  return module_type(module, scratch, (TypeShape){FORM_POINTER, pointee, 0, NULL});
}
static inline Str function_name(const Function *fn) {
  return symbol_at(fn->module, fn->symbol)->name;
}
static inline const Type *function_type_at(const Function *fn, TypeId id) {
  return type_at(&fn->module->types, id);
}
static inline const Type *value_type(const Function *fn, ValueId id) {
  return function_type_at(fn, value_at(fn, id)->type);
}

// The symbol that a call names, or null for an indirect call or another instruction.
static inline Symbol *inst_callee(const Function *fn, const Inst *inst) {
  if (!inst_is_call(inst)) return NULL;
  const Value *callee = value_at(fn, inst_arg(inst, 0));
  return callee->kind == VALUE_SYMBOL ? symbol_at(fn->module, callee->symbol) : NULL;
}
// With bundles it has more operands than its form, and may do more. An assumption's only say more.
static inline Intrinsic inst_intrinsic(const Function *fn, const Inst *inst) {
  const Symbol *callee = inst_callee(fn, inst);
  if (!callee || !callee->intrinsic) return INTRINSIC_NONE;
  return inst->detail & CALL_HAS_BUNDLES && callee->intrinsic != INTRINSIC_ASSUME
             ? INTRINSIC_OTHER
             : callee->intrinsic;
}
// For a call of INTRINSIC_LIFETIME.
static inline bool marker_starts_lifetime(const Function *fn, const Inst *marker) {
  return str_starts_with(inst_callee(fn, marker)->name, STR("llvm.lifetime.start"));
}

#endif
