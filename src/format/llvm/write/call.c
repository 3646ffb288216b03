// Calls, up to an invoke's successors: from their own text, or else from what the IR knows.
#include "format/llvm/read/reader.h"
#include "format/llvm/write/writer.h"

static void write_tail_mark(Writer *w, const Inst *call) {
  const InstSyntax *syntax = call->syntax;
  uint16_t marks =
      syntax && syntax->op == OP_CALL && !(call->detail & CALL_MADE) ? syntax->marks : 0;
  if (marks & MARK_MUST_TAIL)
    PUT(w, "musttail ");
  else if (marks & MARK_NO_TAIL)
    PUT(w, "notail ");
  else if (call->detail & CALL_TAIL)
    PUT(w, "tail ");
}

static bool is_convention(Str word) {
  static const char *const stems[] = {"amdgpu_", "ptx_", "spir_", "aarch64_", "cheriot_", "riscv_"};
  for (size_t i = 0; i < COUNT_OF(stems); i++)
    if (str_starts_with(word, str_of(stems[i]))) return true;
  return word.length >= 2 && memcmp(word.at + word.length - 2, "cc", 2) == 0;
}

Span ll_convention_of(const Module *module, Arena *scratch, SymbolId function) {
  const ModuleSyntax *syntax = module->syntax;
  if (function >= syntax->symbol_names.count) return (Span){0};
  Scanner in =
      ll_scanner((Module *)module, scratch, syntax->outline->entities.at[function].text.begin);
  while (offset_of(&in, in.at) < syntax->symbol_names.at[function].begin) {
    uint32_t begin = offset_of(&in, in.at);
    Str word = str_between(in.at, name_end(in.at));
    ll_skip_atom(&in);
    if (!is_convention(word) && !str_starts_with(word, STR("cc"))) continue;
    if (word.length == 2 || *in.at == '(') ll_skip_atom(&in);
    return (Span){begin, offset_of(&in, in.last_end)};
  }
  return (Span){0};
}

// A direct call takes its attributes from the callee's declaration, but must repeat this.
static void write_convention(Writer *w, SymbolId callee) {
  Span convention = ll_convention_of(w->module, w->out->arena, callee);
  write_source(w, convention);
  if (convention.end) out_char(w->out, ' ');
}

static void write_arguments(Writer *w, const Inst *call) {
  out_char(w->out, '(');
  for (uint32_t i = 1; i < call->arg_count; i++) {
    if (i > 1) PUT(w, ", ");
    TypeId type = value_at(w->fn, inst_arg(call, i))->type;
    write_type(w, type);
    if (type == TYPE_BOOL && !inst_callee(w->fn, call)) PUT(w, " zeroext"); // as C passes one
    if (i <= 2 && !(call->detail & CALL_VARIADIC) && call_alignment(call->detail, i) > 1 &&
        !w->showing)
      out_printf(w->out, " align %u", call_alignment(call->detail, i));
    out_char(w->out, ' ');
    write_value(w, inst_arg(call, i));
  }
  out_char(w->out, ')');
}

static void write_variadic_part(Writer *w, const Inst *call, uint32_t fixed) {
  PUT(w, " (");
  for (uint32_t i = 1; i <= fixed && i < call->arg_count; i++) {
    write_type(w, value_at(w->fn, inst_arg(call, i))->type);
    PUT(w, ", ");
  }
  PUT(w, "...)");
}

static void write_without_template(Writer *w, const Inst *call) {
  const Symbol *callee = inst_callee(w->fn, call);
  const Type *signature =
      callee && callee->signature != NONE ? function_type_at(w->fn, callee->signature) : NULL;
  if (signature && !callee->intrinsic)
    write_convention(w, value_at(w->fn, inst_arg(call, 0))->symbol);
  write_type(w, call->dest != NONE ? value_at(w->fn, call->dest)->type : TYPE_VOID);
  if (call->detail & CALL_VARIADIC)
    write_variadic_part(w, call, call_fixed_count(call->detail));
  else if (signature && is_variadic(signature))
    write_variadic_part(w, call, (uint32_t)signature->count);
  out_char(w->out, ' ');
  write_value(w, inst_arg(call, 0));
  write_arguments(w, call);
}

void ll_write_call(Writer *w, const Inst *inst) {
  if (inst->op == OP_CALL) write_tail_mark(w, inst);
  ll_write_opcode(w, inst);
  if (ll_syntax_fits(w, inst))
    ll_write_template(w, inst);
  else
    write_without_template(w, inst);
}
