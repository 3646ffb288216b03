// Finds the things that a module is made of. Only this step runs on one thread, so it does as
// little as it can: what is in brackets is skipped, and no type is looked at.
#include "format/llvm/read/extent.h"
#include "format/llvm/read/reader.h"
#include "ir/function_names.h"
#include <stdlib.h>

static bool at_entity(const Scanner *in) {
  switch (*in->at) {
  case '@':
  case '%':
  case '$':
  case '!':
  case '^': {
    Scanner ahead = *in;
    ahead.references = NULL;
    ll_skip_atom(&ahead);
    return *ahead.at == '=';
  }
  case 'd': return at_word(in, "define") || at_word(in, "declare");
  case 'a': return at_word(in, "attributes");
  case 'm': return at_word(in, "module");
  case 's': return at_word(in, "source_filename");
  case 't': return at_word(in, "target") && *skip_space(in, in->at + strlen("target")) != '(';
  case 'u': return at_word(in, "uselistorder") || at_word(in, "uselistorder_bb");
  default: return in->at >= in->end;
  }
}

static void skip_to_entity(Scanner *in) {
  while (!at_entity(in)) ll_skip_atom(in);
}

static void skip_group_from(Scanner *in, char open) {
  if (*in->at != open) expect(in, open);
  ll_skip_group(in);
}

// One without a name is known by the next number.
static Str scan_symbol_key(Reader *r) {
  Outline *outline = r->outline;
  Scanner in = r->in;
  if (is_digit(in.at[1])) outline->next_number = scan_identifier(&in).number + 1;
  Str key = ll_global_key(&r->in);
  if (key.length) return key;
  Out digits = out_to_memory(outline->arena);
  out_u64(&digits, outline->next_number++);
  return out_text(&digits);
}

static SymbolId add_symbol(Reader *r, EntityKind kind, const char *begin) {
  Scanner *in = &r->in;
  Outline *outline = r->outline;
  const char *at = in->at;
  SymbolId id = module_symbol(in->module, scan_symbol_key(r));
  if (id != outline->entities.count)
    ll_invalid(in, at, "%.*s is defined twice", STR_ARGS(str_between(at, in->last_end)));
  vec_push(outline->arena, &outline->entities,
           (Entity){.text.begin = offset_of(in, begin), .kind = kind});
  vec_push(&in->module->arena, &outline->syntax->symbol_names,
           (Span){offset_of(in, at), offset_of(in, in->last_end)});
  return id;
}

static void end_entity(Reader *r) {
  vec_last(&r->outline->entities).text.end = offset_of(&r->in, r->in.last_end);
}

static void outline_global(Reader *r) {
  add_symbol(r, ENTITY_GLOBAL, r->in.at);
  expect(&r->in, '=');
  skip_to_entity(&r->in);
  end_entity(r);
}

static SymbolId outline_signature(Reader *r, EntityKind kind) {
  Scanner *in = &r->in;
  const char *begin = in->at;
  while (*in->at != '@') {
    if (at_entity(in)) ll_expected(in, "the function's name");
    ll_skip_atom(in);
  }
  SymbolId id = add_symbol(r, kind, begin);
  skip_group_from(in, '(');
  return id;
}

static void skip_to_body(Scanner *in) {
  while (*in->at != '{') {
    if (at_entity(in)) ll_expected(in, "'{'");
    if (accept_word(in, "prefix") || accept_word(in, "prologue") || accept_word(in, "personality"))
      ll_skip_type(in); // it and the constant after it may be in braces
    else if (*in->at == '!' && in->at[1] == '{')
      in->at++;
    ll_skip_atom(in);
  }
}

static BodySize skip_body(Scanner *in, Scouted *known) {
  if (in->references) {
    ll_skip_group(in);
    return (BodySize){0};
  }
  uint32_t begin = offset_of(in, in->at);
  while (known->bodies.count && vec_last(&known->bodies).text.begin < begin) known->bodies.count--;
  if (!known->bodies.count || vec_last(&known->bodies).text.begin != begin) return ll_skip_body(in);
  advance(in, in->text + vec_last(&known->bodies).text.end);
  return vec_last(&known->bodies).size;
}

