// A function's parameters, labels and statements.
#include "format/llvm/read/operands.h"
#include "ir/cfg.h"

// The name of something that has none in the text.
static NameId count_out_name(Reader *r) {
  Out digits = out_to_memory(r->scratch);
  out_u64(&digits, r->next_number);
  Str text = out_text(&digits);
  char *padded = memcpy(NEW_ZEROED(&r->fn->arena, char, LANES), text.at, text.length);
  return ll_local_name(r, (Identifier){padded, r->next_number++, text.length, NAME_NUMBERED});
}

// For the name just scanned, which is being defined.
HOT void take_number(Reader *r, const char *at) {
  if (r->last_number == NONE) return;
  if (UNLIKELY(r->last_number < r->next_number))
    ll_invalid(&r->in, at, "numbers must go up: this must be %%%u or more", r->next_number);
  r->next_number = r->last_number + 1;
}

// From its `%`.
static NameId scan_new_name(Reader *r) {
  const char *at = r->in.at;
  if (UNLIKELY(at[1] == '"' && at[2] == '"')) {
    advance(&r->in, at + 3);
    return count_out_name(r);
  }
  NameId name = ll_scan_local(r);
  take_number(r, at);
  return name;
}

// With the `=` after it. NONE if no `%` comes next.
HOT NameId scan_result_name(Reader *r) {
  Scanner *in = &r->in;
  const char *at = in->at + 1;
  if (*in->at != '%') return NONE;
  NameId name = pass_local(r, &at);
  if (LIKELY(name != NONE && memcmp(at, " = ", 3) == 0)) {
    take_number(r, in->at);
    advance(in, at + 2);
    return name;
  }
  name = scan_new_name(r);
  expect(in, '=');
  return name;
}

static _Noreturn void refuse_redefinition(Reader *r, NameId name, const char *at) {
  ll_invalid(&r->in, at, "%%%.*s is defined twice", STR_ARGS(name_text(r->fn, name)));
}

// For the parameter whose attributes have just been read.
static void note_by_value(Reader *r, uint64_t count, Meaning flags) {
  Function *fn = r->fn;
  if (!fn->by_value) {
    fn->by_value = NEW_ARRAY(r->in.kept, ByValue, count);
    for (uint64_t i = 0; i < count; i++) fn->by_value[i] = (ByValue){NONE, 0};
  }
  Scanner resume = r->in;
  advance(&r->in, r->last_copied.at + 1);
  TypeId type = ll_read_value_type(r);
  r->in = resume;
  if (!type_of(r, type)->alignment) fn->flags |= FUNCTION_NO_INLINE; // the size is not known
  fn->by_value[fn->params.count] =
      (ByValue){type, flags & ATTR_ALIGN ? r->last_alignment : type_of(r, type)->alignment};
}

static void read_parameters(Reader *r, const Entity *entity) {
  Scanner *in = &r->in;
  advance(in, in->text + entity->parameters + 1);
  uint64_t count = type_of(r, entity->signature)->count;
  for (uint64_t i = 0; i < count; i++, accept(in, ',')) {
    TypeId type = read_value_type(r);
    Meaning flags = ll_read_value_attributes(r);
    if (flags & ATTR_BY_VALUE && r->last_copied.length) note_by_value(r, count, flags);
    const char *at = in->at;
    NameId name = *at == '%' ? scan_new_name(r) : count_out_name(r);
    if (r->meanings.at[name] != NONE) refuse_redefinition(r, name, at);
    ValueId id = r->meanings.at[name] = value_new_parameter(r->fn, type, name);
    value_at(r->fn, id)->flags = (flags & (ATTR_NO_ALIAS | ATTR_BY_VALUE) ? VALUE_NO_ALIAS : 0) |
                                 (flags & ATTR_NOT_NULL ? VALUE_NOT_NULL : 0);
  }
}

