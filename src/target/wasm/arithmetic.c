// Machine instructions for arithmetic, comparisons and casts.
#include "target/wasm/selector.h"

static const uint8_t binary_ops[OPCODE_COUNT] = {
    [OP_ADD] = W_I32_ADD,    [OP_SUB] = W_I32_SUB,    [OP_MUL] = W_I32_MUL,
    [OP_SDIV] = W_I32_DIV_S, [OP_UDIV] = W_I32_DIV_U, [OP_SREM] = W_I32_REM_S,
    [OP_UREM] = W_I32_REM_U, [OP_AND] = W_I32_AND,    [OP_OR] = W_I32_OR,
    [OP_XOR] = W_I32_XOR,    [OP_SHL] = W_I32_SHL,    [OP_LSHR] = W_I32_SHR_U,
    [OP_ASHR] = W_I32_SHR_S, [OP_FADD] = W_F32_ADD,   [OP_FSUB] = W_F32_SUB,
    [OP_FMUL] = W_F32_MUL,   [OP_FDIV] = W_F32_DIV,   [OP_GEP] = W_I32_ADD};

// The machine reads only the low bits of an amount, which spares a mask.
static ValueId shift_amount(Selector *s, ValueId amount) {
  uint32_t width = integer_width(s->fn, amount);
  uint64_t mask = width > 32 ? 63 : 31;
  const Inst *def = value_def(s->fn, amount);
  if (width > 6 && def && def->op == OP_AND && value_equals(s->fn, inst_arg(def, 1), mask))
    amount = inst_arg(def, 0);
  return machine_operand(s, amount, width > 6 ? FILL_ANY : FILL_ZEROS);
}

static ValueId binary(Selector *s, const Inst *inst) {
  ValueId a = inst_arg(inst, 0), b = inst_arg(inst, 1);
  TypeId type = held_type(s, inst->dest);
  if (inst->op == OP_XOR && value_at(s->fn, a)->type == TYPE_BOOL && value_equals(s->fn, b, 1) &&
      s->fills[inst->dest] & FILL_ZEROS)
    return emit_plain(s, W_I32_EQZ, type, ARGS(machine_operand(s, a, FILL_ZEROS)));
  Fill fill = fill_needed(inst);
  bool shifts = inst->op >= OP_SHL && inst->op <= OP_ASHR;
  a = machine_operand(s, a, fill);
  b = shifts ? shift_amount(s, b) : machine_operand(s, b, fill);
  return emit_plain(s, op_for_type(binary_ops[inst->op], type), type, ARGS(a, b));
}

static ValueId compare_integers(Selector *s, const Inst *inst) {
  static const uint8_t ops[] = {[IF_EQUAL] = W_I32_EQ,     [IF_NOT_EQUAL] = W_I32_NE,
                                [IF_LESS] = W_I32_LT_S,    [IF_LESS | IF_EQUAL] = W_I32_LE_S,
                                [IF_GREATER] = W_I32_GT_S, [IF_GREATER | IF_EQUAL] = W_I32_GE_S};
  ValueId a = inst_arg(inst, 0), b = inst_arg(inst, 1);
  TypeId type = held_type(s, a);
  // Either extension keeps the unsigned order.
  Fill fill = fill_needed(inst) == FILL_SIGN ? FILL_SIGN : cheapest_fill(s, a, b);
  a = machine_operand(s, a, fill);
  if (inst->detail == IF_EQUAL && value_equals(s->fn, b, 0))
    return emit_plain(s, op_for_type(W_I32_EQZ, type), TYPE_I32, &a, 1);
  WasmOp op =
      ops[inst->detail & ~AS_UNSIGNED] + (inst->detail & AS_UNSIGNED ? W_I32_LT_U - W_I32_LT_S : 0);
  return emit_plain(s, op_for_type(op, type), TYPE_I32, ARGS(a, machine_operand(s, b, fill)));
}

static ValueId float_test(Selector *s, WasmOp op, ValueId a, ValueId b) {
  return emit_plain(s, op_for_type(op, value_at(s->fn, a)->type), TYPE_I32, ARGS(a, b));
}

