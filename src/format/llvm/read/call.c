// Calls, and debug information, which is written either as calls or as records.
#include "ir/call.h"
#include "format/llvm/read/excerpt.h"
#include "format/llvm/read/operands.h"

// The hole takes in the type, which may change with the operand.
static void read_debug_operand(Reader *r) {
  const char *begin = r->in.at;
  ll_read_typed_operand(r);
  add_hole(r, begin, false);
}

static void add_text_operand(Reader *r, TypeId type, const char *begin) {
  add_operand(r, value_literal(r->fn, type, str_between(begin, r->in.last_end)));
  add_hole(r, begin, false);
}

// A local name that the IR cannot have as an operand. It stays true while nothing is changed.
static void read_unmodelled_operand(Reader *r, TypeId type) {
  const char *begin = r->in.at;
  if (*begin != '%') ll_expected(&r->in, "a local name");
  scan_identifier(&r->in);
  add_text_operand(r, type, begin);
  r->fn->flags |= FUNCTION_FROZEN;
}

// From after the word `metadata`. A value in it becomes an operand.
static void read_metadata_operand(Reader *r) {
  Scanner *in = &r->in;
  const char *begin = in->at;
  if (*begin == '!') {
    ll_skip_metadata(r);
    add_text_operand(r, TYPE_METADATA, begin);
    return;
  }
  TypeId type = ll_read_value_type(r);
  Scanner ahead = *in;
  NameId name = *in->at == '%' ? ll_scan_local(r) : NONE;
  *in = ahead;
  // Metadata may name a value that is defined only later.
  if (name != NONE && r->meanings.at[name] == NONE)
    read_unmodelled_operand(r, type);
  else
    read_hole(r, type);
}

void ll_read_operand_list(Reader *r, char open, char close) {
  Scanner *in = &r->in;
  expect(in, open);
  if (*in->at != close) do {
      if (accept_word(in, "metadata"))
        read_metadata_operand(r);
      else if (accept_word(in, "label"))
        read_unmodelled_operand(r, TYPE_LABEL);
      else
        read_typed_hole(r);
    } while (accept(in, ','));
  expect(in, close);
}

// What a declare says of an address is also true of the value there only if it adds no offset.
static bool describes_contents(const Scanner *in) {
  Scanner inside = *in;
  if (!accept_word(&inside, "!DIExpression") || !accept(&inside, '(')) return false;
  accept_word(&inside, "DW_OP_deref");
  return *inside.at == ')' || at_word(&inside, "DW_OP_LLVM_fragment");
}

static void read_debug_argument(Reader *r) {
  Scanner *in = &r->in;
  if (*in->at != '!') {
    read_debug_operand(r);
  } else if (accept_word(in, "!DIArgList")) {
    expect(in, '(');
    if (*in->at != ')') do
        read_debug_operand(r);
      while (accept(in, ','));
    expect(in, ')');
  } else {
    ll_skip_metadata(r);
  }
}

// The last argument of a record is its location, which inlining replaces.
static void split_off_location(Reader *r, const char *at, const char *end) {
  if (*at != '!' || (r->holes.count && vec_last(&r->holes).begin > offset_of(&r->in, at)))
    ll_invalid(&r->in, at, "a debug record must end with a location");
  r->draft.location = (Span){offset_of(&r->in, at), offset_of(&r->in, end)};
  r->draft.template_text.end = r->draft.location.begin;
}

// From the opening parenthesis. `head` is where the text that names the kind of record starts.
static void read_debug_arguments(Reader *r, Opcode op, const char *head) {
  Scanner *in = &r->in;
  Draft *draft = &r->draft;
  bool is_call = draft->marks & MARK_DEBUG_CALL;
  const char *list = in->at, *last = list;
  unsigned count = 0;
  expect(in, '(');
  do {
    if (is_call && !accept_word(in, "metadata")) { // the offset that a value once had
      ll_check_constant(r, ll_read_value_type(r));
      continue;
    }
    if (op == OP_DEBUG_DECLARE && (*in->at != '!') != !count) op = OP_DEBUG_OTHER;
    if (count++ == 2 && op == OP_DEBUG_DECLARE && !describes_contents(in))
      draft->marks |= MARK_DEBUG_OFFSET;
    last = in->at;
    read_debug_argument(r);
  } while (accept(in, ','));
  const char *last_end = in->last_end;
  expect(in, ')');
  if (is_call) ll_read_function_attributes(r, &(Attributes){0});
  bool is_usable = op != OP_DEBUG_DECLARE || (r->args.count == 1 && count == 3U + !is_call);
  draft->op = is_usable ? op : OP_DEBUG_OTHER;
  draft->effects = 0;
  end_template(r, draft->op == OP_DEBUG_OTHER ? head : list);
  if (!is_call) split_off_location(r, last, last_end);
}

