// The messages are those of brilck wherever it has one.
#include "format/bril/read/check.h"
#include "ir/value.h"

Definition **scope_declare(Arena *arena, Unit *unit, Str name, Definition *definition) {
  uint32_t id = intern(arena, &unit->scope, name);
  if (id == unit->callees.count) vec_push(arena, &unit->callees, definition);
  return &unit->callees.at[id];
}

Definition *const *scope_find(const Unit *unit, Str name) {
  uint32_t id = interner_find(&unit->scope, name);
  return id != NONE ? &unit->callees.at[id] : NULL;
}

// Each value is the most lenient way of checking that reports the problem.
typedef enum { BREAKS_RULES = SL_CHECK_ALL, BREAKS_GRAPH = SL_CHECK_LABELS } Gravity;

// A null `item` stands for the function's signature.
static Location locate(const Checker *checker, const Item *item) {
  const Definition *definition = checker->definition;
  const Position *position =
      item ? item_position(checker->body, item) : definition->signature.position;
  if (checker->as_reference && definition->unit->format == SL_FORMAT_JSON) {
    Location where = NOWHERE; // brilck knows only the positions that the JSON states
    position_apply(position, &where);
    return where;
  }
  return position_locate(checker->parser->module,
                         item ? item->origin : definition->signature.origin, position);
}

PRINTF_LIKE(4, 5)
static COLD void problem(Checker *checker, Gravity gravity, const Item *item, const char *format,
                         ...) {
  Parser *parser = checker->parser;
  checker->problems++;
  if ((int)checker->checking > (int)gravity) return;
  Out message = out_to_memory(parser->scratch);
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(&message, format, arguments);
  va_end(arguments);
  diagnose(parser->module->context, SL_ERROR, locate(checker, item), "%.*s",
           STR_ARGS(out_text(&message)));
  if (parser->status == SL_OK) parser->status = SL_ERROR_INVALID;
}

#define COMPLAIN(...) problem(checker, BREAKS_RULES, item, __VA_ARGS__)
#define NAME_ARGS(name) STR_ARGS(body_name(checker->body, name))

static const TypeTable *types_of(const Checker *checker) { return checker->parser->types.table; }

// Shows a type, or a pattern in which T stands for `bound` unless that is NONE.
static const char *show_pattern(const Checker *checker, TypeId pattern, TypeId bound) {
  Out text = out_to_memory(checker->parser->scratch);
  TypeId type = pattern == PATTERN_T || pattern == PATTERN_PTR_T ? bound : pattern;
  if (pattern == PATTERN_PTR_T) out_cstr(&text, "ptr<");
  if (type == NONE)
    out_char(&text, 'T');
  else
    bril_type_write(&text, types_of(checker), type);
  if (pattern == PATTERN_PTR_T) out_char(&text, '>');
  out_char(&text, '\0');
  return text.begin;
}

static const char *show_type(const Checker *checker, TypeId type) {
  return show_pattern(checker, type, NONE);
}

// brilck does not let `any` stand for a pointer, though the language does.
static bool are_compatible(const Checker *checker, TypeId a, TypeId b) {
  while (a != b) {
    TypeId a_element = bril_type_element(types_of(checker), a);
    TypeId b_element = bril_type_element(types_of(checker), b);
    if (a == TYPE_ANY || b == TYPE_ANY)
      return !checker->as_reference || (a_element == NONE && b_element == NONE);
    if (a_element == NONE || b_element == NONE) return false;
    a = a_element;
    b = b_element;
  }
  return true;
}

// The first type that meets T binds it.
static inline bool matches(const Checker *checker, TypeId type, TypeId pattern, TypeId *bound) {
  if (LIKELY(type == pattern)) return true;
  if (pattern == PATTERN_PTR_T) {
    if (type == TYPE_ANY) return !checker->as_reference;
    if ((type = bril_type_element(types_of(checker), type)) == NONE) return false;
  } else if (pattern != PATTERN_T) {
    return are_compatible(checker, type, pattern);
  }
  if (*bound == NONE) *bound = type;
  return type == *bound || are_compatible(checker, type, *bound);
}

// What an item is being held against.
typedef struct {
  const char *sigil;
  Str name;
  TypeId bound; // to T
} Expectation;

#define CALLED_ARGS(expectation) (expectation)->sigil, STR_ARGS((expectation)->name)

