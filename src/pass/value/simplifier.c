#include "pass/value/simplifier.h"
#include "analysis/safety.h"
#include "analysis/use_counts.h"
#include "ir/fold.h"
#include "pass/value/fold_phis.h"

// Rules that save nothing could go round in circles, so each instruction has a budget.
enum { MOST_STEPS = 32, MOST_OPERANDS = 8, DEEPEST_COUNT = 6 };

Simplifier simplifier_make(PassRun *run, Ranges *ranges) {
  Function *fn = run->fn;
  return (Simplifier){.run = run,
                      .fn = fn,
                      .ranges = ranges,
                      .uses = {count_uses(run->scratch, fn), fn->values.count, fn->values.count},
                      .first_made = fn->insts.count,
                      .working_on = NONE};
}

// An expression without uses is as good as gone, and so are its own uses of its operands.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_COUNT
static void count(Simplifier *simplifier, ValueId value, int32_t change, unsigned depth) {
  Function *fn = simplifier->fn;
  if (!value_is_local(fn, value)) return;
  while (simplifier->uses.count <= value) vec_push(simplifier->run->scratch, &simplifier->uses, 0);
  uint32_t *uses = &simplifier->uses.at[value], before = *uses;
  *uses = (uint32_t)MAX((int64_t)before + change, 0);
  const Inst *def = value_def(fn, value);
  if (!before == !*uses || !def || depth == DEEPEST_COUNT ||
      !(inst_is(def, TRAIT_EXPRESSION) || (def->op == OP_CALL && !def->effects)))
    return;
  FOR_ARGS(arg, def) count(simplifier, value_resolve(fn, *arg), before ? -1 : 1, depth + 1);
}

static uint32_t use_count(const Simplifier *simplifier, ValueId value) {
  return value < simplifier->uses.count ? simplifier->uses.at[value] : 0;
}

void simplifier_replace(Simplifier *simplifier, InstId id, ValueId value) {
  Function *fn = simplifier->fn;
  ValueId dest = inst_at(fn, id)->dest;
  int32_t uses = (int32_t)use_count(simplifier, dest);
  count(simplifier, value, uses, 0);
  count(simplifier, dest, -uses, 0);
  inst_replace(fn, id, value);
  simplifier->changed = true;
}

static void put_constant_last(const Function *fn, Inst *inst) {
  Intrinsic intrinsic = inst_intrinsic(fn, inst);
  bool is_extreme = intrinsic >= INTRINSIC_SMIN && intrinsic <= INTRINSIC_UMAX;
  if (!is_extreme && !inst_is(inst, TRAIT_COMMUTATIVE | TRAIT_COMPARISON)) return;
  ValueId *args = inst_args(inst) + is_extreme;
  if (!value_is_constant(fn, args[0])) return;
  SWAP(ValueId, args[0], args[1]);
  if (is_extreme) inst->flags |= FLAG_MOVED; // a call's promises go by position
  if (inst_is(inst, TRAIT_COMPARISON)) inst->detail = predicate_swapped(inst->detail);
}

static ValueId simplify_by_structure(Simplifier *simplifier, InstId id) {
  ValueId value;
  switch (inst_at(simplifier->fn, id)->op) {
  case OP_BITCAST:
  case OP_GEP:
  case OP_SUB:
  case OP_ICMP: return simplify_pointers(simplifier, id);
  case OP_FDIV:
  case OP_FCMP:
  case OP_FPTRUNC: return simplify_floats(simplifier, id);
  case OP_AND:
  case OP_OR:
  case OP_SELECT:
    if ((value = simplify_floats(simplifier, id)) != NONE) return value;
    return simplify_packing(simplifier, id);
  case OP_CALL: return simplify_intrinsics(simplifier, id);
  case OP_EXTRACTVALUE:
    if ((value = simplify_intrinsics(simplifier, id)) != NONE) return value;
    return simplify_packing(simplifier, id);
  default: return simplify_packing(simplifier, id);
  }
}

static void remark(const Simplifier *simplifier, InstId id, ValueId value, const char *rule) {
  const char *by = *rule ? ", by the rule " : "";
  if (value == inst_at(simplifier->fn, id)->dest)
    REMARK(simplifier->run, id, "simplified %V to %I%s%s", value, id, by, rule);
  else
    REMARK(simplifier->run, id, "simplified %I to %V%s%s", id, value, by, rule);
}

