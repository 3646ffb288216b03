// Making types from their parts. Each worker remembers those it has met, to stay off the lock.
#include "format/llvm/read/reader.h"

#define WORD(text)                                                                                 \
  { text, sizeof(text) - 1 }
const Word ll_type_words[NAMED_BY_WORD_COUNT] = {[TYPE_VOID] = WORD("void"),
                                                 [TYPE_BOOL] = WORD("i1"),
                                                 [TYPE_I8] = WORD("i8"),
                                                 [TYPE_I16] = WORD("i16"),
                                                 [TYPE_I32] = WORD("i32"),
                                                 [TYPE_I64] = WORD("i64"),
                                                 [TYPE_F32] = WORD("float"),
                                                 [TYPE_F64] = WORD("double"),
                                                 [TYPE_PTR] = WORD("ptr"),
                                                 [TYPE_TOKEN] = WORD("token"),
                                                 [TYPE_LABEL] = WORD("label"),
                                                 [TYPE_METADATA] = WORD("metadata"),
                                                 [TYPE_HALF] = WORD("half"),
                                                 [TYPE_BFLOAT] = WORD("bfloat"),
                                                 [TYPE_X86_FP80] = WORD("x86_fp80"),
                                                 [TYPE_FP128] = WORD("fp128"),
                                                 [TYPE_PPC_FP128] = WORD("ppc_fp128"),
                                                 [TYPE_X86_MMX] = WORD("x86_mmx"),
                                                 [TYPE_X86_AMX] = WORD("x86_amx")};

void ll_add_word_types(Reader *r) {
  static const uint8_t float_bits[NAMED_BY_WORD_COUNT] = {[TYPE_HALF] = 16,
                                                          [TYPE_BFLOAT] = 16,
                                                          [TYPE_X86_FP80] = 80,
                                                          [TYPE_FP128] = 128,
                                                          [TYPE_PPC_FP128] = 128};
  for (TypeId id = BUILTIN_TYPE_COUNT; id < NAMED_BY_WORD_COUNT; id++) {
    Type type = {.spelling = {ll_type_words[id].word, ll_type_words[id].length},
                 .kind = float_bits[id] ? KIND_FLOAT : KIND_OTHER,
                 .bits = float_bits[id],
                 .element = NONE};
    UNUSED TypeId given = type_intern(&r->in.module->types, &type);
    assert(given == id);
  }
}

static void spell_fields(Out *out, const Reader *r, const TypeShape *shape) {
  for (uint64_t i = 0; i < shape->count; i++) {
    if (i) out_cstr(out, ", ");
    out_str(out, type_of(r, shape->fields[i])->spelling);
  }
}

static void spell(Out *out, const Reader *r, const TypeShape *shape) {
  Str element = shape->element != NONE ? type_of(r, shape->element)->spelling : STR("ptr");
  TypeForm form = shape->form;
  switch (form) {
  case FORM_INTEGER:
    out_char(out, 'i');
    out_u64(out, shape->count);
    break;
  case FORM_POINTER:
    out_str(out, element);
    if (shape->count) out_printf(out, " addrspace(%u)", (unsigned)shape->count);
    if (shape->element != NONE) out_char(out, '*');
    break;
  case FORM_ARRAY:
  case FORM_VECTOR:
  case FORM_SCALABLE:
    out_cstr(out, form == FORM_ARRAY ? "[" : form == FORM_VECTOR ? "<" : "<vscale x ");
    out_u64(out, shape->count);
    out_cstr(out, " x ");
    out_str(out, element);
    out_char(out, form == FORM_ARRAY ? ']' : '>');
    break;
  case FORM_STRUCT:
  case FORM_PACKED:
    out_cstr(out, form == FORM_PACKED ? "<{" : "{");
    if (shape->count) out_char(out, ' ');
    spell_fields(out, r, shape);
    if (shape->count) out_char(out, ' ');
    out_cstr(out, form == FORM_PACKED ? "}>" : "}");
    break;
  case FORM_FUNCTION:
  case FORM_VARIADIC:
    out_str(out, element);
    out_cstr(out, " (");
    spell_fields(out, r, shape);
    out_cstr(out, form == FORM_FUNCTION ? ")" : shape->count ? ", ...)" : "...)");
    break;
  }
}

static bool is_scalable(const Type *type) {
  return str_starts_with(type->spelling, STR("<vscale"));
}

