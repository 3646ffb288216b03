#include "ir/fold.h"
#include "pass/cost.h"
#include "pass/pass.h"

enum { DEEPEST = 4 };

static bool is_expectation(const Function *fn, const Inst *inst) {
  return inst->op == OP_CALL && inst->dest != NONE && inst_intrinsic(fn, inst) == INTRINSIC_EXPECT;
}

typedef struct {
  Function *fn;
  unsigned depth;
} Guess;

// What the value is if the expectations that it is made from come true, or NONE.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static ValueId expected_value(const void *state, ValueId value) {
  const Guess *guess = state;
  const Inst *def = value_def(guess->fn, value);
  if (def && is_expectation(guess->fn, def)) value = inst_arg(def, 2);
  if (value_is_constant(guess->fn, value)) return value;
  if (!def || guess->depth == DEEPEST) return NONE;
  return fold_substituted(guess->fn, def, expected_value, &(Guess){guess->fn, guess->depth + 1});
}

static void note_likely_successor(PassRun *run, BlockId block) {
  Function *fn = run->fn;
  Inst *branch = block_terminator(fn, block);
  if (branch->op != OP_BRANCH || !value_is_local(fn, inst_arg(branch, 0))) return;
  ValueId expected = expected_value(&(Guess){fn, 0}, inst_arg(branch, 0));
  if (expected == NONE || !value_is_constant(fn, expected)) return;
  uint32_t taken = successor_taken(fn, branch, expected);
  branch->detail = taken ? LIKELY_FALSE : LIKELY_TRUE;
  REMARK(run, block_at(fn, block)->last, "%B is expected to go to %B", block,
         block_succ(fn, block, taken));
}

static bool has_expectation(const Function *fn) {
  FOR_CONSTANTS(id, fn)
    if (value_at(fn, id)->kind == VALUE_SYMBOL &&
        symbol_at(fn->module, value_at(fn, id)->symbol)->intrinsic == INTRINSIC_EXPECT)
      return true;
  return false;
}

static bool run_lower_expect(PassRun *run) {
  Function *fn = run->fn;
  bool changed = false;
  FOR_BLOCKS(block, fn) note_likely_successor(run, block);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      if (!is_expectation(fn, inst_at(fn, id))) continue;
      inst_replace(fn, id, value_resolve(fn, inst_arg(inst_at(fn, id), 1)));
      changed = true;
    }
  return changed;
}

const Pass pass_lower_expect = {
    .name = "lower-expect",
    .summary = "turn __builtin_expect into the weights of a branch",
    .textbook_name = "static branch prediction",
    .llvm_name = "lower-expect",
    .description = "A branch on the result of llvm.expect is marked with the way that it is likely "
                   "to go. A back end lays the code out by that, and if-convert leaves such a "
                   "branch alone. The call, which hid its operand from other passes, goes.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .suits = has_back_end,
    .applies = has_expectation,
    .run_on_function = run_lower_expect,
};
