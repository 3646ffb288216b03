#include "ir/value.h"
#include "ir/operand_sample.h"

typedef struct {
  const Function *fn;
  Str text;
} NameKey;

static bool name_matches(const void *key, uint32_t id) {
  const NameKey *wanted = key;
  return str_equal(name_text(wanted->fn, id), wanted->text);
}

static NameId *name_entry(Function *fn, Str text) {
  return hash_entry(&fn->arena, &fn->name_index, hash_str(text), name_matches,
                    &(NameKey){fn, text});
}

static NameId search_or_add_name(Function *fn, Str text, uint8_t flags) {
  for (NameId id = 0; id < fn->names.count; id++) {
    const Name *name = &fn->names.at[id];
    if (name->length == text.length && !(name->flags & (NAME_NUMBERED | NAME_OF_LITERAL)) &&
        str_equal(name_text(fn, id), text))
      return id;
  }
  return name_add(fn, arena_copy_str(&fn->arena, text), flags);
}

NameId name_intern(Function *fn, Str text, uint8_t flags) {
  enum { SEARCHES_PER_INDEX = 12 }; // which cost about the same
  if (fn->name_searches < SEARCHES_PER_INDEX) {
    fn->name_searches++;
    return search_or_add_name(fn, text, flags);
  }
  hash_reserve(&fn->arena, &fn->name_index, fn->names.count + 1);
  for (; fn->indexed_names < fn->names.count; fn->indexed_names++)
    if (!(fn->names.at[fn->indexed_names].flags & (NAME_NUMBERED | NAME_OF_LITERAL)))
      *name_entry(fn, name_text(fn, fn->indexed_names)) = fn->indexed_names;
  NameId *entry = name_entry(fn, text);
  if (*entry == NONE) {
    *entry = name_add(fn, arena_copy_str(&fn->arena, text), flags);
    fn->indexed_names++;
  }
  return *entry;
}

NameId name_derive(Function *fn, NameId base, const char *ending) {
  if (base == NONE || fn->names.at[base].flags & NAME_NUMBERED) return NONE;
  char text[128];
  Str stem = name_text(fn, base), tail = str_of(ending);
  if (stem.length + 1 + tail.length > sizeof text) return base; // naming will add a number
  memcpy(text, stem.at, stem.length);
  text[stem.length] = '.';
  memcpy(text + stem.length + 1, tail.at, tail.length);
  return name_intern(fn, (Str){text, stem.length + 1 + tail.length}, fn->names.at[base].flags);
}

ValueId value_new_parameter(Function *fn, TypeId type, NameId name) {
  ValueId id = value_new_variable(fn, type, name);
  value_at(fn, id)->kind = VALUE_PARAMETER;
  value_at(fn, id)->position = fn->params.count;
  vec_push(&fn->arena, &fn->params, id);
  return id;
}

ValueId value_new_version(Function *fn, ValueId original) {
  Value model = *value_at(fn, original);
  ValueId id = value_new_variable(fn, model.type, model.name);
  value_at(fn, id)->flags = model.flags & VALUE_REASSIGNED;
  return id;
}

typedef struct {
  const Function *fn;
  ValueKind kind;
  TypeId type;
  uint64_t bits;
  Str text; // of a literal
} ConstantKey;

static bool constant_matches(const void *key, uint32_t id) {
  const ConstantKey *wanted = key;
  const Value *value = value_at(wanted->fn, id);
  if (value->kind != wanted->kind || value->type != wanted->type) return false;
  if (value->kind == VALUE_LITERAL)
    return str_equal(name_text(wanted->fn, value->literal), wanted->text);
  return value->kind == VALUE_SYMBOL ? value->symbol == wanted->bits : value->bits == wanted->bits;
}

static inline ValueId intern_constant(Function *fn, ConstantKey key) {
  uint32_t hash = (uint32_t)hash_mix((uint64_t)key.type << 40 | (uint64_t)key.kind << 32, key.bits);
  ValueId *entry = hash_entry(&fn->arena, &fn->constants, hash, constant_matches, &key);
  if (*entry != NONE) return *entry;
  Value value = {key.kind, 0, key.type, NONE, NONE, {.bits = key.bits}};
  if (key.kind == VALUE_SYMBOL) value.symbol = (SymbolId)key.bits;
  if (key.kind == VALUE_LITERAL)
    value.literal =
        name_add(fn, text_to_keep(fn->module, &fn->arena, key.text, true), NAME_OF_LITERAL);
  vec_push(&fn->arena, &fn->values, value);
  return *entry = fn->values.count - 1;
}

ValueId value_constant(Function *fn, TypeId type, uint64_t bits) {
  const Type *described = function_type_at(fn, type);
  if (described->kind == KIND_INTEGER) bits = low_bits(bits, described->bits);
  return intern_constant(fn, (ConstantKey){fn, VALUE_CONSTANT, type, bits, {0}});
}