void ll_read_debug_record(Reader *r) {
  Scanner *in = &r->in;
  const char *head = in->at;
  if (!str_starts_with(str_between(head, in->end), STR("#dbg_"))) ll_expected(in, "an instruction");
  Opcode op = at_word(in, "#dbg_declare") ? OP_DEBUG_DECLARE
              : at_word(in, "#dbg_value") ? OP_DEBUG_VALUE
                                          : OP_DEBUG_OTHER;
  advance(in, name_end(head + 1));
  read_debug_arguments(r, op, head);
}

typedef struct {
  TypeId stated; // the result's type, or the whole signature
  uint32_t space;
  Attributes attributes;
  CallTraits alignments; // of the first two
  const char *callee_at;
  SymbolId symbol; // or NONE
  Str undeclared;  // the name of an intrinsic that has no declaration of this signature
  Intrinsic intrinsic;
  uint32_t argument_count;
} Call;

// In the old spelling the callee's type follows from the arguments, so it is read after them.
static void pass_callee(Reader *r, Call *call) {
  Scanner *in = &r->in;
  call->callee_at = in->at;
  call->symbol = NONE;
  if (*in->at == '%') {
    scan_identifier(in);
  } else if (*in->at != '@') {
    ll_skip_constant(r);
  } else {
    Str name = ll_global_key(in);
    call->symbol = interner_find(&in->module->symbol_names, name);
    if (call->symbol >= r->outline->entities.count) call->symbol = NONE;
    if (call->symbol != NONE) {
      __builtin_prefetch(&symbol_at(in->module, call->symbol)->intrinsic);
      return;
    }
    if (!str_starts_with(name, STR("llvm."))) ll_missing(in, call->callee_at, "", "declared");
    call->undeclared = name;
  }
}

// NONE if its name may stand for several signatures.
static ValueId symbol_for_intrinsic(Reader *r, Symbol *model, const Entity *entity, TypeId type) {
  if (intrinsic_is_pure(model->intrinsic))
    return intrinsic_callee(r->fn, r->scratch, model->intrinsic,
                            type_of(r, model->signature)->fields[0]);
  bool ends_in_type = is_digit(model->name.at[model->name.length - 1]);
  if (model->intrinsic == INTRINSIC_OTHER ||
      (!ends_in_type && model->intrinsic != INTRINSIC_ASSUME))
    return NONE;
  model->flags = SYMBOL_FUNCTION;
  model->effects = ll_call_effects(&entity->attributes);
  return value_symbol(r->fn, type, module_provide_symbol(r->in.module, model));
}

// LLVM would declare it, and add the types to its name. One that passes know gets a symbol, and any
// other is known by its text.
static ValueId declare_intrinsic(Reader *r, Call *call, TypeId signature) {
  Symbol model = {.name = call->undeclared, .type = NONE, .signature = signature};
  Entity entity = {.signature = signature};
  ll_recognise_intrinsic(r, &model, &entity);
  attributes_merge(&call->attributes, &entity.attributes);
  TypeId type = pointer_type(r, signature, call->space);
  ValueId known = symbol_for_intrinsic(r, &model, &entity, type);
  if (known != NONE && value_at(r->fn, known)->type == type &&
      symbol_at(r->in.module, value_at(r->fn, known)->symbol)->signature == signature) {
    call->intrinsic = model.intrinsic;
    return known;
  }
  call->attributes.flags |= ATTR_NO_MERGE | ATTR_SPECIAL;
  call->attributes.flags &= ~ATTR_SPECULATABLE;
  Scanner name = r->in;
  name.at = call->callee_at;
  scan_identifier(&name);
  return value_literal(r->fn, type, str_between(call->callee_at, name.last_end));
}

