#include "interp/lowering.h"
#include "ir/value.h"

static const Inst *current(const Lowering *lowering) {
  return inst_at(lowering->fn, lowering->inst);
}

static Tag declared_tag(const Function *fn, ValueId value) {
  return type_tag(fn->module, value_at(fn, value)->type);
}

Operand lower_value(Lowering *lowering, ValueId value) {
  const Function *fn = lowering->fn;
  Operand operand = variable_operand(lowering, value);
  if (value_is_local(fn, value)) return operand;
  uint64_t bits = value_is_constant(fn, value) ? value_at(fn, value)->bits : 0;
  emit(lowering, (Op){DO_CONST, .dest = operand.slot, .immediate = bits});
  if (is_keyed(operand.tag)) emit(lowering, (Op){DO_MARK, TAG_POINTER, .a = operand.slot}); // null
  return operand;
}

static void set_key(Lowering *lowering, Operand operand) {
  if (!is_keyed(operand.tag)) emit(lowering, (Op){DO_MARK, operand.tag, .a = operand.slot});
}

static bool is_proved(const Lowering *lowering, ValueId value, TagSet tags) {
  return TAG_BIT(lowering->variables.at[value].tag) & tags;
}

Operand lower_operand(Lowering *lowering, uint32_t index, TagSet tags) {
  ValueId value = inst_arg(current(lowering), index);
  Operand operand = lower_value(lowering, value);
  if (is_proved(lowering, value, tags)) return operand;
  set_key(lowering, operand);
  emit(lowering, (Op){DO_CHECK, tags, .a = operand.slot, .b = index});
  return operand;
}

static uint32_t typed_operand(Lowering *lowering, uint32_t index) {
  Tag tag = operand_tag(current(lowering)->op, index);
  return lower_operand(lowering, index, tags_accepted(tag)).slot;
}

void lower_mark(Lowering *lowering, Operand dest, Tag tag) {
  if (dest.tag == TAG_ANY) set_key(lowering, (Operand){dest.slot, tag});
}

void lower_copy(Lowering *lowering, Operand dest, Operand source) {
  Code code = is_keyed(dest.tag) && is_keyed(source.tag) ? DO_COPY_KEYED : DO_COPY;
  emit(lowering, (Op){code, .dest = dest.slot, .a = source.slot});
  lower_mark(lowering, dest, source.tag);
}

void lower_note(Lowering *lowering, ValueId variable) {
  const Function *fn = lowering->fn;
  if (fn->flags & FUNCTION_SPECULATES && !(value_at(fn, variable)->flags & VALUE_SHADOW))
    emit(lowering,
         (Op){DO_NOTE, .a = lowering->variables.at[variable].slot, .b = lowering->variables.room});
}

void lower_fault(Lowering *lowering, const char *format, ...) {
  Out message = out_to_memory(lowering->arena);
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(&message, format, arguments);
  va_end(arguments);
  out_char(&message, '\0');
  emit(lowering, (Op){DO_FAULT, .message = message.begin});
}

// Completes an operation that gives a value with `tag`, and has set the key if that needs one.
static void emit_result(Lowering *lowering, Op op, Tag tag) {
  Operand dest = variable_operand(lowering, current(lowering)->dest);
  op.dest = dest.slot;
  emit(lowering, op);
  lower_mark(lowering, dest, tag);
}

// As in the reference, `and` and `or` do not look at a second operand that cannot matter.
static uint32_t second_bool(Lowering *lowering, uint32_t first) {
  const Inst *inst = current(lowering);
  Operand second = lower_value(lowering, inst_arg(inst, 1));
  if (second.tag == TAG_BOOL) return second.slot;
  set_key(lowering, second);
  emit(lowering, (Op){DO_CHECK_SECOND, inst->op == OP_OR, .a = first, .b = second.slot});
  return second.slot;
}

