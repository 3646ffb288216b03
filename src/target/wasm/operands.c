// The machine values that stand for operands: extended integers, constants and addresses.
#include "target/wasm/selector.h"

// A constant that is longer than this is kept in a local while a block uses it.
enum { SHORT_CONSTANT_BITS = 28, MOST_FOLDED_STEPS = 8 };

ValueId emit_machine(Selector *s, MachineInst inst, Effects effects, TypeId type,
                     const ValueId *args, uint32_t count) {
  Coder *coder = s->coder;
  Inst *made = inst_at(s->fn, inst_emit(s->fn, s->before, OP_OPAQUE, type, NONE, args, count));
  made->effects = effects;
  made->detail = coder->machine.count;
  vec_push(coder->arena, &coder->machine, inst);
  return made->dest;
}

ValueId emit_plain(Selector *s, WasmOp op, TypeId type, const ValueId *args, uint32_t count) {
  return emit_machine(s, (MachineInst){.op = op, .symbol = NONE}, 0, type, args, count);
}

WasmOp op_for_type(WasmOp op, TypeId type) {
  if (type == TYPE_I64)
    return op + (op >= W_I32_CLZ ? W_I64_CLZ - W_I32_CLZ : W_I64_EQZ - W_I32_EQZ);
  if (type == TYPE_F64) return op + (op >= W_F32_ABS ? W_F64_ABS - W_F32_ABS : W_F64_EQ - W_F32_EQ);
  return op;
}

static ValueId extend(Selector *s, ValueId value, uint32_t width, Fill fill) {
  TypeId type = width > 32 ? TYPE_I64 : TYPE_I32;
  if (fill == FILL_ZEROS)
    return emit_plain(s, op_for_type(W_I32_AND, type), type,
                      ARGS(value, value_constant(s->fn, type, low_bits(UINT64_MAX, width))));
  if (s->coder->target->extends_signs && (width == 8 || width == 16))
    return emit_plain(s, width == 8 ? W_I32_EXTEND8_S : W_I32_EXTEND16_S, type, &value, 1);
  ValueId spare = value_constant(s->fn, type, (width > 32 ? 64 : 32) - width);
  value = emit_plain(s, op_for_type(W_I32_SHL, type), type, ARGS(value, spare));
  return emit_plain(s, op_for_type(W_I32_SHR_S, type), type, ARGS(value, spare));
}

static ValueId constant(Selector *s, ValueId value, Fill fill) {
  TypeId type = held_type(s, value);
  uint64_t bits = value_is_constant(s->fn, value) ? value_at(s->fn, value)->bits : 0;
  if (fill == FILL_SIGN) bits = (uint64_t)sign_extend(bits, integer_width(s->fn, value));
  MachineInst inst = constant_inst(s->fn->module, type, bits);
  bool is_short = type < TYPE_F32 &&
                  sign_extend((uint64_t)inst.immediate, SHORT_CONSTANT_BITS) == inst.immediate;
  return is_short ? value_constant(s->fn, type, bits) : emit_machine(s, inst, 0, type, NULL, 0);
}

static const Inst *constant_step(const Function *fn, ValueId pointer) {
  const Inst *def = value_def(fn, pointer);
  return def && def->op == OP_GEP && value_is_constant(fn, inst_arg(def, 1)) ? def : NULL;
}

// Takes constants off an address, modulo 2^32.
static ValueId address_root(const Function *fn, ValueId pointer, int32_t *offset) {
  uint32_t sum = 0;
  const Inst *step;
  for (unsigned i = 0; i < MOST_FOLDED_STEPS && (step = constant_step(fn, pointer)); i++) {
    sum += (uint32_t)value_at(fn, inst_arg(step, 1))->bits;
    pointer = inst_arg(step, 0);
  }
  *offset = (int32_t)sum;
  return pointer;
}

static bool is_data_symbol(const Function *fn, ValueId value) {
  return value_at(fn, value)->kind == VALUE_SYMBOL &&
         !function_behind(fn->module, value_at(fn, value)->symbol);
}

