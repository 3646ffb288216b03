#include "analysis/facts.h"
#include "analysis/match.h"
#include "ir/fold.h"

enum { MOST_FACTS_READ = 8, MOST_CONDITIONS_SPLIT = 8, ANY_OUTCOME = IF_EQUAL | IF_NOT_EQUAL };
enum { RANGE_DEPTH = 2, MOST_JUMPS = 2 };

Facts facts_make(Arena *arena, Function *fn, const DomTree *tree) {
  return (Facts){fn, arena, tree, NEW_IDS(arena, fn->values.count), fn->values.count, {0}};
}

static void record(Facts *facts, ValueId value, Predicate outcomes, ValueId other, uint32_t until) {
  if (value >= facts->value_count || !value_is_local(facts->fn, value) ||
      value_is_undefined(facts->fn, other))
    return;
  vec_push(facts->arena, &facts->stack,
           (Fact){value, other, outcomes, facts->latest[value], until});
  facts->latest[value] = facts->stack.count - 1;
}

static void learn_condition(Facts *facts, ValueId condition, bool holds, uint32_t until) {
  Function *fn = facts->fn;
  struct {
    ValueId value;
    bool holds;
  } parts[MOST_CONDITIONS_SPLIT] = {{condition, holds}};
  for (unsigned next = 0, count = 1; next < count; next++) {
    ValueId value = value_resolve(fn, parts[next].value), negated = negated_value(fn, value);
    holds = parts[next].holds;
    const Inst *def = value_def(fn, value);
    record(facts, value, IF_EQUAL, value_constant(fn, TYPE_BOOL, holds), until);
    if (!def || count + 2 > COUNT_OF(parts)) continue;
    if (negated != NONE) {
      parts[count].value = negated;
      parts[count++].holds = !holds;
    } else if (def->op == (holds ? OP_AND : OP_OR)) {
      FOR_ARGS(arg, def) {
        parts[count].value = *arg;
        parts[count++].holds = holds;
      }
    } else if (def->op == OP_ICMP) {
      Predicate outcomes = holds ? def->detail : predicate_negated(OP_ICMP, def->detail);
      ValueId a = value_resolve(fn, inst_arg(def, 0)), b = value_resolve(fn, inst_arg(def, 1));
      record(facts, a, outcomes, b, until);
      record(facts, b, predicate_swapped(outcomes), a, until);
    }
  }
}

static void learn_edge(Facts *facts, Edge edge, uint32_t until) {
  Function *fn = facts->fn;
  const Inst *terminator = block_terminator(fn, edge.block);
  if (fn->flags & FUNCTION_DYNAMIC) return;
  if (terminator->op == OP_BRANCH)
    learn_condition(facts, inst_arg(terminator, 0), edge.index == 0, until);
  else if (terminator->op == OP_SWITCH && edge.index)
    record(facts, value_resolve(fn, inst_arg(terminator, 0)), IF_EQUAL,
           inst_arg(terminator, edge.index), until);
}

void facts_forget_edge(Facts *facts, BlockId block) {
  while (facts->stack.count && vec_last(&facts->stack).until <= facts->tree->position[block]) {
    Fact fact = vec_pop(&facts->stack);
    facts->latest[fact.value] = fact.older;
  }
}

void facts_assume_edge(Facts *facts, Edge edge) {
  facts_forget_edge(facts, edge.block);
  learn_edge(facts, edge, 0);
}

static const Fact *fact_at(const Facts *facts, uint32_t index) {
  return index != NONE ? &facts->stack.at[index] : NULL;
}

static const Fact *latest_fact(const Facts *facts, ValueId value) {
  return fact_at(facts, value < facts->value_count ? facts->latest[value] : NONE);
}

static bool has_order(Predicate predicate) {
  return !(predicate & IF_LESS) != !(predicate & IF_GREATER);
}

ValueId facts_constant(const Facts *facts, ValueId value) {
  const Fact *fact = latest_fact(facts, value);
  bool is_known = fact && fact->outcomes == IF_EQUAL && value_is_constant(facts->fn, fact->other);
  return is_known ? fact->other : value;
}

// The signed numbers that a value can be.
typedef struct {
  int64_t low, high;
} Range;

static Range full_range(const Function *fn, ValueId value) {
  int64_t high = (int64_t)(low_bits(UINT64_MAX, value_type(fn, value)->bits) >> 1);
  return (Range){-high - 1, high};
}

