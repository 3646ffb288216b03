// Spells out a remark's format.
#include "ir/naming.h"
#include "pass/pass.h"

static void write_value(Out *out, const Function *fn, ValueId id) {
  const Value *value = value_at(fn, id);
  const Type *type = value_type(fn, id);
  const Language *language = fn->module->language;
  if (value_is_local(fn, id) && language->labels_share_names) out_cstr(out, language->label_sigil);
  if (value_is_local(fn, id))
    naming_write_value(out, fn, NULL, id);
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

static void write_block(Out *out, const Function *fn, BlockId block) {
  if (block_at(fn, block)->name != NONE) out_cstr(out, fn->module->language->label_sigil);
  naming_write_block(out, fn, NULL, block);
}

static void write_argument(Out *out, const Function *fn, char kind, va_list *arguments) {
  switch (kind) {
  case 's': out_cstr(out, va_arg(*arguments, const char *)); break;
  case 'u': out_u64(out, va_arg(*arguments, unsigned)); break;
  case 'B': write_block(out, fn, va_arg(*arguments, BlockId)); break;
  case 'V': write_value(out, fn, va_arg(*arguments, ValueId)); break;
  case 'F':
    out_char(out, '@');
    out_str(out, function_name(va_arg(*arguments, const Function *)));
    break;
  case 'I':
    out_char(out, '`');
    fn->module->language->show_inst(out, fn, NULL, va_arg(*arguments, InstId), true);
    out_char(out, '`');
    break;
  default: out_char(out, kind);
  }
}

void pass_remark(const PassRun *run, InstId about, const char *format, ...) {
  ArenaMark mark = arena_mark(run->scratch);
  Out text = out_to_memory(run->scratch);
  va_list arguments;
  va_start(arguments, format);
  for (; *format; format++) {
    if (*format == '%')
      write_argument(&text, run->fn, *++format, &arguments);
    else
      out_char(&text, *format);
  }
  va_end(arguments);
  run->observer->remark(run->observer->user, run, about, out_text(&text));
  arena_release(run->scratch, mark);
}
