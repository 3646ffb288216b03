#include "format/llvm/attributes.h"
#include "format/llvm/syntax.h"

#define TEXT(literal)                                                                              \
  { literal, sizeof(literal) - 1 }

const AttributeRow ll_attribute_rows[] = {
#define WORD(word, inlined, moved, meaning)                                                        \
  {TEXT(#word), meaning, false, RULE_##inlined, RULE_##moved, 0},
#define STRING(key, inlined, meaning) {TEXT(key), meaning, true, RULE_##inlined, RULE_KEPT, 0},
#define MEMORY(word, left) {TEXT(#word), 0, false, RULE_OWN, RULE_DROPPED, ACCESS_ALL & ~(left)},
#include "format/llvm/attributes.def"
    {TEXT("*"), ATTR_UNKNOWN | ATTR_NO_MERGE | ATTR_TAKES_NO_CODE, true, RULE_REFUSED, RULE_KEPT,
     0}};
const uint32_t ll_attribute_row_count = COUNT_OF(ll_attribute_rows);

static bool matches(Str pattern, Str name) {
  Str prefix = {pattern.at, pattern.length - 1};
  return prefix.at[prefix.length] == '*' ? str_starts_with(name, prefix) : str_equal(name, pattern);
}

bool ll_scan_attribute(Scanner *in, const KeywordTable *keywords, Attribute *attribute) {
  const char *begin = in->at;
  const AttributeRow *row = ll_attribute_rows;
  Str value = {begin, 0};
  if (*begin == '"') {
    Str key = ll_scan_string(in);
    if (accept(in, '=')) value = ll_scan_string(in);
    while (!row->is_string || !matches(row->name, key)) row++;
  } else {
    if (!is_letter(*begin)) return false;
    const Keyword *word = keyword_at(keywords, begin);
    if (word->kind != KEY_ATTRIBUTE) return false;
    row += word->value;
    advance(in, begin + word->length);
    bool has_number = accept(in, '=') || (row->meaning & ATTR_NUMBERED && *in->at != '(');
    const char *after = in->at;
    if (has_number)
      ll_scan_count(in);
    else if (*after == '(')
      ll_skip_group(in);
    if (in->at != after) value = str_between(after, in->last_end);
  }
  *attribute = (Attribute){row, str_between(begin, in->last_end), value};
  return true;
}

bool ll_find_attribute(Scanner *in, const KeywordTable *keywords, uint32_t end,
                       Attribute *attribute) {
  for (; offset_of(in, in->at) < end; ll_skip_unchecked(in)) {
    if (ll_scan_attribute(in, keywords, attribute)) return true;
    if (*in->at == '%') in->at++; // a type may be named like an attribute
  }
  return false;
}

bool ll_survives_move(const AttributeRow *row, const Inst *call, uint32_t position) {
  const InstSyntax *syntax = call->syntax;
  return row->moved == RULE_KEPT ||
         (row->meaning & ATTR_ALIGN && position && syntax->marks & MARK_NEEDS_ALIGN);
}

// The digits alone: a number has several spellings, such as `=8` and `(8)`.
static uint32_t number_in(Str text) {
  uint64_t number = 0;
  for (size_t i = 0; i < text.length; i++)
    if (is_digit(text.at[i])) number = MIN(number * 10 + (uint64_t)(text.at[i] - '0'), INT32_MAX);
  return (uint32_t)number;
}

// A string may be there only to say that it does not hold.
static bool is_switched_off(const Attribute *attribute) {
  return attribute->row->is_string && !(attribute->row->meaning & ATTR_UNKNOWN) &&
         (str_equal(attribute->value, STR("false")) || str_equal(attribute->value, STR("ieee")) ||
          str_equal(attribute->value, STR("ieee,ieee")));
}

void ll_add_attribute(Attributes *attributes, const Attribute *attribute) {
  const AttributeRow *row = attribute->row;
  if (!is_switched_off(attribute)) attributes->flags |= row->meaning;
  attributes->excluded |= row->excluded;
  uint32_t bit =
      row->inlined == RULE_BOTH || row->inlined == RULE_EITHER
          ? attribute_bit(row) * (!row->is_string || str_equal(attribute->value, STR("true")))
          : 0;
  switch (row->inlined) {
  case RULE_BOTH: attributes->both |= bit; break;
  case RULE_EITHER: attributes->either |= bit; break;
  case RULE_WIDEST: attributes->widest = number_in(attribute->value) + 1; break;
  case RULE_SAME: attributes->same += hash_mix(1, hash_str(attribute->text)); break;
  case RULE_EXACT: attributes->exact += hash_mix(1, hash_str(attribute->text)); break;
  case RULE_REFUSED: attributes->flags |= ATTR_NO_INLINE; break;
  default: break;
  }
}

// The copy that byval stands for is no part of what a function says of itself.
static Access access_of(const Attributes *attributes) {
  Access copying = attributes->flags & ATTR_BY_VALUE ? ACCESS_ARGUMENTS & ACCESS_READS : 0;
  return (ACCESS_ALL & ~attributes->excluded) | copying;
}

Effects ll_call_effects(const Attributes *attributes) {
  Meaning flags = attributes->flags;
  Access access = access_of(attributes);
  Effects effects = 0;
  if (access & ACCESS_READS) effects |= EFFECT_READS;
  if (access & ACCESS_WRITES)
    effects |= EFFECT_WRITES | EFFECT_FRESH | (flags & ATTR_NO_SYNC ? 0 : EFFECT_ORDERED);
  if (!(flags & ATTR_SPECULATABLE)) effects |= EFFECT_MAY_FAULT;
  if (!(flags & ATTR_WILL_RETURN) || flags & ATTR_NO_RETURN) effects |= EFFECT_MAY_STOP;
  if (!(flags & ATTR_NO_UNWIND)) effects |= EFFECT_MAY_UNWIND;
  if (flags & ATTR_CONVERGENT) effects |= EFFECT_CONVERGENT;
  if (flags & ATTR_NO_ALIAS) effects |= EFFECT_FRESH;
  if (flags & (ATTR_RETURNS_TWICE | ATTR_GETS_HOOKS)) effects |= EFFECTS_UNKNOWN;
  return effects;
}

// A lock touches only its own word, yet lets the stores of other threads be seen anywhere. What the
// library's functions do with errno and the heap is known, and is no such thing.
static bool may_synchronise(const Attributes *attributes) {
  return access_of(attributes) & ACCESS_WRITES &&
         !(attributes->flags & (ATTR_NO_SYNC | ATTR_SETS_ERRNO));
}

CallTraits ll_call_traits(const Attributes *attributes) {
  Meaning flags = attributes->flags;
  Access access =
      flags & ATTR_GETS_HOOKS || may_synchronise(attributes) ? ACCESS_ALL : access_of(attributes);
  CallTraits traits = 0;
  if (flags & ATTR_RETURNS_TWICE) traits |= CALL_RETURNS_TWICE | CALL_NO_INLINE;
  if (flags & (ATTR_NO_INLINE | ATTR_SPECIAL)) traits |= CALL_NO_INLINE;
  if (flags & ATTR_ALWAYS_INLINE) traits |= CALL_ALWAYS_INLINE;
  if (flags & ATTR_COLD) traits |= CALL_COLD;
  if (flags & ATTR_NO_RETURN) traits |= CALL_NO_RETURN;
  if (flags & ATTR_NO_DUPLICATE) traits |= CALL_NO_DUPLICATE;
  if (flags & ATTR_NO_MERGE) traits |= CALL_NO_MERGE;
  if (flags & ATTR_BY_VALUE) traits |= CALL_BY_VALUE;
  if (flags & (ATTR_COUNTS_ARGUMENTS | ATTR_SPECIAL)) traits |= CALL_FIXED_ARGUMENTS;
  if (flags & ATTR_UNKNOWN) traits |= CALL_FIXED_ARGUMENTS | CALL_NO_TAIL;
  if (flags & ATTR_NO_BUILTIN && !(flags & ATTR_BUILTIN)) traits |= CALL_NO_BUILTIN;
  if (flags & ATTR_NO_ALIAS) traits |= CALL_RETURNS_NEW_MEMORY;
  if (flags & ATTR_BEFORE_RETURN) traits |= CALL_MUST_TAIL;
  if (access && !(access & ~ACCESS_ARGUMENTS)) traits |= CALL_ARGUMENT_MEMORY_ONLY;
  if (access && !(access & ~ACCESS_HIDDEN)) traits |= CALL_HIDDEN_MEMORY_ONLY;
  if ((access & ACCESS_WRITES) == (ACCESS_ARGUMENTS & ACCESS_WRITES))
    traits |= CALL_WRITES_ARGUMENTS_ONLY;
  if (!(traits & CALLS_BY_ARGUMENTS) && favours_arguments(attributes))
    traits |= CALL_NEEDS_POINTERS;
  if (flags & ATTR_SETS_ERRNO) traits |= CALL_SETS_ERRNO;
  return traits;
}

BundleKind ll_bundle_kind(Str tag) {
#define BUNDLE(known, touches_memory)                                                              \
  if (str_equal(tag, STR(known))) return (touches_memory) ? BUNDLE_TOUCHES_MEMORY : BUNDLE_INERT;
#include "format/llvm/attributes.def"
  return BUNDLE_UNKNOWN;
}

const MetadataRow *ll_scan_metadata_kind(Scanner *in) {
  static const MetadataRow rows[] = {
#define METADATA(kind, inlined, merged, moved, meaning)                                            \
  {TEXT(kind), RULE_##inlined, RULE_##merged, RULE_##moved, meaning},
#include "format/llvm/attributes.def"
      {TEXT(""), RULE_DROPPED, RULE_DROPPED, RULE_DROPPED, 0}};
  // Nearly all are one of the first two.
  if (accept_word(in, "!dbg")) return &rows[0];
  if (accept_word(in, "!tbaa")) return &rows[1];
  const char *begin = in->at + 1;
  ll_skip_atom(in);
  const MetadataRow *row = rows;
  while (row->kind.length && !str_equal(row->kind, str_between(begin, in->last_end))) row++;
  return row;
}

bool ll_is_inert_on_symbol(Str kind) {
#define SYMBOL_NOTE(known)                                                                         \
  if (str_equal(kind, STR(known))) return true;
#include "format/llvm/attributes.def"
  return false;
}

LoopProperty ll_loop_property(Str name) {
#define LOOP(pattern, property)                                                                    \
  if (matches(STR(pattern), name)) return property;
#include "format/llvm/attributes.def"
  return LOOP_KEEP_SHAPE;
}
