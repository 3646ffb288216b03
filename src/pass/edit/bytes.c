#include "pass/edit/bytes.h"
#include "ir/fold.h"

TypeId integer_of_size(uint64_t bytes) {
  return bytes == 1   ? TYPE_I8
         : bytes == 2 ? TYPE_I16
         : bytes == 4 ? TYPE_I32
         : bytes == 8 ? TYPE_I64
                      : NONE;
}

// Whether it is numbers without padding, which a bitcast takes.
static bool is_plain_bits(const Function *fn, TypeId id) {
  const Type *type = function_type_at(fn, id);
  if (type->kind == KIND_VECTOR && type->alignment) type = function_type_at(fn, type->element);
  return (type->kind == KIND_INTEGER || type->kind == KIND_FLOAT) && type->bits % 8 == 0;
}

TypeId integer_twin(const Function *fn, TypeId id) {
  const Type *type = function_type_at(fn, id);
  // Outside the default address space, a pointer may have no stable integer.
  if (type->kind == KIND_POINTER) return type->count ? NONE : integer_of_size(type->size);
  if (!is_plain_bits(fn, id)) return NONE;
  if (type->kind == KIND_INTEGER) return type->bits <= 64 ? id : NONE;
  return integer_of_size(stored_bytes(fn, id));
}

TypeId integer_view(const Function *fn, TypeId id) {
  const Type *type = function_type_at(fn, id);
  bool is_itself =
      type->kind == KIND_INTEGER && type->bits <= WIDEST_CONSTANT && type->bits % 8 == 0;
  return is_itself ? id : integer_twin(fn, id);
}

bool can_reinterpret(const Function *fn, TypeId from, TypeId to) {
  if (from == to) return true;
  if (is_plain_bits(fn, from) && is_plain_bits(fn, to))
    return stored_bytes(fn, from) == stored_bytes(fn, to);
  return integer_twin(fn, from) != NONE && integer_twin(fn, from) == integer_twin(fn, to);
}

ValueId emit_frozen(Emitter at, ValueId value) {
  return emit_value(at, OP_FREEZE, value_at(at.fn, value)->type, &value, 1);
}

ValueId emit_reinterpret(Emitter at, ValueId value, TypeId type) {
  Function *fn = at.fn;
  if (value_at(fn, value)->type == type) return value;
  if (value_is_undefined(fn, value)) return value_undefined(fn, type, value_at(fn, value)->kind);
  if (value_type(fn, value)->kind == KIND_VECTOR) value = emit_frozen(at, value);
  bool from_pointer = value_type(fn, value)->kind == KIND_POINTER;
  bool to_pointer = function_type_at(fn, type)->kind == KIND_POINTER;
  if (to_pointer && value_equals(fn, value, 0)) return value_constant(fn, type, 0);
  if (from_pointer == to_pointer) return emit_value(at, OP_BITCAST, type, &value, 1);
  TypeId twin = integer_twin(fn, type);
  if (value_at(fn, value)->type != twin)
    value = emit_value(at, from_pointer ? OP_PTRTOINT : OP_BITCAST, twin, &value, 1);
  return type == twin ? value
                      : emit_value(at, to_pointer ? OP_INTTOPTR : OP_BITCAST, type, &value, 1);
}

static ValueId emit_shift(Emitter at, Opcode op, ValueId value, uint32_t bits) {
  return bits ? emit_with_constant(at, op, value, bits) : value;
}

// The number of the lowest bit of those bytes.
static uint32_t first_bit(const Function *fn, uint32_t width, uint32_t offset, uint32_t length) {
  return fn->module->big_endian ? width - 8 * (offset + length) : 8 * offset;
}

