#include "pass/lower/parts.h"

// Members wait on a stack, last first, since named types can nest without a limit.
Layout composite_layout(const Module *module, Arena *arena, TypeId whole) {
  Layout layout = {0};
  VEC(Part) pending = {0};
  vec_push(arena, &pending, (Part){whole, 0});
  for (uint64_t budget = (uint64_t)4 * MOST_PARTS; pending.count;) {
    Part part = vec_pop(&pending);
    const Type *type = type_at(&module->types, part.type);
    if (!is_composite(type)) {
      vec_push(arena, &layout, part);
      continue;
    }
    if (type->count > budget || !type->alignment) return layout;
    budget -= type->count;
    layout.has_vector |= type->kind == KIND_VECTOR;
    const Type *element = type->kind != KIND_STRUCT ? type_at(&module->types, type->element) : NULL;
    for (uint64_t i = type->count; i--;) {
      uint64_t bit = !element                    ? type->offsets[i] * 8
                     : type->kind == KIND_VECTOR ? i * type_width(element)
                                                 : i * element->size * 8;
      vec_push(arena, &pending, (Part){element ? type->element : type->fields[i], part.bit + bit});
    }
  }
  layout.is_whole = layout.count <= MOST_PARTS;
  return layout;
}

Layout wide_layout(const Module *module, Arena *arena, TypeId type) {
  uint32_t width = type_at(&module->types, type)->bits;
  Layout layout = {.is_whole = true};
  for (uint32_t bit = 0; bit < width; bit += 64)
    vec_push(arena, &layout, (Part){width == 16 ? TYPE_I16 : TYPE_I64, bit});
  return layout;
}

static bool is_split(const Splitter *s, ValueId value) {
  return type_id(s->l, value) > TYPE_PTR && s->splits(value_type(s->l->fn, value));
}

static ValueId *constant_parts(Splitter *s, ValueId constant) {
  Lowering *l = s->l;
  Layout layout = layout_of(s, type_id(l, constant));
  ValueId *parts = new_parts(s, layout.count);
  Data data = {0};
  bool is_literal = value_at(l->fn, constant)->kind == VALUE_LITERAL;
  if (is_literal) l->fn->module->language->literal_data(l->fn, l->scratch, constant, &data);
  // The spare bits of a wide number's last word must not make the whole of it poison.
  for (uint32_t i = 0; i < layout.count; i++)
    parts[i] = is_literal ? make_from_data(l, &data, layout.at[i].bit, layout.at[i].type)
                          : value_undefined(l->fn, layout.at[i].type, VALUE_UNDEF);
  return parts;
}

ValueId *parts_of(Splitter *s, ValueId value) {
  if (!is_split(s, value)) return only_part(s, value);
  return value_is_local(s->l->fn, value) ? s->parts[value] : constant_parts(s, value);
}

static void split_parameters(Splitter *s) {
  Function *fn = s->l->fn;
  IdVec old = fn->params;
  fn->params = (IdVec){0};
  FOR_EACH(const ValueId, param, old) {
    if (!is_split(s, *param)) {
      value_at(fn, *param)->position = fn->params.count;
      vec_push(&fn->arena, &fn->params, *param);
      continue;
    }
    Layout layout = layout_of(s, type_id(s->l, *param));
    s->parts[*param] = new_parts(s, layout.count);
    for (uint32_t i = 0; i < layout.count; i++)
      s->parts[*param][i] = value_new_parameter(fn, layout.at[i].type, NONE);
    value_at(fn, *param)->kind = VALUE_VARIABLE;
    value_at(fn, *param)->def = NONE;
  }
}

// A result of more than one part has been sent through memory.
static TypeId result_type(const Splitter *s, TypeId type) {
  if (!s->splits(described(s->l, type))) return type;
  Layout layout = layout_of(s, type);
  assert(layout.count <= 1);
  return layout.count ? layout.at[0].type : TYPE_VOID;
}

static void flatten_operands(Splitter *s) {
  Lowering *l = s->l;
  IdVec flat = {0};
  for (uint32_t i = 0; i < inst_at(l->fn, l->before)->arg_count; i++) {
    ValueId operand = current_arg(l, i), *parts = parts_of(s, operand);
    uint32_t count = is_split(s, operand) ? layout_of(s, type_id(l, operand)).count : 1;
    for (uint32_t part = 0; part < count; part++) vec_push(l->scratch, &flat, parts[part]);
  }
  Inst *inst = inst_at(l->fn, l->before);
  inst_resize_args(l->fn, inst, flat.count);
  for (uint32_t i = 0; i < flat.count; i++) inst_args(inst)[i] = flat.at[i];
  ValueId dest = inst->dest;
  if (dest == NONE || !is_split(s, dest)) return;
  TypeId type = result_type(s, type_id(l, dest));
  inst_set_dest(l->fn, l->before, type != TYPE_VOID ? value_new_variable(l->fn, type, NONE) : NONE);
  value_at(l->fn, dest)->def = NONE;
  s->parts[dest] = only_part(s, inst->dest);
}

