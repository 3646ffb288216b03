// Calls: direct, indirect, variadic and of intrinsics.
#include "api/builder.h"
#include "ir/call.h"

typedef struct {
  ValueId callee;
  Str name; // for messages
  const ValueId *arguments;
  size_t count;
} Call;

// LLVM would take these, but no C function could read them.
static void require_promoted(const Function *fn, const Call *call, size_t index, ValueId argument) {
  const Type *type = value_type(fn, argument);
  if (type->kind == KIND_INTEGER ? type->bits < 32 : type->kind == KIND_FLOAT && type->bits < 64)
    refuse(fn,
           "argument %zu of %.*s has type %.*s, but a variadic one must be converted to %s first",
           index + 1, STR_ARGS(call->name), STR_ARGS(type->spelling),
           type->kind == KIND_FLOAT ? "double" : "i32");
}

static void require_arguments(Function *fn, const Call *call, const TypeId *types, size_t fixed,
                              bool is_open, ValueId *operands) {
  if (is_open ? call->count < fixed : call->count != fixed)
    refuse(fn, "%.*s takes %s%zu argument%s, not %zu", STR_ARGS(call->name),
           is_open ? "at least " : "", fixed, fixed == 1 ? "" : "s", call->count);
  for (size_t i = 0; i < call->count; i++) {
    operands[i] = require_value(fn, call->arguments[i]);
    if (i >= fixed)
      require_promoted(fn, call, i, operands[i]);
    else if (value_at(fn, operands[i])->type != types[i] && types[i] != TYPE_ANY)
      refuse(fn, "argument %zu of %.*s has type %.*s, but must have type %.*s", i + 1,
             STR_ARGS(call->name), STR_ARGS(value_type(fn, operands[i])->spelling),
             STR_ARGS(function_type_at(fn, types[i])->spelling));
  }
}

// Of `signature`, only the result and the parameters count.
static ValueId add_call(const sl_builder *builder, Arena *scratch, Call call,
                        const Type *signature) {
  enum { FEW = 8 };
  Function *fn = builder->function;
  require_position(builder);
  if (call.count && !call.arguments) refuse(fn, "the arguments are null");
  ValueId few[FEW],
      *operands = call.count < FEW ? few : NEW_ARRAY(scratch, ValueId, call.count + 1);
  operands[0] = call.callee;
  bool is_open = is_variadic(signature);
  require_arguments(fn, &call, signature->fields, signature->count, is_open, operands + 1);
  if (is_open && signature->count > MOST_FIXED_ARGUMENTS)
    refuse(fn, "a variadic function may have at most %d parameters", MOST_FIXED_ARGUMENTS);
  Blueprint blueprint = {OP_CALL, 0, signature->element, NULL, operands, call.count + 1};
  InstId id = builder_place(builder, builder_make(fn, scratch, blueprint));
  if (is_typed(fn->module)) llvm_settle_call(fn, id);
  Inst *inst = inst_at(fn, id);
  if (is_open) inst->detail = call_made_variadic(inst->detail, (uint32_t)signature->count);
  return inst->dest;
}

static ValueId add_direct_call(const sl_builder *builder, Arena *scratch, SymbolId id,
                               const ValueId *arguments, size_t count) {
  Function *fn = builder->function;
  const Symbol *callee = require_symbol(fn->module, id);
  if (!(callee->flags & SYMBOL_FUNCTION))
    refuse(fn, "%.*s is a global, not a function", STR_ARGS(callee->name));
  const char *objection = llvm_objection_to_calling(fn->module, id);
  if (objection)
    refuse_edit(fn->module, SL_ERROR_UNSUPPORTED, "%.*s cannot be called: %s",
                STR_ARGS(callee->name), objection);
  ValueId address = value_symbol(fn, llvm_address_type(fn->module, scratch, id), id);
  return add_call(builder, scratch, (Call){address, callee->name, arguments, count},
                  function_type_at(fn, callee->signature));
}

sl_value sl_build_call_symbol(sl_builder *builder, sl_symbol callee, const sl_value *arguments,
                              size_t count) {
  BUILD(builder, add_direct_call(builder, &trap.scratch, callee, arguments, count));
}

