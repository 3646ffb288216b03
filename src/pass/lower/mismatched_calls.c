// C may call a function through another type, but a WebAssembly call must fit exactly. As in LLVM,
// spare arguments are dropped, missing ones are undefined, and values of one size keep their bits.
// Any other call traps when it is reached.
#include "ir/call.h"
#include "pass/lower/lowering.h"

static TypeId held_in(const Lowering *l, TypeId type) { return register_type(l->fn->module, type); }

static bool fits(const Lowering *l, const FlatSignature *wanted) {
  const Inst *call = inst_at(l->fn, l->before);
  bool is_same = call->arg_count - 1U == wanted->params.count &&
                 held_in(l, current_type(l)) == held_in(l, wanted->result);
  for (uint32_t i = 0; is_same && i < wanted->params.count; i++)
    is_same = held_in(l, type_id(l, inst_arg(call, i + 1))) == held_in(l, wanted->params.at[i]);
  return is_same;
}

static bool can_convert(const Lowering *l, TypeId from, TypeId to) {
  return from == TYPE_VOID || to == TYPE_VOID ||
         described(l, held_in(l, from))->bits == described(l, held_in(l, to))->bits;
}

// `value` may be NONE.
static ValueId convert(Lowering *l, ValueId value, TypeId type) {
  if (value == NONE) return value_undefined(l->fn, type, VALUE_UNDEF);
  if (type_id(l, value) == type) return value;
  TypeId number = integer_type(l, type_width(described(l, type)));
  return make_from_bits(l, make_resize(l, OP_ZEXT, make_bits(l, value), number), type);
}

static ValueId call_as(Lowering *l, const FlatSignature *wanted) {
  uint32_t given = inst_at(l->fn, l->before)->arg_count - 1, count = wanted->params.count;
  bool can_call = can_convert(l, wanted->result, current_type(l));
  for (uint32_t i = 0; i < MIN(given, count); i++)
    can_call &= can_convert(l, type_id(l, current_arg(l, i + 1)), wanted->params.at[i]);
  if (!can_call) {
    intrinsic_emit(l->fn, l->scratch, l->before, INTRINSIC_TRAP, NONE, NULL, 0);
    return NONE;
  }
  ValueId *args = NEW_ARRAY(l->scratch, ValueId, count + 1);
  args[0] = current_arg(l, 0);
  for (uint32_t i = 0; i < count; i++)
    args[i + 1] = convert(l, i < given ? current_arg(l, i + 1) : NONE, wanted->params.at[i]);
  InstId id = inst_emit(l->fn, l->before, OP_CALL, wanted->result, NONE, args, count + 1);
  return inst_at(l->fn, id)->dest;
}

void match_calls(Lowering *l) {
  Function *fn = l->fn;
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      if (inst_at(fn, id)->op != OP_CALL) continue;
      l->before = id;
      const Value *callee = value_at(fn, current_arg(l, 0));
      const Symbol *function =
          callee->kind == VALUE_SYMBOL ? function_behind(fn->module, callee->symbol) : NULL;
      if (!function || function->intrinsic) continue;
      FlatSignature wanted = signature_flattened(fn->module, l->scratch, &function->row->signature);
      if (fits(l, &wanted)) continue;
      ValueId result = call_as(l, &wanted);
      replace_current(l, current_type(l) != TYPE_VOID ? convert(l, result, current_type(l)) : NONE);
    }
}
