// Infers a rule's types, and refuses what the matcher could not apply or the prover would not see.
#include "rules.h"

enum { MOST_CLASSES = 4096 };

static TypeClass classes[MOST_CLASSES];
static unsigned class_count;

void types_reset(void) {
  class_count = 0;
  type_new(1U << KIND_INTEGER)->number = RULE_TYPE_BOOL;
  type_new(1U << KIND_INTEGER)->number = RULE_TYPE_WORD;
}

TypeClass *type_new(unsigned kinds) {
  assert(class_count < MOST_CLASSES);
  classes[class_count] = (TypeClass){.kinds = kinds & UINT8_MAX, .number = NONE};
  return &classes[class_count++];
}

TypeClass *type_fixed(unsigned number) { return &classes[number]; }

TypeClass *type_find_class(TypeClass *type) {
  while (type->merged_into) type = type->merged_into;
  return type;
}

void type_unify(const Line *line, TypeClass *a, TypeClass *b) {
  a = type_find_class(a);
  b = type_find_class(b);
  if (a == b) return;
  if (b->number != NONE) SWAP(TypeClass *, a, b);
  if (b->number != NONE || !(a->kinds & b->kinds)) refuse(line, "the types do not fit");
  a->kinds &= b->kinds;
  a->is_compared |= b->is_compared;
  b->merged_into = a;
}

static TypeClass *type_of_letter(char letter) {
  switch (letter) {
  case 'b': return type_fixed(RULE_TYPE_BOOL);
  case 'w': return type_fixed(RULE_TYPE_WORD);
  case 'a': return type_new(~0U);
  case 'c': return type_new(1U << KIND_INTEGER | 1U << KIND_POINTER);
  case 'p': return type_new(1U << KIND_POINTER);
  case 'h': return type_new(1U << KIND_CHAR);
  case 'f':
  case 'g': return type_new(1U << KIND_FLOAT);
  default: return type_new(1U << KIND_INTEGER);
  }
}

void type_apply_signature(const Line *line, Expr *expr) {
  TypeClass *by_letter['z' + 1] = {0};
  const char *signature = expr->word->signature;
  for (unsigned i = 0; signature[i]; i++) {
    TypeClass **type = &by_letter[(unsigned char)signature[i]];
    if (!*type) *type = type_of_letter(signature[i]);
    type_unify(line, *type, i ? expr->operands[i - 1]->type : expr->type);
    type_find_class(*type)->is_compared |= signature[i] == 'c';
  }
}

typedef struct {
  ParsedRule *rule;
  unsigned type_count;
  unsigned in_pattern[MOST_RULE_VARIABLES], in_result[MOST_RULE_VARIABLES];
  unsigned optional_promises;
} Checker;

static bool is_constant(const Expr *expr) {
  return expr->term.kind >= TERM_CONSTANT && expr->term.kind <= TERM_FLOAT;
}

static void check_pattern(Checker *checker, Expr *expr) {
  const Line *line = &checker->rule->line;
  Term *term = &expr->term;
  TypeClass *type = type_find_class(expr->type);
  if (type->number == NONE) type->number = checker->type_count++;
  if (type->number >= MOST_RULE_TYPES) refuse(line, "the pattern has too many types");
  if (term->kind == TERM_QUERY) refuse(line, "a pattern cannot ask `%s`", expr->word->name);
  if (term->variable != NO_VARIABLE) checker->in_pattern[term->variable]++;
  if (term->kind != TERM_OPERATION) return;
  checker->optional_promises |= term->optional_promises;
  if (word_commutes(expr->word) && is_constant(expr->operands[0]))
    refuse(line, "the constant operand of `%s` always comes last", expr->word->name);
  if (word_commutes(expr->word) && !is_constant(expr->operands[1])) term->traits |= TERM_COMMUTES;
  for (unsigned i = 0; i < term->operand_count; i++) check_pattern(checker, expr->operands[i]);
}

static bool is_variable(const Expr *expr) { return expr->term.kind <= TERM_CONSTANT; }

