// The instructions that the IR describes in full.
#include "format/llvm/read/operands.h"

static uint16_t read_promises(Reader *r) {
  const Spelling *spelling = &ll_spellings[r->draft.op];
  uint16_t flags = 0;
  if (r->draft.op == OP_GEP && accept_word(&r->in, "inbounds")) flags = FLAG_EXACT;
  while (may_be_flag(r->in.at) && memcmp(r->in.at, "no", 2) != 0) { // as in noundef
    const Keyword *word = peek_keyword(r);
    if (word->kind != KEY_PROMISE) break;
    if (word->value & ~spelling->promises ||
        (word->value == FLAG_EXACT && word->text[0] != spelling->exact[0]))
      ll_invalid(&r->in, r->in.at, "%s cannot be '%.*s'", spelling->word, word->length, word->text);
    flags |= word->value;
    take_keyword(r, word);
  }
  return flags;
}

static void require_same(Reader *r, TypeId found, TypeId wanted) {
  REQUIRE(r, found == wanted, "expected an operand of the type %.*s, not %.*s",
          TYPE_ARGS(r, wanted), TYPE_ARGS(r, found));
}

static void require_operand(Reader *r, bool fits, TypeId type) {
  REQUIRE(r, fits, "%s cannot take an operand of the type %.*s", ll_spellings[r->draft.op].word,
          TYPE_ARGS(r, type));
}

HOT TypeId read_next_operand(Reader *r) {
  expect(&r->in, ',');
  return ll_read_typed_operand(r);
}

static TypeId read_pair(Reader *r) {
  TypeId type = ll_read_typed_operand(r);
  expect(&r->in, ',');
  read_operand(r, type);
  return type;
}

static void read_arithmetic(Reader *r) {
  Opcode op = r->draft.op;
  TypeId type = r->draft.type = op == OP_FNEG ? ll_read_typed_operand(r) : read_pair(r);
  bool on_floats = ll_spellings[op].promises == FLAGS_FAST_MATH;
  require_operand(r, scalar_of(r, type)->kind == (on_floats ? KIND_FLOAT : KIND_INTEGER), type);
}

static Predicate read_predicate(Scanner *in, const char words[16][8]) {
  const char *end = name_end(in->at);
  uint64_t found = word_at(in->at, (size_t)(end - in->at));
  for (Predicate predicate = 0; found && predicate < 16; predicate++) {
    if (found != word_at(words[predicate], 8)) continue;
    advance(in, end);
    return predicate;
  }
  ll_expected(in, "a comparison's predicate");
}

static void read_comparison(Reader *r) {
  bool on_floats = r->draft.op == OP_FCMP;
  r->draft.detail = read_predicate(&r->in, on_floats ? ll_fcmp_words : ll_icmp_words);
  TypeId type = read_pair(r);
  TypeKind kind = scalar_of(r, type)->kind;
  require_operand(r, on_floats ? kind == KIND_FLOAT : kind == KIND_INTEGER || kind == KIND_POINTER,
                  type);
  r->draft.type = ll_type_like(r, type, TYPE_BOOL);
}

static uint64_t lanes_of(const Type *type) { return type->kind == KIND_VECTOR ? type->count : 0; }

static bool can_bitcast(const Reader *r, TypeId from, TypeId to) {
  const Type *source = scalar_of(r, from), *result = scalar_of(r, to);
  if (from == TYPE_X86_MMX || from == TYPE_X86_AMX || to == TYPE_X86_MMX || to == TYPE_X86_AMX)
    return true;
  uint64_t source_lanes = MAX(lanes_of(type_of(r, from)), 1),
           result_lanes = MAX(lanes_of(type_of(r, to)), 1);
  if (source->kind == KIND_POINTER)
    return result->kind == KIND_POINTER && source_lanes == result_lanes &&
           address_space_of(source) == address_space_of(result);
  return source->bits ? source->bits * source_lanes == result->bits * result_lanes : from == to;
}

