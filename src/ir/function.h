// A function: flat tables of blocks, instructions, values and names, known by 32-bit ids.
//
// Ids are stable; a removed thing stays in its table, marked. Adding to a table moves it, so a
// pointer from inst_at, inst_args, value_at or block_at is good only until the next addition.
#ifndef IR_FUNCTION_H
#define IR_FUNCTION_H

#include "ir/opcode.h"
#include "ir/type.h"

typedef uint32_t BlockId, InstId, ValueId, NameId, SymbolId;
typedef struct sl_module Module;
typedef struct sl_function Function;

// The name of a variable or block, without its sigil or quotes, or the text of a literal.
// Several values may share one; ir/naming.h tells them apart. Within a function no two names of
// variables or blocks have the same text.
typedef struct {
  const char *text;
  uint32_t length;
  uint8_t flags;
} Name;

enum {
  NAME_NUMBERED = 1 << 0, // only a position, which a writer counts afresh
  NAME_QUOTED = 1 << 1,
  NAME_OF_LITERAL = 1 << 2
};

typedef enum {
  VALUE_VARIABLE, // assigned by instructions: exactly one, in SSA form
  VALUE_PARAMETER,
  // The kinds below are the same everywhere in the function, and equal ones have equal ids.
  VALUE_CONSTANT, // an integer of up to 64 bits, a character, an f32 or f64, or a null pointer
  VALUE_SYMBOL,   // the address of a function or global
  VALUE_LITERAL,  // any other constant, known only by its text
  VALUE_UNDEF,    // any bits, perhaps others at each use
  VALUE_POISON,
  VALUE_UNSET // no value: copying it is harmless, and any other use is a fault
} ValueKind;

enum {
  VALUE_SHADOW = 1 << 0,     // a variable that `set` writes and `get` reads
  VALUE_NO_ALIAS = 1 << 1,   // a pointer parameter marked noalias, or a byval copy
  VALUE_NOT_NULL = 1 << 2,   // a pointer parameter
  VALUE_ALL_ZEROS = 1 << 3,  // a literal
  VALUE_MAY_FAULT = 1 << 4,  // a literal that divides, as old LLVM allowed
  VALUE_REASSIGNED = 1 << 5, // a variable whose source assigned its name more than once
};

typedef struct {
  uint8_t kind; // ValueKind
  uint8_t flags;
  TypeId type;
  NameId name;         // or NONE; for a constant, a name for the variable that may come to hold it
  ValueId replacement; // see value_replace
  union {
    InstId def;        // variable: its last assignment to be made, or NONE
    uint32_t position; // parameter
    uint64_t bits;     // constant: an integer zero-extended; a float of either width as a double
    SymbolId symbol;
    NameId literal;
  };
} Value;

enum {
  FLAG_NSW = 1 << 0, // nusw, for getelementptr
  FLAG_NUW = 1 << 1,
  FLAG_EXACT = 1 << 2, // the opcode's own promise: exact, disjoint, nneg, samesign or inbounds
  FLAG_NNAN = 1 << 3,
  FLAG_NINF = 1 << 4,
  FLAG_NSZ = 1 << 5,
  FLAG_ARCP = 1 << 6,
  FLAG_CONTRACT = 1 << 7,
  FLAG_AFN = 1 << 8,
  FLAG_REASSOC = 1 << 9,
  FLAGS_PROMISES = (1 << 10) - 1, // all the above; dropping any is always safe
  FLAG_IMPLICIT = 1 << 10,        // a jump or return that is left out where control can fall
  // It now runs in another place, or stands for others too: a writer drops the annotations that
  // held only for the original (value ranges, alias scopes, branch weights).
  FLAG_MOVED = 1 << 11,
  FLAG_PINNED = 1 << 12, // a stack slot that must stay as it is (swifterror, inalloca)
  // As FLAG_MOVED, but it runs only where an access of the same type did, and so keeps its type.
  FLAG_MERGED = 1 << 13,
  FLAGS_DISPLACED = FLAG_MOVED | FLAG_MERGED,
  // A terminator that may have come to close another loop. This voids its LoopHints, as FLAG_MOVED
  // does. edge_redirect sets it, and a pass that knows better clears it.
  FLAG_REDIRECTED = 1 << 14
};

enum { INLINE_ARGS = 2 };

typedef struct {
  uint8_t op; // Opcode
  Effects effects;
  uint16_t flags;
  uint32_t arg_count : 27;
  uint32_t arg_room : 5; // 0 while the operands are inline, else log2 of the array's size
  union {
    ValueId inline_args[INLINE_ARGS];
    ValueId *arg_array;
  };
  ValueId dest;  // or NONE
  BlockId block; // NONE while it stands in no block
  InstId prev, next;
  uint32_t detail; // opcodes.def gives its meaning
  uint32_t origin; // a module-wide source offset, or NONE
  // The reader's own record of how it was written, or null. Immutable, lives as long as the
  // module, and may be handed to a copy or a replacement, whatever its opcode, to give it the
  // same debug location.
  const void *syntax;
} Inst;

