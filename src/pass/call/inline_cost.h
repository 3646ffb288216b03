// What inlining a call would add to its caller, in instructions that a back end would emit.
#ifndef PASS_CALL_INLINE_COST_H
#define PASS_CALL_INLINE_COST_H

#include "pass/cost.h"

// What a body is like, whoever calls it.
typedef struct {
  uint32_t size; // as by function_size
  uint32_t cost;
  uint32_t debug_records;
  uint64_t frame;         // bytes of stack slots
  uint32_t called_params; // bit i: parameter i is a function that it calls
  bool has_dynamic_slot;
  bool has_unique_part; // a block or a call that must not be copied
  bool may_lack_result; // a path ends without the value that it should return
  bool calls_itself;
  bool has_restricted_loop; // one that stores, and noalias parameters; the inliner fills this in
} BodyCost;

BodyCost measure_body(const Function *fn);

// The callee's cost less the call's own, and less what the arguments let fold away or keep out of
// memory. Counting stops as soon as it is known on which side of `limit` that is.
int32_t cost_of_inlining(Function *caller, Arena *scratch, InstId id, const Function *callee,
                         const BodyCost *body, int32_t limit);

#endif
