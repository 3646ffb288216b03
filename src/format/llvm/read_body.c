// A function's parameters, labels and statements.
#include "format/llvm/operands.h"
#include "ir/cfg.h"

static const Identifier unnamed = {.number = NONE};

// Checks a number, or counts one out for what has no name.
static inline Identifier number_local(Reader *r, Identifier name, const char *at) {
  if (UNLIKELY(!name.at)) {
    Out digits = out_to_memory(r->scratch);
    out_u64(&digits, r->next_number);
    Str text = arena_copy_str(&r->fn->arena, out_text(&digits));
    name = (Identifier){text.at, (uint32_t)text.length, r->next_number, NAME_NUMBERED};
  }
  if (name.number == NONE) return name;
  if (UNLIKELY(name.number < r->next_number))
    ll_invalid(&r->in, at, "numbers must go up: this must be %%%u or more", r->next_number);
  if (UNLIKELY(name.number >= INT32_MAX))
    ll_fail(&r->in, SL_ERROR_LIMIT, at, "this number is too large");
  r->next_number = name.number + 1;
  return name;
}

static _Noreturn void refuse_redefinition(Reader *r, Identifier name, const char *at) {
  ll_invalid(&r->in, at, "%%%.*s is defined twice", STR_ARGS(identifier_text(name)));
}

static void read_parameters(Reader *r, const Entity *entity) {
  Scanner *in = &r->in;
  advance(in, in->text + entity->parameters + 1);
  for (uint64_t count = type_of(r, entity->signature)->count; count--; accept(in, ',')) {
    TypeId type = ll_read_type(r);
    uint32_t flags = ll_read_value_attributes(r);
    const char *at = in->at;
    Identifier name = number_local(r, *at == '%' ? scan_identifier(in) : unnamed, at);
    uint32_t *slot = local_slot(r, name);
    if (*slot != NONE) refuse_redefinition(r, name, at);
    *slot = value_new_parameter(r->fn, type, add_name(r, name));
    value_at(r->fn, *slot)->flags = (flags & (ATTR_NO_ALIAS | ATTR_BY_VALUE) ? VALUE_NO_ALIAS : 0) |
                                    (flags & ATTR_NOT_NULL ? VALUE_NOT_NULL : 0);
  }
}

static Identifier read_label(Reader *r) {
  Scanner *in = &r->in;
  const char *at = in->at, *end = name_end(at), *digits_end = at;
  Identifier name = {at, (uint32_t)(end - at), NONE, 0};
  if (*at == '"') {
    name = ll_scan_quoted_name(in, at);
    expect(in, ':');
    return name;
  }
  if (*end != ':' || end == at) return unnamed;
  while (is_digit(*digits_end)) digits_end++;
  if (digits_end == end)
    name = scan_number_at(in, at, &end);
  else if (digits_end != at)
    name.flags = NAME_QUOTED;
  advance(in, end + 1);
  return name;
}

static void start_block(Reader *r) {
  Function *fn = r->fn;
  const char *at = r->in.at;
  Identifier name = number_local(r, read_label(r), at);
  uint32_t *slot = local_slot(r, name);
  if (*slot != NONE) {
    if (*slot & LOCAL_LABEL || value_at(fn, *slot)->def != NONE) refuse_redefinition(r, name, at);
    ll_invalid(&r->in, at, "this label has been used as a value");
  }
  r->block = block_new(fn, fn->last_block, add_name(r, name));
  *slot = r->block | LOCAL_LABEL;
  block_at(fn, r->block)->origin = offset_of(&r->in, at);
  r->block_start = fn->insts.count;
  if (r->block == 1) r->entry_end = fn->insts.count - 1; // an invoke's result is not everywhere
}

static inline ValueId define_result(Reader *r, Identifier name) {
  const Draft *draft = &r->draft;
  if (draft->type == TYPE_VOID) {
    REQUIRE(r, !name.at, "this instruction has no result to name");
    return NONE;
  }
  name = number_local(r, name, draft->at);
  uint32_t *slot = local_slot(r, name);
  if (LIKELY(*slot == NONE))
    return *slot = value_new_variable(r->fn, draft->type, add_name(r, name));
  if (*slot & LOCAL_LABEL || value_at(r->fn, *slot)->def != NONE)
    refuse_redefinition(r, name, draft->at);
  TypeId used = value_at(r->fn, *slot)->type;
  REQUIRE(r, used == draft->type, "%%%.*s has the type %.*s, but was used as %.*s",
          STR_ARGS(identifier_text(name)), TYPE_ARGS(r, draft->type), TYPE_ARGS(r, used));
  return *slot;
}

static Span read_attachments(Reader *r) {
  Scanner *in = &r->in;
  const char *begin = in->at;
  while (accept(in, ',')) {
    if (!accept_word(in, "!dbg")) {
      if (*in->at != '!' || !is_name_char(in->at[1])) ll_expected(in, "metadata");
      // These hold within one run of the function, so each copy would need its own.
      if (at_word(in, "!alias.scope") || at_word(in, "!noalias") ||
          at_word(in, "!llvm.access.group") || at_word(in, "!callsite"))
        r->fn->flags |= FUNCTION_NO_INLINE;
      ll_skip_atom(in);
    }
    ll_skip_metadata(r);
  }
  return (Span){offset_of(in, begin), offset_of(in, in->last_end)};
}

