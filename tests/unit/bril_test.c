// Seeded properties of the Bril readers and writers.
#include "format/bril/literal.h"
#include "format/bril/read/json_scan.h"
#include "ir/value.h"
#include "support/modules.h"
#include "testing/random.h"
#include "testing/random_bril.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static size_t significant_digits(const char *text) {
  size_t count = 0, last_nonzero = 0;
  for (text += strcspn(text, "123456789"); *text && *text != 'e'; text++) {
    count += *text != '.';
    if (*text > '0') last_nonzero = count;
  }
  return last_nonzero;
}

static void check_float(Arena *arena, double number) {
  Out out = out_to_memory(arena);
  literal_write(&out, literal_from_constant(TYPE_F64, double_to_bits(number)));
  Literal again = literal_from_number(arena, arena_copy_str(arena, out_text(&out)));
  out_char(&out, '\0');
  assert_int_equal(again.kind, LITERAL_FLOAT);
  assert_int_equal(again.bits, double_to_bits(number));
  assert_int_equal(double_to_bits(strtod(out.begin, NULL)), double_to_bits(number));
  size_t digits = significant_digits(out.begin);
  char shorter[40];
  snprintf(shorter, sizeof shorter, "%.*e", (int)MAX(digits, 2) - 2, number);
  assert_true(digits <= 1 || strtod(shorter, NULL) != number);
  arena_reset(arena);
}

static void floats_are_exact_and_shortest(void **state) {
  Arena arena = arena_make(((Fixture *)*state)->context);
  Random random = {1};
  for (int exponent = -1074; exponent < 1024; exponent++) check_float(&arena, ldexp(1, exponent));
  for (int i = 0; i < 10000; i++) {
    double any = double_from_bits(random_next(&random));
    if (isfinite(any)) check_float(&arena, any);
    check_float(&arena, random_below(&random, 1000000) / pow(10, random_below(&random, 20)));
  }
  arena_free(&arena);
}

static const char *find_bracket_slowly(const char *at, size_t depth) {
  for (bool in_string = false, escaped = false; *at; at++) {
    if (*at == '"' && !escaped) in_string = !in_string;
    escaped = *at == '\\' && !escaped;
    if (in_string) continue;
    if (*at == '[' && depth++ == 0) return at;
    if (*at == ']' && depth && --depth == 0) return at;
  }
  return NULL;
}

static void brackets_are_found_outside_strings(UNUSED void **state) {
  Random random = {2};
  for (int i = 0; i < 20000; i++) {
    char text[300 + SOURCE_PADDING] = {0};
    size_t length = random_below(&random, 300), depth = random_below(&random, 6);
    for (size_t j = 0; j < length; j++) text[j] = "\"\\\\[]     "[random_below(&random, 10)];
    assert_ptr_equal(json_find_bracket((Str){text, length}, depth),
                     find_bracket_slowly(text, depth));
  }
}

// Replaces the fixture's module.
static sl_status read_text(Fixture *fixture, Str text, sl_format format, sl_checking checking) {
  sl_module_free(fixture->module);
  sl_diagnostics_clear(fixture->context);
  return sl_module_read(fixture->context, "input", text.at, text.length,
                        &(sl_read_options){format, .checking = checking}, &fixture->module);
}

static Str written(Fixture *fixture, Arena *arena, sl_format format) {
  assert_ok(fixture, sl_module_write(fixture->module, format, capture_into(&fixture->captured)));
  return arena_copy_str(arena, (Str){fixture->captured.text, fixture->captured.size});
}

static Str converted(Fixture *fixture, Arena *arena, Str text, sl_format format) {
  assert_ok(fixture, read_text(fixture, text, SL_FORMAT_AUTO, SL_CHECK_ALL));
  assert_ok(fixture, sl_module_verify(fixture->module));
  return written(fixture, arena, format);
}

static Str translated(Fixture *fixture, Arena *arena, Str text, sl_format format) {
  assert_ok(fixture,
            sl_bril_translate(fixture->context, (sl_bril_input){NULL, text.at, text.length}, format,
                              false, capture_into(&fixture->captured)));
  return arena_copy_str(arena, (Str){fixture->captured.text, fixture->captured.size});
}

// The way through the IR and the way through the syntax alone lead to the same texts.
static void conversion_loses_nothing(void **state) {
  Fixture *fixture = *state;
  Arena arena = arena_make(fixture->context);
  for (uint64_t seed = 0; seed < 300; seed++) {
    Str source = random_bril(&arena, seed, WITH_EVERYTHING).text;
    Str text = converted(fixture, &arena, source, SL_FORMAT_BRIL);
    Str json = converted(fixture, &arena, text, SL_FORMAT_JSON);
    assert_string_equal(json.at, translated(fixture, &arena, text, SL_FORMAT_JSON).at);
    assert_string_equal(text.at, translated(fixture, &arena, json, SL_FORMAT_BRIL).at);
    assert_string_equal(text.at, converted(fixture, &arena, json, SL_FORMAT_BRIL).at);
    arena_reset(&arena);
  }
  arena_free(&arena);
}

