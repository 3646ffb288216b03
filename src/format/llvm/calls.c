#include "format/llvm/calls.h"
#include "format/llvm/read/reader.h"
#include "format/llvm/write/inlined.h"

// A function that was built, and not read, has none.
static const Attributes *attributes_of(const Function *fn) {
  static const Attributes none = {0};
  return fn->syntax ? &entity_of(fn)->attributes : &none;
}

static bool has_locations(const Function *fn) {
  return fn->syntax ? entity_of(fn)->has_locations : ll_has_lines(fn);
}

const char *ll_inline_objection(const Function *caller, const Inst *call, const Function *callee) {
  const Attributes *outer = attributes_of(caller), *inner = attributes_of(callee);
  // A call through a pointer may have been written for any signature.
  if (!(call->detail & CALL_BY_VALUE) != !callee->by_value)
    return "the call does not fit its signature";
  if ((outer->flags | inner->flags) & ATTR_UNKNOWN) return "an attribute is not understood";
  if (inner->flags & ATTR_GETS_HOOKS) return "it has yet to be instrumented";
  if (caller->personality.length && callee->personality.length &&
      !str_equal(caller->personality, callee->personality))
    return "the two have different personalities";
  if (!caller->syntax != !callee->syntax && (has_locations(caller) || has_locations(callee)))
    return "one was read and the other built, and their debug information does not mix";
  bool is_forced = call->detail & CALL_ALWAYS_INLINE || callee->flags & FUNCTION_ALWAYS_INLINE;
  if (outer->exact != inner->exact || (outer->same != inner->same && !is_forced))
    return "the two are compiled differently";
  Meaning canary = outer->flags & ATTR_CANARY(3);
  if (canary && canary < (inner->flags & ATTR_CANARY(3))) return "its stack is better protected";
  return NULL;
}

void ll_merge_attributes(Function *caller, const Function *callee) {
  if (!caller->personality.length) caller->personality = callee->personality;
  caller->flags |=
      callee->flags & (FUNCTION_NULL_IS_VALID | FUNCTION_STRICT_FLOAT | FUNCTION_NO_TABLES);
  caller->flags &= callee->flags | ~(uint32_t)FUNCTION_MUST_PROGRESS;
  if (!caller->syntax) return;
  Inherited *outer = &entity_of(caller)->inherited;
  Inherited inner = callee->syntax ? entity_of(callee)->inherited : (Inherited){0};
  outer->both &= inner.both;
  outer->either |= inner.either;
  outer->widest = outer->widest && inner.widest ? MAX(outer->widest, inner.widest) : 0;
}

void ll_note_copied(Function *caller, Arena *lasting, Arena *scratch, InstId call, InstId first) {
  ll_note_inlined(caller, lasting, scratch, call, first);
  if (!caller->syntax) places_note_inlined(caller, scratch, call, first);
  const Function *callee = inst_callee(caller, inst_at(caller, call))->body;
  if (!callee->syntax || !entity_of(callee)->has_local_notes) return;
  for (InstId id = first; id < caller->insts.count; id++) {
    Inst *inst = inst_at(caller, id);
    const InstSyntax *syntax = inst->syntax;
    if (syntax && (syntax->marks & (MARK_LOCAL_NOTES | MARK_FOREIGN)) == MARK_LOCAL_NOTES)
      own_syntax(lasting, inst)->marks |= MARK_FOREIGN;
  }
}

// A hash of the attributes that it would still have after a move.
static uint64_t lasting_attributes(const Function *fn, const Inst *call) {
  if (!syntax_fits(fn, call)) return 0;
  const KeywordTable *keywords = ((const ModuleSyntax *)fn->module->syntax)->keywords;
  const Template *template = syntax_template(call->syntax);
  uint32_t at = template->text.begin, position = 0;
  uint64_t hash = 0;
  for (const Hole *hole = template->holes; hole != template->holes + template->hole_count; hole++) {
    Scanner in = ll_scanner(fn->module, NULL, at);
    at = hole->begin + hole->length;
    if (hole->is_dropped) continue;
    for (Attribute attribute; ll_find_attribute(&in, keywords, hole->begin, &attribute);)
      if (ll_survives_move(attribute.row, call, position))
        hash += hash_mix(position + 1, hash_str(attribute.text));
    position++;
  }
  // Those of the call as a whole are mostly in a group, which cannot be sifted.
  Str rest = {fn->module->sources.at[0]->text.at + at, template->text.end - at};
  return str_equal(rest, STR(")")) ? hash : hash + hash_str(rest);
}

bool ll_calls_say_the_same(const Function *fn, const Inst *one, const Inst *other) {
  return lasting_attributes(fn, one) == lasting_attributes(fn, other);
}

void ll_drop_arguments(Function *fn, Arena *lasting, InstId call, uint64_t dropped) {
  Inst *inst = inst_at(fn, call);
  assert(!(inst->detail & CALL_FIXED_ARGUMENTS));
  InstSyntax *syntax = syntax_fits(fn, inst) ? own_syntax(lasting, inst) : NULL;
  Hole *hole = syntax ? ((Template *)(syntax + 1))->holes : NULL;
  uint32_t kept = 1;
  for (uint32_t i = 1; i < inst->arg_count; i++) {
    bool goes = i <= 64 && dropped >> (i - 1) & 1;
    if (!goes) inst_args(inst)[kept++] = inst_arg(inst, i);
    if (!hole) continue;
    do hole++;
    while (hole->is_dropped);
    hole->is_dropped = goes;
  }
  inst->arg_count = kept;
  if (syntax) syntax->shape = inst_shape(fn, inst);
}
