// The symbols that a function's instructions name. Module passes run on one thread, so the pass
// manager has each list made beforehand, while its function is still in some thread's cache.
#ifndef ANALYSIS_REFERENCES_H
#define ANALYSIS_REFERENCES_H

#include "ir/module.h"

typedef struct {
  SymbolId symbol;
  InstId call;   // of which it is the callee; NONE for any other use
  bool is_plain; // surely a call that fits the symbol's signature, and does no more than call it
} Reference;

// In the order of the instructions' ids. Debug records do not count.
typedef struct References {
  const Reference *at;
  uint32_t count;
  uint32_t indirect_calls;
  uint32_t size; // of the function, as by function_size
} References;

// Function.references if that is set, and otherwise a new list in `arena`.
const References *function_references(Arena *arena, const Function *fn);
// Sets Function.references, which whoever changes the function next must clear.
void function_keep_references(Function *fn, Arena *scratch);

#endif
