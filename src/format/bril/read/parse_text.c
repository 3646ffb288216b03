// The text form. Each function takes the place where its part starts and returns the place of the
// next token, or null after noting what it expected.
#include "format/bril/read/parser.h"

typedef struct {
  Parser *parser;
  const char *end; // of the file
  const char *failed_at, *expected;
} Text;

static Text text_of(Parser *parser) {
  Str file = parser->unit->source->text;
  return (Text){parser, .end = file.at + file.length};
}

static COLD const char *expected(Text *text, const char *at, const char *what) {
  text->failed_at = at;
  text->expected = what;
  return NULL;
}

static void report_expected(Text *text) {
  Parser *parser = text->parser;
  const char *at = text->failed_at, *what = text->expected;
  uint32_t code = 0;
  size_t length = at < text->end ? utf8_decode(str_between(at, text->end), &code) : 0;
  if (at >= text->end) {
    while (at > parser->unit->source->text.at && (uint8_t)at[-1] <= ' ') at--;
    parser_error(parser, at, "expected %s, but the file ends here", what);
  } else if (!length) {
    parser_error(parser, at, "expected %s, found the byte 0x%02x: the file is not UTF-8", what,
                 (uint8_t)*at);
  } else if (code < ' ' || code >= 0x7f) { // it may be invisible, or look like another
    parser_error(parser, at, "expected %s, found the character U+%04X", what, code);
  } else {
    if (continues_name(*at)) length = MIN((size_t)(skip_name(at) - at), 40);
    parser_error(parser, at, "expected %s, found `%.*s`", what, (int)length, at);
  }
}

static inline bool is_space(char byte) {
  const uint64_t spaces = 1ULL << ' ' | 1 << '\n' | 1 << '\t' | 1 << '\r' | 1 << '\f';
  return (uint8_t)byte <= ' ' && spaces >> byte & 1;
}

static const char *skip_line(const Text *text, const char *at) {
  while (*(at += strcspn(at, "\r\n")) == '\0' && at < text->end) at++;
  return at;
}

// The start of the line that `at` is on, but nothing before `bound`.
static const char *line_start(const char *bound, const char *at) {
  while (at > bound && at[-1] != '\n' && at[-1] != '\r') at--;
  return at;
}

static const char *skip_unusual_space(const Text *text, const char *at) {
  for (;;) {
    while (is_space(*at)) at++;
    if (*at != '#') return at;
    at = skip_line(text, at);
  }
}

// Most tokens are followed by one space or none.
static HOT const char *skip_space(const Text *text, const char *at) {
  at += *at == ' ';
  return LIKELY((uint8_t)*at > '#') ? at : skip_unusual_space(text, at);
}

static inline const char *punctuation(Text *text, const char *at, const char *quoted) {
  if (!at) return NULL;
  return *at == quoted[1] ? skip_space(text, at + 1) : expected(text, at, quoted);
}

static HOT const char *parse_name(Text *text, const char *at, Str *name, const char *what) {
  const char *end = skip_name(at);
  if (UNLIKELY(end == at || (*at <= '9' && *at != '%'))) return expected(text, at, what);
  *name = str_between(at, end);
  return skip_space(text, end);
}

static inline bool is_keyword(const char *at, Str keyword) {
  return memcmp(at, keyword.at, keyword.length) == 0 && !continues_name(at[keyword.length]);
}

static const char *parse_nested_type(Text *text, const char *at, Str outermost, TypeId *type) {
  Str names[DEEPEST_TYPE + 1];
  names[0] = outermost;
  size_t depth = 0;
  while (*at == '<') {
    if (depth == DEEPEST_TYPE) parser_refuse_deep_type(text->parser, at);
    if (!(at = parse_name(text, skip_space(text, at + 1), &names[++depth], "a type"))) return NULL;
  }
  *type = bril_type_make(&text->parser->types, names[depth], NONE);
  while (depth--) {
    *type = bril_type_make(&text->parser->types, names[depth], *type);
    at = punctuation(text, at, "'>'");
  }
  return at;
}

