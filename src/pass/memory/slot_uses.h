// The first part of sroa: the slots of a function, and where each instruction touches them.
#ifndef PASS_MEMORY_SLOT_USES_H
#define PASS_MEMORY_SLOT_USES_H

#include "pass/pass.h"

typedef enum {
  USE_LOAD,
  USE_STORE,
  USE_COPY_OUT, // the source of memcpy or memmove
  USE_COPY_IN,
  USE_FILL,
  USE_UPKEEP, // computes an address, frees the slot or marks its lifetime
  USE_DEBUG
} SlotUseKind;

typedef struct {
  InstId inst;
  uint32_t next; // of the same slot, or NONE
  uint32_t offset, size;
  SlotUseKind kind;
} SlotUse;

typedef struct {
  InstId allocation;
  uint32_t size;
  uint32_t last_use;
  bool is_open;   // all its uses are understood, and it has not been dealt with
  bool has_value; // it is loaded or stored, and not only copied
} Slot;

typedef struct {
  uint32_t slot; // or NONE
  int32_t offset;
} SlotPointer;

typedef struct {
  PassRun *run;
  VEC(Slot) slots;
  VEC(SlotUse) uses;
  VEC(SlotPointer) pointers; // by value
  IdVec ready;               // the slots that have a value, in the order in which they got it
  uint32_t closed;           // how many slots have a use that is not understood
} SlotUses;

SlotUses find_slot_uses(PassRun *run);
// Takes in the instructions from `first` on, which are new. Each must have been made after those
// that define its operands.
void note_new_slot_uses(SlotUses *found, InstId first);

static inline SlotPointer slot_pointer(const SlotUses *found, ValueId value) {
  return value < found->pointers.count ? found->pointers.at[value] : (SlotPointer){NONE, 0};
}

// The use at `index`, or the next one whose instruction has not gone; null after the last.
static inline const SlotUse *live_use(const SlotUses *found, uint32_t index) {
  for (; index != NONE; index = found->uses.at[index].next)
    if (inst_at(found->run->fn, found->uses.at[index].inst)->block != NONE)
      return &found->uses.at[index];
  return NULL;
}

#endif
