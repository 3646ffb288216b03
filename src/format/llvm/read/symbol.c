// Globals, aliases and the headers of functions.
#include "format/llvm/read/reader.h"

// LLVM knows these by name, whatever their declarations say.
typedef struct {
  const char *prefix; // after "llvm."
  Meaning flags;
  Intrinsic intrinsic;
  Access access;
  uint8_t parameters; // how many it must have, or 0
} KnownIntrinsic;

static const KnownIntrinsic known_intrinsics[] = {
    {"lifetime.", WELL_BEHAVED, INTRINSIC_LIFETIME, ACCESS_ARGUMENTS, 0},
    {"memcpy.p", WELL_BEHAVED, INTRINSIC_MEMCPY, ACCESS_ARGUMENTS, 4},
    {"memmove.p", WELL_BEHAVED, INTRINSIC_MEMMOVE, ACCESS_ARGUMENTS, 4},
    {"memset.p", WELL_BEHAVED, INTRINSIC_MEMSET, ACCESS_ARGUMENTS &ACCESS_WRITES, 4},
    {"assume", WELL_BEHAVED, INTRINSIC_ASSUME, ACCESS_HIDDEN, 1},
    {"eh.sjlj.setjmp", ATTR_RETURNS_TWICE, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"experimental.deoptimize", ATTR_BEFORE_RETURN | ATTR_BINDS_FRAME, INTRINSIC_OTHER, ACCESS_ALL,
     0},
    {"experimental.noalias.scope", ATTR_NO_DUPLICATE | ATTR_NO_SYNC, INTRINSIC_OTHER, ACCESS_ALL,
     0},
    {"experimental.convergence", ATTR_NO_DUPLICATE | ATTR_CONVERGENT, INTRINSIC_OTHER, ACCESS_ALL,
     0},
    {"localescape", ATTR_NO_DUPLICATE, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"icall.branch.funnel", ATTR_BINDS_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"va_start", ATTR_BINDS_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"frameaddress", ATTR_SEES_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"returnaddress", ATTR_SEES_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"addressofreturnaddress", ATTR_SEES_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"sponentry", ATTR_SEES_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"stacksave", ATTR_SEES_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"stackrestore", ATTR_SEES_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"stack", ATTR_BINDS_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"gcroot", ATTR_BINDS_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"experimental.guard", ATTR_BINDS_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"objc.", ATTR_BINDS_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"eh.typeid.for", 0, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"eh.", ATTR_BINDS_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"seh.", ATTR_FREEZES_CALLER, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"coro.id", ATTR_FREEZES_CALLER, INTRINSIC_OTHER, ACCESS_ALL, 0},
    {"coro.", ATTR_BINDS_FRAME, INTRINSIC_OTHER, ACCESS_ALL, 0},
};

// An exception comes out of no other intrinsic, and LLVM's verifier lets none be invoked.
static bool may_unwind(Str name) {
  static const char *const prefixes[] = {"experimental.gc.statepoint",
                                         "experimental.patchpoint",
                                         "experimental.deoptimize",
                                         "experimental.guard",
                                         "objc.",
                                         "coro.resume",
                                         "coro.destroy",
                                         "coro.await.suspend",
                                         "seh.",
                                         "wasm.throw",
                                         "wasm.rethrow"};
  for (size_t i = 0; i < COUNT_OF(prefixes); i++)
    if (str_starts_with(name, str_of(prefixes[i]))) return true;
  return false;
}

// Long ago others had such names, and took ordinary arguments.
static Opcode debug_opcode(Str name, const Type *signature) {
  if (!str_starts_with(name, STR("dbg.")) || signature->element != TYPE_VOID || !signature->count ||
      signature->fields[0] != TYPE_METADATA)
    return 0;
  return str_equal(name, STR("dbg.declare")) ? OP_DEBUG_DECLARE
         : str_equal(name, STR("dbg.value")) ? OP_DEBUG_VALUE
                                             : OP_DEBUG_OTHER;
}

