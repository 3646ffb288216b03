// The machine's code. Operations name slots by their byte offset in the frame, which holds the
// call to return to, then the parameters, then the other values that may outlive a call. Arguments
// are copied to just past the frame, where the callee's will be. Beyond them lie the temporaries,
// which a callee overwrites.
#ifndef INTERP_CODE_H
#define INTERP_CODE_H

#include "interp/slot.h"

// Each of these lists gives the meaning of its operations, in terms of the operands' bits, a and b.
// clang-format off
#define ARITHMETIC(X)                                                                              \
  X(ADD,  a + b)                                                                                   \
  X(SUB,  a - b)                                                                                   \
  X(MUL,  a * b)                                                                                   \
  X(DIV,  b ? divide(a, b) : fault_division(STOPPED, op))                                          \
  X(AND,  a & b)                                                                                   \
  X(OR,   (a | b) & 1) /* after true, b may be anything */                                         \
  X(FADD, double_to_bits(double_from_bits(a) + double_from_bits(b)))                               \
  X(FSUB, double_to_bits(double_from_bits(a) - double_from_bits(b)))                               \
  X(FMUL, double_to_bits(double_from_bits(a) * double_from_bits(b)))                               \
  X(FDIV, double_to_bits(double_from_bits(a) / double_from_bits(b)))

// In the order of their Predicates. Characters compare as integers.
#define COMPARISONS(X)                                                                             \
  X(EQ,  a == b)                                                                                   \
  X(GT,  (int64_t)a > (int64_t)b)                                                                  \
  X(GE,  (int64_t)a >= (int64_t)b)                                                                 \
  X(LT,  (int64_t)a < (int64_t)b)                                                                  \
  X(LE,  (int64_t)a <= (int64_t)b)                                                                 \
  X(FEQ, double_from_bits(a) == double_from_bits(b))                                               \
  X(FGT, double_from_bits(a) > double_from_bits(b))                                                \
  X(FGE, double_from_bits(a) >= double_from_bits(b))                                               \
  X(FLT, double_from_bits(a) < double_from_bits(b))                                                \
  X(FLE, double_from_bits(a) <= double_from_bits(b))

// The others, with the slots that each writes (D) and reads (A, B and V, for `value`).
#define OTHER_OPERATIONS(X)                                                                        \
  X(CONST,            D | PURE)                                                                    \
  X(COPY,             D | A | PURE)    /* the bits alone */                                        \
  X(COPY_KEYED,       D | A | PURE)                                                                \
  X(NOT,              D | A | PURE)                                                                \
  X(TO_CHAR,          D | A)                                                                       \
  X(MARK,             A)               /* sets the slot's key to `tag` */                          \
  X(CHECK,            A)               /* its tag must be in the set `tag` */                      \
  X(CHECK_SECOND,     A | B)           /* b must be a bool, unless a equals `tag` */               \
  X(PTRADD,           D | A | B_OR_IMMEDIATE | PURE)                                               \
  X(PTRADD_IMMEDIATE, D | A | PURE)                                                                \
  X(ALLOC,            D | A)           /* of cells that accept `tag` */                            \
  X(FREE,             A)                                                                           \
  X(LOAD,             D | A | B)       /* from a + b, a scalar that must have `tag` */             \
  X(LOAD_IMMEDIATE,   D | A)                                                                       \
  X(LOAD_KEYED,       D | A)                                                                       \
  X(STORE,            V | A | B)       /* at a + b, a scalar known to have `tag` */                \
  X(STORE_IMMEDIATE,  V | A)                                                                       \
  X(STORE_KEYED,      V | A)                                                                       \
  X(PRINT,            A)               /* a value with `tag`, then the character b */              \
  X(NEWLINE,          0)                                                                           \
  X(CALL,             D)               /* a is the size of this frame; the result has `tag` */     \
  X(RETURN,           A)               /* a scalar with `tag`, or nothing */                       \
  X(RETURN_KEYED,     A)                                                                           \
  X(JUMP,             JUMPS)                                                                       \
  X(IF,               A | JUMPS)                                                                   \
  X(UNLESS,           A | JUMPS)                                                                   \
  X(SPECULATE,        0)                                                                           \
  X(NOTE,             0)               /* what slot a holds, for an abort; b is the room */        \
  X(COMMIT,           0)                                                                           \
  X(ABORT,            0)                                                                           \
  X(NOT_SPECULATING,  0)                                                                           \
  X(COUNT,            0)                                                                           \
  X(TRACE,            A)               /* a has `tag`, `value` is its variable, b a TraceKind */   \
  X(FAULT,            0)                                                                           \
  X(HALT,             0)

