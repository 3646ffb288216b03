// A phi costs a `const` or an `id` on the edges whose value cannot be made in its variable. If
// only its own block reads it, a copy of that block for each edge reads the value where it is.
#include "analysis/use_counts.h"
#include "pass/edit/duplicate.h"

enum { LARGEST_BLOCK = 16, MOST_PREDS = 4 };

// Whether two of its operands exist before the ways part, or one is a constant.
static bool needs_copy(const Function *fn, const DomTree *tree, const Inst *phi) {
  ValueId early = NONE;
  FOR_ARGS(arg, phi) {
    if (value_is_constant(fn, *arg)) return true;
    BlockId home = value_block(fn, *arg);
    if (value_is_undefined(fn, *arg) || (home != NONE && !dominates(tree, home, phi->block)))
      continue;
    if (early != NONE && early != *arg) return true;
    early = *arg;
  }
  return false;
}

// A phi that a copy of the block would save, or NONE. Leaves `uses` as those of other blocks.
static InstId find_costly_phi(PassRun *run, BlockId block, uint32_t *uses) {
  const Function *fn = run->fn;
  FOR_INSTS(id, fn, block)
    if (!is_phi(fn, id))
      FOR_ARGS(arg, inst_at(fn, id)) uses[*arg] -= value_block(fn, *arg) == block;
  FOR_PHIS(id, fn, block)
    if (!uses[inst_at(fn, id)->dest] &&
        needs_copy(fn, analyses_dominators(run->analyses), inst_at(fn, id)))
      return id;
  return NONE;
}

static bool is_small_join(const Function *fn, const LoopForest *forest, BlockId block) {
  const Inst *last = block_terminator(fn, block);
  if (last->op == OP_RET && !last->arg_count) return false; // only one copy could fall off the end
  return is_phi(fn, block_at(fn, block)->first) && !is_loop_header(forest, block) &&
         copy_cost(fn, block) <= LARGEST_BLOCK;
}

static bool run_copy_joins(PassRun *run) {
  Function *fn = run->fn;
  if (fn->entry == fn->last_block) return false;
  const LoopForest *forest = analyses_loops(run->analyses);
  uint32_t *uses = count_uses(run->scratch, fn);
  IdVec joins = {0};
  FOR_EACH(const Node, block, forest->members) {
    InstId phi = is_small_join(fn, forest, *block) ? find_costly_phi(run, *block, uses) : NONE;
    if (phi != NONE) vec_push(run->scratch, &joins, phi);
  }
  Duplicator duplicator = duplicator_make(run);
  // Last first, so that the copies of one join do not add to the edges into the next.
  while (joins.count) {
    Inst phi = *inst_at(fn, vec_pop(&joins));
    size_t size = 0;
    FOR_INSTS(id, fn, phi.block) size += phi.arg_count - 1;
    if (phi.arg_count > MOST_PREDS || !duplicator_afford(&duplicator, size)) continue;
    REMARK(run, block_first_after_phis(fn, phi.block),
           "copied %B for each way in, which saves assigning %V", phi.block, phi.dest);
    while (block_at(fn, phi.block)->preds.count > 1)
      duplicate_for_edge(&duplicator, vec_last(&block_at(fn, phi.block)->preds));
  }
  return duplicator_finish(&duplicator);
}

const Pass pass_copy_joins = {
    .name = "copy-joins",
    .summary = "copy a small block for each way in, where that saves an assignment",
    .textbook_name = "tail duplication",
    .llvm_name = "early-tailduplication",
    .description = "Where the arms of a branch only choose a value for the few instructions after "
                   "them, as in a[i] = min(a[i], x), each arm gets its own copy of those. The "
                   "assignment goes, and what is then constant or redundant in an arm can go too.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .suits = counts_instructions,
    .run_on_function = run_copy_joins,
};
