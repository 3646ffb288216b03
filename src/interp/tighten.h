// Front ends put nearly every operand in a variable of its own. This lets the operations of one
// block read and write the real places, take constants as immediates, and branch as they compare.
#ifndef INTERP_TIGHTEN_H
#define INTERP_TIGHTEN_H

#include "interp/code.h"

typedef struct SlotState SlotState;

typedef struct {
  SlotState *slots;
  uint32_t now; // counts the operations visited, so that nothing need be cleared between blocks
} Tightener;

// `room` covers every slot that the operations name. All count as read by a later block.
Tightener tightener_make(Arena *arena, uint32_t room);
// Says that no block reads the slot before it has written it.
void tightener_set_local(Tightener *tightener, uint32_t slot);

// Only the last operation may jump. Returns how many are left.
uint32_t tighten(Tightener *tightener, Op *ops, uint32_t count);

#endif
