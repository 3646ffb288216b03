#include "ir/wide.h"

bool wide_literal_bits(const Function *fn, ValueId literal, UnsignedWide *bits) {
  const Type *type = value_type(fn, literal);
  if (type->kind != KIND_INTEGER || type->bits > WIDEST_CONSTANT) return false;
  *bits = 0;
  if (value_at(fn, literal)->flags & VALUE_ALL_ZEROS) return true;
  Str text = name_text(fn, value_at(fn, literal)->literal);
  bool is_negative = *text.at == '-';
  for (size_t i = is_negative; i < text.length; i++) {
    if (text.at[i] < '0' || text.at[i] > '9') return false;
    *bits = *bits * 10 + (unsigned)(text.at[i] - '0');
  }
  *bits = wide_low_bits(is_negative ? -*bits : *bits, type->bits);
  return true;
}

ValueId value_wide_constant(Function *fn, TypeId type, UnsignedWide bits) {
  uint32_t width = function_type_at(fn, type)->bits;
  if (width <= 64) return value_constant(fn, type, (uint64_t)bits);
  Wide number = wide_sign_extend(bits, width);
  UnsignedWide rest = number < 0 ? -(UnsignedWide)number : (UnsignedWide)number;
  char text[40], *end = text + sizeof text, *first = end;
  do *--first = (char)('0' + (unsigned)(rest % 10));
  while (rest /= 10);
  if (number < 0) *--first = '-';
  ValueId id = value_literal(fn, type, str_between(first, end));
  value_at(fn, id)->flags = number ? 0 : VALUE_ALL_ZEROS;
  return id;
}