static void check_query(Checker *checker, const Expr *expr, bool is_profit) {
  const Line *line = &checker->rule->line;
  const Expr *about = expr->operands[0];
  if (expr->term.op >= FIRST_PROFIT_QUERY && !is_profit)
    refuse(line, "`%s` says what pays, and belongs after `when`", expr->word->name);
  checker->rule->may_grow |= expr->term.op == QUERY_SAVED;
  if (expr->term.op != QUERY_PROVES) {
    if (about && !is_variable(about)) refuse(line, "`%s` takes a variable", expr->word->name);
  } else if (about->term.kind != TERM_OPERATION || about->term.op != OP_ICMP ||
             !is_variable(about->operands[0]) || !is_variable(about->operands[1])) {
    refuse(line, "`proves` takes a comparison of two variables");
  }
}

// Returns whether it is computed. A number whose type nothing settles has 64 bits.
static bool mark_computed(Checker *checker, Expr *expr, bool is_profit) {
  Term *term = &expr->term;
  bool is_computed = term->kind != TERM_VALUE && term->kind != TERM_FLOAT;
  if (term->kind == TERM_QUERY) check_query(checker, expr, is_profit);
  for (unsigned i = 0; term->kind == TERM_OPERATION && i < term->operand_count; i++)
    is_computed &= mark_computed(checker, expr->operands[i], is_profit);
  if (type_find_class(expr->type)->number == NONE) {
    if (!is_computed) refuse(&checker->rule->line, "the pattern does not settle a type");
    type_unify(&checker->rule->line, type_fixed(RULE_TYPE_WORD), expr->type);
  }
  if (is_computed && term->promises | term->optional_promises)
    refuse(&checker->rule->line, "a calculation on constants makes no promises");
  if (is_computed) term->traits |= TERM_COMPUTED;
  return is_computed;
}

// Undef may be another number at each use, so a result may use no value more often than it was.
static void check_result(Checker *checker, const Expr *expr) {
  ParsedRule *rule = checker->rule;
  const Term *term = &expr->term;
  if (term->traits & TERM_COMPUTED) return;
  if (term->optional_promises & ~checker->optional_promises)
    refuse(&rule->line, "the pattern does not have this promise with a `?`");
  if (term->kind == TERM_VALUE) {
    Term *matched = &rule->variables[term->variable]->term;
    if (matched->kind == TERM_OPERATION) matched->traits |= TERM_KEPT;
    if (++checker->in_result[term->variable] > checker->in_pattern[term->variable])
      refuse(&rule->line, "the result has more uses of `%c` than the pattern, and it may be undef",
             rule->variable_names[term->variable]);
  }
  for (unsigned i = 0; i < term->operand_count; i++) check_result(checker, expr->operands[i]);
}

static void check_test(Checker *checker, Expr *test, bool is_profit) {
  if (!test) return;
  type_unify(&checker->rule->line, type_fixed(RULE_TYPE_BOOL), test->type);
  if (!mark_computed(checker, test, is_profit))
    refuse(&checker->rule->line, "only a query can ask about a value that is not constant");
}

void check_rule(ParsedRule *rule) {
  Checker checker = {.rule = rule, .type_count = FIXED_RULE_TYPES};
  if (rule->pattern->term.kind != TERM_OPERATION) refuse(&rule->line, "a pattern is an operation");
  type_unify(&rule->line, rule->pattern->type, rule->result->type);
  // Pointers that compare equal need not point into the same object.
  TypeClass *type = type_find_class(rule->pattern->type);
  if (type->is_compared) type->kinds &= ~(1U << KIND_POINTER);
  check_pattern(&checker, rule->pattern);
  mark_computed(&checker, rule->result, false);
  check_result(&checker, rule->result);
  check_test(&checker, rule->condition, false);
  check_test(&checker, rule->profit, true);
  if (rule->pattern->term.traits & TERM_KEPT) refuse(&rule->line, "the result uses the pattern");
}
