// What the LLVM reader tells passes, and what the writer makes of their edits.
#include "format/llvm/read/contents.h"
#include "ir/cfg.h"
#include "support/modules.h"
#include <stdio.h>

static SymbolId symbol_id(const Fixture *f, const char *name) {
  return interner_find(&f->module->symbol_names, str_of(name));
}
static Symbol *symbol(const Fixture *f, const char *name) {
  return symbol_at(f->module, symbol_id(f, name));
}

// Rewrites @f, and expects `wanted` in the result.
static void expect_written(Fixture *f, const char *wanted) {
  symbol(f, "f")->body->flags |= FUNCTION_MODIFIED;
  assert_contains(fixture_written(f), wanted);
}

static void effects_follow_attributes(void **state) {
  enum {
    QUIET = EFFECT_MAY_FAULT,
    CHANGES = QUIET | EFFECT_READS | EFFECT_WRITES | EFFECT_FRESH,
    VOLATILE = QUIET | EFFECT_READS | EFFECT_WRITES | EFFECT_ORDERED
  };
  static const struct {
    const char *text;
    Effects effects;
    CallTraits traits;
  } cases[] = {
      {"call void @g()", EFFECTS_UNKNOWN, 0},
      {"call void @g() convergent", 0xff, 0},
      {"call void @g() #0 readnone speculatable", 0, 0},
      {"call void @g() #0 memory(none)", QUIET, 0},
      {"call void @g() nounwind memory(none)", QUIET | EFFECT_MAY_STOP, 0},
      {"call void @reader() #0", QUIET | EFFECT_READS, 0},
      {"call void @reader() #0 argmemonly", QUIET | EFFECT_READS, CALL_ARGUMENT_MEMORY_ONLY},
      {"call void @reader() #0 memory(write)", QUIET, 0},
      {"call void @reader() #0 [\"deopt\"()]", VOLATILE,
       CALL_HAS_BUNDLES | CALL_NO_INLINE | CALL_NO_MERGE | CALL_FIXED_ARGUMENTS},
      {"call void @reader(i8 0) #0", CHANGES | EFFECT_ORDERED, CALL_NO_INLINE | CALL_NO_BUILTIN},
      {"call void @g() #0 nosync memory(argmem: read, errnomem: write)", CHANGES,
       CALL_NEEDS_POINTERS},
      {"call void %p(ptr byval(i8) %p) #0 readnone", QUIET | EFFECT_READS,
       CALL_BY_VALUE | CALL_ARGUMENT_MEMORY_ONLY | CALL_NO_BUILTIN},
      {"tail call noalias ptr %p() #0 nosync inaccessiblememonly", CHANGES,
       CALL_TAIL | CALL_RETURNS_NEW_MEMORY | CALL_HIDDEN_MEMORY_ONLY | CALL_NO_BUILTIN},
      {"call void @llvm.memcpy.p0.p0.i8(ptr %p, ptr %p, i8 1, i1 false)", CHANGES,
       CALL_ARGUMENT_MEMORY_ONLY | CALL_WRITES_ARGUMENTS_ONLY},
      {"call void @llvm.memcpy.p0.p0.i8(ptr %p, ptr %p, i8 1, i1 true)", CHANGES | EFFECT_ORDERED,
       0},
      {"call void asm sideeffect \"\", \"\"() #0 readnone", EFFECTS_UNKNOWN & ~EFFECT_MAY_UNWIND,
       CALL_FIXED_ARGUMENTS | CALL_NO_BUILTIN},
      {"call void asm sideeffect \"a:\", \"\"()", EFFECTS_UNKNOWN & ~EFFECT_MAY_UNWIND,
       CALL_FIXED_ARGUMENTS | CALL_NO_DUPLICATE | CALL_NO_BUILTIN},
      {"call i32 @_setjmp(ptr %p)", EFFECTS_UNKNOWN, CALL_RETURNS_TWICE | CALL_NO_INLINE},
      {"load volatile i8, ptr %p", VOLATILE, 0},
      {"store atomic i8 0, ptr %p unordered, align 1", VOLATILE, 1},
  };
  Fixture *f = *state;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char text[512];
    snprintf(text, sizeof text,
             "declare void @g() declare void @reader() readonly declare i32 @_setjmp(ptr)\n"
             "declare void @llvm.memcpy.p0.p0.i8(ptr, ptr, i8, i1)\n"
             "define void @f(ptr %%p) { %s ret void } attributes #0 = { nounwind willreturn }",
             cases[i].text);
    fixture_read(f, text);
    const Inst *inst = inst_at(symbol(f, "f")->body, 0);
    if (inst->effects != cases[i].effects || inst->detail != cases[i].traits)
      fail_msg("%s: effects %#x, traits %#x", cases[i].text, inst->effects, inst->detail);
  }
}

