// Writes a rule's trees, with their types, for tests/rules/ to prove.
#include "rules.h"

static void write_expr(FILE *out, const ParsedRule *rule, const Expr *expr) {
  static const char *const kinds[] = {"value", "constant", "number", "float", "operation", "query"};
  if (!expr) {
    fputs("null", out);
    return;
  }
  const Term *term = &expr->term;
  const TypeClass *type = type_find_class(expr->type);
  const char *type_kind = type->kinds & 1U << KIND_INTEGER ? "integer"
                          : type->kinds & 1U << KIND_FLOAT ? "float"
                          : type->kinds & 1U << KIND_CHAR  ? "char"
                                                           : "pointer";
  fprintf(out, "{\"kind\": \"%s\", \"type\": %u, \"type_kind\": \"%s\", \"computed\": %s",
          kinds[term->kind], type->number, type_kind,
          term->traits & TERM_COMPUTED ? "true" : "false");
  if (term->variable != NO_VARIABLE)
    fprintf(out, ", \"variable\": \"%c\"", rule->variable_names[term->variable]);
  if (expr->word)
    fprintf(out, ", \"word\": \"%s\", \"promises\": %u, \"optional_promises\": %u",
            expr->word->name, term->promises, term->optional_promises);
  else
    fprintf(out, ", \"number\": %d", (int)term->number);
  fputs(", \"operands\": [", out);
  for (unsigned i = 0; i < term->operand_count; i++) {
    if (i) fputs(", ", out);
    write_expr(out, rule, expr->operands[i]);
  }
  fputs("]}", out);
}

void json_write_rule(FILE *out, const ParsedRule *rule) {
  const Line *line = &rule->line;
  fprintf(out, "{\"name\": \"%.*s\", \"line\": %u, \"text\": \"%.*s => %.*s\"",
          STR_ARGS(line->name), line->number, STR_ARGS(line->pattern), STR_ARGS(line->result));
  const char *const keys[] = {"pattern", "result", "condition", "profit"};
  const Expr *parts[] = {rule->pattern, rule->result, rule->condition, rule->profit};
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    fprintf(out, ", \"%s\": ", keys[i]);
    write_expr(out, rule, parts[i]);
  }
  fputs("}\n", out);
}
