// The compiler of the algebraic rules, which the build runs. docs/rules.md describes their
// language.
#ifndef TOOLS_RULES_RULES_H
#define TOOLS_RULES_RULES_H

#include "pass/value/rule_table.h"
#include <stdio.h>

enum { LONGEST_LINE = 1024, MOST_LINES = 2048, MOST_ROWS = 8192, MOST_TERMS = UINT16_MAX };

// An operation or a query.
typedef struct {
  const char *name;
  TermKind kind;
  uint8_t op, detail;
  const char *signature;
} Word;

// Null if there is none of this name.
const Word *word_named(Str name);
// The FLAG_ bits of the promise that this operation can make by this name, or 0.
unsigned promise_named(const Word *word, Str name);
bool word_commutes(const Word *word);

// What the terms that must have one type have in common.
typedef struct TypeClass {
  struct TypeClass *merged_into;
  unsigned kinds; // a bit for each TypeKind
  bool is_compared;
  unsigned number; // in its rule, or NONE so far
} TypeClass;

typedef struct Expr {
  Term term; // but for its type and operands
  const Word *word;
  TypeClass *type;
  struct Expr *operands[MOST_TERM_OPERANDS];
} Expr;

// A line of a file, in its parts. Those that it lacks are empty.
typedef struct {
  const char *file;
  unsigned number;
  Str name, pattern, result, condition, profit;
} Line;

// A rule with one choice made from each of its lists. It lasts until the next is parsed.
typedef struct {
  Line line;
  Expr *pattern, *result, *condition, *profit;
  char variable_names[MOST_RULE_VARIABLES];
  Expr *variables[MOST_RULE_VARIABLES]; // where each first occurs
  unsigned variable_count;
  bool may_grow;
} ParsedRule;

// lines.c

_Noreturn void refuse(const Line *line, const char *format, ...) PRINTF_LIKE(2, 3);
// Hands over each rule of the file: its line as written, and then each rule that this stands for.
void read_rules(const char *path, void (*take_line)(const Line *),
                void (*take_rule)(const ParsedRule *));

// parse.c

// Takes "name(a, b) = expression".
void parse_definition(const Line *line, Str text);
ParsedRule parse_rule(const Line *line);

// check.c

// Forgets the types of the last rule.
void types_reset(void);
TypeClass *type_new(unsigned kinds);
TypeClass *type_fixed(unsigned number);
TypeClass *type_find_class(TypeClass *type);
void type_unify(const Line *line, TypeClass *a, TypeClass *b);
// Gives an operation or query its type, and its operands theirs.
void type_apply_signature(const Line *line, Expr *expr);
// Refuses what cannot be matched or built, numbers the types and sets the terms' traits.
void check_rule(ParsedRule *rule);

// tables.c and json.c

void tables_take_line(const Line *line);
void tables_take_rule(const ParsedRule *rule);
void tables_write(FILE *out);
// One line, for the prover.
void json_write_rule(FILE *out, const ParsedRule *rule);

#endif
