// Parses the parts of a rule into trees, by recursive descent, and expands definitions on the way.
#include "rules.h"
#include <ctype.h>
#include <stdlib.h>

enum { MOST_EXPRS = 1024, MOST_DEFINITIONS = 128, MOST_PARAMETERS = 4 };

typedef struct {
  Str name, parameters[MOST_PARAMETERS], body;
  unsigned parameter_count;
} Definition;

typedef struct {
  const Line *line;
  ParsedRule *rule;
  Str rest;
  unsigned usable_definitions; // a body can use only the earlier ones
  const Definition *within;    // or null
  Expr *arguments[MOST_PARAMETERS];
} Parser;

// Longer spellings come before their prefixes.
static const struct {
  const char *spelling, *word;
  unsigned precedence;
} infixes[] = {{"||", "select", 1}, {"&&", "select", 2}, {"==", "eq", 3},   {"!=", "ne", 3},
               {"<=u", "ule", 3},   {">=u", "uge", 3},   {"<=s", "sle", 3}, {">=s", "sge", 3},
               {"<u", "ult", 3},    {">u", "ugt", 3},    {"<s", "slt", 3},  {">s", "sgt", 3},
               {"|", "or", 4},      {"^", "xor", 5},     {"&", "and", 6},   {"<<", "shl", 7},
               {">>", "lshr", 7},   {"+", "add", 8},     {"-", "sub", 8},   {"*", "mul", 9}};

static Definition definitions[MOST_DEFINITIONS];
static Expr exprs[MOST_EXPRS];
static unsigned definition_count, expr_count;

static void advance(Parser *parser, size_t length) {
  while (length < parser->rest.length && parser->rest.at[length] == ' ') length++;
  parser->rest = (Str){parser->rest.at + length, parser->rest.length - length};
}

static bool accept(Parser *parser, const char *token) {
  if (!str_starts_with(parser->rest, str_of(token))) return false;
  advance(parser, strlen(token));
  return true;
}

static void expect(Parser *parser, const char *token) {
  if (!accept(parser, token))
    refuse(parser->line, "expected `%s` before `%.*s`", token, STR_ARGS(parser->rest));
}

static Str parse_name(Parser *parser) {
  Str name = {parser->rest.at, 0};
  while (name.length < parser->rest.length &&
         (isalnum((unsigned char)name.at[name.length]) || name.at[name.length] == '_'))
    name.length++;
  if (!name.length) refuse(parser->line, "expected a name before `%.*s`", STR_ARGS(parser->rest));
  advance(parser, name.length);
  return name;
}

static Expr *expr_new(const Parser *parser, TermKind kind, unsigned type_kinds) {
  if (expr_count == MOST_EXPRS) refuse(parser->line, "the rule is too large");
  Expr *expr = &exprs[expr_count++];
  *expr = (Expr){.term = {.kind = kind, .variable = NO_VARIABLE}, .type = type_new(type_kinds)};
  return expr;
}

// Zero is also the null pointer.
static Expr *number(const Parser *parser, int32_t value) {
  Expr *expr = expr_new(parser, TERM_NUMBER, 1U << KIND_INTEGER | (value ? 0 : 1U << KIND_POINTER));
  expr->term.number = value;
  return expr;
}

static Expr *apply(const Parser *parser, const Word *word, Expr *const *operands, unsigned count) {
  if (count + 1 != strlen(word->signature))
    refuse(parser->line, "`%s` takes %zu operands", word->name, strlen(word->signature) - 1);
  Expr *expr = expr_new(parser, word->kind, ~0U);
  expr->word = word;
  expr->term.op = word->op;
  expr->term.detail = word->detail;
  expr->term.operand_count = count;
  for (unsigned i = 0; i < count; i++) expr->operands[i] = operands[i];
  type_apply_signature(parser->line, expr);
  return expr;
}

static Expr *apply_binary(const Parser *parser, const char *name, Expr *a, Expr *b) {
  return apply(parser, word_named(str_of(name)), (Expr *[]){a, b}, 2);
}

// Returns its number.
static uint8_t declare(const Parser *parser, char name, Expr *expr) {
  ParsedRule *rule = parser->rule;
  for (unsigned i = 0; i < rule->variable_count; i++) {
    if (rule->variable_names[i] != name) continue;
    type_unify(parser->line, expr->type, rule->variables[i]->type);
    return i;
  }
  if (rule->pattern) refuse(parser->line, "`%c` is not in the pattern", name);
  if (rule->variable_count == MOST_RULE_VARIABLES) refuse(parser->line, "too many variables");
  rule->variable_names[rule->variable_count] = name;
  rule->variables[rule->variable_count] = expr;
  return rule->variable_count++;
}

static Expr *parse_expression(Parser *parser, unsigned least_precedence);
static Expr *parse_operand(Parser *parser);

static Expr *parse_whole(Parser parser, Str text) {
  parser.rest = text;
  Expr *expr = text.length ? parse_expression(&parser, 0) : NULL;
  if (parser.rest.length) refuse(parser.line, "unexpected `%.*s`", STR_ARGS(parser.rest));
  return expr;
}

static unsigned parse_arguments(Parser *parser, Expr *arguments[MOST_PARAMETERS]) {
  unsigned count = 0;
  if (!accept(parser, "(")) return 0;
  do arguments[count++] = parse_expression(parser, 0);
  while (count < MOST_PARAMETERS && accept(parser, ","));
  expect(parser, ")");
  return count;
}

