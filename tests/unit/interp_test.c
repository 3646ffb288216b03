// The interpreter's corners. Printed values and messages are those of the reference interpreter.
#include "support/base.h"
#include "support/modules.h"
#include <stdio.h>

typedef struct {
  sl_status status;
  uint64_t executed;
  const char *output;
} Outcome;

static Outcome run_with(Fixture *fixture, const char *text, sl_run_options options) {
  sl_read_options lenient = {.checking = SL_CHECK_AT_RUN};
  sl_module_free(fixture->module);
  assert_ok(fixture, sl_module_read(fixture->context, "test.bril", text, strlen(text), &lenient,
                                    &fixture->module));
  if (!options.output.write) options.output = capture_into(&fixture->captured);
  Outcome outcome = {0};
  outcome.status = sl_run(fixture->module, &options, &outcome.executed);
  outcome.output = fixture->captured.text;
  return outcome;
}

static void assert_prints(Fixture *fixture, const char *text, const char *output,
                          uint64_t executed) {
  Outcome outcome = run_with(fixture, text, (sl_run_options){0});
  assert_ok(fixture, outcome.status);
  assert_string_equal(outcome.output, output);
  assert_int_equal(outcome.executed, executed);
}

static void assert_faults(Fixture *fixture, const char *text, const char *message) {
  assert_int_equal(run_with(fixture, text, (sl_run_options){0}).status, SL_ERROR_FAULT);
  assert_contains(fixture_messages(fixture), message);
}

static void echoes_arguments(void **state) {
  static const struct {
    const char *type, *given, *printed; // null if it is refused
  } cases[] = {
      {"float", "0.000003814697265625", "0.00000381469726563\n"},
      {"float", "10000000000.00390625", "1.00000000000039063e+10\n"},
      {"float", "9999999999.99998", "9.99999999999998093e+9\n"},
      {"float", "9999999999.999979", "9999999999.99997901916503906\n"},
      {"float", "1.000000000000002e-10", "1.00000000000000198e-10\n"},
      {"float", "1.0000000000000021e-10", "0.00000000010000000\n"},
      {"float", "5e-324", "4.94065645841246544e-324\n"},
      {"float", "1.7976931348623157e308", "1.79769313486231571e+308\n"},
      {"float", "-2.5", "-2.50000000000000000\n"},
      {"float", ".5", "0.50000000000000000\n"},
      {"float", "-0", "-0.00000000000000000\n"},
      {"float", "-Infinity", "-Infinity\n"},
      {"float", "NaN", NULL},
      {"float", "1e", NULL},
      {"float", ".", NULL},
      {"int", "010", "10\n"},
      {"int", "1e3", "1000\n"},
      {"int", "9223372036854775807", "9223372036854775807\n"},
      {"int", "-9223372036854775808", "-9223372036854775808\n"},
      {"int", "9223372036854775808", NULL},
      {"int", "1.5", NULL},
      {"int", "12x", NULL},
      {"int", "", NULL},
      {"bool", "false", "false\n"},
      {"bool", "1", NULL},
      {"char", "😀", "😀\n"},
      {"char", "ab", NULL},
      {"char", "\xc3", NULL},
      {"ptr<int>", "0", NULL},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char text[64];
    snprintf(text, sizeof text, "@main(x: %s) { print x; }", cases[i].type);
    Outcome outcome =
        run_with(*state, text, (sl_run_options){.arguments = &cases[i].given, .argument_count = 1});
    assert_int_equal(outcome.status, cases[i].printed ? SL_OK : SL_ERROR_FAULT);
    assert_string_equal(outcome.output, cases[i].printed ? cases[i].printed : "");
  }
}

static void divides_as_the_reference(void **state) {
  assert_prints(*state,
                "@main { min = const -9223372036854775808; m = const -1; a = const -7; b = const 2;"
                "x = div min m; y = div a b; z = div min b; print x y z; }",
                "-9223372036854775808 -3 -4611686018427387904\n", 8);
}

static void counts_only_written_instructions(void **state) {
  assert_prints(*state, "@main {}", "", 0);
  assert_prints(*state, "@main { .a: nop; .b: jmp .c; nop; .c: print; .d: }", "\n", 3);
  assert_prints(*state, "@main { call @f; call @f; ret; } @f { nop; }", "", 5);
}

static void phis_act_at_once(void **state) {
  assert_prints(*state,
                "@main { .in: a = const 1; b = const 2; t = const true; f = const false;"
                ".top: x: int = phi a y .in .top; y: int = phi b x .in .top;"
                "go: bool = phi t f .in .top; u: int = phi unset a .in .top; br go .top .end;"
                ".end: print x y u; }",
                "2 1 1\n", 15);
}

// Each of these could hide behind a wrong proof, or behind what an earlier call left on the stack.
static void finds_unset_variables(void **state) {
  static const char *const programs[] = {
      "@main { f = const false; br f .set .use; .set: x = const 1; .use: y = id x; }",
      "@main { .top: y: int = id x; x = const 1; jmp .top; }",
      "@main { f = const false; speculate; x = const 1; guard f .use; .use: print x; }",
      ("@main { t = const true; f = const false; call @f t; call @f f; }"
       "@f(c: bool) { br c .set .use; .set: x = const 1; .use: y = add x x; }"),
      "@main { a = const 1; print a x; x = const 2; }",
  };
  for (size_t i = 0; i < COUNT_OF(programs); i++) {
    Outcome outcome = run_with(*state, programs[i], (sl_run_options){0});
    assert_int_equal(outcome.status, SL_ERROR_FAULT);
    assert_string_equal(outcome.output, "");
    assert_contains(fixture_messages(*state), "undefined variable x");
  }
}