static NameId read_label(Reader *r) {
  Scanner *in = &r->in;
  const char *at = in->at, *end = name_end(at), *digits_end = at;
  Identifier label = {at, NONE, (uint32_t)(end - at), 0};
  if (LIKELY(is_letter(*at) && *end == ':')) {
    advance(in, end + 1);
    return local_by_text(r, label);
  }
  if (*at == '"') {
    label = ll_scan_quoted_name(in, at);
    expect(in, ':');
    if (!label.length) return count_out_name(r);
  } else {
    if (*end != ':' || end == at) return count_out_name(r);
    while (is_digit(*digits_end)) digits_end++;
    if (digits_end == end)
      label = scan_number_at(in, at, &end);
    else if (digits_end != at)
      label.flags = NAME_QUOTED;
    advance(in, end + 1);
  }
  NameId name = ll_local_name(r, label);
  take_number(r, at);
  return name;
}

static void start_block(Reader *r) {
  Function *fn = r->fn;
  const char *at = r->in.at;
  NameId name = read_label(r);
  uint32_t *meaning = &r->meanings.at[name];
  if (*meaning != NONE) {
    if (*meaning & LOCAL_LABEL || value_at(fn, *meaning)->def != NONE)
      refuse_redefinition(r, name, at);
    ll_invalid(&r->in, at, "this label has been used as a value");
  }
  r->block = block_new(fn, fn->last_block, name);
  *meaning = r->block | LOCAL_LABEL;
  block_at(fn, r->block)->origin = offset_of(&r->in, at);
  r->block_start = fn->insts.count;
  if (r->block == 1) r->entry_end = fn->insts.count - 1; // an invoke's result is not everywhere
}

static ValueId define_used_value(Reader *r, NameId name) {
  uint32_t meaning = r->meanings.at[name];
  if (meaning & LOCAL_LABEL || value_at(r->fn, meaning)->def != NONE)
    refuse_redefinition(r, name, r->draft.at);
  TypeId used = value_at(r->fn, meaning)->type;
  REQUIRE(r, used == r->draft.type || is_missing_type(r, r->draft.type),
          "%%%.*s has the type %.*s, but was used as %.*s", STR_ARGS(name_text(r->fn, name)),
          TYPE_ARGS(r, r->draft.type), TYPE_ARGS(r, used));
  return meaning;
}

HOT ValueId define_result(Reader *r, NameId name) {
  if (r->draft.type == TYPE_VOID) {
    REQUIRE(r, name == NONE, "this instruction has no result to name");
    return NONE;
  }
  if (UNLIKELY(name == NONE)) name = count_out_name(r);
  if (UNLIKELY(r->meanings.at[name] != NONE)) return define_used_value(r, name);
  return r->meanings.at[name] = value_new_variable(r->fn, r->draft.type, name);
}

static uint32_t type_tag_at(const Reader *r) {
  Scanner in = r->in;
  if (!is_digit(in.at[1]) ||
      (r->fn->flags & FUNCTION_SANITIZED && entity_of(r->fn)->attributes.flags & ATTR_CHECKS_TYPES))
    return UNKNOWN_TYPE_TAG;
  return scan_identifier(&in).number + 1;
}

static void note_attachment(Reader *r, const MetadataRow *row, Inst *inst) {
  Draft *draft = &r->draft;
  if (row->inlined == RULE_REFUSED) r->fn->flags |= FUNCTION_NO_INLINE;
  if (row->inlined == RULE_DROPPED) {
    draft->marks |= MARK_LOCAL_NOTES;
    entity_of(r->fn)->has_local_notes = true;
  }
  if (row->meaning == NOTE_TYPE && *r->in.at == '!') draft->type_tag = type_tag_at(r);
  if (row->meaning == NOTE_PROMISE) draft->marks |= MARK_PROMISES;
  if (row->meaning == NOTE_NO_MERGE && inst_is_call(inst)) inst->detail |= CALL_NO_MERGE;
}

static Span read_attachments(Reader *r, Inst *inst) {
  Scanner *in = &r->in;
  const char *begin = in->at;
  while (accept(in, ',')) {
    if (!accept_word(in, "!dbg")) {
      if (*in->at != '!' || (!is_name_char(in->at[1]) && in->at[1] != '\\'))
        ll_expected(in, "metadata");
      note_attachment(r, ll_scan_metadata_kind(in), inst);
    }
    ll_skip_metadata(r);
  }
  return (Span){offset_of(in, begin), offset_of(in, in->last_end)};
}

