// Making modules, functions and instructions.
#include "api/attachments.h"
#include "api/edges.h"
#include "format/bril/bril.h"
#include "format/bril/types.h"
#include "support/utf8.h"
#include <math.h>

sl_status sl_module_new(sl_context *context, sl_module **module) {
  if (module) *module = NULL;
  if (!context || !module) return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    *module = module_new(context);
    (*module)->language = &bril_language;
    (*module)->format = SL_FORMAT_BRIL;
  }
  return trap_clear(&trap);
}

static void require_bril(const Module *module, const char *what) {
  if (module->format == SL_FORMAT_LLVM)
    fail(module->context, SL_ERROR_UNSUPPORTED, "%s can be made only in Bril", what);
}

static sl_status end_module_edit(Module *module, Trap *trap) {
  if (trap->status == SL_ERROR_MEMORY) module->broken = true;
  return trap_clear(trap);
}

static void require_room_to_nest(const Module *module, TypeId type) {
  for (unsigned depth = 1; (type = type_at(&module->types, type)->element) != NONE; depth++)
    if (depth == DEEPEST_TYPE)
      fail(module->context, SL_ERROR_LIMIT, "a type may nest at most %d deep", DEEPEST_TYPE);
}

sl_status sl_type_pointer(sl_module *module, sl_type element, sl_type *out) {
  if (!module || module->broken) return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    require_bril(module, "a pointer type");
    require_type(module, element);
    require_room_to_nest(module, element);
    TypeId type = type_pointer_to(&module->types, &trap.scratch, element);
    if (out) *out = type;
  }
  return end_module_edit(module, &trap);
}

static Function *add_function(Module *module, const char *name, TypeId return_type,
                              const sl_parameter *parameters, size_t count) {
  require_bril(module, "a function");
  Str text = require_name(module, name);
  if (sl_function_named(module, name))
    fail(module->context, SL_ERROR_ARGUMENT, "there is already a function @%s", name);
  if (return_type != TYPE_VOID) require_type(module, return_type);
  for (size_t i = 0; i < count; i++) {
    require_type(module, parameters[i].type);
    if (parameters[i].name) require_name(module, parameters[i].name);
  }
  SymbolId symbol = module_symbol(module, arena_copy_str(&module->arena, text));
  Function *fn = module_add_function(module, symbol, return_type);
  edit_touch(fn);
  for (size_t i = 0; i < count; i++)
    value_new_parameter(fn, parameters[i].type, new_name(fn, parameters[i].name));
  block_new(fn, NONE, NONE);
  return fn;
}

sl_status sl_function_new(sl_module *module, const char *name, sl_type return_type,
                          const sl_parameter *parameters, size_t count, sl_function **out) {
  if (out) *out = NULL;
  if (!module || module->broken || !callback_may_edit(module, NULL) || (count && !parameters))
    return SL_ERROR_ARGUMENT;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    Function *fn = add_function(module, name, return_type, parameters, count);
    if (out) *out = fn;
  }
  return end_module_edit(module, &trap);
}

sl_builder sl_builder_at_end(sl_function *function, sl_block block) {
  return (sl_builder){function, block, NONE,
                      has_block(function, block) ? SL_OK : SL_ERROR_ARGUMENT};
}

sl_builder sl_builder_before(sl_function *function, sl_inst inst) {
  sl_builder builder = sl_builder_at_end(function, sl_inst_block(function, inst));
  builder.before = inst;
  return builder;
}

// The body of a builder's function, which returns the id that `work` gives.
#define BUILD(builder, work)                                                                       \
  if (!builder || builder->status != SL_OK) return NONE;                                           \
  Function *fn = builder->function;                                                                \
  volatile uint32_t made = NONE;                                                                   \
  Trap trap;                                                                                       \
  if (EDIT_BEGIN(fn, &trap)) made = (work);                                                        \
  builder->status = edit_end(fn, &trap);                                                           \
  return made

static void require_position(const sl_builder *builder) {
  const Function *fn = builder->function;
  require_block(fn, builder->block);
  if (builder->before == NONE) {
    if (block_is_finished(fn, builder->block))
      refuse(fn, "block %u already ends in a terminator", builder->block);
    return;
  }
  require_place(fn, builder->before);
  if (inst_at(fn, builder->before)->block != builder->block)
    refuse(fn, "instruction %u is not in block %u", builder->before, builder->block);
}

static void require_operation(const Function *fn, Opcode op, uint32_t detail, TypeId type) {
  const Language *language = fn->module->language;
  if (!language->has_operation(op, detail, type))
    fail(fn->module->context, SL_ERROR_UNSUPPORTED, "%s has no such `%s`", language->name,
         opcode_name(op));
}