// The kind of debug intrinsic that it calls, or 0.
static Opcode debug_kind(const Call *call, const Entity *callee) {
  if (!call->undeclared.length) return callee ? callee->debug : 0;
  return str_equal(call->undeclared, STR("llvm.dbg.declare"))  ? OP_DEBUG_DECLARE
         : str_equal(call->undeclared, STR("llvm.dbg.value"))  ? OP_DEBUG_VALUE
         : str_starts_with(call->undeclared, STR("llvm.dbg.")) ? OP_DEBUG_OTHER
                                                               : 0;
}

static void read_arguments(Reader *r, Call *call) {
  Scanner *in = &r->in;
  expect(in, '(');
  if (*in->at != ')') do {
      if (accept_word(in, "...")) break; // a musttail call passes on the variadic ones
      if (accept_word(in, "metadata")) {
        read_metadata_operand(r);
        call->attributes.flags |= ATTR_SPECIAL;
        vec_push(r->lasting, &r->type_stack, TYPE_METADATA);
        continue;
      }
      if (UNLIKELY(accept_word(in, "label"))) {
        read_unmodelled_operand(r, TYPE_LABEL);
        vec_push(r->lasting, &r->type_stack, TYPE_LABEL);
        continue;
      }
      TypeId type = read_value_type(r);
      Meaning flags = ll_read_value_attributes(r);
      call->attributes.flags |= flags & PASSING;
      if (flags & ATTR_ALIGN && r->args.count <= 2)
        call->alignments = call_aligned(call->alignments, r->args.count, r->last_alignment);
      read_hole(r, type);
      vec_push(r->lasting, &r->type_stack, type);
    } while (accept(in, ','));
  expect(in, ')');
  call->argument_count = r->args.count - 1;
}

// Returns the worst of their kinds.
static BundleKind read_bundles(Reader *r) {
  Scanner *in = &r->in;
  BundleKind worst = BUNDLE_INERT;
  do {
    BundleKind kind = ll_bundle_kind(ll_scan_string(in));
    worst = MAX(worst, kind);
    ll_read_operand_list(r, '(', ')');
  } while (accept(in, ','));
  expect(in, ']');
  return worst;
}

static bool takes(const Type *signature, const TypeId *types, uint32_t count) {
  if (count != signature->count && (count < signature->count || !is_variadic(signature)))
    return false;
  for (uint32_t i = 0; i < signature->count; i++)
    if (signature->fields[i] != types[i]) return false;
  return true;
}

static TypeId settle_signature(Reader *r, const Call *call, const Entity *callee) {
  const TypeId *types = r->type_stack.at;
  uint32_t count = call->argument_count;
  if (is_function_type(type_of(r, call->stated))) {
    REQUIRE(r, takes(type_of(r, call->stated), types, count), "the arguments do not fit %.*s",
            TYPE_ARGS(r, call->stated));
    return call->stated;
  }
  if (callee) {
    const Type *declared = type_of(r, callee->signature);
    if (declared->element == call->stated && !is_variadic(declared) &&
        takes(declared, types, count))
      return callee->signature;
  }
  return ll_type(r, (TypeShape){FORM_FUNCTION, call->stated, count, types});
}

static ValueId callee_value(Reader *r, const Call *call, TypeId signature) {
  TypeId type = pointer_type(r, signature, call->space);
  if (call->symbol != NONE && r->outline->entities.at[call->symbol].address == type)
    return value_symbol(r->fn, type, call->symbol);
  Scanner resume = r->in;
  r->in.at = call->callee_at;
  ValueId value = ll_read_value(r, type);
  r->in = resume;
  return value;
}

static void make_worst_for_memory(Draft *draft) {
  draft->effects |= EFFECT_READS | EFFECT_WRITES | EFFECT_ORDERED;
  draft->detail &= ~(CallTraits)(CALL_ARGUMENT_MEMORY_ONLY | CALL_HIDDEN_MEMORY_ONLY |
                                 CALL_WRITES_ARGUMENTS_ONLY);
}

