#include "ir/call.h"
#include "ir/cfg.h"
#include "pass/edit/emit.h"
#include "target/bril/lowering.h"

BlockId cursor_new_block(Cursor *at, NameId name, Opcode end) {
  BlockId block = block_new(at->fn, at->fn->last_block, name);
  at->before = inst_new(at->fn, end, NONE, NULL, 0);
  inst_append(at->fn, block, at->before);
  return block;
}

void cursor_set_operand(const Cursor *at, ValueId value) {
  inst_rewrite(at->fn, at->before, inst_at(at->fn, at->before)->op, &value, 1);
}

ValueId put_number(const Cursor *at, TypeId type, uint64_t bits) {
  return value_constant(at->fn, type, bits);
}

ValueId put_operation(const Cursor *at, Opcode op, TypeId type, const ValueId *args,
                      uint32_t count) {
  return inst_at(at->fn, inst_emit(at->fn, at->before, op, type, NONE, args, count))->dest;
}

ValueId put_comparison(const Cursor *at, Predicate predicate, ValueId a, ValueId b) {
  return emit_comparison((Emitter){at->fn, at->before}, predicate, a, b, NONE);
}

ValueId put_call(const Cursor *at, SymbolId callee, const ValueId *args, uint32_t count) {
  Function *fn = at->fn;
  ArenaMark mark = arena_mark(at->scratch);
  ValueId *operands = NEW_ARRAY(at->scratch, ValueId, count + 1);
  operands[0] = value_symbol(fn, TYPE_PTR, callee);
  for (uint32_t i = 0; i < count; i++) operands[i + 1] = args[i];
  TypeId result = function_type_at(fn, symbol_at(fn->module, callee)->signature)->element;
  InstId call = call_emit(fn, at->before, result, NONE, operands, count + 1);
  arena_release(at->scratch, mark);
  return inst_at(fn, call)->dest;
}

ValueId put_support(const Cursor *at, Support callee, const ValueId *args, uint32_t count) {
  return put_call(at, at->lowering->support[callee], args, count);
}

void put_fault(const Cursor *at, Fault fault, Site site, ValueId detail) {
  ValueId zero = put_number(at, TYPE_I64, 0);
  put_support(at, SUPPORT_FAIL,
              ARGS(put_number(at, TYPE_I32, fault), put_number(at, TYPE_I32, site),
                   detail != NONE ? detail : zero, zero));
}

ValueId put_to_word(const Cursor *at, ValueId value) {
  TypeId type = value_at(at->fn, value)->type;
  if (type == TYPE_I64) return value;
  return put_operation(at, type == TYPE_F64 ? OP_BITCAST : OP_ZEXT, TYPE_I64, &value, 1);
}

ValueId put_from_word(const Cursor *at, ValueId word, TypeId type) {
  if (type == TYPE_I64) return word;
  return put_operation(at, type == TYPE_F64 ? OP_BITCAST : OP_TRUNC, type, &word, 1);
}
