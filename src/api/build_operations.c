// Arithmetic, comparisons, conversions and members of aggregates.
#include "api/builder.h"

static bool is_plain_effect(Opcode op) {
  return op == OP_NOP || op == OP_FREE || op == OP_STORE || op == OP_PRINT;
}

// Whether its operands and its result's type say all there is to say.
static bool is_plain_value(Opcode op) {
  return op == OP_CONST || op == OP_COPY || op == OP_ALLOC || op == OP_LOAD ||
         (opcode_is(op, TRAIT_EXPRESSION) && !opcode_is(op, TRAIT_COMPARISON) && op != OP_GEP);
}

static const char *maker_of(Opcode op) {
  switch (op) {
  case OP_PHI: return "sl_build_phi";
  case OP_GEP: return "sl_build_element or sl_build_field";
  case OP_ALLOCA: return "sl_build_slot";
  case OP_CALL: return "sl_build_call";
  case OP_JUMP: return "sl_build_jump";
  case OP_BRANCH: return "sl_build_branch";
  case OP_SWITCH: return "sl_build_switch";
  case OP_RET: return "sl_build_return";
  case OP_UNREACHABLE: return "sl_build_unreachable";
  default: return opcode_is(op, TRAIT_COMPARISON) ? "sl_build_compare" : NULL;
  }
}

static Opcode plain_opcode(const Function *fn, sl_op public) {
  Opcode op = opcode_from_public(public);
  if (LIKELY(is_plain_value(op) || is_plain_effect(op))) return op;
  if (op == OP_REMOVED) refuse(fn, "%d is not an operation that can be built", (int)public);
  if (maker_of(op)) refuse(fn, "`%s` is made by %s", opcode_name(op), maker_of(op));
  refuse(fn, "`%s` can be read, but not built", opcode_name(op));
}

static void require_operation(const Function *fn, Opcode op, uint32_t detail, TypeId type) {
  const Module *module = fn->module;
  if (LIKELY(module->language->has_operation(op, detail, type))) return;
  const char *advice = op == OP_DIV       ? "; use SL_OP_SDIV or SL_OP_UDIV"
                       : op == OP_PTRADD  ? "; use sl_build_element"
                       : op == OP_PRINT   ? "; declare and call printf"
                       : is_typed(module) ? ""
                                          : "; a module from sl_module_new_typed has more";
  refuse_edit(module, SL_ERROR_UNSUPPORTED, "%s has no such `%s`%s", module->language->name,
              opcode_name(op), advice);
}

// LLVM IR has neither, but a front end should not have to know.
static ValueId add_copy_or_not(const sl_builder *builder, Arena *scratch, Blueprint blueprint) {
  Function *fn = builder->function;
  if (blueprint.op == OP_NOT) {
    ValueId ones = integer_operand(fn, scratch, blueprint.type, -1);
    return builder_add(
        builder, scratch,
        (Blueprint){OP_XOR, 0, blueprint.type, blueprint.name, ARGS(blueprint.operands[0], ones)});
  }
  ValueId copy = builder_add(builder, scratch, blueprint);
  fn->flags &= ~FUNCTION_SSA;
  return copy;
}

static ValueId add_plain(const sl_builder *builder, Arena *scratch, Blueprint blueprint) {
  Function *fn = builder->function;
  Opcode op = blueprint.op;
  if (is_plain_effect(op) != (blueprint.type == TYPE_VOID))
    refuse(fn, "`%s` has %s result", opcode_name(op), is_plain_effect(op) ? "no" : "a");
  if (blueprint.type != TYPE_VOID) require_type(fn->module, blueprint.type);
  if (UNLIKELY(op == OP_COPY || op == OP_NOT) && is_typed(fn->module))
    return add_copy_or_not(builder, scratch, blueprint);
  require_operation(fn, op, blueprint.detail, blueprint.type);
  return builder_add(builder, scratch, blueprint);
}

// A `type` of NONE is that of the first operand.
static ValueId add_operation(const sl_builder *builder, Arena *scratch, sl_op public, TypeId type,
                             const char *name, const ValueId *given, size_t count) {
  enum { FEW = 3 };
  Function *fn = builder->function;
  Opcode op = plain_opcode(fn, public);
  uint8_t wanted = opcode_table[op].operands;
  if (wanted != MANY_OPERANDS && count != wanted)
    refuse(fn, "`%s` takes %u operands, not %zu", opcode_name(op), wanted, count);
  if (count && !given) refuse(fn, "the operands are null");
  ValueId few[FEW], *operands = count <= FEW ? few : NEW_ARRAY(scratch, ValueId, count);
  for (size_t i = 0; i < count; i++) operands[i] = require_value(fn, given[i]);
  if (type == NONE && count) type = value_at(fn, operands[0])->type;
  return add_plain(builder, scratch, (Blueprint){op, 0, type, name, operands, count});
}