// Starts at the colon.
static inline const char *parse_type(Text *text, const char *at, TypeId *type) {
  Str name;
  if (!(at = parse_name(text, skip_space(text, at + 1), &name, "a type"))) return NULL;
  if (*at == '<') return parse_nested_type(text, at, name, type);
  *type = bril_type_make(&text->parser->types, name, NONE);
  return at;
}

static inline const char *skip_digits(const char *at) {
  while (is_digit(*at)) at++;
  return at;
}

// Returns `at` if no number starts there.
static inline const char *skip_number(const char *at) {
  const char *digits = at + (*at == '-' || *at == '+'), *end = skip_digits(digits);
  if (*end == '.' && (end > digits || is_digit(end[1]))) end = skip_digits(end + 1);
  if (end == digits) return at;
  if ((*end | 0x20) != 'e') return end;
  const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
  return is_digit(*exponent) ? skip_digits(exponent) : end;
}

// A name that is no literal is left to be read as an argument, as the reference parser does.
static inline const char *parse_literal(Text *text, const char *at, Literal *literal) {
  const char *end = skip_number(at);
  if (end > at) {
    *literal = literal_from_number(text->parser->scratch, str_between(at, end));
  } else if (*at == '\'') {
    if (!(end = literal_scan_char(at, literal)))
      return expected(text, at, "one character or escape between the quotes");
  } else if (is_keyword(at, STR("true")) || is_keyword(at, STR("false"))) {
    *literal = (Literal){LITERAL_BOOL, .bits = *at == 't'};
    end = skip_name(at);
  } else if (is_keyword(at, STR("nullptr"))) {
    *literal = (Literal){.kind = LITERAL_INT};
    end = skip_name(at);
  } else if (!starts_name(*at) && *at != ';' && *at != '@' && *at != '.') {
    return expected(text, at, "a value");
  }
  return skip_space(text, end);
}

// Up to the semicolon.
static HOT const char *parse_operands(Text *text, const char *at) {
  Parser *parser = text->parser;
  while (*at != ';') {
    IdVec *list = &parser->body.operands;
    const char *what = "';'";
    if (*at == '.' || *at == '@') {
      list = *at++ == '.' ? &parser->labels : &parser->funcs;
      what = "a name";
    }
    Str name;
    const char *next = parse_name(text, at, &name, what);
    if (UNLIKELY(!next))
      return list == &parser->body.operands && skip_number(at) > at
                 ? expected(text, at, "a variable, as only `const` takes a number")
                 : NULL;
    at = next;
    NameId id = parser_name(parser, name);
    vec_push(parser->scratch, list, id);
  }
  return at;
}

// From the colon, if there is one, to the operation.
static HOT const char *parse_assignment(Text *text, const char *at, TypeId *type) {
  bool is_int = memcmp(at, ": int = ", 8) == 0, is_bool = memcmp(at, ": bool =", 8) == 0;
  if (is_int | is_bool) {
    *type = is_int ? TYPE_I64 : TYPE_BOOL;
    return skip_space(text, at + 8);
  }
  return punctuation(text, *at == ':' ? parse_type(text, at, type) : at, "'='");
}

// These two return the end of the item, not the next token.
static inline const char *parse_instruction(Text *text, const char *at, Item *item) {
  Parser *parser = text->parser;
  Str name;
  if (!(at = parse_name(text, at, &name, "an instruction or a label"))) return NULL;
  if (*at == ':' || *at == '=') {
    item->dest = parser_name(parser, name);
    if (!(at = parse_assignment(text, at, &item->type))) return NULL;
    if (!(at = parse_name(text, at, &name, "an operation"))) return NULL;
  }
  BrilOp op = *operation_slot(&parser->operations, name);
  Literal literal = {0};
  if (op == BRIL_CONST && !(at = parse_literal(text, at, &literal))) return NULL;
  if (literal.kind != LITERAL_NONE && *at != ';') return expected(text, at, "';'");
  if (!(at = parse_operands(text, at))) return NULL;
  parser_finish_item(parser, item, op, name);
  if (literal.kind != LITERAL_NONE) parser_add_literal(parser, item, literal);
  return at + 1;
}

