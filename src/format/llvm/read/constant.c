// Constants. Scalars are modelled; an aggregate or an expression is kept as its text.
#include "format/llvm/read/contents.h"
#include "format/llvm/read/excerpt.h"
#include "format/llvm/read/operands.h"
#include "format/llvm/read/rows.h"
#include <math.h>
#include <stdlib.h>

SymbolId ll_read_symbol_name(Reader *r) {
  Scanner *in = &r->in;
  const char *at = in->at;
  SymbolId id = interner_find(&in->module->symbol_names, ll_global_key(in));
  if (id == NONE) ll_missing(in, at, "", "declared");
  return id;
}

// Such as 1, -2.5e+10 or 0xK4000.
static const char *number_end(const char *at) {
  const char *end = name_end(at + 1);
  return *end == '+' && (end[-1] | 32) == 'e' ? name_end(end + 1) : end;
}

static bool at_number(const char *at) {
  return at_count(at) || ((*at == '-' || *at == '+') && is_digit(at[1]));
}

static void skip_expression(Scanner *in) {
  skip_expression_words(in);
  if (*in->at != '(') ll_expected(in, "the operands of a constant expression");
  ll_skip_group(in);
}

static void skip_inline_assembly(Scanner *in) {
  while (is_letter(*in->at)) ll_skip_atom(in);
  ll_scan_string(in);
  expect(in, ',');
  ll_scan_string(in);
}

void ll_skip_constant(Reader *r) {
  Scanner *in = &r->in;
  char first = *in->at;
  const Keyword *word = peek_keyword(r);
  if (at_number(in->at)) {
    advance(in, number_end(in->at));
  } else if (first == 'c' && in->at[1] == '"') {
    in->at++;
    ll_scan_string(in);
  } else if (first == '@' || first == '[' || first == '{' || first == '<') {
    ll_skip_atom(in);
  } else if (word->kind == KEY_OPCODE ||
             (word->kind == KEY_CONSTANT && word->value >= WORD_BLOCK_ADDRESS)) {
    skip_expression(in);
  } else if (word->kind != KEY_CONSTANT) {
    ll_expected(in, "a value");
  } else if (word->value == WORD_ASM) {
    skip_inline_assembly(in);
  } else {
    take_keyword(r, word);
    if (word->value == WORD_BEFORE_SYMBOL) ll_skip_atom(in);
  }
}

void ll_skip_metadata(Reader *r) {
  Scanner *in = &r->in;
  const char *at = in->at;
  if (*at != '!') ll_expected(in, "metadata");
  if (is_digit(at[1])) {
    uint32_t number = scan_identifier(in).number;
    const IdVec *nodes = &r->outline->syntax->metadata;
    if ((number < nodes->count ? !nodes->at[number] : number < r->outline->tracked_metadata) &&
        !r->outline->is_excerpt)
      ll_missing(in, at, "", "defined");
    return;
  }
  skip_metadata(in);
}

void ll_refuse_constant(Reader *r, const char *at, TypeId type) {
  ll_invalid(&r->in, at, "this is not a constant of the type %.*s", TYPE_ARGS(r, type));
}

// One that has been scanned. The members are as in Value; a literal is the text passed over.
typedef struct {
  uint8_t kind, flags;
  uint64_t bits; // or the symbol
} Constant;

static Constant scan_literal(Reader *r, uint8_t flags) {
  ll_skip_constant(r);
  return (Constant){VALUE_LITERAL, flags, 0};
}

static Constant scan_hex_integer(Reader *r, const Type *type) {
  UnsignedWide bits;
  ll_scan_hex(&r->in, &bits);
  return (Constant){type->bits > 64 ? VALUE_LITERAL : VALUE_CONSTANT, 0, (uint64_t)bits};
}

