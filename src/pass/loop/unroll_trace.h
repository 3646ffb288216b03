// Traces a loop's iterations on the constants that enter it, to see how many there are and what
// would be left of them if each were written out.
#ifndef PASS_LOOP_UNROLL_TRACE_H
#define PASS_LOOP_UNROLL_TRACE_H

#include "analysis/trip_count.h"
#include "pass/pass.h"

typedef struct {
  Function *fn;
  Arena *scratch;
  const LoopForest *forest;
  ValueId *known;     // for each variable of the loop: its constant in this iteration, or NONE
  uint32_t *entered;  // for each block: the last iteration in which it can run
  uint32_t *taken;    // and the successor that it takes then, or NONE for any
  uint32_t iteration; // counts on from loop to loop
  IdVec entering;     // what the header's phis get for the next iteration
  LoopId loop;
  size_t remaining;  // the cost of the instructions that did not fold
  bool decided_exit; // a branch that can leave the loop has had a known condition
} IterationTracer;

IterationTracer iteration_tracer_make(PassRun *run);

// The most iterations that the loop can make; 0 if that is unknown or over `most`, or once more
// than `largest` remains. `counted` is an exit with a constant count, or null.
uint32_t trace_iterations(IterationTracer *tracer, LoopId loop, const CountedExit *counted,
                          uint32_t most, size_t largest);

#endif