static inline void check_result(Checker *checker, const Item *item, Expectation *wanted,
                                TypeId pattern) {
  if (pattern == TYPE_VOID) {
    if (item->type != NONE || (item->dest != NONE && !checker->as_reference))
      COMPLAIN("%s%.*s should have no result type", CALLED_ARGS(wanted));
  } else if (UNLIKELY(item->type == NONE)) {
    if (item->dest == NONE || checker->as_reference)
      COMPLAIN("missing result type %s for %s%.*s", show_pattern(checker, pattern, NONE),
               CALLED_ARGS(wanted));
  } else if (!matches(checker, item->type, pattern, &wanted->bound)) {
    COMPLAIN("result type of %s%.*s should be %s, but found %s", CALLED_ARGS(wanted),
             show_pattern(checker, pattern, wanted->bound), show_type(checker, item->type));
  }
}

static inline bool check_arg_count(Checker *checker, const Item *item, const Expectation *wanted,
                                   uint32_t count) {
  if (LIKELY(item->arg_count == count)) return true;
  bool is_branch = opcode_is(bril_operations[item->op].opcode, TRAIT_TERMINATOR);
  problem(checker, is_branch ? BREAKS_GRAPH : BREAKS_RULES, item, "%s%.*s expects %u args, not %u",
          CALLED_ARGS(wanted), count, item->arg_count);
  return false;
}

static inline void check_arg(Checker *checker, const Item *item, Expectation *wanted,
                             uint32_t index, TypeId pattern) {
  NameId name = item_args(checker->body, item)[index];
  const Meaning *meaning = &checker->meanings[name];
  if (UNLIKELY(!meaning->assignments || meaning->type == NONE)) {
    // A `set` that no `get` reads is harmless, and a phi may name what is never assigned.
    bool may_be_missing = item->op == BRIL_PHI || (item->op == BRIL_SET && index == 0);
    if (checker->as_reference || !(meaning->assignments || may_be_missing))
      COMPLAIN("%.*s (arg %u) undefined", NAME_ARGS(name), index);
  } else if (!matches(checker, meaning->type, pattern, &wanted->bound)) {
    COMPLAIN("%.*s has type %s, but arg %u for %s%.*s should have type %s", NAME_ARGS(name),
             show_type(checker, meaning->type), index, CALLED_ARGS(wanted),
             show_pattern(checker, pattern, wanted->bound));
  }
}

static inline void check_labels(Checker *checker, const Item *item, uint32_t count) {
  if (UNLIKELY(item->label_count != count)) {
    problem(checker, BREAKS_GRAPH, item, "%.*s needs %u labels; found %u",
            STR_ARGS(operation_name(item->op)), count, item->label_count);
    return;
  }
  const NameId *labels = item_labels(checker->body, item);
  for (uint32_t i = 0; i < count; i++)
    if (checker->meanings[labels[i]].label == NONE)
      problem(checker, BREAKS_GRAPH, item, "label .%.*s undefined", NAME_ARGS(labels[i]));
}

static inline void check_by_table(Checker *checker, const Item *item) {
  const Operation *operation = &bril_operations[item->op];
  Expectation wanted = {"", operation_name(item->op), NONE};
  check_result(checker, item, &wanted, operation->result);
  if (check_arg_count(checker, item, &wanted, operation->arg_count))
    for (uint32_t i = 0; i < item->arg_count; i++)
      check_arg(checker, item, &wanted, i, operation->args[i]);
  check_labels(checker, item, operation->label_count);
}

static bool has_known_types(const Checker *checker, const Signature *signature) {
  FOR_EACH(const Field, param, signature->params)
    if (!bril_type_is_known(types_of(checker), param->type)) return false;
  return bril_type_is_known(types_of(checker), signature->result);
}

static void check_call(Checker *checker, const Item *item) {
  if (item->func_count != 1) {
    COMPLAIN("call should have one function, not %u", item->func_count);
    return;
  }
  const Definition *callee = checker_callee(checker, item);
  Expectation wanted = {"@", body_name(checker->body, item_funcs(checker->body, item)[0]), NONE};
  if (!callee) {
    checker->problems++;
    if (!scope_find(checker->definition->unit, wanted.name))
      COMPLAIN("function @%.*s undefined", STR_ARGS(wanted.name));
    return;
  }
  const Signature *signature = &callee->signature;
  // Such a type is reported at the callee, but it is the call that faults.
  if (checker->checking == SL_CHECK_AT_RUN && !has_known_types(checker, signature))
    checker->problems++;
  check_result(checker, item, &wanted, signature->result);
  if (check_arg_count(checker, item, &wanted, signature->params.count))
    for (uint32_t i = 0; i < item->arg_count; i++)
      check_arg(checker, item, &wanted, i, signature->params.at[i].type);
  check_labels(checker, item, 0);
}