static void symbols_say_how_they_link(void **state) {
  Fixture *f = *state;
  fixture_read(
      f,
      "$own = comdat any $leader = comdat any\n"
      "@table = constant [1 x ptr] [ptr @listed]\n"
      "@maybe = extern_weak thread_local global i8\n"
      "@other = weak alias void (), ptr @aliased\n"
      "define internal void @listed() { ret void }\n"
      "define internal void @aliased() { ret void }\n"
      "define internal void @noted() { ret void }\n"
      "define internal void @computed() { ret void }\n"
      "define linkonce_odr void @leader() comdat { ret void }\n"
      "define linkonce_odr void @member() comdat($leader) { ret void }\n"
      "define linkonce_odr void @own(ptr, ptr nocapture, ptr captures(none)) comdat { ret void }\n"
      "define i64 @f() { call void @own(ptr null, ptr null, ptr null)\n"
      "  ret i64 ptrtoint (ptr @computed to i64) }\n"
      "!0 = !{ptr @noted}");
  static const char *const pinned[] = {"listed",   "aliased", "noted",
                                       "computed", "leader",  "member"};
  for (size_t i = 0; i < COUNT_OF(pinned); i++)
    assert_true(symbol(f, pinned[i])->flags & SYMBOL_PINNED);
  assert_int_equal(symbol(f, "own")->flags, SYMBOL_FUNCTION | SYMBOL_DISCARDABLE | SYMBOL_INEXACT);
  assert_int_equal(symbol(f, "own")->uncaptured_params, 6);
  assert_int_equal(symbol(f, "table")->flags, SYMBOL_READ_ONLY);
  assert_int_equal(symbol(f, "other")->flags, SYMBOL_ALIAS | SYMBOL_REPLACEABLE);
  assert_int_equal(symbol(f, "maybe")->flags,
                   SYMBOL_MAY_BE_NULL | SYMBOL_REPLACEABLE | SYMBOL_THREAD_LOCAL);
}

// The figures are those of LLVM's own constant folder.
static void layouts_follow_the_target(void **state) {
  static const struct {
    const char *layout, *type;
    uint64_t size, alignment;
  } cases[] = {
      {"e", "{ i8, i64 }", 12, 4},
      {"e-i64:64", "{ i8, i64 }", 16, 8},
      {"e-i64:64", "<{ i8, i64 }>", 9, 1},
      {"e-i64:64", "{ i8, i128 }", 24, 8},
      {"e-i64:64-i128:128", "{ i8, i65 }", 32, 16},
      {"e-p:32:32-f64:32:64-f80:32", "{ ptr, double, x86_fp80, i24 }", 28, 4},
      {"e-p1:16:16", "[3 x ptr addrspace(1)]", 6, 2},
      {"e-v128:64:128", "{ i8, <4 x i32> }", 24, 8},
      {"e", "<3 x i32>", 16, 16},
      {"e", "<17 x i1>", 4, 4},
      {"e-a:32", "%later", 4, 4},
      {"e", "{ i8, <vscale x 1 x i8> }", 0, 0},
      {"", "{ i32, i64 }", 0, 0}, // it depends on who compiles it
      {"", "{ i64, i32, i32 }", 16, 8},
  };
  Fixture *f = *state;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    char text[512];
    snprintf(text, sizeof text,
             "target datalayout = \"%s\" @g = external global %s %%later = type { i8 } define void "
             "@f() { ret void }",
             cases[i].layout, cases[i].type);
    fixture_read(f, text);
    const Type *type = type_at(&f->module->types, symbol(f, "g")->type);
    assert_int_equal(type->size, cases[i].size);
    assert_int_equal(type->alignment, cases[i].alignment);
  }
}

