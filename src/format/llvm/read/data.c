// Constants as bytes and relocations.
#include "ir/data.h"
#include "format/llvm/read/rows.h"

typedef struct {
  Reader *r;
  Arena *arena;
  Data *data;
} Filler;

Str ll_unescape(Arena *arena, Str text) {
  if (!memchr(text.at, '\\', text.length)) return text;
  char *plain = arena_alloc(arena, text.length), *end = plain;
  for (const char *at = text.at; at < text.at + text.length;)
    *end++ = (char)ll_next_string_byte(&at);
  return str_between(plain, end);
}

static bool is_number(const Relocation *address) {
  return address->symbol == NONE && address->minus == NONE;
}

static uint32_t width_of(const Type *type) {
  return type->kind == KIND_POINTER ? (uint32_t)type->size * 8 : type->bits;
}

// The reader has made a patch of each label in a blockaddress.
static BlockId block_named_at(const Reader *r, uint32_t offset) {
  const PatchVec *patches = &r->outline->syntax->patches;
  uint32_t low = 0, high = patches->count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (patches->at[middle].text.begin == offset) return patches->at[middle].block;
    if (patches->at[middle].text.begin < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return NONE;
}

static bool read_label_address(Reader *r, Relocation *address) {
  Scanner *in = &r->in;
  expect(in, '(');
  address->symbol = ll_read_symbol_name(r);
  expect(in, ',');
  address->block = block_named_at(r, offset_of(in, in->at));
  scan_identifier(in);
  expect(in, ')');
  return address->block != NONE;
}

// Adds or subtracts, as long as at most one symbol stays on each side.
static bool combine(Relocation *sum, Relocation term, bool subtracts) {
  if (subtracts) {
    SWAP(SymbolId, term.symbol, term.minus);
    SWAP(BlockId, term.block, term.minus_block);
  }
  if ((term.symbol != NONE && sum->symbol != NONE) || (term.minus != NONE && sum->minus != NONE))
    return false;
  if (term.symbol != NONE) sum->symbol = term.symbol, sum->block = term.block;
  if (term.minus != NONE) sum->minus = term.minus, sum->minus_block = term.minus_block;
  uint64_t addend = (uint64_t)term.addend;
  sum->addend = (int64_t)((uint64_t)sum->addend + (subtracts ? -addend : addend));
  if (sum->symbol == sum->minus && sum->block == sum->minus_block)
    sum->symbol = sum->minus = sum->block = sum->minus_block = NONE;
  return true;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than NESTING_LIMIT
static bool evaluate(Reader *r, TypeId type, Relocation *result);

static bool evaluate_operand(Reader *r, Relocation *result, uint32_t *width) {
  TypeId id = ll_read_type(r);
  const Type *type = type_of(r, id);
  *width = width_of(type);
  if ((type->kind != KIND_INTEGER && type->kind != KIND_POINTER) || *width > 64 || !*width ||
      !evaluate(r, id, result))
    return false;
  result->addend = sign_extend((uint64_t)result->addend, *width);
  return true;
}

static bool evaluate_gep(Reader *r, Relocation *result) {
  Scanner *in = &r->in;
  const Type *type = type_of(r, ll_read_type(r));
  uint32_t width;
  expect(in, ',');
  if (!evaluate_operand(r, result, &width)) return false;
  uint64_t sum = (uint64_t)result->addend;
  for (bool first = true; accept(in, ','); first = false) {
    Relocation index;
    accept_word(in, "inrange");
    if (!evaluate_operand(r, &index, &width) || !is_number(&index)) return false;
    uint64_t number = (uint64_t)index.addend;
    if (!first && type->kind == KIND_STRUCT) {
      if (number >= type->count || !type->alignment) return false;
      sum += type->offsets[number];
      type = type_of(r, type->fields[number]);
      continue;
    }
    if (!first && type->kind != KIND_ARRAY && type->kind != KIND_VECTOR) return false;
    if (!first) type = type_of(r, type->element);
    sum += number * type->size;
  }
  result->addend = (int64_t)sum;
  return true;
}

// An address keeps its meaning in any integer that is wide enough for it.
static bool evaluate_cast(Reader *r, Opcode op, Relocation *result) {
  uint32_t from;
  if (!evaluate_operand(r, result, &from)) return false;
  EXPECT_WORD(&r->in, "to");
  const Type *to = type_of(r, ll_read_type(r));
  if (to->kind != KIND_INTEGER && to->kind != KIND_POINTER) return false;
  if (is_number(result)) {
    if (op != OP_SEXT) result->addend = (int64_t)low_bits((uint64_t)result->addend, from);
    return true;
  }
  if (result->minus != NONE) return width_of(to) <= from;
  return op != OP_SEXT && width_of(to) >= width_of(type_of(r, TYPE_PTR));
}

static bool evaluate_expression(Reader *r, Opcode op, Relocation *result) {
  Scanner *in = &r->in;
  skip_expression_words(in);
  expect(in, '(');
  Relocation term;
  uint32_t width;
  bool is_known = false;
  if (op == OP_GEP)
    is_known = evaluate_gep(r, result);
  else if (opcode_is(op, TRAIT_CAST))
    is_known = evaluate_cast(r, op, result);
  else if (op == OP_ADD || op == OP_SUB)
    is_known = evaluate_operand(r, result, &width) && accept(in, ',') &&
               evaluate_operand(r, &term, &width) && combine(result, term, op == OP_SUB);
  return is_known && accept(in, ')');
}

// A scalar of up to 64 bits. Those of a number are the addend.
static bool evaluate(Reader *r, TypeId type, Relocation *result) {
  Scanner *in = &r->in;
  *result = (Relocation){.symbol = NONE, .minus = NONE, .block = NONE, .minus_block = NONE};
  if (accept_word(in, "blockaddress")) return read_label_address(r, result);
  if (accept_word(in, "dso_local_equivalent") || accept_word(in, "no_cfi") || *in->at == '@') {
    result->symbol = ll_read_symbol_name(r);
    return true;
  }
  const Keyword *word = peek_keyword(r);
  if (word->kind == KEY_OPCODE) {
    bool is_known = ++r->depth <= NESTING_LIMIT && evaluate_expression(r, word->value, result);
    r->depth--;
    return is_known;
  }
  uint64_t bits;
  bool is_known = ll_read_bits(r, type, &bits);
  result->addend = (int64_t)bits;
  return is_known;
}

bool ll_read_address(Reader *r, Relocation *address) {
  return evaluate(r, peek_keyword(r)->kind == KEY_OPCODE ? TYPE_PTR : ll_read_type(r), address);
}

// Puts the least significant byte where the module wants it.
static void order_bytes(const Filler *f, uint8_t *bytes, size_t size) {
  for (size_t i = 0; f->r->in.module->big_endian && i < size / 2; i++)
    SWAP(uint8_t, bytes[i], bytes[size - 1 - i]);
}

// In decimal, of any width.
static void fill_integer(Filler *f, const Type *type, uint64_t offset) {
  Scanner *in = &f->r->in;
  size_t size = (type->bits + 7) / 8;
  uint8_t *bytes = data_reach(f->arena, f->data, offset + size) + offset;
  bool is_negative = *in->at == '-';
  const char *digit = in->at + is_negative;
  while (is_digit(*digit)) {
    uint64_t carry = 0, scale = 1;
    for (; is_digit(*digit) && scale < 1000000000000000; scale *= 10)
      carry = carry * 10 + (uint64_t)(*digit++ - '0');
    for (size_t i = 0; i < size; i++, carry >>= 8) bytes[i] = (uint8_t)(carry += bytes[i] * scale);
  }
  for (unsigned i = 0, carry = 1; is_negative && i < size; i++, carry >>= 8)
    bytes[i] = (uint8_t)(carry += (uint8_t)~bytes[i]);
  bytes[size - 1] &= 0xff >> -type->bits % 8;
  order_bytes(f, bytes, size);
  advance(in, digit);
}

// Such as 0xH3C00. Those of 128 bits have their lower half first.
static bool fill_lettered_float(Filler *f, const Type *type, uint64_t offset) {
  Scanner *in = &f->r->in;
  size_t size = type->bits / 8;
  const char *digits = in->at + strlen("0xH"), *end = name_end(in->at);
  if (in->at[1] != 'x' || in->at[2] < 'H' || end - digits != (ptrdiff_t)size * 2) return false;
  uint8_t *bytes = data_reach(f->arena, f->data, offset + size) + offset;
  for (size_t i = 0; i < size * 2; i++) {
    unsigned digit = is_digit(digits[i]) ? digits[i] - '0' : (digits[i] | 32) - 'a' + 10;
    size_t place = (size - 1 - i / 2) ^ (size == 16 ? 8 : 0);
    bytes[place] = (uint8_t)(bytes[place] << 4 | digit);
  }
  order_bytes(f, bytes, size);
  advance(in, end);
  return true;
}

static bool fill_scalar(Filler *f, TypeId id, uint64_t offset) {
  const Type *type = type_of(f->r, id);
  const char *at = f->r->in.at;
  if (type->kind == KIND_INTEGER && is_digit(at[*at == '-'])) {
    fill_integer(f, type, offset);
    return true;
  }
  if (!is_modelled_type(type, id))
    return type->kind == KIND_FLOAT && fill_lettered_float(f, type, offset);
  Relocation address;
  if (!evaluate(f->r, id, &address)) return false;
  address.offset = offset;
  address.size = (width_of(type) + 7) / 8;
  uint8_t *bytes = data_reach(f->arena, f->data, offset + address.size) + offset;
  if (is_number(&address))
    data_store(f->r->in.module, bytes, id,
               low_bits((uint64_t)address.addend, type->kind == KIND_FLOAT ? 64 : width_of(type)));
  else
    vec_push(f->arena, &f->data->relocations, address);
  return true;
}

static bool fill(Filler *f, TypeId id, uint64_t offset);

// A vector's lanes lie side by side, even where they are less than a byte.
static bool fill_lane(Filler *f, const Type *vector, uint64_t offset, uint64_t lane) {
  uint32_t width = width_of(type_of(f->r, vector->element));
  if (width % 8 == 0) return fill(f, vector->element, offset + lane * width / 8);
  Data own;
  if (f->r->in.module->big_endian || !ll_read_data(f->r, f->r->scratch, vector->element, &own) ||
      own.relocations.count)
    return false;
  uint8_t *bytes = data_reach(f->arena, f->data, offset + vector->size) + offset;
  for (uint64_t i = 0, bit = lane * width; i < MIN(width, own.stored * 8); i++, bit++)
    bytes[bit / 8] |= (uint8_t)((own.bytes[i / 8] >> i % 8 & 1) << bit % 8);
  return true;
}

static bool fill_splat(Filler *f, const Type *vector, uint64_t offset) {
  Scanner *in = &f->r->in;
  expect(in, '(');
  ll_read_type(f->r);
  Scanner start = *in;
  for (uint64_t lane = 0; lane < vector->count; lane++) {
    *in = start;
    if (!fill_lane(f, vector, offset, lane)) return false;
  }
  return accept(in, ')');
}

static bool fill_members(Filler *f, const Type *type, uint64_t offset) {
  Scanner *in = &f->r->in;
  bool is_packed = type->kind == KIND_STRUCT && accept(in, '<');
  if (*in->at != '[' && *in->at != '{' && *in->at != '<') return false;
  advance(in, in->at + 1);
  for (uint64_t i = 0; i < type->count; i++, accept(in, ',')) {
    TypeId member = read_value_type(f->r);
    bool is_known = type->kind == KIND_VECTOR ? fill_lane(f, type, offset, i)
                    : type->kind == KIND_STRUCT
                        ? fill(f, member, offset + type->offsets[i])
                        : fill(f, member, offset + i * type_of(f->r, member)->size);
    if (!is_known) return false;
  }
  advance(in, in->at + 1);
  return !is_packed || accept(in, '>');
}

static void fill_string(Filler *f, const Type *type, uint64_t offset) {
  f->r->in.at++;
  const char *at = ll_scan_string(&f->r->in).at;
  uint8_t *bytes = data_reach(f->arena, f->data, offset + type->count);
  for (uint64_t i = 0; i < type->count; i++) bytes[offset + i] = ll_next_string_byte(&at);
}

static bool fill(Filler *f, TypeId id, uint64_t offset) {
  Scanner *in = &f->r->in;
  const Type *type = type_of(f->r, id);
  if (accept_word(in, "zeroinitializer") || accept_word(in, "undef") || accept_word(in, "poison"))
    return true;
  if (type->kind <= KIND_POINTER) return fill_scalar(f, id, offset);
  if (type->kind == KIND_VECTOR && accept_word(in, "splat")) return fill_splat(f, type, offset);
  if (in->at[0] != 'c' || in->at[1] != '"') return fill_members(f, type, offset);
  fill_string(f, type, offset);
  return true;
}
// NOLINTEND(misc-no-recursion)

bool ll_read_data(Reader *r, Arena *arena, TypeId type, Data *data) {
  *data = (Data){.size = type_of(r, type)->size};
  return type_of(r, type)->alignment && fill(&(Filler){r, arena, data}, type, 0);
}

bool ll_literal_data(const Function *fn, Arena *scratch, ValueId literal, Data *data) {
  const Value *value = value_at(fn, literal);
  Reader r = reader_within(fn->module, scratch, name_text(fn, value->literal).at);
  return ll_read_data(&r, scratch, value->type, data);
}
