// The rules of pass/value/rules/ as tools/rules/ compiles them, for rule_match.c to apply. The
// tables hold no pointers, so they cost nothing to load.
#ifndef PASS_VALUE_RULE_TABLE_H
#define PASS_VALUE_RULE_TABLE_H

#include "ir/intrinsic.h"
#include "ir/opcode.h"

enum { MOST_RULE_VARIABLES = 8, MOST_RULE_TYPES = 8, MOST_TERM_OPERANDS = 3, NO_VARIABLE = 0xff };

typedef uint16_t TermId; // 0 for none

typedef enum {
  TERM_VALUE,     // a variable that stands for any value
  TERM_CONSTANT,  // or for an integer constant
  TERM_NUMBER,    // an integer, cut to its type
  TERM_FLOAT,     // `real`, in its type
  TERM_OPERATION, // `op` is an Opcode; `detail` a Predicate, or an Intrinsic for OP_CALL
  TERM_QUERY      // `op` is a Query
} TermKind;

// QUERY(id, name, signature). The signatures are explained in tools/rules/vocabulary.c.
#define QUERIES(QUERY)                                                                             \
  QUERY(WIDTH, "width", "ia")                                                                      \
  QUERY(ZEROS, "zeros", "ii")                                                                      \
  QUERY(ONES, "ones", "ii")                                                                        \
  QUERY(LOW, "low", "ii")                                                                          \
  QUERY(HIGH, "high", "ii")                                                                        \
  QUERY(ULOW, "ulow", "ii")                                                                        \
  QUERY(UHIGH, "uhigh", "ii")                                                                      \
  QUERY(PROVES, "proves", "bb")                                                                    \
  QUERY(SAVED, "saved", "w")                                                                       \
  QUERY(ONCE, "once", "b")                                                                         \
  QUERY(SINGLE, "single", "ba")                                                                    \
  QUERY(NATIVE, "native", "b")                                                                     \
  QUERY(LATE, "late", "b")

typedef enum {
#define QUERY(id, name, signature) QUERY_##id,
  QUERIES(QUERY)
#undef QUERY
      FIRST_PROFIT_QUERY = QUERY_SAVED
} Query;

// A rule numbers its types. The first two are fixed, and matching finds the others.
enum { RULE_TYPE_BOOL, RULE_TYPE_WORD, FIXED_RULE_TYPES };

enum {
  TERM_COMPUTED = 1 << 0, // made of constants and queries alone, so worked out at once
  TERM_COMMUTES = 1 << 1, // of a pattern: its operands may also be exchanged
  TERM_KEPT = 1 << 2      // of a pattern: the result uses this very instruction
};

typedef struct {
  uint8_t kind, op, detail, traits;
  uint8_t type, type_kinds; // a bit for each TypeKind that the type may have
  uint8_t variable;         // that it is, or that names it; or NO_VARIABLE
  uint8_t operand_count;
  uint16_t promises;          // that a pattern needs, or a result makes
  uint16_t optional_promises; // a result makes those that all such terms of the pattern had
  union {
    TermId operands[MOST_TERM_OPERANDS];
    int32_t number;
    float real;
  };
} Term;

// Offsets into rule_strings. A part that the line lacks is empty.
typedef struct {
  uint32_t name, pattern, result, condition, profit;
} RuleText;

// One way to match one rule.
typedef struct {
  TermId pattern, result, condition, profit;
  uint16_t text;   // in rule_texts
  bool is_swapped; // the pattern's first two operands are the instruction's, exchanged
  bool may_grow;   // `profit` asks for itself how many instructions are saved
} Rule;

// What an operand looks like at first sight: the opcode that defines it, or one of these.
enum {
  SHAPE_CALL = OP_PTRADD + 1,
  SHAPE_OTHER,
  SHAPE_ZERO,
  SHAPE_ONE,
  SHAPE_ALL_ONES,
  SHAPE_TRUE, // which is both
  SHAPE_CONSTANT,
  SHAPE_COUNT
};

// Up to 64 rules for one operation, in order, and which of them each look of an operand leaves.
typedef struct {
  uint64_t fitting[MOST_TERM_OPERANDS][SHAPE_COUNT];
  uint64_t fitting_inner[4][SHAPE_COUNT]; // the same for two operands of each of the first two
  uint64_t commuting[2];                  // the rules in which those may also be exchanged
  uint64_t fitting_unequal;               // if no value is twice among the operands
  uint64_t fitting_distinct; // if no value is twice among the operands and those of the first two
  uint64_t fitting_wide;     // if the first operand is no boolean
  uint64_t fitting_early;    // if it is not yet late
  uint32_t first_rule;
} RulePage;

enum { RULE_ROOT_COUNT = OPCODE_COUNT + 16 };
static inline unsigned rule_root(Opcode op, Predicate predicate) {
  return op == OP_ICMP ? OPCODE_COUNT + predicate : op;
}

extern const Term rule_terms[];
extern const Rule rule_rows[];
extern const RulePage rule_pages[];
extern const uint8_t rule_first_pages[RULE_ROOT_COUNT + 1]; // a root's end where the next's start
extern const RuleText rule_texts[];
extern const uint32_t rule_text_count;
extern const char rule_strings[];

#endif
