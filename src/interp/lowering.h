// What lower.c, which lays out functions and their control flow, shares with lower_inst.c.
#ifndef INTERP_LOWERING_H
#define INTERP_LOWERING_H

#include "interp/code.h"
#include "interp/variables.h"

typedef struct {
  Arena *arena;
  Ops *ops;
  const Function *fn;
  Variables variables;
  InstId inst; // the one being lowered
} Lowering;

// A value in its slot. The key there is right if the tag is TAG_ANY or TAG_POINTER.
typedef struct {
  uint32_t slot;
  Tag tag;
} Operand;

static inline bool is_keyed(Tag tag) { return tag >= TAG_POINTER; }

static inline void emit(Lowering *lowering, Op op) {
  op.inst = lowering->inst;
  vec_push(lowering->arena, lowering->ops, op);
}

// Where argument `index` of a call goes.
static inline uint32_t argument_slot(const Lowering *lowering, uint32_t index) {
  return lowering->variables.frame_size + (1 + index) * sizeof(Slot);
}

static inline Operand variable_operand(const Lowering *lowering, ValueId value) {
  return (Operand){lowering->variables.at[value].slot, lowering->variables.at[value].tag};
}

// Puts a constant in its slot first.
Operand lower_value(Lowering *lowering, ValueId value);
// Operand `index` of the current instruction, checked if need be to have one of `tags`.
Operand lower_operand(Lowering *lowering, uint32_t index, TagSet tags);
// After the bits of a value with `tag` were written to `dest`, sets its key if that is kept.
void lower_mark(Lowering *lowering, Operand dest, Tag tag);
void lower_copy(Lowering *lowering, Operand dest, Operand source);
// Before an assignment that a failed guard may undo.
void lower_note(Lowering *lowering, ValueId variable);
void lower_fault(Lowering *lowering, const char *format, ...) PRINTF_LIKE(2, 3);
// The current instruction, unless it is a phi or a terminator. A call names its callee by symbol.
void lower_inst(Lowering *lowering, bool trust_loads);

#endif
