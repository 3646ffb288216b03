// The names of a function's values and labels. Most of a body is these, so the usual ways are
// inline.
#ifndef FORMAT_LLVM_READ_LOCALS_H
#define FORMAT_LLVM_READ_LOCALS_H

#include "format/llvm/read/reader.h"

// Finds or adds the name of a value or label, and sets `last_number`.
NameId ll_local_name(Reader *r, Identifier name);
// The same, for the one whose `%` the scanner is at.
NameId ll_scan_local(Reader *r);
// For a use, spelled `text`, that is not of a known value of this type.
ValueId ll_use_ahead(Reader *r, NameId name, TypeId type, Str text);

typedef struct {
  const Function *fn;
  Identifier name;
} LocalKey;

// Names can be read in whole vectors: those that are not in the source have padding too.
HOT bool local_matches(const void *key, uint32_t id) {
  const LocalKey *wanted = key;
  const Name *known = &wanted->fn->names.at[id];
  size_t length = wanted->name.length;
  if (known->length != length || known->flags != wanted->name.flags) return false;
  if (UNLIKELY(length > LANES)) return memcmp(known->text, wanted->name.at, length) == 0;
  unsigned same = bytes_mask(bytes_at(known->text) == bytes_at(wanted->name.at));
  return (size_t)__builtin_ctz(~same) >= length;
}

HOT uint32_t local_hash(Identifier name) {
  if (UNLIKELY(name.length > LANES)) return hash_str(identifier_text(name));
  uint64_t head = word_at_part(name.at, name.length, 0),
           tail = word_at_part(name.at, name.length, 1);
  return (uint32_t)hash_mix(head * 31, tail);
}

// Literals have names too, so `meanings` has gaps.
HOT NameId add_local(Reader *r, Identifier name) {
  NameId id = name_add(r->fn, identifier_text(name), name.flags);
  vec_reserve(r->lasting, &r->meanings, (size_t)id + 1);
  r->meanings.at[id] = NONE;
  return id;
}

HOT NameId local_by_text(Reader *r, Identifier name) {
  NameId *id =
      hash_entry(r->scratch, &r->named, local_hash(name), local_matches, &(LocalKey){r->fn, name});
  if (*id == NONE) *id = add_local(r, name);
  return *id;
}

HOT NameId local_by_number(Reader *r, Identifier name) {
  NameId *id = &r->numbered.at[name.number];
  if (*id == NONE) *id = add_local(r, name);
  return *id;
}

// As ll_local_name, for the name that starts at `*at`, which moves to its end. NONE, without
// moving, if it has quotes.
HOT NameId pass_local(Reader *r, const char **at) {
  const char *begin = *at;
  if (is_digit(*begin)) {
    Identifier name = scan_number_at(&r->in, begin, at);
    r->last_number = name.number;
    return LIKELY(name.number < r->numbered.count) ? local_by_number(r, name)
                                                   : ll_local_name(r, name);
  }
  *at = name_end(begin);
  if (UNLIKELY(*at == begin)) return NONE;
  r->last_number = NONE;
  return local_by_text(r, (Identifier){begin, NONE, (uint32_t)(*at - begin), 0});
}

// The same, but it may say NONE of any name, and does of one that is new. What it finds is a name,
// so it need not check the bytes.
HOT NameId pass_known_local(Reader *r, const char **at) {
  const char *begin = *at;
  if (is_digit(*begin)) {
    uint32_t number = scan_number_at(&r->in, begin, at).number;
    return LIKELY(number < r->numbered.count) ? r->numbered.at[number] : NONE;
  }
  *at = begin + __builtin_ctz(bytes_mask(bytes_at(begin) < '-') | 1U << LANES);
  if (UNLIKELY(is_name_char(**at))) *at = name_end(*at);
  Identifier name = {begin, NONE, (uint32_t)(*at - begin), 0};
  return hash_find(&r->named, local_hash(name), local_matches, &(LocalKey){r->fn, name});
}

// The value that the instruction being read means by `text`, which spells `name` with its sigil.
HOT ValueId use_local(Reader *r, NameId name, TypeId type, Str text) {
  ValueId id = r->meanings.at[name];
  if (UNLIKELY(id & LOCAL_LABEL || value_at(r->fn, id)->type != type))
    id = ll_use_ahead(r, name, type, text);
  const Value *value = value_at(r->fn, id);
  InstId user = r->fn->insts.count;
  bool near = (value->def - r->block_start < user - r->block_start) | (value->def < r->entry_end) |
              (value->kind == VALUE_PARAMETER);
  if (UNLIKELY(!near))
    vec_push(r->lasting, &r->far_uses, (FarUse){id, user, offset_of(&r->in, text.at)});
  return id;
}

#endif
