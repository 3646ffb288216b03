/* Compiling for stack machines, and Bril to LLVM IR. */
#ifndef SLUICE_COMPILE_H
#define SLUICE_COMPILE_H

#include <sluice/module.h>

typedef enum sl_target {
  SL_TARGET_WASM, /**< A WebAssembly module in the binary format. */
  SL_TARGET_WAT,  /**< The same module in the text format. */
  SL_TARGET_MASM, /**< Miden Assembly, in the dialect of Miden VM 0.20. */
  SL_TARGET_LLVM  /**< For Bril: LLVM IR that clang builds into a whole native program. */
} sl_target;

/** How a function's control flow becomes Miden's `if.true` and `while.true`. */
typedef enum sl_masm_form {
  SL_MASM_AUTO,  /**< The tree, which takes fewer cycles, wherever it fits; else linear. */
  SL_MASM_TREE,  /**< Treeified. A function that does not fit gives SL_ERROR_LIMIT. */
  SL_MASM_LINEAR /**< Each block once, with a label on the stack that says which runs next. */
} sl_masm_form;

/** A zeroed value asks for binary WebAssembly. */
typedef struct sl_compile_options {
  sl_target target;
  sl_masm_form form;
  /** The most instructions in a treeified function; 0 for 1,000 and four times its own. */
  uint64_t treeify_budget;
} sl_compile_options;

/**
 * Compiles a module, and leaves it as it is. `options` may be null.
 *
 * Bril becomes a whole program; SL_TARGET_LLVM needs a `main`. A module of LLVM IR for wasm32, read
 * or built, becomes an object file for wasm-ld, or its text. What a target cannot express gives
 * SL_ERROR_UNSUPPORTED before anything is written: for Bril, a program that SL_CHECK_ALL would not
 * have read, speculation, `any`, and floats for Miden; for LLVM IR, what docs/wasm.md lists.
 */
SL_API sl_status sl_compile(sl_module *module, const sl_compile_options *options, sl_sink sink);

/**
 * The text of a file that runs compiled programs, in static storage, or null for an unknown name.
 * "host.mjs" is the JavaScript module that runs WebAssembly output in Node or a browser.
 */
SL_API const char *sl_runtime_file(const char *name);

typedef enum sl_argument_type {
  SL_ARGUMENT_INT,
  SL_ARGUMENT_BOOL,
  SL_ARGUMENT_CHAR,
  SL_ARGUMENT_FLOAT
} sl_argument_type;

/** A value for a parameter of `main`. A float has the bits of its IEEE 754 double. */
typedef struct sl_argument {
  sl_argument_type type;
  uint64_t bits;
} sl_argument;

/**
 * Reads `count` command-line arguments for `main` into `values`, as the interpreter would. Gives
 * SL_ERROR_FAULT if there is no `main`, or if it does not take them.
 */
SL_API sl_status sl_parse_arguments(sl_module *module, const char *const *texts, size_t count,
                                    sl_argument *values);

#endif
