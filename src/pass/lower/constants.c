// Turns scalar literals into constants, symbols and instructions, and computed gotos into switches.
// Literals of several parts that are plain data stay until their type is split.
#include "ir/data.h"
#include "pass/lower/parts.h"
#include "support/bitset.h"

static uint64_t bits_at(const Data *data, uint64_t first, uint32_t count) {
  uint64_t bits = 0;
  for (uint64_t i = 0, bit = first; i < count && bit / 8 < data->stored; i++, bit++)
    bits |= (uint64_t)(data->bytes[bit / 8] >> bit % 8 & 1) << i;
  return bits;
}

static ValueId make_relocated(Lowering *l, const Relocation *address, TypeId type) {
  if (is_label_offset(address)) return make_int(l, type, label_offset(l->target, address));
  if (address->block != NONE || address->minus_block != NONE)
    lowering_refuse(l, "the distance between a label and a symbol");
  bool is_pointer = described(l, type)->kind == KIND_POINTER;
  TypeId pointer = is_pointer ? type : TYPE_PTR;
  ValueId value = address->symbol != NONE ? value_symbol(l->fn, pointer, address->symbol)
                                          : make_int(l, pointer, 0);
  if (is_pointer && address->minus == NONE)
    return make_address(l, value, make_int(l, TYPE_I32, address->addend), 0);
  TypeId number = is_pointer ? TYPE_I32 : type;
  value = make_with(l, OP_ADD, make_cast(l, OP_PTRTOINT, value, number), address->addend);
  if (address->minus != NONE)
    value = make_binary(
        l, OP_SUB, value,
        make_cast(l, OP_PTRTOINT, value_symbol(l->fn, TYPE_PTR, address->minus), number));
  return make_from_bits(l, value, type);
}

ValueId make_from_data(Lowering *l, const Data *data, uint64_t bit, TypeId id) {
  const Type *type = described(l, id);
  const Relocation *address = data_relocation_from(data, bit / 8);
  if (address && address->offset * 8 == bit) return make_relocated(l, address, id);
  if (type->kind == KIND_POINTER)
    return make_int(l, id, (int64_t)bits_at(data, bit, type_width(type)));
  if (is_modelled_type(type, id))
    return value_constant(l->fn, id,
                          bit % 8 ? bits_at(data, bit, type->bits)
                                  : data_load(l->fn->module, data, bit / 8, id));
  TypeId whole = integer_type(l, type->bits);
  ValueId value = make_int(l, whole, 0);
  for (uint32_t done = 0; done < type->bits; done += 64) {
    ValueId word =
        value_constant(l->fn, TYPE_I64, bits_at(data, bit + done, MIN(type->bits - done, 64)));
    value = make_binary(l, OP_OR, value,
                        make_with(l, OP_SHL, make_resize(l, OP_ZEXT, word, whole), done));
  }
  return make_from_bits(l, value, id);
}

// Gives the literal itself if it is to stay.
static ValueId lower_literal(Lowering *l, ValueId literal) {
  const Language *language = l->fn->module->language;
  TypeId id = type_id(l, literal);
  const Type *type = described(l, id);
  if (type->kind == KIND_OTHER) return literal;
  Data data;
  if (language->literal_data(l->fn, l->scratch, literal, &data))
    return is_modelled_type(type, id) ? make_from_data(l, &data, 0, id) : literal;
  ValueId value = language->expand_literal(l->fn, l->scratch, literal, l->before);
  Str text = name_text(l->fn, value_at(l->fn, literal)->literal);
  if (value == NONE) lowering_refuse(l, "the constant `%.*s`", (int)MIN(text.length, 120), text.at);
  return value;
}

static void lower_operands(Lowering *l, InstId user) {
  Function *fn = l->fn;
  for (uint32_t i = 0; i < inst_at(fn, user)->arg_count; i++) {
    const Inst *inst = inst_at(fn, user);
    ValueId operand = inst_arg(inst, i);
    if (value_at(fn, operand)->kind != VALUE_LITERAL) continue;
    l->before = inst->op == OP_PHI ? block_at(fn, block_pred(fn, inst->block, i))->last : user;
    uint32_t twin = inst->op == OP_PHI ? twin_edge(l, inst->block, i) : NONE;
    operand = twin != NONE ? inst_arg(inst, twin) : lower_literal(l, operand);
    inst_args(inst_at(fn, user))[i] = operand;
  }
}

void lower_constants(Lowering *l) {
  Function *fn = l->fn;
  bool has_literals = false;
  FOR_CONSTANTS(id, fn) has_literals |= value_at(fn, id)->kind == VALUE_LITERAL;
  if (!has_literals) return;
  // New instructions come last in the table, so their operands get their turn too.
  for (InstId id = 0; id < fn->insts.count; id++)
    if (inst_at(fn, id)->block != NONE) lower_operands(l, id);
}

static void jump_by_switch(Lowering *l, BlockId block, BlockId *last_source) {
  Function *fn = l->fn;
  const uint32_t *numbers = l->target->label_numbers[fn->symbol];
  for (uint32_t i = block_at(fn, block)->succs.count; i--;) {
    BlockId target = block_succ(fn, block, i);
    if (!numbers || !numbers[target] || last_source[target] == block) edge_remove(fn, block, i);
    last_source[target] = block;
  }
  uint32_t count = block_at(fn, block)->succs.count;
  if (!count || !numbers) {
    terminator_make_unreachable(fn, block);
    return;
  }
  ValueId *args = NEW_ARRAY(l->scratch, ValueId, count);
  args[0] = make_bits(l, current_arg(l, 0));
  for (uint32_t i = 1; i < count; i++)
    args[i] = make_int(l, TYPE_I32, numbers[block_succ(fn, block, i)]);
  inst_rewrite(fn, l->before, OP_SWITCH, args, count);
}

void lower_computed_gotos(Lowering *l) {
  Function *fn = l->fn;
  BlockId *last_source = NULL;
  FOR_BLOCKS(block, fn) {
    l->before = block_at(fn, block)->last;
    if (inst_at(fn, l->before)->op != OP_INDIRECTBR) continue;
    if (!last_source) last_source = NEW_IDS(l->scratch, fn->blocks.count);
    jump_by_switch(l, block, last_source);
  }
  if (!last_source && !l->target->label_numbers[fn->symbol]) return;
  FOR_BLOCKS(block, fn) block_at(fn, block)->flags &= ~BLOCK_ADDRESS_TAKEN;
  fn->cfg_version++;
  function_remove_unreachable(fn, l->scratch);
}