static void optimised_programs_pass_brilck(void **state) {
  Fixture *fixture = *state;
  Arena arena = arena_make(fixture->context);
  for (uint64_t seed = 0; seed < 300; seed++) {
    Str source = random_bril(&arena, seed, WITH_EVERYTHING & ~(WITH_PHI | WITH_ANY)).text;
    assert_ok(fixture, read_text(fixture, source, SL_FORMAT_BRIL, SL_CHECK_ALL));
    assert_ok(fixture, sl_optimize(fixture->module, &(sl_pass_options){.keep_ssa = seed % 2}));
    Str json = written(fixture, &arena, SL_FORMAT_JSON);
    assert_ok(fixture,
              sl_bril_check(fixture->context, (sl_bril_input){NULL, json.at, json.length}));
    arena_reset(&arena);
  }
  arena_free(&arena);
}

static Str damaged(Arena *arena, Random *random, Str text) {
  static const char bytes[] = "{}[]\"\\':;,.@#<>=-0ax \n\xff";
  char *copy = (char *)arena_copy_str(arena, text).at;
  uint32_t at = random_below(random, (uint32_t)text.length - 2) + 1;
  if (random_chance(random, 20)) return (Str){copy, at};
  copy[at] = bytes[random_below(random, sizeof bytes - 1)];
  return (Str){copy, text.length};
}

static void damage_is_located_or_harmless(void **state) {
  Fixture *fixture = *state;
  Arena arena = arena_make(fixture->context);
  Random random = {3};
  uint32_t refusals = 0;
  for (uint64_t seed = 0; seed < 60; seed++) {
    sl_format format = seed % 2 ? SL_FORMAT_BRIL : SL_FORMAT_JSON;
    Str text = translated(fixture, &arena, random_bril(&arena, seed, WITH_EVERYTHING).text, format);
    for (int i = 0; i < 60; i++) {
      sl_checking checking = (sl_checking)(i % 3);
      if (read_text(fixture, damaged(&arena, &random, text), format, checking) != SL_OK) {
        refusals++;
        assert_true(sl_diagnostic_count(fixture->context) > 0);
        assert_true(sl_diagnostic_at(fixture->context, 0)->line > 0);
      } else if (checking == SL_CHECK_ALL) {
        assert_ok(fixture, sl_module_verify(fixture->module));
      }
    }
    arena_reset(&arena);
  }
  assert_true(refusals > 1000);
  arena_free(&arena);
}

static void threads_change_nothing(void **state) {
  Fixture *fixture = *state;
  Arena arena = arena_make(fixture->context);
  Out good = out_to_memory(&arena), bad = out_to_memory(&arena);
  for (int i = 0; i < 3000; i++) {
    out_printf(&good, "@f%d(p: ptr<ptr<int>>) {\n  q = load p;\n  free q;\n  call @f%d p;\n}\n", i,
               i / 2);
    out_printf(&bad, "@f%d(p: ptr<ptr<int>>) {\n  q: int = load p;\n  free q %d;\n  nop;\n}\n", i,
               i);
  }
  Str results[2][3];
  for (unsigned i = 0; i < 2; i++) {
    sl_context_set_threads(fixture->context, 1 + 3 * i);
    results[i][0] = converted(fixture, &arena, out_text(&good), SL_FORMAT_JSON);
    results[i][1] = converted(fixture, &arena, results[i][0], SL_FORMAT_BRIL);
    assert_int_equal(read_text(fixture, out_text(&bad), SL_FORMAT_BRIL, SL_CHECK_ALL),
                     SL_ERROR_SYNTAX);
    assert_int_equal(sl_diagnostic_count(fixture->context), 6000);
    results[i][2] = arena_copy_str(&arena, str_of(fixture_messages(fixture)));
  }
  for (int i = 0; i < 3; i++) assert_true(str_equal(results[0][i], results[1][i]));
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {FIXTURE_TEST(floats_are_exact_and_shortest),
                                     cmocka_unit_test(brackets_are_found_outside_strings),
                                     FIXTURE_TEST(conversion_loses_nothing),
                                     FIXTURE_TEST(optimised_programs_pass_brilck),
                                     FIXTURE_TEST(damage_is_located_or_harmless),
                                     FIXTURE_TEST(threads_change_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