static const InstSyntax *make_syntax(Reader *r, const Inst *inst, Span attachments) {
  const Draft *draft = &r->draft;
  InstSyntax *syntax = arena_alloc(r->records, syntax_size(draft->marks, r->holes.count));
  *syntax =
      (InstSyntax){attachments, inst_shape(r->fn, inst), draft->type_tag, draft->marks, inst->op};
  if (!(draft->marks & MARK_TEMPLATE)) return syntax;
  Template *template = (Template *)(syntax + 1);
  template->text = draft->template_text;
  template->hole_count = r->holes.count;
  if (r->holes.count) memcpy(template->holes, r->holes.at, r->holes.count * sizeof(Hole));
  return syntax;
}

static void check_position(Reader *r) {
  *(r->draft.op == OP_PHI ? &r->saw_phi : &r->saw_unwinding) = true;
  InstId id = r->fn->insts.count;
  REQUIRE(r, id == r->block_start || is_phi(r->fn, id - 1),
          "only a phi may come before this in its block");
}

// This does the work of inst_new and inst_append, with each field stored once.
HOT void add_instruction(Reader *r, NameId name) {
  Function *fn = r->fn;
  const Draft *draft = &r->draft;
  if (UNLIKELY(draft->op == OP_PHI || opcode_is(draft->op, TRAIT_PAD))) check_position(r);
  ValueId dest = define_result(r, name);
  InstId id = fn->insts.count;
  vec_reserve(&fn->arena, &fn->insts, (size_t)id + 1);
  Inst *inst = &fn->insts.at[fn->insts.count++];
  *inst = (Inst){.op = draft->op,
                 .effects = draft->effects,
                 .flags = draft->flags,
                 .arg_count = MIN(r->args.count, INLINE_ARGS),
                 .inline_args = {r->args.at[0], r->args.at[1]},
                 .dest = dest,
                 .block = r->block,
                 .prev = id - 1, // end_block cuts the chain
                 .next = id + 1,
                 .detail = draft->detail,
                 .origin = offset_of(&r->in, draft->at)};
  if (dest != NONE) value_at(fn, dest)->def = id;
  if (r->args.count > INLINE_ARGS) {
    inst_resize_args(fn, inst, r->args.count);
    for (uint32_t i = INLINE_ARGS; i < r->args.count; i++) inst->arg_array[i] = r->args.at[i];
  }
  if (*r->in.at == ',' && !draft->location.end)
    inst->syntax = make_syntax(r, inst, read_attachments(r, inst));
  else if (draft->marks)
    inst->syntax = make_syntax(r, inst, draft->location);
}

static void end_block(Reader *r) {
  Block *block = block_at(r->fn, r->block);
  block->first = r->block_start;
  block->last = r->fn->insts.count - 1;
  inst_at(r->fn, block->first)->prev = inst_at(r->fn, block->last)->next = NONE;
}

static _Noreturn void refuse_statement(Reader *r) {
  Scanner *in = &r->in;
  if (in->at == r->draft.at && (*in->at == '}' || *name_end(in->at) == ':'))
    ll_invalid(in, in->at, "the block before this does not end in a terminator");
  ll_expected(in, "an instruction");
}

// Returns the `call` after it.
static const Keyword *read_tail_marker(Reader *r, const Keyword *word) {
  if (word->kind != KEY_TAIL) refuse_statement(r);
  r->draft.marks = (uint16_t)word->value;
  take_keyword(r, word);
  if (!at_word(&r->in, "call")) ll_expected(&r->in, "'call'");
  return peek_keyword(r);
}

HOT bool accept_opcode(Reader *r, const char *word_and_space, Opcode op) {
  size_t length = strlen(word_and_space);
  if (memcmp(r->in.at, word_and_space, length) != 0) return false;
  r->draft.op = op;
  advance(&r->in, r->in.at + length - 1);
  return true;
}

// Past a word that is guessed, the processor can go on before it knows where the word ends.
HOT void read_opcode(Reader *r) {
  Draft *draft = &r->draft;
  draft->word = r->in.at;
  if (!accept_opcode(r, "load ", OP_LOAD) && !accept_opcode(r, "store ", OP_STORE) &&
      !accept_opcode(r, "br ", OP_JUMP) && !accept_opcode(r, "call ", OP_CALL) &&
      !accept_opcode(r, "alloca ", OP_ALLOCA) && !accept_opcode(r, "getelementptr ", OP_GEP)) {
    const Keyword *word = peek_keyword(r);
    if (UNLIKELY(word->kind != KEY_OPCODE)) word = read_tail_marker(r, word);
    draft->op = word->value;
    take_keyword(r, word);
  }
  draft->effects = opcode_table[draft->op].effects;
}

