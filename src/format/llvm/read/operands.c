#include "format/llvm/read/operands.h"

typedef struct {
  const Function *fn;
  Identifier name;
} LocalKey;

// Together with its length, these two words hold all of a name of up to sixteen bytes.
HOT uint64_t head_of(const char *text, size_t length) { return word_at(text, length); }
HOT uint64_t tail_of(const char *text, size_t length) {
  return word_at(text + MAX(length, 8) - 8, length);
}

static inline bool local_matches(const void *key, uint32_t id) {
  const LocalKey *wanted = key;
  const Name *known = &wanted->fn->names.at[id];
  const char *text = wanted->name.at;
  size_t length = wanted->name.length;
  if (known->length != length || known->flags != wanted->name.flags) return false;
  if (UNLIKELY(length > 16)) return memcmp(known->text, text, length) == 0;
  return head_of(known->text, length) == head_of(text, length) &&
         tail_of(known->text, length) == tail_of(text, length);
}

// Literals have names too, so `meanings` has gaps.
HOT NameId add_name(Reader *r, Identifier name) {
  NameId id = name_add(r->fn, identifier_text(name), name.flags);
  vec_reserve(r->lasting, &r->meanings, (size_t)id + 1);
  r->meanings.at[id] = NONE;
  return id;
}

HOT NameId find_by_text(Reader *r, Identifier name) {
  uint32_t hash = LIKELY(name.length <= 16) ? (uint32_t)hash_mix(head_of(name.at, name.length) * 31,
                                                                 tail_of(name.at, name.length))
                                            : hash_str(identifier_text(name));
  if (UNLIKELY(!r->named.capacity)) hash_reserve(r->scratch, &r->named, r->line_count / 2);
  NameId *id = hash_entry(r->scratch, &r->named, hash, local_matches, &(LocalKey){r->fn, name});
  if (*id == NONE) *id = add_name(r, name);
  return *id;
}

HOT NameId find_by_number(Reader *r, Identifier name) {
  NameId *id = &r->numbered.at[name.number];
  if (*id == NONE) *id = add_name(r, name);
  return *id;
}

NameId ll_local_name(Reader *r, Identifier name) {
  r->last_number = name.number;
  if (name.number >= r->direct_numbers)
    return find_by_text(r,
                        name.number == NONE ? name : ll_long_number(&r->in, identifier_text(name)));
  if (name.number >= r->numbered.count) {
    uint32_t known = r->numbered.count, count = MIN(name.number * 2 + 32, r->direct_numbers);
    vec_reserve(r->lasting, &r->numbered, count);
    memset(r->numbered.at + known, 0xff, (count - known) * sizeof *r->numbered.at);
    r->numbered.count = count;
  }
  return find_by_number(r, name);
}

HOT NameId scan_local(Reader *r) {
  const char *begin = r->in.at + 1, *end;
  if (is_digit(*begin)) {
    Identifier name = scan_number_at(&r->in, begin, &end);
    advance(&r->in, end);
    r->last_number = name.number;
    return LIKELY(name.number < r->numbered.count) ? find_by_number(r, name)
                                                   : ll_local_name(r, name);
  }
  end = name_end(begin);
  if (UNLIKELY(end == begin)) return ll_local_name(r, ll_scan_quoted_name(&r->in, begin));
  advance(&r->in, end);
  r->last_number = NONE;
  return find_by_text(r, (Identifier){begin, NONE, (uint32_t)(end - begin), 0});
}

NameId ll_scan_local(Reader *r) { return scan_local(r); }

// For a use that is not of a known value of this type.
static ValueId use_ahead(Reader *r, NameId name, TypeId type, const char *at) {
  uint32_t *meaning = &r->meanings.at[name];
  Str text = str_between(at, r->in.last_end);
  if (*meaning == NONE) return *meaning = value_new_variable(r->fn, type, name);
  if (*meaning & LOCAL_LABEL)
    ll_invalid(&r->in, at, "%.*s is a label, not a value", STR_ARGS(text));
  if (is_missing_type(r, value_at(r->fn, *meaning)->type)) {
    value_at(r->fn, *meaning)->type = type;
    return *meaning;
  }
  ll_invalid(&r->in, at, "%.*s has the type %.*s, not %.*s", STR_ARGS(text),
             TYPE_ARGS(r, value_at(r->fn, *meaning)->type), TYPE_ARGS(r, type));
}

HOT ValueId read_value(Reader *r, TypeId type) {
  const char *at = r->in.at;
  if (*at != '%') return ll_read_constant(r, type);
  NameId name = scan_local(r);
  ValueId id = r->meanings.at[name];
  if (UNLIKELY(id & LOCAL_LABEL || value_at(r->fn, id)->type != type))
    id = use_ahead(r, name, type, at);
  const Value *value = value_at(r->fn, id);
  InstId user = r->fn->insts.count;
  bool near = (value->def - r->block_start < user - r->block_start) | (value->def < r->entry_end);
  if (UNLIKELY(!near) && value->kind != VALUE_PARAMETER)
    vec_push(r->lasting, &r->far_uses, (FarUse){id, user, offset_of(&r->in, at)});
  return id;
}

ValueId ll_read_value(Reader *r, TypeId type) { return read_value(r, type); }

TypeId ll_read_typed_operand(Reader *r) {
  TypeId type = read_value_type(r);
  add_operand(r, read_value(r, type));
  return type;
}

void ll_read_successor(Reader *r) {
  EXPECT_WORD(&r->in, "label");
  LabelUse use = read_label_use(r);
  vec_push(r->lasting, &r->successors, use);
  block_at(r->fn, r->block)->succs.capacity++; // the list is made when all labels are known
}

void ll_check_address(Reader *r, TypeId pointer, TypeId pointee) {
  const Type *type = type_of(r, pointer);
  REQUIRE(r, type->kind == KIND_POINTER, "an address must be a pointer, not %.*s",
          TYPE_ARGS(r, pointer));
  REQUIRE(r, type->element == NONE || type->element == pointee, "%.*s does not point to %.*s",
          TYPE_ARGS(r, pointer), TYPE_ARGS(r, pointee));
}
