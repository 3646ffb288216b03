// The instructions that keep their text, with holes for operands: atomics and exception handling.
#include "format/llvm/read/operands.h"

void ll_read_ordering(Reader *r) {
  Scanner *in = &r->in;
  if (accept_word(in, "syncscope")) {
    expect(in, '(');
    ll_scan_string(in);
    expect(in, ')');
  }
  if (!accept_word(in, "unordered") && !accept_word(in, "monotonic") &&
      !accept_word(in, "acquire") && !accept_word(in, "release") && !accept_word(in, "acq_rel") &&
      !accept_word(in, "seq_cst"))
    ll_expected(in, "a memory ordering");
}

static void read_atomic_update(Reader *r, bool compares) {
  Scanner *in = &r->in;
  if (compares) accept_word(in, "weak");
  accept_word(in, "volatile");
  if (!compares) ll_skip_atom(in); // the operation
  TypeId pointer = read_typed_hole(r);
  expect(in, ',');
  TypeId type = r->draft.type = read_typed_hole(r);
  ll_check_address(r, pointer, type);
  if (compares) {
    expect(in, ',');
    REQUIRE(r, read_typed_hole(r) == type, "cmpxchg must store the type that it compares");
    r->draft.type = ll_type(r, (TypeShape){FORM_STRUCT, NONE, 2, (TypeId[]){type, TYPE_BOOL}});
    ll_read_ordering(r);
  }
  ll_read_ordering(r);
  if (!accept_list_comma(in)) return;
  EXPECT_WORD(in, "align");
  ll_scan_count(in);
}

static void read_opaque(Reader *r, Str word) {
  Draft *draft = &r->draft;
  draft->effects = EFFECT_READS | EFFECT_WRITES | EFFECT_MAY_FAULT | EFFECT_ORDERED | EFFECT_FRESH;
  if (str_equal(word, STR("fence"))) {
    ll_read_ordering(r);
  } else if (str_equal(word, STR("va_arg"))) {
    read_typed_hole(r);
    expect(&r->in, ',');
    draft->type = ll_read_value_type(r);
  } else if (str_equal(word, STR("ptrtoaddr"))) {
    read_typed_hole(r);
    EXPECT_WORD(&r->in, "to");
    draft->type = ll_read_value_type(r);
    draft->effects = 0;
  } else {
    read_atomic_update(r, str_equal(word, STR("cmpxchg")));
  }
}

static void read_landing_pad(Reader *r) {
  r->draft.type = ll_read_value_type(r);
  r->draft.detail = accept_word(&r->in, "cleanup");
  for (bool filters; (filters = accept_word(&r->in, "filter")) || accept_word(&r->in, "catch");) {
    const char *at = r->in.at;
    if ((type_of(r, ll_read_typed_operand(r))->kind == KIND_ARRAY) != filters)
      ll_invalid(&r->in, at, "a filter takes an array, and a catch anything else");
  }
}

static void read_funclet_pad(Reader *r) {
  Scanner *in = &r->in;
  EXPECT_WORD(in, "within");
  read_hole(r, TYPE_TOKEN);
  ll_read_operand_list(r, '[', ']');
}

void ll_read_successor_list(Reader *r) {
  expect(&r->in, '[');
  if (*r->in.at != ']') do
      read_successor_hole(r);
    while (accept(&r->in, ','));
  expect(&r->in, ']');
}

static void read_unwind_target(Reader *r) {
  EXPECT_WORD(&r->in, "unwind");
  if (accept_word(&r->in, "to"))
    EXPECT_WORD(&r->in, "caller");
  else
    read_successor_hole(r);
}

static void read_funclet_part(Reader *r) {
  Scanner *in = &r->in;
  Opcode op = r->draft.op;
  r->fn->flags |= FUNCTION_HAS_FUNCLETS | FUNCTION_NO_INLINE | FUNCTION_NO_INLINE_INTO;
  if (opcode_is(op, TRAIT_PAD)) r->draft.type = TYPE_TOKEN;
  if (op == OP_FUNCLETPAD) {
    read_funclet_pad(r);
    return;
  }
  if (op == OP_CATCHSWITCH)
    EXPECT_WORD(in, "within");
  else
    EXPECT_WORD(in, "from");
  read_hole(r, TYPE_TOKEN);
  if (op == OP_CATCHSWITCH) ll_read_successor_list(r);
  if (op != OP_CATCHRET) {
    read_unwind_target(r);
    return;
  }
  EXPECT_WORD(in, "to");
  read_successor_hole(r);
}

void ll_read_special(Reader *r) {
  Str word = str_between(r->draft.word, name_end(r->draft.word));
  switch (r->draft.op) {
  case OP_OPAQUE: read_opaque(r, word); break;
  case OP_LANDINGPAD: read_landing_pad(r); return;
  case OP_INDIRECTBR:
    r->fn->flags |= FUNCTION_NO_INLINE;
    read_typed_hole(r);
    expect(&r->in, ',');
    ll_read_successor_list(r);
    break;
  default: read_funclet_part(r);
  }
  end_template(r, word.at);
}
