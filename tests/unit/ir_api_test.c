// Walking, building and editing through the public API.
#include "support/modules.h"
#include <math.h>
#include <string.h>

static const char diamond_bril[] = "@main(n: int) {\n"
                                   "  zero: int = const 0;\n"
                                   "  x: int = const 1;\n"
                                   "  negative: bool = lt n zero;\n"
                                   "  br negative .left .right;\n"
                                   ".left:\n"
                                   "  x: int = sub zero n;\n"
                                   "  jmp .join;\n"
                                   ".right:\n"
                                   "  x: int = add x n;\n"
                                   ".join:\n"
                                   "  print x;\n"
                                   "}\n";

static const char diamond_llvm[] = "define i32 @f(i32 %n, i1 %c) {\n"
                                   "entry:\n"
                                   "  br i1 %c, label %left, label %right\n"
                                   "left:\n"
                                   "  %a = add i32 %n, -1\n"
                                   "  br label %join\n"
                                   "right:\n"
                                   "  br label %join\n"
                                   "join:\n"
                                   "  %x = phi i32 [ %a, %left ], [ 7, %right ]\n"
                                   "  ret i32 %x\n"
                                   "}\n";

static void assert_name(sl_name name, const char *wanted) {
  assert_int_equal(name.length, strlen(wanted));
  assert_memory_equal(name.text, wanted, strlen(wanted));
}

static const char *shown(Fixture *f, sl_inst inst) {
  assert_ok(f, sl_inst_write(f->fn, inst, capture_into(&f->captured)));
  return f->captured.text;
}

static const char *first_of(Fixture *f, const char *label) {
  return shown(f, sl_inst_first(f->fn, sl_block_named(f->fn, label)));
}

// The reader checks what the writer made.
static void assert_round_trip(Fixture *f) { fixture_read(f, fixture_written(f)); }

static void walks_a_function(void **state) {
  Fixture *f = *state;
  sl_function *fn = fixture_read(f, diamond_llvm);
  assert_ptr_equal(sl_function_named(f->module, "f"), fn);
  assert_name(sl_function_name(fn), "f");
  assert_int_equal(sl_function_return_type(fn), SL_TYPE_I32);
  assert_true(sl_function_is_ssa(fn));
  assert_name(sl_value_name(fn, sl_parameter_at(fn, 1)), "c");
  sl_block entry = sl_block_first(fn), left = sl_block_next(fn, entry);
  assert_name(sl_block_label(fn, left), "left");
  assert_int_equal(sl_successor_at(fn, entry, 0), left);
  assert_int_equal(sl_predecessor_at(fn, left, 0), entry);
  sl_inst add = sl_inst_first(fn, left);
  assert_int_equal(sl_inst_op(fn, add), SL_OP_ADD);
  assert_string_equal(sl_inst_op_name(fn, add), "add");
  assert_true(sl_inst_is_removable(fn, add));
  assert_false(sl_inst_is_removable(fn, sl_inst_next(fn, add)));
  assert_int_equal(sl_value_definition(fn, sl_value_named(fn, "a")), add);
  int64_t number;
  assert_true(sl_value_as_integer(fn, sl_operand_at(fn, add, 1), &number));
  assert_int_equal(number, -1);
  assert_false(sl_value_as_integer(fn, sl_operand_at(fn, add, 0), &number));
}

