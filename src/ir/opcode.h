// What each operation is and does. Passes ask this table, never the language.
#ifndef IR_OPCODE_H
#define IR_OPCODE_H

#include "support/base.h"

typedef enum {
#define OPCODE(id, name, operands, traits, effects) OP_##id,
#include "ir/opcodes.def"
#undef OPCODE
  OPCODE_COUNT
} Opcode;

enum {
  TRAIT_EXPRESSION = 1 << 0, // its value depends only on its operands and detail
  TRAIT_COMMUTATIVE = 1 << 1,
  TRAIT_COMPARISON = 1 << 2,
  TRAIT_CAST = 1 << 3,
  TRAIT_TERMINATOR = 1 << 4,
  TRAIT_FIXED_EDGES = 1 << 5, // its edges can be neither split nor redirected
  TRAIT_PAD = 1 << 6,
  TRAIT_DEBUG = 1 << 7
};

// An instruction starts with its opcode's effects. Readers and inference refine them.
typedef uint8_t Effects;
enum {
  EFFECT_READS = 1 << 0,
  EFFECT_WRITES = 1 << 1,
  EFFECT_MAY_FAULT = 1 << 2, // may go if unused, but must not run where it would not have
  EFFECT_MAY_STOP = 1 << 3,  // may end the program or never return, and that must be kept
  EFFECT_MAY_UNWIND = 1 << 4,
  EFFECT_ORDERED = 1 << 5,    // output, volatile or atomic
  EFFECT_CONVERGENT = 1 << 6, // its control dependence must not change; only ever stated
  EFFECT_FRESH = 1 << 7,      // each run gives a new object
  EFFECTS_UNKNOWN = 0xff & ~EFFECT_CONVERGENT,
  // An instruction with any of these stays although its result is unused.
  EFFECTS_OBSERVABLE =
      EFFECT_WRITES | EFFECT_MAY_STOP | EFFECT_MAY_UNWIND | EFFECT_ORDERED | EFFECT_CONVERGENT
};

// A comparison is true for the outcomes in its set. For floats this is LLVM's own encoding.
typedef uint32_t Predicate;
enum {
  IF_EQUAL = 1,
  IF_GREATER = 2,
  IF_LESS = 4,
  IF_UNORDERED = 8, // floats
  AS_UNSIGNED = 8,  // integers; never set for "equal" or "not equal"
  IF_NOT_EQUAL = IF_GREATER | IF_LESS
};

// The predicate that gives the same answer with the operands exchanged.
static inline Predicate predicate_swapped(Predicate predicate) {
  return (predicate & ~(Predicate)IF_NOT_EQUAL) | (predicate & IF_GREATER) << 1 |
         (predicate & IF_LESS) >> 1;
}
static inline Predicate predicate_negated(Opcode op, Predicate predicate) {
  return predicate ^ (IF_EQUAL | IF_NOT_EQUAL | (op == OP_FCMP ? IF_UNORDERED : 0));
}

// What the source expects of a branch.
enum { LIKELY_TRUE = 1, LIKELY_FALSE = 2 };

typedef uint32_t CallTraits;
enum {
  CALL_RETURNS_TWICE = 1 << 0,
  CALL_MUST_TAIL = 1 << 1, // nothing may come between it and its return
  CALL_NO_INLINE = 1 << 2, // also for bundles, a signature unlike the callee's and such
  CALL_NO_DUPLICATE = 1 << 3,
  CALL_HAS_BUNDLES = 1 << 4,
  CALL_ARGUMENT_MEMORY_ONLY = 1 << 5, // touches only what its pointer arguments point into
  CALL_HIDDEN_MEMORY_ONLY = 1 << 6,   // or else only memory that the module cannot name
  CALL_RETURNS_NEW_MEMORY = 1 << 7,   // the result is marked noalias
  CALL_TAIL = 1 << 8,                 // promises not to touch the caller's stack slots
  // These may be said by the call or by the function that it named when it was read.
  CALL_ALWAYS_INLINE = 1 << 9,
  CALL_COLD = 1 << 10,
  CALL_NO_RETURN = 1 << 11,
  CALL_NO_TAIL = 1 << 12,               // must not become a jump
  CALL_NO_MERGE = 1 << 13,              // must not come to stand for another call
  CALL_BY_VALUE = 1 << 14,              // copies what some argument points to
  CALL_FIXED_ARGUMENTS = 1 << 16,       // none of them can be dropped
  CALL_WRITES_ARGUMENTS_ONLY = 1 << 17, // whatever else it reads
  CALL_SETS_ERRNO = 1 << 18,            // besides what those allow; so may all that allocates
  CALL_NEEDS_POINTERS = 1 << 19,        // any other promise to reach memory only by arguments
  CALL_VARIADIC = 1 << 20,              // only with CALL_MADE; see call_fixed_count
  CALL_MADE = 1 << 21,      // not by a reader: its `syntax` may be that of any other instruction
  CALL_NO_BUILTIN = 1 << 15 // the callee's name says nothing about what it does
};

enum {
  CALLS_BY_ARGUMENTS = CALL_ARGUMENT_MEMORY_ONLY | CALL_WRITES_ARGUMENTS_ONLY | CALL_NEEDS_POINTERS
};

// The traits of a memcpy, memmove or memset also say how well its first two arguments, the
// operands at positions 1 and 2, are aligned: each as a logarithm, in the top ten bits.
static inline uint32_t call_alignment(CallTraits traits, uint32_t position) {
  return 1U << (traits >> (17 + 5 * position) & 0x1f);
}
static inline CallTraits call_aligned(CallTraits traits, uint32_t position, uint32_t alignment) {
  uint32_t shift = 17 + 5 * position;
  return (traits & ~(0x1fU << shift)) | (uint32_t)__builtin_ctz(alignment) << shift;
}

// With CALL_VARIADIC, those bits count the arguments that are not variadic.
enum { MOST_FIXED_ARGUMENTS = 1023 };
static inline uint32_t call_fixed_count(CallTraits traits) { return traits >> 22; }
static inline CallTraits call_made_variadic(CallTraits traits, uint32_t fixed) {
  return traits | CALL_VARIADIC | fixed << 22;
}

enum { MANY_OPERANDS = 0xff };

typedef struct {
  uint8_t operands, traits;
  Effects effects;
} OpcodeInfo;

extern const OpcodeInfo opcode_table[OPCODE_COUNT];

const char *opcode_name(Opcode op);

// True if the opcode has any of `traits`.
static inline bool opcode_is(Opcode op, unsigned traits) {
  return opcode_table[op].traits & traits;
}

#endif
