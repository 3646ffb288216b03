#include "analysis/conditions.h"
#include "analysis/match.h"
#include "ir/fold.h"

enum { MOST_PARTS = 8, MOST_JUMPS = 2, MOST_CLIMBED = 16, FIRST_ROOM = 128, ON_EDGE = 0 };

Conditions conditions_make(Arena *arena, Function *fn, const DomTree *tree) {
  Conditions conditions = {.fn = fn,
                           .arena = arena,
                           .tree = tree,
                           .value_count = fn->values.count,
                           .latest = NEW_IDS(arena, fn->values.count),
                           .booleans = {NONE, NONE}};
  vec_reserve(arena, &conditions.all, MIN(2 * (size_t)tree->preorder.count - 2, FIRST_ROOM));
  vec_reserve(arena, &conditions.open, MIN(tree->preorder.count - 1, FIRST_ROOM));
  return conditions;
}

static bool walk_is_over(const Conditions *conditions) { return conditions->by_value.starts; }

// The last one to start at or before here is the answer, or lies inside the answer.
const Condition *conditions_search(const Conditions *conditions, ValueId value) {
  NodeSpan list = node_list(conditions->by_value, value);
  uint32_t begin = 0, end = list.count;
  while (begin < end) {
    uint32_t middle = (begin + end) / 2;
    if (conditions->all.at[list.at[middle]].from <= conditions->position)
      begin = middle + 1;
    else
      end = middle;
  }
  const Condition *found = begin ? &conditions->all.at[list.at[begin - 1]] : NULL;
  for (unsigned climbed = 0; found && climbed < MOST_CLIMBED; climbed++) {
    if (found->until > conditions->position) return found;
    found = condition_outside(conditions, found);
  }
  return NULL;
}

static inline void record(Conditions *conditions, ValueId value, Predicate outcomes, ValueId other,
                          uint32_t until) {
  if (value >= conditions->value_count || !value_is_local(conditions->fn, value) ||
      value_is_undefined(conditions->fn, other))
    return;
  const Condition *outer = condition_on(conditions, value);
  Condition condition = {value,
                         value_behind_const(conditions->fn, other),
                         outcomes,
                         outer ? (uint32_t)(outer - conditions->all.at) : NONE,
                         conditions->position,
                         until};
  conditions->latest[value] = conditions->all.count;
  vec_push(conditions->arena, &conditions->open, conditions->all.count);
  vec_push(conditions->arena, &conditions->all, condition);
}

static uint32_t end_of_subtree(const Conditions *conditions) {
  const DomTree *tree = conditions->tree;
  return conditions->position + tree->subtree_size[tree->preorder.at[conditions->position]];
}

void conditions_add(Conditions *conditions, ValueId value, Predicate outcomes, ValueId other) {
  record(conditions, value, outcomes, other, end_of_subtree(conditions));
}

// Closes those that do not hold at `position`. What an edge showed is not kept.
static void close_before(Conditions *conditions, uint32_t position) {
  while (conditions->open.count) {
    const Condition *last = &conditions->all.at[vec_last(&conditions->open)];
    if (last->until > position) return;
    conditions->latest[last->value] = walk_is_over(conditions) ? NONE : last->outer;
    conditions->all.count -= last->until == ON_EDGE;
    conditions->open.count--;
  }
}

static void learn_outcome(Conditions *conditions, ValueId tested, bool holds, uint32_t until) {
  Function *fn = conditions->fn;
  struct {
    ValueId value;
    bool holds;
  } parts[MOST_PARTS] = {{tested, holds}};
  for (unsigned next = 0, count = 1; next < count; next++) {
    ValueId value = value_resolve(fn, parts[next].value), negated = negated_value(fn, value), a, b;
    holds = parts[next].holds;
    ValueId *truth = &conditions->booleans[holds];
    if (*truth == NONE) *truth = value_constant(fn, TYPE_BOOL, holds);
    record(conditions, value, IF_EQUAL, *truth, until);
    if (is_made_by(fn, value, OP_ICMP, &a, &b)) {
      Predicate stated = value_def(fn, value)->detail;
      Predicate outcomes = holds ? stated : predicate_negated(OP_ICMP, stated);
      record(conditions, a, outcomes, b, until);
      record(conditions, b, predicate_swapped(outcomes), a, until);
    } else if (count + 2 > COUNT_OF(parts)) {
      continue;
    } else if (negated != NONE) {
      parts[count].value = negated;
      parts[count++].holds = !holds;
    } else if (is_logical(fn, value, holds ? OP_AND : OP_OR, &a, &b)) {
      parts[count].value = a;
      parts[count++].holds = holds;
      parts[count].value = b;
      parts[count++].holds = holds;
    }
  }
}

void conditions_assume(Conditions *conditions, ValueId holds) {
  learn_outcome(conditions, holds, true, end_of_subtree(conditions));
}

static void learn_edge(Conditions *conditions, Edge edge, uint32_t until) {
  Function *fn = conditions->fn;
  const Inst *terminator = block_terminator(fn, edge.block);
  if (fn->flags & FUNCTION_DYNAMIC) return;
  if (terminator->op == OP_BRANCH)
    learn_outcome(conditions, inst_arg(terminator, 0), edge.index == 0, until);
  else if (terminator->op == OP_SWITCH && edge.index)
    record(conditions, value_resolve(fn, inst_arg(terminator, 0)), IF_EQUAL,
           inst_arg(terminator, edge.index), until);
}

void conditions_forget_edge(Conditions *conditions) { close_before(conditions, ON_EDGE); }

