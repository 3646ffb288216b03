// The WebAssembly back end, for typed modules in SSA form.
#ifndef TARGET_WASM_WASM_H
#define TARGET_WASM_WASM_H

#include "ir/module.h"

typedef struct {
  bool as_text;
  // A module that runs as it is, with its own memory, and with imports for the functions that are
  // only declared. Otherwise it is an object for wasm-ld.
  bool is_finished;
} WasmForm;

// Raises SL_ERROR_UNSUPPORTED before anything is written. The functions stay as they are, unless
// the module is streaming: then they are used up.
void wasm_write_module(Module *module, WasmForm form, Out *out);

#endif
