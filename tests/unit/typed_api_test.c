// What the builder makes of a typed module, and what it says about mistakes.
#include "support/modules.h"
#include <string.h>

// Starts `i32 @f(i32 %n, ptr %p)` in the fixture's module, or in a new one for x86-64.
static sl_builder start(Fixture *f) {
  if (!f->module) assert_ok(f, sl_module_new_typed(f->context, "x86_64-pc-linux-gnu", &f->module));
  const sl_parameter parameters[] = {{"n", SL_TYPE_I32}, {"p", SL_TYPE_PTR}};
  assert_ok(f, sl_function_new(f->module, "f", SL_TYPE_I32, parameters, 2, &f->fn));
  return sl_builder_at_end(f->fn, sl_block_first(f->fn));
}

// Also checks that it can be read back.
static const char *written(Fixture *f) {
  const char *text = fixture_written(f);
  sl_module *again;
  assert_ok(f, sl_module_read(f->context, "again.ll", text, strlen(text), NULL, &again));
  sl_module_free(again);
  return text;
}

static sl_symbol declare_printf(Fixture *f) {
  sl_type signature;
  sl_symbol symbol;
  assert_ok(f,
            sl_type_function(f->module, SL_TYPE_I32, &(sl_type){SL_TYPE_PTR}, 1, true, &signature));
  assert_ok(f, sl_function_declare(f->module, "printf", signature, &symbol));
  return symbol;
}

static void layouts_follow_the_target(void **state) {
  static const struct {
    const char *triple;
    uint64_t size, last_offset;
  } targets[] = {
      {"wasm32-wasi", 24, 16}, {"i686-pc-linux-gnu", 16, 12}, {"aarch64-apple-darwin", 24, 16}};
  Fixture *f = *state;
  for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
    sl_type record;
    sl_module_free(f->module);
    assert_ok(f, sl_module_new_typed(f->context, targets[i].triple, &f->module));
    assert_ok(f, sl_type_struct(f->module, (sl_type[]){SL_TYPE_I8, SL_TYPE_F64, SL_TYPE_PTR}, 3,
                                false, &record));
    assert_int_equal(sl_type_describe(f->module, record).size, targets[i].size);
    assert_int_equal(sl_type_describe(f->module, record).offsets[2], targets[i].last_offset);
  }
  sl_module *none;
  assert_int_equal(sl_module_new_typed(f->context, "pdp11-dec", &none), SL_ERROR_UNSUPPORTED);
}

static void globals_hold_numbers_bytes_and_addresses(void **state) {
  Fixture *f = *state;
  sl_builder b = start(f);
  sl_build_return(&b, sl_parameter_at(f->fn, 0));
  sl_type text, wide, record;
  sl_symbol global, string;
  assert_ok(f, sl_type_array(f->module, SL_TYPE_I8, 3, &text));
  assert_ok(f, sl_type_integer(f->module, 72, &wide));
  assert_ok(f, sl_type_struct(f->module,
                              (sl_type[]){text, SL_TYPE_F32, SL_TYPE_PTR, SL_TYPE_PTR, wide}, 5,
                              false, &record));
  assert_ok(f, sl_global_new(f->module, "a \"name\"", record, SL_GLOBAL_CONSTANT, &global));
  assert_ok(f, sl_global_string(f->module, "hello", 5, &string));
  assert_ok(f, sl_global_set_address(f->module, global, 16, global, 0));
  assert_ok(f, sl_global_set_address(f->module, global, 16, string, 1));
  assert_ok(f, sl_global_set_address(f->module, global, 8, sl_function_symbol(f->fn), 0));
  assert_ok(f, sl_global_set_bytes(f->module, global, 0, "a\n", 2));
  assert_ok(f, sl_global_set_float(f->module, global, 4, 1.5));
  assert_ok(f, sl_global_set_integer(f->module, global, 32, -2));
  assert_int_equal(sl_global_set_integer(f->module, global, 4, 1), SL_ERROR_ARGUMENT);
  assert_contains(fixture_messages(f), "sl_global_set_integer: no integer starts at byte 4");
  assert_int_equal(sl_symbol_named(f->module, "a \"name\""), global);
  assert_ok(f, sl_symbol_set_linkage(f->module, sl_function_symbol(f->fn), SL_LINK_INTERNAL));
  assert_ok(f, sl_optimize(f->module, NULL));
  const char *module = written(f);
  assert_contains(module, "@\"a \\22name\\22\" = constant {");
  assert_contains(
      module, "c\"a\\0A\\00\", float 1.500000e+00, ptr @f, ptr getelementptr (i8, ptr @string.");
  assert_contains(module, ", i64 1), i72 u0xFFFFFFFFFFFFFFFFFE }, align 16");
  assert_contains(module, "constant [6 x i8] c\"hello\\00\"");
  assert_contains(module, "define internal i32 @f(");
}

