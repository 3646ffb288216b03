// The functions through which the outside calls the program.
#include "format/llvm/built.h"
#include "ir/inst.h"
#include "target/bril/lowering.h"

// Adds the depth to the arguments. The end of main is the end of the program.
static ValueId call_from_outside(const Cursor *at, const Function *source, IdVec arguments) {
  vec_push(at->scratch, &arguments, put_number(at, TYPE_I32, 1));
  ValueId result =
      put_call(at, at->lowering->lowered[source->symbol], arguments.at, arguments.count);
  if (source == target_main(source->module)) put_support(at, SUPPORT_CHECK_LEAKS, NULL, 0);
  return result;
}

static void read_argument(const Cursor *at, IdVec *arguments, TypeId type, uint32_t position) {
  static const Support readers[BUILTIN_TYPE_COUNT] = {[TYPE_I64] = SUPPORT_INT_ARGUMENT,
                                                      [TYPE_BOOL] = SUPPORT_BOOL_ARGUMENT,
                                                      [TYPE_CHAR] = SUPPORT_CHAR_ARGUMENT,
                                                      [TYPE_F64] = SUPPORT_FLOAT_ARGUMENT};
  ValueId index = put_number(at, TYPE_I32, position);
  ValueId site = put_number(at, TYPE_I32, at->lowering->sites.arguments[position]);
  if (!is_pointer(type)) {
    ValueId value = put_support(at, readers[type], ARGS(index, site));
    vec_push(at->scratch, arguments, value);
    return;
  }
  put_support(at, SUPPORT_INSIST, ARGS(put_number(at, TYPE_BOOL, false), index, site));
  for (int half = 0; half < 2; half++)
    vec_push(at->scratch, arguments, put_number(at, TYPE_I64, 0));
}

void define_native_start(const BrilLowering *lowering, Arena *scratch) {
  const Function *main = target_main(lowering->program->module);
  Cursor at = {lowering, llvm_define_function(lowering->low, lowering->support[SUPPORT_START]),
               NONE, scratch};
  llvm_set_linkage(lowering->low, at.fn->symbol, LINK_INTERNAL);
  cursor_new_block(&at, NONE, OP_RET);
  put_support(&at, SUPPORT_EXPECT_ARGUMENTS,
              ARGS(put_number(&at, TYPE_I32, main->params.count),
                   put_number(&at, TYPE_I32, lowering->sites.arity)));
  IdVec arguments = {0};
  for (uint32_t i = 0; i < main->params.count; i++)
    read_argument(&at, &arguments, value_at(main, main->params.at[i])->type, i);
  call_from_outside(&at, main, arguments);
}

static TypeId host_type(TypeId type) { return type == TYPE_BOOL ? TYPE_I32 : lowered_type(type); }

static void take_from_host(const Cursor *at, IdVec *arguments, TypeId type, ValueId given) {
  if (type == TYPE_BOOL) {
    given = put_comparison(at, IF_NOT_EQUAL, given, put_number(at, TYPE_I32, 0));
  } else if (is_pointer(type)) {
    ValueId key = put_support(at, SUPPORT_UNPACK_KEY, &given, 1);
    vec_push(at->scratch, arguments, key);
    given = put_operation(at, OP_ASHR, TYPE_I64, ARGS(given, put_number(at, TYPE_I64, 32)));
  }
  vec_push(at->scratch, arguments, given);
}

static ValueId give_to_host(const Cursor *at, TypeId type, ValueId result) {
  if (type == TYPE_BOOL) return put_operation(at, OP_ZEXT, TYPE_I32, &result, 1);
  if (!is_pointer(type)) return result;
  ValueId offset = put_support(at, SUPPORT_RETURNED_OFFSET, NULL, 0);
  return put_support(at, SUPPORT_PACK, ARGS(result, offset));
}

void define_wasm_export(const BrilLowering *lowering, const Function *source, Arena *scratch) {
  Module *low = lowering->low;
  IdVec types = {0}, arguments = {0};
  FOR_EACH(ValueId, param, source->params)
    vec_push(scratch, &types, host_type(value_at(source, *param)->type));
  Function *fn = define_function(low, scratch, "export.", function_name(source),
                                 host_type(source->return_type), types);
  llvm_set_linkage(low, fn->symbol, LINK_EXTERNAL);
  symbol_at(low, fn->symbol)->row->export_name = arena_copy_str(&low->arena, function_name(source));
  Cursor at = {lowering, fn, NONE, scratch};
  cursor_new_block(&at, NONE, OP_RET);
  for (uint32_t i = 0; i < source->params.count; i++)
    take_from_host(&at, &arguments, value_at(source, source->params.at[i])->type, fn->params.at[i]);
  ValueId result = call_from_outside(&at, source, arguments);
  if (result != NONE) cursor_set_operand(&at, give_to_host(&at, source->return_type, result));
}
