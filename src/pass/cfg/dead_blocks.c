#include "pass/pass.h"

static void remark_on_each(PassRun *run) {
  const Order *order = analyses_order(run->analyses);
  FOR_BLOCKS(block, run->fn)
    if (!order_reaches(order, block))
      REMARK(run, block_at(run->fn, block)->first, "removed %B: nothing reaches it", block);
}

static bool run_dead_blocks(PassRun *run) {
  if (run->observer->remark) remark_on_each(run);
  return function_remove_unreachable(run->fn, run->scratch) != 0;
}

const Pass pass_dead_blocks = {
    .name = "dead-blocks",
    .summary = "remove blocks that nothing reaches",
    .textbook_name = "unreachable code elimination",
    .llvm_name = "unreachableblockelim",
    .description = "Removes every block that no path from the entry reaches, and its operands in "
                   "the phis of the others. A block whose address is taken keeps its label.",
    .follows = "const-branch",
    .run_on_function = run_dead_blocks,
};