void ll_recognise_intrinsic(Reader *r, Symbol *symbol, Entity *entity) {
  Str name = {symbol->name.at + strlen("llvm."), symbol->name.length - strlen("llvm.")};
  const Type *signature = type_of(r, entity->signature);
  if (!may_unwind(name)) entity->attributes.flags |= ATTR_NO_UNWIND;
  symbol->intrinsic = intrinsic_find_pure(r->types, name, signature);
  if (intrinsic_is_pure(symbol->intrinsic)) {
    attributes_merge(&entity->attributes, &(Attributes){.flags = WELL_BEHAVED | ATTR_SPECULATABLE,
                                                        .excluded = ACCESS_ALL});
    return;
  }
  if (str_equal(name, STR("trap")) && !signature->count) symbol->intrinsic = INTRINSIC_TRAP;
  entity->debug = debug_opcode(name, signature);
  for (size_t i = 0; i < COUNT_OF(known_intrinsics); i++) {
    const KnownIntrinsic *known = &known_intrinsics[i];
    if (!str_starts_with(name, str_of(known->prefix))) continue;
    if (known->parameters && known->parameters != signature->count) return;
    if (known->intrinsic != INTRINSIC_OTHER &&
        (!signature->count || signature->element != TYPE_VOID))
      return;
    symbol->intrinsic = known->intrinsic;
    attributes_merge(&entity->attributes,
                     &(Attributes){.flags = known->flags, .excluded = ACCESS_ALL & ~known->access});
    if (!(known->access & ~ACCESS_ARGUMENTS)) symbol->uncaptured_params = UINT64_MAX;
    if (known->intrinsic == INTRINSIC_MEMCPY || known->intrinsic == INTRINSIC_MEMMOVE)
      symbol->unwritten_params = 2;
    return;
  }
}

// With -ffreestanding, clang leaves the attribute off.
bool ll_returns_twice_by_name(Str name) {
  while (name.length && *name.at == '_') name = (Str){name.at + 1, name.length - 1};
  return str_equal(name, STR("setjmp")) || str_equal(name, STR("sigsetjmp")) ||
         str_equal(name, STR("vfork")) || str_equal(name, STR("getcontext"));
}

// Returns whether there must be no initialiser.
static bool read_linkage(Reader *r, Symbol *symbol) {
  Scanner *in = &r->in;
  bool is_external = false, is_local = false;
  for (const Keyword *word; (word = peek_keyword(r))->kind == KEY_LINKAGE;) {
    is_external |= at_word(in, "external") || at_word(in, "extern_weak");
    is_local |= at_word(in, "dso_local") || at_word(in, "hidden") || at_word(in, "protected") ||
                word->value & SYMBOL_DISCARDABLE;
    symbol->flags |= word->value;
    take_keyword(r, word);
    if (word->value == SYMBOL_THREAD_LOCAL && *in->at == '(') ll_skip_group(in);
  }
  if (r->outline->interposition && !is_local) symbol->flags |= SYMBOL_REPLACEABLE;
  return is_external;
}

// The members of a comdat stay or go together.
static void read_comdat(Reader *r, Symbol *symbol) {
  Scanner *in = &r->in;
  if (!accept(in, '(')) return;
  if (*in->at != '$') ll_expected(in, "a comdat's name");
  symbol->flags |= SYMBOL_PINNED;
  vec_push(in->kept, &r->findings->comdats, offset_of(in, in->at));
  ll_skip_atom(in);
  expect(in, ')');
}

static bool before_end(const Reader *r, const Entity *entity) {
  return offset_of(&r->in, r->in.at) < entity->text.end;
}

// Returns whether passes may disregard it.
static bool read_attachment(Reader *r) {
  const char *kind = r->in.at + 1;
  ll_skip_atom(&r->in);
  bool is_inert = ll_is_inert_on_symbol(str_between(kind, r->in.last_end));
  ll_skip_metadata(r);
  return is_inert;
}

