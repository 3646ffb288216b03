// Making and describing types.
#include "api/builder.h"
#include "format/bril/types.h"

enum { WIDEST_INTEGER = 1 << 16, LONGEST_SPELLING = 1 << 20 };

static TypeId bril_pointer(Module *module, Arena *scratch, TypeId element) {
  unsigned depth = 1;
  for (TypeId inner = element; (inner = type_at(&module->types, inner)->element) != NONE; depth++)
    if (depth == DEEPEST_TYPE)
      refuse_edit(module, SL_ERROR_LIMIT, "a type may nest at most %d deep", DEEPEST_TYPE);
  return type_pointer_to(&module->types, scratch, element);
}

static unsigned nesting_of(Str spelling) {
  unsigned depth = 0, deepest = 0;
  for (size_t i = 0; i < spelling.length; i++) {
    char c = spelling.at[i];
    depth += (c == '[' || c == '{' || c == '(' || c == '*') -
             (depth && (c == ']' || c == '}' || c == ')'));
    deepest = MAX(deepest, depth);
  }
  return deepest;
}

// What is made here can be read back.
static TypeId make_type(Module *module, Arena *scratch, TypeShape shape) {
  size_t length = 0;
  for (uint64_t i = 0; i <= (shape.fields ? shape.count : 0); i++) {
    TypeId part = i ? shape.fields[i - 1] : shape.element;
    if (part == NONE) continue;
    Str spelling = type_at(&module->types, part)->spelling;
    if ((length += spelling.length) > LONGEST_SPELLING || nesting_of(spelling) >= DEEPEST_TYPE - 2)
      refuse_edit(module, SL_ERROR_LIMIT,
                  "a type may nest at most %d deep, and take at most 1 MiB to spell",
                  DEEPEST_TYPE - 2);
  }
  return module_type(module, scratch, shape);
}

static TypeId pointer_type(Module *module, Arena *scratch, TypeId element) {
  if (!is_typed(module) || sl_type_describe(module, element).kind != SL_KIND_FUNCTION)
    require_type(module, element);
  return is_typed(module) ? make_type(module, scratch, (TypeShape){FORM_POINTER, element, 0, NULL})
                          : bril_pointer(module, scratch, element);
}

sl_status sl_type_pointer(sl_module *module, sl_type element, sl_type *out) {
  MODULE_EDIT(module, store_id(out, pointer_type(module, &trap.scratch, element)));
}

static TypeId integer_type(Module *module, Arena *scratch, unsigned bits) {
  require_typed(module, "such integers");
  if (!bits || bits > WIDEST_INTEGER)
    refuse_in(module, "an integer has 1 to %d bits, not %u", WIDEST_INTEGER, bits);
  return module_type(module, scratch, (TypeShape){FORM_INTEGER, NONE, bits, NULL});
}

sl_status sl_type_integer(sl_module *module, unsigned bits, sl_type *out) {
  MODULE_MAKE(module, out, integer_type(module, &trap.scratch, bits));
}

static TypeId sequence_type(Module *module, Arena *scratch, TypeForm form, TypeId element,
                            uint64_t count) {
  require_typed(module, form == FORM_ARRAY ? "arrays" : "vectors");
  require_type(module, element);
  const Type *part = type_at(&module->types, element);
  if (form == FORM_VECTOR && (!count || part->kind > KIND_POINTER))
    refuse_in(module, "a vector has at least one lane, of an integer, a float or a pointer");
  TypeId id = make_type(module, scratch, (TypeShape){form, element, count, NULL});
  if (part->alignment && !type_at(&module->types, id)->alignment)
    refuse_in(module, "%llu of %.*s are too many for memory", (unsigned long long)count,
              STR_ARGS(part->spelling));
  return id;
}

sl_status sl_type_array(sl_module *module, sl_type element, uint64_t count, sl_type *out) {
  MODULE_MAKE(module, out, sequence_type(module, &trap.scratch, FORM_ARRAY, element, count));
}

sl_status sl_type_vector(sl_module *module, sl_type lane, uint32_t count, sl_type *out) {
  MODULE_MAKE(module, out, sequence_type(module, &trap.scratch, FORM_VECTOR, lane, count));
}

static TypeId listing_type(Module *module, Arena *scratch, TypeShape shape) {
  bool is_struct = shape.form == FORM_STRUCT || shape.form == FORM_PACKED;
  require_typed(module, is_struct ? "structs" : "signatures");
  if (!is_struct && shape.element != TYPE_VOID) require_type(module, shape.element);
  if (shape.count && !shape.fields) refuse_in(module, "the list of types is null");
  for (uint64_t i = 0; i < shape.count; i++) require_type(module, shape.fields[i]);
  return make_type(module, scratch, shape);
}

sl_status sl_type_struct(sl_module *module, const sl_type *fields, size_t count, bool packed,
                         sl_type *out) {
  TypeShape shape = {packed ? FORM_PACKED : FORM_STRUCT, NONE, count, fields};
  MODULE_MAKE(module, out, listing_type(module, &trap.scratch, shape));
}

sl_status sl_type_function(sl_module *module, sl_type result, const sl_type *parameters,
                           size_t count, bool variadic, sl_type *out) {
  TypeShape shape = {variadic ? FORM_VARIADIC : FORM_FUNCTION, result, count, parameters};
  MODULE_MAKE(module, out, listing_type(module, &trap.scratch, shape));
}

const Type *require_signature(const Module *module, TypeId id) {
  require_typed(module, "signatures");
  if (sl_type_describe(module, id).kind != SL_KIND_FUNCTION)
    refuse_in(module, "the signature is not a type that sl_type_function made");
  return type_at(&module->types, id);
}

sl_type_info sl_type_describe(const sl_module *module, sl_type type) {
  static const sl_type_kind kinds[KIND_OTHER + 1] = {
      [KIND_INTEGER] = SL_KIND_INTEGER, [KIND_FLOAT] = SL_KIND_FLOAT,
      [KIND_POINTER] = SL_KIND_POINTER, [KIND_ARRAY] = SL_KIND_ARRAY,
      [KIND_VECTOR] = SL_KIND_VECTOR,   [KIND_STRUCT] = SL_KIND_STRUCT};
  if (!module || module->broken || type >= module->types.spellings.strings.count)
    return (sl_type_info){.name = {0, ""}, .element = NONE};
  const Type *found = type_at(&module->types, type);
  bool is_function = is_function_type(found);
  return (sl_type_info){.kind = is_function ? SL_KIND_FUNCTION : kinds[found->kind],
                        .name = {(int)found->spelling.length, found->spelling.at},
                        .bits = found->bits,
                        .size = found->size,
                        .alignment = found->alignment,
                        .element = found->element,
                        .count = found->kind == KIND_POINTER ? 0 : found->count,
                        .members = found->fields,
                        .offsets = found->offsets,
                        .variadic = is_function && is_variadic(found)};
}
