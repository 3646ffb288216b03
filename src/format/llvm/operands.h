// Reading operands and labels into the draft. This is the reader's inner loop.
#ifndef FORMAT_LLVM_OPERANDS_H
#define FORMAT_LLVM_OPERANDS_H

#include "format/llvm/reader.h"

uint32_t *ll_find_local(Reader *r, Identifier name);

// Where the local of this name is kept. If that holds NONE, the caller must fill it in or fail.
static inline uint32_t *local_slot(Reader *r, Identifier name) {
  return LIKELY(name.number < r->numbered.count) ? &r->numbered.at[name.number]
                                                 : ll_find_local(r, name);
}

static inline NameId add_name(Reader *r, Identifier name) {
  if (UNLIKELY(name.number != NONE && name.number >= r->direct_numbers))
    name = ll_long_number(&r->in, identifier_text(name)); // it is found by its text
  return name_add(r->fn, identifier_text(name), name.flags);
}

// For a use that is not of a known value of this type.
ValueId ll_use_ahead(Reader *r, uint32_t *slot, Identifier name, TypeId type, const char *at);

static inline ValueId read_local(Reader *r, TypeId type) {
  const char *at = r->in.at;
  Identifier name = scan_identifier(&r->in);
  uint32_t *slot = local_slot(r, name);
  ValueId id = *slot;
  if (UNLIKELY(id & LOCAL_LABEL || value_at(r->fn, id)->type != type))
    id = ll_use_ahead(r, slot, name, type, at);
  const Value *value = value_at(r->fn, id);
  InstId user = r->fn->insts.count;
  bool near = (value->def - r->block_start < user - r->block_start) | (value->def < r->entry_end) |
              (value->kind == VALUE_PARAMETER);
  if (UNLIKELY(!near))
    vec_push(r->lasting, &r->far_uses, (FarUse){id, user, offset_of(&r->in, at)});
  return id;
}

static inline void add_operand(Reader *r, ValueId value) { vec_push(r->lasting, &r->args, value); }

void ll_read_operand(Reader *r, TypeId type);

// Returns the type.
static inline TypeId read_typed_operand(Reader *r) {
  TypeId type = ll_read_value_type(r);
  ll_read_operand(r, type);
  return type;
}

// For the token or tokens from `begin` to the scanner.
static inline void add_hole(Reader *r, const char *begin, bool is_label) {
  vec_push(r->lasting, &r->holes,
           (Hole){offset_of(&r->in, begin), (uint32_t)(r->in.last_end - begin), is_label});
}

static inline void read_hole(Reader *r, TypeId type) {
  const char *begin = r->in.at;
  ll_read_operand(r, type);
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
  return (LabelUse){scan_identifier(&r->in), at};
}

// Reads `label %name` as the block's next successor.
void ll_read_successor(Reader *r);

static inline void read_successor_hole(Reader *r) {
  ll_read_successor(r);
  add_hole(r, vec_last(&r->successors).at, true);
}

// The draft's template runs from `begin` to the scanner.
static inline void end_template(Reader *r, const char *begin) {
  r->draft.marks |= MARK_TEMPLATE;
  r->draft.template_text = (Span){offset_of(&r->in, begin), offset_of(&r->in, r->in.last_end)};
}

// Refuses the instruction being read unless `condition` holds.
#define REQUIRE(r, condition, ...)                                                                 \
  (LIKELY(condition) ? (void)0 : ll_invalid(&(r)->in, (r)->draft.at, __VA_ARGS__))

// Refuses the instruction unless `pointer` can be used to reach a `pointee`.
void ll_check_address(Reader *r, TypeId pointer, TypeId pointee);

#endif