ValueId emit_move_bytes(Emitter at, ValueId source, ByteMove move, TypeId type, ValueId rest) {
  Function *fn = at.fn;
  ValueId bits = emit_reinterpret(at, source, integer_view(fn, value_at(fn, source)->type));
  if (rest != NONE) bits = emit_frozen(at, bits);
  uint32_t from_width = value_type(fn, bits)->bits, width = function_type_at(fn, type)->bits;
  uint32_t from = first_bit(fn, from_width, move.from, move.length);
  uint32_t to = first_bit(fn, width, move.to, move.length), length = 8 * move.length;
  uint64_t mask = low_bits(UINT64_MAX, length);
  bits = emit_shift(at, OP_LSHR, bits, from);
  if (from_width != width)
    bits = emit_value(at, from_width < width ? OP_ZEXT : OP_TRUNC, type, &bits, 1);
  if (from + length < from_width && to + length < width)
    bits = emit_with_constant(at, OP_AND, bits, mask);
  bits = emit_shift(at, OP_SHL, bits, to);
  if (rest == NONE) return bits;
  rest = emit_frozen(at, emit_reinterpret(at, rest, type));
  rest = emit_with_constant(at, OP_AND, rest, ~(mask << to));
  return emit_value(at, OP_OR, type, ARGS(rest, bits));
}

ValueId emit_filled(Emitter at, uint8_t byte, TypeId type) {
  if (integer_twin(at.fn, type) == NONE) {
    assert(!byte);
    ValueId zeros = value_literal(at.fn, type, STR("zeroinitializer"));
    value_at(at.fn, zeros)->flags = VALUE_ALL_ZEROS;
    return zeros;
  }
  ValueId bits = value_constant(at.fn, integer_twin(at.fn, type), UINT64_MAX / 0xff * byte);
  return emit_reinterpret(at, bits, type);
}

static InstId emit_step(Emitter at, ValueId pointer, ValueId bytes) {
  InstId id = emit_inst(at, OP_GEP, value_at(at.fn, pointer)->type, ARGS(pointer, bytes));
  TypeId element = value_type(at.fn, pointer)->element;
  inst_at(at.fn, id)->detail = element != NONE ? element : TYPE_I8;
  return id;
}

ValueId emit_byte_offset(Emitter at, ValueId pointer, uint32_t offset) {
  if (!offset) return pointer;
  Inst *step = inst_at(at.fn, emit_step(at, pointer, value_constant(at.fn, TYPE_I64, offset)));
  step->flags |= FLAG_EXACT;
  return step->dest;
}

bool can_emit_address(const Function *fn, const Address *address) {
  const Type *pointer = value_type(fn, address->base);
  return pointer->element == NONE && integer_twin(fn, value_at(fn, address->base)->type) != NONE;
}

ValueId emit_address(Emitter at, const Address *address) {
  Function *fn = at.fn;
  ValueId pointer = address->base;
  TypeId word = integer_twin(fn, value_at(fn, pointer)->type);
  if (address->index != NONE) {
    ValueId bytes =
        emit_resized(at, address->index, word, address->widening ? address->widening : OP_SEXT);
    if (address->scale != 1)
      bytes = emit_with_constant(at, OP_MUL, bytes, (uint64_t)address->scale);
    pointer = inst_at(fn, emit_step(at, pointer, bytes))->dest;
  }
  if (!address->offset) return pointer;
  return inst_at(fn, emit_step(at, pointer, value_constant(fn, word, (uint64_t)address->offset)))
      ->dest;
}

// A pointer that names its element in bytes is spelled as that element, and then an ending.
TypeId pointer_type_for(Function *fn, Arena *scratch, TypeId model, TypeId element) {
  Type pointer = *function_type_at(fn, model);
  if (pointer.element == NONE || pointer.element == element) return model;
  size_t skipped = function_type_at(fn, pointer.element)->spelling.length;
  Out spelling = out_to_memory(scratch);
  out_str(&spelling, function_type_at(fn, element)->spelling);
  out_str(&spelling, (Str){pointer.spelling.at + skipped, pointer.spelling.length - skipped});
  pointer.spelling = out_text(&spelling);
  pointer.element = element;
  return type_intern(&fn->module->types, &pointer);
}
