// Operands that need no instruction.
#include "api/builder.h"
#include "ir/data.h"
#include "support/utf8.h"
#include <math.h>

ValueId zero_operand(Function *fn, TypeId type) {
  const Type *described = function_type_at(fn, type);
  if (is_modelled_type(described, type)) return value_constant(fn, type, 0);
  ValueId zero =
      value_literal(fn, type, described->kind == KIND_INTEGER ? STR("0") : STR("zeroinitializer"));
  value_at(fn, zero)->flags = VALUE_ALL_ZEROS;
  return zero;
}

ValueId integer_operand(Function *fn, Arena *scratch, TypeId type, int64_t number) {
  require_type(fn->module, type);
  const Type *described = function_type_at(fn, type);
  if (type == TYPE_CHAR ? !is_unicode_scalar((uint64_t)number) : described->kind != KIND_INTEGER)
    refuse(fn, "%lld is no constant of type %.*s", (long long)number,
           STR_ARGS(described->spelling));
  if (described->bits <= 64)
    return value_constant(fn, type, type == TYPE_BOOL ? number != 0 : (uint64_t)number);
  if (!number) return zero_operand(fn, type);
  Out digits = out_to_memory(scratch);
  out_i64(&digits, number);
  return value_literal(fn, type, out_text(&digits));
}

sl_value sl_build_integer(sl_builder *builder, sl_type type, int64_t number) {
  TRY_QUICKLY(quick_integer(builder, type, number));
  BUILD(builder, integer_operand(fn, &trap.scratch, type, number));
}

static ValueId float_operand(Function *fn, TypeId type, double number) {
  require_type(fn->module, type);
  if (type != TYPE_F32 && type != TYPE_F64) refuse(fn, "a float constant must be F32 or F64");
  uint64_t bits = double_to_bits(type == TYPE_F32 ? (float)number : number);
  if (!isfinite(number) && !fn->module->language->can_write_constant(type, bits))
    refuse_edit(fn->module, SL_ERROR_UNSUPPORTED, "%s has only finite constants",
                fn->module->language->name);
  return value_constant(fn, type, bits);
}

sl_value sl_build_float(sl_builder *builder, sl_type type, double number) {
  BUILD(builder, float_operand(fn, type, number));
}

static TypeId constant_type(const Function *fn, TypeId type) {
  require_typed(fn->module, "such constants");
  require_type(fn->module, type);
  return type;
}

sl_value sl_build_zero(sl_builder *builder, sl_type type) {
  BUILD(builder, zero_operand(fn, constant_type(fn, type)));
}

sl_value sl_build_undefined(sl_builder *builder, sl_type type) {
  BUILD(builder, value_undefined(fn, constant_type(fn, type), VALUE_UNDEF));
}

static ValueId address_operand(Function *fn, Arena *scratch, SymbolId id) {
  const Symbol *symbol = require_symbol(fn->module, id);
  if (symbol->intrinsic) refuse(fn, "an intrinsic has no address");
  return value_symbol(fn, llvm_address_type(fn->module, scratch, id), id);
}

sl_value sl_build_address(sl_builder *builder, sl_symbol symbol) {
  BUILD(builder, address_operand(fn, &trap.scratch, symbol));
}

static ValueId string_operand(Function *fn, Arena *scratch, const char *text) {
  require_typed(fn->module, "strings");
  if (!text) refuse(fn, "the text is null");
  return address_operand(fn, scratch, module_string(fn->module, scratch, str_of(text)));
}

sl_value sl_build_string(sl_builder *builder, const char *text) {
  BUILD(builder, string_operand(fn, &trap.scratch, text));
}
