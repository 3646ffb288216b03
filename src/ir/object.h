// A module as a linker sees it: what each symbol is, how it links, and what it starts with.
//
// A reader may leave all this in its text until module_describe asks for it. Whoever else adds a
// symbol describes it at once, with symbol_describe.
#ifndef IR_OBJECT_H
#define IR_OBJECT_H

#include "ir/function.h"

// A place in some data that holds an address, less another if `minus` is not NONE.
typedef struct {
  uint64_t offset;
  int64_t addend;
  SymbolId symbol, minus;
  BlockId block, minus_block; // for the address of a label in that function; else NONE
  uint32_t size;              // in bytes
} Relocation;

// Bytes in the module's byte order. They are zero under a relocation, and from `stored` on.
typedef struct {
  uint64_t size, stored;
  uint8_t *bytes;
  VEC(Relocation) relocations; // by offset
} Data;

typedef enum { EXTEND_NONE, EXTEND_ZERO, EXTEND_SIGN } Widening;

// How an argument or a result is handed over.
typedef struct {
  TypeId type;
  TypeId pointee;     // of `by_value` or `is_result`
  uint32_t alignment; // of the pointee; 0 for that of its type
  uint8_t extension;  // Widening: how a narrow integer fills its register
  bool by_value;      // a pointer to a copy that the call makes
  bool is_result;     // a pointer to where the callee puts its result
} Passing;

typedef struct {
  Passing result;
  Passing *params; // of a call: all its arguments
  uint32_t count;
  uint32_t fixed; // how many of them are not variadic
  bool is_variadic;
} CallSignature;

typedef enum {
  LINK_EXTERNAL,
  LINK_INTERNAL,
  LINK_PRIVATE,   // internal, and its name means nothing
  LINK_WEAK,      // gives way to another definition; if it is only declared, it may stay null
  LINK_ONCE,      // weak, and may be left out where nothing refers to it
  LINK_COMMON,    // weak and all zeros
  LINK_AVAILABLE, // defined elsewhere: the definition here is for the optimiser alone
  LINK_DIRECTIVE  // no symbol at all, but a list such as the constructors'
} LinkKind;

typedef enum { VISIBLE_DEFAULT, VISIBLE_HIDDEN, VISIBLE_PROTECTED } Visibility;

// Symbol.row. The Symbol says the rest: whether it is a function, an alias, constant or
// thread-local, and a global's type. A zeroed row is an external declaration.
typedef struct {
  uint8_t linkage;      // LinkKind
  uint8_t visibility;   // Visibility
  bool is_retained;     // the linker must keep it, used or not
  bool is_mergeable;    // its address is not significant
  bool is_unprototyped; // a function that C declared with `()`: only its calls know its parameters
  uint32_t alignment;   // 0 for that of its type
  uint32_t origin;      // as in Inst
  Str name;             // for the linker, free of any escapes
  Str section, comdat;  // or empty
  Str import_module, import_name; // or null: what a WebAssembly host calls it
  Str export_name;                // likewise
  CallSignature signature;        // of a function
  Data *initialiser;              // of a global that is defined here; else null
  SymbolId aliasee;               // of an alias; it may be another alias
  int64_t alias_offset;
  const char *obstacle; // what about it no row can say, such as "an ifunc"; or null
} SymbolRow;

typedef struct {
  uint32_t priority; // the lowest runs first, or for destructors last
  SymbolId function;
} Constructor;

typedef VEC(Constructor) ConstructorVec;

typedef struct {
  Str name, contents;
} CustomSection;

// Module.object.
typedef struct {
  Str triple;        // such as "wasm32-unknown-wasi"; empty if the module names no target
  Str layout;        // in the words of LLVM's `target datalayout`; likewise
  Str cpu;           // likewise
  Str abi;           // likewise
  VEC(Str) features; // such as "+sign-ext" or "-simd128", from all its functions
  ConstructorVec constructors, destructors;
  VEC(CustomSection) sections;
  bool is_position_independent;
  uint32_t assembly_origin; // of any assembly outside the functions; else 0
  bool is_described;
} ObjectRows;

// Gives the symbol a zeroed row with its name, unless it has one, and returns the row.
SymbolRow *symbol_describe(Module *module, SymbolId id);
// Sees that every symbol has its row, and that Module.object is filled in.
void module_describe(Module *module);

// A signature with no attributes. `params` is copied.
CallSignature signature_plain(Arena *arena, TypeId result, const TypeId *params, uint32_t count);
// The same for a function type.
CallSignature signature_of_type(Arena *arena, const Type *function);
// How a described module's call hands over its arguments. It may point into `scratch`.
CallSignature call_signature(const Function *fn, Arena *scratch, const Inst *call);
// The same for a function's own parameters, as they are now.
CallSignature function_signature(const Function *fn, Arena *scratch);

// Makes room for the first `end` bytes, and returns them all.
uint8_t *data_reach(Arena *arena, Data *data, uint64_t end);

#endif