// One end of an edge: the block at the other end, and the edge's index in that block's list.
typedef struct {
  BlockId block;
  uint32_t index;
} Edge;

typedef struct {
  Edge *at;
  uint32_t count, capacity;
} EdgeList;

enum {
  BLOCK_REMOVED = 1 << 0,
  BLOCK_ADDRESS_TAKEN = 1 << 1 // named by a constant: never removed, merged away or copied
};

// Every finished block ends in exactly one terminator.
typedef struct {
  EdgeList succs, preds;
  InstId first, last;
  BlockId prev, next; // in the order of the text
  NameId name;        // NONE if unlabelled
  uint32_t origin;
  uint32_t flags;
  int32_t allowance; // see pass/edit/slack.h; a copy of the block may have it too
} Block;

enum {
  // Each variable has one assignment, which dominates its uses, and no edge enters the first block.
  FUNCTION_SSA = 1 << 0,
  FUNCTION_MODIFIED = 1 << 1,    // no longer what the source text says
  FUNCTION_UNREAD = 1 << 2,      // the reader was asked to skip the body: it has no blocks
  FUNCTION_NO_OPTIMIZE = 1 << 3, // optnone
  FUNCTION_NO_INLINE = 1 << 4,   // its code must not be copied into another function
  FUNCTION_NO_INLINE_INTO = 1 << 5,
  FUNCTION_CALLS_SETJMP = 1 << 6,
  FUNCTION_SPECULATES = 1 << 7,     // has speculate, commit or guard
  FUNCTION_DYNAMIC = 1 << 8,        // a variable may hold another type than it was declared with
  FUNCTION_STRICT_FLOAT = 1 << 9,   // strictfp, or denormals are flushed: fold no float
  FUNCTION_HAS_FUNCLETS = 1 << 10,  // blocks belong to handlers, and must not be shared
  FUNCTION_SPECIAL_CALLS = 1 << 11, // variadic, inalloca and such: a call is more than its operands
  FUNCTION_NULL_IS_VALID = 1 << 12,
  FUNCTION_UNTOUCHABLE = 1 << 13, // naked, or a coroutine before splitting: no pass may run
  FUNCTION_TOUCHED = 1 << 14,     // by the module pass that is running
  FUNCTION_UNVERIFIED = 1 << 16,  // edited through the API, and not checked since
  FUNCTION_UNTIDY = 1 << 15,      // waiting for a pipeline's clean-up steps
  FUNCTION_ALWAYS_INLINE = 1 << 17,
  FUNCTION_INLINE_HINT = 1 << 18,
  FUNCTION_COLD = 1 << 19,
  FUNCTION_HOT = 1 << 20,
  FUNCTION_OPT_SIZE = 1 << 21, // also set with the next
  FUNCTION_MIN_SIZE = 1 << 22,
  FUNCTION_NO_RETURN = 1 << 23,
  FUNCTION_MUST_PROGRESS = 1 << 24,  // none of its loops spins for ever without a side effect
  FUNCTION_SANITIZED = 1 << 25,      // its accesses will be checked: add none, and widen none
  FUNCTION_NEVER_WRITTEN = 1 << 28,  // a copy for a report: it may hold any constant
  FUNCTION_NO_BUILTINS = 1 << 27,    // it may be the C library: make no call of memset or the like
  FUNCTION_NEEDS_POINTERS = 1 << 29, // it promises to reach some memory only through its parameters
  FUNCTION_NO_TABLES = 1 << 30,      // it may run where data cannot be reached: make it no table
  FUNCTION_KEEPS_FRAMES = 1 << 26    // none of its calls may become a jump
};

// A pointer parameter through which the callee gets its own copy of an object.
typedef struct {
  TypeId type; // NONE for any other parameter
  uint32_t alignment;
} ByValue;

struct sl_function {
  Module *module;
  Arena arena;
  SymbolId symbol;
  TypeId return_type;
  uint32_t flags;
  uint32_t origin;
  uint32_t unloaded_weight; // its share of the module's, if the reader says
  const void *syntax;       // the reader's own
  Str personality; // what interprets its landing pads, as the reader spells it; empty for none
  IdVec params;
  ByValue *by_value;       // by position; null if no parameter is one. Lives as long as the module
  uint64_t dropped_params; // a bit for each that it has lost, by its position as it was read
  VEC(Block) blocks;
  VEC(Inst) insts;
  VEC(Value) values;
  VEC(Name) names;
  BlockId entry, last_block;
  uint32_t cfg_version;      // changes with every block or edge that comes or goes
  uint32_t all_reachable_at; // a cfg_version at which no block was unreachable
  uint32_t version;          // changes with every pass or API call that edits it
  bool has_unset;            // a VALUE_UNSET has been made
  bool has_replacements;
  const struct References *references; // or null; see analysis/references.h
  HashIndex constants;
  HashIndex name_index; // covers the first `indexed_names`, and is made when first needed
  uint32_t indexed_names;
  uint32_t name_searches; // that were made without it
  struct Trail *trail;    // null unless the passes are being watched; see ir/trail.h
};