static void narrow(Range *range, Predicate outcomes, Range bound) {
  bool is_strict = !(outcomes & IF_EQUAL);
  if (!(outcomes & IF_LESS)) range->low = MAX(range->low, bound.low);
  if (!(outcomes & IF_GREATER)) range->high = MIN(range->high, bound.high);
  bool is_exact = bound.low == bound.high;
  if (!is_strict || range->low >= range->high) return;
  range->low += range->low == bound.low && (is_exact || !(outcomes & IF_LESS));
  range->high -= range->high == bound.high && (is_exact || !(outcomes & IF_GREATER));
}

// Adds a constant to all of it. False if that would wrap.
static bool shift(Range *range, int64_t amount, Range full) {
  if (range->low > range->high ||
      (amount < 0 ? range->low < full.low - amount : range->high > full.high - amount))
    return false;
  *range = (Range){range->low + amount, range->high + amount};
  return true;
}

// Follows up to `depth` other values that it was compared with, or is a constant away from.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than RANGE_DEPTH
static Range range_of(const Facts *facts, ValueId value, unsigned depth) {
  Function *fn = facts->fn;
  if (value_is_constant(fn, value))
    return (Range){value_signed(fn, value), value_signed(fn, value)};
  Range full = full_range(fn, value), range = full;
  if (!depth) return range;
  Offset sum = split_offset(fn, value);
  if (sum.base != value) {
    range = range_of(facts, sum.base, depth - 1);
    if (!shift(&range, (int64_t)sum.offset, full)) range = full;
  }
  const Fact *fact = latest_fact(facts, value);
  for (unsigned read = 0; fact && read < MOST_FACTS_READ;
       read++, fact = fact_at(facts, fact->older))
    if (!(fact->outcomes & AS_UNSIGNED))
      narrow(&range, fact->outcomes,
             range_of(facts, fact->other, has_order(fact->outcomes) ? depth - 1 : 0));
  return range;
}

static bool has_range(const Function *fn, ValueId value) {
  return value_type(fn, value)->kind == KIND_INTEGER && value_type(fn, value)->bits <= 64;
}

static Predicate compare_ranges(Range a, Range b) {
  return (a.low < b.high ? IF_LESS : 0) | (a.high > b.low ? IF_GREATER : 0) |
         (a.low <= b.high && b.low <= a.high ? IF_EQUAL : 0);
}

// The outcomes that the facts about just these two leave, in the order that `predicate` uses.
static Predicate stated_outcomes(const Facts *facts, Predicate predicate, ValueId a, ValueId b) {
  Predicate possible = ANY_OUTCOME;
  const Fact *fact = latest_fact(facts, a);
  for (unsigned read = 0; fact && read < MOST_FACTS_READ;
       read++, fact = fact_at(facts, fact->older)) {
    if (fact->other != b) continue;
    if (!((fact->outcomes ^ predicate) & AS_UNSIGNED) || !has_order(fact->outcomes))
      possible &= fact->outcomes;
    if (!(fact->outcomes & IF_EQUAL)) possible &= IF_NOT_EQUAL;
  }
  return possible;
}

// x - 1 is below whatever x is not above, unless it wraps.
static Predicate outcomes_by_base(const Facts *facts, ValueId a, ValueId b) {
  Offset sum = split_offset(facts->fn, a);
  int64_t amount = (int64_t)sum.offset;
  Predicate onward = amount < 0 ? IF_LESS : IF_GREATER;
  Predicate stated = sum.base == b ? IF_EQUAL : stated_outcomes(facts, 0, sum.base, b);
  if (!amount || stated & ~(onward | IF_EQUAL)) return ANY_OUTCOME;
  Range range = range_of(facts, sum.base, RANGE_DEPTH);
  return shift(&range, amount, full_range(facts->fn, a)) ? onward : ANY_OUTCOME;
}

ValueId facts_decide(const Facts *facts, Predicate predicate, ValueId a, ValueId b) {
  Function *fn = facts->fn;
  if (!latest_fact(facts, a) && !latest_fact(facts, split_offset(fn, a).base)) return NONE;
  Predicate possible = stated_outcomes(facts, predicate, a, b);
  if (!(predicate & AS_UNSIGNED) && has_range(fn, a))
    possible &= compare_ranges(range_of(facts, a, RANGE_DEPTH), range_of(facts, b, 1)) &
                outcomes_by_base(facts, a, b);
  if (possible & predicate && possible & ~predicate) return NONE;
  return value_constant(fn, TYPE_BOOL, (possible & predicate) != 0);
}