static TypeId make_type(Reader *r, const TypeShape *shape) {
  static const TypeKind kinds[] = {KIND_INTEGER, KIND_POINTER, KIND_ARRAY, KIND_VECTOR, KIND_VECTOR,
                                   KIND_STRUCT,  KIND_STRUCT,  KIND_OTHER, KIND_OTHER};
  ArenaMark mark = arena_mark(r->scratch);
  Out spelling = out_to_memory(r->scratch);
  spell(&spelling, r, shape);
  Type type = {.spelling = out_text(&spelling),
               .kind = kinds[shape->form],
               .element = shape->element,
               .fields = shape->fields};
  if (shape->form == FORM_INTEGER)
    type.bits = (uint32_t)shape->count;
  else
    type.count = shape->count;
  if (!r->defining_types && shape->form != FORM_SCALABLE)
    ll_lay_out(&r->outline->layout, r->types, &type, shape->form == FORM_PACKED,
               NEW_ARRAY(r->scratch, uint64_t, shape->fields ? shape->count : 0));
  TypeId id = type_intern(&r->in.module->types, &type);
  arena_release(r->scratch, mark);
  return id;
}

typedef struct {
  const Reader *r;
  const TypeShape *shape;
} ShapeKey;

static bool shape_matches(const void *key, uint32_t index) {
  const ShapeKey *wanted = key;
  const TypeShape *a = wanted->shape, *b = &wanted->r->known_types.at[index].shape;
  return a->form == b->form && a->element == b->element && a->count == b->count &&
         (!a->fields || memcmp(a->fields, b->fields, a->count * sizeof(TypeId)) == 0);
}

TypeId ll_type(Reader *r, TypeShape shape) {
  if (!shape.count) shape.fields = NULL;
  uint64_t hash = hash_mix((uint64_t)shape.element << 32 | (uint64_t)shape.form << 28, shape.count);
  for (uint64_t i = 0; shape.fields && i < shape.count; i++) hash = hash_mix(hash, shape.fields[i]);
  uint32_t *index = hash_entry(r->lasting, &r->known_index, (uint32_t)hash, shape_matches,
                               &(ShapeKey){r, &shape});
  if (*index == NONE) {
    TypeId id = make_type(r, &shape);
    shape.fields = type_of(r, id)->fields;
    vec_push(r->lasting, &r->known_types, (KnownType){shape, id});
    *index = r->known_types.count - 1;
  }
  return r->known_types.at[*index].id;
}

TypeId ll_type_like(Reader *r, TypeId model, TypeId element) {
  const Type *vector = type_of(r, model);
  if (vector->kind != KIND_VECTOR) return element;
  return ll_type(r, (TypeShape){is_scalable(vector) ? FORM_SCALABLE : FORM_VECTOR, element,
                                vector->count, NULL});
}

// The part number `index` whose layout that of `type` depends on, or NONE.
static TypeId part_of(const Type *type, uint32_t index) {
  if (type->kind == KIND_STRUCT) return index < type->count ? type->fields[index] : NONE;
  return (type->kind == KIND_ARRAY || type->kind == KIND_VECTOR) && !index ? type->element : NONE;
}

static _Noreturn void refuse_cycle(Reader *r, const IdVec *path) {
  const Outline *outline = r->outline;
  for (uint32_t i = path->count - 1;; i--)
    if (*type_of(r, path->at[i])->spelling.at == '%')
      FOR_EACH(const NamedType, named, outline->named_types)
        if (named->id == path->at[i])
          ll_invalid(&r->in, r->in.text + named->name.begin, "this type contains itself");
}

void ll_lay_out_all(Reader *r, const BitWord *packed_names) {
  uint32_t count = r->types->spellings.strings.count;
  uint32_t *parts_seen = NEW_ZEROED(r->scratch, uint32_t, count);
  BitWord *entered = bitset_new(r->scratch, count), *finished = bitset_new(r->scratch, count);
  IdVec path = {0};
  for (TypeId root = 0; root < count; root++) {
    if (bitset_insert(entered, root)) vec_push(r->scratch, &path, root);
    while (path.count) {
      TypeId id = vec_last(&path);
      Type *type = (Type *)type_of(r, id); // no other thread is running yet
      TypeId part = part_of(type, parts_seen[id]++);
      if (part != NONE) {
        if (bitset_insert(entered, part))
          vec_push(r->scratch, &path, part);
        else if (!bitset_has(finished, part))
          refuse_cycle(r, &path);
        continue;
      }
      bool packed =
          type->kind == KIND_STRUCT &&
          (*type->spelling.at == '%' ? bitset_has(packed_names, id) : *type->spelling.at == '<');
      if (!is_scalable(type))
        ll_lay_out(&r->outline->layout, r->types, type, packed,
                   NEW_ARRAY(r->in.kept, uint64_t, type->fields ? type->count : 0));
      bitset_add(finished, vec_pop(&path));
    }
  }
}