static void describes_a_call(void **state) {
  Fixture *f = *state;
  sl_function *fn = fixture_read(f, "declare double @g(double, i1)\n"
                                    "define double @f(i1 %c) {\n"
                                    "  %r = call double @g(double 1.5, i1 %c)\n"
                                    "  br i1 %c, label %end, label %end\n"
                                    "end:\n"
                                    "  ret double %r\n"
                                    "}\n");
  assert_int_equal(sl_module_format(f->module), SL_FORMAT_LLVM);
  sl_block entry = sl_block_first(fn);
  assert_int_equal(sl_successor_count(fn, entry), 2);
  assert_int_equal(sl_predecessor_count(fn, sl_block_named(fn, "end")), 2);
  sl_inst call = sl_inst_previous(fn, sl_inst_last(fn, entry));
  assert_name(sl_inst_callee(fn, call), "g");
  assert_name(sl_value_name(fn, sl_inst_result(fn, call)), "r");
  assert_int_equal(sl_operand_count(fn, call), 3);
  double number;
  assert_true(sl_value_as_float(fn, sl_operand_at(fn, call, 1), &number) && number == 1.5);
  assert_false(sl_value_is_variable(fn, sl_operand_at(fn, call, 1)));
  assert_true(sl_value_is_variable(fn, sl_operand_at(fn, call, 2)));
}

static void gives_the_graph_and_a_dump(void **state) {
  Fixture *f = *state;
  sl_function *fn = fixture_read(f, diamond_llvm);
  sl_graph *graph;
  sl_dominators *tree;
  assert_ok(f, sl_function_graph(fn, &graph));
  assert_ok(f, sl_graph_dominators(graph, &tree));
  assert_int_equal(sl_immediate_dominators(tree)[sl_block_named(fn, "join")], sl_block_first(fn));
  sl_graph_free(graph);
  assert_ok(f, sl_function_dump(fn, false, capture_into(&f->captured)));
  assert_string_equal(f->captured.text, "i32 @f(i32 %n, i1 %c)\n"
                                        "%entry  -> %left %right\n"
                                        "%left  <- %entry  -> %join\n"
                                        "%right  <- %entry  -> %join\n"
                                        "%join  <- %left %right\n");
  assert_ok(f, sl_function_dump(fn, true, capture_into(&f->captured)));
  assert_contains(f->captured.text, "-> %join\n  %a = add i32 %n, -1\n");
}

static void finds_mentions_between(void **state) {
  Fixture *f = *state;
  sl_function *fn = fixture_read(f, diamond_bril);
  sl_value zero = sl_value_named(fn, "zero"), x = sl_value_named(fn, "x");
  sl_inst first = sl_inst_first(fn, sl_block_first(fn)), second = sl_inst_next(fn, first);
  sl_inst compare = sl_inst_next(fn, second);
  assert_true(sl_inst_defines(fn, first, zero));
  assert_false(sl_inst_uses(fn, first, zero));
  assert_true(sl_inst_uses(fn, compare, zero));
  assert_int_equal(sl_inst_outcomes(fn, compare), SL_IF_LESS);
  const struct {
    sl_value variable;
    sl_inst first, last;
    unsigned found;
  } cases[] = {{zero, first, first, 0},    {zero, first, compare, SL_DEFINED},
               {zero, second, compare, 0}, {zero, compare, SL_NONE, SL_USED},
               {x, compare, SL_NONE, 0},   {zero, first, SL_NONE, SL_USED | SL_DEFINED}};
  unsigned found;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    assert_ok(f, sl_mentions_between(fn, cases[i].variable, cases[i].first, cases[i].last, &found));
    assert_int_equal(found, cases[i].found);
  }
  assert_int_equal(sl_mentions_between(fn, x, compare, first, &found), SL_ERROR_ARGUMENT);
}

