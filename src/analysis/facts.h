// What the branches above a block have shown, for a walk down the dominator tree in preorder.
#ifndef ANALYSIS_FACTS_H
#define ANALYSIS_FACTS_H

#include "graph/dominators.h"
#include "ir/value.h"

// `value` compares with `other` in one of the ways in `outcomes`.
typedef struct {
  ValueId value, other;
  Predicate outcomes;
  uint32_t older; // the fact before this one about the same value
  uint32_t until; // the position in the preorder at which it stops holding
} Fact;

typedef struct {
  Function *fn;
  Arena *arena;
  const DomTree *tree;
  uint32_t *latest; // for each value that there was at the start
  uint32_t value_count;
  VEC(Fact) stack;
} Facts;

Facts facts_make(Arena *arena, Function *fn, const DomTree *tree);
// Forgets what held only for earlier blocks, and learns from the edge into this one.
void facts_enter(Facts *facts, BlockId block);
// Learns from one edge out of the block at hand, until the next call of any of these three.
void facts_assume_edge(Facts *facts, Edge edge);
void facts_forget_edge(Facts *facts, BlockId block);

// The constant that the value must be here, or the value itself.
ValueId facts_constant(const Facts *facts, ValueId value);
// The result that an integer comparison must have here, or NONE.
ValueId facts_decide(const Facts *facts, Predicate predicate, ValueId a, ValueId b);

#endif
