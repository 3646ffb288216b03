// The caller's own passes and analyses.
#include "support/modules.h"
#include <stdlib.h>

static const char nest[] = "@idle {\n}\n"
                           "@main(n: int) {\n"
                           "  one: int = const 1;\n"
                           "  i: int = id n;\n"
                           ".outer:\n"
                           "  j: int = id n;\n"
                           ".inner:\n"
                           "  print j;\n"
                           "  j: int = sub j one;\n"
                           "  more: bool = ge j one;\n"
                           "  br more .inner .next;\n"
                           ".next:\n"
                           "  i: int = sub i one;\n"
                           "  again: bool = ge i one;\n"
                           "  br again .outer .done;\n"
                           ".done:\n"
                           "}\n";

static sl_status run_passes(Fixture *f, const sl_pass *pass, const char *passes) {
  if (pass) assert_ok(f, sl_register_pass(f->context, pass));
  fixture_read(f, nest);
  return sl_optimize(f->module, &(sl_pass_options){.passes = passes, .remarks = true});
}

static sl_inst find(const sl_function *fn, sl_op op) {
  for (sl_inst inst = 0; inst < sl_inst_limit(fn); inst++)
    if (sl_inst_op(fn, inst) == op) return inst;
  return SL_NONE;
}

static sl_status print_twice(const sl_pass_run *run) {
  sl_function *fn = run->function ? run->function : sl_function_named(run->module, "main");
  sl_inst print = find(fn, SL_OP_PRINT);
  if (print == SL_NONE) return SL_OK;
  assert_true(sl_function_is_ssa(fn));
  sl_builder b = sl_builder_before(fn, print);
  sl_value printed = sl_operand_at(fn, print, 0);
  sl_build(&b, SL_OP_PRINT, SL_TYPE_VOID, NULL, &printed, 1);
  return b.status ? b.status : sl_remark(run, run->function ? print : SL_NONE, "100% more");
}

static void function_and_module_passes_edit(void **state) {
  Fixture *f = *state;
  sl_pass pass = {.name = "twice", .follows = "const-ops", .needs_ssa = true, .run = print_twice};
  assert_ok(f, run_passes(f, &pass, "twice,dce"));
  assert_contains(fixture_messages(f), "test:9:3: remark: 100% more [twice]");
  assert_string_equal(fixture_output(f, "1"), "1\n1\n");
  pass.name = "everywhere";
  pass.scope = SL_WHOLE_MODULE;
  assert_ok(f, run_passes(f, &pass, "twice,everywhere,licm"));
  assert_string_equal(fixture_output(f, "1"), "1\n1\n1\n");
}

static sl_status note_loop(const sl_pass_run *run) {
  char **next = run->user;
  *(*next)++ = sl_block_label(run->function, run->loop[0]).text[0];
  *(*next)++ = (char)('0' + run->loop_size);
  return SL_OK;
}

static void a_loop_pass_sees_outer_loops_first(void **state) {
  char seen[8] = "", *next = seen;
  sl_pass pass = {.name = "note", .scope = SL_EACH_LOOP, .run = note_loop, .user = &next};
  assert_ok(*state, run_passes(*state, &pass, "note"));
  assert_string_equal(seen, "o3i1");
}

static sl_status remove_a_definition(const sl_pass_run *run) {
  sl_inst sub = find(run->function, SL_OP_SUB);
  return sub == SL_NONE ? SL_OK : sl_inst_remove(run->function, sub);
}

static sl_status split_an_edge(const sl_pass_run *run) {
  return sl_edge_split(run->function, run->loop[0], 0, NULL, NULL);
}

static sl_status overreach(const sl_pass_run *run) {
  sl_function *other = sl_function_at(run->module, run->function == sl_function_at(run->module, 0));
  assert_int_equal(sl_inst_remove(other, sl_inst_last(other, sl_block_first(other))),
                   SL_ERROR_ARGUMENT);
  assert_int_equal(sl_optimize(run->module, NULL), SL_ERROR_ARGUMENT);
  return SL_ERROR_UNSUPPORTED;
}

