// Stack slots, addresses, loads and stores.
#include "api/builder.h"

void require_alignment(const Module *module, uint32_t alignment) {
  if (alignment & (alignment - 1))
    refuse_in(module, "an alignment must be a power of two, and %u is none", alignment);
}

// Null `count`: one.
static ValueId add_slots(const sl_builder *builder, Arena *scratch, TypeId type,
                         const ValueId *count, uint32_t alignment, const char *name) {
  Function *fn = builder->function;
  require_typed(fn->module, "stack slots");
  require_type(fn->module, type);
  require_alignment(fn->module, alignment);
  alignment = MAX(alignment, function_type_at(fn, type)->alignment);
  ValueId operands[] = {count ? require_value(fn, *count) : value_constant(fn, TYPE_I32, 1),
                        value_constant(fn, TYPE_I64, alignment)};
  Blueprint slot = {OP_ALLOCA, type, llvm_slot_type(fn->module, scratch, type), name, operands, 2};
  if (!value_is_constant(fn, operands[0])) return builder_add(builder, scratch, slot);
  sl_builder frame = {fn, fn->entry, block_first_after_phis(fn, fn->entry), SL_OK};
  return builder_add(&frame, scratch, slot);
}

sl_value sl_build_slot(sl_builder *builder, sl_type type, const char *name) {
  BUILD(builder, add_slots(builder, &trap.scratch, type, NULL, 0, name));
}

sl_value sl_build_slots(sl_builder *builder, sl_type type, sl_value count, uint32_t alignment,
                        const char *name) {
  BUILD(builder, add_slots(builder, &trap.scratch, type, &count, alignment, name));
}

// `operands` start with the address, at which there is an `indexed`.
static ValueId add_address(const sl_builder *builder, Arena *scratch, TypeId indexed,
                           TypeId reached, const ValueId *operands, size_t count) {
  Function *fn = builder->function;
  TypeId result = value_at(fn, operands[0])->type;
  const Type *pointer = function_type_at(fn, result);
  if (pointer->kind != KIND_POINTER)
    refuse(fn, "the address has type %.*s, but must be a pointer", STR_ARGS(pointer->spelling));
  if (pointer->element != NONE) {
    if (pointer->element != indexed)
      refuse(fn, "the address has type %.*s, but must point to %.*s", STR_ARGS(pointer->spelling),
             STR_ARGS(function_type_at(fn, indexed)->spelling));
    result =
        module_type(fn->module, scratch, (TypeShape){FORM_POINTER, reached, pointer->count, NULL});
  }
  return builder_add(builder, scratch, (Blueprint){OP_GEP, indexed, result, NULL, operands, count});
}

static ValueId add_element(const sl_builder *builder, Arena *scratch, TypeId element,
                           ValueId address, ValueId index) {
  Function *fn = builder->function;
  require_typed(fn->module, "such addresses");
  require_type(fn->module, element);
  ValueId operands[] = {require_value(fn, address), require_value(fn, index)};
  if (value_type(fn, operands[1])->kind != KIND_INTEGER)
    refuse(fn, "the index has type %.*s, but must be an integer",
           STR_ARGS(value_type(fn, operands[1])->spelling));
  return add_address(builder, scratch, element, element, operands, 2);
}

sl_value sl_build_element(sl_builder *builder, sl_type element, sl_value address, sl_value index) {
  TRY_QUICKLY(quick_element(builder, element, address, index));
  BUILD(builder, add_element(builder, &trap.scratch, element, address, index));
}

static ValueId add_field(const sl_builder *builder, Arena *scratch, TypeId structure,
                         ValueId address, uint32_t index) {
  Function *fn = builder->function;
  require_type(fn->module, structure);
  const Type *type = function_type_at(fn, structure);
  if (type->kind != KIND_STRUCT || index >= type->count)
    refuse(fn, "%.*s has no field %u", STR_ARGS(type->spelling), index);
  address = require_value(fn, address);
  ValueId zero = value_constant(fn, TYPE_I32, 0), field = value_constant(fn, TYPE_I32, index);
  return add_address(builder, scratch, structure, type->fields[index], ARGS(address, zero, field));
}

sl_value sl_build_field(sl_builder *builder, sl_type structure, sl_value address, uint32_t index) {
  BUILD(builder, add_field(builder, &trap.scratch, structure, address, index));
}

static uint32_t natural_alignment(const Function *fn, TypeId type) {
  return is_typed(fn->module) ? function_type_at(fn, type)->alignment : 0;
}

static ValueId add_load(const sl_builder *builder, Arena *scratch, TypeId type, ValueId address) {
  Function *fn = builder->function;
  require_type(fn->module, type);
  address = require_value(fn, address);
  return builder_add(builder, scratch,
                     (Blueprint){OP_LOAD, natural_alignment(fn, type), type, NULL, &address, 1});
}

sl_value sl_build_load(sl_builder *builder, sl_type type, sl_value address) {
  TRY_QUICKLY(quick_load(builder, type, address));
  BUILD(builder, add_load(builder, &trap.scratch, type, address));
}

static InstId add_store(const sl_builder *builder, Arena *scratch, ValueId address, ValueId value) {
  Function *fn = builder->function;
  ValueId operands[] = {require_value(fn, address), require_value(fn, value)};
  uint32_t alignment = natural_alignment(fn, value_at(fn, operands[1])->type);
  builder_add(builder, scratch, (Blueprint){OP_STORE, alignment, TYPE_VOID, NULL, operands, 2});
  return fn->insts.count - 1;
}

sl_inst sl_build_store(sl_builder *builder, sl_value address, sl_value value) {
  TRY_QUICKLY(quick_store(builder, address, value));
  BUILD(builder, add_store(builder, &trap.scratch, address, value));
}

static void set_access(const sl_builder *builder, uint32_t alignment, bool is_volatile) {
  Function *fn = builder->function;
  require_typed(fn->module, "alignment");
  require_position(builder);
  require_alignment(fn->module, alignment);
  InstId id = builder->before == NONE ? block_at(fn, builder->block)->last
                                      : inst_at(fn, builder->before)->prev;
  Inst *access = id != NONE ? inst_at(fn, id) : NULL;
  if (!access || (access->op != OP_LOAD && access->op != OP_STORE) || llvm_is_atomic(access))
    refuse(fn, "the builder does not stand just after a plain load or store");
  edit_touch(fn);
  if (alignment) access->detail = alignment;
  llvm_set_volatile(fn, id, is_volatile);
}

void sl_build_access(sl_builder *builder, uint32_t alignment, bool is_volatile) {
  BUILD_STEP(builder, set_access(builder, alignment, is_volatile));
}
