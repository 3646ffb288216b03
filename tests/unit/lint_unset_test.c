// Lint finds each unset variable that the interpreter trips on. The programs are random ones with
// a few assignments commented out. Usage: lint_unset_test [PROGRAMS]
#include "support/modules.h"
#include "support/trap.h"
#include "testing/random.h"
#include "testing/random_bril.h"
#include <stdio.h>
#include <stdlib.h>

static unsigned program_count = 300;

static void drop_assignment(Random *random, char *text, size_t length) {
  char *line = strstr(text + random_below(random, (uint32_t)length), "\n  ");
  char *end = line ? strchr(line, ';') : NULL;
  if (end && (memchr(line, '=', (size_t)(end - line)) || strncmp(line, "\n  set ", 7) == 0))
    line[1] = '#';
}

// The line at which the run read a variable that had no value, or 0.
static uint32_t line_of_trip(Fixture *fixture, const RandomBril *program) {
  sl_run_options options = {.arguments = program->arguments,
                            .argument_count = RANDOM_BRIL_ARGUMENTS,
                            .output = capture_into(&fixture->captured),
                            .step_limit = 20000};
  uint32_t line = 0;
  if (sl_run(fixture->module, &options, NULL) == SL_ERROR_FAULT) {
    const sl_diagnostic *fault = sl_diagnostic_at(fixture->context, 0);
    if (strstr(fault->message, "undefined") || strstr(fault->message, "without"))
      line = fault->line;
  }
  sl_diagnostics_clear(fixture->context);
  return line;
}

static bool warns_at(Fixture *fixture, uint32_t line) {
  sl_lint_options options = {.ignored = ~(1U << SL_UNSET_VARIABLE)};
  assert_ok(fixture, sl_lint(&fixture->module, 1, &options, NULL));
  bool found = false;
  for (size_t i = 0; i < sl_diagnostic_count(fixture->context); i++) {
    const sl_diagnostic *warning = sl_diagnostic_at(fixture->context, i);
    found |= warning->severity == SL_WARNING && warning->line == line;
  }
  sl_diagnostics_clear(fixture->context);
  return found;
}

static bool check_program(Fixture *fixture, Arena *arena, uint64_t seed) {
  enum { DROPPED = 3 };
  RandomBril program = (seed % 2 ? aimed_bril : random_bril)(arena, seed, WITH_ALL_THAT_ENDS);
  char *text = (char *)arena_copy_str(arena, program.text).at;
  Random random = {seed};
  for (unsigned i = 0; i < DROPPED; i++) drop_assignment(&random, text, program.text.length);
  sl_module_free(fixture->module);
  assert_ok(fixture,
            sl_module_read(fixture->context, "random.bril", text, program.text.length,
                           &(sl_read_options){.checking = SL_CHECK_LABELS}, &fixture->module));
  uint32_t line = line_of_trip(fixture, &program);
  if (line && !warns_at(fixture, line)) {
    fputs(text, stdout);
    fail_msg("seed %lu: no warning at line %u", seed, line);
  }
  return line != 0;
}

static void finds_what_the_interpreter_trips_on(void **state) {
  Fixture *fixture = *state;
  Arena arena = arena_make(fixture->context);
  unsigned trips = 0;
  for (uint64_t seed = 0; seed < program_count; seed++) {
    trips += check_program(fixture, &arena, seed);
    arena_free(&arena);
  }
  printf("%u programs: found all %u that trip\n", program_count, trips);
  assert_true(trips > program_count / 10);
}

int main(int argc, char **argv) {
  if (argc > 1) program_count = (unsigned)strtoul(argv[1], NULL, 10);
  const struct CMUnitTest tests[] = {FIXTURE_TEST(finds_what_the_interpreter_trips_on)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
