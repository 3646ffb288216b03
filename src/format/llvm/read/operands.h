// Reading operands and labels into the draft. This is the reader's inner loop.
#ifndef FORMAT_LLVM_READ_OPERANDS_H
#define FORMAT_LLVM_READ_OPERANDS_H

#include "format/llvm/read/locals.h"

HOT void add_operand(Reader *r, ValueId value) { vec_push(r->lasting, &r->args, value); }

HOT ValueId integer_constant(Reader *r, TypeId type, uint64_t bits) {
  if (type > TYPE_I64 || bits >= SMALL_CONSTANTS) return value_constant(r->fn, type, bits);
  ValueId *known = &r->small_constants[type][bits];
  if (!*known) *known = value_constant(r->fn, type, bits) + 1;
  return *known - 1;
}

HOT ValueId read_value(Reader *r, TypeId type) {
  const char *at = r->in.at, *end = at + 1;
  if (*at != '%') return ll_read_constant(r, type);
  NameId name = pass_known_local(r, &end);
  if (LIKELY(name != NONE))
    advance(&r->in, end);
  else
    name = ll_scan_local(r);
  return use_local(r, name, type, str_between(at, r->in.last_end));
}

// Returns the type.
HOT TypeId read_typed_operand(Reader *r) {
  TypeId type = read_value_type(r);
  add_operand(r, read_value(r, type));
  return type;
}

// The same two, out of line.
ValueId ll_read_value(Reader *r, TypeId type);
TypeId ll_read_typed_operand(Reader *r);

HOT void read_operand(Reader *r, TypeId type) { add_operand(r, ll_read_value(r, type)); }

// For the token or tokens from `begin` to the scanner.
static inline void add_hole(Reader *r, const char *begin, bool is_label) {
  vec_push(r->lasting, &r->holes,
           (Hole){offset_of(&r->in, begin), (uint32_t)(r->in.last_end - begin), is_label, false});
}

static inline void read_hole(Reader *r, TypeId type) {
  const char *begin = r->in.at;
  read_operand(r, type);
  add_hole(r, begin, false);
}

static inline TypeId read_typed_hole(Reader *r) {
  TypeId type = ll_read_value_type(r);
  read_hole(r, type);
  return type;
}

static inline LabelUse read_label_use(Reader *r) {
  const char *at = r->in.at;
  if (*at != '%') ll_expected(&r->in, "a label");
  return (LabelUse){ll_scan_local(r), offset_of(&r->in, at)};
}

// Reads `label %name` as the block's next successor.
void ll_read_successor(Reader *r);

static inline void read_successor_hole(Reader *r) {
  ll_read_successor(r);
  add_hole(r, r->in.text + vec_last(&r->successors).at, true);
}

// The draft's template runs from `begin` to the scanner.
static inline void end_template(Reader *r, const char *begin) {
  r->draft.marks |= MARK_TEMPLATE;
  r->draft.template_text = (Span){offset_of(&r->in, begin), offset_of(&r->in, r->in.last_end)};
}

// A named type that an excerpt lacks. Its members stand for themselves, until a use says more.
static inline bool is_missing_type(const Reader *r, TypeId id) {
  const Type *type = type_of(r, id);
  return UNLIKELY(r->outline->is_excerpt) && *type->spelling.at == '%' && !type->count;
}

// Refuses the instruction being read unless `condition` holds.
#define REQUIRE(r, condition, ...)                                                                 \
  (LIKELY(condition) ? (void)0 : ll_invalid(&(r)->in, (r)->draft.at, __VA_ARGS__))

// Refuses the instruction unless `pointer` can be used to reach a `pointee`.
void ll_check_address(Reader *r, TypeId pointer, TypeId pointee);

#endif