// All that can be refused has been checked. Room is left for `skipped` operands at the start.
static Inst *place(const sl_builder *builder, Opcode op, ValueId dest, uint32_t skipped,
                   const ValueId *operands, size_t count) {
  Function *fn = builder->function;
  edit_touch(fn);
  InstId id = inst_new(fn, op, dest, NULL, (uint32_t)MIN(skipped + count, NONE));
  Inst *inst = inst_at(fn, id);
  for (size_t i = 0; i < count; i++) inst_args(inst)[skipped + i] = value_resolve(fn, operands[i]);
  if (builder->before == NONE) {
    inst_append(fn, builder->block, id);
  } else {
    inst->origin = inst_at(fn, builder->before)->origin;
    inst_insert_before(fn, builder->before, id);
  }
  return inst;
}

static BlockId add_block(Function *fn, const char *label) {
  NameId name = new_name(fn, label);
  edit_touch(fn);
  return block_new(fn, fn->last_block, name);
}

sl_block sl_build_block(sl_builder *builder, const char *label) {
  BUILD(builder, add_block(fn, label));
}

static ValueId integer_constant(Function *fn, TypeId type, int64_t number) {
  require_type(fn->module, type);
  const Type *described = function_type_at(fn, type);
  if (type == TYPE_CHAR ? !is_unicode_scalar((uint64_t)number)
                        : described->kind != KIND_INTEGER || described->bits > 64)
    refuse(fn, "%lld is no constant of type %.*s", (long long)number,
           STR_ARGS(described->spelling));
  return value_constant(fn, type, type == TYPE_BOOL ? number != 0 : (uint64_t)number);
}

sl_value sl_build_integer(sl_builder *builder, sl_type type, int64_t number) {
  BUILD(builder, integer_constant(fn, type, number));
}

static ValueId float_constant(Function *fn, TypeId type, double number) {
  require_type(fn->module, type);
  if (type != TYPE_F32 && type != TYPE_F64) refuse(fn, "a float constant must be F32 or F64");
  uint64_t bits = double_to_bits(type == TYPE_F32 ? (float)number : number);
  if (!isfinite(number) && !fn->module->language->can_write_constant(type, bits))
    fail(fn->module->context, SL_ERROR_UNSUPPORTED, "%s has only finite constants",
         fn->module->language->name);
  return value_constant(fn, type, bits);
}

sl_value sl_build_float(sl_builder *builder, sl_type type, double number) {
  BUILD(builder, float_constant(fn, type, number));
}

static ValueId new_variable(Function *fn, TypeId type, const char *name) {
  require_type(fn->module, type);
  return value_new_variable(fn, type, new_name(fn, name));
}

sl_value sl_build_variable(sl_builder *builder, sl_type type, const char *name) {
  BUILD(builder, (require_form(fn, false), new_variable(fn, type, name)));
}

static ValueId add_assignment(const sl_builder *builder, ValueId variable, ValueId value) {
  Function *fn = builder->function;
  require_form(fn, false);
  require_position(builder);
  variable = require_value(fn, variable);
  if (!value_is_local(fn, variable)) refuse(fn, "value %u is not a variable", variable);
  value = require_value_of_type(fn, value, value_at(fn, variable)->type);
  return place(builder, value_is_constant(fn, value) ? OP_CONST : OP_COPY, variable, 0, &value, 1)
      ->dest;
}

sl_value sl_build_assign(sl_builder *builder, sl_value variable, sl_value value) {
  BUILD(builder, add_assignment(builder, variable, value));
}

static bool is_plain_effect(Opcode op) {
  return op == OP_NOP || op == OP_FREE || op == OP_STORE || op == OP_PRINT;
}

// Whether its operands and its result's type say all there is to say.
static bool is_plain_value(Opcode op) {
  return op == OP_CONST || op == OP_COPY || op == OP_ALLOC || op == OP_LOAD ||
         (opcode_is(op, TRAIT_EXPRESSION) && !opcode_is(op, TRAIT_COMPARISON) && op != OP_GEP);
}

static ValueId add_operation(const sl_builder *builder, Opcode op, uint32_t detail, TypeId type,
                             const char *name, const ValueId *operands, size_t count) {
  Function *fn = builder->function;
  require_position(builder);
  uint8_t wanted = opcode_table[op].operands;
  if ((wanted != MANY_OPERANDS && count != wanted) || (count && !operands))
    refuse(fn, "`%s` cannot take these %zu operands", opcode_name(op), count);
  for (size_t i = 0; i < count; i++) require_value(fn, operands[i]);
  if (is_plain_effect(op) != (type == TYPE_VOID))
    refuse(fn, "`%s` has %s result", opcode_name(op), is_plain_effect(op) ? "no" : "a");
  if (op == OP_CONST && !value_is_constant(fn, operands[0]))
    refuse(fn, "the operand of `const` must be a constant");
  if (type != TYPE_VOID) require_type(fn->module, type);
  require_operation(fn, op, detail, type);
  ValueId dest = type != TYPE_VOID ? new_variable(fn, type, name) : NONE;
  place(builder, op, dest, 0, operands, count)->detail = detail;
  return dest;
}

static Opcode plain_opcode(const Function *fn, sl_op public) {
  Opcode op = opcode_from_public(public);
  if (!is_plain_effect(op) && !is_plain_value(op))
    refuse(fn, "sl_build does not make operation %d", (int)public);
  return op;
}

