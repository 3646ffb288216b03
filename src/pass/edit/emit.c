#include "pass/edit/emit.h"
#include "ir/fold.h"

InstId emit_inst(Emitter at, Opcode op, TypeId type, const ValueId *args, uint32_t arg_count) {
  InstId id = inst_emit(at.fn, at.before, op, type, NONE, args, arg_count);
  inst_at(at.fn, id)->syntax = inst_at(at.fn, at.before)->syntax;
  inst_at(at.fn, id)->flags = FLAG_MOVED;
  return id;
}

ValueId emit_value(Emitter at, Opcode op, TypeId type, const ValueId *args, uint32_t arg_count) {
  InstId id = emit_inst(at, op, type, args, arg_count);
  ValueId folded = fold_operation(at.fn, inst_at(at.fn, id), args);
  if (folded == NONE) return inst_at(at.fn, id)->dest;
  inst_remove(at.fn, id);
  return folded;
}

ValueId emit_with_constant(Emitter at, Opcode op, ValueId value, uint64_t bits) {
  TypeId type = value_at(at.fn, value)->type;
  return emit_value(at, op, type, ARGS(value, value_wide_constant(at.fn, type, bits)));
}

ValueId emit_resized(Emitter at, ValueId value, TypeId type, Opcode extension) {
  uint32_t from = value_type(at.fn, value)->bits, to = function_type_at(at.fn, type)->bits;
  return from == to ? value : emit_value(at, from < to ? extension : OP_TRUNC, type, &value, 1);
}

static ValueId name_result(Function *fn, InstId id, NameId name) {
  ValueId result = inst_at(fn, id)->dest;
  value_at(fn, result)->name = name;
  return result;
}

ValueId emit_binary(Emitter at, Opcode op, ValueId a, ValueId b, NameId name) {
  return name_result(at.fn, emit_inst(at, op, value_at(at.fn, a)->type, ARGS(a, b)), name);
}

ValueId emit_comparison(Emitter at, Predicate predicate, ValueId a, ValueId b, NameId name) {
  Opcode op = value_type(at.fn, a)->kind == KIND_FLOAT ? OP_FCMP : OP_ICMP;
  InstId id = emit_inst(at, op, TYPE_BOOL, ARGS(a, b));
  inst_at(at.fn, id)->detail = predicate;
  return name_result(at.fn, id, name);
}
