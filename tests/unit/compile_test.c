// sl_compile on modules that the command line cannot give it.
#include "support/modules.h"
#include <string.h>

static sl_status compile(Fixture *f, sl_target target) {
  return sl_compile(f->module, &(sl_compile_options){.target = target}, capture_into(&f->captured));
}

static void read_unchecked(Fixture *f, const char *text, sl_checking checking) {
  sl_module_free(f->module);
  assert_ok(f, sl_module_read(f->context, "x.bril", text, strlen(text),
                              &(sl_read_options){.checking = checking}, &f->module));
}

static void an_ill_typed_program_is_refused(void **state) {
  static const char *const programs[] = {
      "@main { b: bool = const true; n: int = add b b; print n; }",
      "@f {} @main { n: int = call @f; }",
      "@f(n: int) {} @main { call @f; }",
      "@main { n: int = const 1; m: int = load n; }",
  };
  Fixture *f = *state;
  for (size_t i = 0; i < sizeof programs / sizeof *programs; i++)
    for (sl_checking checking = SL_CHECK_LABELS; checking <= SL_CHECK_AT_RUN; checking++) {
      read_unchecked(f, programs[i], checking);
      assert_int_equal(compile(f, SL_TARGET_WASM), SL_ERROR_UNSUPPORTED);
      assert_int_equal(f->captured.size, 0);
      assert_contains(fixture_messages(f), "not well formed");
    }
  read_unchecked(f, "@main { n: int = const 1; print n; }", SL_CHECK_AT_RUN);
  assert_ok(f, compile(f, SL_TARGET_WASM));
}

// A Miden program must end with no more on the stack than it began with.
static void the_result_of_main_is_dropped(void **state) {
  Fixture *f = *state;
  assert_ok(f, sl_module_new(f->context, &f->module));
  assert_ok(f, sl_function_new(f->module, "main", SL_TYPE_I64, NULL, 0, &f->fn));
  sl_builder builder = sl_builder_at_end(f->fn, sl_block_first(f->fn));
  sl_build_return(&builder, sl_build_integer(&builder, SL_TYPE_I64, 7));
  assert_ok(f, compile(f, SL_TARGET_MASM));
  assert_contains(f->captured.text, "exec.bril_main drop drop exec.finish");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(an_ill_typed_program_is_refused),
      FIXTURE_TEST(the_result_of_main_is_dropped),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
