// Which blocks assign each variable, and which read what it held on the way in.
#ifndef PASS_EDIT_MENTIONS_H
#define PASS_EDIT_MENTIONS_H

#include "pass/pass.h"
#include "support/bitset.h"

// A block's id, doubled; plus 1 if it assigns the variable rather than reads what came in.
typedef uint32_t Mention;

typedef struct {
  Arena *arena;
  uint32_t variable_count;
  BitWord *crossing; // the variables that some block reads before it assigns them
  Mention *last;     // for each variable
  VEC(Arc) found;    // from a variable to a mention
} Mentions;

// From a block to a variable that needs a phi there.
typedef VEC(Arc) PhiSites;

// `crossing` is an empty set.
static inline Mentions mentions_make(Arena *arena, uint32_t variable_count, BitWord *crossing) {
  return (Mentions){arena, variable_count, crossing, NEW_IDS(arena, variable_count), {0}};
}

// Call it in the order of each block's text, and for the blocks in preorder of the dominator tree.
static inline void mention(Mentions *mentions, uint32_t variable, BlockId block, bool assigns) {
  Mention *last = &mentions->last[variable], here = 2 * block + assigns;
  // No branch could predict these.
  bool is_new = (*last != here) & (*last != here + !assigns);
  mentions->crossing[variable / 64] |= (BitWord)(is_new & !assigns) << variable % 64;
  *last = is_new ? here : *last;
  vec_push(mentions->arena, &mentions->found, (Arc){variable, here});
  mentions->found.count -= !is_new;
}

#endif
