#include "ir/call.h"

void call_settle(Function *fn, Inst *call) {
  const Symbol *callee = inst_callee(fn, call);
  call->detail = CALL_MADE;
  call->effects = callee ? callee->effects : EFFECTS_UNKNOWN;
  if (callee && callee->intrinsic >= INTRINSIC_MEMCPY && callee->intrinsic <= INTRINSIC_MEMSET) {
    if (value_equals(fn, inst_arg(call, call->arg_count - 1), 0))
      call->detail |= CALL_ARGUMENT_MEMORY_ONLY;
    else
      call->effects |= EFFECT_READS | EFFECT_ORDERED;
  }
  if (callee && callee->intrinsic == INTRINSIC_ASSUME) call->detail |= CALL_HIDDEN_MEMORY_ONLY;
}

InstId call_emit(Function *fn, InstId before, TypeId type, NameId name, const ValueId *args,
                 uint32_t arg_count) {
  InstId id = inst_emit(fn, before, OP_CALL, type, name, args, arg_count);
  Inst *call = inst_at(fn, id);
  call_settle(fn, call);
  if (!inst_is(inst_at(fn, before), TRAIT_DEBUG)) call->syntax = inst_at(fn, before)->syntax;
  call->flags = FLAG_MOVED;
  return id;
}

void call_rewrite(Function *fn, InstId id, const ValueId *args, uint32_t arg_count) {
  inst_rewrite(fn, id, inst_at(fn, id)->op == OP_INVOKE ? OP_INVOKE : OP_CALL, args, arg_count);
  call_settle(fn, inst_at(fn, id));
}

// As LLVM writes a type in the name of an intrinsic.
static void mangle(Out *out, const Module *module, TypeId id) {
  const Type *type = type_at(&module->types, id);
  if (type->kind == KIND_VECTOR) {
    out_cstr(out, str_starts_with(type->spelling, STR("<vscale")) ? "nxv" : "v");
    out_u64(out, type->count);
    type = type_at(&module->types, type->element);
  }
  if (type->kind == KIND_POINTER) {
    out_cstr(out, type->element == NONE ? "p0" : "p0i8");
    return;
  }
  if (str_equal(type->spelling, STR("bfloat"))) out_char(out, 'b');
  if (str_equal(type->spelling, STR("ppc_fp128"))) out_cstr(out, "ppc");
  out_char(out, type->kind == KIND_FLOAT ? 'f' : 'i');
  out_u64(out, type->bits);
}

static TypeId checked_result(Module *module, Arena *scratch, TypeId type) {
  const Type *vector = type_at(&module->types, type);
  TypeId fields[] = {type, TYPE_BOOL};
  if (vector->kind == KIND_VECTOR)
    fields[1] =
        module_type(module, scratch, (TypeShape){FORM_VECTOR, TYPE_BOOL, vector->count, NULL});
  return module_type(module, scratch, (TypeShape){FORM_STRUCT, NONE, 2, fields});
}

static Effects intrinsic_effects(IntrinsicForm form) {
  enum { WRITES = EFFECT_WRITES | EFFECT_MAY_FAULT | EFFECT_FRESH };
  switch (form) {
  case TAKES_COPY:
  case TAKES_ASSUMPTION: return EFFECT_READS | WRITES;
  case TAKES_FILL: return WRITES;
  case TAKES_STOP: return EFFECTS_UNKNOWN & ~EFFECT_MAY_UNWIND;
  default: return 0;
  }
}

static ValueId callee_of(Function *fn, Arena *scratch, SymbolId id) {
  TypeId signature = symbol_at(fn->module, id)->signature;
  return value_symbol(fn, module_pointer_type(fn->module, scratch, signature), id);
}

ValueId intrinsic_callee(Function *fn, Arena *scratch, Intrinsic intrinsic, TypeId type) {
  Module *module = fn->module;
  IntrinsicInfo info = intrinsic_info(intrinsic);
  bool is_on_memory = info.form == TAKES_COPY || info.form == TAKES_FILL;
  TypeId parameters[] = {type, type, type, TYPE_BOOL}, result = type;
  if (info.form == TAKES_FLAGGED) parameters[1] = TYPE_BOOL;
  if (info.form == TAKES_CHECKED) result = checked_result(module, scratch, type);
  if (info.form == TAKES_ASSUMPTION) parameters[0] = TYPE_BOOL;
  if (is_on_memory) parameters[0] = parameters[1] = module_pointer_type(module, scratch, TYPE_I8);
  if (info.form == TAKES_FILL) parameters[1] = TYPE_I8;
  if (!intrinsic_is_pure(intrinsic)) result = TYPE_VOID;

  ArenaMark mark = arena_mark(scratch);
  TypeId signature = module_type(
      module, scratch, (TypeShape){FORM_FUNCTION, result, info.parameter_count, parameters});
  Out name = out_to_memory(scratch);
  out_cstr(&name, "llvm.");
  out_cstr(&name, info.name);
  uint32_t suffixes = is_on_memory ? 3 : intrinsic_is_pure(intrinsic);
  for (uint32_t i = 0; i < suffixes; i++) {
    if (i == 1 && info.form == TAKES_FILL) continue;
    out_char(&name, '.');
    mangle(&name, module, parameters[i]);
  }
  SymbolId id = module_provide_symbol(module, &(Symbol){.name = out_text(&name),
                                                        .type = NONE,
                                                        .signature = signature,
                                                        .flags = SYMBOL_FUNCTION,
                                                        .effects = intrinsic_effects(info.form),
                                                        .intrinsic = intrinsic,
                                                        .uncaptured_params = UINT64_MAX});
  arena_release(scratch, mark);
  return callee_of(fn, scratch, id);
}

InstId intrinsic_emit(Function *fn, Arena *scratch, InstId before, Intrinsic intrinsic, NameId name,
                      const ValueId *args, uint32_t arg_count) {
  enum { MOST_ARGUMENTS = 4, SIZE = 2 };
  assert(arg_count == intrinsic_info(intrinsic).parameter_count);
  ValueId operands[1 + MOST_ARGUMENTS];
  TypeId type = arg_count ? value_at(fn, args[arg_count == MOST_ARGUMENTS ? SIZE : 0])->type : NONE;
  for (uint32_t i = 0; i < arg_count; i++) operands[i + 1] = args[i];
  operands[0] = intrinsic_callee(fn, scratch, intrinsic, type);
  const Type *signature =
      function_type_at(fn, symbol_at(fn->module, value_at(fn, operands[0])->symbol)->signature);
  for (uint32_t i = 0; i < arg_count; i++) {
    ValueId *operand = &operands[i + 1];
    if (value_at(fn, *operand)->type == signature->fields[i]) continue;
    InstId cast = inst_emit(fn, before, OP_BITCAST, signature->fields[i], NONE, operand, 1);
    *operand = inst_at(fn, cast)->dest;
  }
  return call_emit(fn, before, signature->element, name, operands, arg_count + 1);
}

ValueId library_callee(Function *fn, Arena *scratch, Str name, TypeShape signature,
                       Effects effects) {
  Symbol wanted = {.name = name,
                   .type = NONE,
                   .signature = module_type(fn->module, scratch, signature),
                   .flags = SYMBOL_FUNCTION,
                   .effects = effects};
  SymbolId id = module_provide_symbol(fn->module, &wanted);
  const Symbol *found = symbol_at(fn->module, id);
  if (found->signature != wanted.signature || found->flags & (SYMBOL_DISCARDABLE | SYMBOL_REMOVED))
    return NONE;
  return callee_of(fn, scratch, id);
}
