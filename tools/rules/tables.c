// Writes the tables of pass/value/rule_table.h as C.
#include "rules.h"
#include <inttypes.h>

enum { RULES_IN_PAGE = 64, TERM_SLOTS = 4 * MOST_TERMS };
// Without the padding at its end.
enum { TERM_BYTES = offsetof(Term, operands) + MOST_TERM_OPERANDS * sizeof(TermId) };

typedef struct {
  Rule rule;
  unsigned root;
} Row;

static Term terms[MOST_TERMS];
static TermId term_slots[TERM_SLOTS];
static Row rows[MOST_ROWS];
static Line lines[MOST_LINES];
static unsigned term_count = 1, row_count, line_count;

// Equal terms are stored once.
static TermId term_for(const ParsedRule *rule, const Expr *expr) {
  if (!expr) return 0;
  Term term = expr->term;
  term.type = type_find_class(expr->type)->number;
  term.type_kinds = type_find_class(expr->type)->kinds;
  for (unsigned i = 0; i < term.operand_count; i++)
    term.operands[i] = term_for(rule, expr->operands[i]);
  uint32_t slot = hash_str((Str){(const char *)&term, TERM_BYTES}) % TERM_SLOTS;
  for (; term_slots[slot]; slot = (slot + 1) % TERM_SLOTS)
    if (memcmp(&terms[term_slots[slot]], &term, TERM_BYTES) == 0) return term_slots[slot];
  if (term_count == MOST_TERMS) refuse(&rule->line, "there are too many terms");
  terms[term_count] = term;
  return term_slots[slot] = term_count++;
}

void tables_take_line(const Line *line) { lines[line_count++] = *line; }

static void add_row(const ParsedRule *rule, Rule row, Predicate predicate) {
  if (row_count == MOST_ROWS) refuse(&rule->line, "there are too many rules");
  rows[row_count++] = (Row){row, rule_root(rule->pattern->term.op, predicate)};
}

void tables_take_rule(const ParsedRule *rule) {
  Rule row = {term_for(rule, rule->pattern),
              term_for(rule, rule->result),
              term_for(rule, rule->condition),
              term_for(rule, rule->profit),
              line_count - 1,
              false,
              rule->may_grow};
  const Term *root = &terms[row.pattern];
  add_row(rule, row, root->detail);
  row.is_swapped = true;
  if (root->traits & TERM_COMMUTES && root->operands[0] != root->operands[1])
    add_row(rule, row, predicate_swapped(root->detail));
}

static bool fits(const Term *term, unsigned shape) {
  switch (term->kind) {
  case TERM_VALUE: return true;
  case TERM_OPERATION: return shape == (term->op == OP_CALL ? SHAPE_CALL : term->op);
  case TERM_NUMBER:
    if (term->number == 0) return shape == SHAPE_ZERO;
    if (term->number == 1) return shape == SHAPE_ONE || shape == SHAPE_TRUE;
    if (term->number == -1) return shape == SHAPE_ALL_ONES || shape == SHAPE_TRUE;
    return shape >= SHAPE_ALL_ONES;
  default: return shape >= SHAPE_ZERO;
  }
}

// Whether the test is `late`, or that and something else.
static bool needs_late(const Term *test) {
  if (test->kind == TERM_QUERY) return test->op == QUERY_LATE;
  if (test->kind != TERM_OPERATION || test->op != OP_SELECT) return false;
  const Term *otherwise = &terms[test->operands[2]];
  return otherwise->kind == TERM_NUMBER && !otherwise->number &&
         (needs_late(&terms[test->operands[0]]) || needs_late(&terms[test->operands[1]]));
}

// Of a term that may be any operation, or none.
static bool operand_fits(const Term *term, unsigned position, unsigned shape) {
  return term->kind != TERM_OPERATION || position >= term->operand_count ||
         fits(&terms[term->operands[position]], shape);
}

// Adds the variables that stand for its operands. Returns whether one was there already.
static bool see_operands(const Term *term, unsigned *seen) {
  bool repeats = false;
  for (unsigned i = 0; term->kind == TERM_OPERATION && i < term->operand_count; i++) {
    unsigned variable = terms[term->operands[i]].variable;
    if (variable == NO_VARIABLE) continue;
    repeats |= *seen >> variable & 1;
    *seen |= 1U << variable;
  }
  return repeats;
}

static bool needs_repeat(const Term *root) {
  unsigned seen = 0;
  return see_operands(root, &seen) || see_operands(&terms[root->operands[0]], &seen) ||
         (root->operand_count > 1 && see_operands(&terms[root->operands[1]], &seen));
}

