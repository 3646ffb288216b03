// A whole compiler for a small part of C, in one pass from characters to Sluice's builder.
//
//   minic sieve.mc > sieve.ll          LLVM IR for this machine
//   minic sieve.mc --wasm > sieve.o    an object file for WebAssembly
//
// The language has int, char and pointers; arrays and strings; functions, prototypes and `...`;
// if, while, for, break and return. docs/front-end.md walks through this file.
#include <ctype.h>
#include <sluice/sluice.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TOKEN = 256, MOST_NAMES = 1024, MOST_ARGUMENTS = 16, LONGEST_SOURCE = 1 << 20 };

typedef enum { END, WORD, NUMBER, STRING, SIGN } TokenKind;

typedef struct {
  TokenKind kind;
  char text[LONGEST_TOKEN];
  long number;
  unsigned line;
} Token;

// Such as `char **`.
typedef struct {
  sl_type base;
  int stars;
} Type;

// What an expression gives: a plain value, or something that can also be assigned.
typedef struct {
  enum { VALUE, VARIABLE, MEMORY } kind;
  sl_value value; // for MEMORY, its address
  Type type;
} Operand;

typedef struct {
  char text[LONGEST_TOKEN];
  Operand operand;  // of a function, only the type counts: that of its result
  sl_symbol symbol; // of a global or a function, whose address each user must ask for
} Name;

static const Type int_type = {SL_TYPE_I32, 0};

static const char *path, *cursor;
static Token token = {.line = 1};
static Name names[MOST_NAMES];
static int name_count;

static sl_context *context;
static sl_module *module;
static sl_builder b;
static sl_block loop_exit = SL_NONE;

// ---- Errors

static bool write_to(void *file, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, file) == size;
}

static void check(sl_status status) {
  if (status == SL_OK) return;
  sl_diagnostics_write(context, (sl_sink){write_to, stderr}, false);
  if (!sl_diagnostic_count(context)) fprintf(stderr, "error: %s\n", sl_status_text(status));
  exit(EXIT_FAILURE);
}

static void require(bool condition, const char *wanted) {
  if (condition) return;
  fprintf(stderr, "%s:%u: error: expected %s at `%s`\n", path, token.line, wanted, token.text);
  exit(EXIT_FAILURE);
}

// ---- Tokens

static void skip_space(void) {
  while (isspace((unsigned char)*cursor) || strncmp(cursor, "//", 2) == 0) {
    token.line += *cursor == '\n';
    cursor += *cursor == '/' ? strcspn(cursor, "\n") : 1;
  }
}

static void scan_quoted(char quote) {
  size_t length = 0;
  for (cursor++; *cursor != quote; cursor++) {
    require(*cursor && cursor[1] && length + 1 < LONGEST_TOKEN, "a closing quote");
    char byte = *cursor;
    if (byte == '\\' && (byte = *++cursor) == 'n') byte = '\n';
    token.text[length++] = byte;
  }
  cursor++;
  token.kind = quote == '"' ? STRING : NUMBER;
  token.number = (unsigned char)token.text[0];
}

