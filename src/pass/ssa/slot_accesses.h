// The stack slots of the first block that are only loaded and stored whole, and what names them.
#ifndef PASS_SSA_SLOT_ACCESSES_H
#define PASS_SSA_SLOT_ACCESSES_H

#include "pass/pass.h"

typedef struct {
  InstId alloca;
  ValueId address;
  TypeId type;
  BlockId stored_in;   // the latest block to store to it
  bool stays;          // in memory
  bool is_stored_late; // outside the first block
  bool holds_address;  // of another slot
} PlainSlot;

// The last is for a lifetime marker, a cast that leads to one, or debug information.
typedef enum { SLOT_LOADED, SLOT_STORED, SLOT_NAMED } SlotAccessKind;

typedef struct {
  InstId inst;
  BlockId block;
  uint32_t slot;
  SlotAccessKind kind;
} SlotAccess;

typedef struct {
  SlotAccess *at;
  uint32_t count;
} SlotAccessSpan;

typedef struct {
  VEC(PlainSlot) slots;
  VEC(SlotAccess) accesses; // in the order of the text
  // For each value below `value_count`: the slot that it is, or is a cast of; else NONE.
  uint32_t *slot_of;
  uint32_t value_count;
  bool has_declarations;
  bool crosses_blocks; // some load may read what another block stored, and not the first
} SlotAccesses;

// Returns whether any slot need not stay. Remarks on those that must.
bool slot_accesses_find(PassRun *run, SlotAccesses *found);
// Drops the accesses that have been removed or are of slots that stay, and sets `crosses_blocks`.
void slot_accesses_prune(SlotAccesses *found, const Function *fn);
// A span for each block.
SlotAccessSpan *slot_accesses_by_block(Arena *arena, const SlotAccesses *found, const Function *fn);

#endif
