// Aggregates and constant expressions. They stay text, but are checked here, so that a pass which
// looks inside one later meets nothing wrong.
#include "format/llvm/read/reader.h"

static void check_string(Reader *r, TypeId id) {
  const char *begin = r->in.at++;
  Str text = ll_scan_string(&r->in);
  uint64_t length = 0;
  for (const char *at = text.at; at < text.at + text.length; length++) ll_next_string_byte(&at);
  const Type *type = type_of(r, id);
  if (type->kind != KIND_ARRAY || type->element != TYPE_I8 || type->count != length)
    ll_refuse_constant(r, begin, id);
}

// NOLINTBEGIN(misc-no-recursion): no deeper than NESTING_LIMIT
static void check_members(Reader *r, TypeId id, char close) {
  Scanner *in = &r->in;
  const Type *type = type_of(r, id);
  const char *begin = in->at;
  uint64_t count = 0;
  advance(in, begin + 1);
  if (*in->at != close) do {
      const char *at = in->at;
      if (count == type->count) ll_refuse_constant(r, begin, id);
      TypeId member = read_value_type(r);
      TypeId wanted = type->kind == KIND_STRUCT ? type->fields[count] : type->element;
      if (member != wanted)
        ll_invalid(in, at, "expected a member of the type %.*s, not %.*s", TYPE_ARGS(r, wanted),
                   TYPE_ARGS(r, member));
      ll_check_constant(r, member);
      count++;
    } while (accept(in, ','));
  expect(in, close);
  if (count != type->count) ll_refuse_constant(r, begin, id);
}

static void check_aggregate(Reader *r, TypeId id) {
  Scanner *in = &r->in;
  TypeKind kind = at_struct(in) ? KIND_STRUCT : *in->at == '[' ? KIND_ARRAY : KIND_VECTOR;
  if (type_of(r, id)->kind != kind) ll_refuse_constant(r, in->at, id);
  bool is_packed = kind == KIND_STRUCT && accept(in, '<');
  check_members(r, id, (char)(*in->at + 2)); // the partner of `[`, `{` or `<`
  if (is_packed) expect(in, '>');
}

// `op` is OP_OPAQUE for one that is no instruction, such as `splat`.
static void check_expression(Reader *r, TypeId id, Opcode op) {
  Scanner *in = &r->in;
  const char *begin = in->at;
  skip_expression_words(in);
  expect(in, '(');
  if (op == OP_GEP) {
    ll_read_value_type(r);
    expect(in, ',');
  }
  do {
    accept_word(in, "inrange");
    if (at_count(in->at) && (op == OP_EXTRACTVALUE || op == OP_INSERTVALUE))
      ll_scan_count(in);
    else
      ll_check_constant(r, read_value_type(r));
  } while (!opcode_is(op, TRAIT_CAST) && accept(in, ','));
  if (opcode_is(op, TRAIT_CAST) || (op == OP_OPAQUE && at_word(in, "to"))) {
    EXPECT_WORD(in, "to");
    if (read_value_type(r) != id) ll_refuse_constant(r, begin, id);
  }
  expect(in, ')');
}

void ll_read_composite(Reader *r, TypeId id, const Keyword *word) {
  Scanner *in = &r->in;
  if (*in->at == 'c' && in->at[1] == '"') {
    check_string(r, id);
    return;
  }
  bool is_aggregate = *in->at == '[' || *in->at == '{' || *in->at == '<';
  if (!is_aggregate && word->kind != KEY_OPCODE && word->kind != KEY_CONSTANT)
    ll_expected(in, "a value");
  if (++r->depth > NESTING_LIMIT)
    ll_fail(in, SL_ERROR_LIMIT, in->at, "a constant may nest at most %d deep", NESTING_LIMIT);
  if (is_aggregate)
    check_aggregate(r, id);
  else
    check_expression(r, id, word->kind == KEY_OPCODE ? word->value : OP_OPAQUE);
  r->depth--;
}
// NOLINTEND(misc-no-recursion)