static void checks_types_where_they_are_used(void **state) {
  assert_prints(*state, "@main { x = const 1; print x; x: bool = const true; print x; }",
                "1\ntrue\n", 4);
  assert_prints(*state, "@main { f = const false; n = const 3; r: bool = and f n; print r; }",
                "false\n", 4);
  assert_faults(*state, "@main { t = const true; n = const 3; r: bool = and t n; }",
                "and argument 1 must be a bool");
  assert_faults(*state, "@main { n: int = const 3; x: float = id n; r: bool = flt x x; }",
                "flt argument 0 must be a float");
  assert_faults(*state, "@main { n = const 3; x: int = load n; }", "must be a Pointer");
  assert_faults(*state,
                "@main { n = const 1; p: ptr<int> = alloc n; store p n; call @f p; }"
                "@f(p: ptr<ptr<int>>) { q: ptr<int> = load p; x: int = load q; }",
                "load argument 0 must be a Pointer");
}

static void never_revives_freed_memory(void **state) {
  assert_faults(*state,
                "@main { n = const 1; p: ptr<int> = alloc n; free p; q: ptr<int> = alloc n;"
                "store q n; x: int = load p; }",
                "Uninitialized heap location 0 and/or illegal offset 0");
  assert_faults(*state,
                "@main { n = const 1; p: ptr<int> = alloc n; store p n; free p;"
                "p: ptr<int> = alloc n; x: int = load p; }",
                "Pointer p points to uninitialized data");
  assert_faults(*state,
                "@main { n = const 1; far = const 4294967296; p: ptr<int> = alloc n;"
                "q: ptr<int> = ptradd p far; store q n; }",
                "illegal offset 4294967296");
}

static void locates_faults_after_the_output(void **state) {
  Outcome outcome =
      run_with(*state, "@main {\n z = const 0;\n print z;\n q = div z z;\n}", (sl_run_options){0});
  assert_string_equal(outcome.output, "0\n");
  assert_contains(fixture_messages(*state), "test.bril:4:2: error: division by zero");
  assert_faults(*state, "@main {\n n = const 1;\n p: ptr<int> = alloc n;\n}",
                "test.bril:3:2: error: Some memory locations have not been freed");
}

static void stops_at_its_limits(void **state) {
  static const struct {
    const char *text, *message;
  } cases[] = {
      {"@main { call @main; }", "stack overflow at a call depth of"},
      {"@main { .a: speculate; jmp .a; }", "speculation nests too deeply"},
      {"@main { n = const 99; .a: p: ptr<int> = alloc n; jmp .a; }", "limited to 65536 bytes"},
      {"@main { n = const 9223372036854775807; p: ptr<int> = alloc n; }", "cannot allocate"},
      {"@main { .a: jmp .a; }", "did not end within 100000 instructions"},
  };
  sl_run_options small = {.step_limit = 100000, .stack_limit = 1 << 16, .heap_limit = 1 << 16};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_int_equal(run_with(*state, cases[i].text, small).status, SL_ERROR_LIMIT);
    assert_contains(fixture_messages(*state), cases[i].message);
  }
  run_with(*state, "@main { call @main; }", (sl_run_options){.step_limit = 100});
  assert_contains(fixture_messages(*state), "did not end");
  const char *three = "@main { nop; call @f; } @f { nop; }";
  assert_int_equal(run_with(*state, three, (sl_run_options){.step_limit = 3}).status, SL_OK);
  assert_int_equal(run_with(*state, three, (sl_run_options){.step_limit = 2}).status,
                   SL_ERROR_LIMIT);
}

static void note_block(void *user, size_t function, uint32_t block, uint64_t entries) {
  uint64_t(*counts)[4] = user;
  counts[function][block] = entries;
}

static void counts_blocks_up_to_a_fault(void **state) {
  uint64_t counts[2][4] = {{0}};
  const uint64_t expected[2][4] = {{1, 4, 3, 0}, {4}};
  run_with(*state,
           "@main { n = const 3; one = const 1; .top: call @f n; .next: n = sub n one; jmp .top;"
           ".never: } @f(n: int) { q = div n n; }",
           (sl_run_options){.report_block = note_block, .user = counts});
  assert_memory_equal(counts, expected, sizeof counts);
}

static bool refuse(UNUSED void *user, UNUSED const char *bytes, UNUSED size_t size) {
  return false;
}

// Only the sink can stop this program, and only if it is offered the line while the loop runs.
static void delivers_output_while_it_runs(void **state) {
  Outcome outcome = run_with(*state, "@main { .a: jmp .b; .b: print; .spin: jmp .spin; }",
                             (sl_run_options){.output = {refuse, NULL}});
  assert_int_equal(outcome.status, SL_ERROR_IO);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(echoes_arguments),
      FIXTURE_TEST(divides_as_the_reference),
      FIXTURE_TEST(counts_only_written_instructions),
      FIXTURE_TEST(phis_act_at_once),
      FIXTURE_TEST(finds_unset_variables),
      FIXTURE_TEST(checks_types_where_they_are_used),
      FIXTURE_TEST(never_revives_freed_memory),
      FIXTURE_TEST(locates_faults_after_the_output),
      FIXTURE_TEST(stops_at_its_limits),
      FIXTURE_TEST(counts_blocks_up_to_a_fault),
      FIXTURE_TEST(delivers_output_while_it_runs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