sl_value sl_build(sl_builder *builder, sl_op op, sl_type type, const char *name,
                  const sl_value *operands, size_t count) {
  BUILD(builder, add_operation(builder, &trap.scratch, op, type, name, operands, count));
}

sl_value sl_build_unary(sl_builder *builder, sl_op op, sl_value operand) {
  if (op == SL_OP_COPY) TRY_QUICKLY(quick_copy(builder, operand));
  BUILD(builder, add_operation(builder, &trap.scratch, op, NONE, NULL, &operand, 1));
}

sl_value sl_build_binary(sl_builder *builder, sl_op op, sl_value left, sl_value right) {
  TRY_QUICKLY(quick_binary(builder, op, left, right));
  BUILD(builder, add_operation(builder, &trap.scratch, op, NONE, NULL, ARGS(left, right)));
}

sl_value sl_build_select(sl_builder *builder, sl_value condition, sl_value if_true,
                         sl_value if_false) {
  BUILD(builder, add_operation(builder, &trap.scratch, SL_OP_SELECT, sl_value_type(fn, if_true),
                               NULL, ARGS(condition, if_true, if_false)));
}

ValueId builder_compare(const sl_builder *builder, Arena *scratch, Predicate outcomes, ValueId left,
                        ValueId right) {
  Function *fn = builder->function;
  left = require_value(fn, left);
  TypeId type = value_at(fn, left)->type, result = TYPE_BOOL;
  right = require_value_of_type(fn, right, type, "the right operand");
  const Type *compared = function_type_at(fn, type);
  if (compared->kind == KIND_VECTOR) {
    result = module_type(fn->module, scratch,
                         (TypeShape){FORM_VECTOR, TYPE_BOOL, compared->count, NULL});
    compared = function_type_at(fn, compared->element);
  }
  Opcode op = compared->kind == KIND_FLOAT  ? OP_FCMP
              : compared->kind == KIND_CHAR ? OP_CCMP
                                            : OP_ICMP;
  if (op == OP_ICMP &&
      (outcomes == (AS_UNSIGNED | IF_EQUAL) || outcomes == (AS_UNSIGNED | IF_NOT_EQUAL)))
    outcomes &= ~(Predicate)AS_UNSIGNED;
  if (outcomes > (IF_EQUAL | IF_NOT_EQUAL | IF_UNORDERED))
    refuse(fn, "%u is not a set of SL_IF_ outcomes", outcomes);
  if (op == OP_ICMP && type != TYPE_I64 && !is_typed(fn->module))
    refuse_edit(fn->module, SL_ERROR_UNSUPPORTED, "Bril compares only int, float and char");
  return add_plain(builder, scratch, (Blueprint){op, outcomes, result, NULL, ARGS(left, right)});
}

sl_value sl_build_compare(sl_builder *builder, unsigned outcomes, sl_value left, sl_value right) {
  TRY_QUICKLY(quick_compare(builder, outcomes, left, right));
  BUILD(builder, builder_compare(builder, &trap.scratch, outcomes, left, right));
}

// OP_REMOVED if there is none.
static Opcode cast_between(const Type *from, const Type *to, bool is_signed) {
  if (from->kind == KIND_INTEGER && to->kind == KIND_INTEGER)
    return to->bits < from->bits ? OP_TRUNC : is_signed ? OP_SEXT : OP_ZEXT;
  if (from->kind == KIND_FLOAT && to->kind == KIND_FLOAT)
    return to->bits < from->bits ? OP_FPTRUNC : OP_FPEXT;
  if (from->kind == KIND_INTEGER && to->kind == KIND_FLOAT)
    return is_signed ? OP_SITOFP : OP_UITOFP;
  if (from->kind == KIND_FLOAT && to->kind == KIND_INTEGER)
    return is_signed ? OP_FPTOSI : OP_FPTOUI;
  if (from->kind == KIND_INTEGER && to->kind == KIND_POINTER) return OP_INTTOPTR;
  if (from->kind == KIND_POINTER && to->kind == KIND_INTEGER) return OP_PTRTOINT;
  if (from->kind != KIND_POINTER || to->kind != KIND_POINTER) return OP_REMOVED;
  return from->count == to->count ? OP_BITCAST : OP_ADDRSPACECAST;
}