static void check_return(Checker *checker, const Item *item) {
  TypeId result = checker->definition->signature.result;
  Expectation wanted = {"", STR("ret"), NONE};
  if (result == TYPE_VOID) {
    if (item->arg_count) COMPLAIN("returning value in function without a return type");
  } else if (item->arg_count != 1) {
    COMPLAIN(item->arg_count ? "cannot return multiple values"
                             : "missing return value in function with return type");
  }
  bool has_value = result != TYPE_VOID && item->arg_count == 1;
  if (!has_value && checker->as_reference) return;
  check_result(checker, item, &wanted, TYPE_VOID);
  if (has_value) check_arg(checker, item, &wanted, 0, result);
  check_labels(checker, item, 0);
}

static void check_print(Checker *checker, const Item *item) {
  Expectation wanted = {"", STR("print"), NONE};
  check_result(checker, item, &wanted, TYPE_VOID);
  if (checker->as_reference) return;
  for (uint32_t i = 0; i < item->arg_count; i++) check_arg(checker, item, &wanted, i, TYPE_ANY);
  check_labels(checker, item, 0);
}

static void check_phi(Checker *checker, const Item *item) {
  Expectation wanted = {"", STR("phi"), NONE};
  check_result(checker, item, &wanted, PATTERN_T);
  for (uint32_t i = 0; i < item->arg_count; i++) check_arg(checker, item, &wanted, i, PATTERN_T);
  check_labels(checker, item, item->arg_count);
}

// As JavaScript shows it.
static const char *show_literal(const Checker *checker, Literal literal) {
  Out text = out_to_memory(checker->parser->scratch);
  uint64_t whole;
  if (literal.kind == LITERAL_NONE)
    out_cstr(&text, "undefined");
  else if (literal_bits(text.arena, literal, TYPE_I64, &whole))
    out_i64(&text, (int64_t)whole);
  else if (checker->as_reference && literal.kind == LITERAL_CHAR)
    utf8_write(&text, (uint32_t)literal.bits);
  else if (checker->as_reference && literal.kind == LITERAL_STRING)
    out_str(&text, literal.text);
  else
    literal_write(&text, literal);
  out_char(&text, '\0');
  return text.begin;
}

static bool is_number(TypeId type) { return type == TYPE_I64 || type == TYPE_F64; }

static void check_constant(Checker *checker, const Item *item) {
  Literal literal = item_literal(checker->body, item);
  TypeId own = literal_type(literal), type = item->type;
  uint64_t bits;
  if (!checker->as_reference && (literal.kind == LITERAL_NONE || item->dest == NONE)) {
    COMPLAIN(item->dest == NONE ? "const needs a destination"
                                : "const needs a number, true, false or a quoted character");
  } else if (type == NONE) {
    COMPLAIN("const missing type");
  } else if (bril_type_element(types_of(checker), type) != NONE) {
    COMPLAIN("const of non-primitive type %s", show_type(checker, type));
  } else if (type >= BUILTIN_TYPE_COUNT) {
    COMPLAIN("unknown const type %s", show_type(checker, type));
  } else if (type != TYPE_ANY && type != own && !(is_number(type) && is_number(own))) {
    COMPLAIN("const value %s does not match type %s", show_literal(checker, literal),
             show_type(checker, type));
  } else if (!checker->as_reference) {
    if (type == TYPE_ANY) type = own;
    if (!literal_bits(checker->parser->scratch, literal, type, &bits))
      COMPLAIN("const value %s is not %s", show_literal(checker, literal),
               type == TYPE_CHAR ? "one character" : "an integer that fits in 64 bits");
  }
}

static inline bool is_plain_constant(const Item *item) {
  return item->dest != NONE && ((item->literal == LITERAL_INT && item->type == TYPE_I64) ||
                                (item->literal == LITERAL_BOOL && item->type == TYPE_BOOL));
}

