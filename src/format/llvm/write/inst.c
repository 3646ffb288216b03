// Instructions, laid out as LLVM lays them out.
#include "format/llvm/write/pen.h"

static uint16_t marks_of(const Inst *inst) {
  const InstSyntax *syntax = inst->syntax;
  return syntax && syntax->op == inst->op ? syntax->marks : 0;
}

static TypeId result_type(const Writer *w, const Inst *inst) {
  return inst->dest != NONE ? value_at(w->fn, inst->dest)->type : TYPE_VOID;
}

static void write_promises(Writer *w, Opcode op, unsigned flags) {
  static const struct {
    uint16_t flag;
    char word[10];
  } words[] = {{FLAGS_FAST_MATH, "fast "},   {FLAG_REASSOC, "reassoc "}, {FLAG_NNAN, "nnan "},
               {FLAG_NINF, "ninf "},         {FLAG_NSZ, "nsz "},         {FLAG_ARCP, "arcp "},
               {FLAG_CONTRACT, "contract "}, {FLAG_AFN, "afn "}};
  if (flags & FLAG_EXACT) {
    out_cstr(w->out, ll_spellings[op].exact);
    out_char(w->out, ' ');
  }
  if (op == OP_GEP && (flags & (FLAG_EXACT | FLAG_NSW)) == FLAG_NSW) PUT(w, "nusw ");
  if (flags & FLAG_NUW) PUT(w, "nuw ");
  if (op != OP_GEP && flags & FLAG_NSW) PUT(w, "nsw ");
  for (size_t i = 0; flags & FLAGS_FAST_MATH; i++) {
    if (~flags & words[i].flag) continue;
    out_cstr(w->out, words[i].word);
    flags &= ~words[i].flag;
  }
}

HOT Pen put_opcode(Writer *w, Pen pen, const Inst *inst) {
  const Spelling *spelling = &ll_spellings[inst->op];
  unsigned flags = inst->flags & spelling->promises;
  memcpy(pen, spelling, sizeof(Word));
  pen = put_text(pen + spelling->length, " ");
  if (!flags) return pen;
  if (inst->op == OP_GEP && flags == FLAG_EXACT) return put_text(pen, "inbounds ");
  if (inst->op != OP_GEP && flags == FLAG_NSW) return put_text(pen, "nsw ");
  return PEN_AFTER(w, pen, write_promises(w, inst->op, flags));
}

void ll_write_opcode(Writer *w, const Inst *inst) {
  pen_put_down(w, put_opcode(w, pen_take(w), inst));
}

HOT Pen put_typed_operands(Writer *w, Pen pen, const Inst *inst, uint32_t count) {
  const ValueId *args = inst_args(inst);
  for (uint32_t i = 0; i < count; i++) {
    if (i) pen = put_text(pen_refill(w, pen), ", ");
    pen = put_typed_value(w, pen, args[i]);
  }
  return pen;
}

HOT Pen put_successor(Writer *w, Pen pen, const Inst *inst, uint32_t index) {
  return put_label(w, put_text(pen, "label "), block_succ(w->fn, inst->block, index));
}

HOT Pen break_line(Writer *w, Pen pen, const char *line_break) {
  pen = pen_refill(w, pen);
  return w->showing ? put_text(pen, " ") : put_text(pen, line_break);
}

HOT Pen put_number(Writer *w, Pen pen, uint64_t number) {
  if (UNLIKELY(number > 9)) return PEN_AFTER(w, pen, out_u64(w->out, number));
  *pen = (char)('0' + number);
  return pen + 1;
}

HOT Pen put_alignment(Writer *w, Pen pen, uint64_t alignment) {
  return !alignment || w->showing ? pen : put_number(w, put_text(pen, ", align "), alignment);
}

HOT Pen put_memory_access(Writer *w, Pen pen, const Inst *inst) {
  uint16_t marks = inst->effects & EFFECT_ORDERED ? marks_of(inst) : 0;
  if (marks & MARK_ATOMIC) pen = put_text(pen, "atomic ");
  if (marks & MARK_VOLATILE) pen = put_text(pen, "volatile ");
  pen = inst->op == OP_LOAD ? put_type(w, pen, result_type(w, inst))
                            : put_typed_value(w, pen, inst_arg(inst, 1));
  pen = put_typed_value(w, put_text(pen, ", "), inst_arg(inst, 0));
  if (marks & MARK_ATOMIC) pen = PEN_AFTER(w, put_text(pen, " "), ll_write_template(w, inst));
  return put_alignment(w, pen, inst->detail);
}