static void outline_definition(Reader *r, uint32_t lead) {
  Scanner *in = &r->in;
  Outline *outline = r->outline;
  SymbolId id = outline_signature(r, ENTITY_DEFINITION);
  skip_to_body(in);
  end_entity(r);
  Function *fn = module_add_function(in->module, id, TYPE_VOID);
  fn->flags = FUNCTION_SSA;
  fn->origin = outline->syntax->symbol_names.at[id].begin;
  if (outline->only_function && !symbol_fits(function_name(fn), outline->only_function)) {
    fn->flags |= FUNCTION_UNREAD | FUNCTION_NO_INLINE;
    in->references = &r->findings->references;
  }
  uint32_t begin = offset_of(in, in->at);
  BodySize size = skip_body(in, &outline->scouted);
  vec_push(
      &in->module->arena, &outline->syntax->definitions,
      (Definition){
          .symbol = id, .lead = lead, .body = {begin, offset_of(in, in->last_end)}, .size = size});
}

static void outline_named_type(Reader *r) {
  Scanner *in = &r->in;
  Outline *outline = r->outline;
  const char *at = in->at;
  if (intern(outline->arena, &outline->type_names, ll_global_key(in)) != outline->named_types.count)
    ll_invalid(in, at, "%.*s is defined twice", STR_ARGS(str_between(at, in->last_end)));
  Span name = {offset_of(in, at), offset_of(in, in->last_end)};
  expect(in, '=');
  if (!accept_word(in, "type")) ll_expected(in, "'type', outside a function");
  vec_push(outline->arena, &outline->named_types, (NamedType){name, offset_of(in, in->at), NONE});
  ll_skip_type(in);
  if (!outline->syntax->definitions.count) return;
  Span whole = {name.begin, offset_of(in, in->last_end)};
  vec_push(outline->arena, &outline->syntax->late_types, whole);
  vec_push(in->kept, &r->findings->directives, whole);
}

// As !llvm.ident gives it, in a node such as !{!"Debian clang version 19.1.4"}; else 0.
static unsigned clang_version(Str node) {
  Str sign = STR("clang version ");
  if (!str_starts_with(node, STR("!{!\""))) return 0;
  const char *found = memmem(node.at, node.length, sign.at, sign.length);
  return found ? (unsigned)strtoul(found + sign.length, NULL, 10) : 0;
}

static void skip_node(Scanner *in, NodeRun *run) {
  uint32_t number = NONE;
  in->references = NULL;
  if (is_digit(in->at[1]))
    number = scan_identifier(in).number;
  else
    ll_skip_atom(in);
  expect(in, '=');
  accept_word(in, "distinct");
  const char *node = in->at;
  if (*node != '!') ll_expected(in, "a metadata node");
  if (number != NONE) vec_push(in->kept, &run->numbered, (NodePlace){number, offset_of(in, node)});
  advance(in, name_end(node + 1));
  in->references = &run->references;
  skip_group_from(in, in->last_end == node + 1 ? '{' : '(');
  unsigned version = clang_version(str_between(node, in->last_end));
  run->version = MAX(run->version, version);
  run->interposition |= str_equal(str_between(node, in->last_end),
                                  STR("!{i32 1, !\"SemanticInterposition\", i32 1}"));
}

void ll_skip_nodes(Scanner in, const char *end, NodeRun *run) {
  run->text.begin = offset_of(&in, in.at);
  do skip_node(&in, run);
  while (*in.at == '!' && in.at < end);
  run->text.end = offset_of(&in, in.last_end);
  run->saw_block_address = in.saw_block_address;
}

static void take_nodes(Reader *r, const NodeRun *run) {
  Outline *outline = r->outline;
  IdVec *nodes = &outline->syntax->metadata;
  FOR_EACH(const NodePlace, node, run->numbered) {
    if (node->number >= outline->tracked_metadata) {
      outline->has_untracked_metadata = true;
      continue;
    }
    while (nodes->count <= node->number) vec_push(outline->arena, nodes, 0);
    nodes->at[node->number] = node->offset;
  }
  FOR_EACH(const uint32_t, offset, run->references)
    vec_push(r->in.kept, &r->findings->references, *offset);
  outline->interposition |= run->interposition;
  outline->syntax->version = MAX(outline->syntax->version, run->version);
  r->in.saw_block_address |= run->saw_block_address;
  advance(&r->in, r->in.text + run->text.end);
}

