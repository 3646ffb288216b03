// A table of the expressions that a function computes, to find one that is at hand.
#ifndef ANALYSIS_EXPRESSIONS_H
#define ANALYSIS_EXPRESSIONS_H

#include "graph/dominators.h"
#include "ir/inst.h"

typedef struct {
  uint32_t hash;
  InstId sibling; // the next expression that is filed under the same value
  InstId earlier; // the instruction before this one that computes the same
} Filing;

// An expression is filed under one of its operands. That was usually defined just before, so the
// search stays in the cache, as one in a hash table of a huge function would not. Only what does
// not fit there is hashed.
typedef struct {
  Function *fn;
  Arena *arena;
  IdVec first;         // for each value: the latest instruction of one expression
  VEC(Filing) filings; // for each instruction in the table
  HashIndex overflow;
} Expressions;

static inline Expressions expressions_make(Arena *arena, Function *fn) {
  return (Expressions){.fn = fn, .arena = arena};
}

// Whether running it again on the same operands could only give the same result.
bool is_repeatable(const Inst *inst);

// An instruction's operands must not change while it is in the table.
// Returns the instruction that was the latest for that expression, or NONE.
InstId expressions_add(Expressions *table, InstId id);
// Takes back the addition that has just been made, which must have returned an instruction.
void expressions_take_back(Expressions *table, InstId id);
// The latest instruction that computes what `model` does, or NONE. The model need not be in the
// function. expressions_earlier leads to the others.
InstId expressions_find(const Expressions *table, const Inst *model);
static inline InstId expressions_earlier(const Expressions *table, InstId id) {
  return table->filings.at[id].earlier;
}

bool same_expression(const Function *fn, const Inst *one, const Inst *other);

// Lets `kept` stand for `other` as well: it may promise only what both did.
void merge_promises(Inst *kept, const Inst *other);

#endif
