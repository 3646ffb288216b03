#include "pass/edit/duplicate.h"

enum { LONGEST_TAIL = 4, LONGEST_TAIL_IN_LOOP = 10, MOST_BLOCKS = 4 };

static bool costs_a_jump(const Function *fn, BlockId block) {
  const Inst *last = block_terminator(fn, block);
  return last->op == OP_JUMP && !inst_falls_through(fn, last);
}

// How many blocks, from the jump's target on, lead up to a branch or return that is there anyway.
// 0 if they have more than `most` instructions, or a copy would save nothing.
static uint32_t measure_tail(const Function *fn, BlockId from, size_t most, size_t *size) {
  BlockId block = block_succ(fn, from, 0);
  *size = 0;
  for (uint32_t count = 1; count <= MOST_BLOCKS && block != from; count++) {
    uint32_t length = 0;
    FOR_INSTS(id, fn, block)
      if (is_phi(fn, id) || ++length > most + 1) return 0;
    const Inst *last = block_terminator(fn, block);
    *size += copy_cost(fn, block) - (last->op == OP_JUMP);
    if (*size > most) return 0;
    if (last->op != OP_JUMP)
      return inst_falls_through(fn, last) || last->op == OP_GUARD ? 0 : count;
    block = block_succ(fn, block, 0);
  }
  return 0;
}

static bool run_copy_tails(PassRun *run) {
  Function *fn = run->fn;
  const float *frequency = analyses_frequencies(run->analyses)->of_block;
  Duplicator duplicator = duplicator_make(run);
  for (BlockId block = 0, end = fn->blocks.count; block < end; block++) {
    if (block_is_removed(fn, block) || !costs_a_jump(fn, block)) continue;
    size_t size, most = frequency[block] > 1 ? LONGEST_TAIL_IN_LOOP : LONGEST_TAIL;
    uint32_t count = measure_tail(fn, block, most, &size);
    if (!count || !duplicator_afford(&duplicator, size)) continue;
    REMARK(run, block_at(fn, block)->last, "replaced the jump to %B with a copy of its code",
           block_succ(fn, block, 0));
    while (count--) {
      duplicate_for_edge(&duplicator, (Edge){block, 0});
      block_absorb_successor(fn, block);
    }
  }
  function_remove_unreachable(fn, run->scratch);
  return duplicator_finish(&duplicator);
}

static bool is_out_of_ssa(const Function *fn) { return !(fn->flags & FUNCTION_SSA); }

const Pass pass_copy_tails = {
    .name = "copy-tails",
    .summary = "replace a jump with a copy of the few instructions that it leads to",
    .textbook_name = "tail duplication",
    .llvm_name = "tailduplication",
    .description = "A jump that cannot fall through, and that leads within a few instructions to a "
                   "branch or a return, is replaced with a copy of them. It works outside SSA "
                   "form, after layout.",
    .follows = "layout",
    .needs_reachable = true,
    .suits = counts_instructions,
    .applies = is_out_of_ssa,
    .run_on_function = run_copy_tails,
};
