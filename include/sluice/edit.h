/*
 * Building and changing functions.
 *
 * Every edit keeps the two ends of each edge, and the phis, in step. Between edits a function may
 * be unfinished: it is verified before it is next written, optimised, analysed or run.
 * An edit that is refused changes nothing, and adds a diagnostic. After SL_ERROR_MEMORY the module
 * can only be freed. An `out` pointer may be null.
 *
 * In Bril a new name has letters, digits, `_` and `.`, and starts with a letter or `_`. Those of
 * blocks and variables may be null, and need not be distinct. typed.h has more for LLVM IR.
 */
#ifndef SLUICE_EDIT_H
#define SLUICE_EDIT_H

#include <sluice/ir.h>

/* Modules, types and functions */

/** Makes an empty Bril module. */
SL_API sl_status sl_module_new(sl_context *context, sl_module **module);

/**
 * Finds the type of a pointer to `element`: Bril's `ptr<element>`, which may nest 256 deep. In LLVM
 * IR that is SL_TYPE_PTR, unless the module's pointers are typed.
 */
SL_API sl_status sl_type_pointer(sl_module *module, sl_type element, sl_type *out);

typedef struct sl_parameter {
  const char *name;
  sl_type type;
} sl_parameter;

/** Adds a function with one empty block. In Bril it is not in SSA form. */
SL_API sl_status sl_function_new(sl_module *module, const char *name, sl_type return_type,
                                 const sl_parameter *parameters, size_t count, sl_function **out);

/* Building instructions */

/**
 * Where instructions go. The first failure stays in `status` and makes later calls do nothing and
 * return SL_NONE, so one check at the end is enough. An operand of the wrong type is
 * SL_ERROR_ARGUMENT, and an operation that the module's language cannot write is
 * SL_ERROR_UNSUPPORTED. The fields may be assigned freely: set `block` to go on in another.
 */
typedef struct sl_builder {
  sl_function *function;
  sl_block block;
  sl_inst before; /**< An instruction of `block`, or SL_NONE for its end. */
  sl_status status;
} sl_builder;

/** A builder at the end of a block that has no terminator yet. */
SL_API sl_builder sl_builder_at_end(sl_function *function, sl_block block);
/** A builder in front of an instruction. */
SL_API sl_builder sl_builder_before(sl_function *function, sl_inst inst);

/** Adds an empty block at the end of the function. The builder stays where it is. */
SL_API sl_block sl_build_block(sl_builder *builder, const char *label);
/** A constant integer, Boolean or character, for use as an operand. It wraps to fit. */
SL_API sl_value sl_build_integer(sl_builder *builder, sl_type type, int64_t number);
/** A constant float, for use as an operand. Bril has only finite ones. */
SL_API sl_value sl_build_float(sl_builder *builder, sl_type type, double number);
/**
 * A variable that nothing assigns yet. As an operand it gives what it holds at that instruction;
 * use SL_OP_COPY to keep that for later. A Bril function must not be in SSA form.
 */
SL_API sl_value sl_build_variable(sl_builder *builder, sl_type type, const char *name);
/** Assigns a variable or parameter, as often as need be, and returns it. */
SL_API sl_value sl_build_assign(sl_builder *builder, sl_value variable, sl_value value);

/**
 * Adds arithmetic, logic, a conversion, a copy, a select, a memory operation or a print. Returns
 * its result, a new variable of `type`; or SL_NONE for SL_TYPE_VOID.
 */
SL_API sl_value sl_build(sl_builder *builder, sl_op op, sl_type type, const char *name,
                         const sl_value *operands, size_t count);
/** The same for SL_OP_COPY, SL_OP_NOT, SL_OP_FNEG or SL_OP_FREEZE, and a result of the same type.
 */
SL_API sl_value sl_build_unary(sl_builder *builder, sl_op op, sl_value operand);
/** The same for two operands and a result of the first one's type. */
SL_API sl_value sl_build_binary(sl_builder *builder, sl_op op, sl_value left, sl_value right);
/** Compares two integers, floats, pointers or characters. `outcomes` is a set of SL_IF_ values. */
SL_API sl_value sl_build_compare(sl_builder *builder, unsigned outcomes, sl_value left,
                                 sl_value right);