static void builds_a_program(void **state) {
  Fixture *f = *state;
  sl_function *half, *main;
  sl_type cells;
  assert_ok(f, sl_module_new(f->context, &f->module));
  assert_ok(f, sl_type_pointer(f->module, SL_TYPE_F64, &cells));
  assert_ok(f,
            sl_function_new(f->module, "half", SL_TYPE_F64, &(sl_parameter){"p", cells}, 1, &half));
  assert_ok(f, sl_function_new(f->module, "main", SL_TYPE_VOID, NULL, 0, &main));
  sl_builder b = sl_builder_at_end(half, sl_block_first(half));
  sl_value p = sl_parameter_at(half, 0), loaded = sl_build(&b, SL_OP_LOAD, SL_TYPE_F64, "x", &p, 1);
  sl_build_return(&b, sl_build_binary(&b, SL_OP_FDIV, loaded, sl_build_float(&b, SL_TYPE_F64, 2)));
  assert_ok(f, b.status);
  b = sl_builder_at_end(main, sl_block_first(main));
  sl_value one = sl_build_integer(&b, SL_TYPE_I64, 1);
  sl_value stored[] = {sl_build(&b, SL_OP_ALLOC, cells, "p", &one, 1),
                       sl_build_float(&b, SL_TYPE_F64, 5)};
  sl_build(&b, SL_OP_STORE, SL_TYPE_VOID, NULL, stored, 2);
  sl_value printed[] = {sl_build_call(&b, half, stored, 1),
                        sl_build_integer(&b, SL_TYPE_CHAR, 0xe9),
                        sl_build_integer(&b, SL_TYPE_I64, INT64_MAX)};
  sl_build(&b, SL_OP_PRINT, SL_TYPE_VOID, NULL, printed, 3);
  sl_build(&b, SL_OP_FREE, SL_TYPE_VOID, NULL, stored, 1);
  sl_build_return(&b, SL_NONE);
  assert_ok(f, b.status);
  const char *wanted = "2.50000000000000000 \xc3\xa9 9223372036854775807\n";
  assert_string_equal(fixture_output(f, NULL), wanted);
  assert_ok(f, sl_module_write(f->module, SL_FORMAT_JSON, capture_into(&f->captured)));
  assert_ok(f, sl_optimize(f->module, NULL));
  assert_round_trip(f);
  assert_string_equal(fixture_output(f, NULL), wanted);
}

static void an_unfinished_function_goes_nowhere(void **state) {
  Fixture *f = *state;
  sl_function *fn = fixture_read(f, diamond_bril);
  sl_block left = sl_block_named(fn, "left");
  assert_ok(f, sl_edge_remove(fn, left, 0));
  assert_int_equal(sl_run(f->module, NULL, NULL), SL_ERROR_INVALID);
  assert_int_equal(sl_optimize(f->module, NULL), SL_ERROR_INVALID);
  assert_int_equal(sl_module_write(f->module, SL_FORMAT_AUTO, capture_into(&f->captured)),
                   SL_ERROR_INVALID);
  assert_contains(fixture_messages(f), ".left does not end in a terminator");
  assert_ok(f, sl_edge_add(fn, left, sl_block_named(fn, "right"), SL_NONE, SL_NONE));
  assert_string_equal(fixture_output(f, "-4"), "0\n");
}

static void a_streaming_module_gives_no_empty_answers(void **state) {
  Fixture *f = *state;
  assert_ok(f, sl_module_read(f->context, "test", diamond_llvm, strlen(diamond_llvm),
                              &(sl_read_options){.streaming = true}, &f->module));
  assert_int_equal(sl_module_report(f->module, SL_REPORT_DOM, NULL, capture_into(&f->captured)),
                   SL_ERROR_ARGUMENT);
  assert_ok(f, sl_optimize(f->module, NULL));
  assert_contains(fixture_written(f), "ret i32");
}

static void a_null_string_is_refused(void **state) {
  Fixture *f = *state;
  const char *const missing[] = {NULL};
  const sl_run_options run = {.arguments = missing, .argument_count = 1};
  fixture_read(f, diamond_bril);
  assert_int_equal(sl_run(f->module, &run, NULL), SL_ERROR_ARGUMENT);
  assert_int_equal(sl_view(f->module, &(sl_view_options){.run = &run}, capture_into(&f->captured)),
                   SL_ERROR_ARGUMENT);
  assert_int_equal(sl_parse_arguments(f->module, missing, 1, &(sl_argument){0}), SL_ERROR_ARGUMENT);
  sl_module *other;
  const sl_read_options read = {.import_paths = missing, .import_path_count = 1};
  assert_int_equal(
      sl_module_read(f->context, "test", diamond_bril, strlen(diamond_bril), &read, &other),
      SL_ERROR_ARGUMENT);
}

