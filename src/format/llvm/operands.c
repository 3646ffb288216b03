#include "format/llvm/operands.h"

typedef struct {
  const Function *fn;
  Identifier name;
} LocalKey;

static bool local_matches(const void *key, uint32_t local) {
  const LocalKey *wanted = key;
  const Function *fn = wanted->fn;
  NameId name =
      local & LOCAL_LABEL ? block_at(fn, local & ~LOCAL_LABEL)->name : value_at(fn, local)->name;
  return fn->names.at[name].flags == wanted->name.flags &&
         str_equal(name_text(fn, name), identifier_text(wanted->name));
}

uint32_t *ll_find_local(Reader *r, Identifier name) {
  if (name.number < r->direct_numbers) {
    uint32_t known = r->numbered.count, count = MIN(name.number * 2 + 32, r->direct_numbers);
    vec_reserve(r->lasting, &r->numbered, count);
    memset(r->numbered.at + known, 0xff, (count - known) * sizeof *r->numbered.at);
    r->numbered.count = count;
    return &r->numbered.at[name.number];
  }
  if (name.number != NONE) name = ll_long_number(&r->in, identifier_text(name));
  if (!r->named.capacity) hash_reserve(r->scratch, &r->named, r->line_count / 2);
  return hash_entry(r->scratch, &r->named, hash_str(identifier_text(name)), local_matches,
                    &(LocalKey){r->fn, name});
}

ValueId ll_use_ahead(Reader *r, uint32_t *slot, Identifier name, TypeId type, const char *at) {
  Str text = str_between(at, r->in.last_end);
  if (*slot == NONE) return *slot = value_new_variable(r->fn, type, add_name(r, name));
  if (*slot & LOCAL_LABEL) ll_invalid(&r->in, at, "%.*s is a label, not a value", STR_ARGS(text));
  ll_invalid(&r->in, at, "%.*s has the type %.*s, not %.*s", STR_ARGS(text),
             TYPE_ARGS(r, value_at(r->fn, *slot)->type), TYPE_ARGS(r, type));
}

void ll_read_operand(Reader *r, TypeId type) {
  ValueId value = *r->in.at == '%' ? read_local(r, type) : ll_read_constant(r, type);
  add_operand(r, value);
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