static ValueId compare_floats(Selector *s, const Inst *inst) {
  static const uint8_t ops[] = {[IF_EQUAL] = W_F32_EQ,
                                [IF_LESS] = W_F32_LT,
                                [IF_LESS | IF_EQUAL] = W_F32_LE,
                                [IF_GREATER] = W_F32_GT,
                                [IF_GREATER | IF_EQUAL] = W_F32_GE};
  ValueId a = machine_operand(s, inst_arg(inst, 0), FILL_ANY),
          b = machine_operand(s, inst_arg(inst, 1), FILL_ANY);
  bool is_negated = inst->detail & IF_UNORDERED;
  Predicate ordered = is_negated ? predicate_negated(OP_FCMP, inst->detail) : inst->detail;
  if (ordered == IF_EQUAL && is_negated) return float_test(s, W_F32_NE, a, b);
  ValueId result;
  if (!ordered) {
    result = constant_i32(s, 0);
  } else if (ordered == IF_NOT_EQUAL) {
    result = float_test(s, W_F32_LT, a, b);
    result = emit_plain(s, W_I32_OR, TYPE_I32, ARGS(result, float_test(s, W_F32_GT, a, b)));
  } else if (ordered == (IF_NOT_EQUAL | IF_EQUAL)) {
    result = float_test(s, W_F32_EQ, a, a);
    if (a != b && !value_equals(s->fn, inst_arg(inst, 1), 0))
      result = emit_plain(s, W_I32_AND, TYPE_I32, ARGS(result, float_test(s, W_F32_EQ, b, b)));
  } else {
    result = float_test(s, ops[ordered], a, b);
  }
  return is_negated ? emit_plain(s, W_I32_EQZ, TYPE_I32, &result, 1) : result;
}

static bool is_comparison(const Selector *s, ValueId value) {
  const Inst *def = value_def(s->fn, value);
  return def && inst_is(def, TRAIT_COMPARISON);
}

static ValueId choose(Selector *s, const Inst *inst) {
  // Of && and ||. A comparison gives 0 or 1 even where it is poison.
  bool is_and = value_equals(s->fn, inst_arg(inst, 2), 0) && is_comparison(s, inst_arg(inst, 1));
  if (is_and ||
      (value_equals(s->fn, inst_arg(inst, 1), 1) && is_comparison(s, inst_arg(inst, 2)))) {
    ValueId first = machine_operand(s, inst_arg(inst, 0), FILL_ZEROS);
    ValueId second = machine_operand(s, inst_arg(inst, is_and ? 1 : 2), FILL_ZEROS);
    return emit_plain(s, is_and ? W_I32_AND : W_I32_OR, TYPE_I32, ARGS(first, second));
  }
  bool is_negated;
  ValueId if_true = machine_operand(s, inst_arg(inst, 1), FILL_ANY),
          if_false = machine_operand(s, inst_arg(inst, 2), FILL_ANY);
  ValueId test = machine_condition(s, inst_arg(inst, 0), &is_negated);
  if (is_negated) SWAP(ValueId, if_true, if_false);
  return emit_plain(s, W_SELECT, held_type(s, inst->dest), ARGS(if_true, if_false, test));
}

WasmOp truncation(TypeId to, TypeId from, bool is_signed, bool saturates) {
  WasmOp first = saturates ? (to == TYPE_I32 ? W_I32_TRUNC_SAT_F32_S : W_I64_TRUNC_SAT_F32_S)
                           : (to == TYPE_I32 ? W_I32_TRUNC_F32_S : W_I64_TRUNC_F32_S);
  return first + 2 * (from == TYPE_F64) + !is_signed;
}

static WasmOp conversion(const Selector *s, Opcode op, TypeId from, TypeId to) {
  switch (op) {
  case OP_FPTRUNC: return W_F32_DEMOTE_F64;
  case OP_FPEXT: return W_F64_PROMOTE_F32;
  case OP_FPTOSI:
  case OP_FPTOUI: return truncation(to, from, op == OP_FPTOSI, s->coder->target->saturates);
  case OP_SITOFP:
  case OP_UITOFP:
    return (to == TYPE_F32 ? W_F32_CONVERT_I32_S : W_F64_CONVERT_I32_S) + 2 * (from == TYPE_I64) +
           (op == OP_UITOFP);
  case OP_BITCAST: return W_I32_REINTERPRET_F32 + (to - TYPE_I32);
  case OP_SEXT: return W_I64_EXTEND_I32_S;
  default: return to == TYPE_I32 ? W_I32_WRAP_I64 : W_I64_EXTEND_I32_U;
  }
}

static ValueId cast(Selector *s, const Inst *inst) {
  TypeId from = held_type(s, inst_arg(inst, 0)), to = held_type(s, inst->dest);
  ValueId value = machine_operand(s, inst_arg(inst, 0), fill_needed(inst));
  return from == to ? value : emit_plain(s, conversion(s, inst->op, from, to), to, &value, 1);
}

ValueId select_expression(Selector *s, const Inst *inst) {
  TypeId type = held_type(s, inst->dest);
  switch (inst->op) {
  case OP_ICMP: return compare_integers(s, inst);
  case OP_FCMP: return compare_floats(s, inst);
  case OP_SELECT: return choose(s, inst);
  case OP_FNEG:
    return emit_plain(s, op_for_type(W_F32_NEG, type), type,
                      ARGS(machine_operand(s, inst_arg(inst, 0), FILL_ANY)));
  case OP_FREEZE: return machine_operand(s, inst_arg(inst, 0), FILL_ANY);
  default: break;
  }
  if (inst_is(inst, TRAIT_CAST)) return cast(s, inst);
  assert(binary_ops[inst->op]);
  return binary(s, inst);
}
