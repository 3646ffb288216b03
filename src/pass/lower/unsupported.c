// Refuses the types and instructions that no later step could lower, and drops debug records.
#include "pass/lower/parts.h"

static bool is_supported_scalar(const Type *type) {
  switch (type->kind) {
  case KIND_INTEGER: return type->bits <= WIDEST_INTEGER;
  case KIND_POINTER: return type->count == 0; // its address space
  case KIND_FLOAT:
    return str_equal(type->spelling, STR("half")) || str_equal(type->spelling, STR("fp128")) ||
           type->bits == 32 || type->bits == 64;
  default: return false;
  }
}

static void check_type(const Lowering *l, TypeId id) {
  if (LIKELY(id <= TYPE_PTR)) return;
  const Type *type = described(l, id);
  bool is_supported = is_supported_scalar(type);
  if (is_composite(type)) {
    ArenaMark mark = arena_mark(l->scratch);
    Layout layout = composite_layout(l->fn->module, l->scratch, id);
    is_supported = type->alignment && layout.is_whole;
    FOR_EACH(const Part, part, layout)
      is_supported &= is_supported_scalar(described(l, part->type));
    if (type->kind == KIND_VECTOR) is_supported &= type->size * 8 <= WIDEST_INTEGER;
    arena_release(l->scratch, mark);
  }
  if (!is_supported)
    lowering_refuse(l, "a value of the type %.*s", (int)MIN(type->spelling.length, 120),
                    type->spelling.at);
}

static void check_call(const Lowering *l, const Inst *call) {
  const Symbol *symbol = inst_callee(l->fn, call);
  if (call->detail & CALL_RETURNS_TWICE) lowering_refuse(l, "setjmp (a call that returns twice)");
  if (symbol &&
      (str_equal(symbol->name, STR("longjmp")) || str_equal(symbol->name, STR("_longjmp"))))
    lowering_refuse(l, "longjmp");
  if (call->detail & CALL_MUST_TAIL) lowering_refuse(l, "a musttail call");
  if (call->detail & CALL_HAS_BUNDLES) lowering_refuse(l, "a call with an operand bundle");
}

static void check_inst(const Lowering *l, const Inst *inst) {
  switch (inst->op) {
  case OP_INVOKE:
  case OP_RESUME:
  case OP_LANDINGPAD:
  case OP_FUNCLETPAD:
  case OP_CATCHSWITCH:
  case OP_CATCHRET:
  case OP_CLEANUPRET: lowering_refuse(l, "exception handling (`%s`)", opcode_name(inst->op));
  case OP_CALLBR: lowering_refuse(l, "inline assembly");
  case OP_CALL:
    // An intrinsic may take metadata; one that is not known is refused by its name.
    if (inst_intrinsic(l->fn, inst)) {
      if (inst->dest != NONE && value_at(l->fn, inst->dest)->type != TYPE_TOKEN)
        check_type(l, type_id(l, inst->dest));
      FOR_ARGS(arg, inst)
        if (value_type(l->fn, *arg)->kind != KIND_OTHER) check_type(l, type_id(l, *arg));
      return;
    }
    check_call(l, inst);
    break;
  default: break;
  }
  if (inst->dest != NONE) check_type(l, type_id(l, inst->dest));
  FOR_ARGS(arg, inst)
    if (!value_is_local(l->fn, *arg)) check_type(l, type_id(l, *arg));
}

static bool calls_assembly(const Function *fn, const Inst *inst) {
  const Value *callee = inst->op == OP_CALL ? value_at(fn, inst_arg(inst, 0)) : NULL;
  return callee && callee->kind == VALUE_LITERAL &&
         str_starts_with(name_text(fn, callee->literal), STR("asm"));
}

void refuse_unsupported(Lowering *l) {
  Function *fn = l->fn;
  check_type(l, fn->return_type);
  FOR_EACH(const ValueId, param, fn->params) check_type(l, type_id(l, *param));
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, l->before = id);
      if (inst_is(inst, TRAIT_DEBUG) || inst->op == OP_NOP)
        inst_remove(fn, id);
      else
        check_inst(l, inst);
      if (calls_assembly(fn, inst)) remove_assembly(l);
    }
}
