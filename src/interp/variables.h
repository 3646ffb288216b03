// Where a function's values live at run time, and what is known about them beforehand.
#ifndef INTERP_VARIABLES_H
#define INTERP_VARIABLES_H

#include "interp/slot.h"

typedef struct {
  uint32_t slot;      // its offset in the frame; 0 if no instruction mentions it
  uint8_t tag;        // the one that it has wherever it is read; else TAG_ANY, and its key is kept
  bool crosses;       // some block reads it without assigning it first
  bool outlives_call; // in one block, a call stands between an assignment and a read
  bool may_be_unset;
} Variable;

typedef struct {
  Variable *at; // by value
  uint32_t frame_size;
  uint32_t room; // the frame, what a call or a block's phis put aside, and the temporaries
} Variables;

// Declared types prove nothing here, except that of a load when `trust_loads` is set: the load
// then checks it.
Variables variables_build(Arena *arena, const Function *fn, bool trust_loads);

// What an operation needs as operand `index`, or TAG_ANY.
Tag operand_tag(Opcode op, uint32_t index);
// What it gives, or TAG_ANY if that depends on more than the opcode.
Tag result_tag(Opcode op);

#endif
