// A constant expression as the instruction that it is written like.
#include "format/llvm/read/operands.h"
#include "format/llvm/read/rows.h"

static Predicate read_predicate(Scanner *in, Opcode op) {
  Str word = str_between(in->at, name_end(in->at));
  Predicate predicate = 0;
  while (predicate < COUNT_OF(ll_icmp_words) &&
         !str_equal(word, str_of((op == OP_FCMP ? ll_fcmp_words : ll_icmp_words)[predicate])))
    predicate++;
  return predicate;
}

// Promises are dropped, which is always safe.
ValueId ll_expand_literal(Function *fn, Arena *scratch, ValueId literal, InstId before) {
  Value value = *value_at(fn, literal);
  Reader r = reader_within(fn->module, scratch, name_text(fn, value.literal).at);
  Scanner *in = &r.in;
  r.fn = fn;
  const Keyword *word = peek_keyword(&r);
  if (word->kind != KEY_OPCODE || !opcode_is(word->value, TRAIT_EXPRESSION)) return NONE;
  Opcode op = word->value;
  take_keyword(&r, word);
  uint32_t detail = opcode_is(op, TRAIT_COMPARISON) ? read_predicate(in, op) : 0;
  if (detail == COUNT_OF(ll_icmp_words)) return NONE;
  skip_expression_words(in);
  expect(in, '(');
  if (op == OP_GEP) {
    detail = ll_read_type(&r);
    expect(in, ',');
  }
  do {
    accept_word(in, "inrange");
    ValueId operand = ll_read_constant(&r, is_digit(*in->at) ? TYPE_I32 : ll_read_type(&r));
    add_operand(&r, operand);
  } while (accept(in, ','));
  uint8_t wanted = opcode_table[op].operands;
  if (wanted != MANY_OPERANDS && wanted != r.args.count) return NONE;
  InstId id = inst_emit(fn, before, op, value.type, NONE, r.args.at, r.args.count);
  inst_at(fn, id)->detail = detail;
  return inst_at(fn, id)->dest;
}