static void lower_plain(Lowering *lowering, Code code) {
  const Inst *inst = current(lowering);
  Op op = {code, .a = typed_operand(lowering, 0)};
  if (code == DO_AND || code == DO_OR)
    op.b = second_bool(lowering, op.a);
  else if (inst->arg_count > 1)
    op.b = typed_operand(lowering, 1);
  emit_result(lowering, op, result_tag(inst->op));
}

static void lower_comparison(Lowering *lowering, const Inst *inst) {
  if (inst->detail < IF_EQUAL || inst->detail > (IF_LESS | IF_EQUAL)) {
    lower_fault(lowering, "Bril has no such comparison");
    return;
  }
  Code equal = inst->op == OP_FCMP ? DO_FEQ : DO_EQ;
  lower_plain(lowering, equal + (inst->detail - IF_EQUAL) * (DO_GT - DO_EQ));
}

static void lower_alloc(Lowering *lowering, const Inst *inst) {
  if (!is_keyed(declared_tag(lowering->fn, inst->dest))) {
    lower_fault(lowering, "cannot allocate non-pointer type");
    return;
  }
  // A pointer that is declared `any` does not say what it points to.
  TypeId element = value_type(lowering->fn, inst->dest)->element;
  Tag tag = element == NONE ? TAG_ANY : type_tag(lowering->fn->module, element);
  emit_result(lowering, (Op){DO_ALLOC, tag, .a = typed_operand(lowering, 0)}, TAG_POINTER);
}

static void lower_load(Lowering *lowering, const Inst *inst, bool trust_loads) {
  Tag tag = trust_loads ? declared_tag(lowering->fn, inst->dest) : TAG_ANY;
  Code code = is_keyed(tag) ? DO_LOAD_KEYED : DO_LOAD_IMMEDIATE;
  emit_result(lowering, (Op){code, tag, .a = typed_operand(lowering, 0)}, tag);
}

static void lower_store(Lowering *lowering) {
  uint32_t pointer = typed_operand(lowering, 0);
  Operand value = lower_operand(lowering, 1, TAGS_ASSIGNED);
  Code code = is_keyed(value.tag) ? DO_STORE_KEYED : DO_STORE_IMMEDIATE;
  emit(lowering, (Op){code, value.tag, .value = value.slot, .a = pointer});
}

// Nothing of the line appears unless all of it can.
static void lower_print(Lowering *lowering, const Inst *inst) {
  for (uint32_t i = 0; i < inst->arg_count; i++) lower_operand(lowering, i, TAGS_USABLE);
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    Operand operand = variable_operand(lowering, inst_arg(inst, i));
    uint32_t after = i + 1 < inst->arg_count ? ' ' : '\n';
    emit(lowering, (Op){DO_PRINT, operand.tag, .a = operand.slot, .b = after});
  }
  if (!inst->arg_count) emit(lowering, (Op){.code = DO_NEWLINE});
}

static bool types_agree(const Module *module, TypeId a, TypeId b) {
  while (a != b && a != TYPE_ANY && b != TYPE_ANY) {
    a = type_at(&module->types, a)->element;
    b = type_at(&module->types, b)->element;
    if (a == NONE || b == NONE) return false;
  }
  return true;
}

// The tag that the result must have. A call that disagrees with its callee's declaration fails
// only once that returns, so it asks for a tag that nothing has.
static uint8_t expected_result(const Function *fn, const Inst *call, const Function *callee) {
  if (call->dest == NONE) return callee->return_type == TYPE_VOID ? TAG_UNSET : UINT8_MAX;
  bool agrees = callee->return_type != TYPE_VOID &&
                types_agree(fn->module, value_at(fn, call->dest)->type, callee->return_type);
  return agrees ? declared_tag(fn, call->dest) : UINT8_MAX;
}