// The comparison that a branch has made of `value` on the way along an edge, given by its source
// and successor index. Its `other` is NONE if there is none.
static Fact fact_on_edge(Function *fn, Edge edge, ValueId value) {
  for (unsigned jumps = 0; jumps < MOST_JUMPS && block_terminator(fn, edge.block)->op == OP_JUMP &&
                           block_at(fn, edge.block)->preds.count == 1;
       jumps++)
    edge = block_at(fn, edge.block)->preds.at[0];
  const Inst *branch = block_terminator(fn, edge.block);
  const Inst *test =
      branch->op == OP_BRANCH ? value_def(fn, value_resolve(fn, inst_arg(branch, 0))) : NULL;
  if (!test || test->op != OP_ICMP) return (Fact){.other = NONE};
  Predicate outcomes = edge.index ? predicate_negated(OP_ICMP, test->detail) : test->detail;
  ValueId a = value_resolve(fn, inst_arg(test, 0)), b = value_resolve(fn, inst_arg(test, 1));
  if (b == value) return (Fact){.other = a, .outcomes = predicate_swapped(outcomes)};
  return (Fact){.other = a == value ? b : NONE, .outcomes = outcomes};
}

// A counter that starts each round short of a bound cannot wrap, and so never passes its start.
static void learn_counter(Facts *facts, ValueId phi, ValueId start, ValueId next, uint32_t until) {
  Function *fn = facts->fn;
  Offset step = split_offset(fn, next);
  if (step.base != phi || !has_range(fn, phi)) return;
  Range range = range_of(facts, phi, 1);
  if (shift(&range, (int64_t)step.offset, full_range(fn, phi)))
    record(facts, phi, IF_EQUAL | ((int64_t)step.offset < 0 ? IF_LESS : IF_GREATER), start, until);
}

// What the test at the bottom of a loop shows of a phi's next value holds for the phi, if it holds
// for the first value too.
static void learn_phi(Facts *facts, const Inst *phi, uint32_t back, uint32_t until) {
  Function *fn = facts->fn;
  const Edge *preds = block_at(fn, phi->block)->preds.at;
  ValueId start = value_resolve(fn, inst_arg(phi, !back)),
          next = value_resolve(fn, inst_arg(phi, back));
  Fact again = fact_on_edge(fn, preds[back], next);
  if (again.other == NONE || value_is_undefined(fn, start)) return;
  BlockId home = value_block(fn, again.other);
  if (home != NONE && dominates(facts->tree, phi->block, home)) return;
  Fact first = fact_on_edge(fn, preds[!back], start);
  bool agrees = first.other == again.other && !((first.outcomes ^ again.outcomes) & AS_UNSIGNED) &&
                !(first.outcomes & ~again.outcomes);
  if (!agrees && value_is_constant(fn, start) && value_is_constant(fn, again.other) &&
      has_range(fn, start))
    agrees = compare_integers(again.outcomes, value_at(fn, start)->bits,
                              value_at(fn, again.other)->bits, value_type(fn, start)->bits);
  if (!agrees) return;
  record(facts, phi->dest, again.outcomes, again.other, until);
  record(facts, again.other, predicate_swapped(again.outcomes), phi->dest, until);
  learn_counter(facts, phi->dest, start, next, until);
}

void facts_enter(Facts *facts, BlockId block) {
  const Function *fn = facts->fn;
  facts_forget_edge(facts, block);
  EdgeList preds = block_at(fn, block)->preds;
  uint32_t until = facts->tree->position[block] + facts->tree->subtree_size[block];
  if (preds.count == 1) learn_edge(facts, preds.at[0], until);
  if (preds.count != 2 || !is_phi(fn, block_at(fn, block)->first) || fn->flags & FUNCTION_DYNAMIC)
    return;
  uint32_t back = dominates(facts->tree, block, preds.at[1].block);
  if (back || dominates(facts->tree, block, preds.at[0].block))
    FOR_PHIS(id, fn, block) learn_phi(facts, inst_at(fn, id), back, until);
}
