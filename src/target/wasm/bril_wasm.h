// What the parts of the WebAssembly back end share. The same calls write either format.
#ifndef TARGET_WASM_BRIL_WASM_H
#define TARGET_WASM_BRIL_WASM_H

#include "target/storage.h"

typedef enum {
#define WASM_OP(id, name, encoding, immediate) W_##id,
#include "target/wasm/bril_ops.def"
#undef WASM_OP
} WasmOp;

typedef enum { WASM_VOID = 0, WASM_I32 = 0x7f, WASM_I64 = 0x7e, WASM_F64 = 0x7c } WasmType;

// A pointer is an i64: the index of a cell in its upper half, and in its lower half the address of
// the allocation's header.
static inline WasmType wasm_type(Repr repr) {
  return repr == REPR_FLOAT                       ? WASM_F64
         : repr == REPR_BOOL || repr == REPR_CHAR ? WASM_I32
                                                  : WASM_I64;
}

// The functions that stand before the program's own: imports, then helpers.
typedef enum {
  WASM_PRINT, // one for each Repr
  WASM_END_LINE = WASM_PRINT + REPR_COUNT,
  WASM_FAULT,
  WASM_IMPORT_COUNT,
  WASM_DIVIDE = WASM_IMPORT_COUNT,
  WASM_TO_CHAR,
  WASM_ALLOC,
  WASM_FREE,
  WASM_CELL,
  WASM_CELL_TO_READ, // these two turn a pointer into an address
  WASM_CELL_TO_WRITE,
  WASM_CHECK_LEAKS,
  WASM_BUILTIN_COUNT
} WasmBuiltin;

// From the address that the cell helpers give to the cell's value.
enum { WASM_CELL_OFFSET = 1 };

typedef struct {
  WasmOp op;
  int64_t immediate;
} WasmInst;

typedef struct {
  const char *name;
  WasmType params[3], locals[4]; // each ended by WASM_VOID
  WasmType result;
  const WasmInst *code; // none for an import
  size_t length;
} WasmRoutine;

extern const WasmRoutine wasm_builtins[WASM_BUILTIN_COUNT];

typedef struct {
  const Module *module;
  bool as_text;
  const uint32_t *index; // of the function of each symbol
  Out *out;
  uint32_t depth; // of the open constructs
} WasmWriter;

// encode.c

// For W_F64 the immediate is the number's bits. W_BR_TABLE takes a count, and lists the labels
// from 0 up to that one, which is the default.
void wasm_emit(WasmWriter *writer, WasmOp op, int64_t immediate);
void wasm_write_function_name(const WasmWriter *writer, uint32_t index);
void wasm_write_unsigned(Out *out, uint64_t number);

// function.c

typedef VEC(WasmType) WasmTypes;

// Writes the function's instructions, without the last `end`, and returns the locals that they
// need after the parameters.
WasmTypes wasm_write_code(WasmWriter *writer, const Function *fn, Arena *arena, Arena *scratch);

#endif
