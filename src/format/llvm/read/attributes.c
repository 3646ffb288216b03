#include "format/llvm/read/reader.h"

// There are dozens, and each target adds its own.
static bool is_calling_convention(Str word) {
  static const char *const prefixes[] = {"aarch64_", "amdgpu_", "ptx_", "riscv_", "spir_", "hhvm_"};
  if (word.length < 3) return false;
  if (memcmp(word.at + word.length - 2, "cc", 2) == 0) return true;
  if (str_starts_with(word, STR("cc")) && is_digit(word.at[2])) return true;
  for (size_t i = 0; i < COUNT_OF(prefixes); i++)
    if (str_starts_with(word, str_of(prefixes[i]))) return true;
  return false;
}

static void skip_arguments(Scanner *in) {
  if (*in->at == '(') ll_skip_group(in);
}

static void read_string_attribute(Scanner *in, Attributes *attributes) {
  Str key = ll_scan_string(in), value = accept(in, '=') ? ll_scan_string(in) : STR("");
  if (str_equal(key, STR("coroutine.presplit"))) attributes->flags |= ATTR_UNTOUCHABLE;
  if (str_starts_with(key, STR("denormal-fp-math")) && !str_equal(value, STR("ieee,ieee")))
    attributes->flags |= ATTR_STRICT_FLOAT;
  bool harmless = str_equal(key, STR("frame-pointer")) ||
                  (str_equal(key, STR("min-legal-vector-width")) && str_equal(value, STR("0")));
  if (!harmless)
    attributes->inline_class += (uint32_t)hash_mix((uint64_t)hash_str(key) << 32, hash_str(value));
}

static uint32_t read_captures(Scanner *in) {
  Scanner inside = *in;
  skip_arguments(in);
  return accept(&inside, '(') && accept_word(&inside, "none") && *inside.at == ')' ? ATTR_NO_CAPTURE
                                                                                   : 0;
}

static uint32_t read_alignment_attribute(Scanner *in) {
  bool is_bracketed = accept(in, '(');
  uint64_t alignment = ll_scan_alignment(in);
  if (is_bracketed) expect(in, ')');
  return (uint32_t)MIN(alignment, 1U << 31);
}

// Those of nearly every argument, and of a C++ reference, in the order that LLVM writes them.
HOT uint32_t accept_common_attributes(Reader *r) {
  Scanner *in = &r->in;
  uint32_t flags = accept_word(in, "noundef") ? ATTR_PROMISE : 0;
  if (!accept_word(in, "nonnull")) return flags;
  if (accept_word(in, "align")) {
    r->last_alignment = read_alignment_attribute(in);
    flags |= ATTR_ALIGN;
  }
  if (accept_word(in, "dereferenceable")) {
    expect(in, '(');
    ll_scan_count(in);
    expect(in, ')');
  }
  return flags | ATTR_PROMISE | ATTR_NOT_NULL;
}

uint32_t ll_read_value_attributes(Reader *r) {
  Scanner *in = &r->in;
  for (uint32_t flags = 0;;) {
    flags |= accept_common_attributes(r);
    if (*in->at == '"') {
      read_string_attribute(in, &(Attributes){0});
      continue;
    }
    if (!may_be_flag(in->at)) return flags;
    const Keyword *word = peek_keyword(r);
    if (word->kind == KEY_NONE && is_calling_convention(str_between(in->at, name_end(in->at)))) {
      ll_skip_atom(in);
      skip_arguments(in);
      continue;
    }
    if (word->kind < KEY_ATTRIBUTE) return flags;
    take_keyword(r, word);
    if (word->kind == KEY_MEMORY) continue;
    flags |= word->value;
    if (word->value == ATTR_CAPTURES)
      flags |= read_captures(in);
    else if (word->value == ATTR_ALIGN)
      r->last_alignment = read_alignment_attribute(in);
    else if (word->kind == KEY_NUMBERED)
      ll_scan_count(in);
    else
      skip_arguments(in);
  }
}

static Access read_access(Scanner *in) {
  if (accept_word(in, "none")) return 0;
  if (accept_word(in, "read")) return ACCESS_READS;
  if (accept_word(in, "write")) return ACCESS_WRITES;
  if (!accept_word(in, "readwrite")) ll_expected(in, "none, read, write or readwrite");
  return ACCESS_ALL;
}

