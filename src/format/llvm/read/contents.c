// Looks inside the constants that the reader checked and kept as text, when a pass asks.
#include "format/llvm/read/contents.h"
#include "format/llvm/read/reader.h"
#include "format/llvm/read/rows.h"
#include "ir/data.h"

// How much of an initialiser one question may scan, in bytes.
enum { SCAN_BUDGET = 8 << 10 };

TypeId ll_make_type(Module *module, Arena *scratch, TypeShape shape) {
  ArenaMark mark = arena_mark(scratch);
  Reader r = reader_within(module, scratch, module->sources.at[0]->text.at);
  TypeId type = shape.form == FORM_POINTER ? pointer_type(&r, shape.element, shape.count)
                                           : ll_type(&r, shape);
  arena_release(scratch, mark);
  return type;
}

static Reader reader_at(const Function *fn, Arena *scratch, const char *at) {
  Reader r = reader_within(fn->module, scratch, at);
  r.fn = (Function *)fn;
  return r;
}

static bool read_index(Reader *r, int64_t *index) {
  Scanner *in = &r->in;
  accept_word(in, "inrange");
  const Type *type = type_of(r, ll_read_type(r));
  bool is_negative = *in->at == '-';
  const char *digits = in->at + is_negative;
  if (type->kind != KIND_INTEGER || !is_digit(*digits) || name_end(digits) - digits > 18)
    return false;
  in->at = digits;
  uint64_t size = ll_scan_count(in);
  *index = sign_extend(is_negative ? -size : size, type->bits);
  return true;
}

// From after the base pointer of a getelementptr.
static bool add_indices(Reader *r, TypeId indexed, uint64_t *offset) {
  const Type *type = type_of(r, indexed);
  int64_t index;
  for (bool first = true; accept(&r->in, ','); first = false) {
    if (!type->alignment || !read_index(r, &index)) return false;
    if (!first && type->kind == KIND_STRUCT) {
      if ((uint64_t)index >= type->count) return false;
      *offset += type->offsets[index];
      type = type_of(r, type->fields[index]);
      continue;
    }
    if (!first && type->kind != KIND_ARRAY) return false;
    if (!first) type = type_of(r, type->element);
    *offset += (uint64_t)index * type->size;
  }
  return true;
}

static bool read_address(Reader *r, SymbolId *symbol, uint64_t *offset) {
  Scanner *in = &r->in;
  if (*in->at == '@') {
    *symbol = ll_read_symbol_name(r);
    return true;
  }
  bool is_cast = at_word(in, "bitcast");
  if (!is_cast && !at_word(in, "getelementptr")) return false;
  skip_expression_words(in);
  expect(in, '(');
  TypeId indexed = is_cast ? NONE : ll_read_type(r);
  if (!is_cast) expect(in, ',');
  if (type_of(r, ll_read_type(r))->kind != KIND_POINTER || !read_address(r, symbol, offset))
    return false;
  if (!is_cast) return add_indices(r, indexed, offset) && accept(in, ')');
  EXPECT_WORD(in, "to");
  ll_read_type(r);
  return accept(in, ')');
}

bool ll_literal_address(const Function *fn, Arena *scratch, ValueId literal, SymbolId *symbol,
                        int64_t *offset) {
  const Value *value = value_at(fn, literal);
  const Type *type = value_type(fn, literal);
  if (value->kind != VALUE_LITERAL || type->kind != KIND_POINTER || address_space_of(type))
    return false;
  if (*name_text(fn, value->literal).at == '@') return false; // an undeclared intrinsic
  ArenaMark mark = arena_mark(scratch);
  Reader r = reader_at(fn, scratch, name_text(fn, value->literal).at);
  uint64_t sum = 0;
  bool found = read_address(&r, symbol, &sum);
  arena_release(scratch, mark);
  *offset = sign_extend(sum, (uint32_t)MAX(type->size * 8, 1));
  return found;
}

static ValueId read_from_string(Reader *r, uint64_t offset, TypeId wanted) {
  const Type *type = type_of(r, wanted);
  if (type->kind != KIND_INTEGER || type->bits > 64 || type->bits != type->size * 8 ||
      offset > SCAN_BUDGET)
    return NONE;
  const char *at = r->in.at + strlen("c\"");
  uint64_t bits = 0;
  for (uint64_t i = 0; i < offset + type->size; i++) {
    if (*at == '"') return NONE;
    uint64_t byte = ll_next_string_byte(&at);
    if (i < offset) continue;
    bits = r->in.module->big_endian ? bits << 8 | byte : bits | byte << (i - offset) * 8;
  }
  return value_constant(r->fn, wanted, bits);
}

// Moves from the start of an aggregate to the value of its member number `index`.
static bool enter_member(Reader *r, uint64_t index, const char *limit) {
  Scanner *in = &r->in;
  accept(in, '<');
  if (!accept(in, '[') && !accept(in, '{')) return false;
  for (ll_read_type(r); index--; ll_read_type(r)) {
    ll_skip_constant(r);
    if (in->at > limit || !accept(in, ',')) return false;
  }
  return true;
}

// The last field that starts at or before `offset`.
static uint64_t field_at(const Type *type, uint64_t offset) {
  uint64_t index = 0;
  while (index + 1 < type->count && type->offsets[index + 1] <= offset) index++;
  return index;
}

static ValueId find_scalar(Reader *r, TypeId id, uint64_t offset, TypeId wanted) {
  const Type *scalar = type_of(r, wanted);
  for (const char *limit = r->in.at + SCAN_BUDGET;;) {
    const Type *type = type_of(r, id);
    if (!type->alignment || offset > type->size || scalar->size > type->size - offset) return NONE;
    if (id == wanted) return ll_read_constant(r, id);
    if (at_word(&r->in, "zeroinitializer"))
      return is_modelled_type(scalar, wanted) ? value_constant(r->fn, wanted, 0) : NONE;
    if (r->in.at[0] == 'c' && r->in.at[1] == '"') return read_from_string(r, offset, wanted);
    if (type->kind != KIND_STRUCT && type->kind != KIND_ARRAY) return NONE;
    bool is_struct = type->kind == KIND_STRUCT;
    uint64_t stride = is_struct ? 0 : type_of(r, type->element)->size;
    uint64_t index = is_struct ? field_at(type, offset) : offset / stride;
    if (!enter_member(r, index, limit)) return NONE;
    offset -= is_struct ? type->offsets[index] : index * stride;
    id = is_struct ? type->fields[index] : type->element;
  }
}

ValueId ll_initial_value(Function *fn, Arena *scratch, SymbolId global, uint64_t offset,
                         TypeId type) {
  const Outline *outline = ((const ModuleSyntax *)fn->module->syntax)->outline;
  if (global >= outline->entities.count) {
    const Data *data = symbol_at(fn->module, global)->row->initialiser;
    return data ? data_value_at(fn, data, offset, type) : NONE;
  }
  uint32_t initialiser = outline->entities.at[global].initialiser;
  const Type *scalar = function_type_at(fn, type);
  if (!initialiser || scalar->kind > KIND_POINTER || !scalar->size) return NONE;
  ArenaMark mark = arena_mark(scratch);
  Reader r = reader_at(fn, scratch, fn->module->sources.at[0]->text.at + initialiser);
  ValueId value = find_scalar(&r, symbol_at(fn->module, global)->type, offset, type);
  arena_release(scratch, mark);
  return value;
}
