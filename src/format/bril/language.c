// What Bril can express, and how its IR is shown to people.
#include "format/bril/bril.h"
#include "format/bril/read/lower.h"
#include "format/bril/stream.h"
#include "ir/inst.h"
#include "ir/naming.h"
#include <math.h>

static bool has_operation(Opcode opcode, uint32_t detail, TypeId type) {
  BrilOp op = operation_for(opcode, detail);
  TypeId result = bril_operations[op].result;
  return op != BRIL_UNKNOWN && (result == type || result == PATTERN_T || result == PATTERN_PTR_T);
}

// Neither notation has NaN or infinity, and the reference tools read every number as a double.
static bool can_write_constant(TypeId type, uint64_t bits) {
  if (type == TYPE_F64) return isfinite(double_from_bits(bits));
  if (type != TYPE_I64) return type == TYPE_BOOL || type == TYPE_CHAR;
  double rounded = (double)(int64_t)bits;
  return rounded < 0x1p63 && (int64_t)rounded == (int64_t)bits;
}

static void show_type(Out *out, const Module *module, TypeId type) {
  bril_type_write(out, &module->types, type);
}

static void show_value(Out *out, const Function *fn, const Naming *naming, ValueId id) {
  const Value *value = value_at(fn, id);
  switch (value->kind) {
  case VALUE_VARIABLE:
  case VALUE_PARAMETER: naming_write_operand(out, fn, naming, MENTION_VALUE, id); break;
  case VALUE_CONSTANT: literal_write(out, literal_from_constant(value->type, value->bits)); break;
  case VALUE_SYMBOL:
  case VALUE_LITERAL:
    out_char(out, '@');
    out_str(out, value->kind == VALUE_SYMBOL ? symbol_at(fn->module, value->symbol)->name
                                             : name_text(fn, value->literal));
    break;
  default: out_cstr(out, "undef");
  }
}

static void show_operand(Out *out, const Function *fn, const Naming *naming, ValueId id) {
  out_char(out, ' ');
  show_value(out, fn, naming, id);
}

static void show_label(Out *out, const Function *fn, const Naming *naming, BlockId block) {
  out_char(out, ' ');
  naming_write_operand(out, fn, naming, MENTION_BLOCK, block);
}

static Str shown_operation(const Function *fn, const Inst *inst) {
  if (inst->op == OP_FAULT) return name_text(fn, inst->detail);
  BrilOp op = operation_for(inst->op, inst->detail);
  return op != BRIL_UNKNOWN ? operation_name(op) : str_of(opcode_name(inst->op));
}

static void show_expression(Out *out, const Function *fn, const Naming *naming, InstId id) {
  const Inst *inst = inst_at(fn, id);
  const Block *block = inst->block != NONE ? block_at(fn, inst->block) : &(Block){0};
  out_str(out, shown_operation(fn, inst));
  if (inst->op == OP_SET) show_operand(out, fn, naming, inst->dest);
  for (uint32_t i = inst->op == OP_GET || inst->op == OP_FAULT; i < inst->arg_count; i++) {
    size_t begin = out_text(out).length + 1;
    show_operand(out, fn, naming, inst_arg(inst, i));
    if (needs_variable(fn, inst, inst_arg(inst, i)))
      naming_note_mention(out, naming, begin, MENTION_CONSTANT, inst_arg(inst, i));
    if (inst->op == OP_PHI && i < block->preds.count)
      show_label(out, fn, naming, block->preds.at[i].block);
  }
  if (!inst_is(inst, TRAIT_TERMINATOR)) return;
  for (uint32_t i = inst->op == OP_GUARD; i < block->succs.count; i++)
    show_label(out, fn, naming, block->succs.at[i].block);
}

static void show_variable(Out *out, const Function *fn, const Naming *naming, ValueId id) {
  show_value(out, fn, naming, id);
  out_cstr(out, ": ");
  show_type(out, fn->module, value_at(fn, id)->type);
}

static void show_inst(Out *out, const Function *fn, const Naming *naming, InstId id, bool brief) {
  const Inst *inst = inst_at(fn, id);
  if (inst->dest != NONE && inst->op != OP_SET) {
    (brief ? show_value : show_variable)(out, fn, naming, inst->dest);
    out_cstr(out, " = ");
  }
  show_expression(out, fn, naming, id);
}

static void show_signature(Out *out, const Function *fn, const Naming *naming) {
  out_char(out, '@');
  out_str(out, function_name(fn));
  for (uint32_t i = 0; i < fn->params.count; i++) {
    out_cstr(out, i ? ", " : "(");
    show_variable(out, fn, naming, fn->params.at[i]);
  }
  if (fn->params.count) out_char(out, ')');
  if (fn->return_type == TYPE_VOID) return;
  out_cstr(out, ": ");
  show_type(out, fn->module, fn->return_type);
}

static void relocate(UNUSED const Function *fn, const Inst *inst, Location *where) {
  position_apply(inst->syntax, where);
}

static void export_text(Module *module, Out *out) {
  if (module->sources.count > 1) module_mark_modified(module); // then the imports are written out
  bril_write(module, SL_FORMAT_JSON, out);
}

static void import_text(Module *module) {
  int format = module->format;
  module->format = source_notation(module->sources.at[0]);
  bril_read(module, &(sl_read_options){0});
  module->format = format;
}

const Language bril_language = {.name = "Bril",
                                .label_sigil = ".",
                                .before_signature = "",
                                .after_instruction = ";",
                                .falls_through = true,
                                .runnable = true,
                                .missing_value = VALUE_UNSET,
                                .has_operation = has_operation,
                                .can_write_constant = can_write_constant,
                                .show_inst = show_inst,
                                .show_expression = show_expression,
                                .show_value = show_value,
                                .show_signature = show_signature,
                                .show_type = show_type,
                                .relocate = relocate,
                                .export_text = export_text,
                                .import_text = import_text,
                                .load_body = stream_load_body,
                                .finish_loading = stream_finish_loading,
                                .retire_body = stream_retire_body};
