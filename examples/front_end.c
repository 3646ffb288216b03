// A tiny compiler: it builds IR for a program, optimises it, prints it and runs it.
// Usage: front_end [PROGRAM]
//
//   statement  = letter "=" expression ";" | "!" expression ";" | "?" expression "{" statement* "}"
//   expression = term (("+" | "-") term)*
//   term       = atom (("*" | "/") atom)*
//   atom       = number | letter | "(" expression ")"
//
// `!` prints, and `?` repeats while its expression is positive. Variables start at 0.
#include <sluice/sluice.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *at;
  sl_builder builder; // keeps the first error, ours too
  sl_value variables[26];
} Compiler;

// Takes the next character if it is one of `wanted`; else returns 0.
static char take(Compiler *c, const char *wanted) {
  c->at += strspn(c->at, " \n");
  return c->builder.status == SL_OK && *c->at && strchr(wanted, *c->at) ? *c->at++ : '\0';
}

static char expect(Compiler *c, const char *wanted) {
  char taken = take(c, wanted);
  if (!taken && c->builder.status == SL_OK) c->builder.status = SL_ERROR_SYNTAX;
  return taken;
}

static sl_value variable(Compiler *c) {
  char letter = expect(c, "abcdefghijklmnopqrstuvwxyz");
  return letter ? c->variables[letter - 'a'] : SL_NONE;
}

static sl_value expression(Compiler *c);

static sl_value atom(Compiler *c) {
  if (take(c, "(")) {
    sl_value inner = expression(c);
    expect(c, ")");
    return inner;
  }
  if (!take(c, "0123456789")) return variable(c);
  char *end;
  int64_t number = strtoll(c->at - 1, &end, 10);
  c->at = end;
  return sl_build_integer(&c->builder, SL_TYPE_I64, number);
}

static sl_value term(Compiler *c) {
  sl_value left = atom(c);
  for (char sign; (sign = take(c, "*/"));)
    left = sl_build_binary(&c->builder, sign == '*' ? SL_OP_MUL : SL_OP_DIV, left, atom(c));
  return left;
}

static sl_value expression(Compiler *c) {
  sl_value left = term(c);
  for (char sign; (sign = take(c, "+-"));)
    left = sl_build_binary(&c->builder, sign == '+' ? SL_OP_ADD : SL_OP_SUB, left, term(c));
  return left;
}

static void statement(Compiler *c);

static void loop(Compiler *c) {
  sl_builder *b = &c->builder;
  sl_block test = sl_build_block(b, "test"), body = sl_build_block(b, "body");
  sl_build_jump(b, test);
  b->block = test;
  sl_value value = expression(c), zero = sl_build_integer(b, SL_TYPE_I64, 0);
  sl_value positive = sl_build_compare(b, SL_IF_GREATER, value, zero);
  b->block = body;
  expect(c, "{");
  while (b->status == SL_OK && !take(c, "}")) statement(c);
  sl_build_jump(b, test);
  sl_block done = sl_build_block(b, "done");
  b->block = test;
  sl_build_branch(b, positive, body, done);
  b->block = done;
}

static void statement(Compiler *c) {
  if (take(c, "?")) {
    loop(c);
    return;
  }
  if (take(c, "!")) {
    sl_value printed = expression(c);
    sl_build(&c->builder, SL_OP_PRINT, SL_TYPE_VOID, NULL, &printed, 1);
  } else {
    sl_value target = variable(c);
    expect(c, "=");
    sl_build_assign(&c->builder, target, expression(c));
  }
  expect(c, ";");
}

// Variables are simply assigned: the optimiser builds SSA form itself.
static sl_status compile(sl_module *module, const char *source) {
  sl_function *main;
  sl_status status = sl_function_new(module, "main", SL_TYPE_VOID, NULL, 0, &main);
  if (status != SL_OK) return status;
  Compiler c = {.at = source, .builder = sl_builder_at_end(main, sl_block_first(main))};
  for (char name[] = "a"; *name <= 'z'; ++*name)
    c.variables[*name - 'a'] =
        sl_build_assign(&c.builder, sl_build_variable(&c.builder, SL_TYPE_I64, name),
                        sl_build_integer(&c.builder, SL_TYPE_I64, 0));
  while (c.builder.status == SL_OK && c.at[strspn(c.at, " \n")]) statement(&c);
  sl_build_return(&c.builder, SL_NONE);
  return c.builder.status;
}

static bool write_to(void *stream, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, stream) == size;
}

int main(int argc, char **argv) {
  const char *source = argc > 1 ? argv[1] : "n = 2 * 5; f = 1; ? n { f = f * n; n = n - 1; } ! f;";
  const sl_sink out = {write_to, stdout};

  sl_context *context = sl_context_new(NULL);
  sl_module *module = NULL;
  sl_status status = sl_module_new(context, &module);
  if (status == SL_OK) status = compile(module, source);
  if (status == SL_OK) status = sl_optimize(module, NULL);
  if (status == SL_OK) status = sl_module_write(module, SL_FORMAT_BRIL, out);
  if (status == SL_OK) status = sl_run(module, &(sl_run_options){.output = out}, NULL);

  if (status != SL_OK) fprintf(stderr, "%s\n", sl_status_text(status));
  sl_diagnostics_write(context, (sl_sink){write_to, stderr}, false);
  sl_module_free(module);
  sl_context_free(context);
  return status != SL_OK;
}
