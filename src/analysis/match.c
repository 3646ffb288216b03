#include "analysis/match.h"

Offset split_offset(Function *fn, ValueId value) {
  ValueId a, b;
  if ((is_made_by(fn, value, OP_ADD, &a, &b) || is_made_by(fn, value, OP_PTRADD, &a, &b)) &&
      value_is_constant(fn, b))
    return (Offset){a, (uint64_t)value_signed(fn, b)};
  if (is_made_by(fn, value, OP_SUB, &a, &b) && value_is_constant(fn, b))
    return (Offset){a, -(uint64_t)value_signed(fn, b)};
  return (Offset){value, 0};
}

ValueId negated_value(Function *fn, ValueId value) {
  ValueId a, b;
  if (value_at(fn, value)->type != TYPE_BOOL) return NONE;
  if (is_made_by(fn, value, OP_NOT, &a, &b)) return a;
  return is_made_by(fn, value, OP_XOR, &a, &b) && is_all_ones(fn, b) ? a : NONE;
}

bool is_logical(Function *fn, ValueId value, Opcode op, ValueId *a, ValueId *b) {
  if (!is_made_by(fn, value, OP_SELECT, a, b)) return is_made_by(fn, value, op, a, b);
  ValueId settled = *b;
  *b = value_resolve(fn, inst_arg(value_def(fn, value), 1));
  if (op == OP_OR) SWAP(ValueId, settled, *b);
  return value_equals(fn, settled, op == OP_OR);
}
