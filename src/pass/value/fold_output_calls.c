// Calls of printf and fprintf that have nothing to format. What replaces them gives another result,
// so theirs must be unused.
#include "ir/call.h"
#include "ir/data.h"
#include "pass/value/library_call.h"

// `int name(first, stream)`, or without the stream if that is NONE.
static ValueId write_with(const LibraryCall *call, Str name, ValueId first, ValueId stream) {
  Function *fn = call->fn;
  if (first == NONE) return NONE;
  uint32_t count = stream == NONE ? 1 : 2;
  TypeId parameters[] = {value_at(fn, first)->type, TYPE_PTR};
  ValueId callee =
      library_callee(fn, call->run->scratch, name,
                     (TypeShape){FORM_FUNCTION, call->type, count, parameters}, EFFECTS_UNKNOWN);
  // The module may be the C library, and have written this function with printf.
  if (callee == NONE || symbol_at(fn->module, value_at(fn, callee)->symbol)->body) return NONE;
  InstId made =
      call_emit(fn, call->id, call->type, NONE, (ValueId[]){callee, first, stream}, 1 + count);
  inst_at(fn, made)->effects &= inst_at(fn, call->id)->effects;
  return value_undefined(fn, call->type, VALUE_POISON);
}

static ValueId string_constant(const LibraryCall *call, Str text) {
  ValueId *bytes = NEW_ARRAY(call->run->scratch, ValueId, text.length + 1);
  for (size_t i = 0; i <= text.length; i++)
    bytes[i] = value_constant(call->fn, TYPE_I8, i < text.length ? (uint8_t)text.at[i] : 0);
  return value_table(call->fn, call->run->scratch, bytes, (uint32_t)text.length + 1);
}

static ValueId write_character(const LibraryCall *call, ValueId character, ValueId stream) {
  if (value_at(call->fn, character)->type != call->type) return NONE;
  return write_with(call, stream == NONE ? STR("putchar") : STR("fputc"), character, stream);
}

static ValueId fold_plain_text(const LibraryCall *call, ValueId pointer, ValueId stream) {
  Str text = constant_string(call, pointer);
  if (!text.length || memchr(text.at, '%', text.length)) return NONE;
  if (text.length == 1)
    return write_character(call, value_constant(call->fn, call->type, (uint8_t)*text.at), stream);
  if (stream != NONE) return write_with(call, STR("fputs"), pointer, stream);
  if (text.at[--text.length] != '\n') return NONE;
  return write_with(call, STR("puts"), string_constant(call, text), NONE);
}

static bool has_format(const LibraryCall *call, Str format) {
  return str_equal(constant_string(call, call->args[call->arg_count - 2]), format);
}

ValueId fold_output_call(const LibraryCall *call) {
  const ValueId *args = call->args;
  if (call->result_is_used) return NONE;
  if (call_is(call, STR("printf"), "ip")) return fold_plain_text(call, args[0], NONE);
  if (call_is(call, STR("fprintf"), "ipp")) return fold_plain_text(call, args[1], args[0]);
  if (call_is(call, STR("printf"), "ipi") && has_format(call, STR("%c")))
    return write_character(call, args[1], NONE);
  if (call_is(call, STR("fprintf"), "ippi") && has_format(call, STR("%c")))
    return write_character(call, args[2], args[0]);
  if (call_is(call, STR("printf"), "ipp") && has_format(call, STR("%s\n")))
    return write_with(call, STR("puts"), args[1], NONE);
  if (call_is(call, STR("fprintf"), "ippp") && has_format(call, STR("%s")))
    return write_with(call, STR("fputs"), args[2], args[0]);
  return NONE;
}
