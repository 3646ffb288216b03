#include "format/bril/read/lower.h"

// The operands are the message and then the item's arguments. The detail names the operation.
PRINTF_LIKE(3, 4)
static bool emit_fault(Lowering *lowering, const Item *item, const char *format, ...) {
  Function *fn = lowering->fn;
  Out text = out_to_memory(lowering->scratch);
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(&text, format, arguments);
  va_end(arguments);
  ValueId message = value_literal(
      fn, TYPE_ANY, arena_copy_str(lowering->checker->parser->lasting, out_text(&text)));
  NameId operation = name_add(fn, item_op_name(lowering->body, item), NAME_OF_LITERAL);
  ValueId dest = item->dest != NONE ? lower_variable(lowering, item->dest) : NONE;
  Inst *fault = lower_emit(lowering, item, OP_FAULT, dest, item->arg_count + 1);
  fault->detail = operation;
  inst_args(fault)[0] = message;
  for (uint32_t i = 0; i < item->arg_count; i++)
    inst_args(fault)[i + 1] = lower_variable(lowering, item_args(lowering->body, item)[i]);
  return true;
}

// Only calls and allocations look at a declared type when they run.
static bool lower_bad_type(Lowering *lowering, const Item *item, TypeId type) {
  const TypeTable *types = &lowering->fn->module->types;
  if (lowering->checker->checking != SL_CHECK_AT_RUN || type == NONE ||
      bril_type_is_known(types, type))
    return false;
  Out text = out_to_memory(lowering->scratch);
  bril_type_write(&text, types, type);
  return emit_fault(lowering, item, "unknown type %.*s", STR_ARGS(out_text(&text)));
}

static bool lower_bad_constant(Lowering *lowering, const Item *item) {
  if (item->literal == LITERAL_NONE) return emit_fault(lowering, item, "const has no value");
  if (item->literal == LITERAL_STRING)
    return emit_fault(lowering, item, "char must have one character");
  if (item->literal == LITERAL_HUGE && item->type != TYPE_F64)
    return emit_fault(lowering, item, "const value does not fit in 64 bits");
  return false;
}

static bool lower_bad_call(Lowering *lowering, const Item *item) {
  if (!item->func_count)
    return emit_fault(lowering, item, "missing functions; expected at least 1");
  if (lowering->checker->checking != SL_CHECK_AT_RUN) return false;
  const Definition *callee = checker_callee(lowering->checker, item);
  if (!callee) {
    Str name = body_name(lowering->body, item_funcs(lowering->body, item)[0]);
    return emit_fault(lowering, item, "no function of name %.*s found", STR_ARGS(name));
  }
  uint32_t expected = callee->signature.params.count;
  if (expected != item->arg_count)
    return emit_fault(lowering, item, "function expected %u arguments, got %u", expected,
                      item->arg_count);
  FOR_EACH(const Field, param, callee->signature.params)
    if (lower_bad_type(lowering, item, param->type)) return true;
  return lower_bad_type(lowering, item, callee->signature.result) ||
         lower_bad_type(lowering, item, item->type);
}

static bool lower_bad_instruction(Lowering *lowering, const Item *item) {
  Str name = item_op_name(lowering->body, item);
  uint32_t found = item->arg_count, expected = bril_operations[item->op].arg_count;
  if (item->dest == NONE && (item->op == BRIL_GET || item->op == BRIL_PHI))
    return emit_fault(lowering, item, "%.*s needs a destination", STR_ARGS(name));
  if (item->op == BRIL_ALLOC && lower_bad_type(lowering, item, item->type)) return true;
  switch (item->op) {
  case BRIL_UNKNOWN: return emit_fault(lowering, item, "unknown opcode %.*s", STR_ARGS(name));
  case BRIL_CONST: return lower_bad_constant(lowering, item);
  case BRIL_CALL: return lower_bad_call(lowering, item);
  case BRIL_PRINT: return false;
  case BRIL_RET:
    return found > 1 && emit_fault(lowering, item, "ret takes 0 or 1 argument(s); got %u", found);
  case BRIL_PHI:
    return found != item->label_count &&
           emit_fault(lowering, item, "phi node has unequal numbers of labels and args");
  default:
    return found != expected && emit_fault(lowering, item, "%.*s takes %u argument(s); got %u",
                                           STR_ARGS(name), expected, found);
  }
}

bool lower_ill_formed(Lowering *lowering, const Item *item) {
  if (!lower_bad_instruction(lowering, item)) return false;
  if (opcode_is(bril_operations[item->op].opcode, TRAIT_TERMINATOR))
    lower_emit(lowering, item, item->op == BRIL_RET ? OP_RET : OP_UNREACHABLE, NONE, 0);
  return true;
}

BlockId lower_bad_target(Lowering *lowering, const Item *item, uint32_t index) {
  BlockId from = lowering->block, target = block_new(lowering->fn, from, NONE);
  lowering->block = target;
  if (index < item->label_count)
    emit_fault(lowering, item, "label %.*s not found",
               STR_ARGS(body_name(lowering->body, item_labels(lowering->body, item)[index])));
  else
    emit_fault(lowering, item, "expecting %u labels; found %u", index + 1, item->label_count);
  lower_emit(lowering, item, OP_UNREACHABLE, NONE, 0);
  lowering->block = from;
  return target;
}

void lower_bad_result(Lowering *lowering, const Item *item, const Definition *callee) {
  emit_fault(lowering, item,
             callee->signature.result == TYPE_VOID
                 ? "function with void return type used in value call"
                 : "unexpected value returned without destination");
}

void lower_redefined(Lowering *lowering) {
  const Definition *definition = lowering->checker->definition;
  Item item = {definition->redefined_at, NONE, NONE, .op = BRIL_NOP};
  emit_fault(lowering, &item, "multiple functions of name %.*s found",
             STR_ARGS(definition->signature.name));
  lower_emit(lowering, &item, OP_UNREACHABLE, NONE, 0);
}
