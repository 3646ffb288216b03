// A table of the expressions that a function computes, to find one that is at hand.
#ifndef PASS_EXPRESSIONS_H
#define PASS_EXPRESSIONS_H

#include "graph/dominators.h"
#include "ir/inst.h"

typedef struct {
  Function *fn;
  Arena *arena;
  HashIndex index; // of the latest instruction for each expression
  IdVec earlier;   // for each instruction in the table, the one before it that is the same
} Expressions;

// Whether running it again on the same operands could only give the same result.
bool is_repeatable(const Inst *inst);

// An instruction's operands must not change while it is in the table.
void expressions_add(Expressions *table, InstId id);
// The latest instruction that computes what `model` does, or NONE. The model need not be in the
// function. expressions_earlier leads to the others.
InstId expressions_find(const Expressions *table, const Inst *model);
static inline InstId expressions_earlier(const Expressions *table, InstId id) {
  return table->earlier.at[id];
}

// Lets `kept` stand for `other` as well: it may promise only what both did.
void merge_promises(Inst *kept, const Inst *other);

#endif