static void lower_call(Lowering *lowering, const Inst *inst) {
  const Function *fn = lowering->fn;
  const Symbol *symbol = inst_callee(fn, inst);
  const Function *callee = symbol->body;
  if (fn->flags & FUNCTION_SPECULATES) emit(lowering, (Op){.code = DO_NOT_SPECULATING});
  if (!callee) {
    lower_fault(lowering, "no function of name %.*s found", STR_ARGS(symbol->name));
    return;
  }
  if (callee->params.count + 1 != inst->arg_count) {
    lower_fault(lowering, "function expected %u arguments, got %u", callee->params.count,
                (unsigned)inst->arg_count - 1);
    return;
  }
  for (uint32_t i = 0; i < callee->params.count; i++) {
    Tag tag = declared_tag(callee, callee->params.at[i]);
    lower_copy(lowering, (Operand){argument_slot(lowering, i), tag},
               lower_operand(lowering, i + 1, tags_accepted(tag)));
  }
  // Without a result, the callee's own first slot takes the nothing that it returns.
  uint32_t frame_size = lowering->variables.frame_size;
  uint32_t dest = inst->dest == NONE ? frame_size : lowering->variables.at[inst->dest].slot;
  emit(lowering, (Op){DO_CALL, expected_result(fn, inst, callee), .dest = dest, .a = frame_size,
                      .b = callee->symbol});
}

void lower_inst(Lowering *lowering, bool trust_loads) {
  const Function *fn = lowering->fn;
  const Inst *inst = current(lowering);
  if (inst->dest != NONE) lower_note(lowering, inst->dest);
  switch (inst->op) {
  case OP_NOP: break;
  case OP_CONST:
  case OP_COPY:
  case OP_SET:
  case OP_GET:
    lower_copy(lowering, variable_operand(lowering, inst->dest),
               lower_operand(lowering, 0, TAGS_ASSIGNED));
    break;
  case OP_UNDEF: emit_result(lowering, (Op){.code = DO_CONST}, TAG_UNDEF); break;
  case OP_ADD: lower_plain(lowering, DO_ADD); break;
  case OP_SUB: lower_plain(lowering, DO_SUB); break;
  case OP_MUL: lower_plain(lowering, DO_MUL); break;
  case OP_DIV: lower_plain(lowering, DO_DIV); break;
  case OP_AND: lower_plain(lowering, DO_AND); break;
  case OP_OR: lower_plain(lowering, DO_OR); break;
  case OP_NOT: lower_plain(lowering, DO_NOT); break;
  case OP_FADD: lower_plain(lowering, DO_FADD); break;
  case OP_FSUB: lower_plain(lowering, DO_FSUB); break;
  case OP_FMUL: lower_plain(lowering, DO_FMUL); break;
  case OP_FDIV: lower_plain(lowering, DO_FDIV); break;
  case OP_ICMP:
  case OP_FCMP:
  case OP_CCMP: lower_comparison(lowering, inst); break;
  case OP_FLOAT_TO_BITS:
  case OP_BITS_TO_FLOAT:
  case OP_CHAR_TO_INT: lower_plain(lowering, DO_COPY); break;
  case OP_INT_TO_CHAR: lower_plain(lowering, DO_TO_CHAR); break;
  case OP_PTRADD: lower_plain(lowering, DO_PTRADD); break;
  case OP_ALLOC: lower_alloc(lowering, inst); break;
  case OP_FREE: emit(lowering, (Op){DO_FREE, .a = typed_operand(lowering, 0)}); break;
  case OP_LOAD: lower_load(lowering, inst, trust_loads); break;
  case OP_STORE: lower_store(lowering); break;
  case OP_CALL: lower_call(lowering, inst); break;
  case OP_PRINT: lower_print(lowering, inst); break;
  case OP_SPECULATE: emit(lowering, (Op){.code = DO_SPECULATE}); break;
  case OP_COMMIT: emit(lowering, (Op){.code = DO_COMMIT}); break;
  case OP_FAULT:
    lower_fault(lowering, "%.*s",
                STR_ARGS(name_text(fn, value_at(fn, inst_arg(inst, 0))->literal)));
    break;
  default: lower_fault(lowering, "Bril has no operation %s", opcode_name(inst->op));
  }
}
