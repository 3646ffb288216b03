// Recognising what a value in SSA form is made of.
#ifndef ANALYSIS_MATCH_H
#define ANALYSIS_MATCH_H

#include "ir/value.h"

// The two operands of the instruction that defines `value`, if it has the opcode.
static inline bool is_made_by(Function *fn, ValueId value, Opcode op, ValueId *a, ValueId *b) {
  const Inst *def = value_def(fn, value);
  if (!def || def->op != op) return false;
  *a = value_resolve(fn, inst_arg(def, 0));
  *b = value_resolve(fn, inst_arg(def, def->arg_count - 1));
  return true;
}

static inline bool is_all_ones(const Function *fn, ValueId value) {
  return value_is_constant(fn, value) && value_signed(fn, value) == -1;
}

// Whether the operation is a linear function of its operands, when this many of them vary.
static inline bool is_linear(Opcode op, unsigned varying) {
  return op == OP_ADD || op == OP_SUB || op == OP_PTRADD || (op == OP_MUL && varying < 2);
}

// A value seen as another plus a constant, which wraps.
typedef struct {
  ValueId base;
  uint64_t offset;
} Offset;

// Looks through one add, sub or ptradd of a constant. Any other value is itself plus 0.
Offset split_offset(Function *fn, ValueId value);

// Whether a boolean is the `and` or the `or` of two others, perhaps written as a select.
bool is_logical(Function *fn, ValueId value, Opcode op, ValueId *a, ValueId *b);

// The value whose logical negation this is, or NONE.
ValueId negated_value(Function *fn, ValueId value);

#endif
