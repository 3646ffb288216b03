#include "pass/cfg/switch_table.h"
#include "pass/cost.h"
#include "pass/edit/emit.h"

// Cases without a gap that all go one way are one comparison.
static bool make_branch(PassRun *run, BlockId block) {
  Function *fn = run->fn;
  Emitter at = emitter_at_end(fn, block);
  const Inst *choice = inst_at(fn, at.before);
  CaseBounds bounds = case_bounds(fn, choice);
  if (bounds.span != choice->arg_count - 2U) return false;
  for (uint32_t i = 2; i < choice->arg_count; i++)
    if (block_succ(fn, block, i) != block_succ(fn, block, 1)) return false;
  REMARK(run, at.before,
         "made a branch of the switch of %B: its cases are one range, and go one way", block);
  ValueId tested = inst_arg(choice, 0);
  TypeId type = value_at(fn, tested)->type;
  ValueId least = value_constant(fn, type, bounds.least);
  ValueId misses = !bounds.span ? emit_comparison(at, IF_NOT_EQUAL, tested, least, NONE)
                                : emit_comparison(at, IF_GREATER | AS_UNSIGNED,
                                                  emit_binary(at, OP_SUB, tested, least, NONE),
                                                  value_constant(fn, type, bounds.span), NONE);
  for (uint32_t last = block_at(fn, block)->succs.count - 1; last > 1; last--)
    edge_remove(fn, block, last);
  inst_rewrite(fn, at.before, OP_BRANCH, ARGS(misses));
  return true;
}

static bool run_simplify_switches(PassRun *run) {
  Function *fn = run->fn;
  bool changed = false;
  FOR_BLOCKS(block, fn) {
    const Inst *choice = block_terminator(fn, block);
    if (choice->op == OP_SWITCH && choice->arg_count > 1 &&
        value_type(fn, inst_arg(choice, 0))->bits <= 64)
      changed |= make_branch(run, block) || tabulate_switch(run, block);
  }
  if (changed) function_remove_unreachable(fn, run->scratch);
  return changed;
}

const Pass pass_simplify_switches = {
    .name = "simplify-switches",
    .summary = "turn a switch into a comparison, arithmetic or a table",
    .textbook_name = "switch conversion",
    .llvm_name = "simplifycfg",
    .description = "A switch whose cases are one range with one destination becomes a branch. One "
                   "that only chooses constants computes them from its operand if they lie on a "
                   "line, shifts them out of a word if they fit, and else loads them from a table.",
    .follows = "simplify-cfg",
    .form = FORM_SSA,
    .needs_reachable = true,
    .suits = has_back_end,
    .run_on_function = run_simplify_switches,
};
