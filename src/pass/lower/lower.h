// Brings a typed function down to what a 32-bit machine like WebAssembly has.
//
// Afterwards it has only reachable blocks, and:
//   - values are integers of up to 64 bits, floats, doubles and pointers, and none is a literal;
//   - an access is of 1, 2, 4 or 8 bytes, and a getelementptr adds one i32 to an address;
//   - a call passes and returns plain values, and a direct one fits its callee;
//   - the only intrinsics are those for which builtin_is_native holds;
//   - a stack slot is an array of bytes; the frame comes first, and alone has FLAG_PINNED;
//   - a switch is a table: its selector is an i32, and its cases lie in order from 0 up to
//   TABLE_SPAN.
#ifndef PASS_LOWER_LOWER_H
#define PASS_LOWER_LOWER_H

#include "analysis/cache.h"

enum { TABLE_SPAN = 65000, STACK_ALIGNMENT = 16 };

typedef struct {
  const char *name;
  bool extends_signs;  // has instructions that fill a register with a narrow integer's sign
  bool saturates;      // has conversions from floats that never trap
  bool copies_memory;  // has instructions for memmove and memset
  bool passes_vectors; // in registers of their own, which lowered code cannot do
  // By symbol and block: what stands for a label's address. Null for a function that takes none.
  uint32_t **label_numbers;
} LowerTarget;

// Whether a described module's bodies must be loaded for lowering_prepare.
bool lowering_needs_all_bodies(const Module *module);
// Settles what all the functions of a described module must agree on.
void lowering_prepare(Module *module, LowerTarget *target, Arena *arena);
// Raises SL_ERROR_UNSUPPORTED at the first thing that the machine cannot do.
void lower_function(Function *fn, const LowerTarget *target, Analyses *analyses, Arena *scratch);

// The function that a symbol is, or is an alias of; else null.
const Symbol *function_behind(const Module *module, SymbolId id);

// A signature as lowering leaves it.
typedef struct {
  TypeId result;
  IdVec params;
} FlatSignature;

FlatSignature signature_flattened(const Module *module, Arena *arena,
                                  const CallSignature *signature);

// LLVM's releases do not agree on how a half is passed, so only calls within a module may.
bool passes_half(const Module *module, Arena *arena, const CallSignature *signature);

// TYPE_I32, TYPE_I64, TYPE_F32 or TYPE_F64: what holds a lowered value. TYPE_VOID stays.
static inline TypeId register_type(const Module *module, TypeId type) {
  if (type == TYPE_VOID || (type >= TYPE_I32 && type <= TYPE_F64)) return type;
  return type > TYPE_PTR && type_at(&module->types, type)->bits > 32 ? TYPE_I64 : TYPE_I32;
}

// The number that a relocation of labels stands for.
int64_t label_offset(const LowerTarget *target, const Relocation *address);
static inline bool is_label_offset(const Relocation *address) {
  return address->block != NONE && (address->minus == NONE || address->minus_block != NONE);
}

#endif