ValueId value_symbol(Function *fn, TypeId type, SymbolId symbol) {
  return intern_constant(fn, (ConstantKey){fn, VALUE_SYMBOL, type, symbol, {0}});
}

ValueId value_literal(Function *fn, TypeId type, Str text) {
  return intern_constant(fn, (ConstantKey){fn, VALUE_LITERAL, type, hash_str(text), text});
}

ValueId value_undefined(Function *fn, TypeId type, ValueKind kind) {
  fn->has_unset |= kind == VALUE_UNSET;
  return intern_constant(fn, (ConstantKey){fn, kind, type, 0, {0}});
}

ValueId value_missing(Function *fn, TypeId type) {
  return value_undefined(fn, type, fn->module->language->missing_value);
}

ValueId value_import(Function *fn, const Function *from, ValueId value) {
  Value original = *value_at(from, value);
  ValueId imported;
  switch (original.kind) {
  case VALUE_CONSTANT: return value_constant(fn, original.type, original.bits);
  case VALUE_SYMBOL: return value_symbol(fn, original.type, original.symbol);
  case VALUE_LITERAL:
    imported = value_literal(fn, original.type, name_text(from, original.literal));
    value_at(fn, imported)->flags = original.flags;
    return imported;
  default: return value_undefined(fn, original.type, original.kind);
  }
}

ValueId value_resolve_chain(Function *fn, ValueId id) {
  ValueId end = id;
  while (value_at(fn, end)->replacement != NONE) end = value_at(fn, end)->replacement;
  while (id != end) {
    ValueId next = value_at(fn, id)->replacement;
    value_at(fn, id)->replacement = end;
    id = next;
  }
  return end;
}

// It may also say so of others.
static inline bool may_use_replaced(const Function *fn, const Inst *inst) {
  ValueId common = value_at(fn, inline_operand(fn, inst, 0))->replacement &
                   value_at(fn, inline_operand(fn, inst, 1))->replacement;
  return ((common != NONE) | (inst->arg_room != 0)) & (inst->block != NONE);
}

// The rows are sifted a batch at a time, without a branch: none could be predicted.
void function_apply_replacements(Function *fn) {
  enum { BATCH = 256 };
  if (!fn->has_replacements) return;
  for (Inst *row = fn->insts.at, *end = row + fn->insts.count; row != end;) {
    Inst *users[BATCH];
    size_t count = 0;
    for (const Inst *stop = row + MIN(end - row, BATCH); row != stop; row++) {
      users[count] = row;
      count += may_use_replaced(fn, row);
    }
    for (size_t i = 0; i < count; i++) inst_resolve_args(fn, users[i]);
  }
  fn->has_replacements = false;
}

static uint64_t without_bit(uint64_t bits, uint32_t position) {
  return low_bits(bits, position) | bits >> position >> 1 << position;
}

static void drop_param(Function *fn, uint32_t position) {
  Symbol *symbol = symbol_at(fn->module, fn->symbol);
  ValueId param = fn->params.at[position];
  assert(original_position(fn, position) < 64);
  fn->dropped_params |= (uint64_t)1 << original_position(fn, position);
  symbol->uncaptured_params = without_bit(symbol->uncaptured_params, position);
  symbol->unwritten_params = without_bit(symbol->unwritten_params, position);
  ValueId poison = value_undefined(fn, value_at(fn, param)->type, VALUE_POISON);
  value_at(fn, param)->kind = VALUE_VARIABLE;
  value_at(fn, param)->def = NONE;
  value_replace(fn, param, poison);
  for (fn->params.count--; position < fn->params.count; position++) {
    fn->params.at[position] = fn->params.at[position + 1];
    value_at(fn, fn->params.at[position])->position = position;
    if (fn->by_value) fn->by_value[position] = fn->by_value[position + 1];
  }
}

void function_drop_params(Function *fn, Arena *scratch, uint64_t dropped) {
  for (uint32_t position = MIN(fn->params.count, 64); position--;)
    if (dropped >> position & 1) drop_param(fn, position);
  function_apply_replacements(fn);
  TypeId *types = NEW_ARRAY(scratch, TypeId, fn->params.count);
  bool copies = false;
  for (uint32_t i = 0; i < fn->params.count; i++) {
    types[i] = value_at(fn, fn->params.at[i])->type;
    copies |= fn->by_value && fn->by_value[i].type != NONE;
  }
  if (!copies) fn->by_value = NULL;
  Symbol *symbol = symbol_at(fn->module, fn->symbol);
  if (symbol->signature != NONE)
    symbol->signature = module_type(
        fn->module, scratch, (TypeShape){FORM_FUNCTION, fn->return_type, fn->params.count, types});
}