static inline const char *parse_label(Text *text, const char *at, Item *item) {
  Str name;
  if (!(at = parse_name(text, at + 1, &name, "a name"))) return NULL;
  item->dest = parser_name(text->parser, name);
  parser_finish_item(text->parser, item, BRIL_LABEL, name);
  return *at == ':' ? at + 1 : expected(text, at, "':'");
}

// Passes a character literal, or else one byte.
static const char *skip_quoted(const char *at) {
  const char *end = *at == '\'' ? literal_scan_char(at, &(Literal){0}) : NULL;
  return end ? end : at + 1;
}

// Reports the error in the item at `start`, and finds a place to go on from. What the item defines
// stays defined, so that one slip gives one message.
static COLD const char *recover_item(Text *text, const char *start, const char *end, Item *item) {
  if (item->op != BRIL_LABEL) parser_finish_item(text->parser, item, BRIL_BROKEN, (Str){0});
  const char *at = start, *last_token = start;
  while (at < end && *at != '\n' && *at != '\r' && *at != '#' && *at != ';') {
    bool is_token = !is_space(*at);
    at = skip_quoted(at);
    if (is_token) last_token = at;
  }
  if (text->failed_at >= text->end) { // the outline has said that the file is cut off
    text->parser->status = SL_ERROR_SYNTAX;
    return end;
  }
  if (text->failed_at <= at) {
    report_expected(text);
    return at + (*at == ';');
  }
  parser_error(text->parser, last_token, "expected %s at the end of the line", text->expected);
  return line_start(at, text->failed_at);
}

void text_parse_body(Parser *parser, Str body) {
  Text text = text_of(parser);
  const char *end = body.at + body.length;
  for (const char *at = body.at;;) {
    Lanes bytes = lanes_at(at);
    at += __builtin_ctz(~lanes_mask((bytes == ' ') | (bytes == '\n') | (bytes == '\t')));
    if (UNLIKELY((uint8_t)*at <= '#')) at = skip_unusual_space(&text, at);
    if (at >= end) return;
    Item *item = parser_start_item(parser, at);
    const char *next =
        *at == '.' ? parse_label(&text, at, item) : parse_instruction(&text, at, item);
    at = LIKELY(next) ? next : recover_item(&text, at, end, item);
  }
}

// The next brace outside comments and characters, or the end of the file.
static const char *find_brace(const Text *text, const char *at) {
  while (at < text->end) {
    Lanes bytes = lanes_at(at);
    uint32_t stops = lanes_mask((bytes == '{') | (bytes == '}') | (bytes == '#') | (bytes == '\''));
    if (!stops) {
      at += LANES;
      continue;
    }
    at += __builtin_ctz(stops);
    if (*at == '{' || *at == '}') return at;
    at = *at == '#' ? skip_line(text, at) : skip_quoted(at);
  }
  return text->end;
}

static const char *parse_field(Text *text, const char *at, Fields *fields, const char *what) {
  Str name;
  TypeId type;
  if (!(at = parse_name(text, at, &name, what))) return NULL;
  if (*at != ':') return expected(text, at, "':' and a type");
  if (!(at = parse_type(text, at, &type))) return NULL;
  vec_push(text->parser->scratch, fields, (Field){word_of(name), type});
  return at;
}

static const char *parse_function_name(Text *text, const char *at, Str *name) {
  if (*at != '@') return expected(text, at, "a function, such as @main");
  return parse_name(text, at + 1, name, "a name");
}

// After the name, and up to the brace.
static const char *parse_signature(Text *text, const char *at, Signature *signature) {
  if (*at == '(') {
    at = skip_space(text, at + 1);
    for (bool more = *at != ')'; more;) {
      if (!(at = parse_field(text, at, &signature->params, "a parameter"))) return NULL;
      more = *at == ',';
      if (more) at = skip_space(text, at + 1);
    }
    if (*at != ')') return expected(text, at, "',' or ')'");
    at = skip_space(text, at + 1);
  }
  if (*at == ':' && !(at = parse_type(text, at, &signature->result))) return NULL;
  return *at == '{' ? at : expected(text, at, "'{'");
}