// A label that is a number, or has `${:uid}` in it, may stand in a file many times.
static bool may_define_symbol(Str assembly) {
  bool in_name = false, is_operand = false;
  for (const char *at = assembly.at; at < assembly.at + assembly.length;) {
    char next = (char)ll_next_string_byte(&at);
    if (next == ':' && in_name && !is_operand) return true;
    if (next == '%' || next == '{') is_operand = true;
    if (!is_name_char(next) && next != '%' && next != '{') in_name = is_operand = false;
    in_name |= is_name_char(next) && !is_digit(next);
  }
  return str_contains(assembly, STR(".macro")) || str_contains(assembly, STR(".equ"));
}

static void assess_assembly(Reader *r, const Call *call) {
  Scanner text = r->in;
  text.at = call->callee_at;
  if (!accept_word(&text, "asm")) return;
  if (at_word(&text, "sideeffect")) {
    make_worst_for_memory(&r->draft);
    r->draft.effects |= EFFECT_MAY_STOP | EFFECT_FRESH;
  }
  bool unwinds = false;
  for (; is_letter(*text.at); ll_skip_atom(&text)) unwinds |= at_word(&text, "unwind");
  if (!unwinds) r->draft.effects &= ~EFFECT_MAY_UNWIND;
  r->draft.detail |= CALL_FIXED_ARGUMENTS;
  if (may_define_symbol(ll_scan_string(&text)) && !(r->fn->flags & FUNCTION_ALWAYS_INLINE))
    r->draft.detail |= CALL_NO_DUPLICATE;
}

static void add_behaviour(Attributes *attributes, const Behaviour *behaviour) {
  if (ll_call_traits(attributes) & CALL_NO_BUILTIN || attributes->flags & ATTR_STRICT_FLOAT) return;
  attributes->flags |= behaviour->flags;
  // What is said of errno or the heap would leave nothing, once combined with `access`.
  if (behaviour->flags & ATTR_SETS_ERRNO && ~attributes->excluded & ACCESS_WRITES)
    attributes->excluded = 0;
  attributes->excluded |= ACCESS_ALL & ~behaviour->access;
}

static void assess(Reader *r, Call *call, const Entity *callee) {
  Draft *draft = &r->draft;
  Attributes *attributes = &call->attributes;
  if (callee) attributes_merge(attributes, &callee->attributes);
  // A call that turns out to be of the library may have any signature, and a `nobuiltin` callee.
  if (!callee || r->fn->flags & FUNCTION_NO_BUILTINS) attributes->flags |= ATTR_NO_BUILTIN;
  if (callee && callee->library) add_behaviour(attributes, callee->library);
  draft->effects = ll_call_effects(attributes);
  draft->detail = ll_call_traits(attributes);
  if (is_function_type(type_of(r, call->stated))) draft->detail |= CALL_FIXED_ARGUMENTS;
  if (draft->type == TYPE_TOKEN) {
    draft->effects |= EFFECT_FRESH | EFFECT_MAY_FAULT;
    draft->detail |= CALL_NO_DUPLICATE;
  }
  if (draft->marks & (MARK_TAIL | MARK_MUST_TAIL)) draft->detail |= CALL_TAIL;
  if (draft->marks & MARK_NO_TAIL) draft->detail |= CALL_NO_TAIL;
  if (draft->marks & MARK_MUST_TAIL) draft->detail |= CALL_MUST_TAIL | CALL_NO_INLINE;
  Intrinsic intrinsic = call->intrinsic;
  if (attributes->flags & (ATTR_SPECIAL | ATTR_BY_VALUE) ||
      (intrinsic == INTRINSIC_OTHER && draft->effects & (EFFECT_READS | EFFECT_WRITES)))
    draft->marks |= MARK_NEEDS_ALIGN;
  if (intrinsic >= INTRINSIC_MEMCPY && intrinsic <= INTRINSIC_MEMSET) {
    draft->detail |= call->alignments;
    if (!value_equals(r->fn, r->args.at[call->argument_count], 0)) make_worst_for_memory(draft);
  }
  if (call->symbol == NONE) assess_assembly(r, call);
}

