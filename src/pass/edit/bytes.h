// Code that treats a value as the bytes which a store of it would write.
#ifndef PASS_EDIT_BYTES_H
#define PASS_EDIT_BYTES_H

#include "analysis/address.h"
#include "pass/edit/emit.h"

// For Pass.suits. A select of a variable that is unset would be a fault.
static inline bool has_select(const Module *module) {
  const Language *language = module->language;
  return language->missing_value != VALUE_UNSET && language->has_operation(OP_SELECT, 0, TYPE_BOOL);
}

// In memory and in a vector, poison keeps to its own bytes, but in an integer it spoils all. So a
// value is frozen before it shares an integer with bytes that may be read without it.
ValueId emit_frozen(Emitter at, ValueId value);

// The integer type of 1, 2, 4 or 8 bytes; else NONE.
TypeId integer_of_size(uint64_t bytes);
// The integer type of at most 64 bits that holds just the bytes of this type, or NONE.
TypeId integer_twin(const Function *fn, TypeId id);
// The same, but an integer of up to 128 bits is also its own.
TypeId integer_view(const Function *fn, TypeId id);
// Whether emit_reinterpret can turn the one into the other.
bool can_reinterpret(const Function *fn, TypeId from, TypeId to);
ValueId emit_reinterpret(Emitter at, ValueId value, TypeId type);

// `length` bytes that start at `from` in one value and at `to` in another.
typedef struct {
  uint32_t from, to, length;
} ByteMove;

// A value of the integer `type`: `rest` (NONE for zeros) with some bytes of `source` in it. The
// types of both must have integer twins; or one has only a view, and the bytes are all of the
// other.
ValueId emit_move_bytes(Emitter at, ValueId source, ByteMove move, TypeId type, ValueId rest);
// A value whose bytes are all `byte`. Unless that is 0, the type must have an integer twin.
ValueId emit_filled(Emitter at, uint8_t byte, TypeId type);

// A pointer to bytes, moved on by so many within its object.
ValueId emit_byte_offset(Emitter at, ValueId pointer, uint32_t offset);
// Only for opaque pointers of the usual widths.
bool can_emit_address(const Function *fn, const Address *address);
ValueId emit_address(Emitter at, const Address *address);

// The type of a pointer like `model` that can load and store an `element`.
TypeId pointer_type_for(Function *fn, Arena *scratch, TypeId model, TypeId element);

#endif
