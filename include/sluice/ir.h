/*
 * Walking a module's functions, blocks, instructions and values.
 *
 * Blocks, instructions and values are small integers that mean something only in their function.
 * They stay the same under edits, and are never reused. A query that is given a null function, or
 * an id that does not exist or was removed, returns SL_NONE, 0, false or null.
 */
#ifndef SLUICE_IR_H
#define SLUICE_IR_H

#include <sluice/graph.h>
#include <sluice/module.h>

/** A function with a body. It lives as long as its module, but a pass may empty and drop it. */
typedef struct sl_function sl_function;

typedef uint32_t sl_block, sl_inst, sl_value;

/** A type of one module. Equal types have equal ids. */
typedef uint32_t sl_type;

/** The types that every module has. Bril's `int`, `bool` and `float` are I64, BOOL and F64. */
enum {
  SL_TYPE_VOID,
  SL_TYPE_BOOL,
  SL_TYPE_I8,
  SL_TYPE_I16,
  SL_TYPE_I32,
  SL_TYPE_I64,
  SL_TYPE_F32,
  SL_TYPE_F64,
  SL_TYPE_PTR, /**< LLVM's opaque pointer. */
  SL_TYPE_CHAR
};

/** A name without its sigil, not terminated: print it with "%.*s". It lives with the function. */
typedef struct sl_name {
  int length;
  const char *text;
} sl_name;

/** Operations. Operands come in the order of the source text unless a comment gives another. */
typedef enum sl_op {
  SL_OP_INVALID, /**< There is no such instruction. */
  SL_OP_OTHER,   /**< One that is not listed here; sl_inst_op_name tells which. */
  SL_OP_NOP,
  SL_OP_CONST,
  SL_OP_COPY,
  SL_OP_PHI, /**< One operand for each predecessor, in their order. */
  SL_OP_ADD,
  SL_OP_SUB,
  SL_OP_MUL,
  SL_OP_DIV, /**< Bril's: a zero divisor stops the program. */
  SL_OP_SDIV,
  SL_OP_UDIV,
  SL_OP_SREM,
  SL_OP_UREM,
  SL_OP_AND,
  SL_OP_OR,
  SL_OP_XOR,
  SL_OP_NOT,
  SL_OP_SHL,
  SL_OP_LSHR,
  SL_OP_ASHR,
  SL_OP_FADD,
  SL_OP_FSUB,
  SL_OP_FMUL,
  SL_OP_FDIV,
  SL_OP_FREM,
  SL_OP_FNEG,
  SL_OP_ICMP, /**< This and the next two compare integers, floats and characters. */
  SL_OP_FCMP,
  SL_OP_CCMP,
  SL_OP_TRUNC,
  SL_OP_ZEXT,
  SL_OP_SEXT,
  SL_OP_FPTRUNC,
  SL_OP_FPEXT,
  SL_OP_FPTOUI,
  SL_OP_FPTOSI,
  SL_OP_UITOFP,
  SL_OP_SITOFP,
  SL_OP_PTRTOINT,
  SL_OP_INTTOPTR,
  SL_OP_BITCAST,
  SL_OP_FLOAT_TO_BITS,
  SL_OP_BITS_TO_FLOAT,
  SL_OP_CHAR_TO_INT,
  SL_OP_INT_TO_CHAR,
  SL_OP_SELECT,
  SL_OP_FREEZE,
  SL_OP_PTRADD,
  SL_OP_GEP,
  SL_OP_ALLOCA, /**< The count, then the alignment. */
  SL_OP_ALLOC,
  SL_OP_FREE,
  SL_OP_LOAD,
  SL_OP_STORE, /**< The address, then the value. */
  SL_OP_CALL,  /**< The callee, then the arguments. */
  SL_OP_PRINT,
  SL_OP_JUMP,
  SL_OP_BRANCH, /**< Successor 0 is taken if the operand is true. */
  SL_OP_SWITCH, /**< Successor 0 is the default; operand i > 0 selects successor i. */
  SL_OP_RET,
  SL_OP_UNREACHABLE,
  SL_OP_INVOKE /**< As a call; successor 0 is the normal one. */
} sl_op;

/** A comparison is true for the outcomes in its set: "at most" is SL_IF_LESS | SL_IF_EQUAL. */
enum {
  SL_IF_EQUAL = 1,
  SL_IF_GREATER = 2,
  SL_IF_LESS = 4,
  SL_IF_UNORDERED = 8, /**< For floats: either is NaN. */
  SL_AS_UNSIGNED = 8   /**< For an order of integers. */
};

/* Functions */

/** How many functions have a body. */
SL_API size_t sl_function_count(const sl_module *module);
/** The function at `index` in the order of the text. */
SL_API sl_function *sl_function_at(const sl_module *module, size_t index);
/** The function with this name, which has no `@`. */
SL_API sl_function *sl_function_named(const sl_module *module, const char *name);
/** The function's name. */
SL_API sl_name sl_function_name(const sl_function *function);
/** The type that it returns. */
SL_API sl_type sl_function_return_type(const sl_function *function);
/** Whether each variable has one definition, which dominates its uses. LLVM IR always has. */
SL_API bool sl_function_is_ssa(const sl_function *function);
/** How many parameters it has. */
SL_API size_t sl_parameter_count(const sl_function *function);
/** The parameter at `index`. */
SL_API sl_value sl_parameter_at(const sl_function *function, size_t index);

/** Every block id is below this, so it is the size of a table indexed by block. */
SL_API uint32_t sl_block_limit(const sl_function *function);
/** The same for instructions. */
SL_API uint32_t sl_inst_limit(const sl_function *function);
/** The same for values. */
SL_API uint32_t sl_value_limit(const sl_function *function);