static ValueId add_call_of_body(const sl_builder *builder, Arena *scratch, const Function *callee,
                                const ValueId *arguments, size_t count) {
  Function *fn = builder->function;
  if (!has_function(callee) || callee->module != fn->module)
    refuse(fn, "the callee is not a function of this module");
  if (is_typed(fn->module))
    return add_direct_call(builder, scratch, callee->symbol, arguments, count);
  TypeId *types = NEW_ARRAY(scratch, TypeId, callee->params.count);
  for (uint32_t i = 0; i < callee->params.count; i++)
    types[i] = value_at(callee, callee->params.at[i])->type;
  Call call = {value_symbol(fn, TYPE_PTR, callee->symbol), function_name(callee), arguments, count};
  return add_call(
      builder, scratch, call,
      &(Type){.element = callee->return_type, .count = callee->params.count, .fields = types});
}

sl_value sl_build_call(sl_builder *builder, const sl_function *callee, const sl_value *arguments,
                       size_t count) {
  BUILD(builder, add_call_of_body(builder, &trap.scratch, callee, arguments, count));
}

static ValueId add_indirect_call(const sl_builder *builder, Arena *scratch, TypeId signature,
                                 ValueId address, const ValueId *arguments, size_t count) {
  Function *fn = builder->function;
  const Type *type = require_signature(fn->module, signature);
  address = require_value_of_type(fn, address, module_pointer_type(fn->module, scratch, signature),
                                  "the callee's address");
  return add_call(builder, scratch, (Call){address, STR("the callee"), arguments, count}, type);
}

sl_value sl_build_call_indirect(sl_builder *builder, sl_type signature, sl_value address,
                                const sl_value *arguments, size_t count) {
  BUILD(builder, add_indirect_call(builder, &trap.scratch, signature, address, arguments, count));
}

static Intrinsic intrinsic_called(const Function *fn, const char *name) {
  for (Intrinsic id = INTRINSIC_LIFETIME + 1; name && id < INTRINSIC_OTHER; id++)
    if (strcmp(intrinsic_info(id).name, name) == 0) return id;
  refuse(fn,
         "`%s` is not among the short names in typed.h; use sl_function_declare for a function of "
         "C, as in `sin`, or for an intrinsic by its full name, as in `llvm.sin.f64`",
         name ? name : "");
}

// The type for which the intrinsic is declared is that of this argument.
static TypeId overloaded_type(Function *fn, Intrinsic intrinsic, ValueId argument) {
  TypeId id = value_at(fn, require_value(fn, argument))->type;
  const Type *type = function_type_at(fn, id), *lane = type;
  if (type->kind == KIND_VECTOR && intrinsic_is_pure(intrinsic))
    lane = function_type_at(fn, type->element);
  if (lane->kind != (intrinsic_is_on_floats(intrinsic) ? KIND_FLOAT : KIND_INTEGER) ||
      (intrinsic == INTRINSIC_BSWAP && lane->bits % 16))
    refuse(fn, "%s cannot take %.*s", intrinsic_info(intrinsic).name, STR_ARGS(type->spelling));
  return id;
}

static ValueId add_intrinsic_call(const sl_builder *builder, Arena *scratch, const char *name,
                                  const ValueId *given, size_t count) {
  enum { MOST_ARGUMENTS = 4, SIZE = 2 };
  Function *fn = builder->function;
  require_typed(fn->module, "intrinsics");
  Intrinsic intrinsic = intrinsic_called(fn, name);
  IntrinsicInfo info = intrinsic_info(intrinsic);
  bool is_on_memory = info.form == TAKES_COPY || info.form == TAKES_FILL;
  bool has_flag = is_on_memory || info.form == TAKES_FLAGGED;
  if (count + has_flag != info.parameter_count || (count && !given))
    refuse(fn, "%s takes %d arguments, not %zu", name, info.parameter_count - has_flag, count);
  ValueId arguments[MOST_ARGUMENTS];
  for (size_t i = 0; i < count; i++) arguments[i] = given[i];
  if (has_flag) arguments[count] = value_constant(fn, TYPE_BOOL, 0);
  TypeId type = count ? overloaded_type(fn, intrinsic, given[is_on_memory ? SIZE : 0]) : NONE;
  ValueId callee = intrinsic_callee(fn, scratch, intrinsic, type);
  TypeId signature = symbol_at(fn->module, value_at(fn, callee)->symbol)->signature;
  return add_call(builder, scratch, (Call){callee, str_of(name), arguments, info.parameter_count},
                  function_type_at(fn, signature));
}

sl_value sl_build_intrinsic(sl_builder *builder, const char *name, const sl_value *arguments,
                            size_t count) {
  BUILD(builder, add_intrinsic_call(builder, &trap.scratch, name, arguments, count));
}
