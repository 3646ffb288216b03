// Random calls of the editing API, sensible or not. Usage: random_edits_test [ROUNDS]
#include "support/modules.h"
#include "support/samples.h"
#include "support/trap.h"
#include "testing/random.h"
#include "testing/random_bril.h"
#include <stdlib.h>

static uint32_t rounds = 300;

// Now and then one that does not exist.
static uint32_t any_id(Random *random, uint32_t limit) {
  return random_chance(random, 4) ? SL_NONE : random_below(random, limit + 1);
}

static sl_status reshape(sl_function *fn, Random *random) {
  sl_block block = any_id(random, sl_block_limit(fn));
  switch (random_below(random, 5)) {
  case 0: return sl_edge_split(fn, block, random_below(random, 3), "edge", NULL);
  case 1: return sl_block_split(fn, any_id(random, sl_inst_limit(fn)), NULL, NULL);
  case 2: return sl_block_merge(fn, block);
  case 3: return sl_block_resolve_phis(fn, block);
  default: return sl_remove_unreachable(fn, NULL);
  }
}

static sl_status build_anything(sl_function *fn, Random *random) {
  sl_block block = any_id(random, sl_block_limit(fn)), target = any_id(random, sl_block_limit(fn));
  sl_builder b = random_chance(random, 30)
                     ? sl_builder_at_end(fn, block)
                     : sl_builder_before(fn, any_id(random, sl_inst_limit(fn)));
  sl_value values[3];
  for (size_t i = 0; i < 3; i++) values[i] = any_id(random, sl_value_limit(fn));
  sl_type type = any_id(random, 16);
  sl_op op = random_below(random, SL_OP_INVOKE + 3);
  switch (random_below(random, 12)) {
  case 0: sl_build_block(&b, "added"); break;
  case 1: sl_build_integer(&b, type, (int64_t)random_below(random, 5) - 2); break;
  case 2: sl_build_assign(&b, values[0], values[1]); break;
  case 3: sl_build_binary(&b, op, values[0], values[1]); break;
  case 4: sl_build_compare(&b, random_below(random, 17), values[0], values[1]); break;
  case 5: sl_build_call(&b, fn, values, 1); break;
  case 6: sl_build_phi(&b, type, NULL); break;
  case 7: sl_build_jump(&b, target); break;
  case 8: sl_build_branch(&b, values[0], target, block); break;
  case 9: sl_build_return(&b, values[0]); break;
  default: sl_build(&b, op, type, "made", values, random_below(random, 4));
  }
  return b.status;
}

static sl_status change_anything(sl_function *fn, Random *random) {
  sl_block from = any_id(random, sl_block_limit(fn)), to = any_id(random, sl_block_limit(fn));
  sl_block like = sl_predecessor_at(fn, to, random_below(random, 3));
  sl_inst inst = any_id(random, sl_inst_limit(fn));
  sl_value value = any_id(random, sl_value_limit(fn));
  size_t index = random_below(random, 3);
  switch (random_below(random, 14)) {
  case 0: return sl_operand_set(fn, inst, index, value);
  case 1: return sl_phi_set(fn, sl_inst_first(fn, to), like, value);
  case 2: return sl_inst_remove(fn, inst);
  case 3: return sl_inst_replace(fn, inst, value);
  case 4: return sl_inst_move(fn, inst, any_id(random, sl_inst_limit(fn)));
  case 5: return sl_edge_add(fn, from, to, index ? value : SL_NONE, like);
  case 6: return sl_edge_remove(fn, from, index);
  case 7: return sl_edge_redirect(fn, from, index, to, like);
  case 8:
  case 9: return reshape(fn, random);
  default: return build_anything(fn, random);
  }
}

static void enter_ssa_form(Fixture *f) {
  assert_ok(f, sl_optimize(f->module, &(sl_pass_options){.passes = "", .keep_ssa = true}));
}

static void run_into(Fixture *f, const RandomBril *program, Captured *output) {
  sl_run_options options = {.arguments = program->arguments,
                            .argument_count = RANDOM_BRIL_ARGUMENTS,
                            .output = capture_into(output)};
  assert_ok(f, sl_run(f->module, &options, NULL));
}

static void reshape_program(Fixture *f, Arena *arena, uint32_t seed) {
  RandomBril program = random_bril(arena, seed, WITH_ALL_THAT_ENDS & ~WITH_FAULTS);
  fixture_read(f, arena_copy_str(arena, program.text).at);
  Captured before = {0};
  run_into(f, &program, &before);
  if (seed % 2) enter_ssa_form(f);
  Random random = {seed};
  for (size_t i = 0; i < 40 * sl_function_count(f->module); i++)
    reshape(sl_function_at(f->module, i / 40), &random);
  sl_diagnostics_clear(f->context);
  fixture_read(f, fixture_written(f));
  run_into(f, &program, &f->captured);
  assert_string_equal(f->captured.text, before.text);
  captured_free(&before);
}

static void reshaping_keeps_the_meaning(void **state) {
  Fixture *f = *state;
  Trap trap;
  if (TRAP_SET(f->context, &trap))
    for (uint32_t seed = 0; seed < rounds; seed++) {
      reshape_program(f, &trap.scratch, seed);
      arena_reset(&trap.scratch);
    }
  assert_int_equal(trap_clear(&trap), SL_OK);
}

// Makes one edit, after checking that those refused on the way change nothing.
static void edit_once(Fixture *f, Random *random) {
  Captured before = {0};
  assert_ok(f, sl_function_dump(f->fn, true, capture_into(&before)));
  while (change_anything(f->fn, random) != SL_OK) {
    sl_diagnostics_clear(f->context);
    assert_ok(f, sl_function_dump(f->fn, true, capture_into(&f->captured)));
    assert_string_equal(f->captured.text, before.text);
  }
  captured_free(&before);
}

static void what_verifies_can_be_worked_on(void **state) {
  Fixture *f = *state;
  uint32_t verified = 0;
  for (uint32_t seed = 0; seed < 5 * rounds; seed++) {
    Random random = {seed};
    bool is_llvm = seed % 3 == 0;
    fixture_read(f, is_llvm ? sample_llvm : sample_bril);
    if (seed % 3 == 1) enter_ssa_form(f);
    for (uint32_t edits = 1 + random_below(&random, 6); edits--;) edit_once(f, &random);
    bool is_sound = sl_module_verify(f->module) == SL_OK;
    sl_diagnostics_clear(f->context);
    if (!is_sound) continue;
    verified++;
    sl_run(f->module, &(sl_run_options){(const char *[]){"3"}, 1, .step_limit = 1000}, NULL);
    sl_diagnostics_clear(f->context);
    fixture_written(f);
    assert_ok(f, sl_optimize(f->module, &(sl_pass_options){.verify_each = true}));
    const char *written = fixture_written(f);
    if (is_llvm) fixture_read(f, written); // Bril's checker also minds what is never assigned
  }
  assert_true(verified > rounds);
}

int main(int argc, char **argv) {
  if (argc > 1) rounds = (uint32_t)strtoul(argv[1], NULL, 10);
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(reshaping_keeps_the_meaning),
      FIXTURE_TEST(what_verifies_can_be_worked_on),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
