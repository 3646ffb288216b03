// How values compare, as shown by the branches above a block of a function in SSA form. They are
// learnt on a walk down the dominator tree in preorder. Once that is over, any block can be asked.
#ifndef ANALYSIS_CONDITIONS_H
#define ANALYSIS_CONDITIONS_H

#include "graph/dominators.h"
#include "ir/value.h"

// `value` compares with `other` in one of the ways in `outcomes`.
typedef struct {
  ValueId value, other;
  Predicate outcomes;
  uint32_t outer;       // the condition on the same value that held already, or NONE
  uint32_t from, until; // the positions in the preorder at which it starts and stops holding
} Condition;

typedef struct {
  Function *fn;
  Arena *arena;
  const DomTree *tree;
  uint32_t position;    // of the block at hand
  uint32_t value_count; // nothing is learnt of the values that are made later
  VEC(Condition) all;   // in the order of the walk
  IdVec open;           // those that hold at this point of the walk, or on the assumed edge
  uint32_t *latest;     // for each value: the last of `open` that is about it
  ValueId booleans[2];  // the two constants, once they have been needed
  NodeLists by_value;   // after the walk
} Conditions;

Conditions conditions_make(Arena *arena, Function *fn, const DomTree *tree);
// Makes a reachable block the one at hand. On the walk, learns from the edge into it.
void conditions_enter(Conditions *conditions, BlockId block);
// On the walk: states one more, for all that the block at hand dominates.
void conditions_add(Conditions *conditions, ValueId value, Predicate outcomes, ValueId other);
// The same for a boolean that is true from here on.
void conditions_assume(Conditions *conditions, ValueId holds);
void conditions_end_walk(Conditions *conditions);

// Learns from one edge out of the block at hand, until the next call of these two or of
// conditions_enter. The edge is given by the index of its successor.
void conditions_assume_edge(Conditions *conditions, uint32_t index);
void conditions_forget_edge(Conditions *conditions);

// False only if none holds here.
static inline bool conditions_exist(const Conditions *conditions) {
  return conditions->open.count || conditions->by_value.starts;
}
const Condition *conditions_search(const Conditions *conditions, ValueId value);
// The innermost condition on the value that holds here, or null.
static inline const Condition *condition_on(const Conditions *conditions, ValueId value) {
  if (value >= conditions->value_count) return NULL;
  if (conditions->latest[value] != NONE) return &conditions->all.at[conditions->latest[value]];
  const uint32_t *starts = conditions->by_value.starts;
  return starts && starts[value] != starts[value + 1] ? conditions_search(conditions, value) : NULL;
}
// The one before it, or null.
static inline const Condition *condition_outside(const Conditions *conditions,
                                                 const Condition *condition) {
  return condition->outer != NONE ? &conditions->all.at[condition->outer] : NULL;
}

// After the walk: those that start to hold on entering the block.
typedef struct {
  const Condition *at;
  uint32_t count;
} ConditionSpan;
ConditionSpan conditions_of_block(const Conditions *conditions, BlockId block);

// Which predecessor closes the loop, if the block heads one with one way in and one way round.
// Else NONE.
uint32_t sole_back_edge(const Function *fn, const DomTree *tree, BlockId block);

#endif
