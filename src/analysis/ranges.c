#include "analysis/ranges.h"
#include "analysis/match.h"
#include "ir/fold.h"

enum { MOST_CONDITIONS_READ = 8, DEEPEST = 2, ANY_OUTCOME = IF_EQUAL | IF_NOT_EQUAL };

// Each condition on a value, from the innermost out, up to a limit.
#define FOR_CONDITIONS(condition, ranges, value)                                                   \
  for (unsigned condition##_read = 0; !condition##_read; condition##_read++)                       \
    for (const Condition *condition = condition_on(&(ranges)->conditions, value);                  \
         condition && condition##_read++ < MOST_CONDITIONS_READ;                                   \
         condition = condition_outside(&(ranges)->conditions, condition))

static inline uint32_t slot_of(const Ranges *ranges, ValueId value) {
  return value < ranges->slots.count ? ranges->slots.at[value] : NONE;
}

Range range_recorded(const Ranges *ranges, ValueId id) {
  if (slot_of(ranges, id) != NONE) return ranges->found.at[ranges->slots.at[id]];
  const Value *value = value_at(ranges->fn, id);
  uint32_t width = value_type(ranges->fn, id)->bits;
  if (value->kind == VALUE_CONSTANT) return range_exactly(value->bits, width);
  return value->kind >= VALUE_POISON ? range_empty(width) : range_full(width);
}

void ranges_record(Ranges *ranges, ValueId value, Range range) {
  if (slot_of(ranges, value) != NONE) {
    ranges->found.at[ranges->slots.at[value]] = range;
  } else if (!range_is_full(range)) {
    while (ranges->slots.count <= value) vec_push(ranges->arena, &ranges->slots, NONE);
    ranges->slots.at[value] = ranges->found.count;
    vec_push(ranges->arena, &ranges->found, range);
  }
}

void ranges_merge(Ranges *ranges, ValueId kept, ValueId other) {
  if (slot_of(ranges, kept) != NONE)
    ranges_record(ranges, kept,
                  range_union(range_recorded(ranges, kept), range_recorded(ranges, other)));
}

static bool has_order(Predicate predicate) {
  return !(predicate & IF_LESS) != !(predicate & IF_GREATER);
}

// The operand of an extension or a constant step, if a branch has tested it; else NONE.
static inline ValueId tested_source(const Ranges *ranges, const Inst *def) {
  if (!def) return NONE;
  bool steps = (def->op == OP_ADD || def->op == OP_SUB) &&
               value_is_constant(ranges->fn, value_behind_const(ranges->fn, inst_arg(def, 1)));
  if (!steps && def->op != OP_ZEXT && def->op != OP_SEXT) return NONE;
  ValueId source = value_resolve(ranges->fn, inst_arg(def, 0));
  return condition_on(&ranges->conditions, source) ? source : NONE;
}

static Range refine(const Ranges *ranges, ValueId value, unsigned depth);

// Follows up to `depth` other values that it was compared with, or is made from.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static inline Range refined(const Ranges *ranges, ValueId value, unsigned depth) {
  bool is_tested = depth && value_is_local(ranges->fn, value) &&
                   conditions_exist(&ranges->conditions) &&
                   (condition_on(&ranges->conditions, value) ||
                    tested_source(ranges, value_def(ranges->fn, value)) != NONE);
  return is_tested ? refine(ranges, value, depth) : range_recorded(ranges, value);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static Range refine(const Ranges *ranges, ValueId value, unsigned depth) {
  Function *fn = ranges->fn;
  Range range = range_recorded(ranges, value);
  if (range_is_constant(range)) return range;
  const Inst *def = value_def(fn, value);
  ValueId source = tested_source(ranges, def);
  if (source != NONE) {
    Range last = range_recorded(ranges, value_resolve(fn, inst_arg(def, def->arg_count - 1)));
    range = range_intersection(range, range_of_operation(def->op, def->flags,
                                                         refined(ranges, source, depth - 1), last,
                                                         range.width));
  }
  // A number can be left out only once it is at an end, and tests tend to work inwards.
  const Condition *exclusions[MOST_CONDITIONS_READ];
  unsigned count = 0;
  FOR_CONDITIONS(condition, ranges, value) {
    if (condition->outcomes == IF_NOT_EQUAL)
      exclusions[count++] = condition;
    else
      range = range_where(range, condition->outcomes, refined(ranges, condition->other, depth - 1));
  }
  while (count)
    range = range_where(range, IF_NOT_EQUAL, range_recorded(ranges, exclusions[--count]->other));
  return range;
}

Range range_here(const Ranges *ranges, ValueId value) { return refined(ranges, value, DEEPEST); }

Range range_at(Ranges *ranges, ValueId value, BlockId block) {
  conditions_enter(&ranges->conditions, block);
  return range_here(ranges, value);
}

Range range_on_edge(Ranges *ranges, ValueId value, BlockId block, uint32_t index) {
  conditions_enter(&ranges->conditions, block);
  if (value_is_local(ranges->fn, value)) conditions_assume_edge(&ranges->conditions, index);
  return range_here(ranges, value);
}

ValueId ranges_constant(const Ranges *ranges, ValueId value) {
  Function *fn = ranges->fn;
  if (!value_is_local(fn, value)) return value_is_constant(fn, value) ? value : NONE;
  const Condition *condition = condition_on(&ranges->conditions, value);
  if (condition && condition->outcomes == IF_EQUAL && value_is_constant(fn, condition->other))
    return condition->other;
  if (!condition && slot_of(ranges, value) == NONE) return NONE;
  if (!has_range(fn, value)) return NONE;
  Range range = range_here(ranges, value);
  return range_is_constant(range) ? writable_constant(fn, value_at(fn, value)->type, range.ulow)
                                  : NONE;
}

// The outcomes that the conditions about just these two leave. Where both have the same sign, the
// two orders are one.
static Predicate stated_outcomes(const Ranges *ranges, Predicate predicate, ValueId a, ValueId b,
                                 bool same_sign) {
  Predicate possible = a == b ? IF_EQUAL : ANY_OUTCOME;
  FOR_CONDITIONS(condition, ranges, a) {
    Predicate stated = condition->outcomes;
    if (condition->other != b) continue;
    if (same_sign || !((stated ^ predicate) & AS_UNSIGNED) || !has_order(stated))
      possible &= stated;
    if (!(stated & IF_EQUAL)) possible &= IF_NOT_EQUAL;
  }
  return possible;
}

static bool step_cannot_wrap(const Ranges *ranges, ValueId sum, Offset step, Predicate predicate) {
  const Inst *def = value_def(ranges->fn, sum);
  int64_t amount = (int64_t)step.offset;
  if (!(predicate & AS_UNSIGNED) && def->flags & FLAG_NSW && def->op == OP_ADD) return true;
  if (predicate & AS_UNSIGNED && def->flags & FLAG_NUW && def->op == OP_ADD && amount > 0)
    return true;
  Range base = range_here(ranges, step.base);
  if (predicate & AS_UNSIGNED)
    return amount < 0 ? base.ulow >= -step.offset
                      : base.uhigh <= most_unsigned(base.width) - step.offset;
  return amount < 0 ? base.low >= least_signed(base.width) - amount
                    : base.high <= most_signed(base.width) - amount;
}

// Unless it wraps, x + 2 is above whatever x is not below, and x + 1 is not above what x is below.
static Predicate outcomes_by_base(const Ranges *ranges, Predicate predicate, ValueId a, ValueId b) {
  Offset step = split_offset(ranges->fn, a);
  int64_t amount = (int64_t)step.offset;
  if (!amount) return ANY_OUTCOME;
  Predicate onward = amount < 0 ? IF_LESS : IF_GREATER, backward = onward ^ IF_NOT_EQUAL;
  Predicate stated = stated_outcomes(ranges, predicate, step.base, b, false);
  if (stated == backward && (amount == 1 || amount == -1)) return backward | IF_EQUAL;
  return !(stated & backward) && step_cannot_wrap(ranges, a, step, predicate) ? onward
                                                                              : ANY_OUTCOME;
}

static Promises promises_of(const Function *fn, ValueId value) {
  const Language *language = fn->module->language;
  return language->promises_of ? language->promises_of(fn, value) : (Promises){0};
}

// A step within an object cannot lead to null.
static bool is_never_null(const Ranges *ranges, ValueId pointer, ValueId null) {
  enum { MOST_STEPS = 4 };
  Function *fn = ranges->fn;
  if (fn->flags & FUNCTION_NULL_IS_VALID || value_type(fn, pointer)->count) return false;
  for (unsigned steps = 0; steps < MOST_STEPS; steps++) {
    const Value *value = value_at(fn, pointer);
    const Inst *def = value_def(fn, pointer);
    if (value->kind == VALUE_SYMBOL)
      return !(symbol_at(fn->module, value->symbol)->flags & (SYMBOL_MAY_BE_NULL | SYMBOL_ALIAS));
    if (value->flags & VALUE_NOT_NULL || (def && def->op == OP_ALLOCA) ||
        !(stated_outcomes(ranges, IF_EQUAL, pointer, null, false) & IF_EQUAL))
      return true;
    if (!def || !(def->op == OP_BITCAST || (def->op == OP_GEP && def->flags & FLAG_EXACT))) break;
    pointer = value_resolve(fn, inst_arg(def, 0));
  }
  if (!value_is_local(fn, pointer)) return false;
  Promises promises = promises_of(fn, pointer);
  return promises.not_null || promises.dereferenceable;
}

static Predicate pointer_outcomes(const Ranges *ranges, Predicate predicate, ValueId a, ValueId b) {
  Predicate possible = stated_outcomes(ranges, predicate, a, b, false);
  if (!value_equals(ranges->fn, b, 0)) return possible;
  if (predicate & AS_UNSIGNED) possible &= ~IF_LESS;
  return is_never_null(ranges, a, b) ? possible & ~IF_EQUAL : possible;
}

Predicate ranges_outcomes(const Ranges *ranges, Predicate predicate, ValueId a, ValueId b) {
  if (value_type(ranges->fn, a)->kind == KIND_POINTER)
    return pointer_outcomes(ranges, predicate, a, b);
  if (!has_range(ranges->fn, a)) return stated_outcomes(ranges, predicate, a, b, false);
  Range left = range_here(ranges, a), right = range_here(ranges, b);
  Predicate possible = range_outcomes(left, right, predicate);
  if (!value_is_local(ranges->fn, a)) return possible;
  possible &= stated_outcomes(ranges, predicate, a, b, left.low >= 0 && right.low >= 0);
  if (!value_is_local(ranges->fn, b)) return possible;
  return possible & outcomes_by_base(ranges, predicate, a, b) &
         predicate_swapped(outcomes_by_base(ranges, predicate, b, a));
}

ValueId ranges_decide(const Ranges *ranges, Predicate predicate, ValueId a, ValueId b) {
  if (ranges->fn->flags & FUNCTION_DYNAMIC) return NONE;
  Predicate possible = ranges_outcomes(ranges, predicate, a, b);
  if (possible & predicate && possible & ~predicate) return NONE;
  return value_constant(ranges->fn, TYPE_BOOL, (possible & predicate) != 0);
}

static inline ValueId operand(const Ranges *ranges, const Inst *inst, uint32_t position) {
  return value_resolve(ranges->fn, inst_arg(inst, MIN(position, inst->arg_count - 1U)));
}

static Range operand_range(const Ranges *ranges, const Inst *inst, uint32_t position) {
  return range_here(ranges, operand(ranges, inst, position));
}

static bool takes_ranges(const Function *fn, const Inst *inst) {
  return inst_is(inst, TRAIT_EXPRESSION) && opcode_table[inst->op].operands <= 2 &&
         has_range(fn, inst_arg(inst, 0));
}

// x - y does not go below zero where y <= x.
static unsigned difference_promises(const Ranges *ranges, const Inst *inst) {
  if (inst->op != OP_SUB) return 0;
  Predicate possible =
      ranges_outcomes(ranges, AS_UNSIGNED, operand(ranges, inst, 0), operand(ranges, inst, 1));
  return possible & IF_LESS ? 0 : FLAG_NUW;
}

unsigned ranges_promises(const Ranges *ranges, const Inst *inst) {
  const Function *fn = ranges->fn;
  if (!takes_ranges(fn, inst) || inst->op == OP_ICMP || !has_range(fn, inst->dest)) return 0;
  return difference_promises(ranges, inst) |
         range_promises(inst->op, operand_range(ranges, inst, 0), operand_range(ranges, inst, 1),
                        value_type(fn, inst->dest)->bits);
}

static Range range_of_comparison(const Ranges *ranges, const Inst *inst) {
  Predicate possible =
      ranges_outcomes(ranges, inst->detail, operand(ranges, inst, 0), operand(ranges, inst, 1));
  if (!possible) return range_empty(1);
  if (!(possible & inst->detail)) return range_exactly(false, 1);
  return possible & ~inst->detail ? range_full(1) : range_exactly(true, 1);
}

static Range range_of_select(const Ranges *ranges, const Inst *select) {
  Range test = operand_range(ranges, select, 0);
  if (range_is_constant(test)) return operand_range(ranges, select, test.ulow ? 1 : 2);
  return range_union(operand_range(ranges, select, 1), operand_range(ranges, select, 2));
}

static Range promised_range(const Function *fn, ValueId value) {
  uint32_t width = value_type(fn, value)->bits;
  Promises promises = promises_of(fn, value);
  return promises.low == promises.high ? range_full(width)
                                       : range_from_to(promises.low, promises.high - 1, width);
}

Range ranges_evaluate(const Ranges *ranges, const Inst *inst) {
  enum { LAST_CHARACTER = 0x10ffff };
  const Function *fn = ranges->fn;
  uint32_t width = value_type(fn, inst->dest)->bits;
  switch (inst->op) {
  case OP_CONST:
  case OP_COPY: return operand_range(ranges, inst, 0);
  case OP_ICMP: return range_of_comparison(ranges, inst);
  case OP_SELECT: return range_of_select(ranges, inst);
  case OP_CHAR_TO_INT: return range_from_to(0, LAST_CHARACTER, width);
  case OP_FREEZE: return range_full(width); // of poison, it is any number
  case OP_CALL:
    if (!intrinsic_is_pure(inst_intrinsic(fn, inst))) return promised_range(fn, inst->dest);
    return range_of_intrinsic(inst_intrinsic(fn, inst), operand_range(ranges, inst, 1),
                              operand_range(ranges, inst, 2));
  case OP_LOAD: return promised_range(fn, inst->dest);
  default: break;
  }
  if (!takes_ranges(fn, inst)) return range_full(width);
  Range a = operand_range(ranges, inst, 0);
  Range b = inst->arg_count > 1 ? operand_range(ranges, inst, 1) : a;
  return range_of_operation(inst->op, inst->flags, a, b, width);
}

static inline bool is_unknown(const Ranges *ranges, const Inst *inst, uint32_t position) {
  ValueId value = operand(ranges, inst, position);
  return slot_of(ranges, value) == NONE && value_is_local(ranges->fn, value) &&
         !condition_on(&ranges->conditions, value);
}

// A quick way out for most instructions. It gives up only what says next to nothing, such as that
// a number plus one is not the least.
static bool is_beyond_knowing(const Ranges *ranges, const Inst *inst) {
  switch (inst->op) {
  case OP_LOAD: return !inst->syntax;
  case OP_ADD:
  case OP_SUB:
  case OP_XOR:
    return !(inst->flags & FLAG_NUW) &&
           (is_unknown(ranges, inst, 0) || is_unknown(ranges, inst, 1));
  case OP_TRUNC: return is_unknown(ranges, inst, 0);
  case OP_MUL:
  case OP_AND:
  case OP_OR: return is_unknown(ranges, inst, 0) && is_unknown(ranges, inst, 1);
  default: return false;
  }
}

// An operand that the walk has not come to yet has no record, and so may be anything.
static Range range_of_phi(const Ranges *ranges, const Inst *phi) {
  Range range = range_recorded(ranges, operand(ranges, phi, 0));
  for (uint32_t i = 1; i < phi->arg_count && !range_is_full(range); i++)
    range = range_union(range, range_recorded(ranges, operand(ranges, phi, i)));
  return range;
}

void ranges_define(Ranges *ranges, const Inst *inst) {
  if (inst->dest == NONE || !has_range(ranges->fn, inst->dest)) return;
  if (slot_of(ranges, inst->dest) == NONE && is_beyond_knowing(ranges, inst)) return;
  ranges_record(ranges, inst->dest,
                inst->op == OP_PHI ? range_of_phi(ranges, inst) : ranges_evaluate(ranges, inst));
}

// An induction variable that cannot wrap never passes its start.
static void learn_direction(Ranges *ranges, const Inst *phi, uint32_t back) {
  ValueId next = operand(ranges, phi, back);
  Offset step = split_offset(ranges->fn, next);
  if (step.base != phi->dest || next == phi->dest || !has_range(ranges->fn, next) ||
      !step_cannot_wrap(ranges, next, step, 0))
    return;
  conditions_add(&ranges->conditions, phi->dest,
                 IF_EQUAL | ((int64_t)step.offset < 0 ? IF_LESS : IF_GREATER),
                 operand(ranges, phi, !back));
}

void ranges_enter(Ranges *ranges, BlockId block) {
  conditions_enter(&ranges->conditions, block);
  if (ranges->executable) return;
  uint32_t back = sole_back_edge(ranges->fn, ranges->conditions.tree, block);
  if (back != NONE)
    FOR_PHIS(id, ranges->fn, block) learn_direction(ranges, inst_at(ranges->fn, id), back);
}

Ranges ranges_begin_walk(Arena *arena, Function *fn, const DomTree *tree) {
  Ranges ranges = {.fn = fn, .arena = arena, .conditions = conditions_make(arena, fn, tree)};
  ranges.slots = (IdVec){NEW_IDS(arena, fn->values.count), fn->values.count, fn->values.count};
  vec_reserve(arena, &ranges.found, MIN(fn->values.count / 4, 64));
  FOR_EACH(ValueId, parameter, fn->params)
    if (has_range(fn, *parameter))
      ranges_record(&ranges, *parameter, promised_range(fn, *parameter));
  return ranges;
}
