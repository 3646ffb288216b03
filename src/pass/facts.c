#include "pass/facts.h"
#include "pass/algebra.h"

enum { MOST_FACTS_READ = 8, MOST_CONDITIONS_SPLIT = 8, ANY_OUTCOME = IF_EQUAL | IF_NOT_EQUAL };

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

void facts_enter(Facts *facts, BlockId block) {
  facts_forget_edge(facts, block);
  EdgeList preds = block_at(facts->fn, block)->preds;
  if (preds.count == 1)
    learn_edge(facts, preds.at[0], facts->tree->position[block] + facts->tree->subtree_size[block]);
}

static const Fact *fact_at(const Facts *facts, uint32_t index) {
  return index != NONE ? &facts->stack.at[index] : NULL;
}

static const Fact *latest_fact(const Facts *facts, ValueId value) {
  return fact_at(facts, value < facts->value_count ? facts->latest[value] : NONE);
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

static void narrow(Range *range, Predicate outcomes, int64_t bound) {
  if (!(outcomes & IF_LESS)) range->low = MAX(range->low, bound);
  if (!(outcomes & IF_GREATER)) range->high = MIN(range->high, bound);
  if (outcomes & IF_EQUAL || range->low >= range->high) return;
  range->low += range->low == bound;
  range->high -= range->high == bound;
}

static bool has_order(Predicate predicate) {
  return !(predicate & IF_LESS) != !(predicate & IF_GREATER);
}

ValueId facts_decide(const Facts *facts, Predicate predicate, ValueId a, ValueId b) {
  Function *fn = facts->fn;
  Predicate possible = ANY_OUTCOME;
  Range range = {INT64_MIN, INT64_MAX};
  bool by_range = value_is_constant(fn, b) && value_type(fn, b)->kind == KIND_INTEGER &&
                  !(predicate & AS_UNSIGNED);
  const Fact *fact = latest_fact(facts, a);
  if (!fact) return NONE;
  for (unsigned read = 0; fact && read < MOST_FACTS_READ;
       read++, fact = fact_at(facts, fact->older)) {
    bool same_order = !((fact->outcomes ^ predicate) & AS_UNSIGNED) || !has_order(fact->outcomes);
    if (fact->other == b && same_order) possible &= fact->outcomes;
    if (fact->other == b && !(fact->outcomes & IF_EQUAL)) possible &= IF_NOT_EQUAL;
    if (by_range && same_order && value_is_constant(fn, fact->other))
      narrow(&range, fact->outcomes, value_signed(fn, fact->other));
  }
  if (by_range) {
    int64_t bound = value_signed(fn, b);
    possible &= (range.low < bound ? IF_LESS : 0) | (range.high > bound ? IF_GREATER : 0) |
                (range.low <= bound && bound <= range.high ? IF_EQUAL : 0);
  }
  if (possible & predicate && possible & ~predicate) return NONE;
  return value_constant(fn, TYPE_BOOL, (possible & predicate) != 0);
}