// The body is not closed between `from` and `stop`, which is the end of the file or an opening
// brace. Returns null if that brace is merely stray, and does not belong to the next function.
static const char *end_unclosed_body(Text *text, Definition *function, const char *from,
                                     const char *stop) {
  const char *end = stop;
  if (stop < text->end) {
    end = line_start(from, stop);
    if (*skip_space(text, end) != '@') return NULL;
  }
  function->body = str_between(function->body.at, end);
  while (is_space(end[-1])) end--;
  parser_error(text->parser, end, "expected '}' to close @%.*s%s",
               STR_ARGS(function->signature.name),
               stop < text->end ? "" : ", but the file ends here");
  return skip_space(text, function->body.at + function->body.length);
}

static const char *parse_function(Text *text, const char *start, Unit *unit) {
  Str name;
  const char *at = parse_function_name(text, start, &name);
  if (!at) return NULL;
  Definition *function = parser_add_definition(text->parser, unit, start);
  function->signature.name = name;
  at = parse_signature(text, at, &function->signature);
  function->is_broken = !at;
  if (!at) return NULL;
  function->body.at = at + 1;
  for (const char *from = at + 1; *(at = find_brace(text, from)) != '}'; from = at + 1) {
    const char *next = end_unclosed_body(text, function, from, at);
    if (next) return next;
  }
  function->body = str_between(function->body.at, at);
  return skip_space(text, at + 1);
}

// These two start after their keyword.
static const char *parse_struct(Text *text, const char *at, Struct *parsed) {
  at = parse_name(text, at, &parsed->name, "a name");
  at = punctuation(text, punctuation(text, at, "'='"), "'{'");
  while (at && *at != '}')
    at = punctuation(text, parse_field(text, at, &parsed->members, "a member or '}'"), "';'");
  return punctuation(text, at, "'}'");
}

static const char *parse_import(Text *text, const char *at, Import *import) {
  if (*at != '"') return expected(text, at, "a path in double quotes");
  import->path = (Str){at + 1, strcspn(at + 1, "\"\r\n")};
  at = import->path.at + import->path.length;
  if (*at != '"') return expected(text, import->path.at - 1, "a path that ends on its line");
  at = skip_space(text, at + 1);
  if (!is_keyword(at, STR("import"))) return expected(text, at, "'import'");
  at = skip_space(text, skip_name(at));
  while (*at != ';') {
    Imported function = {.origin = parser_origin(text->parser, at)};
    if (!(at = parse_function_name(text, at, &function.name))) return NULL;
    if (is_keyword(at, STR("as")) &&
        !(at = parse_function_name(text, skip_space(text, skip_name(at)), &function.alias)))
      return NULL;
    vec_push(text->parser->lasting, &import->functions, function);
    if (*at != ',') break;
    at = skip_space(text, at + 1);
  }
  return punctuation(text, at, "';'");
}

static const char *parse_declaration(Text *text, const char *at, Unit *unit) {
  Parser *parser = text->parser;
  uint32_t origin = parser_origin(parser, at);
  if (is_keyword(at, STR("struct"))) {
    Struct parsed = {.origin = origin};
    at = parse_struct(text, skip_space(text, skip_name(at)), &parsed);
    if (at) vec_push(parser->scratch, &unit->structs, parsed);
    return at;
  }
  if (is_keyword(at, STR("from"))) {
    Import import = {.origin = origin};
    at = parse_import(text, skip_space(text, skip_name(at)), &import);
    if (at) vec_push(parser->lasting, &unit->imports, import);
    return at;
  }
  return parse_function(text, at, unit);
}

// The next line after `start` that starts a function. A file that is not Bril gets one message.
static const char *recover_outline(Text *text, const char *start, const Unit *unit) {
  report_expected(text);
  if (!unit->functions.count && *start != '@') return text->end;
  const char *at = MAX(start + 1, text->failed_at);
  while (at < text->end && *at != '@') at = skip_space(text, skip_line(text, at));
  return at;
}

void text_parse_outline(Parser *parser, Unit *unit) {
  Text text = text_of(parser);
  for (const char *at = skip_space(&text, unit->source->text.at); at < text.end;) {
    const char *next = parse_declaration(&text, at, unit);
    at = next ? next : recover_outline(&text, at, unit);
  }
}