static void variables_become_phis_and_dead_ends_go(void **state) {
  Fixture *f = *state;
  sl_builder b = start(f);
  sl_value n = sl_parameter_at(f->fn, 0), old = sl_build_unary(&b, SL_OP_COPY, n);
  sl_block one = sl_build_block(&b, "one"), done = sl_build_block(&b, "done");
  sl_build_switch(&b, n, done, &(sl_case){1, one}, 1);
  b.block = one;
  sl_build_assign(&b, n, sl_build_integer(&b, SL_TYPE_I32, 7));
  sl_build_jump(&b, done);
  b.block = done;
  sl_build_return(&b, sl_build_binary(&b, SL_OP_SUB, n, old));
  b.block = sl_build_block(&b, "after");
  sl_build_unary(&b, SL_OP_NOT, n);
  assert_ok(f, b.status);
  assert_contains(
      written(f),
      "%n.1 = phi i32 [ %n, %0 ], [ 7, %one ]\n  %1 = sub i32 %n.1, %n\n  ret i32 %1\n}");
}

static void a_value_that_may_not_exist_is_an_error(void **state) {
  Fixture *f = *state;
  sl_builder b = start(f);
  sl_value n = sl_parameter_at(f->fn, 0);
  sl_block then = sl_build_block(&b, "then"), done = sl_build_block(&b, "done");
  sl_build_assign(&b, sl_build_variable(&b, SL_TYPE_I32, "other"), n);
  sl_build_branch(&b, sl_build_convert(&b, n, SL_TYPE_BOOL, true), then, done);
  b.block = then;
  sl_value sum = sl_build_binary(&b, SL_OP_ADD, n, n);
  sl_build_jump(&b, done);
  b.block = done;
  sl_build_line(&b, "user.c", 9, 2);
  sl_build_return(&b, sum);
  assert_int_equal(sl_module_verify(f->module), SL_ERROR_INVALID);
  assert_contains(fixture_messages(f), "user.c:9:2: error: in @f");
}

static void calls_of_every_kind(void **state) {
  Fixture *f = *state;
  sl_builder b = start(f);
  sl_value n = sl_parameter_at(f->fn, 0), p = sl_parameter_at(f->fn, 1);
  sl_symbol print = declare_printf(f);
  sl_type test;
  assert_ok(f,
            sl_type_function(f->module, SL_TYPE_VOID, &(sl_type){SL_TYPE_BOOL}, 1, false, &test));
  sl_build_call_symbol(&b, print, (sl_value[]){p, n}, 2);
  sl_build_call_indirect(&b, sl_symbol_type(f->module, print), p, (sl_value[]){p, n}, 2);
  sl_value sum = sl_build_intrinsic(&b, "sadd.with.overflow", (sl_value[]){n, n}, 2);
  sl_build_call_indirect(&b, test, p, &(sl_value){sl_build_extract(&b, sum, 1)}, 1);
  sl_build_store(&b, p, n);
  sl_build_access(&b, 1, true);
  sl_build_return(&b, sl_build_intrinsic(&b, "ctlz", &n, 1));
  assert_ok(f, b.status);
  assert_ok(f, sl_optimize(f->module, NULL));
  const char *module = written(f);
  assert_contains(module, "call i32 (ptr, ...) @printf(ptr %p, i32 %n)");
  assert_contains(module, "call i32 (ptr, ...) %p(ptr %p, i32 %n)");
  assert_contains(module, "call void %p(i1 zeroext %");
  assert_contains(module, "store volatile i32 %n, ptr %p, align 1");
  assert_contains(module, "call i32 @llvm.ctlz.i32(i32 %n, i1 false)");
}

static void a_declaration_that_was_read_can_be_defined(void **state) {
  Fixture *f = *state;
  fixture_read(f, "declare i32 @f(i32, ptr)\ndefine i32 @g() { %x = call i32 @f(i32 20, ptr null) "
                  "ret i32 %x }\n");
  sl_builder b = start(f);
  sl_value n = sl_parameter_at(f->fn, 0);
  sl_build_return(&b, sl_build_binary(&b, SL_OP_ADD, n, n));
  assert_null(strstr(written(f), "declare"));
  assert_ok(f, sl_optimize(f->module, NULL));
  assert_contains(written(f), "ret i32 40");
}

#define assert_refused(call, message)                                                              \
  do {                                                                                             \
    b.status = SL_OK;                                                                              \
    call;                                                                                          \
    assert_int_not_equal(b.status, SL_OK);                                                         \
    assert_contains(fixture_messages(f), message);                                                 \
  } while (0)