static void read_global_option(Reader *r, Symbol *symbol) {
  Scanner *in = &r->in;
  if (*in->at == '!') {
    if (at_word(in, "!absolute_symbol")) symbol->flags |= SYMBOL_MAY_BE_NULL;
    if (!read_attachment(r)) symbol->flags |= SYMBOL_EXPOSED;
  } else if (accept_word(in, "comdat")) {
    read_comdat(r, symbol);
  } else if (accept_word(in, "align")) {
    uint64_t alignment = ll_scan_alignment(in);
    if (symbol->type != NONE && alignment < type_of(r, symbol->type)->alignment)
      symbol->flags |= SYMBOL_UNDERALIGNED;
  } else if (accept_word(in, "section") || accept_word(in, "partition") ||
             accept_word(in, "code_model")) {
    symbol->flags |= SYMBOL_EXPOSED; // to whoever walks the section
    ll_scan_string(in);
  } else if (!accept_word(in, "no_sanitize_address") && !accept_word(in, "no_sanitize_hwaddress") &&
             !accept_word(in, "sanitize_address_dyninit") && !accept_word(in, "sanitize_memtag")) {
    ll_expected(in, "a property of a global");
  }
}

static void read_global(Reader *r, SymbolId id, Entity *entity) {
  Scanner *in = &r->in;
  Symbol *symbol = symbol_at(in->module, id);
  scan_identifier(in);
  expect(in, '=');
  bool is_external = read_linkage(r, symbol);
  uint32_t space = ll_read_address_space(r, 0);
  read_linkage(r, symbol);
  bool is_alias = accept_word(in, "alias");
  if (is_alias || accept_word(in, "ifunc")) {
    symbol->flags |= SYMBOL_ALIAS;
    TypeId type = ll_read_type(r);
    expect(in, ',');
    // An expression may stand without its type, and then each use is believed.
    entity->address = NONE;
    if (peek_keyword(r)->kind != KEY_OPCODE) {
      const Type *target = type_of(r, ll_read_value_type(r));
      if (target->kind != KIND_POINTER) ll_invalid(in, in->at, "an alias must name an address");
      entity->address = pointer_type(r, type, address_space_of(target));
    }
    if (is_alias && *in->at == '@')
      vec_push(in->kept, &r->findings->aliases, (Keyed){offset_of(in, in->at), id});
  } else {
    if (accept_word(in, "constant"))
      symbol->flags |= SYMBOL_READ_ONLY;
    else if (!accept_word(in, "global"))
      ll_expected(in, "'global', 'constant' or 'alias'");
    symbol->type = ll_read_value_type(r);
    entity->address = pointer_type(r, symbol->type, space);
    if (!is_external) entity->initialiser = offset_of(in, in->at);
  }
  if (!is_external || symbol->flags & SYMBOL_ALIAS) ll_skip_constant(r);
  while (accept(in, ',')) read_global_option(r, symbol);
  const char *attributes = in->at;
  ll_read_function_attributes(r, &(Attributes){0});
  if (in->at != attributes) symbol->flags |= SYMBOL_EXPOSED; // most name a section
}

static void read_parameters(Reader *r, Symbol *symbol, Entity *entity, TypeId result) {
  Scanner *in = &r->in;
  TypeForm form = FORM_FUNCTION;
  r->args.count = 0;
  entity->parameters = offset_of(in, in->at);
  expect(in, '(');
  if (*in->at != ')') do {
      if (accept_word(in, "...")) {
        form = FORM_VARIADIC;
        break;
      }
      TypeId type = entity->kind == ENTITY_DEFINITION ? ll_read_value_type(r) : ll_read_type(r);
      Meaning flags = ll_read_value_attributes(r);
      if (flags & ATTR_NO_CAPTURE && r->args.count < 64)
        symbol->uncaptured_params |= (uint64_t)1 << r->args.count;
      if (flags & ATTR_NOT_WRITTEN && r->args.count < 64)
        symbol->unwritten_params |= (uint64_t)1 << r->args.count;
      if (flags & ATTR_BY_VALUE && !r->last_copied.length) flags |= ATTR_SPECIAL; // of what type?
      entity->attributes.flags |= flags & PASSING;
      vec_push(r->lasting, &r->args, type);
      if (*in->at == '%') scan_identifier(in);
    } while (accept(in, ','));
  expect(in, ')');
  entity->signature = ll_type(r, (TypeShape){form, result, r->args.count, r->args.at});
}

// Under these personalities even a call marked nounwind can unwind.
static bool catches_faults(Str personality) {
  return str_contains(personality, STR("__C_specific_handler")) ||
         str_contains(personality, STR("_except_handler"));
}