static void refuse_opcode(Checker *checker, const Item *item) {
  Str name = item_op_name(checker->body, item);
  COMPLAIN("unknown opcode %.*s", STR_ARGS(name));
  if (checker->checking == SL_CHECK_LABELS)
    diagnose(checker->parser->module->context, SL_WARNING, locate(checker, item),
             "unknown opcode %.*s, taken not to jump", STR_ARGS(name));
}

static inline void check_operation(Checker *checker, const Item *item) {
  switch (item->op) {
  case BRIL_LABEL:
  case BRIL_BROKEN: break;
  case BRIL_UNKNOWN: refuse_opcode(checker, item); break;
  case BRIL_CONST: check_constant(checker, item); break;
  case BRIL_CALL: check_call(checker, item); break;
  case BRIL_RET: check_return(checker, item); break;
  case BRIL_PRINT: check_print(checker, item); break;
  case BRIL_PHI: (checker->as_reference ? refuse_opcode : check_phi)(checker, item); break;
  default: check_by_table(checker, item);
  }
}

static const char *show_conflicting_type(const Checker *checker, TypeId type) {
  if (type == NONE) return "undefined";
  bool is_nested = bril_type_element(types_of(checker), type) != NONE;
  return checker->as_reference && is_nested ? "[object Object]" : show_type(checker, type);
}

// These two hold a definition against the first one of its name.
static HOT void check_variable(Checker *checker, const Item *item, NameId name, TypeId type) {
  Meaning *meaning = &checker->meanings[name];
  if (LIKELY(type == meaning->type) || meaning->type == NONE) return;
  meaning->has_other_types = true;
  COMPLAIN("new type %s for %.*s conflicts with old type %s", show_conflicting_type(checker, type),
           NAME_ARGS(name), show_conflicting_type(checker, meaning->type));
}

static HOT void check_definition(Checker *checker, const Item *item) {
  if (item->op != BRIL_LABEL)
    check_variable(checker, item, item->dest, item->type);
  else if (checker->meanings[item->dest].label != item - checker->body->items.at)
    problem(checker, BREAKS_GRAPH, item, "multiply defined label .%.*s", NAME_ARGS(item->dest));
}

static inline void define_variable(Meaning *meaning, TypeId type) {
  if (meaning->type == NONE) meaning->type = type;
  meaning->assignments += meaning->assignments < 2;
}

// Returns whether some type is left out.
static bool gather_definitions(Checker *checker) {
  const Body *body = checker->body;
  checker->meanings = NEW_ARRAY(checker->parser->scratch, Meaning, body->names.count);
  for (NameId name = 0; name < body->names.count; name++)
    checker->meanings[name] = (Meaning){NONE, NONE, .variable = NONE};
  for (uint32_t i = 0; i < body->params.count; i++) {
    NameId name = body->params.at[i];
    TypeId type = checker->definition->signature.params.at[i].type;
    define_variable(&checker->meanings[name], type);
    if (checker->as_reference)
      check_variable(checker, NULL, name, type);
    else if (checker->meanings[name].assignments > 1)
      problem(checker, BREAKS_RULES, NULL, "multiply defined parameter %.*s", NAME_ARGS(name));
  }
  bool lacks_types = false;
  FOR_EACH(const Item, item, body->items) {
    if (item->dest == NONE) continue;
    Meaning *meaning = &checker->meanings[item->dest];
    if (item->op == BRIL_LABEL) {
      meaning->label = MIN(meaning->label, (uint32_t)(item - body->items.at));
    } else {
      define_variable(meaning, item->type);
      lacks_types |= item->type == NONE;
    }
    if (checker->as_reference) check_definition(checker, item);
  }
  return lacks_types;
}

static void check_known_type(Checker *checker, const Item *item, TypeId type) {
  if (!bril_type_is_known(types_of(checker), type))
    COMPLAIN("unknown type %s", show_type(checker, type));
}