static void advance(void) {
  static const char *const long_signs[] = {"...", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||"};
  skip_space();
  token = (Token){.line = token.line};
  if (*cursor == '"' || *cursor == '\'') {
    scan_quoted(*cursor);
    return;
  }
  size_t length = 0;
  while (isalnum((unsigned char)cursor[length]) || cursor[length] == '_') length++;
  token.kind = !*cursor ? END : !length ? SIGN : isdigit((unsigned char)*cursor) ? NUMBER : WORD;
  for (size_t i = 0; !length && i < sizeof long_signs / sizeof *long_signs; i++)
    if (strncmp(cursor, long_signs[i], strlen(long_signs[i])) == 0) length = strlen(long_signs[i]);
  if (!length) length = token.kind == SIGN;
  require(length < LONGEST_TOKEN, "a shorter word");
  memcpy(token.text, cursor, length);
  token.number = strtol(token.text, NULL, 0);
  cursor += length;
}

static bool at(const char *text) {
  return (token.kind == WORD || token.kind == SIGN) && strcmp(token.text, text) == 0;
}

static bool accept(const char *text) { return at(text) && (advance(), true); }

static void expect(const char *text) { require(accept(text), text); }

static Token take(TokenKind kind, const char *wanted) {
  Token taken = token;
  require(token.kind == kind, wanted);
  advance();
  return taken;
}

// ---- Types and names

static sl_type ir_type(Type type) { return type.stars ? SL_TYPE_PTR : type.base; }

static Type parse_type(void) {
  require(at("int") || at("char"), "a type");
  Type type = {at("int") ? SL_TYPE_I32 : SL_TYPE_I8, 0};
  for (advance(); accept("*");) type.stars++;
  return type;
}

// After a name: `[N]` makes an array, which is known by a pointer to its first element.
static bool parse_array(Type *type, sl_type *storage) {
  *storage = ir_type(*type);
  if (!accept("[")) return false;
  check(sl_type_array(module, *storage, (uint64_t)take(NUMBER, "a size").number, storage));
  expect("]");
  type->stars++;
  return true;
}

static void declare(const char *text, Operand operand, sl_symbol symbol) {
  require(name_count < MOST_NAMES, "fewer names");
  names[name_count] = (Name){.operand = operand, .symbol = symbol};
  snprintf(names[name_count++].text, LONGEST_TOKEN, "%s", text);
}

static const Name *parse_name(void) {
  int i = name_count - 1;
  while (i >= 0 && !at(names[i].text)) i--;
  require(i >= 0, "a name that is declared");
  advance();
  return &names[i];
}

// ---- Expressions

static Operand expression(void);

static Operand plain(sl_value value, Type type) { return (Operand){VALUE, value, type}; }

static sl_value constant(long number) { return sl_build_integer(&b, SL_TYPE_I32, number); }

static sl_value value_as(Operand operand, sl_type type) {
  sl_value value = operand.value;
  if (operand.kind == MEMORY) value = sl_build_load(&b, ir_type(operand.type), value);
  if (operand.kind == VARIABLE) value = sl_build_unary(&b, SL_OP_COPY, value);
  return sl_build_convert(&b, value, type, true);
}

// As in C, a char becomes an int when it is used.
static sl_value value_of(Operand operand) {
  return value_as(operand, operand.type.stars ? SL_TYPE_PTR : SL_TYPE_I32);
}

static Operand from_truth(sl_value truth) {
  return plain(sl_build_convert(&b, truth, SL_TYPE_I32, false), int_type);
}

static Operand element(Operand pointer, sl_value index) {
  require(pointer.type.stars, "an operation for this type");
  Type type = {pointer.type.base, pointer.type.stars - 1};
  return (Operand){MEMORY, sl_build_element(&b, ir_type(type), value_of(pointer), index), type};
}

static Operand call(const Name *callee) {
  sl_type_info signature = sl_type_describe(module, sl_symbol_type(module, callee->symbol));
  sl_value arguments[MOST_ARGUMENTS];
  size_t count = 0;
  for (; !accept(")"); count++) {
    require(count < MOST_ARGUMENTS && (!count || accept(",")), ")");
    Operand argument = expression();
    bool is_fixed = signature.kind == SL_KIND_FUNCTION && count < signature.count;
    arguments[count] = is_fixed ? value_as(argument, signature.members[count]) : value_of(argument);
  }
  return plain(sl_build_call_symbol(&b, callee->symbol, arguments, count), callee->operand.type);
}

static Operand primary(void) {
  if (token.kind == NUMBER) return plain(constant(take(NUMBER, "").number), int_type);
  if (token.kind == STRING) {
    Token string = take(STRING, "");
    return plain(sl_build_string(&b, string.text), (Type){SL_TYPE_I8, 1});
  }
  if (accept("(")) {
    Operand inner = expression();
    expect(")");
    return inner;
  }
  const Name *name = parse_name();
  if (accept("(")) return call(name);
  Operand operand = name->operand;
  if (name->symbol != SL_NONE) operand.value = sl_build_address(&b, name->symbol);
  return operand;
}

static Operand unary(void) {
  if (accept("*")) return element(unary(), constant(0));
  if (accept("!"))
    return from_truth(sl_build_unary(&b, SL_OP_NOT, value_as(unary(), SL_TYPE_BOOL)));
  if (accept("-"))
    return plain(sl_build_binary(&b, SL_OP_SUB, constant(0), value_of(unary())), int_type);
  Operand operand = primary();
  for (; accept("["); expect("]")) operand = element(operand, value_of(expression()));
  return operand;
}

// The result is a variable that is assigned twice. Sluice finds where it needs a phi.
static Operand binary(int level);
static Operand short_circuit(Operand left, bool is_and, int level) {
  sl_value truth = sl_build_variable(&b, SL_TYPE_BOOL, "truth");
  sl_block right = sl_build_block(&b, "right"), done = sl_build_block(&b, "done");
  sl_build_assign(&b, truth, value_as(left, SL_TYPE_BOOL));
  sl_build_branch(&b, truth, is_and ? right : done, is_and ? done : right);
  b.block = right;
  sl_build_assign(&b, truth, value_as(binary(level + 1), SL_TYPE_BOOL));
  sl_build_jump(&b, done);
  b.block = done;
  return from_truth(truth);
}

typedef struct {
  const char *sign;
  int level; // a higher one binds more tightly
  sl_op op;
  unsigned outcomes; // of a comparison
} Operator;

enum { LESS = SL_IF_LESS, EQUAL = SL_IF_EQUAL, GREATER = SL_IF_GREATER, LOGIC_LEVELS = 2 };

// clang-format off
static const Operator operators[] = {
    {"||", 1, SL_OP_OR, 0}, {"&&", 2, SL_OP_AND, 0},
    {"|", 3, SL_OP_OR, 0}, {"^", 4, SL_OP_XOR, 0}, {"&", 5, SL_OP_AND, 0},
    {"==", 6, SL_OP_ICMP, EQUAL}, {"!=", 6, SL_OP_ICMP, LESS | GREATER},
    {"<", 7, SL_OP_ICMP, LESS}, {"<=", 7, SL_OP_ICMP, LESS | EQUAL},
    {">", 7, SL_OP_ICMP, GREATER}, {">=", 7, SL_OP_ICMP, GREATER | EQUAL},
    {"<<", 8, SL_OP_SHL, 0}, {">>", 8, SL_OP_ASHR, 0}, {"+", 9, SL_OP_ADD, 0}, {"-", 9, SL_OP_SUB, 0},
    {"*", 10, SL_OP_MUL, 0}, {"/", 10, SL_OP_SDIV, 0}, {"%", 10, SL_OP_SREM, 0}, {0}};
// clang-format on

static Operand apply(const Operator *found, Operand left) {
  if (found->level <= LOGIC_LEVELS)
    return short_circuit(left, found->op == SL_OP_AND, found->level);
  sl_value first = value_of(left), second = value_of(binary(found->level + 1));
  if (found->op == SL_OP_ICMP)
    return from_truth(sl_build_compare(&b, found->outcomes, first, second));
  if (found->op == SL_OP_ADD && left.type.stars)
    return plain(element(plain(first, left.type), second).value, left.type);
  return plain(sl_build_binary(&b, found->op, first, second), int_type);
}

static Operand binary(int level) {
  for (Operand left = unary();;) {
    const Operator *found = operators;
    while (found->sign && (found->level < level || !accept(found->sign))) found++;
    if (!found->sign) return left;
    left = apply(found, left);
  }
}

static Operand assign(Operand target) {
  require(target.kind != VALUE, "something to assign before `=`, and then a value");
  sl_value value = value_as(expression(), ir_type(target.type));
  if (target.kind == MEMORY)
    sl_build_store(&b, target.value, value);
  else
    sl_build_assign(&b, target.value, value);
  return plain(value, target.type);
}

static Operand expression(void) {
  Operand left = binary(1);
  return accept("=") ? assign(left) : left;
}

// ---- Statements

static void statement(void);

// Ends the current block with a jump, and goes on in another.
static void jump(sl_block target, sl_block next) {
  sl_build_jump(&b, target);
  b.block = next;
}

static void condition(sl_block if_true, sl_block if_false) {
  sl_build_branch(&b, value_as(expression(), SL_TYPE_BOOL), if_true, if_false);
}

// A scalar is a variable of Sluice's, and only an array needs memory.
static void local(void) {
  Type type = parse_type();
  Token name = take(WORD, "a name");
  sl_type storage;
  Operand operand = parse_array(&type, &storage)
                        ? plain(sl_build_slot(&b, storage, name.text), type)
                        : (Operand){VARIABLE, sl_build_variable(&b, storage, name.text), type};
  declare(name.text, operand, SL_NONE);
  if (accept("=")) assign(operand);
}

static void simple_statement(const char *end) {
  if (at("int") || at("char"))
    local();
  else if (!at(end))
    expression();
  expect(end);
}

static void if_statement(void) {
  sl_block then = sl_build_block(&b, "then"), otherwise = sl_build_block(&b, "else");
  sl_block done = sl_build_block(&b, "done");
  expect("(");
  condition(then, otherwise);
  expect(")");
  b.block = then;
  statement();
  jump(done, otherwise);
  if (accept("else")) statement();
  jump(done, done);
}

// Blocks can be filled in any order, so the step of a `for` is built where it is read.
static void loop(bool is_for) {
  sl_block test = sl_build_block(&b, "test"), body = sl_build_block(&b, "body");
  sl_block step = sl_build_block(&b, "step"), outer_exit = loop_exit;
  loop_exit = sl_build_block(&b, "exit");
  expect("(");
  if (is_for) simple_statement(";");
  jump(test, test);
  condition(body, loop_exit);
  expect(is_for ? ";" : ")");
  b.block = step;
  if (is_for) simple_statement(")");
  jump(test, body);
  statement();
  jump(step, loop_exit);
  loop_exit = outer_exit;
}

// What follows `return` or `break` goes in a block that nothing reaches, and Sluice drops it.
static void statement(void) {
  int outer_names = name_count;
  bool opens_scope = at("{") || at("for");
  sl_build_line(&b, path, token.line, 0);
  if (accept("{")) {
    while (!accept("}")) statement();
  } else if (accept("if")) {
    if_statement();
  } else if (at("while") || at("for")) {
    loop(take(WORD, "").text[0] == 'f');
  } else if (loop_exit != SL_NONE && accept("break")) {
    jump(loop_exit, sl_build_block(&b, NULL));
    expect(";");
  } else if (accept("return")) {
    sl_build_return(&b, value_as(expression(), sl_function_return_type(b.function)));
    b.block = sl_build_block(&b, NULL);
    expect(";");
  } else {
    simple_statement(";");
  }
  if (opens_scope) name_count = outer_names;
  check(b.status); // the builder keeps its first error, which names the line
}

// ---- Functions and globals

static void body(const Token *name, sl_symbol symbol, Name *parameters, size_t count) {
  sl_function *function;
  check(sl_function_define(module, symbol, NULL, &function));
  // Nothing else calls it, so the optimiser may change or drop it.
  if (strcmp(name->text, "main") != 0)
    check(sl_symbol_set_linkage(module, symbol, SL_LINK_INTERNAL));
  b = sl_builder_at_end(function, sl_block_first(function));
  sl_build_line(&b, path, name->line, 0);
  int outer_names = name_count;
  for (size_t i = 0; i < count; i++) {
    parameters[i].operand.value = sl_parameter_at(function, i);
    declare(parameters[i].text, parameters[i].operand, SL_NONE);
  }
  require(at("{"), "{");
  statement();
  sl_build_return(&b, sl_build_zero(&b, sl_function_return_type(function)));
  check(b.status);
  name_count = outer_names;
}

static void function(Type result, const Token *name) {
  Name parameters[MOST_ARGUMENTS];
  sl_type types[MOST_ARGUMENTS], signature;
  size_t count = 0;
  bool variadic = false;
  while (!accept(")")) {
    require(count < MOST_ARGUMENTS && !variadic && (!count || accept(",")), ")");
    if ((variadic = accept("..."))) continue;
    parameters[count].operand = (Operand){VARIABLE, SL_NONE, parse_type()};
    Token parameter = take(WORD, "a name");
    memcpy(parameters[count].text, parameter.text, LONGEST_TOKEN);
    types[count] = ir_type(parameters[count].operand.type);
    count++;
  }
  sl_symbol symbol;
  check(sl_type_function(module, ir_type(result), types, count, variadic, &signature));
  check(sl_function_declare(module, name->text, signature, &symbol));
  declare(name->text, plain(SL_NONE, result), symbol);
  if (!accept(";")) body(name, symbol, parameters, count);
}

static void global(Type type, const Token *name) {
  sl_type storage;
  sl_symbol symbol;
  bool is_array = parse_array(&type, &storage);
  check(sl_global_new(module, name->text, storage, 0, &symbol));
  check(sl_symbol_set_linkage(module, symbol, SL_LINK_INTERNAL));
  if (accept("=")) check(sl_global_set_integer(module, symbol, 0, take(NUMBER, "a number").number));
  declare(name->text, (Operand){is_array ? VALUE : MEMORY, SL_NONE, type}, symbol);
  expect(";");
}

int main(int argc, char **argv) {
  static char source[LONGEST_SOURCE];
  bool for_wasm = argc == 3 && strcmp(argv[2], "--wasm") == 0;
  FILE *file = argc == 2 + for_wasm ? fopen(path = argv[1], "r") : NULL;
  if (!file || fread(source, 1, sizeof source, file) == sizeof source) {
    fputs("usage: minic FILE [--wasm], for a FILE of less than 1 MiB\n", stderr);
    return EXIT_FAILURE;
  }
  fclose(file);

  context = sl_context_new(NULL);
  check(sl_module_new_typed(context, for_wasm ? "wasm32-wasi" : NULL, &module));
  cursor = source;
  for (advance(); token.kind != END;) {
    Type type = parse_type();
    Token name = take(WORD, "a name");
    (accept("(") ? function : global)(type, &name);
  }

  sl_sink output = {write_to, stdout};
  check(sl_optimize(module, NULL));
  check(for_wasm ? sl_compile(module, &(sl_compile_options){.target = SL_TARGET_WASM}, output)
                 : sl_module_write(module, SL_FORMAT_LLVM, output));
  sl_module_free(module);
  sl_context_free(context);
  return EXIT_SUCCESS;
}
