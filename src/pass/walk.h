// A parallel walk over a module's functions in which callees come before their callers.
//
// The order is fixed beforehand, whatever the number of threads. A pass may look at a function
// that comes earlier than the one at hand, and waits for it if it must; a later one is out of
// bounds. So the result never depends on timing, and a cycle of calls is no unit of work.
#ifndef PASS_WALK_H
#define PASS_WALK_H

#include "analysis/call_graph.h"

typedef struct {
  CallGraph calls;          // as they were before the walk
  NodeSpan order;           // the symbols of the functions with bodies
  uint32_t *position;       // of each symbol in `order`, or NONE
  const BitWord *is_barred; // the functions that must not be inlined
  const BitWord *is_wanted; // of the others, those that are not plainly too large
  bool *is_left;            // by symbol: the rest of the walk's steps would be wasted on it
  void **notes;             // by symbol, for the pass that asked for the walk; null at first
  Progress progress;
} Walk;

Walk *walk_plan(Arena *arena, Arena *scratch, const Module *module);

// Whether the callee's body and note are final, and may be read while the caller is at hand.
static inline bool walk_await(Walk *walk, SymbolId caller, SymbolId callee) {
  if (walk->position[callee] >= walk->position[caller] || !bitset_has(walk->is_wanted, callee))
    return false;
  progress_await(&walk->progress, walk->position[callee]);
  return true;
}

#endif