HOT Constant scan_integer(Reader *r, TypeId id, const Type *type) {
  const char *at = r->in.at, *digit = at + (*at == '-');
  if (UNLIKELY(is_letter(*at))) return scan_hex_integer(r, type);
  uint64_t bits = 0;
  while (is_digit(*digit)) bits = bits * 10 + (uint64_t)(*digit++ - '0');
  if (is_name_char(*digit) || *at == '+') ll_refuse_constant(r, at, id);
  if (type->bits > 64) return scan_literal(r, *at == '0' && digit == at + 1 ? VALUE_ALL_ZEROS : 0);
  advance(&r->in, digit);
  return (Constant){VALUE_CONSTANT, 0, *at == '-' ? -bits : bits};
}

// The point is moved into the exponent, because strtod would expect that of the locale.
static bool parse_decimal(Arena *scratch, Str text, double *number) {
  const char *point = memchr(text.at, '.', text.length), *end = text.at + text.length;
  if (!point) return false;
  const char *fraction_end = point + 1;
  while (is_digit(*fraction_end)) fraction_end++;
  char *stop = (char *)fraction_end;
  long exponent = (*fraction_end | 32) == 'e' ? strtol(fraction_end + 1, &stop, 10) : 0;
  if (stop != end) return false;
  Out plain = out_to_memory(scratch);
  out_str(&plain, str_between(text.at, point));
  out_str(&plain, str_between(point + 1, fraction_end));
  out_char(&plain, 'e');
  out_i64(&plain, MAX(MIN(exponent, INT32_MAX), INT32_MIN) - (int64_t)(fraction_end - point - 1));
  out_char(&plain, '\0');
  *number = strtod(plain.begin, &stop);
  return !*stop;
}

static Constant scan_float(Reader *r, TypeId type) {
  const char *at = r->in.at, *end = number_end(at);
  if (type != TYPE_F32 && type != TYPE_F64) return scan_literal(r, 0);
  uint64_t bits;
  if (at[0] == '0' && at[1] == 'x') {
    char *stop;
    bits = strtoull(at, &stop, 16);
    if (stop != end || end - at - 2 - (ptrdiff_t)strspn(at + 2, "0") > 16)
      ll_refuse_constant(r, at, type);
  } else {
    double number;
    ArenaMark mark = arena_mark(r->scratch);
    if (!parse_decimal(r->scratch, str_between(at, end), &number)) ll_refuse_constant(r, at, type);
    arena_release(r->scratch, mark);
    bits = double_to_bits(number);
  }
  double number = double_from_bits(bits);
  if (type == TYPE_F32 && (isnan(number) ? low_bits(bits, 29) != 0 : (float)number != number))
    ll_invalid(&r->in, at, "a float cannot hold this number exactly");
  advance(&r->in, end);
  return (Constant){VALUE_CONSTANT, 0, bits};
}

static Constant scan_word(Reader *r, TypeId id, const Keyword *word) {
  const Type *type = type_of(r, id);
  const char *at = r->in.at;
  switch (word->value) {
  case WORD_UNDEF:
  case WORD_POISON:
    take_keyword(r, word);
    return (Constant){word->value == WORD_UNDEF ? VALUE_UNDEF : VALUE_POISON, 0, 0};
  case WORD_FALSE:
  case WORD_TRUE:
    if (id != TYPE_BOOL) ll_refuse_constant(r, at, id);
    break;
  case WORD_NULL:
    if (type->kind != KIND_POINTER) ll_refuse_constant(r, at, id);
    break;
  case WORD_ZEROS:
    if (is_modelled_type(type, id)) break;
    return scan_literal(r, VALUE_ALL_ZEROS);
  default:
    if ((word->value == WORD_NONE) != (id == TYPE_TOKEN)) ll_refuse_constant(r, at, id);
    return scan_literal(r, 0);
  }
  take_keyword(r, word);
  return (Constant){VALUE_CONSTANT, 0, word->value == WORD_TRUE};
}

static Constant scan_address(Reader *r, TypeId type) {
  const char *at = r->in.at;
  if (r->depth) note_reference(&r->in, at); // inside a literal
  SymbolId symbol = ll_read_symbol_name(r);
  TypeId declared = r->outline->entities.at[symbol].address;
  if (declared != NONE ? declared != type : type_of(r, type)->kind != KIND_POINTER)
    ll_refuse_constant(r, at, type);
  return (Constant){VALUE_SYMBOL, 0, symbol};
}

