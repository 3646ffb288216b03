// Conditional constant propagation: the variables of a function in SSA form that always hold one
// constant, and the blocks and edges that can run, each found with the help of the other.
#ifndef ANALYSIS_CONSTANTS_H
#define ANALYSIS_CONSTANTS_H

#include "graph/order.h"
#include "ir/value.h"

// What is known of a variable is one of these, or the id of the constant that it holds.
#define NOT_SEEN NONE
#define VARYING (NONE - 1)

typedef struct {
  ValueId *known;
  uint32_t value_count; // folding makes further constants, which need no entry
  BitWord *executable;
  uint32_t *opened; // for each block: NONE, the one successor that it takes, or VARYING
  bool found_any;
} KnownConstants;

// Called whenever the solver has looked at some of a block's instructions, or else at its edges.
typedef void ConstantsWatcher(void *user, const KnownConstants *so_far, BlockId block,
                              bool at_edges);

KnownConstants constants_find_watched(Arena *arena, Function *fn, const Order *order,
                                      ConstantsWatcher *watch, void *user);
static inline KnownConstants constants_find(Arena *arena, Function *fn, const Order *order) {
  return constants_find_watched(arena, fn, order, NULL, NULL);
}

// What the variable always holds: any value that is not local, so perhaps undef. Else NONE.
static inline ValueId constant_of(const KnownConstants *constants, ValueId variable) {
  return constants->known[variable] < VARYING ? constants->known[variable] : NONE;
}
static inline bool constants_reach(const KnownConstants *constants, BlockId block) {
  return bitset_has(constants->executable, block);
}
static inline bool constants_take_edge(const KnownConstants *constants, BlockId block,
                                       uint32_t index) {
  return constants->opened[block] == VARYING || constants->opened[block] == index;
}

#endif
