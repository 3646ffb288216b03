#include "pass/lower/lowering.h"
#include "ir/call.h"
#include "ir/fold.h"

void lowering_refuse(const Lowering *l, const char *format, ...) {
  const Function *fn = l->fn;
  Out what = out_to_memory(l->scratch);
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(&what, format, arguments);
  va_end(arguments);
  fail_at(fn->module->context, SL_ERROR_UNSUPPORTED,
          l->before != NONE ? inst_location(fn, l->before) : module_locate(fn->module, fn->origin),
          "cannot compile @%.*s to %s: %.*s is not supported", STR_ARGS(function_name(fn)),
          l->target->name, STR_ARGS(out_text(&what)));
}

void replace_current(Lowering *l, ValueId value) {
  if (inst_at(l->fn, l->before)->dest != NONE)
    inst_replace(l->fn, l->before, value);
  else
    inst_remove(l->fn, l->before);
}

uint32_t twin_edge(Lowering *l, BlockId block, uint32_t index) {
  if (!l->last_edge) l->last_edge = NEW_IDS(l->scratch, l->fn->blocks.count);
  BlockId from = block_pred(l->fn, block, index);
  uint32_t earlier = l->last_edge[from];
  l->last_edge[from] = index;
  return earlier < index && block_pred(l->fn, block, earlier) == from ? earlier : NONE;
}

TypeId integer_type(const Lowering *l, uint32_t width) {
  for (TypeId type = TYPE_BOOL; type <= TYPE_I64; type++)
    if (described(l, type)->bits == width) return type;
  return module_type(l->fn->module, l->scratch, (TypeShape){FORM_INTEGER, NONE, width, NULL});
}

static InstId emit(Lowering *l, Opcode op, TypeId type, const ValueId *args, uint32_t count) {
  return inst_emit(l->fn, l->before, op, type, NONE, args, count);
}

static ValueId folded(Lowering *l, InstId id) {
  Inst *inst = inst_at(l->fn, id);
  ValueId dest = inst->dest, constant = fold_operation(l->fn, inst, inst_args(inst));
  if (constant == NONE) return dest;
  inst_remove(l->fn, id);
  return constant;
}

ValueId make_int(Lowering *l, TypeId type, int64_t number) {
  uint32_t width = type_width(described(l, type));
  if (number && described(l, type)->kind == KIND_POINTER) // only null is a constant
    return make_cast(l, OP_INTTOPTR, value_constant(l->fn, TYPE_I32, (uint64_t)number), type);
  if (width <= 64) return value_constant(l->fn, type, low_bits((uint64_t)number, width));
  return make_cast(l, OP_SEXT, value_constant(l->fn, TYPE_I64, (uint64_t)number), type);
}

ValueId make_value(Lowering *l, Opcode op, TypeId type, const ValueId *args, uint32_t count) {
  return folded(l, emit(l, op, type, args, count));
}

static bool changes_nothing(const Lowering *l, Opcode op, ValueId operand) {
  switch (op) {
  case OP_ADD:
  case OP_SUB:
  case OP_OR:
  case OP_XOR:
  case OP_SHL:
  case OP_LSHR:
  case OP_ASHR: return value_equals(l->fn, operand, 0);
  case OP_MUL: return value_equals(l->fn, operand, 1);
  case OP_AND: return value_equals(l->fn, operand, low_bits(UINT64_MAX, value_width(l, operand)));
  default: return false;
  }
}

ValueId make_binary(Lowering *l, Opcode op, ValueId a, ValueId b) {
  if (opcode_is(op, TRAIT_COMMUTATIVE) && value_is_constant(l->fn, a)) SWAP(ValueId, a, b);
  bool shifts_zero = op >= OP_SHL && op <= OP_ASHR && value_equals(l->fn, a, 0);
  return shifts_zero || changes_nothing(l, op, b) ? a
                                                  : make_value(l, op, type_id(l, a), ARGS(a, b));
}

ValueId make_with(Lowering *l, Opcode op, ValueId a, int64_t b) {
  return make_binary(l, op, a, make_int(l, type_id(l, a), b));
}

ValueId make_compare(Lowering *l, Predicate predicate, ValueId a, ValueId b) {
  bool on_floats = value_type(l->fn, a)->kind == KIND_FLOAT;
  if (!on_floats && a == b) return make_int(l, TYPE_BOOL, predicate & IF_EQUAL);
  InstId id = emit(l, on_floats ? OP_FCMP : OP_ICMP, TYPE_BOOL, ARGS(a, b));
  inst_at(l->fn, id)->detail = predicate;
  return folded(l, id);
}

ValueId make_compare_with(Lowering *l, Predicate predicate, ValueId a, int64_t b) {
  return make_compare(l, predicate, a, make_int(l, type_id(l, a), b));
}

ValueId make_select(Lowering *l, ValueId condition, ValueId if_true, ValueId if_false) {
  if (if_true == if_false || value_equals(l->fn, condition, 1)) return if_true;
  if (value_equals(l->fn, condition, 0)) return if_false;
  return make_value(l, OP_SELECT, type_id(l, if_true), ARGS(condition, if_true, if_false));
}

ValueId make_cast(Lowering *l, Opcode op, ValueId value, TypeId type) {
  return type_id(l, value) == type ? value : make_value(l, op, type, &value, 1);
}

