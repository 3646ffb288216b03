// Finds the first rule that applies to an instruction. The shapes of its operands rule out nearly
// all at once, and the patterns of the rest are matched term by term.
#include "pass/value/rule_match.h"

// An instruction as patterns see it: `not` is xor with all ones, and an intrinsic is an operation.
typedef struct {
  uint8_t op, detail;
  uint16_t flags;
  ValueId operands[MOST_TERM_OPERANDS];
} Operation;

static inline bool view(Function *fn, const Inst *inst, Operation *operation) {
  const ValueId *args = inst_args(inst);
  uint32_t count = inst->arg_count;
  *operation = (Operation){inst->op, inst->detail, inst->flags, {NONE, NONE, NONE}};
  if (inst->op == OP_CALL) {
    operation->detail = inst_intrinsic(fn, inst);
    if (!intrinsic_is_pure(operation->detail) || inst->effects) return false;
    args++, count--;
  }
  if (count > MOST_TERM_OPERANDS) return false;
  for (uint32_t i = 0; i < count; i++) operation->operands[i] = value_resolve(fn, args[i]);
  if (inst->op == OP_NOT) {
    operation->op = OP_XOR;
    operation->operands[1] = value_constant(fn, value_at(fn, args[0])->type, UINT64_MAX);
  }
  return true;
}

static inline unsigned shape_of(const Function *fn, ValueId id) {
  if (id == NONE) return SHAPE_OTHER;
  const Value *value = value_at(fn, id);
  if (value->kind == VALUE_CONSTANT) {
    if (value->bits <= 1)
      return !value->bits ? SHAPE_ZERO : value->type == TYPE_BOOL ? SHAPE_TRUE : SHAPE_ONE;
    return value_signed(fn, id) == -1 ? SHAPE_ALL_ONES : SHAPE_CONSTANT;
  }
  const Inst *def = value_def(fn, id);
  if (!def) return SHAPE_OTHER;
  if (def->op < SHAPE_CALL) return def->op == OP_NOT ? OP_XOR : def->op;
  return def->op == OP_CALL && !def->effects ? SHAPE_CALL : SHAPE_OTHER;
}

static inline bool bind(RuleMatch *match, const Term *term, ValueId value) {
  TypeId type = value_at(match->fn, value)->type;
  if (match->types[term->type] != type) {
    TypeKind kind = function_type_at(match->fn, type)->kind;
    if (match->types[term->type] != NONE || !(term->type_kinds >> kind & 1) ||
        (term->type_kinds == 1U << KIND_FLOAT &&
         (match->fn->flags & FUNCTION_STRICT_FLOAT || (type != TYPE_F32 && type != TYPE_F64))))
      return false;
    match->types[term->type] = type;
  }
  if (term->variable == NO_VARIABLE) return true;
  if (match->values[term->variable] == NONE) match->values[term->variable] = value;
  return match->values[term->variable] == value;
}

static bool match_term(RuleMatch *match, TermId id, ValueId value, bool user_goes);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the pattern
static bool match_operands(RuleMatch *match, const Term *term, const Operation *operation,
                           bool is_swapped, bool goes) {
  if (term->promises & ~operation->flags) return false;
  match->kept_promises &= operation->flags | ~term->optional_promises;
  for (unsigned i = 0; i < term->operand_count; i++)
    if (!match_term(match, term->operands[i], operation->operands[i ^ (i < 2 && is_swapped)], goes))
      return false;
  return true;
}

