// Follows every path back from an instruction, to what last read or wrote the same thing.
#ifndef PASS_MEMORY_MEMORY_TRACE_H
#define PASS_MEMORY_MEMORY_TRACE_H

#include "analysis/accesses.h"
#include "pass/pass.h"
#include "support/union_find.h"

// For Visit.source: the value needs no access, or is to be loaded at the end of the block.
#define SOURCE_CONSTANT (NONE - 1)
#define SOURCE_NEW_LOAD (NONE - 2)

// The end of a block; but the first visit is the instruction that is asked about.
typedef struct {
  BlockId block;
  uint32_t parent; // the visit that first led here
  uint32_t twin;   // an earlier one of the same block, for a place in another object; or NONE
  Place place;     // as it is called there; beyond a memcpy to it, the place that was copied
  uint32_t asked;  // in that case, where Tracer.copied has the first; else NONE
  // The access in the block that settles it. Else NONE, and `operands` lists from here on a visit
  // for each predecessor.
  uint32_t source, first_operand;
  uint32_t same_as; // a visit that is known to have the same value, or itself
  ValueId value;    // NONE for a join, or while the source's bytes are not yet converted
} Visit;

enum { MOST_NEW_LOADS = 2 };

typedef struct {
  PassRun *run;
  Accesses accesses;
  WalkBudget budget;
  InstId subject;
  TypeId type;
  VEC(Visit) visits;
  VEC(Place) copied;
  IdVec operands;
  uint32_t *visit_of; // the last one, by block; true only if that visit names the block
  // By base, a bit for each stretch of offsets that an access has touched so far. A load of what
  // none has is not worth a trace.
  uint16_t *touched;
  bool looks_ahead; // unless it is in a loop, where a later access may give some path its value
  // A trace goes no further back than the ends of these blocks.
  BlockId reloading[MOST_NEW_LOADS];
  uint32_t reload_count;
  // Of a trace that failed.
  InstId obstacle;   // the write that ended it, or NONE
  uint32_t dead_end; // the visit, or NONE if the budget ran out
} Tracer;

Tracer tracer_make(PassRun *run, bool follows_escapes);

// `access` is a plain load or store, or a call that only reads. Returns whether every path has a
// source for `place`. The visits that are then their own representatives, and have no source, need
// phis.
bool trace_memory(Tracer *tracer, uint32_t access, const Place *place);

static inline uint32_t visit_representative(const Tracer *tracer, uint32_t visit) {
  return UNION_FIND_ROOT(tracer->visits.at, same_as, visit);
}

// What a load of this type finds there, if the place is in a global that is never written.
ValueId constant_in(PassRun *run, const Place *place, TypeId type);

#endif