static Pen put_alloca(Writer *w, Pen pen, const Inst *inst) {
  if (marks_of(inst) & MARK_INALLOCA) pen = put_text(pen, "inalloca ");
  if (marks_of(inst) & MARK_SWIFT_ERROR) pen = put_text(pen, "swifterror ");
  pen = put_type(w, pen, inst->detail);
  ValueId count = inst_arg(inst, 0);
  if (!value_equals(w->fn, count, 1) || value_at(w->fn, count)->type != TYPE_I32)
    pen = put_typed_value(w, put_text(pen, ", "), count);
  pen = put_alignment(w, pen, value_at(w->fn, inst_arg(inst, 1))->bits);
  uint64_t space = address_space_of(value_type(w->fn, inst->dest));
  return space ? PEN_AFTER(w, pen, out_printf(w->out, ", addrspace(%u)", (unsigned)space)) : pen;
}

static Pen put_phi(Writer *w, Pen pen, const Inst *inst) {
  pen = put_type(w, pen, result_type(w, inst));
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    if (i) pen = put_text(pen_refill(w, pen), ",");
    pen = put_value(w, put_text(pen, " [ "), inst_arg(inst, i));
    pen = put_label(w, put_text(pen, ", "), block_pred(w->fn, inst->block, i));
    pen = put_text(pen, " ]");
  }
  return pen;
}

static Pen put_aggregate_access(Writer *w, Pen pen, const Inst *inst) {
  uint32_t values = inst->op == OP_INSERTVALUE ? 2 : 1;
  pen = put_typed_operands(w, pen, inst, values);
  for (uint32_t i = values; i < inst->arg_count; i++)
    pen =
        put_number(w, put_text(pen_refill(w, pen), ", "), value_at(w->fn, inst_arg(inst, i))->bits);
  return pen;
}

HOT Pen put_branch(Writer *w, Pen pen, const Inst *inst) {
  pen = put_typed_value(w, pen, inst_arg(inst, 0));
  pen = put_successor(w, put_text(pen, ", "), inst, 0);
  pen = put_successor(w, put_text(pen, ", "), inst, 1);
  if (!inst->detail || w->showing) return pen;
  // The weights that LLVM itself gives to an expectation.
  return inst->detail == LIKELY_TRUE
             ? put_text(pen, ", !prof !{!\"branch_weights\", i32 2000, i32 1}")
             : put_text(pen, ", !prof !{!\"branch_weights\", i32 1, i32 2000}");
}

static Pen put_switch(Writer *w, Pen pen, const Inst *inst) {
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    if (i) pen = break_line(w, pen, "\n    ");
    pen = put_typed_value(w, pen, inst_arg(inst, i));
    pen = put_successor(w, put_text(pen, ", "), inst, i);
    if (!i) pen = put_text(pen, " [");
  }
  return put_text(break_line(w, pen, "\n  "), "]");
}

static Pen put_call(Writer *w, Pen pen, const Inst *inst) {
  pen = PEN_AFTER(w, pen, ll_write_call(w, inst));
  if (inst->op != OP_INVOKE) return pen;
  pen = put_successor(w, put_text(break_line(w, pen, "\n          "), "to "), inst, 0);
  return put_successor(w, put_text(pen, " unwind "), inst, 1);
}

static Pen put_landing_pad(Writer *w, Pen pen, const Inst *inst) {
  pen = put_type(w, pen, result_type(w, inst));
  if (inst->detail) pen = put_text(break_line(w, pen, "\n          "), "cleanup");
  FOR_ARGS(clause, inst) {
    pen = break_line(w, pen, "\n          ");
    pen = value_type(w->fn, *clause)->kind == KIND_ARRAY ? put_text(pen, "filter ")
                                                         : put_text(pen, "catch ");
    pen = put_typed_value(w, pen, *clause);
  }
  return pen;
}

