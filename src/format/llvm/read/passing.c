// The attributes that say how arguments and results are handed over.
#include "format/llvm/read/rows.h"

static TypeId read_pointee(Reader *r, TypeId pointer) {
  if (!accept(&r->in, '(')) return type_of(r, pointer)->element;
  TypeId type = ll_read_type(r);
  expect(&r->in, ')');
  return type;
}

const char *ll_read_passing(Reader *r, Passing *passing) {
  static const char *const foreign[] = {"inalloca", "preallocated", "swifterror",
                                        "swiftcc",  "swifttailcc",  "nest"};
  Scanner *in = &r->in;
  if (accept_word(in, "signext")) {
    passing->extension = EXTEND_SIGN;
  } else if (accept_word(in, "zeroext")) {
    passing->extension = EXTEND_ZERO;
  } else if (accept_word(in, "byval")) {
    passing->by_value = true;
    passing->pointee = read_pointee(r, passing->type);
  } else if (accept_word(in, "sret")) {
    passing->is_result = true;
    passing->pointee = read_pointee(r, passing->type);
  } else if (accept_word(in, "align")) {
    bool is_bracketed = accept(in, '(');
    uint64_t alignment = ll_scan_alignment(in);
    passing->alignment = (uint32_t)MIN(alignment, 1U << 31);
    if (is_bracketed) expect(in, ')');
  } else {
    const char *name = NULL;
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
      if (*in->at == *foreign[i] &&
          str_equal(str_between(in->at, name_end(in->at)), str_of(foreign[i])))
        name = foreign[i];
    ll_skip_atom(in);
    return name;
  }
  return NULL;
}

const char *ll_read_signature(Reader *r, Arena *arena, TypeId id, CallSignature *signature) {
  Scanner *in = &r->in;
  const Type *type = type_of(r, id);
  uint8_t extension = signature->result.extension;
  *signature = signature_plain(arena, type->element, type->fields, (uint32_t)type->count);
  signature->result.extension = extension;
  signature->is_variadic = is_variadic(type);
  const char *obstacle = NULL;
  expect(in, '(');
  for (uint32_t i = 0; i < signature->count; i++, accept(in, ','))
    while (*in->at != ',' && *in->at != ')') {
      const char *name = ll_read_passing(r, &signature->params[i]);
      if (name) obstacle = name;
    }
  accept_word(in, "...");
  expect(in, ')');
  return obstacle;
}

static void read_passing_before(Reader *r, Hole hole, Passing *passing) {
  Scanner *in = &r->in;
  while (offset_of(in, in->at) < hole.begin) ll_read_passing(r, passing);
  advance(in, in->text + hole.begin + hole.length);
}

void ll_describe_call(const Function *fn, Arena *scratch, const Inst *call,
                      CallSignature *signature) {
  if (!syntax_fits(fn, call)) return;
  const Template *template = syntax_template(call->syntax);
  if (template->hole_count != call->arg_count) return; // a pass has dropped arguments
  Reader r =
      reader_within(fn->module, scratch, fn->module->sources.at[0]->text.at + template->text.begin);
  Scanner start = r.in;
  ll_read_value_attributes(&r);
  ll_read_address_space(&r, 0);
  const Type *stated = type_of(&r, ll_read_type(&r));
  if (is_function_type(stated) && is_variadic(stated)) {
    signature->is_variadic = true;
    signature->fixed = (uint32_t)stated->count;
  }
  r.in = start;
  read_passing_before(&r, template->holes[0], &signature->result);
  expect(&r.in, '(');
  for (uint32_t i = 0; i < signature->count; i++)
    read_passing_before(&r, template->holes[i + 1], &signature->params[i]);
}

Str ll_opaque_words(const Function *fn, const Inst *inst) {
  Span text = syntax_template(inst->syntax)->text;
  return (Str){fn->module->sources.at[0]->text.at + text.begin, text.end - text.begin};
}