sl_value sl_build(sl_builder *builder, sl_op op, sl_type type, const char *name,
                  const sl_value *operands, size_t count) {
  BUILD(builder, add_operation(builder, plain_opcode(fn, op), 0, type, name, operands, count));
}

sl_value sl_build_binary(sl_builder *builder, sl_op op, sl_value left, sl_value right) {
  sl_type type = builder ? sl_value_type(builder->function, left) : NONE;
  return sl_build(builder, op, type, NULL, ARGS(left, right));
}

static ValueId add_comparison(const sl_builder *builder, Predicate outcomes, ValueId left,
                              ValueId right) {
  Function *fn = builder->function;
  TypeId type = value_at(fn, require_value(fn, left))->type;
  require_value_of_type(fn, right, type);
  TypeKind kind = function_type_at(fn, type)->kind;
  Opcode op = kind == KIND_FLOAT ? OP_FCMP : kind == KIND_CHAR ? OP_CCMP : OP_ICMP;
  if (outcomes > (IF_EQUAL | IF_NOT_EQUAL | IF_UNORDERED))
    refuse(fn, "%u is not a set of outcomes", outcomes);
  if (op == OP_ICMP && type != TYPE_I64 && fn->module->format != SL_FORMAT_LLVM)
    fail(fn->module->context, SL_ERROR_UNSUPPORTED, "Bril compares only int, float and char");
  return add_operation(builder, op, outcomes, TYPE_BOOL, NULL, ARGS(left, right));
}

sl_value sl_build_compare(sl_builder *builder, unsigned outcomes, sl_value left, sl_value right) {
  BUILD(builder, add_comparison(builder, outcomes, left, right));
}

static ValueId add_call(const sl_builder *builder, const Function *callee, const ValueId *arguments,
                        size_t count) {
  Function *fn = builder->function;
  require_bril(fn->module, "a call");
  require_position(builder);
  if (!has_function(callee) || callee->module != fn->module)
    refuse(fn, "the callee is not a function of this module");
  if (count != callee->params.count || (count && !arguments))
    refuse(fn, "@%.*s takes %u arguments", STR_ARGS(function_name(callee)), callee->params.count);
  for (size_t i = 0; i < count; i++)
    require_value_of_type(fn, arguments[i], value_at(callee, callee->params.at[i])->type);
  ValueId symbol = value_symbol(fn, TYPE_PTR, callee->symbol);
  TypeId type = callee->return_type;
  ValueId dest = type != TYPE_VOID ? value_new_variable(fn, type, NONE) : NONE;
  inst_args(place(builder, OP_CALL, dest, 1, arguments, count))[0] = symbol;
  return dest;
}

sl_value sl_build_call(sl_builder *builder, const sl_function *callee, const sl_value *arguments,
                       size_t count) {
  BUILD(builder, add_call(builder, callee, arguments, count));
}

static InstId add_phi(Function *fn, BlockId block, TypeId type, const char *name) {
  require_form(fn, true);
  require_block(fn, block);
  ValueId dest = new_variable(fn, type, name);
  edit_touch(fn);
  return phi_new(fn, block, dest, value_missing(fn, type));
}

sl_inst sl_build_phi(sl_builder *builder, sl_type type, const char *name) {
  BUILD(builder, add_phi(fn, builder->block, type, name));
}

// `operand` is NONE for none.
static InstId add_terminator(const sl_builder *builder, Opcode op, ValueId operand,
                             const BlockId *targets, uint32_t count) {
  Function *fn = builder->function;
  require_position(builder);
  if (builder->before != NONE) refuse(fn, "a terminator can go only at the end of its block");
  for (uint32_t i = 0; i < count; i++) require_block(fn, targets[i]);
  TypeId type = op == OP_RET ? fn->return_type : op == OP_BRANCH ? TYPE_BOOL : TYPE_VOID;
  if (type != TYPE_VOID || operand != NONE) require_value_of_type(fn, operand, type);
  place(builder, op, NONE, 0, &operand, operand != NONE)->flags =
      operand == NONE ? FLAG_IMPLICIT : 0;
  for (uint32_t i = 0; i < count; i++)
    edge_add(fn, builder->block, targets[i], model_edge(fn, builder->block, targets[i], NONE));
  return block_at(fn, builder->block)->last;
}

sl_inst sl_build_jump(sl_builder *builder, sl_block target) {
  BUILD(builder, add_terminator(builder, OP_JUMP, NONE, &target, 1));
}

sl_inst sl_build_branch(sl_builder *builder, sl_value condition, sl_block if_true,
                        sl_block if_false) {
  BUILD(builder, add_terminator(builder, OP_BRANCH, condition, ARGS(if_true, if_false)));
}

sl_inst sl_build_return(sl_builder *builder, sl_value value) {
  BUILD(builder, add_terminator(builder, OP_RET, value, NULL, 0));
}
