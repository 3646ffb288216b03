// Pointer arithmetic, taken apart. Offsets and sizes count bytes, or whole cells for a pointer
// that counts in cells. Everything here needs SSA form.
#ifndef ANALYSIS_ADDRESS_H
#define ANALYSIS_ADDRESS_H

#include "ir/value.h"

// base + scale * index + offset
typedef struct {
  ValueId base;
  ValueId index; // or NONE
  int64_t scale, offset;
  uint8_t widening; // OP_SEXT or OP_ZEXT for an index that is narrower than a pointer; else 0
} Address;

// Such a pointer reaches only cells of its element type, and has no layout of its own.
static inline bool pointer_counts_cells(const Type *pointer) { return !pointer->alignment; }

// In place: copying a record that has just been filled in stalls the processor.
void address_find(Function *fn, ValueId pointer, Address *address);
static inline Address address_of(Function *fn, ValueId pointer) {
  Address address;
  address_find(fn, pointer, &address);
  return address;
}
// The address with these in place of its base and its index.
Address address_substitute(Function *fn, Address address, ValueId base, ValueId index);

// Whether the two differ by no more than their offsets.
static inline bool addresses_are_parallel(const Address *a, const Address *b) {
  return a->base == b->base && a->index == b->index && a->scale == b->scale &&
         a->widening == b->widening;
}

// Whether the instruction's result is its first operand plus a constant, which it then adds to
// `offset`.
bool steps_by_constant(Function *fn, const Inst *inst, int64_t *offset);

// The symbol that a constant points into, or NONE. Adds how far in to `offset`.
SymbolId global_behind(const Function *fn, Arena *scratch, ValueId constant, int64_t *offset);

// How many bytes a store of this type writes; 0 if that is not fixed.
uint64_t stored_bytes(const Function *fn, TypeId id);
// What a load gives or a store takes.
static inline ValueId access_value(const Inst *access) {
  return access->op == OP_LOAD ? access->dest : inst_arg(access, 1);
}
// How much a load or store touches; 0 if that is not fixed.
uint64_t access_size(const Function *fn, const Inst *access);
// The size of what an alloca or alloc makes; 0 if that is not fixed.
uint64_t allocation_size(Function *fn, const Inst *allocation);

// Whether `size` bytes there can be read for as long as its object is not freed.
bool address_is_valid(Function *fn, const Address *address, uint64_t size, uint32_t alignment);

#endif