static ValueId add_conversion(const sl_builder *builder, Arena *scratch, ValueId value, TypeId type,
                              bool is_signed) {
  Function *fn = builder->function;
  require_typed(fn->module, "conversions");
  require_type(fn->module, type);
  value = require_value(fn, value);
  TypeId source = value_at(fn, value)->type;
  if (source == type) return value;
  const Type *from = function_type_at(fn, source), *to = function_type_at(fn, type);
  is_signed &= source != TYPE_BOOL;
  Opcode op = cast_between(from, to, is_signed);
  if (op == OP_REMOVED)
    refuse(fn, "%.*s cannot be converted to %.*s", STR_ARGS(from->spelling),
           STR_ARGS(to->spelling));
  if (type == TYPE_BOOL)
    return builder_compare(builder, scratch,
                           IF_NOT_EQUAL | (from->kind == KIND_FLOAT ? IF_UNORDERED : 0), value,
                           zero_operand(fn, source));
  if (op == OP_INTTOPTR && is_signed && from->bits < 64)
    value = builder_add(builder, scratch, (Blueprint){OP_SEXT, 0, TYPE_I64, NULL, &value, 1});
  return builder_add(builder, scratch, (Blueprint){op, 0, type, NULL, &value, 1});
}

sl_value sl_build_convert(sl_builder *builder, sl_value value, sl_type type, bool is_signed) {
  BUILD(builder, add_conversion(builder, &trap.scratch, value, type, is_signed));
}

// Extracts it if `member` is null.
static ValueId add_member_access(const sl_builder *builder, Arena *scratch, ValueId whole,
                                 uint32_t index, const ValueId *member) {
  Function *fn = builder->function;
  whole = require_value(fn, whole);
  const Type *type = value_type(fn, whole);
  bool is_vector = type->kind == KIND_VECTOR;
  if ((!is_vector && type->kind != KIND_STRUCT && type->kind != KIND_ARRAY) || index >= type->count)
    refuse(fn, "%.*s has no member %u", STR_ARGS(type->spelling), index);
  ValueId position = value_constant(fn, TYPE_I32, index);
  TypeId inner = type->kind == KIND_STRUCT ? type->fields[index] : type->element;
  if (!member)
    return builder_add(builder, scratch,
                       (Blueprint){is_vector ? OP_EXTRACTELEMENT : OP_EXTRACTVALUE, 0, inner, NULL,
                                   ARGS(whole, position)});
  ValueId inserted = require_value_of_type(fn, *member, inner, "the member");
  return builder_add(builder, scratch,
                     (Blueprint){is_vector ? OP_INSERTELEMENT : OP_INSERTVALUE, 0,
                                 value_at(fn, whole)->type, NULL, ARGS(whole, inserted, position)});
}

sl_value sl_build_extract(sl_builder *builder, sl_value whole, uint32_t index) {
  BUILD(builder, add_member_access(builder, &trap.scratch, whole, index, NULL));
}

sl_value sl_build_insert(sl_builder *builder, sl_value whole, uint32_t index, sl_value member) {
  BUILD(builder, add_member_access(builder, &trap.scratch, whole, index, &member));
}

// The set of those that the operation can make.
static unsigned possible_promises(Opcode op) {
  switch (op) {
  case OP_ADD:
  case OP_SUB:
  case OP_MUL:
  case OP_SHL: return SL_NO_SIGNED_WRAP | SL_NO_UNSIGNED_WRAP;
  case OP_SDIV:
  case OP_UDIV:
  case OP_LSHR:
  case OP_ASHR: return SL_EXACT;
  case OP_GEP: return SL_IN_BOUNDS;
  default: return (op >= OP_FADD && op <= OP_FNEG) || op == OP_FCMP ? SL_FAST_MATH : 0;
  }
}

static ValueId add_promises(Function *fn, ValueId result, unsigned promises) {
  require_typed(fn->module, "promises");
  Inst *inst = value_def(fn, require_value(fn, result));
  if (!inst || inst->block == NONE) refuse(fn, "the value is not the result of an instruction");
  if (promises & ~possible_promises(inst->op))
    refuse(fn, "`%s` cannot make that promise", opcode_name(inst->op));
  edit_touch(fn);
  if (promises & SL_NO_SIGNED_WRAP) inst->flags |= FLAG_NSW;
  if (promises & SL_NO_UNSIGNED_WRAP) inst->flags |= FLAG_NUW;
  if (promises & SL_EXACT) inst->flags |= FLAG_EXACT;
  if (promises & SL_IN_BOUNDS) inst->flags |= FLAG_EXACT | FLAG_NSW;
  if (promises & SL_FAST_MATH) inst->flags |= FLAGS_PROMISES & ~(FLAG_NSW | FLAG_NUW | FLAG_EXACT);
  return result;
}

sl_value sl_build_promise(sl_builder *builder, sl_value result, unsigned promises) {
  BUILD(builder, add_promises(fn, result, promises));
}