static void read_block(Reader *r) {
  Scanner *in = &r->in;
  start_block(r);
  do {
    r->draft = (Draft){.at = in->at};
    r->args.count = r->holes.count = 0;
    NameId name = scan_result_name(r);
    if (*in->at == '#') {
      ll_read_debug_record(r);
    } else {
      read_opcode(r);
      if (r->draft.op == OP_LOAD || r->draft.op == OP_STORE)
        ll_read_memory_access(r);
      else
        ll_read_operation(r);
    }
    add_instruction(r, name);
  } while (!opcode_is(r->draft.op, TRAIT_TERMINATOR));
  end_block(r);
}

static void read_directive(Reader *r) {
  Scanner *in = &r->in;
  uint32_t begin = offset_of(in, in->at);
  while (!accept(in, ',')) ll_skip_atom(in);
  if (*in->at != '{') ll_expected(in, "'{'");
  ll_skip_group(in);
  vec_push(in->kept, &r->findings->directives, (Span){begin, offset_of(in, in->last_end)});
}

// Tables of about the right size, with some room for passes, save copying and memory. Text that
// is not laid out as usual only makes them grow.
static void reserve_tables(Reader *r, const Definition *definition) {
  enum { OTHER_BYTES_PER_LINE = 32, OTHER_BYTES = 256 }; // edges, operands, constants' index
  enum { MOST_NAMES_EXPECTED = 4096 };                   // all may be numbers
  Function *fn = r->fn;
  size_t lines =
      MIN(definition->size.lines, (definition->body.end - definition->body.begin) / 8 + 1);
  size_t labels = MIN(definition->size.gaps, lines / 3) + 1;
  size_t blocks = labels + labels / 8, insts = lines + 2 - labels, values = insts + 4;
  size_t bytes = blocks * sizeof(Block) + insts * (sizeof(Inst) + OTHER_BYTES_PER_LINE) +
                 values * (sizeof(Value) + sizeof(Name)) + OTHER_BYTES;
  if (!arena_is_large(bytes)) arena_prepare(&fn->arena, bytes);
  vec_reserve(&fn->arena, &fn->blocks, blocks);
  vec_reserve(&fn->arena, &fn->insts, insts);
  vec_reserve(&fn->arena, &fn->values, values);
  vec_reserve(&fn->arena, &fn->names, values);
  hash_reserve(&fn->arena, &fn->constants, MIN(lines / 4 + 4, 128));
  hash_reserve(r->scratch, &r->named, MIN(lines, MOST_NAMES_EXPECTED));
}

void ll_read_body(Reader *r, Function *fn) {
  Scanner *in = &r->in;
  Definition *definition = (Definition *)fn->syntax;
  r->fn = fn;
  r->next_number = r->entry_end = 0;
  r->direct_numbers = definition->body.end - definition->lead;
  r->numbered.count = r->far_uses.count = r->successors.count = r->incoming.count = 0;
  r->named = (HashIndex){0};
  memset(r->small_constants, 0, sizeof r->small_constants);
  r->saw_address_space = r->saw_phi = r->saw_unwinding = false;
  bool skipped = fn->flags & FUNCTION_UNREAD;
  if (!skipped) reserve_tables(r, definition);
  read_parameters(r, &r->outline->entities.at[fn->symbol]);
  definition->first_number = r->next_number;
  if (skipped) return;
  advance(in, in->text + definition->body.begin + 1);
  if (*in->at == '}') ll_invalid(in, in->at, "a function needs at least one block");
  do read_block(r);
  while (*in->at != '}' && !at_word(in, "uselistorder"));
  while (at_word(in, "uselistorder")) read_directive(r);
  if (offset_of(in, in->at) + 1 != definition->body.end) ll_expected(in, "the end of the function");
  ll_link_blocks(r);
  ll_check_far_uses(r);
  if (r->saw_address_space) fn->flags |= FUNCTION_NULL_IS_VALID;
}
