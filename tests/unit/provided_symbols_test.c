// A pass on any thread can call what the module does not declare, and add tables.
#include "ir/call.h"
#include "ir/data.h"
#include "pass/pipeline.h"
#include "support/captured.h"
#include "support/modules.h"
#include <stdio.h>
#include <stdlib.h>

enum { FUNCTIONS = 4000 };

static ValueId read_table(PassRun *run, InstId before, const ValueId *items, uint32_t count) {
  Function *fn = run->fn;
  ValueId table = value_table(fn, run->scratch, items, count);
  TypeId element = value_at(fn, items[0])->type;
  TypeId pointer = module_pointer_type(run->module, run->scratch, element);
  InstId cast = inst_emit(fn, before, OP_BITCAST, pointer, NONE, ARGS(table));
  InstId load = inst_emit(fn, before, OP_LOAD, element, NONE, ARGS(inst_at(fn, cast)->dest));
  return inst_at(fn, load)->dest;
}

// For `define i32 @fN(i32 %n, POINTER %p)`, whose first instruction is a call of @old.
static bool make_things(PassRun *run) {
  Function *fn = run->fn;
  Arena *scratch = run->scratch;
  InstId end = block_at(fn, fn->entry)->last, old = block_at(fn, fn->entry)->first;
  ValueId n = fn->params.at[0], p = fn->params.at[1], no = value_constant(fn, TYPE_BOOL, 0);
  call_rewrite(fn, old, ARGS(inst_arg(inst_at(fn, old), 0), n, p));
  intrinsic_emit(fn, scratch, end, INTRINSIC_SMIN, NONE, ARGS(n, n));
  intrinsic_emit(fn, scratch, end, INTRINSIC_UMUL_OVERFLOW, NONE, ARGS(n, n));
  InstId fill = intrinsic_emit(fn, scratch, end, INTRINSIC_MEMSET, NONE,
                               ARGS(p, value_constant(fn, TYPE_I8, 0), n, no));
  inst_at(fn, fill)->detail = call_aligned(inst_at(fn, fill)->detail, 1, 4);
  inst_remove(fn, intrinsic_emit(fn, scratch, end, INTRINSIC_BSWAP, NONE, ARGS(n)));
  TypeShape takes_int = {FORM_FUNCTION, TYPE_I32, 1, &(TypeId){TYPE_I32}};
  call_emit(fn, end, TYPE_I32, NONE,
            ARGS(library_callee(fn, scratch, STR("putchar"), takes_int, EFFECTS_UNKNOWN), n));
  if (library_callee(fn, scratch, STR("old"), takes_int, EFFECTS_UNKNOWN) != NONE ||
      value_table(fn, scratch, ARGS(n)) != NONE)
    abort();
  read_table(run, end,
             ARGS(value_constant(fn, TYPE_I16, fn->symbol % 50), value_constant(fn, TYPE_I16, -2)));
  ValueId callee = inst_arg(inst_at(fn, old), 0);
  read_table(run, end, ARGS(callee, value_constant(fn, value_at(fn, callee)->type, 0)));
  return true;
}

static void transform(const char *pointer, unsigned threads, Captured *written) {
  static const Pass pass = {.name = "make-things", .run_on_function = make_things};
  char *text;
  size_t size;
  FILE *stream = open_memstream(&text, &size);
  fputs("declare coldcc void @old(i32, ...)\n", stream);
  for (int i = 0; i < FUNCTIONS; i++)
    fprintf(stream,
            "define i32 @f%d(i32 %%n, %s %%p) {\n call coldcc void (i32, ...) @old(i32 noundef 1)\n"
            " ret i32 %%n\n}\n",
            i, pointer);
  fclose(stream);
  sl_context *context = sl_context_new(NULL);
  sl_context_set_threads(context, threads);
  Module *module;
  sl_read_options streaming = {.streaming = true};
  assert_int_equal(sl_module_read(context, "in.ll", text, size, &streaming, &module), SL_OK);
  Trap trap;
  if (TRAP_SET(context, &trap))
    pipeline_run(module, (Pipeline){&(Step){.pass = &pass}, 1, 1},
                 &(sl_pass_options){.verify_each = true}, NULL);
  assert_int_equal(trap_clear(&trap), SL_OK);
  assert_int_equal(sl_module_write(module, SL_FORMAT_LLVM, capture_into(written)), SL_OK);
  sl_module_free(module);
  assert_int_equal(sl_module_read(context, "out.ll", written->text, written->size, NULL, &module),
                   SL_OK);
  sl_module_free(module);
  sl_context_free(context);
  free(text);
}

static void what_is_used_is_declared_alike_on_any_threads(void **state) {
  Captured alone = {0}, together = {0};
  transform("ptr", 1, &alone);
  transform("ptr", 4, &together);
  assert_true(strcmp(alone.text, together.text) == 0);
  assert_contains(alone.text, "call coldcc void (i32, ...) @old(i32 %n, ptr %p)");
  assert_contains(alone.text, "@llvm.memset.p0.i32(ptr align 4 %p, i8 0, i32 %n, i1 false)");
  assert_contains(alone.text, "declare i32 @llvm.smin.i32(i32, i32)\n"
                              "declare { i32, i1 } @llvm.umul.with.overflow.i32(i32, i32)\n"
                              "declare i32 @putchar(i32)\n");
  assert_contains(alone.text, "constant [2 x i16] [i16 7, i16 -2], align 2");
  assert_contains(alone.text, "constant [2 x ptr] [ptr @old, ptr null]");
  assert_null(strstr(alone.text, "bswap"));
  captured_free(&alone);
  captured_free(&together);
  (void)state;
}

static void typed_pointers_are_cast(void **state) {
  Captured written = {0};
  transform("i32*", 1, &written);
  assert_contains(written.text, "bitcast i32* %p to i8*");
  assert_contains(written.text, "declare void @llvm.memset.p0i8.i32(i8*, i8, i32, i1)");
  captured_free(&written);
  (void)state;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_is_used_is_declared_alike_on_any_threads),
      cmocka_unit_test(typed_pointers_are_cast)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
