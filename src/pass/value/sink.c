// Walks the function backwards, so that all uses of a value have found their places before it.
#include "analysis/safety.h"
#include "pass/pass.h"

enum { MOST_BLOCKS_CLIMBED = 16 };

typedef struct {
  PassRun *run;
  const LoopForest *forest;
  DomAncestry ancestry;
  const float *frequency;
  BlockId *needed_in; // for each value: the nearest block that dominates its uses so far
  InstId *top;        // for each block: its first instruction after the phis; NONE in a pad
  BitWord *writes;    // the blocks that may write memory, as far as the walk has come
} Sinker;

static inline void note_use(Sinker *sinker, ValueId value, BlockId block) {
  BlockId *needed_in = &sinker->needed_in[value], home = value_block(sinker->run->fn, value);
  if (home == NONE || *needed_in == home || *needed_in == block) return;
  *needed_in = *needed_in == NONE || block == home
                   ? block
                   : nearest_common_dominator(&sinker->ancestry, *needed_in, block);
}

// How far a load can go towards `block`: through blocks with one way in, and past no write.
static BlockId limit_for_load(const Sinker *sinker, BlockId home, BlockId block) {
  BlockId limit = block;
  for (unsigned climbed = 0; block != NONE && climbed < MOST_BLOCKS_CLIMBED; climbed++) {
    if (block == home) return limit;
    BlockId above = sinker->ancestry.tree.idom[block];
    if (block_at(sinker->run->fn, block)->preds.count != 1 || bitset_has(sinker->writes, above))
      limit = above;
    block = above;
  }
  return NONE;
}

// The block between the instruction and its uses that runs least often, and in no further loop.
static BlockId coldest_place(const Sinker *sinker, const Inst *inst) {
  BlockId best = inst->block, block = sinker->needed_in[inst->dest];
  if (inst->op == OP_LOAD) block = limit_for_load(sinker, best, block);
  float bound = sinker->frequency[best] * 0.9F;
  for (unsigned climbed = 0; block != NONE && block != inst->block && climbed < MOST_BLOCKS_CLIMBED;
       climbed++, block = sinker->ancestry.tree.idom[block]) {
    LoopId loop = sinker->forest->innermost[block];
    if (sinker->frequency[block] >= bound || sinker->top[block] == NONE ||
        (loop != NONE && !loop_contains(sinker->forest, loop, inst->block)))
      continue;
    best = block;
    bound = sinker->frequency[block];
  }
  return best;
}

static bool sink_from(Sinker *sinker, BlockId block) {
  Function *fn = sinker->run->fn;
  bool changed = false;
  FOR_INSTS_REVERSE(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    if (inst->op == OP_PHI || inst_is(inst, TRAIT_DEBUG)) continue;
    // Each run of a freeze may pick another value, so it stays where it is.
    bool can_move = (inst_is(inst, TRAIT_EXPRESSION) || inst->op == OP_LOAD) &&
                    inst->op != OP_FREEZE && inst_is_removable(fn, inst);
    if (inst->effects & EFFECT_WRITES) bitset_add(sinker->writes, block);
    BlockId place = can_move ? coldest_place(sinker, inst) : block;
    if (place != block) {
      REMARK(sinker->run, id, "sank %I into %B: only paths through there need it", id, place);
      inst_move_before(fn, sinker->top[place], id);
      sinker->top[place] = id;
      changed = true;
    }
    FOR_ARGS(arg, inst) note_use(sinker, *arg, place);
  }
  sinker->top[block] = block_is_pad(fn, block) ? NONE : block_first_after_phis(fn, block);
  return changed;
}

static bool run_sink(PassRun *run) {
  const Function *fn = run->fn;
  if (fn->entry == fn->last_block) return false;
  const DomTree *tree = analyses_dominators(run->analyses);
  Sinker sinker = {run,
                   analyses_loops(run->analyses),
                   dominator_ancestry(run->scratch, tree, fn->blocks.count),
                   analyses_frequencies(run->analyses)->of_block,
                   NEW_IDS(run->scratch, fn->values.count),
                   NEW_IDS(run->scratch, fn->blocks.count),
                   bitset_new(run->scratch, fn->blocks.count)};
  FOR_EACH(const Node, block, tree->preorder)
    FOR_PHIS(id, fn, *block)
      for (uint32_t i = 0; i < inst_at(fn, id)->arg_count; i++)
        note_use(&sinker, inst_arg(inst_at(fn, id), i), block_pred(fn, *block, i));
  bool changed = false;
  for (uint32_t i = tree->preorder.count; i--;) changed |= sink_from(&sinker, tree->preorder.at[i]);
  return changed;
}

// After a longjmp only memory is as it was, and a handler's code must stay in its funclet.
static bool has_plain_flow(const Function *fn) {
  return !(fn->flags & (FUNCTION_CALLS_SETJMP | FUNCTION_HAS_FUNCLETS));
}

const Pass pass_sink = {
    .name = "sink",
    .summary = "move computations down to the paths that need them",
    .textbook_name = "code sinking",
    .llvm_name = "sink",
    .description = "Moves each expression to the block that runs least often among those between "
                   "it and its uses: into the arm of a branch, or out past the end of a loop. A "
                   "load moves too, but past no write.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .preserves_cfg = true,
    .applies = has_plain_flow,
    .run_on_function = run_sink,
};