static void constants_can_be_looked_into(void **state) {
  Fixture *f = *state;
  fixture_read(
      f,
      "target datalayout = \"E-i64:64\"\n"
      "%t = type { i8, [2 x { i32, ptr }], [4 x i8], [9 x i16] }\n"
      "@g = constant %t { i8 1, [2 x { i32, ptr }] [{ i32, ptr } undef,\n"
      "  { i32, ptr } { i32 -2, ptr @f }], [4 x i8] c\"a\\\\\\01b\", [9 x i16] zeroinitializer }\n"
      "define ptr @f() { ret ptr getelementptr (i8, ptr getelementptr inbounds\n"
      "  (%t, ptr @g, i64 1, i32 1, i8 -1, i32 1), i32 3) }");
  Function *fn = symbol(f, "f")->body;
  Arena scratch = arena_make(f->context);
  SymbolId g = symbol_id(f, "g"), base;
  int64_t offset;
  assert_true(ll_literal_address(fn, &scratch, inst_arg(inst_at(fn, 0), 0), &base, &offset));
  assert_int_equal(base, g);
  assert_int_equal(offset, 64 + 8 - 16 + 8 + 3);
  assert_true(value_equals(fn, ll_initial_value(fn, &scratch, g, 0, TYPE_I8), 1));
  assert_true(value_equals(fn, ll_initial_value(fn, &scratch, g, 24, TYPE_I32), 0xfffffffe));
  assert_true(value_equals(fn, ll_initial_value(fn, &scratch, g, 41, TYPE_I16), 0x5c01));
  assert_true(value_equals(fn, ll_initial_value(fn, &scratch, g, 48, TYPE_F64), 0));
  assert_int_equal(value_at(fn, ll_initial_value(fn, &scratch, g, 32, TYPE_PTR))->symbol,
                   fn->symbol);
  assert_int_equal(ll_initial_value(fn, &scratch, g, 1, TYPE_I8), NONE);   // padding
  assert_int_equal(ll_initial_value(fn, &scratch, g, 42, TYPE_I32), NONE); // two members
  assert_int_equal(ll_initial_value(fn, &scratch, g, 64, TYPE_I8), NONE);
  arena_free(&scratch);
}

static void moved_code_loses_its_promises(void **state) {
  Fixture *f = *state;
  fixture_read(f, "define void @f(ptr %p) {\n"
                  "  %a = load ptr, ptr %p, align 8, !nonnull !0, !dbg !0, !noundef !0\n"
                  "  %b = call noundef range(i8 0, 2) signext i8 %p(ptr nonnull align 4 "
                  "dereferenceable(4) %a)\n"
                  "  ret void } !0 = !{}");
  Function *fn = symbol(f, "f")->body;
  inst_at(fn, 0)->flags = inst_at(fn, 1)->flags = FLAG_MOVED;
  expect_written(f,
                 "  %a = load ptr, ptr %p, align 8, !dbg !0\n  %b = call signext i8 %p(ptr %a)\n");
}

static void block_addresses_follow_renumbering(void **state) {
  Fixture *f = *state;
  fixture_read(f, "@g = global ptr blockaddress(@f, %2)\n"
                  "define ptr @user() { ret ptr blockaddress(@f, %2) }\n"
                  "define void @f() { %1 = add i8 1, 1 br label %2 2: ret void }\n"
                  "uselistorder ptr blockaddress(@f, %2), { 1, 0 }\n");
  Function *fn = symbol(f, "f")->body;
  assert_true(block_at(fn, 1)->flags & BLOCK_ADDRESS_TAKEN);
  inst_remove(fn, 0);
  expect_written(f, "blockaddress(@f, %1)\ndefine ptr @user() { ret ptr blockaddress(@f, %1) }\n"
                    "define void @f() {\n  br label %1\n\n1:\n  ret void\n}\n\n");
}

static void debug_values_come_from_declares(void **state) {
  Fixture *f = *state;
  fixture_read(f, "define void @f(i32 %v) { %slot = alloca [16 x i8]\n"
                  "  call void @llvm.dbg.declare(metadata ptr %slot, metadata !0, metadata "
                  "!DIExpression()), !dbg !0\n"
                  "  ret void }\n"
                  "declare void @llvm.dbg.declare(metadata, metadata, metadata)\n"
                  "!0 = !DILocalVariable(name: \"type: x\", flags: DIFlagA | DIFlagB, type: !1)\n"
                  "!1 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !DICompositeType(size: 80))");
  Function *fn = symbol(f, "f")->body;
  Inst *debug = inst_at(fn, 1);
  inst_remove(fn, 0);
  expect_written(f,
                 "declare(metadata ptr poison, metadata !0, metadata !DIExpression()), !dbg !0\n");
  debug->op = OP_DEBUG_VALUE;
  inst_args(debug)[0] = fn->params.at[0];
  debug->detail = 8 << 16 | 4;
  expect_written(
      f,
      "value(metadata i32 %v, metadata !0, metadata !DIExpression(DW_OP_LLVM_fragment, 64, 16))");
  expect_written(f, "\ndeclare void @llvm.dbg.value(metadata, metadata, metadata)\n");
  debug->detail = 16;
  expect_written(f, "value(metadata i32 %v, metadata !0, metadata !DIExpression()), !dbg !0\n");
  debug->detail = 12 << 16 | 4;
  expect_written(f, "{\n  ret void\n}");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(effects_follow_attributes),      TEST(symbols_say_how_they_link),
      TEST(layouts_follow_the_target),      TEST(constants_can_be_looked_into),
      TEST(moved_code_loses_its_promises),  TEST(block_addresses_follow_renumbering),
      TEST(debug_values_come_from_declares)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
