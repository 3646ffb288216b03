// Prints a random Bril program, or a runnable one whose control flow has a given shape.
#include "support/shapes.h"
#include "support/trap.h"
#include "testing/random_bril.h"
#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "usage: generate_bril random SEED [--without FEATURE,...]\n"
    "       generate_bril shape SHAPE BLOCKS [--plain]\n"
    "       generate_bril shapes\n"
    "FEATURE is float, char, memory, calls, tangles, unset, ssa, phi, speculation, any or faults.\n"
    "The arguments of @main stand in the first line, after `ARGS:`.\n";

enum { CARRIED = 8, BLOCKS_A_FUNCTION = 16 };

// Code as a simple front end writes it: a few variables that live throughout, and a new temporary
// for each constant and intermediate result. A block has about five instructions.
// Plain code has one variable and one addition a block, so the blocks themselves weigh most.
typedef struct {
  Arena *arena;
  Out out;
  Random random;
  uint32_t variables, temporaries;
  bool is_plain;
} Emitter;

static uint32_t any_variable(Emitter *e) { return random_below(&e->random, e->variables); }

static void write_statement(Emitter *e) {
  if (e->is_plain) {
    uint32_t x = any_variable(e);
    if (x) out_printf(&e->out, "  x%u: int = add x%u n;\n", x, x);
    out_cstr(&e->out, "  x0: int = add x0 n;\n");
    return;
  }
  static const char *const ops[] = {"add", "add", "sub", "mul"};
  const char *op = ops[random_below(&e->random, COUNT_OF(ops))];
  uint32_t dest = any_variable(e), a = any_variable(e), b = any_variable(e), t = e->temporaries++;
  switch (random_below(&e->random, 4)) {
  case 0: out_printf(&e->out, "  t%u: int = id x%u;\n", t, a); break;
  case 1: out_printf(&e->out, "  t%u: int = %s x%u x%u;\n", t, op, a, b); break;
  case 2: out_printf(&e->out, "  t%u: int = mul n x%u;\n", t, a); break;
  default: out_printf(&e->out, "  t%u: int = const %u;\n", t, 1 + random_below(&e->random, 99));
  }
  out_printf(&e->out, "  x%u: int = add x%u t%u;\n", dest, dest, t);
}

// An edge back is taken only while there is fuel, so the program ends.
static void write_branch(Emitter *e, Node node, NodeSpan succs) {
  uint32_t t = e->is_plain ? 0 : e->temporaries++, a = any_variable(e), b = (a + 1) % e->variables;
  if (e->is_plain) // x0 soon passes the limit, and then every branch goes forwards
    out_cstr(&e->out, "  t0: bool = gt x0 limit;\n");
  else if (succs.at[1] <= node)
    out_printf(&e->out, "  fuel: int = sub fuel one;\n  t%u: bool = lt fuel one;\n", t);
  else
    out_printf(&e->out, "  t%u: bool = lt x%u x%u;\n", t, a, b);
  out_printf(&e->out, "  br t%u .b%u .b%u;\n", t, succs.at[0], succs.at[1]);
}

// Bril has no switch, so this is a chain of tests.
static void write_switch(Emitter *e, NodeSpan succs) {
  for (uint32_t i = 1; i < succs.count; i++) {
    uint32_t t = e->temporaries++;
    out_printf(&e->out, "  t%u: int = const %u;\n  c%u: bool = eq n t%u;\n", t, i, t, t);
    out_printf(&e->out, "  br c%u .b%u .case%u;\n.case%u:\n", t, succs.at[i], i, i);
  }
  out_printf(&e->out, "  jmp .b%u;\n", succs.at[0]);
}

// The body of a function with the parameter n, which leaves its result in x0.
static void write_graph(Emitter *e, Shape shape, uint32_t blocks, uint32_t statements_a_block) {
  ArenaMark mark = arena_mark(e->arena);
  Graph graph = shape_graph(e->arena, shape, shape == SHAPE_SWITCH ? blocks / 2 + 1 : blocks);
  e->temporaries = 0;
  out_cstr(&e->out, e->is_plain ? "  limit: int = mul n n;\n"
                                : "  one: int = const 1;\n  fuel: int = id n;\n");
  out_cstr(&e->out, "  x0: int = id n;\n");
  for (uint32_t i = 1; i < e->variables; i++)
    out_printf(&e->out, "  x%u: int = add x%u n;\n", i, i - 1);
  for (Node node = 0; node < graph.node_count; node++) {
    NodeSpan succs = graph_succs(&graph, node);
    if (node) out_printf(&e->out, ".b%u:\n", node);
    uint32_t count = statements_a_block + (e->is_plain ? 0 : random_below(&e->random, 2));
    while (count--) write_statement(e);
    if (succs.count == 1) out_printf(&e->out, "  jmp .b%u;\n", succs.at[0]);
    if (succs.count == 2) write_branch(e, node, succs);
    if (succs.count > 2) write_switch(e, succs);
  }
  for (uint32_t i = 1; i < e->variables; i++) out_printf(&e->out, "  x0: int = add x0 x%u;\n", i);
  arena_release(e->arena, mark);
}

