// Where a compiled function keeps its variables: in few slots, each of one representation.
#ifndef TARGET_MIDEN_STORAGE_H
#define TARGET_MIDEN_STORAGE_H

#include "graph/loops.h"
#include "support/bitset.h"
#include "target/target.h"

typedef enum { REPR_INT, REPR_BOOL, REPR_CHAR, REPR_FLOAT, REPR_POINTER, REPR_COUNT } Repr;

static inline Repr type_repr(TypeId type) {
  switch (type) {
  case TYPE_I64: return REPR_INT;
  case TYPE_BOOL: return REPR_BOOL;
  case TYPE_CHAR: return REPR_CHAR;
  case TYPE_F64: return REPR_FLOAT;
  default: return REPR_POINTER;
  }
}
static inline Repr value_repr(const Function *fn, ValueId value) {
  return type_repr(value_at(fn, value)->type);
}

typedef struct {
  const Function *fn;
  // Of each value. NONE for a constant, and for a variable that only ever holds one.
  uint32_t *slot;
  ValueId *constant; // of each such variable; NONE if nothing assigns it
  BitWord *crosses;  // the variables that some block reads before it assigns them
  VEC(Repr) slots;   // the parameters come first
} Storage;

// Covers the reachable blocks.
Storage storage_build(Arena *arena, Arena *scratch, const Function *fn, const LoopForest *forest);

// The bits of a value that has no slot; 0 for one that is missing.
static inline uint64_t storage_bits(const Storage *storage, ValueId value) {
  if (storage->constant[value] != NONE) value = storage->constant[value];
  return value_is_constant(storage->fn, value) ? value_at(storage->fn, value)->bits : 0;
}

// Whether the instruction needs no code at all.
static inline bool storage_omits(const Storage *storage, const Inst *inst) {
  return inst->op == OP_NOP || inst->op == OP_UNDEF || inst->op == OP_FAULT ||
         (inst->dest != NONE && storage->slot[inst->dest] == NONE);
}

#endif