static const InstSyntax *make_syntax(Reader *r, const Inst *inst, Span attachments) {
  const Draft *draft = &r->draft;
  size_t holes_size = r->holes.count * sizeof(Hole);
  bool has_template = draft->marks & MARK_TEMPLATE;
  InstSyntax *syntax =
      arena_alloc(r->in.kept, sizeof *syntax + (has_template ? sizeof(Template) + holes_size : 0));
  *syntax = (InstSyntax){attachments, inst_shape(r->fn, inst), draft->marks, inst->op};
  if (!has_template) return syntax;
  Template *template = (Template *)(syntax + 1);
  template->text = draft->template_text;
  template->hole_count = r->holes.count;
  if (holes_size) memcpy(template->holes, r->holes.at, holes_size);
  return syntax;
}

static void check_position(Reader *r) {
  *(r->draft.op == OP_PHI ? &r->saw_phi : &r->saw_unwinding) = true;
  InstId last = block_at(r->fn, r->block)->last;
  REQUIRE(r, last == NONE || is_phi(r->fn, last), "only a phi may come before this in its block");
}

static inline void add_instruction(Reader *r, Identifier name) {
  Function *fn = r->fn;
  const Draft *draft = &r->draft;
  if (UNLIKELY(draft->op == OP_PHI || opcode_is(draft->op, TRAIT_PAD))) check_position(r);
  InstId id = inst_new(fn, draft->op, define_result(r, name), r->args.at, r->args.count);
  inst_append(fn, r->block, id);
  Inst *inst = inst_at(fn, id);
  inst->effects = draft->effects;
  inst->flags = draft->flags;
  inst->detail = draft->detail;
  inst->origin = offset_of(&r->in, draft->at);
  if (*r->in.at == ',')
    inst->syntax = make_syntax(r, inst, read_attachments(r));
  else if (draft->marks)
    inst->syntax = make_syntax(r, inst, (Span){0});
}

static _Noreturn void refuse_statement(Reader *r) {
  Scanner *in = &r->in;
  if (in->at == r->draft.at && (*in->at == '}' || *name_end(in->at) == ':'))
    ll_invalid(in, in->at, "the block before this does not end in a terminator");
  ll_expected(in, "an instruction");
}

static inline void read_opcode(Reader *r) {
  Draft *draft = &r->draft;
  const Keyword *word = peek_keyword(r);
  if (UNLIKELY(word->kind != KEY_OPCODE)) {
    if (word->kind != KEY_TAIL) refuse_statement(r);
    draft->marks = (uint16_t)word->value;
    take_keyword(r, word);
    if (!at_word(&r->in, "call")) ll_expected(&r->in, "'call'");
    word = peek_keyword(r);
  }
  draft->word = (Str){r->in.at, word->length};
  draft->op = word->value;
  draft->effects = opcode_table[draft->op].effects;
  take_keyword(r, word);
}

static void read_block(Reader *r) {
  Scanner *in = &r->in;
  start_block(r);
  do {
    r->draft = (Draft){.at = in->at};
    r->args.count = r->holes.count = 0;
    Identifier name = unnamed;
    if (*in->at == '%') {
      name = scan_identifier(in);
      expect(in, '=');
    }
    if (*in->at == '#') {
      ll_read_debug_record(r);
    } else {
      read_opcode(r);
      ll_read_operation(r);
    }
    add_instruction(r, name);
  } while (!opcode_is(r->draft.op, TRAIT_TERMINATOR));
}

static void read_directive(Reader *r) {
  Scanner *in = &r->in;
  uint32_t begin = offset_of(in, in->at);
  while (!accept(in, ',')) ll_skip_atom(in);
  if (*in->at != '{') ll_expected(in, "'{'");
  ll_skip_group(in);
  vec_push(in->kept, &r->findings->directives,
           (Patch){{begin, offset_of(in, in->last_end)}, NONE, NONE});
}

// Tables of about the right size save copying, and memory. Compilers write an instruction a line
// and an empty line before each label; other text only makes the tables grow as usual.
static void reserve_tables(Reader *r, Span body) {
  uint32_t lines = 0, blocks = 1;
  for (const char *at = r->in.text + body.begin, *end = r->in.text + body.end; at < end;) {
    UnsignedBytes line_ends = {0}, gaps = {0};
    for (const char *stop = at + MIN(end - at, 255 * LANES); at < stop; at += LANES) {
      Bytes is_end = bytes_at(at) == '\n';
      line_ends -= (UnsignedBytes)is_end;
      gaps -= (UnsignedBytes)(is_end & (bytes_at(at + 1) == '\n'));
    }
    lines += bytes_sum(line_ends);
    blocks += bytes_sum(gaps);
  }
  Function *fn = r->fn;
  uint32_t most = (body.end - body.begin) / 8 + 1;
  r->line_count = lines = MIN(lines, most);
  blocks = MIN(blocks, lines / 3 + 1);
  vec_reserve(&fn->arena, &fn->blocks, blocks);
  vec_reserve(&fn->arena, &fn->insts, lines - blocks / 2 * 2 + 1);
  vec_reserve(&fn->arena, &fn->values, lines - blocks + 8);
  vec_reserve(&fn->arena, &fn->names, lines - blocks + 4);
  hash_reserve(&fn->arena, &fn->constants, MIN(lines / 8 + 4, 64));
}

void ll_read_body(Reader *r, Function *fn) {
  Scanner *in = &r->in;
  Definition *definition = (Definition *)fn->syntax;
  r->fn = fn;
  r->next_number = r->entry_end = 0;
  r->direct_numbers = definition->body.end - definition->lead;
  r->numbered.count = r->far_uses.count = r->successors.count = r->incoming.count = 0;
  r->named = (HashIndex){0};
  r->saw_address_space = r->saw_phi = r->saw_unwinding = false;
  bool skipped = fn->flags & FUNCTION_UNREAD;
  r->line_count = 0;
  if (!skipped) reserve_tables(r, definition->body);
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