static Access read_memory(Scanner *in) {
  Access access = 0, elsewhere = 0;
  expect(in, '(');
  do {
    Str place = str_between(in->at, name_end(in->at));
    const char *after = skip_space(in, place.at + place.length);
    if (*after != ':') {
      access = read_access(in);
      continue;
    }
    advance(in, after + 1);
    Access stated = read_access(in);
    Access part = str_equal(place, STR("argmem"))            ? ACCESS_ARGUMENTS
                  : str_equal(place, STR("inaccessiblemem")) ? ACCESS_HIDDEN
                                                             : 0;
    access = (access & ~part) | (stated & part);
    if (!part) elsewhere |= stated & (ACCESS_OTHER | ACCESS_HIDDEN); // errno, or a target's own
  } while (accept(in, ','));
  expect(in, ')');
  return access | elsewhere;
}

static void read_group_reference(Reader *r, Attributes *attributes) {
  const Outline *outline = r->outline;
  uint32_t group = interner_find(&outline->group_names, identifier_text(scan_identifier(&r->in)));
  if (group != NONE) attributes_merge(attributes, outline->groups.at[group]);
}

void ll_read_function_attributes(Reader *r, Attributes *attributes) {
  for (Scanner *in = &r->in;;) {
    const char *at = in->at;
    if (*at == '#' && is_digit(at[1])) {
      read_group_reference(r, attributes);
      continue;
    }
    if (*at == '"') {
      read_string_attribute(in, attributes);
      continue;
    }
    if (!is_letter(*at)) return;
    const Keyword *word = peek_keyword(r);
    if (word->kind < KEY_ATTRIBUTE) return;
    take_keyword(r, word);
    if (word->kind == KEY_MEMORY) {
      attributes->excluded |= ACCESS_ALL & ~word->value;
      continue;
    }
    attributes->flags |= word->value;
    if (word->value == ATTR_MEMORY)
      attributes->excluded |= ACCESS_ALL & ~read_memory(in);
    else if (accept(in, '=') || (word->kind == KEY_NUMBERED && *in->at != '('))
      ll_scan_count(in);
    else
      skip_arguments(in);
    if (word->value & ATTR_CLASS)
      attributes->inline_class += hash_str(str_between(at, in->last_end));
  }
}

Attributes ll_read_attribute_group(Reader *r) {
  Attributes attributes = {0};
  expect(&r->in, '{');
  ll_read_function_attributes(r, &attributes);
  if (!accept(&r->in, '}')) ll_expected(&r->in, "an attribute");
  return attributes;
}

Effects ll_call_effects(Attributes attributes) {
  uint32_t flags = attributes.flags;
  Access access = ACCESS_ALL & ~attributes.excluded;
  Effects effects = 0;
  if (access & ACCESS_READS) effects |= EFFECT_READS;
  if (access & ACCESS_WRITES)
    effects |= EFFECT_WRITES | EFFECT_FRESH | (flags & ATTR_NO_SYNC ? 0 : EFFECT_ORDERED);
  if (!(flags & ATTR_SPECULATABLE)) effects |= EFFECT_MAY_FAULT;
  if (!(flags & ATTR_WILL_RETURN) || flags & ATTR_NO_RETURN) effects |= EFFECT_MAY_STOP;
  if (!(flags & ATTR_NO_UNWIND)) effects |= EFFECT_MAY_UNWIND;
  if (flags & ATTR_CONVERGENT) effects |= EFFECT_CONVERGENT;
  if (flags & ATTR_NO_ALIAS) effects |= EFFECT_FRESH;
  if (flags & ATTR_RETURNS_TWICE) effects |= EFFECTS_UNKNOWN;
  return effects;
}

CallTraits ll_call_traits(Attributes attributes) {
  uint32_t flags = attributes.flags;
  Access access = ACCESS_ALL & ~attributes.excluded;
  CallTraits traits = 0;
  if (flags & ATTR_RETURNS_TWICE) traits |= CALL_RETURNS_TWICE | CALL_NO_INLINE;
  if (flags & (ATTR_NO_INLINE | ATTR_SPECIAL)) traits |= CALL_NO_INLINE;
  if (flags & ATTR_NO_DUPLICATE) traits |= CALL_NO_DUPLICATE;
  if (flags & ATTR_NO_ALIAS) traits |= CALL_RETURNS_NEW_MEMORY;
  if (flags & ATTR_BEFORE_RETURN) traits |= CALL_MUST_TAIL;
  if (access && !(access & ~ACCESS_ARGUMENTS)) traits |= CALL_ARGUMENT_MEMORY_ONLY;
  if (access && !(access & ~ACCESS_HIDDEN)) traits |= CALL_HIDDEN_MEMORY_ONLY;
  return traits;
}
