#include "format/llvm/read/annotations.h"
#include "format/llvm/metadata.h"
#include "format/llvm/read/reader.h"

// Such as `-5` or `true`, as the bits of a 64-bit integer.
static bool accept_integer(Scanner *in, uint64_t *bits) {
  *bits = at_word(in, "true");
  if (accept_word(in, "true") || accept_word(in, "false")) return true;
  bool is_negative = *in->at == '-';
  const char *digit = in->at + is_negative;
  if (!is_digit(*digit)) return false;
  while (is_digit(*digit)) *bits = *bits * 10 + (uint64_t)(*digit++ - '0');
  if (is_negative) *bits = -*bits;
  advance(in, digit);
  return true;
}

static bool accept_typed_integer(Scanner *in, uint64_t *bits) {
  if (*in->at != 'i') return false;
  ll_skip_unchecked(in);
  return accept_integer(in, bits);
}

static void add_range(Promises *promises, const Type *type, uint64_t low, uint64_t high) {
  if (type->kind != KIND_INTEGER || type->bits > 64) return;
  promises->low = low_bits(low, type->bits);
  promises->high = low_bits(high, type->bits);
}

// Takes in the attributes that stand here, up to `end`, among words of other kinds.
static void add_attributes(Promises *promises, const Type *type, Scanner in, const char *end) {
  const KeywordTable *keywords = ((const ModuleSyntax *)in.module->syntax)->keywords;
  for (Attribute attribute; in.at < end && !strchr("@%,)", *in.at);) {
    if (!ll_scan_attribute(&in, keywords, &attribute)) {
      ll_skip_atom(&in);
      continue;
    }
    Meaning meaning = attribute.row->meaning;
    promises->not_null |= (meaning & ATTR_NOT_NULL) != 0;
    promises->well_defined |= (meaning & (ATTR_WELL_DEFINED | ATTR_DEREFERENCEABLE)) != 0;
    Scanner value = in;
    value.at = attribute.value.at;
    accept(&value, '(');
    uint64_t first, second;
    if (meaning & ATTR_DEREFERENCEABLE && accept_integer(&value, &first))
      promises->dereferenceable = MAX(promises->dereferenceable, first);
    if (meaning & ATTR_ALIGN && accept_integer(&value, &first))
      promises->alignment = (uint32_t)MIN(first, 1U << 31);
    if (meaning & ATTR_RANGE && accept_typed_integer(&value, &first) && accept(&value, ',') &&
        accept_integer(&value, &second))
      add_range(promises, type, first, second);
  }
}

static void add_of_parameter(Promises *promises, const Function *fn, const Value *parameter) {
  enum { MOST_PARAMETERS = 64 }; // each search starts from the first
  uint32_t position = original_position(fn, parameter->position);
  if (position >= MOST_PARAMETERS) return;
  Scanner in = ll_scanner(fn->module, NULL, entity_of(fn)->parameters + 1);
  for (uint32_t commas = 0; commas < position; ll_skip_atom(&in)) commas += *in.at == ',';
  ll_skip_type(&in);
  add_attributes(promises, function_type_at(fn, parameter->type), in, in.end);
}

// The first and the last of the integers that an attached node lists.
static bool find_integers(const Function *fn, const Inst *inst, const char *kind, uint64_t *first,
                          uint64_t *last) {
  Scanner in = {.module = fn->module}, item;
  if (!ll_find_attachment(&in, inst->syntax, kind) || !ll_follow_node(&in)) return false;
  NodeItems items = ll_node_items(in);
  uint32_t count = 0;
  for (uint32_t end; ll_next_item(&items, &item, &end); count++) {
    if (!accept_typed_integer(&item, last)) return false;
    if (!count) *first = *last;
  }
  return count == 1 || count == 2;
}

static void add_attachments(Promises *promises, const Function *fn, const Inst *inst) {
  Scanner in = {.module = fn->module};
  uint64_t first, last;
  promises->not_null |= ll_find_attachment(&in, inst->syntax, "!nonnull");
  promises->well_defined |= ll_find_attachment(&in, inst->syntax, "!noundef");
  if (find_integers(fn, inst, "!range", &first, &last))
    add_range(promises, value_type(fn, inst->dest), first, last);
  if (find_integers(fn, inst, "!dereferenceable", &first, &last)) promises->dereferenceable = first;
  if (find_integers(fn, inst, "!align", &first, &last))
    promises->alignment = (uint32_t)MIN(first, 1U << 31);
}

static void add_of_result(Promises *promises, const Function *fn, const Inst *inst) {
  const InstSyntax *syntax = inst->syntax;
  if (inst->flags & FLAGS_DISPLACED || !syntax_fits(fn, inst)) return;
  if (syntax->marks & MARK_PROMISES) add_attachments(promises, fn, inst);
  if (!inst_is_call(inst)) return;
  const Template *template = syntax_template(syntax);
  Scanner in = ll_scanner(fn->module, NULL, template->text.begin);
  add_attributes(promises, value_type(fn, inst->dest), in, in.text + template->holes[0].begin);
}

Promises ll_promises_of(const Function *fn, ValueId id) {
  Promises promises = {0};
  const Value *value = value_at(fn, id);
  const Inst *def = value_def(fn, id);
  if (value->kind == VALUE_PARAMETER && fn->syntax) add_of_parameter(&promises, fn, value);
  if (def && def->syntax && (def->op == OP_LOAD || inst_is_call(def)))
    add_of_result(&promises, fn, def);
  return promises;
}

static void add_loop_property(LoopHints *hints, Scanner node) {
  NodeItems items = ll_node_items(node);
  Scanner item;
  uint32_t end;
  // The others are the loop's locations.
  if (items.open != '{' || !ll_next_item(&items, &item, &end) || memcmp(item.at, "!\"", 2) != 0)
    return;
  item.at++;
  uint64_t count = 0;
  switch (ll_loop_property(ll_scan_string(&item))) {
  case LOOP_KEEP_SHAPE: hints->keep_shape = true; break;
  case LOOP_NOTHING: break;
  case LOOP_MUST_PROGRESS: hints->must_progress = true; break;
  case LOOP_NO_UNROLL: hints->no_unroll = true; break;
  case LOOP_NO_RUNTIME_UNROLL: hints->no_runtime_unroll = true; break;
  case LOOP_UNROLL: hints->unroll = true; break;
  case LOOP_UNROLL_FULLY: hints->unroll_fully = true; break;
  case LOOP_UNROLL_COUNT:
    if (ll_next_item(&items, &item, &end) && accept_typed_integer(&item, &count))
      hints->unroll_count = (uint32_t)MIN(count, INT32_MAX);
    hints->no_unroll |= count == 1;
  }
}

LoopHints ll_loop_hints(const Function *fn, const Inst *latch) {
  LoopHints hints = {0};
  Scanner in = {.module = fn->module}, item;
  if (!latch->syntax || !keeps_loop_notes(latch) ||
      !ll_find_attachment(&in, latch->syntax, "!llvm.loop") || !ll_follow_node(&in))
    return hints;
  NodeItems items = ll_node_items(in);
  for (uint32_t end; ll_next_item(&items, &item, &end);)
    if (ll_follow_node(&item)) add_loop_property(&hints, item);
  return hints;
}
