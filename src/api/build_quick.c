#include "api/build_quick.h"
#include "api/attachments.h"
#include "api/handles.h"

#define INLINED static inline __attribute__((always_inline))

// The builder's function, if it is typed, is being edited already, and has room for a value.
INLINED Function *open_function(const sl_builder *builder) {
  Function *fn = builder && builder->status == SL_OK ? builder->function : NULL;
  if (!fn || !has_function(fn) || !is_typed(fn->module) || callback_of(fn->module) != CALLBACK_NONE)
    return NULL;
  bool is_open = (fn->flags & (FUNCTION_UNVERIFIED | FUNCTION_UNREAD)) == FUNCTION_UNVERIFIED;
  return is_open && !fn->has_replacements && fn->values.count < fn->values.capacity ? fn : NULL;
}

// The same, if it also has these operands, and an instruction can go at the end of the block.
INLINED Function *open_block(const sl_builder *builder, ValueId first, ValueId second) {
  Function *fn = open_function(builder);
  if (!fn || builder->before != NONE || builder->block >= fn->blocks.count ||
      fn->insts.count == fn->insts.capacity || first >= fn->values.count ||
      second >= fn->values.count)
    return NULL;
  // A replacement that has been applied is still noted on the old value.
  if ((value_at(fn, first)->replacement & value_at(fn, second)->replacement) != NONE) return NULL;
  return block_is_removed(fn, builder->block) || block_is_finished(fn, builder->block) ? NULL : fn;
}

INLINED TypeId type_of(const Function *fn, ValueId value) { return value_at(fn, value)->type; }
INLINED bool is_integer(TypeId type) { return type >= TYPE_BOOL && type <= TYPE_I64; }
INLINED bool is_float(TypeId type) { return type == TYPE_F32 || type == TYPE_F64; }
// For use beside an address of TYPE_PTR, which shows that the module has that type.
INLINED bool is_scalar(TypeId type) { return type >= TYPE_BOOL && type <= TYPE_PTR; }

// `second` is NONE for one operand. Returns `dest`.
INLINED ValueId append(const sl_builder *builder, Opcode op, uint32_t detail, ValueId dest,
                       ValueId first, ValueId second) {
  Function *fn = builder->function;
  InstId id = fn->insts.count++;
  fn->insts.at[id] = (Inst){.op = op,
                            .effects = opcode_table[op].effects,
                            .arg_count = 1 + (second != NONE),
                            .inline_args = {first, second},
                            .dest = dest,
                            .detail = detail,
                            .origin = function_current_place(fn)};
  if (dest != NONE && value_at(fn, dest)->kind == VALUE_VARIABLE) value_at(fn, dest)->def = id;
  inst_append(fn, builder->block, id);
  fn->version++;
  return dest;
}

INLINED ValueId new_result(Function *fn, TypeId type) { return value_new_variable(fn, type, NONE); }

sl_value quick_integer(const sl_builder *builder, sl_type type, int64_t number) {
  Function *fn = open_function(builder);
  if (!fn || !is_integer(type) || type == TYPE_BOOL ||
      fn->constants.count >= fn->constants.capacity / 2)
    return NONE;
  return value_constant(fn, type, (uint64_t)number);
}

sl_value quick_binary(const sl_builder *builder, sl_op op, sl_value left, sl_value right) {
  Function *fn = open_block(builder, left, right);
  if (!fn) return NONE;
  TypeId type = type_of(fn, left);
  bool is_on_integers = op >= SL_OP_ADD && op <= SL_OP_ASHR && op != SL_OP_DIV && op != SL_OP_NOT;
  bool fits =
      is_on_integers ? is_integer(type) : op >= SL_OP_FADD && op <= SL_OP_FREM && is_float(type);
  if (!fits || type_of(fn, right) != type) return NONE;
  return append(builder, opcode_from_public(op), 0, new_result(fn, type), left, right);
}

sl_value quick_compare(const sl_builder *builder, unsigned outcomes, sl_value left,
                       sl_value right) {
  Function *fn = open_block(builder, left, right);
  if (!fn || !is_integer(type_of(fn, left)) || type_of(fn, right) != type_of(fn, left) ||
      !fn->module->language->has_operation(OP_ICMP, outcomes, TYPE_BOOL))
    return NONE;
  return append(builder, OP_ICMP, outcomes, new_result(fn, TYPE_BOOL), left, right);
}

sl_value quick_copy(const sl_builder *builder, sl_value value) {
  Function *fn = open_block(builder, value, value);
  if (!fn || fn->flags & FUNCTION_SSA) return NONE;
  return append(builder, OP_COPY, 0, new_result(fn, type_of(fn, value)), value, NONE);
}

sl_value quick_assign(const sl_builder *builder, sl_value variable, sl_value value) {
  Function *fn = open_block(builder, variable, value);
  if (!fn || fn->flags & FUNCTION_SSA || !value_is_local(fn, variable) ||
      type_of(fn, variable) != type_of(fn, value))
    return NONE;
  return append(builder, OP_COPY, 0, variable, value, NONE);
}

sl_value quick_element(const sl_builder *builder, sl_type element, sl_value address,
                       sl_value index) {
  Function *fn = open_block(builder, address, index);
  if (!fn || type_of(fn, address) != TYPE_PTR || !is_scalar(element) ||
      !is_integer(type_of(fn, index)))
    return NONE;
  return append(builder, OP_GEP, element, new_result(fn, TYPE_PTR), address, index);
}

sl_value quick_load(const sl_builder *builder, sl_type type, sl_value address) {
  Function *fn = open_block(builder, address, address);
  if (!fn || type_of(fn, address) != TYPE_PTR || !is_scalar(type)) return NONE;
  return append(builder, OP_LOAD, function_type_at(fn, type)->alignment, new_result(fn, type),
                address, NONE);
}

sl_inst quick_store(const sl_builder *builder, sl_value address, sl_value value) {
  Function *fn = open_block(builder, address, value);
  if (!fn || type_of(fn, address) != TYPE_PTR) return NONE;
  append(builder, OP_STORE, value_type(fn, value)->alignment, NONE, address, value);
  return fn->insts.count - 1;
}