HOT Constant scan_constant(Reader *r, TypeId id) {
  const char *at = r->in.at;
  if (*at == '@') return scan_address(r, id);
  const Type *type = type_of(r, id);
  if (at_number(at)) {
    if (type->kind == KIND_INTEGER) return scan_integer(r, id, type);
    if (type->kind != KIND_FLOAT) ll_refuse_constant(r, at, id);
    return scan_float(r, id);
  }
  const Keyword *word = peek_keyword(r);
  bool is_word = word->kind == KEY_CONSTANT && word->value != WORD_BEFORE_OPERANDS;
  if (is_word) return scan_word(r, id, word);
  ll_read_composite(r, id, word);
  return (Constant){VALUE_LITERAL, 0, 0};
}

void ll_check_constant(Reader *r, TypeId id) { scan_constant(r, id); }

bool ll_read_bits(Reader *r, TypeId id, uint64_t *bits) {
  Constant constant = scan_constant(r, id);
  *bits = constant.bits;
  return constant.kind != VALUE_LITERAL && constant.kind != VALUE_SYMBOL;
}

// One number has many spellings, and must have one id.
static ValueId make_wide_constant(Reader *r, TypeId type, Str text) {
  Scanner in = r->in;
  in.at = text.at;
  UnsignedWide bits = 0;
  if (at_hex(text.at))
    ll_scan_hex(&in, &bits);
  else
    for (const char *digit = text.at + (*text.at == '-'); is_digit(*digit); digit++)
      bits = bits * 10 + (unsigned)(*digit - '0');
  return value_wide_constant(r->fn, type, *text.at == '-' ? -bits : bits);
}

static ValueId make_literal(Reader *r, TypeId type, Str text, uint8_t flags) {
  if (type_of(r, type)->kind == KIND_INTEGER && type_of(r, type)->bits <= WIDEST_CONSTANT &&
      (flags & VALUE_ALL_ZEROS || at_number(text.at)))
    return make_wide_constant(r, type, text);
  ValueId id = value_literal(r->fn, type, text);
  if (str_contains(text, STR("(")) &&
      (str_contains(text, STR("div")) || str_contains(text, STR("rem"))))
    flags |= VALUE_MAY_FAULT;
  value_at(r->fn, id)->flags = flags;
  return id;
}

// For a literal that names one symbol. Passes can follow an address, and so it exposes nothing.
static void sort_reference(Reader *r, ValueId literal) {
  SymbolId symbol;
  if (!ll_literal_address(r->fn, r->scratch, literal, &symbol, &(int64_t){0})) return;
  r->in.references->count--;
  vec_push(r->in.kept, &r->findings->addressed, symbol);
}

static NOT_INLINED ValueId read_any_constant(Reader *r, TypeId id) {
  const char *begin = r->in.at;
  uint32_t references = r->in.references ? r->in.references->count : 0;
  Constant constant = scan_constant(r, id);
  switch (constant.kind) {
  case VALUE_CONSTANT: return integer_constant(r, id, constant.bits);
  case VALUE_SYMBOL: return value_symbol(r->fn, id, (SymbolId)constant.bits);
  case VALUE_LITERAL: {
    ValueId literal = make_literal(r, id, str_between(begin, r->in.last_end), constant.flags);
    if (r->in.references && r->in.references->count == references + 1) sort_reference(r, literal);
    return literal;
  }
  default: return value_undefined(r->fn, id, constant.kind);
  }
}

// Most are one digit.
ValueId ll_read_constant(Reader *r, TypeId id) {
  const char *at = r->in.at;
  if (!is_digit(at[0]) || is_name_char(at[1]) || id < TYPE_I8 || id > TYPE_I64)
    return read_any_constant(r, id);
  advance(&r->in, at + 1);
  return integer_constant(r, id, (uint64_t)(at[0] - '0'));
}