// Each arithmetic operation comes in the first two of these forms, and each comparison in all.
// Adding a Form to its Code gives the Code of that form.
typedef enum { FORM_IMMEDIATE = 1, FORM_IF = 2, FORM_UNLESS = 4 } Form;
#define ARITHMETIC_FORMS(X, name)                                                                  \
  X(name,                      D | A | B_OR_IMMEDIATE)                                             \
  X(name##_IMMEDIATE,          D | A)
#define COMPARISON_FORMS(X, name)                                                                  \
  X(name,                      D | A | B_OR_IMMEDIATE | COMPARES)                                  \
  X(name##_IMMEDIATE,          D | A | COMPARES)                                                   \
  X(IF_##name,                 A | B_OR_IMMEDIATE | JUMPS)                                         \
  X(IF_##name##_IMMEDIATE,     A | JUMPS)                                                          \
  X(UNLESS_##name,             A | B_OR_IMMEDIATE | JUMPS)                                         \
  X(UNLESS_##name##_IMMEDIATE, A | JUMPS)

// Applies OPERATION(name, usage), which the user defines, to every form of every operation.
#define EACH_ARITHMETIC_FORM(name, meaning) ARITHMETIC_FORMS(OPERATION, name)
#define EACH_COMPARISON_FORM(name, meaning) COMPARISON_FORMS(OPERATION, name)
#define ALL_OPERATIONS                                                                             \
  ARITHMETIC(EACH_ARITHMETIC_FORM) COMPARISONS(EACH_COMPARISON_FORM) OTHER_OPERATIONS(OPERATION)

typedef enum {
#define OPERATION(name, usage) DO_##name,
  ALL_OPERATIONS
#undef OPERATION
  CODE_COUNT
} Code;
// clang-format on

enum {
  USES_D = 1 << 0,
  USES_A = 1 << 1,
  USES_B = 1 << 2,
  TAKES_IMMEDIATE = 1 << 3,
  IS_PURE = 1 << 4,
  IS_COMPARISON = 1 << 5,
  IS_JUMP = 1 << 6,
  USES_VALUE = 1 << 7
};
extern const uint8_t code_usage[CODE_COUNT];

// Instructions are counted only where control jumps. Give each place in a function the number of
// instructions before it in the text: running straight on executes the difference between two
// places. So a jump adds its own place less its target's, and a return adds its own place.
typedef struct {
  uint8_t code; // Code
  uint8_t tag;
  union {
    uint32_t dest, value;
    int32_t distance; // of a jump, in bytes
  };
  uint32_t a;
  union {
    int32_t cost; // of a jump or return
    InstId inst;  // of any other operation
  };
  union {
    uint32_t b;
    uint64_t immediate;
    struct {
      int32_t distance; // to its first operation, in bytes
      uint32_t room;    // the stack that it needs, with the arguments of its own calls
    } callee;
    const char *message;
    uint64_t *counter;
  };
} Op;

typedef VEC(Op) Ops;

typedef enum { TRACE_PLAIN, TRACE_CALLING, TRACE_RETURNED } TraceKind;

// The instruction of a jump or return, for which the operation has no room.
typedef struct {
  uint32_t op;
  InstId inst;
} Transfer;
typedef VEC(Transfer) Transfers;

typedef struct {
  uint32_t first_op, room;
  uint64_t *block_counts; // by block, if they were asked for
} Routine;

typedef struct {
  const Module *module;
  Ops ops;
  Transfers transfers;
  Routine *routines; // as the module's functions
  uint32_t main;     // the index of that function
  uint32_t start;    // of the operations that call it, from a frame of one slot, and halt
} Program;

Program lower_module(Arena *arena, Arena *scratch, const Module *module, const Function *main,
                     bool count_blocks, bool traces);

// The index of the function that an operation belongs to.
uint32_t program_function_of(const Program *program, const Op *op);
// The instruction that it was made for, or NONE.
InstId program_inst_of(const Program *program, const Op *op);

#endif
