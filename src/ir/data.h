// The contents of globals, as bytes and addresses.
#ifndef IR_DATA_H
#define IR_DATA_H

#include "ir/value.h"

// A scalar's `bits`, as in Value, to and from its place in memory.
void data_store(const Module *module, uint8_t *bytes, TypeId type, uint64_t bits);
uint64_t data_load(const Module *module, const Data *data, uint64_t offset, TypeId type);

// The first relocation at `offset` or after it, or null.
const Relocation *data_relocation_from(const Data *data, uint64_t offset);
// The scalar of this type at this offset, or NONE.
ValueId data_value_at(Function *fn, const Data *data, uint64_t offset, TypeId type);

// The address of a private constant array of these values, which all have one scalar type. NONE if
// one of them is not fixed by the time of linking. Any thread may ask; equal tables are shared, and
// the output has those that are still used. The array's type is that of the symbol.
ValueId value_table(Function *fn, Arena *scratch, const ValueId *items, uint32_t count);
// The same for an array of these bytes and a zero.
SymbolId module_string(Module *module, Arena *scratch, Str bytes);

#endif
