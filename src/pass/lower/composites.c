// Splits structs, arrays and vectors into their scalars.
#include "pass/lower/parts.h"

static uint32_t part_count(const Splitter *s, TypeId type) { return layout_of(s, type).count; }

static ValueId *copy_parts(const Splitter *s, const ValueId *parts, uint32_t count) {
  return memcpy(new_parts(s, count), parts, count * sizeof *parts);
}

// How many scalars come before the member that the operands from `first` on name.
static uint32_t member_position(const Splitter *s, uint32_t first) {
  const Lowering *l = s->l;
  const Type *type = value_type(l->fn, current_arg(l, 0));
  uint32_t position = 0;
  for (uint32_t i = first; i < inst_at(l->fn, l->before)->arg_count; i++) {
    uint32_t index = (uint32_t)value_at(l->fn, current_arg(l, i))->bits;
    if (type->kind == KIND_ARRAY) position += index * part_count(s, type->element);
    for (uint32_t field = 0; type->kind == KIND_STRUCT && field < index; field++)
      position +=
          is_composite(described(l, type->fields[field])) ? part_count(s, type->fields[field]) : 1;
    type = described(l, type->kind == KIND_ARRAY ? type->element : type->fields[index]);
  }
  return position;
}

static ValueId *insert_member(Splitter *s) {
  Lowering *l = s->l;
  ValueId *parts = copy_parts(s, current_parts(s, 0), part_count(s, current_type(l)));
  memcpy(parts + member_position(s, 2), current_parts(s, 1),
         part_count(s, type_id(l, current_arg(l, 1))) * sizeof *parts);
  return parts;
}

static ValueId is_lane(Lowering *l, ValueId index, uint32_t lane) {
  return make_compare_with(l, IF_EQUAL, make_resize(l, OP_ZEXT, index, TYPE_I32), lane);
}

static ValueId *extract_lane(Splitter *s) {
  Lowering *l = s->l;
  ValueId *lanes = current_parts(s, 0), index = current_arg(l, 1);
  uint64_t count = value_type(l->fn, current_arg(l, 0))->count;
  if (value_is_constant(l->fn, index)) return &lanes[value_at(l->fn, index)->bits % count];
  ValueId result = lanes[0];
  for (uint32_t i = 1; i < count; i++)
    result = make_select(l, is_lane(l, index, i), lanes[i], result);
  return only_part(s, result);
}

static ValueId *insert_lane(Splitter *s) {
  Lowering *l = s->l;
  uint32_t count = (uint32_t)described(l, current_type(l))->count;
  ValueId *lanes = copy_parts(s, current_parts(s, 0), count);
  ValueId lane = current_arg(l, 1), index = current_arg(l, 2);
  if (value_is_constant(l->fn, index))
    lanes[value_at(l->fn, index)->bits % count] = lane;
  else
    for (uint32_t i = 0; i < count; i++)
      lanes[i] = make_select(l, is_lane(l, index, i), lane, lanes[i]);
  return lanes;
}

static ValueId *shuffle(Splitter *s) {
  Lowering *l = s->l;
  uint64_t count = described(l, current_type(l))->count;
  uint64_t offered = value_type(l->fn, current_arg(l, 0))->count;
  ValueId *sources[] = {current_parts(s, 0), current_parts(s, 1)}, *mask = current_parts(s, 2);
  ValueId *lanes = new_parts(s, count);
  for (uint32_t i = 0; i < count; i++) {
    uint64_t index = value_is_constant(l->fn, mask[i]) ? value_at(l->fn, mask[i])->bits : 0;
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a vector has at least one lane
    lanes[i] = sources[index >= offered][index % offered];
  }
  return lanes;
}

// Of a vector or a scalar.
static uint32_t total_width(const Lowering *l, TypeId id) {
  const Type *type = described(l, id);
  return type->kind == KIND_VECTOR ? (uint32_t)type->count * type_width(described(l, type->element))
                                   : type_width(type);
}

static ValueId join_lanes(Splitter *s, ValueId value) {
  Lowering *l = s->l;
  Layout layout = layout_of(s, type_id(l, value));
  TypeId whole = integer_type(l, total_width(l, type_id(l, value)));
  ValueId *lanes = parts_of(s, value), bits = NONE;
  for (uint32_t i = 0; i < layout.count; i++) {
    // One lane that is poison must not spoil the others.
    ValueId lane = value_is_undefined(l->fn, lanes[i])
                       ? make_int(l, whole, 0)
                       : make_resize(l, OP_ZEXT, make_bits(l, lanes[i]), whole);
    bits = i ? make_binary(l, OP_OR, bits, make_with(l, OP_SHL, lane, (int64_t)layout.at[i].bit))
             : lane;
  }
  return bits;
}

