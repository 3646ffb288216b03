// Makes the result of a rule that has matched.
#include "ir/call.h"
#include "ir/fold.h"
#include "pass/cost.h"
#include "pass/edit/emit.h"
#include "pass/value/rule_match.h"

static bool is_integer_cast(const Term *term) {
  return term->op == OP_TRUNC || term->op == OP_ZEXT || term->op == OP_SEXT;
}

static bool casts_to_own_type(const RuleMatch *match, const Term *term) {
  return is_integer_cast(term) &&
         match->types[term->type] == match->types[rule_terms[term->operands[0]].type];
}

// Where there is no xor, there may be a `not`.
static Opcode opcode_for(const RuleMatch *match, const Term *term) {
  const Term *last = &rule_terms[term->operands[1]];
  bool inverts = term->op == OP_XOR && last->kind == TERM_NUMBER && last->number == -1;
  return inverts && !match->fn->module->language->has_operation(OP_XOR, 0, match->types[term->type])
             ? OP_NOT
             : term->op;
}

static bool can_write(const RuleMatch *match, const Term *term) {
  const Language *language = match->fn->module->language;
  if (term->op == OP_CALL) return language->make_type;
  if (term->op == OP_SELECT && language->missing_value == VALUE_UNSET) return false;
  if (is_integer_cast(term) && (rule_type_width(match, rule_terms[term->operands[0]].type) >
                                rule_type_width(match, term->type)) != (term->op == OP_TRUNC))
    return false;
  return language->has_operation(opcode_for(match, term), term->detail, match->types[term->type]);
}

static bool constant_bits(RuleMatch *match, TermId id, uint64_t *bits) {
  if (rule_terms[id].kind != TERM_FLOAT) return rule_compute(match, id, bits);
  *bits = double_to_bits(rule_terms[id].real);
  return true;
}

static bool is_new_constant(const Term *term) {
  return term->traits & TERM_COMPUTED || term->kind == TERM_FLOAT;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the rule
bool rule_plan_result(RuleMatch *match, TermId id, bool is_root) {
  const Term *term = &rule_terms[id];
  const Module *module = match->fn->module;
  if (term->kind <= TERM_CONSTANT) return true;
  if (is_new_constant(term)) {
    uint64_t bits;
    TypeId type = match->types[term->type];
    if (!constant_bits(match, id, &bits)) return false;
    // Zero is nearly always there anyway.
    match->saved -= counts_instructions(module) && !is_root && bits && type != TYPE_BOOL;
    return module->language->can_write_constant(type, bits);
  }
  if (!casts_to_own_type(match, term)) {
    if (!can_write(match, term)) return false;
    match->saved--;
  }
  for (unsigned i = 0; i < term->operand_count; i++)
    if (!rule_plan_result(match, term->operands[i], false)) return false;
  return true;
}

// With `in_place`, an operation takes the place of `root`. All else goes before it.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the rule
static ValueId build(RuleMatch *match, TermId id, InstId root, bool in_place) {
  const Term *term = &rule_terms[id];
  Function *fn = match->fn;
  TypeId type = match->types[term->type];
  if (term->kind <= TERM_CONSTANT) return match->values[term->variable];
  uint64_t bits;
  if (is_new_constant(term) && constant_bits(match, id, &bits))
    return value_constant(fn, type, bits);
  if (casts_to_own_type(match, term)) return build(match, term->operands[0], root, in_place);
  Opcode op = opcode_for(match, term);
  ValueId args[1 + MOST_TERM_OPERANDS];
  uint32_t count = 0;
  if (op == OP_CALL)
    args[count++] = intrinsic_callee(fn, match->simplifier->run->scratch, term->detail, type);
  for (unsigned i = 0; i < (op == OP_NOT ? 1U : term->operand_count); i++)
    args[count++] = build(match, term->operands[i], root, false);
  InstId made = in_place ? root : emit_inst((Emitter){fn, root}, OP_NOP, type, NULL, 0);
  (op == OP_CALL ? call_rewrite(fn, made, args, count) : inst_rewrite(fn, made, op, args, count));
  Inst *inst = inst_at(fn, made);
  if (op != OP_CALL) inst->detail = term->detail;
  inst->flags |= (term->promises | (term->optional_promises & match->kept_promises)) &
                 writable_promises(fn, op);
  return inst->dest;
}

ValueId rule_build_result(RuleMatch *match, TermId id, InstId root) {
  return build(match, id, root, true);
}