static void a_faulty_pass_is_named(void **state) {
  Fixture *f = *state;
  sl_pass pass = {.name = "rash", .needs_ssa = true, .run = remove_a_definition};
  assert_int_equal(run_passes(f, &pass, "rash,licm"), SL_ERROR_INVALID);
  assert_contains(fixture_messages(f), "after rash, in @main: nothing defines j");
  pass.name = "rash-loop";
  pass.scope = SL_EACH_LOOP;
  assert_int_equal(run_passes(f, &pass, "rash-loop,licm"), SL_ERROR_INVALID);
  assert_contains(fixture_messages(f), "after rash-loop");
  pass = (sl_pass){.name = "split", .scope = SL_EACH_LOOP, .run = split_an_edge};
  assert_int_equal(run_passes(f, &pass, "split"), SL_ERROR_INVALID);
  assert_contains(fixture_messages(f), "'split' changed the CFG");
  pass = (sl_pass){.name = "far", .run = overreach};
  assert_int_equal(run_passes(f, &pass, "far"), SL_ERROR_UNSUPPORTED);
  assert_contains(fixture_messages(f), "'far' failed");
}

static void names_must_be_new(void **state) {
  Fixture *f = *state;
  const char *const names[] = {"dce", "all", "", "a,b", NULL};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    assert_int_equal(sl_register_pass(f->context, &(sl_pass){.name = names[i], .run = overreach}),
                     SL_ERROR_ARGUMENT);
}

typedef struct {
  int computed, released;
} Tally;

static sl_status count_instructions(void *user, sl_function *fn, void **result) {
  ((Tally *)user)->computed++;
  assert_int_equal(sl_remove_unreachable(fn, NULL), SL_ERROR_ARGUMENT);
  uint32_t *count = calloc(1, sizeof *count);
  for (sl_inst inst = 0; inst < sl_inst_limit(fn); inst++)
    *count += sl_inst_block(fn, inst) != SL_NONE;
  *result = count;
  return SL_OK;
}

static void release_count(void *user, void *result) {
  ((Tally *)user)->released++;
  free(result);
}

static uint32_t count_by(Fixture *f, const char *analysis) {
  void *result = NULL;
  assert_ok(f, sl_analysis_result(f->fn, analysis, &result));
  return result ? *(uint32_t *)result : 0;
}

static void results_last_until_a_change(void **state) {
  Fixture *f = *state;
  Tally size = {0}, shape = {0};
  sl_analysis analysis = {"size", false, count_instructions, release_count, &size};
  assert_ok(f, sl_register_analysis(f->context, &analysis));
  analysis = (sl_analysis){"shape", true, count_instructions, release_count, &shape};
  assert_ok(f, sl_register_analysis(f->context, &analysis));
  assert_ok(f, run_passes(f, NULL, "size,shape"));
  uint32_t before = count_by(f, "size");
  assert_int_equal(size.computed, 2);

  assert_ok(f, sl_inst_remove(f->fn, find(f->fn, SL_OP_PRINT)));
  assert_int_equal(count_by(f, "size"), before - 1);
  assert_int_equal(count_by(f, "shape"), before);
  assert_ok(f, sl_edge_split(f->fn, sl_block_first(f->fn), 0, NULL, NULL));
  assert_int_equal(count_by(f, "shape"), before);
  assert_int_equal(shape.computed, 3);
  assert_ok(f, sl_optimize(f->module, &(sl_pass_options){.passes = "simplify-cfg"}));
  assert_true(count_by(f, "size") < before);

  sl_module_free(f->module);
  f->module = NULL;
  assert_int_equal(size.released, size.computed);
  assert_int_equal(shape.released, shape.computed);
}

static sl_status ask_itself(void *user, sl_function *fn, void **result) {
  return sl_analysis_result(fn, user, result);
}

static void an_analysis_cannot_need_itself(void **state) {
  Fixture *f = *state;
  sl_analysis analysis = {.name = "circle", .compute = ask_itself, .user = "circle"};
  assert_ok(f, sl_register_analysis(f->context, &analysis));
  void *result;
  assert_int_equal(sl_analysis_result(fixture_read(f, nest), "circle", &result), SL_ERROR_ARGUMENT);
  assert_contains(fixture_messages(f), "needs its own result");
  assert_int_equal(sl_analysis_result(f->fn, "dce", &result), SL_ERROR_ARGUMENT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(function_and_module_passes_edit),
      FIXTURE_TEST(a_loop_pass_sees_outer_loops_first),
      FIXTURE_TEST(a_faulty_pass_is_named),
      FIXTURE_TEST(names_must_be_new),
      FIXTURE_TEST(results_last_until_a_change),
      FIXTURE_TEST(an_analysis_cannot_need_itself),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