static ValueId *cut_into_lanes(Splitter *s, ValueId bits, TypeId type) {
  Lowering *l = s->l;
  Layout layout = layout_of(s, type);
  TypeId lane = layout.at[0].type, number = integer_type(l, type_width(described(l, lane)));
  ValueId *lanes = new_parts(s, layout.count);
  for (uint32_t i = 0; i < layout.count; i++) {
    ValueId shifted = make_with(l, OP_LSHR, bits, (int64_t)layout.at[i].bit);
    lanes[i] = make_from_bits(l, make_resize(l, OP_ZEXT, shifted, number), lane);
  }
  return lanes;
}

static bool shares_bytes(const Splitter *s, TypeId type, Layout layout) {
  FOR_EACH(const Part, part, layout) {
    if (part->bit % 8 == 0) continue;
    if (described(s->l, type)->kind == KIND_VECTOR) return true;
    lowering_refuse(s->l, "an access to an aggregate that holds a vector of bits");
  }
  return false;
}

static ValueId *load(Splitter *s) {
  Lowering *l = s->l;
  TypeId type = current_type(l);
  Layout layout = layout_of(s, type);
  Place place = current_place(l);
  if (shares_bytes(s, type, layout))
    return cut_into_lanes(s, make_load(l, place, 0, integer_type(l, total_width(l, type))), type);
  ValueId *parts = new_parts(s, layout.count);
  for (uint32_t i = 0; i < layout.count; i++)
    parts[i] = make_load(l, place, layout.at[i].bit / 8, layout.at[i].type);
  return parts;
}

static void store(Splitter *s) {
  Lowering *l = s->l;
  ValueId value = current_arg(l, 1);
  Layout layout = layout_of(s, type_id(l, value));
  Place place = current_place(l);
  if (shares_bytes(s, type_id(l, value), layout)) {
    make_store(l, place, 0, join_lanes(s, value));
    return;
  }
  ValueId *parts = parts_of(s, value);
  for (uint32_t i = 0; i < layout.count; i++)
    if (!value_is_undefined(l->fn, parts[i])) make_store(l, place, layout.at[i].bit / 8, parts[i]);
}

// An operand that is no vector serves all lanes, as in a getelementptr.
static ValueId *lane_by_lane(Splitter *s) {
  Lowering *l = s->l;
  Inst model = *inst_at(l->fn, l->before);
  const Type *type = described(l, current_type(l));
  ValueId *lanes = new_parts(s, type->count), *args = new_parts(s, model.arg_count);
  ValueId **operands = NEW_ARRAY(l->scratch, ValueId *, model.arg_count);
  for (uint32_t i = 0; i < model.arg_count; i++) operands[i] = current_parts(s, i);
  for (uint32_t lane = 0; lane < type->count; lane++) {
    for (uint32_t i = 0; i < model.arg_count; i++)
      args[i] = operands[i][is_composite(value_type(l->fn, current_arg(l, i))) ? lane : 0];
    InstId id = inst_emit(l->fn, l->before, model.op, type->element, NONE, args, model.arg_count);
    Inst *inst = inst_at(l->fn, id);
    inst->detail = model.detail;
    inst->flags = model.flags;
    lanes[lane] = inst->dest;
  }
  return lanes;
}

static ValueId *bitcast(Splitter *s) {
  Lowering *l = s->l;
  ValueId value = current_arg(l, 0);
  const Type *from = value_type(l->fn, value), *to = described(l, current_type(l));
  if (from == to) return parts_of(s, value);
  if (from->kind == to->kind && from->count == to->count) return lane_by_lane(s);
  return cut_into_lanes(s, join_lanes(s, value), current_type(l));
}

static ValueId *lower_composite(Splitter *s) {
  switch (inst_at(s->l->fn, s->l->before)->op) {
  case OP_EXTRACTVALUE: return current_parts(s, 0) + member_position(s, 1);
  case OP_INSERTVALUE: return insert_member(s);
  case OP_EXTRACTELEMENT: return extract_lane(s);
  case OP_INSERTELEMENT: return insert_lane(s);
  case OP_SHUFFLEVECTOR: return shuffle(s);
  case OP_BITCAST: return bitcast(s);
  case OP_LOAD: return load(s);
  case OP_STORE: store(s); return NULL;
  default: return lane_by_lane(s);
  }
}

void split_composites(Lowering *l) {
  split_values(&(Splitter){l, is_composite, composite_layout, lower_composite, NULL});
}