static inline Block *block_at(const Function *fn, BlockId id) {
  assert(id < fn->blocks.count);
  return &fn->blocks.at[id];
}
static inline Inst *inst_at(const Function *fn, InstId id) {
  assert(id < fn->insts.count);
  return &fn->insts.at[id];
}
static inline Value *value_at(const Function *fn, ValueId id) {
  assert(id < fn->values.count);
  return &fn->values.at[id];
}
static inline Str name_text(const Function *fn, NameId id) {
  return (Str){fn->names.at[id].text, fn->names.at[id].length};
}

// Where the parameter that is now at this position stood before any were dropped.
static inline uint32_t original_position(const Function *fn, uint32_t position) {
  for (uint32_t i = 0; i <= position && i < 64; i++) position += fn->dropped_params >> i & 1;
  return position;
}

static inline ValueId *inst_args(const Inst *inst) {
  return inst->arg_room ? inst->arg_array : (ValueId *)inst->inline_args;
}
static inline ValueId inst_arg(const Inst *inst, uint32_t index) {
  assert(index < inst->arg_count);
  return inst_args(inst)[index];
}
static inline bool inst_is(const Inst *inst, unsigned traits) {
  return opcode_is(inst->op, traits);
}
static inline bool inst_is_call(const Inst *inst) {
  return inst->op == OP_CALL || inst->op == OP_INVOKE;
}

static inline Inst *block_terminator(const Function *fn, BlockId block) {
  return inst_at(fn, block_at(fn, block)->last);
}
static inline BlockId block_succ(const Function *fn, BlockId block, uint32_t index) {
  return block_at(fn, block)->succs.at[index].block;
}
static inline BlockId block_pred(const Function *fn, BlockId block, uint32_t index) {
  return block_at(fn, block)->preds.at[index].block;
}
static inline bool block_is_removed(const Function *fn, BlockId block) {
  return block_at(fn, block)->flags & BLOCK_REMOVED;
}
static inline bool is_phi(const Function *fn, InstId id) {
  return id != NONE && inst_at(fn, id)->op == OP_PHI;
}
static inline InstId block_first_after_phis(const Function *fn, BlockId block) {
  InstId id = block_at(fn, block)->first;
  while (is_phi(fn, id)) id = inst_at(fn, id)->next;
  return id;
}

// True for a terminator that a language with fall-through neither writes nor counts.
static inline bool inst_falls_through(const Function *fn, const Inst *inst) {
  if (!(inst->flags & FLAG_IMPLICIT)) return false;
  BlockId next = block_at(fn, inst->block)->next;
  return next == (inst->op == OP_JUMP ? block_succ(fn, inst->block, 0) : NONE);
}

// The body of FOR_INSTS, FOR_INSTS_REVERSE and FOR_PHIS may remove or move the current
// instruction, but not the following one. That of FOR_BLOCKS may remove any block.
#define FOR_BLOCKS(block, fn)                                                                      \
  for (BlockId block = (fn)->entry; block != NONE; block = block_after(fn, block))
#define FOR_INSTS(id, fn, block)                                                                   \
  for (InstId id = block_at(fn, block)->first, id##_next;                                          \
       id != NONE && (id##_next = inst_at(fn, id)->next, true); id = id##_next)
#define FOR_INSTS_REVERSE(id, fn, block)                                                           \
  for (InstId id = block_at(fn, block)->last, id##_prev;                                           \
       id != NONE && (id##_prev = inst_at(fn, id)->prev, true); id = id##_prev)
#define FOR_PHIS(id, fn, block)                                                                    \
  for (InstId id = block_at(fn, block)->first, id##_next;                                          \
       is_phi(fn, id) && (id##_next = inst_at(fn, id)->next, true); id = id##_next)
// Points `arg` at each operand. The body must add no instruction.
#define FOR_ARGS(arg, inst)                                                                        \
  for (ValueId *arg = inst_args(inst), *arg##_end = arg + (inst)->arg_count; arg != arg##_end;     \
       arg++)

// A removed block keeps its `next`, so that a walk can go on from it.
static inline BlockId block_after(const Function *fn, BlockId block) {
  do block = block_at(fn, block)->next;
  while (block != NONE && block_is_removed(fn, block));
  return block;
}

#endif