static uint8_t detail_when_swapped(const Operation *operation) {
  return opcode_is(operation->op, TRAIT_COMPARISON) ? predicate_swapped(operation->detail)
                                                    : operation->detail;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the pattern
static bool match_operation(RuleMatch *match, const Term *term, ValueId value, bool user_goes) {
  const Inst *def = value_def(match->fn, value);
  Operation operation;
  if (!def || (def->op != term->op && def->op != OP_NOT) || !view(match->fn, def, &operation) ||
      operation.op != term->op)
    return false;
  bool fits = operation.detail == term->detail;
  bool is_swapped = term->traits & TERM_COMMUTES && detail_when_swapped(&operation) == term->detail;
  if (fits && is_swapped) is_swapped = match->exchanges >> match->exchange_count++ & 1;
  if (!(fits || is_swapped) || !bind(match, term, value)) return false;
  bool is_kept = term->traits & TERM_KEPT;
  bool goes = user_goes && !is_kept && has_one_use(match->simplifier, value);
  match->saved += goes;
  match->all_go &= goes || is_kept;
  return match_operands(match, term, &operation, is_swapped, goes);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the pattern
static bool match_term(RuleMatch *match, TermId id, ValueId value, bool user_goes) {
  const Term *term = &rule_terms[id];
  if (term->kind == TERM_VALUE) return bind(match, term, value);
  if (term->kind == TERM_OPERATION) return match_operation(match, term, value, user_goes);
  if (!value_is_constant(match->fn, value) || !bind(match, term, value)) return false;
  uint64_t bits = value_at(match->fn, value)->bits;
  if (term->kind == TERM_NUMBER)
    return bits == low_bits((uint64_t)term->number, rule_type_width(match, term->type));
  return term->kind == TERM_CONSTANT || bits == double_to_bits(term->real);
}

static bool holds(RuleMatch *match, TermId test) {
  uint64_t result;
  return !test || (rule_compute(match, test, &result) && result);
}

static bool match_once(RuleMatch *match, const Rule *rule, ValueId dest, const Operation *root) {
  const Term *pattern = &rule_terms[rule->pattern];
  memset(match->values, 0xff, sizeof match->values);
  memset(match->types, 0xff, sizeof match->types);
  match->types[RULE_TYPE_BOOL] = TYPE_BOOL;
  match->types[RULE_TYPE_WORD] = TYPE_I64;
  match->kept_promises = FLAGS_PROMISES;
  match->saved = 1;
  match->all_go = true;
  match->exchange_count = 0;
  return bind(match, pattern, dest) &&
         match_operands(match, pattern, root, rule->is_swapped, true) &&
         holds(match, rule->condition) && rule_plan_result(match, rule->result, true) &&
         (rule->may_grow || match->saved >= 0) && holds(match, rule->profit);
}

// After a failure, the last choice that was reached and has a second way is made that way.
static bool match_rule(RuleMatch *match, const Rule *rule, ValueId dest, const Operation *root) {
  if ((rule->is_swapped ? detail_when_swapped(root) : root->detail) !=
      rule_terms[rule->pattern].detail)
    return false;
  for (match->exchanges = 0; !match_once(match, rule, dest, root);) {
    unsigned open = ~match->exchanges & ((1U << match->exchange_count) - 1);
    if (!open) return false;
    unsigned last = 1U << (31 - __builtin_clz(open));
    match->exchanges = (match->exchanges & (last - 1)) | last;
  }
  return true;
}

// Adds the operands to a set of hashed ids. Returns a nonzero word if one may have been there.
static inline uint64_t see_operands(const Operation *operation, uint64_t *seen) {
  uint64_t repeated = 0;
  for (unsigned i = 0; i < MOST_TERM_OPERANDS; i++) {
    uint64_t bit = (uint64_t)(operation->operands[i] != NONE) << operation->operands[i] % 64;
    repeated |= *seen & bit;
    *seen |= bit;
  }
  return repeated;
}

// The rules of the page that a look one level deeper leaves.
static uint64_t fitting_deeper(Function *fn, const RulePage *page, const Operation *root,
                               const unsigned *shapes) {
  uint64_t left = UINT64_MAX, seen = 0, repeated = see_operands(root, &seen);
  if (!repeated) left = page->fitting_unequal;
  for (unsigned i = 0; i < 2; i++) {
    Operation inner;
    if (shapes[i] > SHAPE_CALL || !view(fn, value_def(fn, root->operands[i]), &inner)) continue;
    repeated |= see_operands(&inner, &seen);
    const uint64_t *first = page->fitting_inner[2 * i], *second = page->fitting_inner[2 * i + 1];
    unsigned a = shape_of(fn, inner.operands[0]), b = shape_of(fn, inner.operands[1]);
    left &= (first[a] & second[b]) | (first[b] & second[a] & page->commuting[i]);
  }
  return repeated ? left : left & page->fitting_distinct;
}

static ValueId apply_first(Simplifier *simplifier, InstId id, const Operation *root,
                           const Rule *rules, uint64_t left, const char **name) {
  RuleMatch match;
  match.simplifier = simplifier;
  match.fn = simplifier->fn;
  match.asked[0].value = match.asked[1].value = NONE;
  for (; left; left &= left - 1) {
    const Rule *rule = &rules[__builtin_ctzll(left)];
    if (!match_rule(&match, rule, inst_at(match.fn, id)->dest, root)) continue;
    *name = rule_strings + rule_texts[rule->text].name;
    return rule_build_result(&match, rule->result, id);
  }
  return NONE;
}

ValueId apply_rules(Simplifier *simplifier, InstId id, const char **name) {
  Function *fn = simplifier->fn;
  const Inst *inst = inst_at(fn, id);
  unsigned key = rule_root(inst->op == OP_NOT ? OP_XOR : inst->op, inst->detail);
  const RulePage *page = &rule_pages[rule_first_pages[key]];
  const RulePage *end = &rule_pages[rule_first_pages[key + 1]];
  Operation root;
  if (page == end || !view(fn, inst, &root)) return NONE;
  const unsigned shapes[] = {shape_of(fn, root.operands[0]), shape_of(fn, root.operands[1]),
                             shape_of(fn, root.operands[2])};
  ValueId result = NONE;
  for (; page != end && result == NONE; page++) {
    uint64_t left =
        page->fitting[0][shapes[0]] & page->fitting[1][shapes[1]] & page->fitting[2][shapes[2]];
    if (value_at(fn, root.operands[0])->type != TYPE_BOOL) left &= page->fitting_wide;
    if (!simplifier->is_late) left &= page->fitting_early;
    if (left) left &= fitting_deeper(fn, page, &root, shapes);
    if (left) result = apply_first(simplifier, id, &root, &rule_rows[page->first_rule], left, name);
  }
  return result;
}
