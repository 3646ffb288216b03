/*
 * Typed modules, for front ends: integers of any width, arrays, structs, globals and calls of C.
 *
 * A typed module is LLVM IR, whether it was made here or read. It can be optimised, viewed, written
 * for clang or llc, and compiled to WebAssembly. These calls add to those of edit.h, and follow its
 * rules; on a Bril module they give SL_ERROR_UNSUPPORTED. A name may be any text but the empty one.
 *
 * A function is finished when it is next verified, written, optimised or compiled. Its variables
 * then become SSA values, and the blocks that nothing reaches may go: those need no terminator.
 * The optimiser fits internal symbols to their uses, so give them no new ones after it has run.
 */
#ifndef SLUICE_TYPED_H
#define SLUICE_TYPED_H

#include <sluice/edit.h>

/* Modules */

/**
 * Makes an empty module for a target triple, such as "wasm32-wasi" or "aarch64-apple-darwin", or
 * for this machine if `triple` is null.
 */
SL_API sl_status sl_module_new_typed(sl_context *context, const char *triple, sl_module **module);
/** The module's target triple, which is empty if it has none. */
SL_API sl_name sl_module_target(const sl_module *module);

/* Types. SL_TYPE_PTR is the one pointer type, except in IR that was read with typed pointers. */

/** An integer of 1 to 65,536 bits. It has no sign: operations have. */
SL_API sl_status sl_type_integer(sl_module *module, unsigned bits, sl_type *out);
SL_API sl_status sl_type_array(sl_module *module, sl_type element, uint64_t count, sl_type *out);
/** A vector of integers, floats or pointers, on which operations work lane by lane. */
SL_API sl_status sl_type_vector(sl_module *module, sl_type lane, uint32_t count, sl_type *out);
/** Laid out as C would on the target; or, if `packed`, without padding. */
SL_API sl_status sl_type_struct(sl_module *module, const sl_type *fields, size_t count, bool packed,
                                sl_type *out);
/** A signature. `result` may be SL_TYPE_VOID. */
SL_API sl_status sl_type_function(sl_module *module, sl_type result, const sl_type *parameters,
                                  size_t count, bool variadic, sl_type *out);

typedef enum sl_type_kind {
  SL_KIND_OTHER, /**< Void, and what is not listed here. */
  SL_KIND_INTEGER,
  SL_KIND_FLOAT,
  SL_KIND_POINTER,
  SL_KIND_ARRAY,
  SL_KIND_VECTOR,
  SL_KIND_STRUCT,
  SL_KIND_FUNCTION
} sl_type_kind;

/** What it points to lives as long as the module. */
typedef struct sl_type_info {
  sl_type_kind kind;
  sl_name name;            /**< As LLVM IR spells it. */
  unsigned bits;           /**< Of an integer or a float. */
  uint64_t size;           /**< In bytes, with padding. */
  uint32_t alignment;      /**< In bytes; 0 if the type has no layout, and so no size. */
  sl_type element;         /**< Of an array, vector or typed pointer; a function's result. */
  uint64_t count;          /**< Of elements, fields or parameters. */
  const sl_type *members;  /**< A struct's fields, or a function's parameters. */
  const uint64_t *offsets; /**< Of a struct's fields. */
  bool variadic;
} sl_type_info;

/** Describes a type. One that does not exist is SL_KIND_OTHER, with an empty name. */
SL_API sl_type_info sl_type_describe(const sl_module *module, sl_type type);

/* Symbols: functions, with a body or without, and globals */

typedef uint32_t sl_symbol;

/** The symbol with this name, or SL_NONE. */
SL_API sl_symbol sl_symbol_named(const sl_module *module, const char *name);
/** Every symbol is below this. */
SL_API uint32_t sl_symbol_limit(const sl_module *module);
/** Its name, which is empty if the optimiser has removed it. */
SL_API sl_name sl_symbol_name(const sl_module *module, sl_symbol symbol);
/** A function's signature, or the type of what a global holds. */
SL_API sl_type sl_symbol_type(const sl_module *module, sl_symbol symbol);
SL_API sl_symbol sl_function_symbol(const sl_function *function);

/**
 * Declares a function, or finds the one that has this name and signature. It is another object
 * file's unless sl_function_define or sl_function_new later gives it a body.
 */
