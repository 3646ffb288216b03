// Spells out a remark's format.
#include "ir/function_names.h"
#include "ir/trail.h"
#include "pass/pass.h"

static void write_value(Out *out, Function *fn, ValueId id) {
  trail_meet_value(fn, id);
  const Value *value = value_at(fn, id);
  const Type *type = value_type(fn, id);
  if (value_is_local(fn, id))
    naming_write_operand(out, fn, &fn->trail->naming, MENTION_VALUE, id);
  else if (value->kind == VALUE_SYMBOL)
    out_printf(out, "@%.*s", STR_ARGS(symbol_at(fn->module, value->symbol)->name));
  else if (value->kind == VALUE_LITERAL)
    out_str(out, name_text(fn, value->literal));
  else if (value->kind != VALUE_CONSTANT)
    out_cstr(out, value->kind == VALUE_POISON ? "poison" : "undef");
  else if (value->type == TYPE_BOOL)
    out_cstr(out, value->bits ? "true" : "false");
  else if (type->kind == KIND_INTEGER)
    out_i64(out, value_signed(fn, id));
  else if (type->kind == KIND_FLOAT)
    out_printf(out, "%g", double_from_bits(value->bits));
  else if (type->kind == KIND_CHAR)
    out_printf(out, "U+%04X", (unsigned)value->bits);
  else
    out_cstr(out, "null");
}

static void write_block(Out *out, Function *fn, BlockId block) {
  trail_meet_block(fn, block);
  naming_write_operand(out, fn, &fn->trail->naming, MENTION_BLOCK, block);
}

static void write_inst(Out *out, Function *fn, InstId id) {
  trail_meet_inst(fn, id);
  out_char(out, '`');
  fn->module->language->show_inst(out, fn, &fn->trail->naming, id, true);
  out_char(out, '`');
}

static void write_function(Out *out, const Function *fn) {
  NameBuffer buffer;
  Str name = source_name(&buffer, function_name(fn), NAME_QUALIFIED);
  if (name.at != buffer.text) out_char(out, '@');
  out_str(out, name);
}

static void write_argument(Out *out, Function *fn, char kind, va_list *arguments) {
  switch (kind) {
  case 's': out_cstr(out, va_arg(*arguments, const char *)); break;
  case 'u': out_u64(out, va_arg(*arguments, unsigned)); break;
  case 'B': write_block(out, fn, va_arg(*arguments, BlockId)); break;
  case 'V': write_value(out, fn, va_arg(*arguments, ValueId)); break;
  case 'F': write_function(out, va_arg(*arguments, const Function *)); break;
  case 'I': write_inst(out, fn, va_arg(*arguments, InstId)); break;
  default: out_char(out, kind);
  }
}

void pass_remark(const PassRun *run, InstId about, const char *format, ...) {
  Function *fn = run->fn;
  // A remark on SSA form that has just been built must have the names that the form gets.
  if (fn && (!fn->trail || (fn->flags & FUNCTION_SSA && !fn->trail->was_ssa)))
    trail_settle(fn, run->scratch, run->spare);
  ArenaMark mark = arena_mark(run->scratch);
  TextMentions mentions = {.arena = run->scratch};
  if (fn) fn->trail->naming.mentions = &mentions;
  Out text = out_to_memory(run->scratch);
  va_list arguments;
  va_start(arguments, format);
  for (; *format; format++) {
    if (*format == '%')
      write_argument(&text, fn, *++format, &arguments);
    else
      out_char(&text, *format);
  }
  va_end(arguments);
  if (fn) fn->trail->naming.mentions = NULL;
  run->observer->remark(run->observer->user, run, about, out_text(&text), &mentions);
  arena_release(run->scratch, mark);
}