static void a_mistake_comes_back_at_its_call(void **state) {
  Fixture *f = *state;
  sl_builder b = start(f);
  sl_value n = sl_parameter_at(f->fn, 0), p = sl_parameter_at(f->fn, 1);
  sl_value half = sl_build_float(&b, SL_TYPE_F32, 0.5);
  sl_block next = sl_build_block(&b, NULL);
  sl_symbol print = declare_printf(f);
  sl_build_line(&b, "user.c", 3, 14);
  assert_refused(sl_build_binary(&b, SL_OP_ADD, n, half),
                 "user.c:3:14: error: sl_build_binary in @f: an operand of `add` has type float, "
                 "but must have type i32");
  assert_refused(sl_build(&b, SL_OP_ALLOCA, SL_TYPE_PTR, NULL, NULL, 0),
                 "`alloca` is made by sl_build_slot");
  assert_refused(sl_build_binary(&b, SL_OP_DIV, n, n), "use SL_OP_SDIV or SL_OP_UDIV");
  assert_refused(sl_build(&b, SL_OP_ZEXT, SL_TYPE_I8, NULL, &n, 1),
                 "`zext` cannot turn i32 into i8");
  sl_type words;
  assert_ok(f, sl_type_array(f->module, SL_TYPE_I32, 1, &words));
  assert_refused(sl_build(&b, SL_OP_BITCAST, words, NULL, &n, 1), "cannot turn i32 into [1 x i32]");
  assert_refused(sl_build_store(&b, n, p),
                 "the address of `store` has type i32, but must be a pointer");
  assert_refused(sl_build_field(&b, SL_TYPE_I32, p, 0), "i32 has no field 0");
  assert_refused(sl_build_call(&b, f->fn, &n, 1), "f takes 2 arguments, not 1");
  assert_refused(sl_build_call(&b, f->fn, (sl_value[]){p, n}, 2),
                 "argument 1 of f has type ptr, but must have type i32");
  assert_refused(sl_build_call_symbol(&b, print, (sl_value[]){p, half}, 2),
                 "must be converted to double");
  assert_refused(sl_build_intrinsic(&b, "sqrt", &n, 1), "sqrt cannot take i32");
  assert_refused(sl_build_switch(&b, n, next, (sl_case[]){{4, next}, {4, next}}, 2),
                 "the case 4 repeats");
  assert_refused(sl_build_branch(&b, n, next, next),
                 "the condition has type i32, but must have type i1");
  assert_refused(sl_build_jump(&b, b.block), "nothing may jump to a function's first block");
  assert_refused(sl_build_return(&b, SL_NONE), "the function returns i32, but no value was given");
  assert_refused(sl_build_load(&b, SL_TYPE_I32, SL_NONE), "it was given SL_NONE as a value");
  assert_refused(sl_build_load(&b, SL_TYPE_VOID, p),
                 "user.c:3:14: error: sl_build_load in @f: no value has the type void");
  assert_int_equal(sl_builder_at_end(f->fn, 55).status, SL_ERROR_ARGUMENT);
  assert_contains(fixture_messages(f), "sl_builder_at_end in @f: there is no block 55");
  assert_int_equal(sl_inst_limit(f->fn), 0);
  assert_int_equal(sl_function_new(f->module, "printf", SL_TYPE_VOID, NULL, 0, NULL),
                   SL_ERROR_ARGUMENT);
  assert_contains(fixture_messages(f), "printf is declared as i32 (ptr, ...), not as void ()");
  assert_int_equal(sl_global_new(f->module, "llvm.used", words, 0, NULL), SL_ERROR_ARGUMENT);
  assert_contains(fixture_messages(f), "reserved for LLVM");
}

static void a_call_keeps_its_own_signature(void **state) {
  Fixture *f = *state;
  sl_builder b = start(f);
  sl_type signature;
  assert_ok(f, sl_type_function(f->module, SL_TYPE_VOID, NULL, 0, false, &signature));
  sl_build_call_indirect(&b, signature, sl_build_address(&b, sl_function_symbol(f->fn)), NULL, 0);
  sl_build_return(&b, sl_parameter_at(f->fn, 0));
  assert_contains(written(f), "call void @f()");
}

static void bril_points_to_the_typed_module(void **state) {
  Fixture *f = *state;
  assert_ok(f, sl_module_new(f->context, &f->module));
  assert_int_equal(sl_function_new(f->module, "f", SL_TYPE_I32, NULL, 0, NULL),
                   SL_ERROR_UNSUPPORTED);
  assert_contains(fixture_messages(f), "sl_module_new_typed");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(layouts_follow_the_target),
      FIXTURE_TEST(globals_hold_numbers_bytes_and_addresses),
      FIXTURE_TEST(variables_become_phis_and_dead_ends_go),
      FIXTURE_TEST(a_value_that_may_not_exist_is_an_error),
      FIXTURE_TEST(calls_of_every_kind),
      FIXTURE_TEST(a_declaration_that_was_read_can_be_defined),
      FIXTURE_TEST(a_mistake_comes_back_at_its_call),
      FIXTURE_TEST(a_call_keeps_its_own_signature),
      FIXTURE_TEST(bril_points_to_the_typed_module),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