/**
 * Makes a copy of the control-flow graph, for the analyses of graph.h, which the caller frees. Its
 * nodes are the block ids; a removed block is an unreachable node.
 */
SL_API sl_status sl_function_graph(const sl_function *function, sl_graph **graph);

/** Writes the blocks with their edges, and their instructions if asked, for people to read. */
SL_API sl_status sl_function_dump(const sl_function *function, bool statements, sl_sink sink);

/**
 * Checks edges, labels, terminators, phis, types and, in SSA form, dominance. Each fault becomes
 * a diagnostic, and the result is then SL_ERROR_INVALID.
 */
SL_API sl_status sl_function_verify(sl_function *function);
/** Verifies every function. */
SL_API sl_status sl_module_verify(sl_module *module);

/* Blocks. Each ends in a terminator, also where the source text falls through. */

/** The entry block. */
SL_API sl_block sl_block_first(const sl_function *function);
/** The block after this one in the text. */
SL_API sl_block sl_block_next(const sl_function *function, sl_block block);
/** The first block with this label. Takes time for each block. */
SL_API sl_block sl_block_named(const sl_function *function, const char *label);
/** The block's label, which is empty if it has none. Writers tell equal labels apart. */
SL_API sl_name sl_block_label(const sl_function *function, sl_block block);
/** Whether the block ends in a terminator yet. */
SL_API bool sl_block_is_finished(const sl_function *function, sl_block block);
/** How many edges leave the block. Two may lead to the same block. */
SL_API size_t sl_successor_count(const sl_function *function, sl_block block);
/** Where the edge at `index` leads. */
SL_API sl_block sl_successor_at(const sl_function *function, sl_block block, size_t index);
/** How many edges enter the block. */
SL_API size_t sl_predecessor_count(const sl_function *function, sl_block block);
/** Where the edge at `index` comes from. Removing an edge can change the order. */
SL_API sl_block sl_predecessor_at(const sl_function *function, sl_block block, size_t index);

/* Instructions */

/** The block's first instruction. */
SL_API sl_inst sl_inst_first(const sl_function *function, sl_block block);
/** The block's last instruction: its terminator, once it is finished. */
SL_API sl_inst sl_inst_last(const sl_function *function, sl_block block);
/** The next instruction in the same block. */
SL_API sl_inst sl_inst_next(const sl_function *function, sl_inst inst);
/** The previous instruction in the same block. */
SL_API sl_inst sl_inst_previous(const sl_function *function, sl_inst inst);
/** The block in which it stands. */
SL_API sl_block sl_inst_block(const sl_function *function, sl_inst inst);
/** What it does. */
SL_API sl_op sl_inst_op(const sl_function *function, sl_inst inst);
/** The name of its operation, the same in every language, in static storage. */
SL_API const char *sl_inst_op_name(const sl_function *function, sl_inst inst);
/** For a comparison, its set of SL_IF_ outcomes. */
SL_API unsigned sl_inst_outcomes(const sl_function *function, sl_inst inst);
/** For a direct call, the callee's name; else an empty one. */
SL_API sl_name sl_inst_callee(const sl_function *function, sl_inst inst);
/** Whether it could be removed if nothing used its result. */
SL_API bool sl_inst_is_removable(const sl_function *function, sl_inst inst);
/** The variable that it assigns, if any. */
SL_API sl_value sl_inst_result(const sl_function *function, sl_inst inst);
/** How many values it reads. */
SL_API size_t sl_operand_count(const sl_function *function, sl_inst inst);
/** The operand at `index`. */
SL_API sl_value sl_operand_at(const sl_function *function, sl_inst inst, size_t index);
/** Writes it on one line, with no newline, in its language. */
SL_API sl_status sl_inst_write(const sl_function *function, sl_inst inst, sl_sink sink);

/* Values */

/** Whether it is a variable or a parameter, and so no constant of any kind. */
SL_API bool sl_value_is_variable(const sl_function *function, sl_value value);
/** Its type. */
SL_API sl_type sl_value_type(const sl_function *function, sl_value value);
/** A variable's name, which is empty if it has none. Its SSA versions all share it. */
SL_API sl_name sl_value_name(const sl_function *function, sl_value value);
/** The first variable with this name. Takes time for each value. */
SL_API sl_value sl_value_named(const sl_function *function, const char *name);
/** In SSA form, the instruction that defines a variable. */
SL_API sl_inst sl_value_definition(const sl_function *function, sl_value value);
/**
 * Whether it is a constant integer, Boolean (0 or 1) or character, or in SSA form a variable that
 * `const` sets to one. If so, stores it with its sign.
 */
SL_API bool sl_value_as_integer(const sl_function *function, sl_value value, int64_t *number);
/** The same for a float. */
SL_API bool sl_value_as_float(const sl_function *function, sl_value value, double *number);

/* Uses and definitions */

/** Whether the instruction reads the value. A mention in debug information is no use. */
SL_API bool sl_inst_uses(const sl_function *function, sl_inst inst, sl_value value);
/** Whether the instruction assigns the variable. */
SL_API bool sl_inst_defines(const sl_function *function, sl_inst inst, sl_value variable);

enum { SL_USED = 1, SL_DEFINED = 2 };

/**
 * Stores in `*found` which of SL_USED and SL_DEFINED hold for the instructions from `first` up to
 * but not including `last`: 0 if they leave the variable alone. `last` is `first` or comes after
 * it in the same block; SL_NONE stands for the block's end.
 */
SL_API sl_status sl_mentions_between(const sl_function *function, sl_value variable, sl_inst first,
                                     sl_inst last, unsigned *found);

#endif