static ValueId *split_phi(Splitter *s) {
  Function *fn = s->l->fn;
  Layout layout = layout_of(s, current_type(s->l));
  ValueId *parts = new_parts(s, layout.count);
  for (uint32_t i = 0; i < layout.count; i++) {
    parts[i] = value_new_variable(fn, layout.at[i].type, NONE);
    phi_new(fn, inst_at(fn, s->l->before)->block, parts[i], parts[i]);
  }
  return parts;
}

static void finish_phi(Splitter *s, InstId id) {
  Function *fn = s->l->fn;
  Inst phi = *inst_at(fn, id);
  uint32_t count = layout_of(s, type_id(s->l, phi.dest)).count;
  for (uint32_t i = 0; i < phi.arg_count; i++) {
    s->l->before = block_at(fn, block_pred(fn, phi.block, i))->last;
    uint32_t twin = twin_edge(s->l, phi.block, i);
    const ValueId *operands = twin == NONE ? parts_of(s, inst_arg(&phi, i)) : NULL;
    for (uint32_t part = 0; part < count; part++) {
      ValueId *args = inst_args(value_def(fn, s->parts[phi.dest][part]));
      args[i] = operands ? operands[part] : args[twin];
    }
  }
  inst_remove(fn, id);
}

static ValueId *split_choice(Splitter *s) {
  Lowering *l = s->l;
  uint32_t count = layout_of(s, current_type(l)).count;
  bool freezes = inst_at(l->fn, l->before)->op == OP_FREEZE;
  bool each_lane = !freezes && is_split(s, current_arg(l, 0));
  ValueId *parts = new_parts(s, count), *first = current_parts(s, 0);
  ValueId *if_true = freezes ? NULL : current_parts(s, 1),
          *if_false = freezes ? NULL : current_parts(s, 2);
  for (uint32_t i = 0; i < count; i++)
    parts[i] = freezes ? make_value(l, OP_FREEZE, type_id(l, first[i]), &first[i], 1)
                       : make_select(l, first[each_lane ? i : 0], if_true[i], if_false[i]);
  return parts;
}

static void split_inst(Splitter *s, IdVec *phis) {
  Lowering *l = s->l;
  InstId id = l->before;
  Inst inst = *inst_at(l->fn, id);
  ValueId *parts;
  switch (inst.op) {
  case OP_CALL:
  case OP_RET: flatten_operands(s); return;
  case OP_PHI:
    s->parts[inst.dest] = split_phi(s);
    vec_push(l->scratch, phis, id);
    return;
  case OP_COPY: parts = current_parts(s, 0); break;
  case OP_FREEZE:
  case OP_SELECT: parts = split_choice(s); break;
  default: parts = s->lower(s);
  }
  if (inst.dest != NONE && !is_split(s, inst.dest)) value_replace(l->fn, inst.dest, *parts);
  if (inst.dest != NONE) s->parts[inst.dest] = parts;
  inst_remove(l->fn, id);
}

static bool touches_split(const Splitter *s, const Inst *inst) {
  FOR_ARGS(arg, inst)
    if (is_split(s, *arg)) return true;
  return inst->dest != NONE && is_split(s, inst->dest);
}

void split_values(Splitter *s) {
  Lowering *l = s->l;
  Function *fn = l->fn;
  fn->return_type = result_type(s, fn->return_type);
  ValueId first = 0;
  while (first < fn->values.count && !is_split(s, first)) first++;
  if (first == fn->values.count) return;
  s->parts = NEW_ZEROED(l->scratch, ValueId *, fn->values.count);
  split_parameters(s);
  IdVec phis = {0};
  FOR_EACH(const Node, block, analyses_order(l->analyses)->reverse_postorder)
    FOR_INSTS(id, fn, *block) {
      l->before = id;
      if (touches_split(s, inst_at(fn, id))) split_inst(s, &phis);
    }
  FOR_EACH(const InstId, phi, phis) finish_phi(s, *phi);
}
