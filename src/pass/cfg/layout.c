// Only a jump can fall through, and only one into each block, so the hottest one wins. The chains
// that this makes keep the order of their first blocks.
#include "pass/pass.h"
#include "support/bitset.h"
#include "support/sort.h"

typedef struct {
  BlockId *next;      // in its chain
  BlockId *other_end; // for the first and last block of a chain
  BitWord *followed;  // blocks that do not start a chain
} Chains;

static bool returns_nothing(const Inst *inst) { return inst->op == OP_RET && !inst->arg_count; }

static Chains link_chains(PassRun *run, const float *frequency) {
  const Function *fn = run->fn;
  Chains chains = {NEW_IDS(run->scratch, fn->blocks.count),
                   NEW_ARRAY(run->scratch, BlockId, fn->blocks.count),
                   bitset_new(run->scratch, fn->blocks.count)};
  VEC(Keyed) jumps = {0};
  FOR_BLOCKS(block, fn) {
    chains.other_end[block] = block;
    if (block_terminator(fn, block)->op != OP_JUMP) continue;
    // The bits of positive numbers sort as the numbers do. On a tie, the order there is wins.
    double heat =
        frequency[block] * (block_at(fn, block)->next == block_succ(fn, block, 0) ? 1.05 : 1);
    vec_push(run->scratch, &jumps, (Keyed){-(int64_t)double_to_bits(heat), block});
  }
  sort_keyed(run->scratch, jumps.at, jumps.count);
  FOR_EACH(Keyed, jump, jumps) {
    BlockId from = jump->id, to = block_succ(fn, from, 0), first = chains.other_end[from];
    if (to == fn->entry || to == first || !bitset_insert(chains.followed, to)) continue;
    BlockId last = chains.other_end[to];
    chains.next[from] = to;
    chains.other_end[first] = last;
    chains.other_end[last] = first;
  }
  return chains;
}

// The chain, other than the first, whose return is most worth putting where it costs nothing.
static BlockId choose_last_chain(const Function *fn, const Chains *chains, const float *frequency) {
  BlockId best = NONE;
  FOR_BLOCKS(block, fn)
    if (returns_nothing(block_terminator(fn, block)) && chains->other_end[block] != fn->entry &&
        (best == NONE || frequency[block] >= frequency[best]))
      best = block;
  return best != NONE ? chains->other_end[best] : NONE;
}

static bool run_layout(PassRun *run) {
  Function *fn = run->fn;
  const float *frequency = analyses_frequencies(run->analyses)->of_block;
  Chains chains = link_chains(run, frequency);
  BlockId last_chain = choose_last_chain(fn, &chains, frequency), placed = NONE;
  IdVec firsts = {0};
  FOR_BLOCKS(block, fn)
    if (!bitset_has(chains.followed, block) && block != last_chain)
      vec_push(run->scratch, &firsts, block);
  if (last_chain != NONE) vec_push(run->scratch, &firsts, last_chain);
  bool changed = false;
  FOR_EACH(BlockId, first, firsts) {
    for (BlockId block = *first; block != NONE; placed = block, block = chains.next[block]) {
      Inst *last = block_terminator(fn, block);
      bool may_fall = last->op == OP_JUMP || returns_nothing(last);
      changed |=
          block_at(fn, block)->prev != placed || (may_fall && !(last->flags & FLAG_IMPLICIT));
      if (may_fall) last->flags |= FLAG_IMPLICIT;
      if (block_at(fn, block)->prev == placed) continue;
      if (block != *first)
        REMARK(run, block_at(fn, placed)->last, "put %B after %B, which jumps there", block,
               placed);
      block_move_after(fn, block, placed);
    }
  }
  return changed;
}

static bool has_several_blocks(const Function *fn) { return fn->entry != fn->last_block; }

const Pass pass_layout = {
    .name = "layout",
    .summary = "order blocks so that the hottest jumps fall through",
    .textbook_name = "block placement",
    .llvm_name = "block-placement",
    .description = "Puts each block after the one that jumps to it most often, by an estimate, and "
                   "a return without a value at the very end. Neither then needs an instruction.",
    .needs_reachable = true,
    .suits = counts_instructions,
    .applies = has_several_blocks,
    .run_on_function = run_layout,
};