static bool can_cast(const Reader *r, Opcode op, TypeId from, TypeId to) {
  static const struct {
    uint8_t from, to;
    int8_t growth; // the sign that the change of width must have, if any
  } rules[OPCODE_COUNT] = {[OP_TRUNC] = {KIND_INTEGER, KIND_INTEGER, -1},
                           [OP_ZEXT] = {KIND_INTEGER, KIND_INTEGER, 1},
                           [OP_SEXT] = {KIND_INTEGER, KIND_INTEGER, 1},
                           [OP_FPTRUNC] = {KIND_FLOAT, KIND_FLOAT, -1},
                           [OP_FPEXT] = {KIND_FLOAT, KIND_FLOAT, 1},
                           [OP_FPTOUI] = {KIND_FLOAT, KIND_INTEGER, 0},
                           [OP_FPTOSI] = {KIND_FLOAT, KIND_INTEGER, 0},
                           [OP_UITOFP] = {KIND_INTEGER, KIND_FLOAT, 0},
                           [OP_SITOFP] = {KIND_INTEGER, KIND_FLOAT, 0},
                           [OP_PTRTOINT] = {KIND_POINTER, KIND_INTEGER, 0},
                           [OP_INTTOPTR] = {KIND_INTEGER, KIND_POINTER, 0},
                           [OP_ADDRSPACECAST] = {KIND_POINTER, KIND_POINTER, 0}};
  if (op == OP_BITCAST) return can_bitcast(r, from, to);
  const Type *source = scalar_of(r, from), *result = scalar_of(r, to);
  return source->kind == rules[op].from && result->kind == rules[op].to &&
         lanes_of(type_of(r, from)) == lanes_of(type_of(r, to)) &&
         (!rules[op].growth || ((int64_t)result->bits - source->bits) * rules[op].growth > 0);
}

static void read_cast(Reader *r) {
  TypeId from = ll_read_typed_operand(r);
  EXPECT_WORD(&r->in, "to");
  TypeId to = r->draft.type = read_value_type(r);
  REQUIRE(r, can_cast(r, r->draft.op, from, to), "%s cannot turn %.*s into %.*s",
          ll_spellings[r->draft.op].word, TYPE_ARGS(r, from), TYPE_ARGS(r, to));
}

static void read_select(Reader *r) {
  TypeId condition = ll_read_typed_operand(r);
  TypeId type = r->draft.type = read_next_operand(r);
  require_same(r, read_next_operand(r), type);
  if (condition != TYPE_BOOL) require_same(r, condition, ll_type_like(r, type, TYPE_BOOL));
}

static void read_phi(Reader *r) {
  Scanner *in = &r->in;
  r->draft.type = read_value_type(r);
  if (*in->at != '[') return;
  do {
    expect(in, '[');
    read_operand(r, r->draft.type);
    expect(in, ',');
    LabelUse use = read_label_use(r);
    vec_push(r->lasting, &r->incoming, use);
    expect(in, ']');
  } while (accept_list_comma(in));
}

// The type of the field or element number `index`.
static TypeId member_type(Reader *r, TypeId id, uint64_t index) {
  const Type *type = type_of(r, id);
  if (is_missing_type(r, id)) return id;
  REQUIRE(r, (type->kind == KIND_STRUCT || type->kind == KIND_ARRAY) && index < type->count,
          "%.*s has no such member", TYPE_ARGS(r, id));
  return type->kind == KIND_STRUCT ? type->fields[index] : type->element;
}

// In a vector of field numbers all are the same.
static uint64_t field_number(Reader *r, ValueId id) {
  const Value *index = value_at(r->fn, id);
  if (index->kind == VALUE_CONSTANT) return index->bits;
  REQUIRE(r, index->kind == VALUE_LITERAL && type_of(r, index->type)->kind == KIND_VECTOR,
          "the index of a struct's field must be a constant");
  if (index->flags & VALUE_ALL_ZEROS) return 0;
  Str text = name_text(r->fn, index->literal);
  Scanner last = r->in;
  last.at = text.at + text.length;
  while (last.at > text.at && !is_name_char(last.at[-1])) last.at--;
  while (last.at > text.at && is_name_char(last.at[-1])) last.at--;
  return ll_scan_count(&last);
}

static TypeId step_into(Reader *r, TypeId id, ValueId index) {
  const Type *type = type_of(r, id);
  if (type->kind == KIND_ARRAY || type->kind == KIND_VECTOR) return type->element;
  if (is_missing_type(r, id)) return id;
  return member_type(r, id, type->kind == KIND_STRUCT ? field_number(r, index) : 0);
}