static void assess_bundles(Reader *r, Intrinsic intrinsic) {
  Draft *draft = &r->draft;
  BundleKind kind = read_bundles(r);
  draft->detail |= CALL_HAS_BUNDLES | CALL_NO_INLINE | CALL_NO_MERGE | CALL_FIXED_ARGUMENTS;
  if (kind == BUNDLE_INERT || intrinsic == INTRINSIC_ASSUME) return; // whose tags are attributes
  make_worst_for_memory(draft);
  if (kind == BUNDLE_UNKNOWN) draft->detail |= CALL_NO_DUPLICATE;
}

uint32_t ll_caller_flags(const Function *caller, Meaning attributes, CallTraits traits) {
  uint32_t flags = attributes & ATTR_FREEZES_CALLER ? FUNCTION_FROZEN : 0;
  if (traits & CALL_RETURNS_TWICE) flags |= FUNCTION_CALLS_SETJMP | FUNCTION_NO_INLINE;
  if (traits & (CALL_MUST_TAIL | CALL_NO_DUPLICATE) || attributes & ATTR_BINDS_FRAME)
    flags |= FUNCTION_NO_INLINE;
  if (attributes & ATTR_SEES_FRAME && !(caller->flags & FUNCTION_ALWAYS_INLINE))
    flags |= FUNCTION_NO_INLINE;
  return flags;
}

static void assess_caller(Reader *r, Meaning attributes) {
  r->fn->flags |= ll_caller_flags(r->fn, attributes, r->draft.detail);
  if (r->draft.op == OP_CALLBR && !(r->fn->flags & FUNCTION_ALWAYS_INLINE))
    r->fn->flags |= FUNCTION_NO_INLINE;
}

static void read_destinations(Reader *r, const char *begin) {
  Scanner *in = &r->in;
  if (r->draft.op == OP_CALLBR) {
    EXPECT_WORD(in, "to");
    read_successor_hole(r);
    ll_read_successor_list(r);
  }
  end_template(r, begin);
  if (r->draft.op != OP_INVOKE) return;
  r->saw_unwinding = true;
  EXPECT_WORD(in, "to");
  ll_read_successor(r);
  EXPECT_WORD(in, "unwind");
  ll_read_successor(r);
}

static bool at_location(Scanner in) { return accept(&in, ',') && at_word(&in, "!dbg"); }

void ll_read_call(Reader *r) {
  Scanner *in = &r->in;
  Draft *draft = &r->draft;
  const char *begin = in->at;
  Call call = {.attributes.flags = ll_read_value_attributes(r) & (ATTR_NO_ALIAS | PASSING)};
  call.space = ll_read_address_space(r, r->outline->layout.program_space);
  call.stated = ll_read_type(r);
  pass_callee(r, &call);
  const Entity *callee = call.symbol != NONE ? &r->outline->entities.at[call.symbol] : NULL;
  if (callee && callee->kind == ENTITY_GLOBAL) callee = NULL;
  Opcode debug = debug_kind(&call, callee);
  if (debug && draft->op == OP_CALL) {
    draft->marks = MARK_DEBUG_CALL;
    read_debug_arguments(r, debug, draft->word);
    return;
  }
  add_operand(r, NONE);
  add_hole(r, call.callee_at, false);
  read_arguments(r, &call);
  TypeId signature = settle_signature(r, &call, callee);
  r->type_stack.count = 0;
  draft->type = type_of(r, signature)->element;
  if (callee && callee->signature != signature) {
    const Symbol *symbol = symbol_at(in->module, call.symbol);
    if (symbol->intrinsic) call.undeclared = symbol->name;
    call.attributes.flags |= ATTR_NO_INLINE | (callee->attributes.flags & ATTR_RETURNS_TWICE);
    callee = NULL;
  }
  if (callee) call.intrinsic = symbol_at(in->module, call.symbol)->intrinsic;
  r->args.at[0] = call.undeclared.length ? declare_intrinsic(r, &call, signature)
                                         : callee_value(r, &call, signature);
  ll_read_function_attributes(r, &call.attributes);
  assess(r, &call, callee);
  if (accept(in, '[')) assess_bundles(r, call.intrinsic);
  assess_caller(r, call.attributes.flags);
  read_destinations(r, begin);
  // Without a location, what is inlined here could have none, and its calls need one.
  if (r->outline->entities.at[r->fn->symbol].has_locations && !at_location(*in))
    draft->detail |= CALL_NO_INLINE;
}