// Returns FUNCTION_ flags.
static uint32_t read_function_option(Reader *r, Symbol *symbol, Entity *entity) {
  Scanner *in = &r->in;
  if (*in->at == '!') {
    entity->has_locations |= at_word(in, "!dbg");
    bool is_inert = read_attachment(r);
    if (!is_inert) symbol->flags |= SYMBOL_PINNED;
    // New locations could be neither made nor numbered.
    if (entity->has_locations && r->outline->has_untracked_metadata)
      return FUNCTION_NO_INLINE | FUNCTION_NO_INLINE_INTO;
    if (!is_inert) return FUNCTION_NO_INLINE;
  } else if (accept_word(in, "comdat")) {
    read_comdat(r, symbol);
  } else if (accept_word(in, "section") || accept_word(in, "partition")) {
    ll_scan_string(in);
  } else if (accept_word(in, "gc")) {
    entity->attributes.exact += hash_str(ll_scan_string(in));
  } else if (accept_word(in, "prefix") || accept_word(in, "prologue")) {
    ll_read_value_type(r);
    ll_skip_constant(r);
    return FUNCTION_NO_INLINE;
  } else if (accept_word(in, "personality")) {
    const char *begin = in->at;
    ll_read_value_type(r);
    ll_skip_constant(r);
    Str personality = str_between(begin, in->last_end);
    entity->had_personality = true;
    if (symbol->body) symbol->body->personality = personality;
    if (catches_faults(personality)) return FUNCTION_FROZEN;
  } else {
    const char *at = in->at;
    ll_read_function_attributes(r, &entity->attributes);
    if (in->at == at) ll_expected(in, "an attribute of the function");
  }
  return 0;
}

static uint32_t function_flags(const Reader *r, const Symbol *symbol, const Entity *entity) {
  static const struct {
    Meaning any;
    uint32_t flags;
  } meanings[] = {
      {ATTR_SPECIAL, FUNCTION_SPECIAL_CALLS | FUNCTION_NO_INLINE},
      {ATTR_NO_INLINE | ATTR_RETURNS_TWICE, FUNCTION_NO_INLINE},
      {ATTR_TAKES_NO_CODE, FUNCTION_NO_INLINE_INTO},
      {ATTR_NO_OPTIMIZE, FUNCTION_NO_OPTIMIZE},
      // A swifterror parameter may only be loaded, stored and passed on, and never meet a phi.
      {ATTR_UNTOUCHABLE | ATTR_SWIFT_ERROR, FUNCTION_FROZEN},
      {ATTR_STRICT_FLOAT, FUNCTION_STRICT_FLOAT},
      {ATTR_NULL_IS_VALID, FUNCTION_NULL_IS_VALID},
      {ATTR_ALWAYS_INLINE, FUNCTION_ALWAYS_INLINE},
      {ATTR_INLINE_HINT, FUNCTION_INLINE_HINT},
      {ATTR_COLD, FUNCTION_COLD},
      {ATTR_HOT, FUNCTION_HOT},
      {ATTR_OPT_SIZE, FUNCTION_OPT_SIZE},
      {ATTR_MIN_SIZE, FUNCTION_MIN_SIZE},
      {ATTR_NO_RETURN, FUNCTION_NO_RETURN},
      {ATTR_MUST_PROGRESS, FUNCTION_MUST_PROGRESS},
      {ATTR_SANITIZED, FUNCTION_SANITIZED},
      {ATTR_NO_TABLES, FUNCTION_NO_TABLES},
      {ATTR_KEEPS_FRAMES | ATTR_GETS_HOOKS | ATTR_UNKNOWN, FUNCTION_KEEPS_FRAMES},
      {ATTR_CALLS_NO_BUILTIN, FUNCTION_NO_BUILTINS}};
  Meaning attributes = entity->attributes.flags;
  uint32_t flags = symbol->flags & SYMBOL_REPLACEABLE ? FUNCTION_NO_INLINE : 0;
  if (is_variadic(type_of(r, entity->signature))) flags |= FUNCTION_SPECIAL_CALLS;
  if (favours_arguments(&entity->attributes)) flags |= FUNCTION_NEEDS_POINTERS;
  for (size_t i = 0; i < COUNT_OF(meanings); i++)
    if (attributes & meanings[i].any) flags |= meanings[i].flags;
  return flags;
}