static void read_gep(Reader *r) {
  TypeId reached = r->draft.detail = read_value_type(r);
  TypeId base = read_next_operand(r), model = base; // of the result's vector length
  if (base != TYPE_PTR) {
    const Type *type = type_of(r, base);
    ll_check_address(r, type->kind == KIND_VECTOR ? type->element : base, reached);
  }
  while (accept_list_comma(&r->in)) {
    TypeId index = ll_read_typed_operand(r);
    if (UNLIKELY(index != TYPE_I32 && index != TYPE_I64)) {
      require_operand(r, scalar_of(r, index)->kind == KIND_INTEGER, index);
      if (lanes_of(type_of(r, index))) model = index;
    }
    if (r->args.count > 2) reached = step_into(r, reached, vec_last(&r->args));
  }
  r->draft.type =
      model == TYPE_PTR
          ? TYPE_PTR
          : ll_type_like(r, model, pointer_type(r, reached, address_space_of(scalar_of(r, base))));
}

static void read_aggregate_access(Reader *r) {
  bool inserts = r->draft.op == OP_INSERTVALUE;
  TypeId whole = ll_read_typed_operand(r), part = whole;
  TypeId inserted = inserts ? read_next_operand(r) : NONE;
  expect(&r->in, ',');
  do {
    uint64_t index = ll_scan_count(&r->in);
    part = member_type(r, part, index > UINT32_MAX ? UINT64_MAX : index);
    add_operand(r, integer_constant(r, TYPE_I32, index));
  } while (accept_list_comma(&r->in));
  if (inserts && !is_missing_type(r, part)) require_same(r, inserted, part);
  r->draft.type = inserts ? whole : part;
}

static void read_vector_access(Reader *r) {
  Opcode op = r->draft.op;
  TypeId vector = ll_read_typed_operand(r), lane = type_of(r, vector)->element;
  require_operand(r, type_of(r, vector)->kind == KIND_VECTOR, vector);
  if (op != OP_EXTRACTELEMENT)
    require_same(r, read_next_operand(r), op == OP_INSERTELEMENT ? lane : vector);
  TypeId index = read_next_operand(r);
  if (op == OP_SHUFFLEVECTOR) {
    REQUIRE(r, lanes_of(type_of(r, index)) && !value_is_local(r->fn, vec_last(&r->args)),
            "a shuffle's mask must be a constant vector");
    r->draft.type = ll_type_like(r, index, lane);
    return;
  }
  require_operand(r, type_of(r, index)->kind == KIND_INTEGER, index);
  r->draft.type = op == OP_INSERTELEMENT ? vector : lane;
}

static uint64_t read_rare_alignment(Scanner *in) {
  Scanner start = *in;
  if (!accept(in, ',') || !accept_word(in, "align")) {
    *in = start;
    return 0;
  }
  return ll_scan_alignment(in);
}

// `, align N` if it comes next, or else 0.
HOT uint64_t read_alignment(Scanner *in) {
  const char *at = in->at;
  unsigned digit = (unsigned char)(at[8] - '0');
  if (memcmp(at, ", align ", 8) != 0 || digit > 8 || !digit || digit & (digit - 1) ||
      is_digit(at[9]))
    return read_rare_alignment(in);
  advance(in, at + 9);
  return digit;
}

static void read_alloca(Reader *r) {
  Scanner *in = &r->in;
  Draft *draft = &r->draft;
  if (accept_word(in, "inalloca")) draft->marks |= MARK_INALLOCA;
  if (accept_word(in, "swifterror")) draft->marks |= MARK_SWIFT_ERROR;
  draft->detail = read_value_type(r);
  uint64_t alignment = read_alignment(in);
  uint32_t space = 0;
  while (accept_list_comma(in)) {
    if (at_word(in, "addrspace")) {
      space = ll_read_address_space(r, 0);
      break;
    }
    TypeId count = ll_read_typed_operand(r);
    require_operand(r, r->args.count == 1 && type_of(r, count)->kind == KIND_INTEGER, count);
    alignment = read_alignment(in);
  }
  if (!r->args.count) add_operand(r, integer_constant(r, TYPE_I32, 1));
  add_operand(r, integer_constant(r, TYPE_I64, alignment));
  draft->type = pointer_type(r, draft->detail, space);
  if (!draft->marks) return;
  draft->flags = FLAG_PINNED;
  r->fn->flags |= FUNCTION_NO_INLINE;
}