SL_API sl_status sl_function_declare(sl_module *module, const char *name, sl_type signature,
                                     sl_symbol *out);
/** Gives a declared function a body of one empty block. `names`, of its parameters, may be null. */
SL_API sl_status sl_function_define(sl_module *module, sl_symbol symbol, const char *const *names,
                                    sl_function **out);

typedef enum sl_linkage {
  SL_LINK_EXTERNAL, /**< Other object files see it. Every new symbol starts so. */
  SL_LINK_INTERNAL, /**< As C's `static`, which lets the optimiser change or drop it. */
  SL_LINK_WEAK,     /**< Gives way to another definition; a declaration may stay null. */
  SL_LINK_HOST /**< A function that WebAssembly exports, or without a body imports from "env". */
} sl_linkage;

/** For a symbol that was not read from text. */
SL_API sl_status sl_symbol_set_linkage(sl_module *module, sl_symbol symbol, sl_linkage linkage);

typedef enum sl_inlining { SL_INLINE_NEVER, SL_INLINE_ALWAYS } sl_inlining;

/** Overrules the cost model, for a function that was not read from text. "Never" is final. */
SL_API sl_status sl_function_set_inlining(sl_function *function, sl_inlining inlining);

enum {
  SL_GLOBAL_CONSTANT = 1,
  SL_GLOBAL_THREAD_LOCAL = 2,
  SL_GLOBAL_DECLARED = 4 /**< Another object file defines it. */
};

/** Adds a global that starts as all zeros. `flags` is a set of SL_GLOBAL_ values. */
SL_API sl_status sl_global_new(sl_module *module, const char *name, sl_type type, unsigned flags,
                               sl_symbol *out);
/** Aligns a global from sl_global_new to at least this power of two. */
SL_API sl_status sl_global_set_alignment(sl_module *module, sl_symbol global, uint32_t alignment);
/** A nameless constant of these bytes and a zero after them. Equal ones are shared. */
SL_API sl_status sl_global_string(sl_module *module, const char *bytes, size_t size,
                                  sl_symbol *out);

/*
 * What a global from sl_global_new starts with. `offset` is in bytes; for all but the last call,
 * the global's type must have an integer, a float or a pointer that starts there.
 */
SL_API sl_status sl_global_set_integer(sl_module *module, sl_symbol global, uint64_t offset,
                                       int64_t number);
SL_API sl_status sl_global_set_float(sl_module *module, sl_symbol global, uint64_t offset,
                                     double number);
/** The address of `target`, plus `addend` bytes. */
SL_API sl_status sl_global_set_address(sl_module *module, sl_symbol global, uint64_t offset,
                                       sl_symbol target, int64_t addend);
SL_API sl_status sl_global_set_bytes(sl_module *module, sl_symbol global, uint64_t offset,
                                     const void *bytes, size_t size);

/* Source lines */

/**
 * Says where the instructions that are built in this function from now on come from. The first
 * place is also the function's own. Errors, remarks and reports point there; in a function that was
 * not read from text, so does the debug information. `column` may be 0.
 */
SL_API void sl_build_line(sl_builder *builder, const char *file, uint32_t line, uint32_t column);

/* Constants */

/** Zero of any type: also a null pointer, or an aggregate of zeros. */
SL_API sl_value sl_build_zero(sl_builder *builder, sl_type type);
/** Any bits, as a start from which to insert the members of an aggregate. */
SL_API sl_value sl_build_undefined(sl_builder *builder, sl_type type);
/** The address of a function or a global. */
SL_API sl_value sl_build_address(sl_builder *builder, sl_symbol symbol);
/** The address of a constant copy of a C string. */
SL_API sl_value sl_build_string(sl_builder *builder, const char *text);

/* Operations, besides those of edit.h */

/**
 * Converts among integers, floats and pointers, as a cast in C does. `is_signed` is about the
 * integer that is widened or that meets a float. A Boolean is 0 or 1, and whatever is not zero
 * becomes true. A value that has the type already is returned as it is.
 */
SL_API sl_value sl_build_convert(sl_builder *builder, sl_value value, sl_type type, bool is_signed);
SL_API sl_value sl_build_select(sl_builder *builder, sl_value condition, sl_value if_true,
                                sl_value if_false);
