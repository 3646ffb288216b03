// The builder itself: its position, blocks, variables, and the making of an instruction.
#include "api/builder.h"
#include "ir/verify.h"

sl_builder sl_builder_at_end(sl_function *function, sl_block block) {
  sl_builder builder = {function, block, NONE, SL_OK};
  if (has_block(function, block)) return builder;
  Trap trap;
  if (EDIT_BEGIN(function, &trap)) require_block(function, block);
  builder.status = edit_end(function, &trap);
  return builder;
}

sl_builder sl_builder_before(sl_function *function, sl_inst inst) {
  sl_builder builder = {function, sl_inst_block(function, inst), inst, SL_OK};
  if (has_inst(function, inst)) return builder;
  Trap trap;
  if (EDIT_BEGIN(function, &trap)) require_inst(function, inst);
  builder.status = edit_end(function, &trap);
  return builder;
}

void require_position(const sl_builder *builder) {
  const Function *fn = builder->function;
  require_block(fn, builder->block);
  if (builder->before == NONE) {
    if (block_is_finished(fn, builder->block))
      refuse(fn, "the block already ends in a terminator, `%s`; go on in a new one",
             opcode_name(block_terminator(fn, builder->block)->op));
    return;
  }
  require_place(fn, builder->before);
  if (inst_at(fn, builder->before)->block != builder->block)
    refuse(fn, "instruction %u is not in block %u", builder->before, builder->block);
}

InstId builder_make(Function *fn, Arena *scratch, Blueprint blueprint) {
  ValueId dest = NONE;
  if (blueprint.type != TYPE_VOID)
    dest = value_new_variable(fn, blueprint.type, new_name(fn, blueprint.name));
  InstId id =
      inst_new(fn, blueprint.op, dest, blueprint.operands, (uint32_t)MIN(blueprint.count, NONE));
  Inst *inst = inst_at(fn, id);
  inst->detail = blueprint.detail;
  inst->origin = function_current_place(fn);
  if (LIKELY(inst_verify_types(fn, scratch, id))) return id;
  fn->insts.count--;
  fn->values.count -= dest != NONE;
  trap_raise(fn->module->context, SL_ERROR_ARGUMENT);
}

InstId builder_place(const sl_builder *builder, InstId id) {
  Function *fn = builder->function;
  edit_touch(fn);
  if (builder->before == NONE) {
    inst_append(fn, builder->block, id);
    return id;
  }
  Inst *inst = inst_at(fn, id);
  if (inst->origin == NONE) inst->origin = inst_at(fn, builder->before)->origin;
  inst_insert_before(fn, builder->before, id);
  return id;
}

ValueId builder_add(const sl_builder *builder, Arena *scratch, Blueprint blueprint) {
  require_position(builder);
  InstId id = builder_place(builder, builder_make(builder->function, scratch, blueprint));
  return inst_at(builder->function, id)->dest;
}

static void set_line(Function *fn, const char *file, uint32_t line, uint32_t column) {
  require_typed(fn->module, "source lines");
  if (!file || !line) refuse(fn, "a place needs a file, and lines count from 1");
  function_set_place(fn, file, line, column);
}

void sl_build_line(sl_builder *builder, const char *file, uint32_t line, uint32_t column) {
  BUILD_STEP(builder, set_line(fn, file, line, column));
}

static BlockId add_block(Function *fn, const char *label) {
  NameId name = new_name(fn, label);
  edit_touch(fn);
  return block_new(fn, fn->last_block, name);
}

sl_block sl_build_block(sl_builder *builder, const char *label) {
  BUILD(builder, add_block(fn, label));
}

// A typed function leaves SSA form for as long as it has variables.
static void allow_variables(Function *fn) {
  if (!is_typed(fn->module)) {
    require_form(fn, false);
    return;
  }
  function_apply_replacements(fn);
  edit_touch(fn);
  fn->flags &= ~FUNCTION_SSA;
}

static ValueId add_variable(Function *fn, TypeId type, const char *name) {
  require_type(fn->module, type);
  NameId id = new_name(fn, name);
  allow_variables(fn);
  return value_new_variable(fn, type, id);
}

sl_value sl_build_variable(sl_builder *builder, sl_type type, const char *name) {
  BUILD(builder, add_variable(fn, type, name));
}

static ValueId add_assignment(const sl_builder *builder, ValueId variable, ValueId value) {
  Function *fn = builder->function;
  require_position(builder);
  variable = require_value(fn, variable);
  if (!value_is_local(fn, variable)) refuse(fn, "a constant cannot be assigned");
  value = require_value_of_type(fn, value, value_at(fn, variable)->type, "the assigned value");
  allow_variables(fn);
  bool is_const = !is_typed(fn->module) && value_is_constant(fn, value);
  InstId id = inst_new(fn, is_const ? OP_CONST : OP_COPY, variable, &value, 1);
  inst_at(fn, id)->origin = function_current_place(fn);
  builder_place(builder, id);
  return variable;
}

sl_value sl_build_assign(sl_builder *builder, sl_value variable, sl_value value) {
  TRY_QUICKLY(quick_assign(builder, variable, value));
  BUILD(builder, add_assignment(builder, variable, value));
}

static InstId add_phi(Function *fn, BlockId block, TypeId type, const char *name) {
  if (!is_typed(fn->module)) require_form(fn, true);
  require_block(fn, block);
  require_type(fn->module, type);
  ValueId dest = value_new_variable(fn, type, new_name(fn, name));
  edit_touch(fn);
  return phi_new(fn, block, dest, value_missing(fn, type));
}

sl_inst sl_build_phi(sl_builder *builder, sl_type type, const char *name) {
  BUILD(builder, add_phi(fn, builder->block, type, name));
}
