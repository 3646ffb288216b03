#include "format/llvm/read/locals.h"
#include "format/llvm/read/operands.h"

NameId ll_local_name(Reader *r, Identifier name) {
  r->last_number = name.number;
  if (name.number >= r->direct_numbers)
    return local_by_text(r, name.number == NONE ? name
                                                : ll_long_number(&r->in, identifier_text(name)));
  if (name.number >= r->numbered.count) {
    uint32_t known = r->numbered.count, count = MIN(name.number * 2 + 32, r->direct_numbers);
    vec_reserve(r->lasting, &r->numbered, count);
    memset(r->numbered.at + known, 0xff, (count - known) * sizeof *r->numbered.at);
    r->numbered.count = count;
  }
  return local_by_number(r, name);
}

NameId ll_scan_local(Reader *r) {
  const char *at = r->in.at + 1;
  NameId name = pass_local(r, &at);
  if (UNLIKELY(name == NONE)) return ll_local_name(r, ll_scan_quoted_name(&r->in, at));
  advance(&r->in, at);
  return name;
}

ValueId ll_use_ahead(Reader *r, NameId name, TypeId type, Str text) {
  uint32_t *meaning = &r->meanings.at[name];
  if (*meaning == NONE) return *meaning = value_new_variable(r->fn, type, name);
  if (*meaning & LOCAL_LABEL)
    ll_invalid(&r->in, text.at, "%.*s is a label, not a value", STR_ARGS(text));
  if (is_missing_type(r, value_at(r->fn, *meaning)->type)) {
    value_at(r->fn, *meaning)->type = type;
    return *meaning;
  }
  ll_invalid(&r->in, text.at, "%.*s has the type %.*s, not %.*s", STR_ARGS(text),
             TYPE_ARGS(r, value_at(r->fn, *meaning)->type), TYPE_ARGS(r, type));
}