void ll_read_memory_access(Reader *r) {
  Scanner *in = &r->in;
  Draft *draft = &r->draft;
  if (accept_word(in, "atomic")) draft->marks |= MARK_ATOMIC;
  if (accept_word(in, "volatile")) draft->marks |= MARK_VOLATILE;
  TypeId type = draft->op == OP_STORE ? read_typed_operand(r) : (draft->type = read_value_type(r));
  expect(in, ',');
  TypeId pointer = read_typed_operand(r);
  if (pointer != TYPE_PTR) ll_check_address(r, pointer, type);
  if (draft->op == OP_STORE) SWAP(ValueId, r->args.at[0], r->args.at[1]);
  if (draft->marks) draft->effects |= EFFECT_ORDERED | EFFECT_READS | EFFECT_WRITES;
  if (draft->marks & MARK_ATOMIC) {
    const char *begin = in->at;
    ll_read_ordering(r);
    end_template(r, begin);
  }
  uint64_t alignment = read_alignment(in);
  draft->detail = (uint32_t)MIN(alignment, 1U << 31);
}

static void read_branch(Reader *r) {
  if (!at_word(&r->in, "label")) {
    r->draft.op = OP_BRANCH;
    require_same(r, ll_read_typed_operand(r), TYPE_BOOL);
    expect(&r->in, ',');
    ll_read_successor(r);
    expect(&r->in, ',');
  }
  ll_read_successor(r);
}

static bool is_same_id(const void *key, uint32_t id) { return *(const uint32_t *)key == id; }

static void read_switch(Reader *r) {
  Scanner *in = &r->in;
  TypeId type = ll_read_typed_operand(r);
  require_operand(r, type_of(r, type)->kind == KIND_INTEGER, type);
  expect(in, ',');
  ll_read_successor(r);
  expect(in, '[');
  for (HashIndex cases = {0}; !accept(in, ']');) {
    const char *at = in->at;
    require_same(r, ll_read_type(r), type);
    ValueId value = ll_read_constant(r, type);
    if (value_is_undefined(r->fn, value)) ll_invalid(in, at, "a case must be an integer");
    // Passes tell cases apart by their ids, which an expression or a huge number does not allow.
    UnsignedWide bits;
    if (!value_wide_bits(r->fn, value, &bits)) r->fn->flags |= FUNCTION_FROZEN;
    uint32_t *entry =
        hash_entry(r->scratch, &cases, (uint32_t)hash_mix(0, value), is_same_id, &value);
    if (*entry != NONE) ll_invalid(in, at, "the switch already has this case");
    add_operand(r, *entry = value);
    expect(in, ',');
    ll_read_successor(r);
  }
}

static void read_return(Reader *r) {
  TypeId type = ll_read_type(r);
  REQUIRE(r, type == r->fn->return_type, "the function returns %.*s, not %.*s",
          TYPE_ARGS(r, r->fn->return_type), TYPE_ARGS(r, type));
  if (type != TYPE_VOID) read_operand(r, type);
}

void ll_read_operation(Reader *r) {
  Draft *draft = &r->draft;
  Opcode op = draft->op;

  if (ll_spellings[op].promises) draft->flags = read_promises(r);
  switch (op) {
  case OP_ALLOCA: read_alloca(r); break;
  case OP_GEP: read_gep(r); break;
  case OP_JUMP: read_branch(r); break;
  case OP_SWITCH: read_switch(r); break;
  case OP_RET: read_return(r); break;
  case OP_UNREACHABLE: break;
  case OP_RESUME: ll_read_typed_operand(r); break;
  case OP_PHI: read_phi(r); break;
  case OP_SELECT: read_select(r); break;
  case OP_FREEZE: draft->type = ll_read_typed_operand(r); break;
  case OP_ICMP:
  case OP_FCMP: read_comparison(r); break;
  case OP_EXTRACTVALUE:
  case OP_INSERTVALUE: read_aggregate_access(r); break;
  case OP_EXTRACTELEMENT:
  case OP_INSERTELEMENT:
  case OP_SHUFFLEVECTOR: read_vector_access(r); break;
  case OP_CALL:
  case OP_INVOKE:
  case OP_CALLBR: ll_read_call(r); break;
  default:
    if (opcode_is(op, TRAIT_CAST))
      read_cast(r);
    else if (opcode_is(op, TRAIT_EXPRESSION))
      read_arithmetic(r);
    else
      ll_read_special(r);
  }
}