ValueId make_resize(Lowering *l, Opcode extension, ValueId value, TypeId type) {
  return make_cast(l, described(l, type)->bits < value_width(l, value) ? OP_TRUNC : extension,
                   value, type);
}

ValueId make_bits(Lowering *l, ValueId value) {
  Opcode op = value_type(l->fn, value)->kind == KIND_POINTER ? OP_PTRTOINT : OP_BITCAST;
  return make_cast(l, op, value, integer_type(l, value_width(l, value)));
}

ValueId make_from_bits(Lowering *l, ValueId bits, TypeId type) {
  return make_cast(l, described(l, type)->kind == KIND_POINTER ? OP_INTTOPTR : OP_BITCAST, bits,
                   type);
}

ValueId make_address(Lowering *l, ValueId pointer, ValueId offset, uint16_t flags) {
  if (value_equals(l->fn, offset, 0)) return pointer;
  Inst *gep = inst_at(l->fn, emit(l, OP_GEP, type_id(l, pointer), ARGS(pointer, offset)));
  gep->detail = TYPE_I8;
  gep->flags = flags;
  return gep->dest;
}

ValueId make_pair(Lowering *l, TypeId type, ValueId first, ValueId second) {
  ValueId pair = value_undefined(l->fn, type, VALUE_POISON);
  pair = make_value(l, OP_INSERTVALUE, type, ARGS(pair, first, make_int(l, TYPE_I32, 0)));
  return make_value(l, OP_INSERTVALUE, type, ARGS(pair, second, make_int(l, TYPE_I32, 1)));
}

Place current_place(const Lowering *l) {
  const Inst *inst = inst_at(l->fn, l->before);
  TypeId type = inst->op == OP_LOAD ? current_type(l) : type_id(l, current_arg(l, 1));
  return (Place){current_arg(l, 0), inst->detail ? inst->detail : described(l, type)->alignment,
                 inst->effects & EFFECT_ORDERED};
}

ValueId place_address(Lowering *l, Place place, uint64_t offset) {
  return make_address(l, place.pointer, make_int(l, TYPE_I32, (int64_t)offset), FLAG_NUW);
}

static ValueId finish_access(Lowering *l, InstId id, Place place, uint64_t offset) {
  Inst *inst = inst_at(l->fn, id);
  inst->detail = 1U << __builtin_ctzll(offset | MAX(place.alignment, 1));
  if (place.is_volatile) inst->effects |= EFFECT_ORDERED | EFFECT_READS | EFFECT_WRITES;
  return inst->dest;
}

ValueId make_load(Lowering *l, Place place, uint64_t offset, TypeId type) {
  return finish_access(l, emit(l, OP_LOAD, type, ARGS(place_address(l, place, offset))), place,
                       offset);
}

void make_store(Lowering *l, Place place, uint64_t offset, ValueId value) {
  finish_access(l, emit(l, OP_STORE, TYPE_VOID, ARGS(place_address(l, place, offset), value)),
                place, offset);
}

Place make_slot(Lowering *l, uint64_t size, uint32_t alignment) {
  Function *fn = l->fn;
  ValueId count = value_constant(fn, TYPE_I32, size);
  InstId id = inst_emit(fn, block_at(fn, fn->entry)->first, OP_ALLOCA, TYPE_PTR, NONE,
                        ARGS(count, value_constant(fn, TYPE_I64, alignment)));
  inst_at(fn, id)->detail = TYPE_I8;
  return (Place){inst_at(fn, id)->dest, alignment, false};
}

// Whatever the module says of the name, match_calls makes the call fit.
ValueId make_library_call(Lowering *l, Str name, Intrinsic intrinsic, Effects effects,
                          TypeId result, const ValueId *args, uint32_t count) {
  Function *fn = l->fn;
  TypeId *types = NEW_ARRAY(l->scratch, TypeId, count);
  ValueId *operands = NEW_ARRAY(l->scratch, ValueId, count + 1);
  for (uint32_t i = 0; i < count; i++) types[i] = type_id(l, operands[i + 1] = args[i]);
  Symbol model = {.name = name,
                  .type = NONE,
                  .signature = module_type(fn->module, l->scratch,
                                           (TypeShape){FORM_FUNCTION, result, count, types}),
                  .flags = SYMBOL_FUNCTION,
                  .effects = EFFECTS_UNKNOWN,
                  .intrinsic = intrinsic};
  SymbolId symbol = module_provide_symbol(fn->module, &model);
  if (symbol_at(fn->module, symbol)->flags & (SYMBOL_DISCARDABLE | SYMBOL_REMOVED) &&
      symbol_at(fn->module, symbol)->row->linkage != LINK_AVAILABLE)
    lowering_refuse(l, "calling the library's %.*s, which a local symbol hides,", STR_ARGS(name));
  operands[0] = value_symbol(fn, TYPE_PTR, symbol);
  Inst *call = inst_at(fn, emit(l, OP_CALL, result, operands, count + 1));
  call->effects = effects;
  return call->dest;
}

ValueId make_intrinsic(Lowering *l, Intrinsic intrinsic, const ValueId *args, uint32_t count) {
  InstId id = intrinsic_emit(l->fn, l->scratch, l->before, intrinsic, NONE, args, count);
  return inst_at(l->fn, id)->dest;
}