HOT Pen put_predicate(Pen pen, const Inst *inst) {
  const char *word = (inst->op == OP_FCMP ? ll_fcmp_words : ll_icmp_words)[inst->detail];
  size_t length = (size_t)2 + !!word[2] + !!word[3] + !!word[4];
  return put_text((Pen)memcpy(pen, word, sizeof *ll_icmp_words) + length, " ");
}

HOT Pen put_expression(Writer *w, Pen pen, const Inst *inst) {
  if (inst_is(inst, TRAIT_COMPARISON)) pen = put_predicate(pen, inst);
  if (inst->arg_count == 2 && inst->op != OP_EXTRACTELEMENT) {
    pen = put_typed_value(w, pen, inst_arg(inst, 0));
    return put_value(w, put_text(pen, ", "), inst_arg(inst, 1));
  }
  pen = put_typed_operands(w, pen, inst, inst->arg_count);
  return inst_is(inst, TRAIT_CAST) ? put_type(w, put_text(pen, " to "), result_type(w, inst)) : pen;
}

static void write_foreign_opcode(Writer *w, Opcode op) {
  if (!w->showing)
    fail(w->module->context, SL_ERROR_UNSUPPORTED, "LLVM IR has no '%s'", opcode_name(op));
  out_cstr(w->out, opcode_name(op));
}

static Pen put_operation(Writer *w, Pen pen, const Inst *inst) {
  switch (inst->op) {
  case OP_LOAD:
  case OP_STORE: return put_memory_access(w, put_opcode(w, pen, inst), inst);
  case OP_ALLOCA: return put_alloca(w, put_opcode(w, pen, inst), inst);
  case OP_GEP:
    pen = put_type(w, put_opcode(w, pen, inst), inst->detail);
    return put_typed_operands(w, put_text(pen, ", "), inst, inst->arg_count);
  case OP_LANDINGPAD: return put_landing_pad(w, put_opcode(w, pen, inst), inst);
  case OP_PHI: return put_phi(w, put_opcode(w, pen, inst), inst);
  case OP_EXTRACTVALUE:
  case OP_INSERTVALUE: return put_aggregate_access(w, put_opcode(w, pen, inst), inst);
  case OP_JUMP: return put_successor(w, put_text(pen, "br "), inst, 0);
  case OP_BRANCH: return put_branch(w, put_text(pen, "br "), inst);
  case OP_SWITCH: return put_switch(w, put_text(pen, "switch "), inst);
  case OP_UNREACHABLE: return put_text(pen, "unreachable");
  case OP_CALL:
  case OP_INVOKE:
  case OP_CALLBR: return put_call(w, pen, inst);
  case OP_DEBUG_DECLARE:
  case OP_DEBUG_VALUE:
  case OP_DEBUG_OTHER: return PEN_AFTER(w, pen, ll_write_debug(w, inst, (Fragment){0}));
  case OP_OPAQUE:
  case OP_FUNCLETPAD:
  case OP_INDIRECTBR:
  case OP_CATCHSWITCH:
  case OP_CATCHRET:
  case OP_CLEANUPRET: return PEN_AFTER(w, pen, ll_write_template(w, inst));
  case OP_RET:
    if (!inst->arg_count) return put_text(pen, "ret void"); // fall through
  default:
    if (UNLIKELY(!ll_spellings[inst->op].length))
      pen = PEN_AFTER(w, pen, write_foreign_opcode(w, inst->op));
    return put_expression(w, put_opcode(w, pen, inst), inst);
  }
}

void ll_write_operation(Writer *w, const Inst *inst) {
  pen_put_down(w, put_operation(w, pen_take(w), inst));
}

HOT void write_inst(Writer *w, Pen pen, const Inst *inst) {
  if (inst->dest != NONE) pen = put_text(put_value(w, pen, inst->dest), " = ");
  pen_put_down(w, put_operation(w, pen, inst));
  if (inst->syntax) ll_write_attachments(w, inst);
}

void ll_write_inst(Writer *w, const Inst *inst) { write_inst(w, pen_take(w), inst); }

void ll_write_inst_line(Writer *w, const Inst *inst) {
  write_inst(w, put_text(pen_take(w), "\n  "), inst);
}
