// Splits wide integers into 64-bit words. Floats that the machine lacks are only moved about by
// now, and become their bits.
#include "pass/lower/parts.h"

enum { WORD = 64 };

typedef struct {
  ValueId *at;
  uint32_t count;
} Words;

static ValueId word(Lowering *l, int64_t number) { return make_int(l, TYPE_I64, number); }

static Words new_words(const Splitter *s, uint32_t width) {
  uint32_t count = (width + WORD - 1) / WORD;
  return (Words){new_parts(s, count), count};
}

static Words operand_words(Splitter *s, uint32_t index) {
  return (Words){current_parts(s, index),
                 (value_width(s->l, current_arg(s->l, index)) + WORD - 1) / WORD};
}

// An integer of any width in whole words, whose spare bits are as OP_ZEXT or OP_SEXT has them.
static Words filled_words(Splitter *s, uint32_t index, Opcode extension) {
  Lowering *l = s->l;
  uint32_t width = value_width(l, current_arg(l, index)), spare = -width % WORD;
  Words words = new_words(s, width);
  memcpy(words.at, current_parts(s, index), words.count * sizeof *words.at);
  ValueId *top = &words.at[words.count - 1];
  if (width <= WORD)
    *top = make_resize(l, extension, *top, TYPE_I64);
  else if (extension == OP_ZEXT)
    *top = make_with(l, OP_AND, *top, (int64_t)(UINT64_MAX >> spare));
  else
    *top = make_with(l, OP_ASHR, make_with(l, OP_SHL, *top, spare), spare);
  return words;
}

// What lies above the last word.
static ValueId filler(Lowering *l, Words words, Opcode extension) {
  return extension == OP_SEXT ? make_with(l, OP_ASHR, words.at[words.count - 1], WORD - 1)
                              : word(l, 0);
}

static ValueId is_below(Lowering *l, ValueId a, ValueId b) {
  if (value_equals(l->fn, b, 0)) return b;
  return make_cast(l, OP_ZEXT, make_compare(l, IF_LESS | AS_UNSIGNED, a, b), TYPE_I64);
}

// Adds to `*sum`, or subtracts from it, and returns the carry.
static ValueId accumulate(Lowering *l, Opcode op, ValueId *sum, ValueId term) {
  ValueId old = *sum;
  *sum = make_binary(l, op, old, term);
  return op == OP_ADD ? is_below(l, *sum, term) : is_below(l, old, term);
}

// Carries that nothing reads are left for the emitter to drop.
static ValueId *add_words(Splitter *s, Opcode op) {
  Lowering *l = s->l;
  Words a = operand_words(s, 0), b = operand_words(s, 1), sum = new_words(s, a.count * WORD);
  ValueId carry = word(l, 0);
  for (uint32_t i = 0; i < a.count; i++) {
    sum.at[i] = a.at[i];
    ValueId first = accumulate(l, op, &sum.at[i], b.at[i]);
    carry = make_binary(l, OP_OR, first, accumulate(l, op, &sum.at[i], carry));
  }
  return sum.at;
}

static ValueId high_product(Lowering *l, ValueId a, ValueId b) {
  ValueId a_low = make_with(l, OP_AND, a, UINT32_MAX), a_high = make_with(l, OP_LSHR, a, 32);
  ValueId b_low = make_with(l, OP_AND, b, UINT32_MAX), b_high = make_with(l, OP_LSHR, b, 32);
  ValueId first = make_with(l, OP_LSHR, make_binary(l, OP_MUL, a_low, b_low), 32);
  first = make_binary(l, OP_ADD, first, make_binary(l, OP_MUL, a_high, b_low));
  ValueId second = make_with(l, OP_AND, first, UINT32_MAX);
  second = make_binary(l, OP_ADD, second, make_binary(l, OP_MUL, a_low, b_high));
  ValueId high = make_with(l, OP_LSHR, second, 32);
  high = make_binary(l, OP_ADD, high, make_with(l, OP_LSHR, first, 32));
  return make_binary(l, OP_ADD, high, make_binary(l, OP_MUL, a_high, b_high));
}

