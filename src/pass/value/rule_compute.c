// Works out a rule's conditions and new constants.
#include "ir/fold.h"
#include "pass/cost.h"
#include "pass/value/rule_match.h"

static const Range *range_of_variable(RuleMatch *match, const Term *variable) {
  ValueId value = match->values[variable->variable];
  for (unsigned i = 0; i < COUNT_OF(match->asked); i++)
    if (match->asked[i].value == value) return &match->asked[i].range;
  match->asked[1] = match->asked[0];
  match->asked[0].value = value;
  match->asked[0].range = range_here(match->simplifier->ranges, value);
  return &match->asked[0].range;
}

static bool is_proved(const RuleMatch *match, const Term *comparison) {
  ValueId a = match->values[rule_terms[comparison->operands[0]].variable];
  ValueId b = match->values[rule_terms[comparison->operands[1]].variable];
  return !(ranges_outcomes(match->simplifier->ranges, comparison->detail, a, b) &
           ~comparison->detail);
}

static uint64_t answer(RuleMatch *match, const Term *query) {
  const Term *about = &rule_terms[query->operands[0]];
  switch ((Query)query->op) {
  case QUERY_WIDTH: return rule_type_width(match, about->type);
  case QUERY_ZEROS: return range_of_variable(match, about)->zeros;
  case QUERY_ONES: return range_of_variable(match, about)->ones;
  case QUERY_LOW: return (uint64_t)range_of_variable(match, about)->low;
  case QUERY_HIGH: return (uint64_t)range_of_variable(match, about)->high;
  case QUERY_ULOW: return range_of_variable(match, about)->ulow;
  case QUERY_UHIGH: return range_of_variable(match, about)->uhigh;
  case QUERY_PROVES: return is_proved(match, about);
  case QUERY_SAVED: return (uint64_t)match->saved;
  case QUERY_ONCE: return match->all_go;
  case QUERY_SINGLE: return has_one_use(match->simplifier, match->values[about->variable]);
  case QUERY_NATIVE: return !counts_instructions(match->fn->module);
  case QUERY_LATE: return match->simplifier->is_late;
  }
  return 0;
}

static inline bool compute(RuleMatch *match, TermId id, uint64_t *result);

// Only the chosen arm of a select is worked out, which makes `&&` and `||` stop early.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the rule
static bool compute_operation(RuleMatch *match, const Term *term, uint32_t width,
                              uint64_t *result) {
  uint64_t args[MOST_TERM_OPERANDS] = {0};
  if (!compute(match, term->operands[0], &args[0])) return false;
  if (term->op == OP_SELECT) return rule_compute(match, term->operands[args[0] ? 1 : 2], result);
  for (unsigned i = 1; i < term->operand_count; i++)
    if (!compute(match, term->operands[i], &args[i])) return false;
  uint32_t from = rule_type_width(match, rule_terms[term->operands[0]].type);
  if (term->op == OP_CALL) return evaluate_intrinsic(term->detail, args, width, result);
  if (term->op != OP_ICMP)
    return (term->op == OP_TRUNC ? from >= width : from <= width) &&
           evaluate_operation(term->op, args[0], args[1], from, width, result);
  *result = compare_integers(term->detail, args[0], args[1], from);
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the rule
static inline bool compute(RuleMatch *match, TermId id, uint64_t *result) {
  const Term *term = &rule_terms[id];
  uint32_t width = rule_type_width(match, term->type);
  if (width > 64) return false;
  if (term->kind == TERM_OPERATION) return compute_operation(match, term, width, result);
  *result = low_bits(term->kind == TERM_NUMBER ? (uint64_t)term->number
                     : term->kind == TERM_QUERY
                         ? answer(match, term)
                         : value_at(match->fn, match->values[term->variable])->bits,
                     width);
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the rule
bool rule_compute(RuleMatch *match, TermId id, uint64_t *result) {
  return compute(match, id, result);
}