// What brilck lets pass in an instruction, though no other tool could make sense of it.
static inline void check_strictly(Checker *checker, const Item *item) {
  if (item->op < BRIL_ID) return;
  if (UNLIKELY(item->type >= BUILTIN_TYPE_COUNT || item->dest == NONE)) {
    if (item->type != NONE && item->dest != NONE)
      check_known_type(checker, item, item->type);
    else if (item->type != NONE)
      COMPLAIN("%.*s has a type but no destination", STR_ARGS(operation_name(item->op)));
    else if (item->dest != NONE && bril_operations[item->op].result != TYPE_VOID &&
             item->op != BRIL_CALL)
      COMPLAIN("cannot infer the type of %.*s", NAME_ARGS(item->dest));
  }
  if (UNLIKELY(item->func_count) && item->op != BRIL_CALL)
    COMPLAIN("%.*s should name no function", STR_ARGS(operation_name(item->op)));
}

// Without its semicolon, an instruction takes the next one for more arguments.
static void suggest_semicolon(const Checker *checker, const Item *item) {
  if (checker->checking != SL_CHECK_ALL || checker->definition->unit->format != SL_FORMAT_BRIL ||
      item->op == BRIL_BROKEN)
    return;
  for (uint32_t i = 0; i < item->arg_count; i++) {
    NameId name = item_args(checker->body, item)[i];
    if (checker->meanings[name].assignments ||
        *operation_slot(&checker->parser->operations, body_name(checker->body, name)) ==
            BRIL_UNKNOWN)
      continue;
    diagnose(checker->parser->module->context, SL_NOTE, locate(checker, item),
             "is a ';' missing before `%.*s`?", NAME_ARGS(name));
    return;
  }
}

static void check_result_type(Checker *checker) {
  const Signature *signature = &checker->definition->signature;
  const Item *item = NULL;
  if (signature->result == TYPE_VOID) return;
  if (!body_uses(checker->body, BRIL_RET) && checker->parser->status != SL_ERROR_SYNTAX)
    COMPLAIN("function with return type must have at least one `ret`");
  if (str_equal(signature->name, STR("main")))
    COMPLAIN("@main must have no return type; found %s", show_type(checker, signature->result));
}

static void check_signature(Checker *checker) {
  const Signature *signature = &checker->definition->signature;
  if (checker->definition->is_redefinition)
    problem(checker, BREAKS_GRAPH, NULL, "multiply defined function @%.*s",
            STR_ARGS(signature->name));
  FOR_EACH(const Field, param, signature->params) check_known_type(checker, NULL, param->type);
  check_known_type(checker, NULL, signature->result);
  check_result_type(checker);
}

// Nearly every instruction has exactly the types of its row in the table, and is settled here.
static HOT bool is_plainly_right(const Checker *checker, const Item *item) {
  const Operation *operation = &bril_operations[item->op];
  if (item->op < BRIL_ID || item->func_count || item->arg_count != operation->arg_count ||
      item->label_count != operation->label_count || operation->arg_count == MANY_OPERANDS)
    return false;
  const Meaning *meanings = checker->meanings;
  TypeId result = item->op == BRIL_ID ? item->type : operation->result;
  if (item->dest == NONE ? item->type != NONE || result != TYPE_VOID
                         : item->type != result || result >= BUILTIN_TYPE_COUNT)
    return false;
  const NameId *names = item_args(checker->body, item);
  for (uint32_t i = 0; i < item->arg_count; i++, names++) {
    TypeId wanted = item->op == BRIL_ID ? result : operation->args[i];
    if (meanings[*names].type != wanted || !meanings[*names].assignments) return false;
  }
  for (uint32_t i = 0; i < item->label_count; i++)
    if (meanings[names[i]].label == NONE) return false;
  return true;
}

Checker check_function(Parser *parser, const Definition *definition, sl_checking checking) {
  Checker checker = {parser, &parser->body, definition, .checking = checking};
  check_signature(&checker);
  if (gather_definitions(&checker)) infer_types(&checker);
  FOR_EACH(const Item, item, checker.body->items) {
    if (item->dest != NONE) check_definition(&checker, item);
    if (item->op == BRIL_LABEL || is_plain_constant(item) || is_plainly_right(&checker, item))
      continue;
    uint32_t earlier_problems = checker.problems;
    check_operation(&checker, item);
    check_strictly(&checker, item);
    if (checker.problems > earlier_problems) suggest_semicolon(&checker, item);
  }
  return checker;
}

void check_function_as_reference(Parser *parser, const Definition *definition) {
  Checker checker = {parser, &parser->body, definition, SL_CHECK_ALL, .as_reference = true};
  gather_definitions(&checker);
  FOR_EACH(const Item, item, checker.body->items) check_operation(&checker, item);
  check_result_type(&checker);
}
