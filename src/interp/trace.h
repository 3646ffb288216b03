// Following a run, instruction by instruction.
#ifndef INTERP_TRACE_H
#define INTERP_TRACE_H

#include "interp/slot.h"

// An instruction that assigns is reported after it has run, and any other before. So a call with a
// result comes twice. What falls through is not reported.
typedef struct {
  const Function *fn;
  InstId inst;      // NONE for a parameter, as its function is entered
  ValueId variable; // that has been assigned, or NONE
  // What was assigned; else what is tested, stored or returned; else TAG_UNSET.
  Tag tag;
  uint64_t bits;
  uint32_t allocation; // that a pointer is into, by its serial number
  uint32_t depth;      // of calls: 0 in main
} TraceStep;

// All that the program printed before a step has been delivered by then. `step` may raise.
typedef struct {
  void (*step)(void *user, const TraceStep *step);
  void *user;
} Tracer;

// Shows the step's value as a literal would; a pointer as its allocation and offset.
void trace_write_value(Out *out, const TraceStep *step);

// A tracer that writes a line for each step to `out`, and flushes it.
Tracer tracer_to_text(Arena *arena, const Module *module, Out *out);

#endif