// All that follows the parameters and the address space. Returns FUNCTION_ flags.
static uint32_t read_function_options(Reader *r, Symbol *symbol, Entity *entity) {
  Scanner *in = &r->in;
  uint32_t flags = 0;
  entity->attribute_text.begin = offset_of(in, in->last_end);
  ll_read_function_attributes(r, &entity->attributes);
  entity->attribute_text.end = entity->options_end = offset_of(in, in->last_end);
  while (before_end(r, entity)) {
    bool is_attachment = *in->at == '!';
    flags |= read_function_option(r, symbol, entity);
    if (!is_attachment) entity->options_end = offset_of(in, in->last_end);
  }
  return flags;
}

static void read_header(Reader *r, Symbol *symbol, Entity *entity) {
  Scanner *in = &r->in;
  while (*in->at == '!') read_attachment(r);
  read_linkage(r, symbol);
  entity->attributes.flags = ll_read_value_attributes(r) & (ATTR_NO_ALIAS | PASSING);
  TypeId result = at_word(in, "void") ? ll_read_type(r) : ll_read_value_type(r);
  if (*in->at != '@' || is_function_type(type_of(r, result)))
    ll_expected(in, "the function's name");
  // Unnamed functions are counted, so none can go.
  Identifier spelled = scan_identifier(in);
  if (spelled.flags & NAME_NUMBERED || !spelled.length) symbol->flags |= SYMBOL_PINNED;
  read_parameters(r, symbol, entity, result);
  // No front end writes the second word: LLVM's optimiser infers it.
  if (!accept_word(in, "unnamed_addr") && accept_word(in, "local_unnamed_addr"))
    symbol->flags |= SYMBOL_OPTIMISED;
  uint32_t space = ll_read_address_space(r, r->outline->layout.program_space);
  entity->address = pointer_type(r, entity->signature, space);
  uint32_t flags = read_function_options(r, symbol, entity);

  Str name = symbol->name;
  if (str_starts_with(name, STR("llvm."))) ll_recognise_intrinsic(r, symbol, entity);
  if (entity->kind == ENTITY_DECLARATION) ll_recognise_library(r, symbol, entity);
  if (entity->debug == OP_DEBUG_VALUE)
    r->outline->has_old_debug_value = type_of(r, entity->signature)->count == 4;
  if (ll_returns_twice_by_name(name)) entity->attributes.flags |= ATTR_RETURNS_TWICE;
  symbol->flags |= SYMBOL_FUNCTION;
  symbol->signature = entity->signature;
  symbol->effects = ll_call_effects(&entity->attributes);
  if (!symbol->body) return;
  symbol->body->return_type = result;
  symbol->body->flags |= flags | function_flags(r, symbol, entity);
  const Attributes *stated = &entity->attributes;
  entity->inherited = (Inherited){stated->both, stated->either, stated->widest};
  if (stated->flags & (ATTR_GETS_HOOKS | ATTR_UNKNOWN)) symbol->flags |= SYMBOL_INEXACT;
}

void ll_read_symbol(Reader *r, SymbolId id) {
  Scanner *in = &r->in;
  Entity *entity = &r->outline->entities.at[id];
  Symbol *symbol = symbol_at(in->module, id);
  advance(in, in->text + entity->text.begin);
  if (entity->kind == ENTITY_GLOBAL)
    read_global(r, id, entity);
  else
    read_header(r, symbol, entity);
  if (before_end(r, entity)) ll_expected(in, "a function, global, type or metadata node");
  if (offset_of(in, in->last_end) != entity->text.end)
    ll_fail(in, SL_ERROR_SYNTAX, in->text + entity->text.end, "the declaration is not complete");
}

void ll_check_initialiser(Reader *r, SymbolId id) {
  uint32_t initialiser = r->outline->entities.at[id].initialiser;
  if (!initialiser) return;
  r->in.references = NULL; // they have been noted
  advance(&r->in, r->in.text + initialiser);
  ll_check_constant(r, symbol_at(r->in.module, id)->type);
}