static ValueId *multiply(Splitter *s) {
  Lowering *l = s->l;
  Words a = operand_words(s, 0), b = operand_words(s, 1), product = new_words(s, a.count * WORD);
  for (uint32_t i = 0; i < a.count; i++) product.at[i] = word(l, 0);
  for (uint32_t i = 0; i < a.count; i++) {
    ValueId carry = word(l, 0);
    for (uint32_t j = 0; i + j < a.count; j++) {
      ValueId *sum = &product.at[i + j], high = high_product(l, a.at[i], b.at[j]);
      high = make_binary(l, OP_ADD, high,
                         accumulate(l, OP_ADD, sum, make_binary(l, OP_MUL, a.at[i], b.at[j])));
      carry = make_binary(l, OP_ADD, high, accumulate(l, OP_ADD, sum, carry));
    }
  }
  return product.at;
}

static ValueId *bitwise(Splitter *s, Opcode op) {
  Words a = operand_words(s, 0), b = operand_words(s, 1), result = new_words(s, a.count * WORD);
  for (uint32_t i = 0; i < a.count; i++) result.at[i] = make_binary(s->l, op, a.at[i], b.at[i]);
  return result.at;
}

// The word that moves to place `index` in a shift by `distance` words.
static ValueId shifted_word(Words words, Opcode op, uint32_t index, uint32_t distance,
                            ValueId fill) {
  uint32_t source = op == OP_SHL ? index - distance : index + distance;
  return source < words.count ? words.at[source] : fill;
}

// First by the bits within a word, then by one word, two words and so on.
static ValueId *shift(Splitter *s, Opcode op) {
  Lowering *l = s->l;
  Opcode extension = op == OP_ASHR ? OP_SEXT : OP_ZEXT;
  Opcode along = op == OP_SHL ? OP_SHL : OP_LSHR, against = op == OP_SHL ? OP_LSHR : OP_SHL;
  Words words = op == OP_SHL ? operand_words(s, 0) : filled_words(s, 0, extension);
  ValueId amount = current_parts(s, 1)[0], fill = filler(l, words, extension);
  ValueId bits = make_with(l, OP_AND, amount, WORD - 1),
          rest = make_with(l, OP_XOR, bits, WORD - 1);
  Words result = new_words(s, words.count * WORD);
  for (uint32_t i = 0; i < words.count; i++) {
    ValueId next = shifted_word(words, op, i, 1, word(l, 0));
    next = value_equals(l->fn, bits, 0) ? bits
           : value_is_constant(l->fn, rest)
               ? make_binary(l, against, next, make_with(l, OP_ADD, rest, 1))
               : make_binary(l, against, make_with(l, against, next, 1), rest);
    result.at[i] = make_binary(
        l, OP_OR, make_binary(l, i + 1 < words.count ? along : op, words.at[i], bits), next);
  }
  for (uint32_t distance = 1; distance < words.count; distance *= 2) {
    ValueId moves = make_compare_with(l, IF_NOT_EQUAL,
                                      make_with(l, OP_AND, amount, (int64_t)distance * WORD), 0);
    words = result;
    result = new_words(s, words.count * WORD);
    for (uint32_t i = 0; i < words.count; i++)
      result.at[i] = make_select(l, moves, shifted_word(words, op, i, distance, fill), words.at[i]);
  }
  return result.at;
}

static ValueId compare(Splitter *s, Predicate predicate) {
  Lowering *l = s->l;
  bool is_equality = predicate == IF_EQUAL || predicate == IF_NOT_EQUAL;
  Opcode extension = is_equality || predicate & AS_UNSIGNED ? OP_ZEXT : OP_SEXT;
  Words a = filled_words(s, 0, extension), b = filled_words(s, 1, extension);
  if (is_equality) {
    ValueId difference = word(l, 0);
    for (uint32_t i = 0; i < a.count; i++)
      difference = make_binary(l, OP_OR, difference, make_binary(l, OP_XOR, a.at[i], b.at[i]));
    return make_compare_with(l, predicate, difference, 0);
  }
  ValueId result = make_compare(l, predicate | AS_UNSIGNED, a.at[0], b.at[0]);
  for (uint32_t i = 1; i < a.count; i++) {
    ValueId decided =
        make_compare(l, i + 1 < a.count ? predicate | AS_UNSIGNED : predicate, a.at[i], b.at[i]);
    result = make_select(l, make_compare(l, IF_EQUAL, a.at[i], b.at[i]), result, decided);
  }
  return result;
}