// Returns whether the instruction changed or went.
static bool rewrite(Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  Inst *inst = inst_at(fn, id);
  ValueId dest = inst->dest, value = NONE;
  if (!value_is_local(fn, inst_arg(inst, 0)) ||
      !value_is_local(fn, inst_arg(inst, inst->arg_count - 1)))
    value = fold_operation(fn, inst, inst_args(inst));
  ValueId before[MOST_OPERANDS];
  uint32_t operand_count = MIN(inst->arg_count, MOST_OPERANDS);
  const char *rule = "";
  if (value == NONE && !(fn->flags & FUNCTION_DYNAMIC)) {
    put_constant_last(fn, inst);
    for (uint32_t i = 0; i < operand_count; i++) before[i] = inst_arg(inst, i);
    value = apply_rules(simplifier, id, &rule);
    if (value == NONE) value = simplify_by_structure(simplifier, id);
  }
  if (value == NONE) return false;
  remark(simplifier, id, value, rule);
  simplifier->changed = true;
  if (value != dest) {
    simplifier_replace(simplifier, id, value);
  } else if (use_count(simplifier, dest)) {
    FOR_ARGS(arg, inst_at(fn, id)) count(simplifier, *arg, 1, 0);
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): only a rewrite gives `dest`
    for (uint32_t i = 0; i < operand_count; i++) count(simplifier, before[i], -1, 0);
  }
  return true;
}

// Operands are not themselves replaced: a variable that is at hand costs less than a constant.
static ValueId known_constant(const void *ranges, ValueId value) {
  return ranges_constant(ranges, value);
}

static bool fold_by_ranges(Simplifier *simplifier, InstId id, bool is_as_found) {
  Function *fn = simplifier->fn;
  const Inst *inst = inst_at(fn, id);
  bool is_solved = simplifier->ranges->executable && (inst->op == OP_PHI || is_as_found);
  if (!is_solved) ranges_define(simplifier->ranges, inst);
  ValueId value = NONE;
  if (range_is_recorded(simplifier->ranges, inst->dest)) {
    Range range = range_recorded(simplifier->ranges, inst->dest);
    if (range_is_constant(range))
      value = writable_constant(fn, value_at(fn, inst->dest)->type, range.ulow);
  } else if (inst->op == OP_SITOFP || inst->op == OP_UITOFP || inst->op == OP_INT_TO_CHAR) {
    value = fold_substituted(fn, inst, known_constant, simplifier->ranges);
  }
  if (value == NONE || inst->op == OP_CONST || !inst_is_removable(fn, inst)) return false;
  REMARK(simplifier->run, id, "folded %I to %V, given what is known of its operands here", id,
         value);
  simplifier_replace(simplifier, id, value);
  return true;
}

// What is assumed holds for the rest of a walk's way down. Returns whether the call went.
static bool take_assumption(Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  const Inst *call = inst_at(fn, id);
  if (call->op != OP_CALL || call->detail & CALL_HAS_BUNDLES) return false;
  ValueId assumed = inst_arg(call, 1);
  if (!simplifier->ranges->executable) conditions_assume(&simplifier->ranges->conditions, assumed);
  if (!value_equals(fn, assumed, true) && !(simplifier->is_late && value_is_local(fn, assumed)))
    return false;
  REMARK(simplifier->run, id, "removed %I: it has nothing more to tell", id);
  count(simplifier, assumed, -1, 0);
  inst_remove(fn, id);
  return simplifier->changed = true;
}

static bool simplify_once(Simplifier *simplifier, InstId id) {
  Function *fn = simplifier->fn;
  Inst *inst = inst_at(fn, id);
  bool has_new_operand = fn->has_replacements && inst_resolve_args(fn, inst);
  if (inst->dest == NONE)
    return inst_intrinsic(fn, inst) == INTRINSIC_ASSUME && take_assumption(simplifier, id);
  if (inst_is(inst, TRAIT_TERMINATOR)) return false;
  if (id < simplifier->first_made && id != simplifier->working_on) {
    simplifier->working_on = id;
    simplifier->steps = 0;
  }
  ValueId only = inst->op == OP_PHI ? phi_only_value(simplifier->run, id) : NONE;
  if (only != NONE) {
    simplifier_replace(simplifier, id, only);
    return true;
  }
  bool may_simplify =
      inst_is(inst, TRAIT_EXPRESSION) || (inst->op == OP_CALL && inst_intrinsic(fn, inst));
  if (may_simplify && simplifier->steps < MOST_STEPS && rewrite(simplifier, id)) {
    simplifier->steps++;
    return true;
  }
  return fold_by_ranges(simplifier, id, !has_new_operand && !simplifier->steps);
}

InstId simplify_from(Simplifier *simplifier, InstId id) {
  const Function *fn = simplifier->fn;
  BlockId block = inst_at(fn, id)->block;
  InstId previous = inst_at(fn, id)->prev;
  while (simplify_once(simplifier, id))
    id = previous != NONE ? inst_at(fn, previous)->next : block_at(fn, block)->first;
  if (inst_at(fn, id)->op == OP_PHI || inst_is(inst_at(fn, id), TRAIT_DEBUG))
    vec_push(simplifier->run->scratch, &simplifier->early_users, id);
  return id;
}

void simplifier_finish(Simplifier *simplifier) {
  Function *fn = simplifier->fn;
  if (!fn->has_replacements) return;
  FOR_EACH(const InstId, id, simplifier->early_users) inst_resolve_args(fn, inst_at(fn, *id));
  fn->has_replacements = false;
}