void conditions_assume_edge(Conditions *conditions, uint32_t index) {
  conditions_forget_edge(conditions);
  learn_edge(conditions, (Edge){conditions->tree->preorder.at[conditions->position], index},
             ON_EDGE);
}

// The comparison that a branch has made of `value` on the way along an edge, given by its source
// and successor index. Its `other` is NONE if there is none.
static Condition tested_on_edge(Function *fn, Edge edge, ValueId value) {
  for (unsigned jumps = 0; jumps < MOST_JUMPS && block_terminator(fn, edge.block)->op == OP_JUMP &&
                           block_at(fn, edge.block)->preds.count == 1;
       jumps++)
    edge = block_at(fn, edge.block)->preds.at[0];
  const Inst *branch = block_terminator(fn, edge.block);
  const Inst *test =
      branch->op == OP_BRANCH ? value_def(fn, value_resolve(fn, inst_arg(branch, 0))) : NULL;
  if (!test || test->op != OP_ICMP) return (Condition){.other = NONE};
  Predicate outcomes = edge.index ? predicate_negated(OP_ICMP, test->detail) : test->detail;
  ValueId a = value_resolve(fn, inst_arg(test, 0)), b = value_resolve(fn, inst_arg(test, 1));
  if (b == value) return (Condition){.other = a, .outcomes = predicate_swapped(outcomes)};
  return (Condition){.other = a == value ? b : NONE, .outcomes = outcomes};
}

// What the test at the bottom of a loop shows of a phi's next value holds for the phi, if it holds
// for the first value too.
static void learn_phi(Conditions *conditions, const Inst *phi, uint32_t back) {
  Function *fn = conditions->fn;
  const Edge *preds = block_at(fn, phi->block)->preds.at;
  ValueId start = value_resolve(fn, inst_arg(phi, !back));
  Condition again = tested_on_edge(fn, preds[back], value_resolve(fn, inst_arg(phi, back)));
  if (again.other == NONE || value_is_undefined(fn, start)) return;
  BlockId home = value_block(fn, again.other);
  if (home != NONE && dominates(conditions->tree, phi->block, home)) return;
  Condition first = tested_on_edge(fn, preds[!back], start);
  bool agrees = first.other == again.other && !((first.outcomes ^ again.outcomes) & AS_UNSIGNED) &&
                !(first.outcomes & ~again.outcomes);
  if (!agrees && value_is_constant(fn, start) && value_is_constant(fn, again.other) &&
      value_type(fn, start)->kind == KIND_INTEGER)
    agrees = compare_integers(again.outcomes, value_at(fn, start)->bits,
                              value_at(fn, again.other)->bits, value_type(fn, start)->bits);
  if (!agrees) return;
  conditions_add(conditions, phi->dest, again.outcomes, again.other);
  conditions_add(conditions, again.other, predicate_swapped(again.outcomes), phi->dest);
}

uint32_t sole_back_edge(const Function *fn, const DomTree *tree, BlockId block) {
  EdgeList preds = block_at(fn, block)->preds;
  if (preds.count != 2) return NONE;
  if (dominates(tree, block, preds.at[1].block)) return 1;
  return dominates(tree, block, preds.at[0].block) ? 0 : NONE;
}

// The only edge into the block that closes no loop, or null.
static const Edge *sole_way_in(const Function *fn, const DomTree *tree, BlockId block) {
  EdgeList preds = block_at(fn, block)->preds;
  if (preds.count == 1) return preds.at;
  const Edge *way = NULL;
  FOR_EACH(const Edge, edge, preds) {
    if (dominates(tree, block, edge->block)) continue;
    if (way) return NULL;
    way = edge;
  }
  return way;
}

void conditions_enter(Conditions *conditions, BlockId block) {
  const Function *fn = conditions->fn;
  conditions->position = conditions->tree->position[block];
  close_before(conditions, conditions->position);
  if (walk_is_over(conditions) || fn->flags & FUNCTION_DYNAMIC) return;
  const Edge *way_in = sole_way_in(fn, conditions->tree, block);
  if (way_in) learn_edge(conditions, *way_in, end_of_subtree(conditions));
  uint32_t back = sole_back_edge(fn, conditions->tree, block);
  if (back != NONE)
    FOR_PHIS(id, fn, block) learn_phi(conditions, inst_at(fn, id), back);
}

void conditions_end_walk(Conditions *conditions) {
  close_before(conditions, NONE);
  uint32_t count = conditions->all.count;
  Arc *arcs = NEW_ARRAY(conditions->arena, Arc, count);
  for (uint32_t i = 0; i < count; i++) arcs[i] = (Arc){conditions->all.at[i].value, i};
  conditions->by_value =
      node_lists_from_arcs(conditions->arena, conditions->value_count, arcs, count);
}

static uint32_t first_from(const Conditions *conditions, uint32_t position) {
  uint32_t begin = 0, end = conditions->by_value.starts[conditions->value_count];
  while (begin < end) {
    uint32_t middle = (begin + end) / 2;
    if (conditions->all.at[middle].from < position)
      begin = middle + 1;
    else
      end = middle;
  }
  return begin;
}

ConditionSpan conditions_of_block(const Conditions *conditions, BlockId block) {
  uint32_t position = conditions->tree->position[block], first = first_from(conditions, position);
  uint32_t count = position == NONE ? 0 : first_from(conditions, position + 1) - first;
  return (ConditionSpan){count ? conditions->all.at + first : NULL, count};
}