static void add_to_page(RulePage *page, const Rule *rule, unsigned position) {
  const Term *root = &terms[rule->pattern];
  uint64_t bit = (uint64_t)1 << position;
  for (unsigned shape = 0; shape < SHAPE_COUNT; shape++) {
    for (unsigned i = 0; i < MOST_TERM_OPERANDS; i++)
      if (i >= root->operand_count ||
          fits(&terms[root->operands[i ^ (i < 2 && rule->is_swapped)]], shape))
        page->fitting[i][shape] |= bit;
    for (unsigned i = 0; i < COUNT_OF(page->fitting_inner); i++)
      if (i / 2 >= root->operand_count ||
          operand_fits(&terms[root->operands[i / 2 ^ rule->is_swapped]], i % 2, shape))
        page->fitting_inner[i][shape] |= bit;
  }
  for (unsigned i = 0; i < MIN(root->operand_count, 2); i++)
    if (terms[root->operands[i ^ rule->is_swapped]].traits & TERM_COMMUTES)
      page->commuting[i] |= bit;
  if (!see_operands(root, &(unsigned){0})) page->fitting_unequal |= bit;
  if (!needs_repeat(root)) page->fitting_distinct |= bit;
  if (terms[root->operands[0]].type != RULE_TYPE_BOOL) page->fitting_wide |= bit;
  if (!needs_late(&terms[rule->profit])) page->fitting_early |= bit;
}

static void write_masks(FILE *out, const uint64_t masks[][SHAPE_COUNT], unsigned count) {
  fputc('{', out);
  for (unsigned i = 0; i < count; i++) {
    fputc('{', out);
    for (unsigned shape = 0; shape < SHAPE_COUNT; shape++)
      fprintf(out, "%#" PRIx64 ",", masks[i][shape]);
    fputs("},\n", out);
  }
  fputs("},", out);
}

static void write_page(FILE *out, const RulePage *page) {
  fputc('{', out);
  write_masks(out, page->fitting, COUNT_OF(page->fitting));
  write_masks(out, page->fitting_inner, COUNT_OF(page->fitting_inner));
  fprintf(out, "{%#" PRIx64 ", %#" PRIx64 "}, %#" PRIx64 ", ", page->commuting[0],
          page->commuting[1], page->fitting_unequal);
  fprintf(out, "%#" PRIx64 ", %#" PRIx64 ", %#" PRIx64 ", %u},\n", page->fitting_distinct,
          page->fitting_wide, page->fitting_early, page->first_rule);
}

// The rows are put in the order of their roots on the way.
static void write_pages(FILE *out, Rule *sorted) {
  unsigned first_pages[RULE_ROOT_COUNT + 1] = {0}, page_count = 0, count = 0;
  fputs("const RulePage rule_pages[] = {\n", out);
  for (unsigned root = 0, next = 0; root < RULE_ROOT_COUNT;) {
    RulePage page = {.first_rule = count};
    for (; next < row_count && count - page.first_rule < RULES_IN_PAGE; next++) {
      if (rows[next].root != root) continue;
      add_to_page(&page, &rows[next].rule, count - page.first_rule);
      sorted[count++] = rows[next].rule;
    }
    if (count != page.first_rule) write_page(out, &page);
    page_count += count != page.first_rule;
    if (next < row_count) continue;
    first_pages[++root] = page_count;
    next = 0;
  }
  fputs("};\nconst uint8_t rule_first_pages[] = {", out);
  for (unsigned root = 0; root <= RULE_ROOT_COUNT; root++) fprintf(out, "%u,", first_pages[root]);
  fputs("};\n", out);
}

static void write_rows(FILE *out) {
  static Rule sorted[MOST_ROWS];
  write_pages(out, sorted);
  fputs("const Rule rule_rows[] = {\n", out);
  for (const Rule *rule = sorted; rule != sorted + row_count; rule++)
    fprintf(out, "{%u,%u,%u,%u,%u,%u,%u},\n", rule->pattern, rule->result, rule->condition,
            rule->profit, rule->text, rule->is_swapped, rule->may_grow);
  fputs("};\n", out);
}

static void write_terms(FILE *out) {
  fputs("const Term rule_terms[] = {\n", out);
  for (const Term *term = terms; term != terms + term_count; term++) {
    fprintf(out, "{%u,%u,%u,%u,%u,%u,%u,%u,%u,%u,", term->kind, term->op, term->detail,
            term->traits, term->type, term->type_kinds, term->variable, term->operand_count,
            term->promises, term->optional_promises);
    if (term->operand_count)
      fprintf(out, "{{%u,%u,%u}}},\n", term->operands[0], term->operands[1], term->operands[2]);
    else
      fprintf(out, "{.number = %" PRId32 "}},\n", term->number);
  }
  fputs("};\n", out);
}

static void write_texts(FILE *out, bool as_offsets) {
  size_t offset = 0;
  for (const Line *line = lines; line != lines + line_count; line++) {
    Str parts[] = {line->name, line->pattern, line->result, line->condition, line->profit};
    if (as_offsets) fputc('{', out);
    for (const Str *part = parts; part != parts + COUNT_OF(parts); part++) {
      if (as_offsets)
        fprintf(out, "%zu,", offset);
      else
        fprintf(out, "\"%.*s\\0\" ", STR_ARGS(*part));
      offset += part->length + 1;
    }
    fputs(as_offsets ? "},\n" : "\n", out);
  }
}

void tables_write(FILE *out) {
  fputs("// Made by tools/rules from src/pass/value/rules.\n"
        "#include \"pass/value/rule_table.h\"\n",
        out);
  write_terms(out);
  write_rows(out);
  fprintf(out, "const uint32_t rule_text_count = %u;\nconst RuleText rule_texts[] = {\n",
          line_count);
  write_texts(out, true);
  fputs("};\nconst char rule_strings[] =\n", out);
  write_texts(out, false);
  fputs(";\n", out);
}
