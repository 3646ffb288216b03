// WebAssembly's binary format, and a function's code before its symbols have their numbers.
#ifndef TARGET_WASM_ENCODE_H
#define TARGET_WASM_ENCODE_H

#include "ir/module.h"

typedef enum {
#define WASM_OP(id, name, code, immediate) W_##id = (code),
#include "target/wasm/ops.def"
#undef WASM_OP
  WASM_OP_END
} WasmOp;

enum {
  WASM_PREFIX = 0xfc,
  WASM_PREFIXED = 0x100,
  WASM_NO_RESULT = 0x40,
  WASM_FUNCTION_TYPE = 0x60
};

typedef enum {
  IMMEDIATE_NOTHING,
  IMMEDIATE_NO_RESULT, // the type of a block
  IMMEDIATE_INDEX,
  IMMEDIATE_TABLE,
  IMMEDIATE_SYMBOL,
  IMMEDIATE_SIGNATURE, // and then table 0
  IMMEDIATE_ACCESS,    // an alignment and an offset
  IMMEDIATE_MEMORY,    // memory 0
  IMMEDIATE_MEMORIES,  // twice
  IMMEDIATE_INTEGER,
  IMMEDIATE_FLOAT
} Immediate;

extern const uint8_t wasm_immediates[WASM_OP_END];

// The byte for TYPE_I32, TYPE_I64, TYPE_F32 or TYPE_F64.
static inline char wasm_type_code(TypeId type) { return (char)(0x7f - (type - TYPE_I32)); }

// The numbers are those of the relocations in WebAssembly's Linking.md.
typedef enum {
  FIXUP_CALL,
  FIXUP_FUNCTION_CONSTANT,
  FIXUP_FUNCTION_IN_DATA,
  FIXUP_ACCESS_OFFSET,
  FIXUP_DATA_CONSTANT,
  FIXUP_DATA_IN_DATA,
  FIXUP_SIGNATURE,
  FIXUP_STACK_POINTER,
  FIXUP_DISTANCE_IN_DATA = 23
} FixupKind;

// A number that is missing from some code.
typedef struct {
  uint32_t offset; // it goes before this byte
  FixupKind kind;
  SymbolId symbol; // or an index into the body's signatures
  int32_t addend;
} Fixup;

typedef struct {
  Str locals, code; // as in the code section, with the last `end`
  VEC(Fixup) fixups;
  VEC(Str) signatures; // as in the type section
  bool had_atomics;    // or may have had; they are plain code now
} Body;

static inline void put_unsigned(Out *out, uint64_t number) {
  for (; number > 0x7f; number >>= 7) out_char(out, (char)(number | 0x80));
  out_char(out, (char)number);
}

static inline void put_op(Out *out, WasmOp op) {
  if (UNLIKELY((int)op >= WASM_PREFIXED)) out_char(out, (char)WASM_PREFIX);
  out_char(out, (char)op);
}

static inline void put_indexed(Out *out, WasmOp op, uint32_t index) {
  out_char(out, (char)op);
  put_unsigned(out, index);
}

void put_signed(Out *out, int64_t number);
void put_little_endian(Out *out, uint64_t bits, unsigned size);
// With its length first.
void put_sized(Out *out, Str bytes);
// A section, or a part of one. Empties `contents`.
void put_section(Out *out, unsigned id, Out *contents);
// The types are any that lowering leaves.
Str wasm_signature(const Module *module, Arena *arena, TypeId result, const TypeId *params,
                   uint32_t count);

#endif
