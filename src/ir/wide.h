// Integer constants of up to 128 bits. One of over 64 is a literal, known by its digits.
#ifndef IR_WIDE_H
#define IR_WIDE_H

#include "ir/value.h"

__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 UnsignedWide;

enum { WIDEST_CONSTANT = 128 };

static inline UnsignedWide wide_low_bits(UnsignedWide bits, uint32_t width) {
  return bits << (WIDEST_CONSTANT - width) >> (WIDEST_CONSTANT - width);
}
static inline Wide wide_sign_extend(UnsignedWide bits, uint32_t width) {
  return (Wide)(bits << (WIDEST_CONSTANT - width)) >> (WIDEST_CONSTANT - width);
}

bool wide_literal_bits(const Function *fn, ValueId literal, UnsignedWide *bits);

// Whether it is a VALUE_CONSTANT or such a literal. `bits` are as in Value.
static inline bool value_wide_bits(const Function *fn, ValueId id, UnsignedWide *bits) {
  const Value *value = value_at(fn, id);
  *bits = value->bits;
  return value->kind == VALUE_CONSTANT ||
         (value->kind == VALUE_LITERAL && wide_literal_bits(fn, id, bits));
}

// As value_constant, for an integer type of up to 128 bits.
ValueId value_wide_constant(Function *fn, TypeId type, UnsignedWide bits);

#endif
