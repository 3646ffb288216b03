#include "ir/object.h"
#include "ir/module.h"

SymbolRow *symbol_describe(Module *module, SymbolId id) {
  Symbol *symbol = symbol_at(module, id);
  if (symbol->row) return symbol->row;
  SymbolRow *row = NEW(&module->arena, SymbolRow);
  row->name = symbol->name;
  row->origin = symbol->body ? symbol->body->origin : NONE;
  row->aliasee = NONE;
  return symbol->row = row;
}

void module_describe(Module *module) {
  if (!module->object.is_described && module->language->describe_module)
    module->language->describe_module(module);
  module->object.is_described = true;
  for (SymbolId id = 0; id < module->symbols.count; id++) symbol_describe(module, id);
}

CallSignature signature_plain(Arena *arena, TypeId result, const TypeId *params, uint32_t count) {
  CallSignature signature = {
      {.type = result}, NEW_ARRAY(arena, Passing, count), count, count, false};
  for (uint32_t i = 0; i < count; i++) signature.params[i] = (Passing){.type = params[i]};
  return signature;
}

CallSignature signature_of_type(Arena *arena, const Type *function) {
  CallSignature signature =
      signature_plain(arena, function->element, function->fields, (uint32_t)function->count);
  signature.is_variadic = is_variadic(function);
  return signature;
}

static bool starts_as_declared(const Function *fn, const CallSignature *declared,
                               const ValueId *values, uint32_t count) {
  if (declared->is_variadic ? count < declared->count : count != declared->count) return false;
  for (uint32_t i = 0; i < declared->count; i++)
    if (declared->params[i].type != value_at(fn, values[i])->type) return false;
  return true;
}

static CallSignature signature_of_values(const Function *fn, Arena *scratch, TypeId result,
                                         const ValueId *values, uint32_t count) {
  CallSignature signature = {
      {.type = result}, NEW_ARRAY(scratch, Passing, count), count, count, false};
  for (uint32_t i = 0; i < count; i++)
    signature.params[i] = (Passing){.type = value_at(fn, values[i])->type};
  return signature;
}

CallSignature call_signature(const Function *fn, Arena *scratch, const Inst *call) {
  const ValueId *args = inst_args(call) + 1;
  uint32_t count = call->arg_count - 1;
  TypeId result = call->dest != NONE ? value_at(fn, call->dest)->type : TYPE_VOID;
  const Symbol *callee = inst_callee(fn, call);
  const CallSignature *declared =
      callee && callee->flags & SYMBOL_FUNCTION ? &callee->row->signature : NULL;
  bool fits = declared && (result == declared->result.type || call->dest == NONE) &&
              starts_as_declared(fn, declared, args, count);
  if (fits && !declared->is_variadic) return *declared;

  CallSignature signature = signature_of_values(fn, scratch, result, args, count);
  if (fits) {
    signature.result = declared->result;
    for (uint32_t i = 0; i < declared->count; i++) signature.params[i] = declared->params[i];
    signature.fixed = declared->count;
    signature.is_variadic = true;
  }
  for (uint32_t i = 0; call->detail & CALL_MADE && !fits && i < count; i++)
    if (signature.params[i].type == TYPE_BOOL) signature.params[i].extension = EXTEND_ZERO;
  if (call->detail & CALL_VARIADIC) {
    signature.fixed = call_fixed_count(call->detail);
    signature.is_variadic = true;
  }
  const Language *language = fn->module->language;
  if (language->describe_call) language->describe_call(fn, scratch, call, &signature);
  return signature;
}

CallSignature function_signature(const Function *fn, Arena *scratch) {
  CallSignature declared = symbol_at(fn->module, fn->symbol)->row->signature;
  if (!starts_as_declared(fn, &declared, fn->params.at, fn->params.count)) {
    Passing result = declared.result;
    declared = signature_of_values(fn, scratch, result.type, fn->params.at, fn->params.count);
    declared.result = result;
  }
  if (declared.result.type != fn->return_type) declared.result = (Passing){.type = fn->return_type};
  return declared;
}

uint8_t *data_reach(Arena *arena, Data *data, uint64_t end) {
  assert(end <= data->size);
  if (end <= data->stored) return data->bytes;
  uint64_t stored = MIN(MAX(end, MAX(data->stored * 2, 64)), data->size);
  data->bytes = arena_grow(arena, data->bytes, data->stored, stored);
  memset(data->bytes + data->stored, 0, stored - data->stored);
  data->stored = stored;
  return data->bytes;
}
