// Instructions, laid out as LLVM lays them out.
#include "format/llvm/write/writer.h"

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

void ll_write_opcode(Writer *w, const Inst *inst) {
  const Spelling *spelling = &ll_spellings[inst->op];
  char *at = out_reserve(w->out, sizeof spelling->word);
  memcpy(at, spelling->word, sizeof spelling->word);
  at[spelling->length] = ' ';
  w->out->cursor += spelling->length + 1;
  if (inst->flags & spelling->promises)
    write_promises(w, inst->op, inst->flags & spelling->promises);
}

static void write_typed_operands(Writer *w, const Inst *inst, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) {
    if (i != first) PUT(w, ", ");
    ll_write_typed_value(w, inst_arg(inst, i));
  }
}

static void write_pair(Writer *w, const Inst *inst) {
  ll_write_typed_value(w, inst_arg(inst, 0));
  PUT(w, ", ");
  write_value(w, inst_arg(inst, 1));
}

static void write_successor(Writer *w, const Inst *inst, uint32_t index) {
  PUT(w, "label ");
  ll_write_label(w, block_succ(w->fn, inst->block, index));
}

static void break_line(Writer *w, Str line_break) {
  out_str(w->out, w->showing ? STR(" ") : line_break);
}

static void write_alignment(Writer *w, uint64_t alignment) {
  if (!alignment || w->showing) return;
  PUT(w, ", align ");
  out_u64(w->out, alignment);
}

static void write_memory_access(Writer *w, const Inst *inst) {
  uint16_t marks = inst->effects & EFFECT_ORDERED ? marks_of(inst) : 0;
  if (marks & MARK_ATOMIC) PUT(w, "atomic ");
  if (marks & MARK_VOLATILE) PUT(w, "volatile ");
  if (inst->op == OP_LOAD)
    write_type(w, result_type(w, inst));
  else
    ll_write_typed_value(w, inst_arg(inst, 1));
  PUT(w, ", ");
  ll_write_typed_value(w, inst_arg(inst, 0));
  if (marks & MARK_ATOMIC) {
    out_char(w->out, ' ');
    ll_write_template(w, inst);
  }
  write_alignment(w, inst->detail);
}

static void write_alloca(Writer *w, const Inst *inst) {
  if (marks_of(inst) & MARK_INALLOCA) PUT(w, "inalloca ");
  if (marks_of(inst) & MARK_SWIFT_ERROR) PUT(w, "swifterror ");
  write_type(w, inst->detail);
  ValueId count = inst_arg(inst, 0);
  if (!value_equals(w->fn, count, 1) || value_at(w->fn, count)->type != TYPE_I32) {
    PUT(w, ", ");
    ll_write_typed_value(w, count);
  }
  write_alignment(w, value_at(w->fn, inst_arg(inst, 1))->bits);
  uint64_t space = address_space_of(value_type(w->fn, inst->dest));
  if (space) out_printf(w->out, ", addrspace(%u)", (unsigned)space);
}

static void write_phi(Writer *w, const Inst *inst) {
  write_type(w, result_type(w, inst));
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    if (i) out_char(w->out, ',');
    PUT(w, " [ ");
    write_value(w, inst_arg(inst, i));
    PUT(w, ", ");
    ll_write_label(w, block_pred(w->fn, inst->block, i));
    PUT(w, " ]");
  }
}

static void write_aggregate_access(Writer *w, const Inst *inst) {
  uint32_t values = inst->op == OP_INSERTVALUE ? 2 : 1;
  write_typed_operands(w, inst, 0, values);
  for (uint32_t i = values; i < inst->arg_count; i++) {
    PUT(w, ", ");
    out_u64(w->out, value_at(w->fn, inst_arg(inst, i))->bits);
  }
}

static void write_branch(Writer *w, const Inst *inst) {
  ll_write_typed_value(w, inst_arg(inst, 0));
  PUT(w, ", ");
  write_successor(w, inst, 0);
  PUT(w, ", ");
  write_successor(w, inst, 1);
  if (!inst->detail || w->showing) return;
  // The weights that LLVM itself gives to an expectation.
  out_cstr(w->out, inst->detail == LIKELY_TRUE ? ", !prof !{!\"branch_weights\", i32 2000, i32 1}"
                                               : ", !prof !{!\"branch_weights\", i32 1, i32 2000}");
}

