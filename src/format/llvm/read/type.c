// The syntax of types.
#include "format/llvm/read/excerpt.h"
#include "format/llvm/read/reader.h"

enum { WIDEST_INTEGER = 1 << 23, LAST_ADDRESS_SPACE = (1 << 24) - 1 };

static void go_deeper(Reader *r) {
  if (++r->depth > NESTING_LIMIT)
    ll_fail(&r->in, SL_ERROR_LIMIT, r->in.at, "a type may nest at most %d deep", NESTING_LIMIT);
}

// A data layout names one as in `p1(global):64:64`. NONE if it does not.
static uint64_t space_named(Str layout, Str name) {
  uint64_t space = 0;
  for (size_t i = 0; i < layout.length; i++) {
    const char *at = layout.at + i;
    Str rest = str_between(at + 1, layout.at + layout.length);
    if (*at == '(' && str_starts_with(rest, name) && rest.at[name.length] == ')') return space;
    space = is_digit(*at) ? space * 10 + (uint64_t)(*at - '0') : 0;
  }
  return NONE;
}

uint32_t ll_read_address_space(Reader *r, uint32_t otherwise) {
  Scanner *in = &r->in;
  if (!accept_word(in, "addrspace")) return otherwise;
  expect(in, '(');
  const char *at = in->at;
  uint64_t space;
  if (*at == '"') {
    const DataLayout *layout = &r->outline->layout;
    Str name = ll_scan_string(in);
    space = str_equal(name, STR("A"))   ? layout->alloca_space
            : str_equal(name, STR("G")) ? layout->global_space
            : str_equal(name, STR("P")) ? layout->program_space
                                        : space_named(r->outline->layout_text, name);
  } else {
    space = ll_scan_count(in);
  }
  if (space > LAST_ADDRESS_SPACE) ll_invalid(in, at, "there is no such address space");
  expect(in, ')');
  r->saw_address_space |= space != 0;
  return (uint32_t)space;
}

static bool is_storable(const Reader *r, TypeId id) {
  return id != TYPE_VOID && id != TYPE_LABEL && id != TYPE_METADATA &&
         (id < NAMED_BY_WORD_COUNT || !is_function_type(type_of(r, id)));
}

static TypeId read_storable_type(Reader *r) {
  const char *at = r->in.at;
  TypeId id = ll_read_type(r);
  if (UNLIKELY(!is_storable(r, id)))
    ll_invalid(&r->in, at, "no value can have the type %.*s", TYPE_ARGS(r, id));
  return id;
}

// Up to the next comma, or else the end of the line.
static Str rest_of_item(const char *at) {
  enum { LONGEST_REMEMBERED = 256 };
  for (const char *part = at;; part += LANES) {
    unsigned ends = bytes_mask((bytes_at(part) == ',') | (bytes_at(part) < ' '));
    if (ends || part - at >= LONGEST_REMEMBERED)
      return str_between(at, part + (ends ? __builtin_ctz(ends) : 0));
  }
}

// Named types and arrays recur, mostly before a comma, and a type's spelling proves which it is.
TypeId ll_read_value_type(Reader *r) {
  if ((*r->in.at != '%' && *r->in.at != '[') || !r->recent_types) return read_storable_type(r);
  Str text = rest_of_item(r->in.at);
  TypeId *recent = &r->recent_types[hash_str(text) % RECENT_TYPES];
  if (text.at[text.length] == ',' && str_equal(type_of(r, *recent)->spelling, text)) {
    advance(&r->in, text.at + text.length);
    return *recent;
  }
  TypeId type = read_storable_type(r);
  // An address space must be noted each time.
  if (!r->saw_address_space && r->in.at == text.at + text.length) *recent = type;
  return type;
}

// Pops the types from `first` on. They stay readable until the next push.
static TypeShape pop_fields(Reader *r, TypeForm form, TypeId element, uint32_t first) {
  uint32_t count = r->type_stack.count - first;
  r->type_stack.count = first;
  return (TypeShape){form, element, count, count ? r->type_stack.at + first : NULL};
}

static TypeShape read_struct(Reader *r) {
  Scanner *in = &r->in;
  bool packed = accept(in, '<');
  uint32_t first = r->type_stack.count;
  expect(in, '{');
  if (*in->at != '}') do {
      TypeId field = ll_read_value_type(r);
      vec_push(r->lasting, &r->type_stack, field);
    } while (accept(in, ','));
  expect(in, '}');
  if (packed) expect(in, '>');
  return pop_fields(r, packed ? FORM_PACKED : FORM_STRUCT, NONE, first);
}

static TypeId read_sequence(Reader *r) {
  Scanner *in = &r->in;
  const char *at = in->at;
  TypeShape shape = {.form = *at == '[' ? FORM_ARRAY : FORM_VECTOR};
  advance(in, at + 1);
  if (shape.form == FORM_VECTOR && accept_word(in, "vscale")) {
    shape.form = FORM_SCALABLE;
    EXPECT_WORD(in, "x");
  }
  shape.count = ll_scan_count(in);
  EXPECT_WORD(in, "x");
  shape.element = ll_read_value_type(r);
  expect(in, *at == '[' ? ']' : '>');
  if (shape.form != FORM_ARRAY &&
      (!shape.count || shape.count > UINT32_MAX || type_of(r, shape.element)->kind > KIND_POINTER))
    ll_invalid(in, at, "a vector holds one or more integers, floats or pointers");
  return ll_type(r, shape);
}

