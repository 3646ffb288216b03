// Inline assembly without instructions, which programs use to hide a value from the optimiser. Its
// work is done by now: an output is the input that is tied to it.
#include "pass/lower/lowering.h"
#include <stdlib.h>

// The contents of the next string in the text, which is left after it.
static Str next_string(Str *text) {
  const char *end = text->at + text->length;
  const char *open = memchr(text->at, '"', text->length);
  const char *close = memchr(open + 1, '"', (size_t)(end - open - 1));
  *text = str_between(close + 1, end);
  return str_between(open + 1, close);
}

static ValueId with_output(Lowering *l, ValueId result, uint32_t position, ValueId input) {
  const Type *type = value_type(l->fn, result);
  bool is_one = type->kind != KIND_STRUCT;
  TypeId wanted = is_one                   ? type_id(l, result)
                  : position < type->count ? type->fields[position]
                                           : NONE;
  if (wanted != type_id(l, input))
    lowering_refuse(l, "inline assembly that ties operands of two types");
  return is_one ? input
                : make_value(l, OP_INSERTVALUE, type_id(l, result),
                             ARGS(result, input, make_int(l, TYPE_I32, position)));
}

typedef struct {
  bool is_in_memory;
  uint32_t place; // the operand that points to it, or its position in the result
} Output;

void remove_assembly(Lowering *l) {
  Str text = name_text(l->fn, value_at(l->fn, current_arg(l, 0))->literal);
  Str code = next_string(&text), constraints = next_string(&text);
  if (strspn(code.at, " ") < code.length) lowering_refuse(l, "inline assembly");
  ValueId result =
      current_type(l) != TYPE_VOID ? value_undefined(l->fn, current_type(l), VALUE_UNDEF) : NONE;
  VEC(Output) outputs = {0};
  uint32_t operand = 1, direct_count = 0, operand_count = inst_at(l->fn, l->before)->arg_count;
  for (const char *at = constraints.at; at < constraints.at + constraints.length;
       at += strcspn(at, ",\"") + 1) {
    bool is_direct_output = at[0] == '=' && at[1] != '*';
    if (at[0] == '=')
      vec_push(l->scratch, &outputs,
               (Output){!is_direct_output, is_direct_output ? direct_count++ : operand});
    if (*at >= '0' && *at <= '9') {
      unsigned long tied = strtoul(at, NULL, 10);
      if (tied >= outputs.count || operand >= operand_count ||
          (!outputs.at[tied].is_in_memory && result == NONE))
        lowering_refuse(l, "inline assembly whose constraints do not fit its operands");
      Output output = outputs.at[tied];
      if (output.is_in_memory)
        make_store(l, (Place){current_arg(l, output.place), 1, true}, 0, current_arg(l, operand));
      else
        result = with_output(l, result, output.place, current_arg(l, operand));
    }
    operand += !is_direct_output && *at != '~';
  }
  replace_current(l, result);
}