static Expr *parse_use(Parser *parser, unsigned index) {
  Parser inner = {parser->line, parser->rule, {0}, index, &definitions[index], {0}};
  if (parse_arguments(parser, inner.arguments) != inner.within->parameter_count)
    refuse(parser->line, "`%.*s` takes %u operands", STR_ARGS(inner.within->name),
           inner.within->parameter_count);
  return parse_whole(inner, inner.within->body);
}

static Expr *parse_application(Parser *parser, const Word *word) {
  unsigned promises[2] = {0};
  while (accept(parser, ".")) {
    Str name = parse_name(parser);
    unsigned flags = promise_named(word, name);
    if (!flags) refuse(parser->line, "`%s` cannot be `%.*s`", word->name, STR_ARGS(name));
    promises[accept(parser, "?")] |= flags;
  }
  Expr *arguments[MOST_PARAMETERS];
  Expr *expr = apply(parser, word, arguments, parse_arguments(parser, arguments));
  expr->term.promises = promises[0];
  expr->term.optional_promises = promises[1];
  return expr;
}

static Expr *parse_variable(Parser *parser, char name) {
  Expr *expr;
  if (accept(parser, "@")) {
    expr = parse_operand(parser);
    if (expr->term.kind != TERM_OPERATION || parser->rule->pattern || !islower(name))
      refuse(parser->line, "`@` gives a lower-case name to an operation of the pattern");
  } else if (isupper(name)) {
    expr = expr_new(parser, TERM_CONSTANT, 1U << KIND_INTEGER);
  } else {
    expr = expr_new(parser, TERM_VALUE, ~0U);
  }
  expr->term.variable = declare(parser, name, expr);
  return expr;
}

static Expr *parse_number(Parser *parser) {
  char *end, *float_end;
  long long whole = strtoll(parser->rest.at, &end, 0);
  float real = strtof(parser->rest.at, &float_end);
  if (whole != (int32_t)whole) refuse(parser->line, "a number must fit in 32 bits");
  Expr *expr =
      *end == '.' ? expr_new(parser, TERM_FLOAT, 1U << KIND_FLOAT) : number(parser, (int32_t)whole);
  if (*end == '.') expr->term.real = real;
  advance(parser, (size_t)((*end == '.' ? float_end : end) - parser->rest.at));
  return expr;
}

static bool starts_with_number(Str text) {
  size_t sign = str_starts_with(text, STR("-"));
  return text.length > sign && isdigit((unsigned char)text.at[sign]);
}

static Expr *parse_operand(Parser *parser) {
  if (starts_with_number(parser->rest)) return parse_number(parser);
  if (accept(parser, "-"))
    return apply_binary(parser, "sub", number(parser, 0), parse_operand(parser));
  if (accept(parser, "~") || accept(parser, "!"))
    return apply_binary(parser, "xor", parse_operand(parser), number(parser, -1));
  if (accept(parser, "(")) {
    Expr *inner = parse_expression(parser, 0);
    expect(parser, ")");
    return inner;
  }
  if (accept(parser, "bool(")) {
    Expr *inner = parse_expression(parser, 0);
    type_unify(parser->line, type_fixed(RULE_TYPE_BOOL), inner->type);
    expect(parser, ")");
    return inner;
  }
  Str name = parse_name(parser);
  for (unsigned i = 0; parser->within && i < parser->within->parameter_count; i++)
    if (str_equal(name, parser->within->parameters[i])) return parser->arguments[i];
  for (unsigned i = 0; i < parser->usable_definitions; i++)
    if (str_equal(name, definitions[i].name)) return parse_use(parser, i);
  if (word_named(name)) return parse_application(parser, word_named(name));
  if (name.length > 1 || parser->within)
    refuse(parser->line, "unknown name `%.*s`", STR_ARGS(name));
  return parse_variable(parser, *name.at);
}

static Expr *parse_expression(Parser *parser, unsigned least_precedence) {
  Expr *left = parse_operand(parser);
  for (;;) {
    size_t i = 0;
    while (i < COUNT_OF(infixes) && !str_starts_with(parser->rest, str_of(infixes[i].spelling)))
      i++;
    if (i == COUNT_OF(infixes) || infixes[i].precedence < least_precedence) return left;
    expect(parser, infixes[i].spelling);
    Expr *right = parse_expression(parser, infixes[i].precedence + 1);
    const Word *word = word_named(str_of(infixes[i].word));
    if (word->op != OP_SELECT)
      left = apply(parser, word, (Expr *[]){left, right}, 2);
    else if (*infixes[i].spelling == '&')
      left = apply(parser, word, (Expr *[]){left, right, number(parser, 0)}, 3);
    else
      left = apply(parser, word, (Expr *[]){left, number(parser, 1), right}, 3);
  }
}

void parse_definition(const Line *line, Str text) {
  if (definition_count == MOST_DEFINITIONS) refuse(line, "there are too many definitions");
  Parser parser = {.line = line, .rest = text};
  Definition *definition = &definitions[definition_count++];
  definition->name = parse_name(&parser);
  if (accept(&parser, "(")) {
    do definition->parameters[definition->parameter_count++] = parse_name(&parser);
    while (definition->parameter_count < MOST_PARAMETERS && accept(&parser, ","));
    expect(&parser, ")");
  }
  expect(&parser, "=");
  definition->body = parser.rest;
}

ParsedRule parse_rule(const Line *line) {
  expr_count = 0;
  types_reset();
  ParsedRule rule = {.line = *line};
  Parser parser = {.line = line, .rule = &rule, .usable_definitions = definition_count};
  rule.pattern = parse_whole(parser, line->pattern);
  rule.result = parse_whole(parser, line->result);
  rule.condition = parse_whole(parser, line->condition);
  rule.profit = parse_whole(parser, line->profit);
  return rule;
}
