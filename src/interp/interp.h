// The Bril interpreter. It translates the IR to the code of a small machine, and runs that:
//
//   variables.c  gives each value a slot, and proves which need no run-time check
//   lower.c      turns instructions into operations (code.h), with a check where no proof was found
//   tighten.c    removes the copies and constants that an operation can do without
//   execute.c    runs the operations
#ifndef INTERP_INTERP_H
#define INTERP_INTERP_H

#include "interp/trace.h"
#include <sluice/run.h>

// As sl_run, but raises its errors. Returns the number of instructions executed. `tracer` may be
// null; with one, the code is made anew with an operation for each step, and is not tightened.
uint64_t interpret_traced(const Module *module, const sl_run_options *options, const Tracer *tracer,
                          Arena *scratch);

static inline uint64_t interpret(const Module *module, const sl_run_options *options,
                                 Arena *scratch) {
  return interpret_traced(module, options, NULL, scratch);
}

#endif