static ValueId *extend(Splitter *s, Words from, Opcode extension) {
  Words words = new_words(s, described(s->l, current_type(s->l))->bits);
  ValueId fill = filler(s->l, from, extension);
  for (uint32_t i = 0; i < words.count; i++) words.at[i] = i < from.count ? from.at[i] : fill;
  return words.at;
}

static TypeId stored_type(const Lowering *l, uint32_t width, uint32_t index) {
  return integer_type(l, MIN(width - index * WORD, WORD));
}

static ValueId *load(Splitter *s) {
  Lowering *l = s->l;
  uint32_t width = described(l, current_type(l))->bits;
  Words words = new_words(s, width);
  for (uint32_t i = 0; i < words.count; i++) {
    words.at[i] = make_load(l, current_place(l), (uint64_t)i * 8, stored_type(l, width, i));
    if (i) words.at[i] = make_cast(l, OP_ZEXT, words.at[i], TYPE_I64);
  }
  return words.at;
}

static void store(Splitter *s) {
  Lowering *l = s->l;
  uint32_t width = value_width(l, current_arg(l, 1));
  Words words = operand_words(s, 1);
  for (uint32_t i = 0; i < words.count; i++)
    make_store(l, current_place(l), (uint64_t)i * 8,
               make_cast(l, OP_TRUNC, words.at[i], stored_type(l, width, i)));
}

// An index or a count is cut down to the width of an address anyway.
static ValueId with_narrow_operands(Splitter *s) {
  Lowering *l = s->l;
  InstId id = inst_copy(l->fn, inst_at(l->fn, l->before));
  for (uint32_t i = 0; i < inst_at(l->fn, id)->arg_count; i++) {
    ValueId low = current_parts(s, i)[0];
    inst_args(inst_at(l->fn, id))[i] = low;
  }
  inst_set_dest(l->fn, id, value_new_variable(l->fn, current_type(l), NONE));
  inst_insert_before(l->fn, l->before, id);
  return inst_at(l->fn, id)->dest;
}

static ValueId *lower_wide(Splitter *s) {
  Lowering *l = s->l;
  Inst inst = *inst_at(l->fn, l->before);
  switch (inst.op) {
  case OP_ADD:
  case OP_SUB: return add_words(s, inst.op);
  case OP_MUL: return multiply(s);
  case OP_AND:
  case OP_OR:
  case OP_XOR: return bitwise(s, inst.op);
  case OP_SHL:
  case OP_LSHR:
  case OP_ASHR: return shift(s, inst.op);
  case OP_ICMP: return only_part(s, compare(s, inst.detail));
  case OP_ZEXT:
  case OP_SEXT: return extend(s, filled_words(s, 0, inst.op), inst.op);
  case OP_PTRTOINT:
    return extend(s, (Words){only_part(s, make_cast(l, inst.op, current_arg(l, 0), TYPE_I64)), 1},
                  OP_ZEXT);
  case OP_TRUNC:
    if (is_wide(described(l, current_type(l)))) return current_parts(s, 0);
    return only_part(s, make_cast(l, OP_TRUNC, current_parts(s, 0)[0], current_type(l)));
  case OP_BITCAST: return current_parts(s, 0);
  case OP_LOAD: return load(s);
  case OP_STORE: store(s); return NULL;
  case OP_INTTOPTR:
  case OP_GEP:
  case OP_ALLOCA: return only_part(s, with_narrow_operands(s));
  default: lowering_refuse(l, "`%s` at over 128 bits", opcode_name(inst.op));
  }
}

void split_wide_numbers(Lowering *l) {
  split_values(&(Splitter){l, is_wide, wide_layout, lower_wide, NULL});
}
