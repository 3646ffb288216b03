// The call graph of several modules together, joined as a linker would join them. Unlike that of
// call_graph.h it has the functions that are only declared, and knows what the program can reach.
#ifndef ANALYSIS_PROGRAM_CALLS_H
#define ANALYSIS_PROGRAM_CALLS_H

#include "analysis/call_graph.h"

typedef struct {
  const Module *const *at;
  uint32_t count;
} ModuleSpan;

typedef struct {
  // Each callee is listed once, in the order of the first calls. Intrinsics are left out.
  CallGraph calls;
  const Symbol *const *symbol;    // of each node: its definition, if any module has one
  NodeSpan defined;               // in the order of the texts
  const uint32_t *indirect_calls; // for each node, how many it makes
  // Each `main`, or without one what is exported; and what a global's initialiser names.
  NodeSpan roots;
  const BitWord *reachable; // from the roots, by calls and by taking addresses
} ProgramCalls;

// Every body must have been read. `scratch` is left as it was found.
ProgramCalls program_calls_build(Arena *arena, Arena *scratch, ModuleSpan modules);

#endif