// Each function calls two others, as in a heap, so that every one runs once.
static void write_functions(Emitter *e, uint32_t count) {
  for (uint32_t i = 1; i <= count; i++) {
    out_printf(&e->out, "@f%u(n: int): int {\n", i);
    write_graph(e, i % 2 ? SHAPE_DIAMONDS : SHAPE_LOOPS, BLOCKS_A_FUNCTION, 1);
    for (uint32_t callee = 2 * i; callee <= MIN(2 * i + 1, count); callee++)
      out_printf(&e->out, "  x1: int = call @f%u n;\n  x0: int = add x0 x1;\n", callee);
    out_cstr(&e->out, "  ret x0;\n}\n");
  }
}

static const char *const program_shapes[] = {"block", "functions", "variables"};

static bool write_shape(Emitter *e, const char *name, uint32_t blocks) {
  bool is_block = strcmp(name, "block") == 0, is_functions = strcmp(name, "functions") == 0;
  bool is_variables = strcmp(name, "variables") == 0;
  Shape shape = is_block || is_functions || is_variables ? SHAPE_DIAMONDS : shape_named(name);
  if (shape == SHAPE_COUNT || !blocks) return false;
  e->variables = (e->is_plain ? 1 : CARRIED) + (is_variables ? blocks / 4 : 0);
  out_cstr(&e->out, "# ARGS: 7\n@main(n: int) {\n");
  if (is_functions)
    out_cstr(&e->out, "  x0: int = call @f1 n;\n");
  else
    write_graph(e, shape, is_block ? 1 : blocks, is_block ? 2 * blocks : 1);
  out_cstr(&e->out, "  print x0;\n}\n");
  if (is_functions) write_functions(e, MAX(blocks / BLOCKS_A_FUNCTION, 1));
  return true;
}

static bool write_random(Emitter *e, uint64_t seed, const char *without) {
  unsigned features = WITH_ALL_THAT_ENDS;
  while (*without) {
    size_t length = strcspn(without, ",");
    BrilFeature feature = bril_feature_named((Str){without, length});
    if (!feature) return false;
    features &= ~feature;
    without += length + (without[length] == ',');
  }
  out_str(&e->out, random_bril(e->arena, seed, features).text);
  return true;
}

static bool generate(Emitter *e, int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "shapes") == 0) {
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
      out_printf(&e->out, "%s\n", shape_name(shape));
    for (size_t i = 0; i < COUNT_OF(program_shapes); i++)
      out_printf(&e->out, "%s\n", program_shapes[i]);
    return true;
  }
  e->is_plain = argc == 5 && strcmp(argv[4], "--plain") == 0;
  if (argc == 4 + e->is_plain && strcmp(argv[1], "shape") == 0)
    return write_shape(e, argv[2], (uint32_t)strtoul(argv[3], NULL, 10));
  bool has_without = argc == 5 && strcmp(argv[3], "--without") == 0;
  return (argc == 3 || has_without) && strcmp(argv[1], "random") == 0 &&
         write_random(e, strtoull(argv[2], NULL, 10), has_without ? argv[4] : "");
}

static bool write_stdout(UNUSED void *user, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, stdout) == size;
}

int main(int argc, char **argv) {
  sl_context *context = sl_context_new(NULL);
  if (!context) return EXIT_FAILURE;
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    Emitter emitter = {&trap.scratch, out_to_sink(&trap.scratch, (sl_sink){write_stdout, NULL}),
                       .random = {1}};
    if (!generate(&emitter, argc, argv)) {
      fputs(usage, stderr);
      trap_raise(context, SL_ERROR_ARGUMENT);
    }
    out_flush(&emitter.out);
  }
  sl_status status = trap_clear(&trap);
  sl_context_free(context);
  return status == SL_OK && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
