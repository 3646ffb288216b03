// A branch on `a and b`, or on `a or b`, becomes two. An engine fuses a comparison with its branch,
// but would have to put each of these in a register first.
#include "analysis/use_counts.h"
#include "pass/lower/lowering.h"

typedef struct {
  ValueId first, second;
  uint32_t undecided; // the successor that the first alone does not decide for
} Pair;

static bool take_apart(const Function *fn, const Inst *inst, Pair *pair) {
  const ValueId *args = inst_args(inst);
  if (inst->op == OP_AND || inst->op == OP_OR)
    *pair = (Pair){args[0], args[1], inst->op == OP_OR};
  else if (inst->op == OP_SELECT && value_equals(fn, args[2], 0))
    *pair = (Pair){args[0], args[1], 0};
  else if (inst->op == OP_SELECT && value_equals(fn, args[1], 1))
    *pair = (Pair){args[0], args[2], 1};
  else
    return false;
  return value_is_local(fn, pair->first);
}

// `*uses` is counted when it is first needed.
static bool split_branch(Lowering *l, BlockId block, const uint32_t **uses) {
  Function *fn = l->fn;
  InstId branch = block_at(fn, block)->last;
  ValueId condition = inst_arg(inst_at(fn, branch), 0);
  Pair pair;
  if (value_block(fn, condition) != block || !take_apart(fn, value_def(fn, condition), &pair) ||
      value_block(fn, pair.second) != block ||
      !inst_is(value_def(fn, pair.second), TRAIT_COMPARISON) ||
      block_succ(fn, block, 0) == block_succ(fn, block, 1))
    return false;
  if (!*uses) *uses = count_uses(l->scratch, fn);
  if ((*uses)[condition] > 1 || (*uses)[pair.second] > 1) return false;

  Edge decided = block_at(fn, block)->succs.at[!pair.undecided];
  BlockId next = edge_split(fn, block, pair.undecided, NONE);
  inst_rewrite(fn, block_at(fn, next)->last, OP_BRANCH, &pair.second, 1);
  edge_add(fn, next, decided.block, decided.index);
  if (pair.undecided) edge_swap(fn, next, 0, 1);
  inst_move_before(fn, block_at(fn, next)->last, value_at(fn, pair.second)->def);
  inst_args(inst_at(fn, branch))[0] = pair.first;
  inst_remove(fn, value_at(fn, condition)->def);
  return true;
}

void split_conditions(Lowering *l) {
  const uint32_t *uses = NULL;
  FOR_BLOCKS(block, l->fn)
    while (block_terminator(l->fn, block)->op == OP_BRANCH && split_branch(l, block, &uses))
      continue;
}
