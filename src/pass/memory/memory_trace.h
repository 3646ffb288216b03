// Follows every path back from an instruction, to what last read or wrote the same thing.
#ifndef PASS_MEMORY_MEMORY_TRACE_H
#define PASS_MEMORY_MEMORY_TRACE_H

#include "analysis/accesses.h"
#include "pass/pass.h"
#include "support/union_find.h"

// The end of a block; but the first visit is the instruction that is asked about.
typedef struct {
  BlockId block;
  Place place; // as it is called there
  // The access in the block that settles it. Else NONE, and `operands` lists from here on a visit
  // for each predecessor.
  uint32_t source, first_operand;
  uint32_t same_as; // a visit that is known to have the same value, or itself
  ValueId value;    // NONE for a join, or while the source's bytes are not yet converted
} Visit;

// Set the first three, and zero the rest.
typedef struct {
  PassRun *run;
  Accesses accesses;
  WalkBudget budget;
  InstId subject;
  TypeId type;
  VEC(Visit) visits;
  IdVec operands;
  uint32_t *visit_of; // by block; true only if that visit names the block
  InstId obstacle;    // the write that ended a failed trace, or NONE
} Tracer;

// `access` is a plain load or store, or a call that only reads. Returns whether every path has a
// source. The visits that are then their own representatives, and have no source, need phis.
bool trace_memory(Tracer *tracer, uint32_t access);

static inline uint32_t visit_representative(const Tracer *tracer, uint32_t visit) {
  return UNION_FIND_ROOT(tracer->visits.at, same_as, visit);
}

#endif