static void write_switch(Writer *w, const Inst *inst) {
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    if (i) break_line(w, STR("\n    "));
    ll_write_typed_value(w, inst_arg(inst, i));
    PUT(w, ", ");
    write_successor(w, inst, i);
    if (!i) PUT(w, " [");
  }
  break_line(w, STR("\n  "));
  out_char(w->out, ']');
}

static void write_call(Writer *w, const Inst *inst) {
  ll_write_call(w, inst);
  if (inst->op != OP_INVOKE) return;
  break_line(w, STR("\n          "));
  PUT(w, "to ");
  write_successor(w, inst, 0);
  PUT(w, " unwind ");
  write_successor(w, inst, 1);
}

static void write_landing_pad(Writer *w, const Inst *inst) {
  write_type(w, result_type(w, inst));
  if (inst->detail) {
    break_line(w, STR("\n          "));
    PUT(w, "cleanup");
  }
  FOR_ARGS(clause, inst) {
    break_line(w, STR("\n          "));
    out_cstr(w->out, value_type(w->fn, *clause)->kind == KIND_ARRAY ? "filter " : "catch ");
    ll_write_typed_value(w, *clause);
  }
}

static void write_expression(Writer *w, const Inst *inst) {
  if (inst_is(inst, TRAIT_COMPARISON)) {
    out_cstr(w->out, (inst->op == OP_FCMP ? ll_fcmp_words : ll_icmp_words)[inst->detail]);
    out_char(w->out, ' ');
  }
  if (inst->arg_count == 2 && inst->op != OP_EXTRACTELEMENT) {
    write_pair(w, inst);
    return;
  }
  write_typed_operands(w, inst, 0, inst->arg_count);
  if (!inst_is(inst, TRAIT_CAST)) return;
  PUT(w, " to ");
  write_type(w, result_type(w, inst));
}

static void write_operands(Writer *w, const Inst *inst) {
  switch (inst->op) {
  case OP_LOAD:
  case OP_STORE: write_memory_access(w, inst); break;
  case OP_ALLOCA: write_alloca(w, inst); break;
  case OP_GEP:
    write_type(w, inst->detail);
    PUT(w, ", ");
    write_typed_operands(w, inst, 0, inst->arg_count);
    break;
  case OP_LANDINGPAD: write_landing_pad(w, inst); break;
  case OP_PHI: write_phi(w, inst); break;
  case OP_EXTRACTVALUE:
  case OP_INSERTVALUE: write_aggregate_access(w, inst); break;
  case OP_JUMP: write_successor(w, inst, 0); break;
  case OP_BRANCH: write_branch(w, inst); break;
  case OP_SWITCH: write_switch(w, inst); break;
  case OP_RET:
    if (!inst->arg_count) PUT(w, "void"); // fall through
  default: write_expression(w, inst);
  }
}

void ll_write_operation(Writer *w, const Inst *inst) {
  switch (inst->op) {
  case OP_CALL:
  case OP_INVOKE:
  case OP_CALLBR: write_call(w, inst); break;
  case OP_DEBUG_DECLARE:
  case OP_DEBUG_VALUE:
  case OP_DEBUG_OTHER: ll_write_debug(w, inst, (Fragment){0}); break;
  case OP_OPAQUE:
  case OP_FUNCLETPAD:
  case OP_INDIRECTBR:
  case OP_CATCHSWITCH:
  case OP_CATCHRET:
  case OP_CLEANUPRET: ll_write_template(w, inst); break;
  case OP_UNREACHABLE: PUT(w, "unreachable"); break;
  default:
    if (UNLIKELY(!ll_spellings[inst->op].length)) {
      if (!w->showing)
        fail(w->module->context, SL_ERROR_UNSUPPORTED, "LLVM IR has no '%s'",
             opcode_name(inst->op));
      out_cstr(w->out, opcode_name(inst->op));
    }
    ll_write_opcode(w, inst);
    write_operands(w, inst);
  }
}

void ll_write_inst(Writer *w, const Inst *inst) {
  if (inst->dest != NONE) {
    write_value(w, inst->dest);
    PUT(w, " = ");
  }
  ll_write_operation(w, inst);
  if (inst->syntax) ll_write_attachments(w, inst);
}