/** Calls a function of the same module. Returns its result, if it has one. */
SL_API sl_value sl_build_call(sl_builder *builder, const sl_function *callee,
                              const sl_value *arguments, size_t count);
/**
 * Adds a phi at the start of the block. Give it its operands with sl_phi_set. A Bril function must
 * be in SSA form.
 */
SL_API sl_inst sl_build_phi(sl_builder *builder, sl_type type, const char *name);

/** Ends the block with a jump, and returns that. */
SL_API sl_inst sl_build_jump(sl_builder *builder, sl_block target);
/** Ends the block with a branch. */
SL_API sl_inst sl_build_branch(sl_builder *builder, sl_value condition, sl_block if_true,
                               sl_block if_false);
/** Ends the block with a return. `value` is SL_NONE in a function that returns nothing. */
SL_API sl_inst sl_build_return(sl_builder *builder, sl_value value);

/* Changing instructions */

/** Makes an operand another value of the same type. The callee of a direct call stays. */
SL_API sl_status sl_operand_set(sl_function *function, sl_inst inst, size_t index, sl_value value);
/** Sets what a phi takes on each edge from `predecessor`. */
SL_API sl_status sl_phi_set(sl_function *function, sl_inst phi, sl_block predecessor,
                            sl_value value);
/** Removes an instruction. A terminator takes its edges along, and leaves its block unfinished. */
SL_API sl_status sl_inst_remove(sl_function *function, sl_inst inst);
/** In SSA form: removes an instruction, and has all uses of its result read `value`. O(1). */
SL_API sl_status sl_inst_replace(sl_function *function, sl_inst inst, sl_value value);
/** Moves an instruction that is neither a phi nor a terminator in front of another. */
SL_API sl_status sl_inst_move(sl_function *function, sl_inst inst, sl_inst before);

/*
 * Changing the graph. An edge is known by its source and its index among the successors.
 *
 * On a new edge, the target's phis take what they take from the source if that is a predecessor
 * already; else what they take from the predecessor `like`; else, for SL_NONE, an undefined value.
 */

/**
 * Adds an edge. An unfinished block gets a jump, and `condition` is SL_NONE. A jump becomes a
 * branch that takes the new edge if `condition` is true. A switch gets the case `condition`.
 */
SL_API sl_status sl_edge_add(sl_function *function, sl_block from, sl_block to, sl_value condition,
                             sl_block like);
/**
 * Removes an edge. A branch becomes a jump, and a jump leaves its block unfinished. A switch's
 * last case moves into the gap, also into that of the default.
 */
SL_API sl_status sl_edge_remove(sl_function *function, sl_block from, size_t index);
/** Points an edge at another block. */
SL_API sl_status sl_edge_redirect(sl_function *function, sl_block from, size_t index, sl_block to,
                                  sl_block like);
/** Puts a new block on an edge. Those of unwinding and of indirect jumps cannot be split. */
SL_API sl_status sl_edge_split(sl_function *function, sl_block from, size_t index,
                               const char *label, sl_block *out);

/** Moves `first`, which is no phi, and all after it to a new block, to which the old one jumps. */
SL_API sl_status sl_block_split(sl_function *function, sl_inst first, const char *label,
                                sl_block *out);
/** Appends to a block the one that it jumps to, which must have no other predecessor. */
SL_API sl_status sl_block_merge(sl_function *function, sl_block block);
/**
 * Turns the phis of a block with one predecessor into copies. In SSA form no copy is needed: the
 * uses of each phi read its operand.
 */
SL_API sl_status sl_block_resolve_phis(sl_function *function, sl_block block);
/** Deletes the blocks that no path from the entry reaches, and stores how many there were. */
SL_API sl_status sl_remove_unreachable(sl_function *function, uint32_t *out);

#endif