static void outline_metadata(Reader *r) {
  enum { BYTES_AT_ONCE = 64 << 10 }; // keeps the run's lists small
  Scanner in = r->in;
  Scouted *known = &r->outline->scouted;
  uint32_t begin = offset_of(&in, in.at);
  while (known->node_runs.count && vec_last(&known->node_runs).text.begin < begin)
    known->node_runs.count--;
  uint32_t next =
      known->node_runs.count ? vec_last(&known->node_runs).text.begin : offset_of(&in, in.end);
  if (next == begin) {
    take_nodes(r, &vec_last(&known->node_runs));
    return;
  }
  ArenaMark mark = arena_mark(r->scratch);
  NodeRun run = {0};
  in.kept = r->scratch;
  ll_skip_nodes(in, in.at + MIN(next - begin, BYTES_AT_ONCE), &run);
  take_nodes(r, &run);
  arena_release(r->scratch, mark);
}

static void outline_attribute_group(Reader *r) {
  Scanner *in = &r->in;
  Outline *outline = r->outline;
  if (*in->at != '#' || !is_digit(in->at[1])) ll_expected(in, "a group's number, such as #0");
  Str name = identifier_text(scan_identifier(in));
  expect(in, '=');
  uint32_t group = intern(outline->arena, &outline->group_names, name);
  if (group == outline->groups.count)
    vec_push(outline->arena, &outline->groups, (AttributeGroup){0});
  ll_read_attribute_group(r, &outline->groups.at[group]);
}

static void outline_target(Reader *r) {
  Scanner *in = &r->in;
  bool is_layout = accept_word(in, "datalayout");
  if (!is_layout) EXPECT_WORD(in, "triple");
  expect(in, '=');
  Str text = ll_scan_string(in);
  if (is_layout) {
    r->outline->layout_text = text;
    return;
  }
  in->module->object.triple = text;
  if (str_starts_with(text, STR("wasm"))) in->module->machine = MACHINE_WASM;
  bool has_x87 = text.length >= 4 && *text.at == 'i' && memcmp(text.at + 2, "86", 2) == 0;
  in->module->floats_keep_bits = text.length && !has_x87 && !str_starts_with(text, STR("m68k"));
}

static void outline_directive(Reader *r) {
  Scanner *in = &r->in;
  uint32_t begin = offset_of(in, in->at);
  ll_skip_atom(in);
  skip_to_entity(in);
  vec_push(in->kept, &r->findings->directives, (Span){begin, offset_of(in, in->last_end)});
}

static void outline_keyword(Reader *r) {
  Scanner *in = &r->in;
  uint32_t lead = offset_of(in, in->last_end);
  if (accept_word(in, "define")) {
    outline_definition(r, lead);
  } else if (accept_word(in, "declare")) {
    outline_signature(r, ENTITY_DECLARATION);
    skip_to_entity(in);
    end_entity(r);
  } else if (accept_word(in, "attributes")) {
    outline_attribute_group(r);
  } else if (accept_word(in, "target")) {
    outline_target(r);
  } else if (accept_word(in, "source_filename")) {
    expect(in, '=');
    ll_scan_string(in);
  } else if (accept_word(in, "module")) {
    EXPECT_WORD(in, "asm");
    ll_scan_string(in);
  } else if (at_word(in, "uselistorder") || at_word(in, "uselistorder_bb")) {
    outline_directive(r);
  } else {
    ll_expected(in, "a function, global, type or metadata node");
  }
}

// A comdat, or an entry of a ThinLTO summary.
static void outline_other(Scanner *in) {
  bool is_comdat = *in->at == '$';
  ll_skip_atom(in);
  expect(in, '=');
  if (is_comdat) {
    EXPECT_WORD(in, "comdat");
  } else {
    ll_skip_atom(in);
    expect(in, ':');
  }
  ll_skip_atom(in);
}

void ll_outline(Reader *r) {
  // In a body that will stay unread, the symbols must be noted too.
  if (!r->outline->only_function) r->outline->scouted = ll_scout(r->in.module, r->lasting);
  for (Scanner *in = &r->in; in->at < in->end;) {
    in->references = NULL;
    switch (*in->at) {
    case '!': outline_metadata(r); break;
    case '@': outline_global(r); break;
    case '%': outline_named_type(r); break;
    case '$':
    case '^': outline_other(in); break;
    default: outline_keyword(r);
    }
  }
}