static void a_type_nests_as_deeply_as_can_be_read(void **state) {
  Fixture *f = *state;
  assert_ok(f, sl_module_new(f->context, &f->module));
  sl_parameter deep = {"p", SL_TYPE_I64};
  for (int i = 0; i < 256; i++) assert_ok(f, sl_type_pointer(f->module, deep.type, &deep.type));
  assert_int_equal(sl_type_pointer(f->module, deep.type, NULL), SL_ERROR_LIMIT);
  assert_ok(f, sl_function_new(f->module, "f", SL_TYPE_VOID, &deep, 1, &f->fn));
  sl_builder b = sl_builder_at_end(f->fn, sl_block_first(f->fn));
  sl_build_return(&b, SL_NONE);
  assert_round_trip(f);
}

static void a_builder_keeps_its_first_error(void **state) {
  Fixture *f = *state;
  sl_function *fn = fixture_read(f, diamond_bril);
  sl_value n = sl_parameter_at(fn, 0);
  const sl_builder fresh = sl_builder_before(fn, sl_inst_first(fn, sl_block_first(fn)));
  uint32_t instructions = sl_inst_limit(fn);
  sl_builder b = fresh;
  assert_int_equal(sl_build_binary(&b, SL_OP_SHL, n, n), SL_NONE);
  assert_int_equal(sl_build_binary(&b, SL_OP_ADD, n, n), SL_NONE);
  assert_int_equal(b.status, SL_ERROR_UNSUPPORTED);
  b = fresh;
  sl_build_float(&b, SL_TYPE_F64, INFINITY);
  assert_int_equal(b.status, SL_ERROR_UNSUPPORTED);
  b = fresh;
  sl_build_variable(&b, SL_TYPE_I64, "two words");
  assert_int_equal(b.status, SL_ERROR_ARGUMENT);
  b = sl_builder_at_end(fn, sl_block_first(fn));
  sl_build_return(&b, SL_NONE);
  assert_contains(fixture_messages(f), "already ends in a terminator");
  assert_int_equal(sl_inst_limit(fn), instructions);
}

static void edges_keep_phis_right(void **state) {
  Fixture *f = *state;
  sl_function *fn = fixture_read(f, diamond_llvm);
  sl_block entry = sl_block_first(fn), left = sl_block_named(fn, "left"), middle;
  sl_block right = sl_block_named(fn, "right"), join = sl_block_named(fn, "join");
  assert_ok(f, sl_edge_split(fn, left, 0, "middle", &middle));
  assert_string_equal(first_of(f, "join"), "%x = phi i32 [ %a, %middle ], [ 7, %right ]");
  assert_ok(f, sl_edge_redirect(fn, entry, 1, join, right));
  uint32_t removed;
  assert_ok(f, sl_remove_unreachable(fn, &removed));
  assert_int_equal(removed, 1);
  assert_string_equal(first_of(f, "join"), "%x = phi i32 [ %a, %middle ], [ 7, %entry ]");
  assert_ok(f, sl_edge_add(fn, left, join, sl_parameter_at(fn, 1), SL_NONE));
  assert_string_equal(shown(f, sl_inst_last(fn, left)), "br i1 %c, label %join, label %middle");
  assert_contains(first_of(f, "join"), "[ undef, %left ]");
  assert_ok(f, sl_phi_set(fn, sl_inst_first(fn, join), left, sl_parameter_at(fn, 0)));
  assert_ok(f, sl_edge_remove(fn, entry, 1));
  assert_string_equal(first_of(f, "join"), "%x = phi i32 [ %a, %middle ], [ %n, %left ]");
  assert_round_trip(f);
}

