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

static Scanner scanner_at(const Reader *r, Str text) {
  Scanner in = r->in;
  in.at = text.at;
  return in;
}

static bool captures_nothing(Scanner in) {
  return accept(&in, '(') && accept_word(&in, "none") && *in.at == ')';
}

static uint32_t read_alignment_attribute(Scanner *in) {
  bool is_bracketed = accept(in, '(');
  uint64_t alignment = ll_scan_alignment(in);
  if (is_bracketed) expect(in, ')');
  return (uint32_t)MIN(alignment, 1U << 31);
}

// Those of nearly every argument, and of a C++ reference, in the order that LLVM writes them.
HOT Meaning accept_common_attributes(Reader *r) {
  Scanner *in = &r->in;
  Meaning flags = accept_word(in, "noundef") ? ATTR_WELL_DEFINED : 0;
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
  return flags | ATTR_NOT_NULL;
}

static Meaning value_meaning(Reader *r, const Attribute *attribute) {
  const AttributeRow *row = attribute->row;
  Meaning flags = row->meaning | (row->inlined == RULE_REFUSED ? ATTR_NO_INLINE : 0);
  Scanner value = scanner_at(r, attribute->value);
  if (flags & ATTR_CAPTURES && captures_nothing(value)) flags |= ATTR_NO_CAPTURE;
  if (flags & ATTR_ALIGN) r->last_alignment = read_alignment_attribute(&value);
  if (flags & ATTR_BY_VALUE) r->last_copied = attribute->value;
  if ((row->excluded & ACCESS_WRITES) == ACCESS_WRITES) flags |= ATTR_NOT_WRITTEN;
  return flags;
}

Meaning ll_read_value_attributes(Reader *r) {
  Scanner *in = &r->in;
  for (Meaning flags = 0;;) {
    flags |= accept_common_attributes(r);
    if (*in->at != '"' && !may_be_flag(in->at)) return flags;
    Attribute attribute;
    if (ll_scan_attribute(in, r->keywords, &attribute)) {
      flags |= value_meaning(r, &attribute);
      continue;
    }
    if (!is_calling_convention(str_between(in->at, name_end(in->at)))) return flags;
    ll_skip_atom(in);
    if (*in->at == '(') ll_skip_group(in);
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

const AttributeGroup *ll_scan_group_reference(Scanner *in, const Outline *outline) {
  static const AttributeGroup undefined = {0};
  if (*in->at != '#' || !is_digit(in->at[1])) return NULL;
  uint32_t group = interner_find(&outline->group_names, identifier_text(scan_identifier(in)));
  return group != NONE ? &outline->groups.at[group] : &undefined;
}

void ll_read_function_attributes(Reader *r, Attributes *attributes) {
  for (Attribute attribute;;) {
    const AttributeGroup *group = ll_scan_group_reference(&r->in, r->outline);
    if (group) {
      attributes_merge(attributes, &group->attributes);
      continue;
    }
    if (!ll_scan_attribute(&r->in, r->keywords, &attribute)) return;
    ll_add_attribute(attributes, &attribute);
    if (!(attribute.row->meaning & ATTR_MEMORY)) continue;
    Scanner list = scanner_at(r, attribute.value);
    attributes->excluded |= ACCESS_ALL & ~read_memory(&list);
  }
}

void ll_read_attribute_group(Reader *r, AttributeGroup *group) {
  expect(&r->in, '{');
  vec_push(r->outline->arena, &group->lists, offset_of(&r->in, r->in.at));
  ll_read_function_attributes(r, &group->attributes);
  if (!accept(&r->in, '}')) ll_expected(&r->in, "an attribute");
}