static TypeId read_function_type(Reader *r, TypeId result) {
  Scanner *in = &r->in;
  TypeForm form = FORM_FUNCTION;
  uint32_t first = r->type_stack.count;
  expect(in, '(');
  if (*in->at != ')') do {
      if (accept_word(in, "...")) {
        form = FORM_VARIADIC;
        break;
      }
      TypeId parameter = ll_read_type(r);
      vec_push(r->lasting, &r->type_stack, parameter);
    } while (accept(in, ','));
  expect(in, ')');
  return ll_type(r, pop_fields(r, form, result, first));
}

static TypeId read_target_type(Reader *r) {
  Scanner *in = &r->in;
  Out spelling = out_to_memory(r->scratch);
  expect(in, '(');
  out_cstr(&spelling, "target(\"");
  out_str(&spelling, ll_scan_string(in));
  out_char(&spelling, '"');
  while (accept(in, ',')) {
    out_cstr(&spelling, ", ");
    if (at_count(in->at))
      out_u64(&spelling, ll_scan_count(in));
    else
      out_str(&spelling, type_of(r, ll_read_type(r))->spelling);
  }
  expect(in, ')');
  out_char(&spelling, ')');
  return type_intern(&in->module->types,
                     &(Type){.spelling = out_text(&spelling), .kind = KIND_OTHER, .element = NONE});
}

static TypeId read_named_type(Reader *r) {
  const char *at = r->in.at;
  uint32_t index = interner_find(&r->outline->type_names, ll_global_key(&r->in));
  if (index == NONE || r->outline->named_types.at[index].id == NONE)
    ll_missing(&r->in, at, "the type ", "defined");
  return r->outline->named_types.at[index].id;
}

static TypeId read_rare_type(Reader *r) {
  Scanner *in = &r->in;
  const char *at = in->at;
  if (at_struct(in)) return ll_type(r, read_struct(r));
  if (*at == '[' || *at == '<') return read_sequence(r);
  if (accept_word(in, "target")) return read_target_type(r);
  if (*at != 'i' || !is_digit(at[1])) ll_expected(in, "a type");
  in->at++;
  uint64_t bits = ll_scan_count(in);
  if (!bits || bits > WIDEST_INTEGER) ll_invalid(in, at, "an integer has 1 to 2^23 bits");
  return ll_type(r, (TypeShape){FORM_INTEGER, NONE, bits, NULL});
}

static inline bool at_suffix(const Scanner *in) {
  return *in->at == '*' || *in->at == '(' || at_word(in, "addrspace");
}

static TypeId read_suffixes(Reader *r, TypeId type) {
  Scanner *in = &r->in;
  unsigned depth = r->depth;
  if (type == TYPE_PTR) type = pointer_type(r, NONE, ll_read_address_space(r, 0));
  while (at_suffix(in)) {
    go_deeper(r);
    if (*in->at == '(') {
      type = read_function_type(r, type);
      continue;
    }
    if (type == TYPE_VOID) ll_invalid(in, in->at, "nothing can point to void: write i8* or ptr");
    uint32_t space = ll_read_address_space(r, 0);
    expect(in, '*');
    type = pointer_type(r, type, space);
  }
  r->depth = depth;
  return type;
}

TypeId ll_read_type(Reader *r) {
  TypeId type = accept_common_type(&r->in);
  if (type != NONE) return type;
  const Keyword *word;
  if (accept_word(&r->in, "void")) {
    type = TYPE_VOID;
  } else if (*r->in.at == '%') {
    type = read_named_type(r);
  } else if (word = peek_keyword(r), LIKELY(word->kind == KEY_TYPE)) {
    type = word->value;
    take_keyword(r, word);
  } else {
    go_deeper(r);
    type = read_rare_type(r);
    r->depth--;
  }
  return UNLIKELY(at_suffix(&r->in)) ? read_suffixes(r, type) : type;
}

// Structs may name one another in any order, so each gets its id before any is read.
static void declare_struct(Reader *r, NamedType *named) {
  advance(&r->in, r->in.text + named->definition);
  if (!at_struct(&r->in) && !at_word(&r->in, "opaque")) return;
  Type type = {.spelling = {r->in.text + named->name.begin, named->name.end - named->name.begin},
               .kind = KIND_OTHER,
               .element = NONE};
  named->id = type_intern(&r->in.module->types, &type);
}

static void define_struct(Reader *r, TypeId id, BitWord *packed_names) {
  TypeShape shape = read_struct(r);
  Type *type = (Type *)type_of(r, id); // no other thread is running yet
  type->kind = KIND_STRUCT;
  type->count = shape.count;
  size_t size = shape.count * sizeof(TypeId);
  if (size) type->fields = memcpy(arena_alloc(r->in.kept, size), shape.fields, size);
  if (shape.form == FORM_PACKED) bitset_add(packed_names, id);
}

void ll_define_types(Reader *r) {
  Outline *outline = r->outline;
  r->defining_types = true;
  ll_add_word_types(r);
  FOR_EACH(NamedType, named, outline->named_types) declare_struct(r, named);
  BitWord *packed_names = bitset_new(r->scratch, r->types->spellings.strings.count);
  FOR_EACH(NamedType, named, outline->named_types) {
    advance(&r->in, r->in.text + named->definition);
    if (named->id == NONE)
      named->id = ll_read_type(r); // only another name for it
    else if (at_struct(&r->in))
      define_struct(r, named->id, packed_names);
  }
  ll_lay_out_all(r, packed_names);
  r->defining_types = false;
}