static void blocks_split_and_merge(void **state) {
  Fixture *f = *state;
  sl_function *fn = fixture_read(f, diamond_llvm);
  sl_block entry = sl_block_first(fn), left = sl_block_named(fn, "left"), tail;
  assert_ok(f, sl_block_split(fn, sl_inst_last(fn, left), "tail", &tail));
  assert_contains(first_of(f, "join"), "[ %a, %tail ]");
  assert_int_equal(sl_block_merge(fn, tail), SL_ERROR_ARGUMENT);
  assert_ok(f, sl_edge_remove(fn, entry, 1));
  assert_ok(f, sl_remove_unreachable(fn, NULL));
  for (int i = 0; i < 3; i++) assert_ok(f, sl_block_merge(fn, entry));
  assert_contains(fixture_written(f), "entry:\n  %a = add i32 %n, -1\n  ret i32 %a\n}");
}

static void phis_become_copies_outside_ssa_form(void **state) {
  Fixture *f = *state;
  sl_function *fn = fixture_read(f, "@main {\n"
                                    ".top:\n  a: int = const 1;\n  b: int = const 2;\n"
                                    ".swap:\n  a: int = phi b .top;\n  b: int = phi a .top;\n"
                                    "  print a b;\n}\n");
  char before[16];
  strncpy(before, fixture_output(f, NULL), sizeof before - 1);
  before[sizeof before - 1] = '\0';
  assert_ok(f, sl_block_resolve_phis(fn, sl_block_named(fn, "swap")));
  assert_null(strstr(fixture_written(f), "phi"));
  assert_string_equal(fixture_output(f, NULL), before);
}

static void switches_gain_and_lose_cases(void **state) {
  Fixture *f = *state;
  sl_function *fn = fixture_read(f, "define i8 @f(i8 %n) {\n"
                                    "entry:\n  switch i8 %n, label %other [ i8 1, label %end ]\n"
                                    "other:\n  br label %end\n"
                                    "end:\n  %x = phi i8 [ 10, %entry ], [ 20, %other ]\n"
                                    "  ret i8 %x\n}\n");
  sl_block entry = sl_block_first(fn), end = sl_block_named(fn, "end");
  sl_builder b = sl_builder_at_end(fn, entry);
  sl_value two = sl_build_integer(&b, SL_TYPE_I8, 2);
  assert_ok(f, sl_edge_add(fn, entry, end, two, sl_block_named(fn, "other")));
  assert_contains(first_of(f, "end"), "[ 10, %entry ], [ 20, %other ], [ 10, %entry ]");
  assert_ok(f, sl_edge_remove(fn, entry, 1));
  assert_contains(fixture_written(f), "i8 2, label %end");
  assert_null(strstr(fixture_written(f), "i8 1,"));
  assert_ok(f, sl_edge_add(fn, entry, end, two, SL_NONE));
  assert_int_equal(sl_function_verify(fn), SL_ERROR_INVALID);
  assert_contains(fixture_messages(f), "repeats an earlier one");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(walks_a_function),
      FIXTURE_TEST(describes_a_call),
      FIXTURE_TEST(gives_the_graph_and_a_dump),
      FIXTURE_TEST(finds_mentions_between),
      FIXTURE_TEST(builds_a_program),
      FIXTURE_TEST(an_unfinished_function_goes_nowhere),
      FIXTURE_TEST(a_streaming_module_gives_no_empty_answers),
      FIXTURE_TEST(a_null_string_is_refused),
      FIXTURE_TEST(a_type_nests_as_deeply_as_can_be_read),
      FIXTURE_TEST(a_builder_keeps_its_first_error),
      FIXTURE_TEST(edges_keep_phis_right),
      FIXTURE_TEST(blocks_split_and_merge),
      FIXTURE_TEST(phis_become_copies_outside_ssa_form),
      FIXTURE_TEST(switches_gain_and_lose_cases),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
