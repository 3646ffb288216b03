// Each test breaks a sound function in one way, and the verifier must name that way.
#include "ir/cfg.h"
#include "support/modules.h"
#include "support/samples.h"

static Function *fn;

static BlockId block(const char *label) { return sl_block_named(fn, label); }
static ValueId value(const char *name) { return sl_value_named(fn, name); }
static InstId def(const char *name) { return value_at(fn, value(name))->def; }
static Inst *inst(const char *name) { return inst_at(fn, def(name)); }
static ValueId *args(const char *name) { return inst_args(inst(name)); }
static InstId last(const char *label) { return block_at(fn, block(label))->last; }

static void cut_block_list(void) { block_at(fn, block("try"))->next = NONE; }
static void loop_block_list(void) { block_at(fn, block("done"))->next = block("loop"); }
static void loop_inst_list(void) { inst("new")->next = def("old"); }
static void move_one_edge_end(void) {
  block_at(fn, block("fine"))->succs.at[0].block = block("done");
}
static void remove_a_target(void) { block_remove(fn, block("done")); }
static void use_a_wild_id(void) { args("next")[0] = 9999; }
static void assign_a_constant(void) { inst("wide")->dest = args("i")[0]; }
static void drop_a_terminator(void) { inst_remove(fn, last("done")); }
static void drop_an_edge(void) { edge_remove(fn, block("latch"), 1); }
static void drop_an_operand(void) { inst("next")->arg_count = 1; }
static void drop_a_result(void) { inst("wide")->dest = NONE; }
static void drop_a_phi_operand(void) { inst("i")->arg_count = 1; }
static void bury_a_phi(void) { inst_move_before(fn, def("more"), def("step")); }
static void bury_a_pad(void) { inst_move_before(fn, def("thrown"), def("old")); }
static void jump_to_a_pad(void) { edge_redirect(fn, block("fine"), 0, block("pad"), NONE); }
static void unwind_to_no_pad(void) { edge_redirect(fn, block("try"), 1, block("done"), NONE); }
static void split_parallel_operands(void) { args("step")[0] = value("n"); }
static void add_a_pointer(void) { args("next")[1] = value("slot"); }
static void branch_on_an_integer(void) { inst_args(inst_at(fn, last("latch")))[0] = value("n"); }
static void return_a_boolean(void) { inst_args(inst_at(fn, last("done")))[0] = value("more"); }
static void extend_to_narrower(void) { value_at(fn, value("wide"))->type = TYPE_I8; }
static void extract_past_the_end(void) { args("code")[1] = value_constant(fn, TYPE_I32, 2); }
static void use_before_definition(void) { inst_move_before(fn, def("next"), def("more")); }
static void use_from_a_sibling(void) { args("next")[1] = value("code"); }
static void use_itself(void) { args("next")[1] = value("next"); }
static void use_a_result_while_unwinding(void) { args("wide")[0] = value("got"); }
static void use_on_the_wrong_edge(void) { args("i")[0] = value("next"); }
static void use_what_was_removed(void) { inst_remove(fn, def("old")); }
static void leave_a_replacement(void) { inst_replace(fn, def("old"), value("n")); }
static void assign_twice(void) { inst_set_dest(fn, def("old"), value("new")); }
static void assign_a_parameter(void) { inst("code")->dest = value("n"); }
static void enter_the_first_block(void) { edge_redirect(fn, block("latch"), 1, fn->entry, NONE); }

// The invoke's block then dominates the use, but its normal edge does not.
static void share_the_normal_block(void) {
  terminator_make_unreachable(fn, block("pad"));
  inst_remove(fn, last("pad"));
  block_end_with_jump(fn, block("pad"), block("fine"), NONE);
}

static const struct {
  void (*damage)(void);
  const char *message;
} cases[] = {
    {cut_block_list, "leaves some out"},
    {loop_block_list, "the list of blocks is broken"},
    {loop_inst_list, "the list of instructions of block"},
    {move_one_edge_end, "does not have that edge"},
    {remove_a_target, "which does not exist"},
    {use_a_wild_id, "an operand of `add` is not a value"},
    {assign_a_constant, "the result of `sext` is not a variable"},
    {drop_a_terminator, "%done does not end in a terminator"},
    {drop_an_edge, "cannot have 1 successors"},
    {drop_an_operand, "`add` cannot take 1 operands"},
    {drop_a_result, "`sext` needs a result"},
    {drop_a_phi_operand, "the phi has 1 operands, but 2 edges enter %loop"},
    {bury_a_phi, "a phi must come first"},
    {bury_a_pad, "only phis may stand before `landingpad`"},
    {jump_to_a_pad, "only unwinding may enter %pad"},
    {unwind_to_no_pad, "unwinding enters %done"},
    {split_parallel_operands, "different operands for two edges from %loop"},
    {add_a_pointer, "an operand of `add` has type ptr, but must have type i32"},
    {branch_on_an_integer, "the condition of `branch` has type i32"},
    {return_a_boolean, "the operand of `ret` has type i1"},
    {extend_to_narrower, "`sext` cannot turn i32 into i8"},
    {extract_past_the_end, "names no member of { ptr, i32 }"},
    {use_before_definition, "the definition of %next does not dominate"},
    {use_from_a_sibling, "the definition of %code does not dominate"},
    {use_itself, "the definition of %next does not dominate"},
    {use_a_result_while_unwinding, "the definition of %got does not dominate"},
    {share_the_normal_block, "the definition of %got does not dominate"},
    {use_on_the_wrong_edge, "the definition of %next does not dominate"},
    {use_what_was_removed, "nothing defines %old"},
    {leave_a_replacement, "%old is still used after it was replaced"},
    {assign_twice, "%new has another definition"},
    {assign_a_parameter, "the parameter %n is assigned"},
    {enter_the_first_block, "no edge may enter the first block"},
};

static void names_each_fault(void **state) {
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    fn = fixture_read(*state, sample_llvm);
    assert_ok(*state, sl_function_verify(fn));
    cases[i].damage();
    fn->has_replacements = false; // or the API would apply them first
    if (sl_function_verify(fn) != SL_ERROR_INVALID) fail_msg("missed: %s", cases[i].message);
    assert_contains(fixture_messages(*state), cases[i].message);
  }
}

static void unreachable_code_needs_no_dominance(void **state) {
  fn = fixture_read(*state, sample_llvm);
  terminator_make_jump(fn, block("loop"), 1);
  args("wide")[0] = value("next");
  assert_ok(*state, sl_function_verify(fn));
}

static void types_are_free_where_they_are_dynamic(void **state) {
  fn = fixture_read(*state, sample_bril);
  args("step")[0] = value("half");
  assert_int_equal(sl_function_verify(fn), SL_ERROR_INVALID);
  assert_contains(fixture_messages(*state), "test:17:3: error: an operand of `mul` has type float");
  fn->flags |= FUNCTION_DYNAMIC;
  assert_ok(*state, sl_function_verify(fn));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(names_each_fault),
      FIXTURE_TEST(unreachable_code_needs_no_dominance),
      FIXTURE_TEST(types_are_free_where_they_are_dynamic),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