/** A member of a struct, an array or a vector that is a value, and not in memory. */
SL_API sl_value sl_build_extract(sl_builder *builder, sl_value whole, uint32_t index);
/** A copy of `whole` with one member replaced. */
SL_API sl_value sl_build_insert(sl_builder *builder, sl_value whole, uint32_t index,
                                sl_value member);

enum {
  SL_NO_SIGNED_WRAP = 1,   /**< Of add, sub, mul and shl: as for C's `int`. */
  SL_NO_UNSIGNED_WRAP = 2, /**< Of the same. */
  SL_EXACT = 4,            /**< A division or a right shift loses no bits. */
  SL_IN_BOUNDS = 8,        /**< An address stays within its object. */
  SL_FAST_MATH = 16        /**< A float operation may be treated as one on real numbers. */
};

/**
 * Promises something about the operation that gave `result`, which helps the optimiser, and returns
 * `result`. If a promise is broken, the result is poison, as in LLVM.
 */
SL_API sl_value sl_build_promise(sl_builder *builder, sl_value result, unsigned promises);

/* Memory */

/** The address of a new slot in the function's frame. It is the same each time control passes. */
SL_API sl_value sl_build_slot(sl_builder *builder, sl_type type, const char *name);
/**
 * The same for `count` of them in a row, aligned to at least `alignment` bytes. If `count` is not a
 * constant, the stack grows each time control passes, until the function returns.
 */
SL_API sl_value sl_build_slots(sl_builder *builder, sl_type type, sl_value count,
                               uint32_t alignment, const char *name);
/** The address `index` elements of this type after `address`. The index is a signed integer. */
SL_API sl_value sl_build_element(sl_builder *builder, sl_type element, sl_value address,
                                 sl_value index);
/** The address of a field of the struct at `address`. */
SL_API sl_value sl_build_field(sl_builder *builder, sl_type structure, sl_value address,
                               uint32_t index);
/** These two expect the address to be aligned as the type is. They also serve Bril. */
SL_API sl_value sl_build_load(sl_builder *builder, sl_type type, sl_value address);
SL_API sl_inst sl_build_store(sl_builder *builder, sl_value address, sl_value value);
/** Changes the load or store that the builder has just made. An `alignment` of 0 leaves that. */
SL_API void sl_build_access(sl_builder *builder, uint32_t alignment, bool is_volatile);

/*
 * Calls. Each returns its result, or SL_NONE if there is none. Integers of 32 bits or more, floats,
 * pointers and Booleans pass as in C. To call C, widen a narrower integer to 32 bits, as C does.
 */

/** Calls a function, which need not have a body. */
SL_API sl_value sl_build_call_symbol(sl_builder *builder, sl_symbol callee,
                                     const sl_value *arguments, size_t count);
/** Calls the function at an address. */
SL_API sl_value sl_build_call_indirect(sl_builder *builder, sl_type signature, sl_value address,
                                       const sl_value *arguments, size_t count);
/**
 * Calls one of LLVM's intrinsics by its short name. Leave out any last argument that is a flag.
 *
 *   memcpy, memmove, memset, assume, expect, trap
 *   smin, smax, umin, umax, abs, fshl, fshr, bswap, bitreverse, ctpop, ctlz, cttz
 *   sadd.sat, uadd.sat, ssub.sat, usub.sat
 *   sadd, uadd, ssub, usub, smul and umul, each with ".with.overflow": a struct of result and flag
 *   fabs, sqrt, floor, ceil, trunc, rint, nearbyint, round, copysign, minnum, maxnum, fma, fmuladd
 *
 * Declare any other as a function, by its full name: "llvm.sin.f64", "llvm.va_start.p0".
 */
SL_API sl_value sl_build_intrinsic(sl_builder *builder, const char *name, const sl_value *arguments,
                                   size_t count);

/* Terminators, besides those of edit.h */

typedef struct sl_case {
  int64_t value;
  sl_block target;
} sl_case;

/** Ends the block with a jump to the case that equals an integer, or else to `otherwise`. */
SL_API sl_inst sl_build_switch(sl_builder *builder, sl_value selector, sl_block otherwise,
                               const sl_case *cases, size_t count);
/** Ends a block that control never leaves, as after a call of `exit`. */
SL_API sl_inst sl_build_unreachable(sl_builder *builder);

#endif
