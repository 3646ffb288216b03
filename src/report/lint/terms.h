// For path_condition.c: expressions over the values of a function in SSA form.
#ifndef REPORT_LINT_TERMS_H
#define REPORT_LINT_TERMS_H

#include "report/lint/path_condition.h"

enum { MOST_OPERANDS = 3, TALLEST_TERM = 8 };

typedef struct {
  ValueId leaf; // NONE for an operation
  InstId inst;  // one that does that operation
  TermId operands[MOST_OPERANDS];
  uint32_t height;
  // Filters, with a bit for each block that defines a leaf, and for each address that is loaded.
  uint64_t blocks, addresses;
} Term;

// The stores of one block to one address.
typedef struct {
  BlockId block;
  TermId address; // before the block's instructions
  InstId first, last;
} Stores;

struct Terms {
  Arena *arena;
  Function *fn;
  Ranges *ranges;
  const DomTree *dominators;
  BlockId origin; // of the requirement at hand
  bool trusts_memory;
  bool forwards_stores; // no call lies between the block's end and the loads of the term at hand
  VEC(Term) all;
  HashIndex index;
  Term wanted;
  uint64_t *stored;  // for each block: the filter of the addresses that it stores to
  InstId *last_call; // for each block: the last that may write, or NONE
  BitWord *knows_stored;
  VEC(Stores) stores; // of the blocks that are known
  HashIndex store_index;
  Stores wanted_stores;
};

static inline const Term *term_at(const Terms *terms, TermId id) { return &terms->all.at[id]; }
static inline uint64_t filter_bit(uint32_t id) { return (uint64_t)1 << hash_mix(0, id) % 64; }

// The value, with the expressions that make it spelt out.
TermId term_of(Terms *terms, ValueId value);
TypeId term_type(const Terms *terms, TermId id);
// Null for a leaf.
const Inst *term_operation(const Terms *terms, TermId id);
// NONE if it is not one.
ValueId term_constant(const Terms *terms, TermId id);

// The term before the block's instructions have run, or with a predecessor's `index` before its
// phis have. NONE if nothing that is known there equals it.
TermId term_before(Terms *terms, TermId id, BlockId block, uint32_t index);
bool block_calls(Terms *terms, BlockId block);
// False only if term_before would leave it as it is.
bool term_may_change(Terms *terms, TermId id, BlockId block, uint32_t index);

#endif