bool is_fixed_address(const Function *fn, ValueId pointer) {
  int32_t offset;
  ValueId root = address_root(fn, pointer, &offset);
  const Inst *def = value_def(fn, root);
  return is_data_symbol(fn, root) ||
         (def && def->op == OP_ALLOCA && def->block == NONE && def->flags & FLAG_PINNED);
}

static ValueId fixed_address(Selector *s, ValueId pointer) {
  int32_t offset;
  ValueId root = address_root(s->fn, pointer, &offset);
  const Value *value = value_at(s->fn, root);
  if (value->kind == VALUE_SYMBOL)
    return emit_machine(s, (MachineInst){W_I32_CONST, 0, value->symbol, offset}, 0, TYPE_I32, NULL,
                        0);
  ValueId frame = s->held[root];
  return offset ? emit_plain(s, W_I32_ADD, TYPE_I32, ARGS(frame, constant_i32(s, offset))) : frame;
}

ValueId machine_operand(Selector *s, ValueId value, Fill fill) {
  Function *fn = s->fn;
  if (fill && !is_narrow(fn, value)) fill = FILL_ANY;
  ValueId held = s->held[value];
  if (held != NONE && (!fill || s->fills[value] & fill)) return held;
  ValueId *recent = &s->recent[value][fill];
  if (*recent != NONE && (!value_is_local(fn, *recent) || value_block(fn, *recent) == s->block))
    return *recent;
  if (held != NONE) return *recent = extend(s, held, integer_width(fn, value), fill);
  bool is_address = value_is_local(fn, value) || value_at(fn, value)->kind == VALUE_SYMBOL;
  return *recent = is_address ? fixed_address(s, value) : constant(s, value, fill);
}

Fill cheapest_fill(const Selector *s, ValueId a, ValueId b) {
  Fill first = s->held[a] != NONE ? s->fills[a] : FILL_BOTH,
       second = s->held[b] != NONE ? s->fills[b] : FILL_BOTH;
  return (first & second) == FILL_SIGN ? FILL_SIGN : FILL_ZEROS;
}

ValueId machine_condition(Selector *s, ValueId value, bool *is_negated) {
  const Function *fn = s->fn;
  *is_negated = false;
  for (unsigned i = 0; i < MOST_FOLDED_STEPS; i++) {
    const Inst *def = value_def(fn, value);
    if (!def || def->arg_count != 2) break;
    ValueId left = inst_arg(def, 0), right = inst_arg(def, 1);
    bool is_equality =
        def->op == OP_ICMP && (def->detail == IF_EQUAL || def->detail == IF_NOT_EQUAL);
    bool is_zero_test = is_equality && value_equals(fn, right, 0) && held_type(s, left) == TYPE_I32;
    bool is_not = def->op == OP_XOR && integer_width(fn, value) == 1 && value_equals(fn, right, 1);
    if (!is_zero_test && !is_not) break;
    *is_negated ^= is_not || def->detail == IF_EQUAL;
    value = left;
  }
  return machine_operand(s, value, cheapest_fill(s, value, value));
}

static bool take_symbol(const Function *fn, ValueId pointer, MachineInst *access) {
  int32_t offset;
  ValueId root = address_root(fn, pointer, &offset);
  if (!is_data_symbol(fn, root) || offset < 0 || access->immediate + offset > INT32_MAX)
    return false;
  access->symbol = value_at(fn, root)->symbol;
  access->immediate += offset;
  return true;
}

ValueId access_operand(Selector *s, ValueId pointer, MachineInst *access) {
  const Function *fn = s->fn;
  for (unsigned i = 0; i < MOST_FOLDED_STEPS; i++) {
    if (take_symbol(fn, pointer, access)) return constant_i32(s, 0);
    const Inst *def = value_def(fn, pointer);
    if (!def || def->op != OP_GEP || !(def->flags & FLAG_NUW)) break;
    ValueId base = inst_arg(def, 0), offset = inst_arg(def, 1);
    if (!value_is_constant(fn, offset)) {
      if (take_symbol(fn, base, access)) pointer = offset;
      break;
    }
    if (access->immediate + (int64_t)value_at(fn, offset)->bits > INT32_MAX) break;
    access->immediate += (int64_t)value_at(fn, offset)->bits;
    pointer = base;
  }
  return machine_operand(s, pointer, FILL_ANY);
}
