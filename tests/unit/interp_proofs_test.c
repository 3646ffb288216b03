// What the interpreter proves and leaves out must never show. In a function that speculates it
// proves nothing and keeps every variable, so marking all functions so gives a plain run to compare
// with. The programs are random ones, damaged so that they have faults to find.
#include "ir/module.h"
#include "support/modules.h"
#include "testing/random.h"
#include "testing/random_bril.h"
#include <ctype.h>

enum { SAMPLES = 1500 };

// The start of a random instruction. A function's first line, or a label, is never chosen.
static char *random_instruction(Random *random, char *text, size_t length) {
  char *line = strstr(text + random_below(random, (uint32_t)length), "\n  ");
  return line ? line + 1 : NULL;
}

// Comments an instruction out, or changes the number or the type in the name of its last operand.
static void damage(Random *random, char *text, size_t length) {
  char *line = random_instruction(random, text, length);
  char *end = line ? strchr(line, ';') : NULL;
  if (!end) return;
  char *operand = memrchr(line, ' ', (size_t)(end - line));
  if (random_chance(random, 50) || !strchr("ibfp", operand[1]) || !isdigit(operand[2]))
    *line = '#';
  else if (random_chance(random, 50))
    operand[1] = "ibfp"[random_below(random, 4)];
  else
    end[-1] = (char)('0' + random_below(random, 10));
}

// All that can be seen of a run.
static Str transcript(Arena *arena, Fixture *fixture, const RandomBril *program) {
  sl_run_options options = {.arguments = program->arguments,
                            .argument_count = RANDOM_BRIL_ARGUMENTS,
                            .output = capture_into(&fixture->captured),
                            .step_limit = 50000};
  uint64_t executed = 0;
  sl_status status = sl_run(fixture->module, &options, &executed);
  Out out = out_to_memory(arena);
  out_printf(&out, "%s after %llu\n%s", sl_status_text(status), (unsigned long long)executed,
             fixture->captured.text);
  out_cstr(&out, fixture_messages(fixture));
  return arena_copy_str(arena, out_text(&out));
}

static void proofs_change_nothing(void **state) {
  Fixture *fixture = *state;
  Arena arena = arena_make(fixture->context);
  sl_read_options lenient = {.checking = SL_CHECK_AT_RUN};
  unsigned faults = 0;
  for (uint64_t seed = 0; seed < SAMPLES; seed++) {
    Random random = {~seed};
    RandomBril program = random_bril(&arena, seed, WITH_ALL_THAT_ENDS);
    char *text = (char *)arena_copy_str(&arena, program.text).at;
    for (uint64_t i = 0; i < seed % 6; i++) damage(&random, text, program.text.length);
    sl_module_free(fixture->module);
    assert_ok(fixture, sl_module_read(fixture->context, "damaged.bril", text, program.text.length,
                                      &lenient, &fixture->module));
    Str proved = transcript(&arena, fixture, &program);
    FOR_EACH(Function *, fn, fixture->module->functions) {
      (*fn)->flags |= FUNCTION_SPECULATES | FUNCTION_DYNAMIC;
    }
    assert_string_equal(proved.at, transcript(&arena, fixture, &program).at);
    faults += strstr(proved.at, "error: ") != NULL;
    arena_free(&arena);
  }
  assert_in_range(faults, SAMPLES / 5, SAMPLES * 4 / 5);
}

int main(void) {
  const struct CMUnitTest tests[] = {FIXTURE_TEST(proofs_change_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
