#include "pass/ssa/defaults.h"
#include "pass/ssa/place_consts.h"

enum { FEWEST_EDGES = 6, MOST_LOOPS_LEFT = 8 };

// The constant that most often stands among the operands, if any has a majority of the constants.
static ValueId commonest_constant(const Function *fn, const Inst *phi) {
  ValueId candidate = NONE;
  uint32_t lead = 0, count = 0;
  FOR_ARGS(arg, phi) {
    if (!value_is_constant(fn, *arg)) continue;
    if (!lead) candidate = *arg;
    lead += *arg == candidate ? 1 : -1U;
  }
  FOR_ARGS(arg, phi) count += *arg == candidate;
  return count >= FEWEST_EDGES ? candidate : NONE;
}

// A dominator of the join that is in no loop of its own, so that it runs no more often; or NONE.
static BlockId block_ahead_of(Analyses *analyses, BlockId join) {
  const LoopForest *forest = analyses_loops(analyses);
  const Node *idom = analyses_dominators(analyses)->idom;
  if (is_loop_header(forest, join)) return NONE;
  BlockId block = idom[join];
  for (unsigned left = 0; block != NONE && left < MOST_LOOPS_LEFT; left++) {
    LoopId loop = forest->innermost[block];
    if (loop == NONE || loop_contains(forest, loop, join)) return block;
    block = idom[forest->loops[loop].header];
  }
  return NONE;
}

Defaults assign_defaults(PassRun *run, IdVec phis) {
  Function *fn = run->fn;
  Defaults defaults = {0};
  FOR_EACH(InstId, id, phis) {
    const Inst *phi = inst_at(fn, *id);
    ValueId constant = phi->arg_count >= FEWEST_EDGES ? commonest_constant(fn, phi) : NONE;
    BlockId home = constant != NONE ? block_ahead_of(run->analyses, phi->block) : NONE;
    if (home == NONE) continue;
    ValueId variable = value_new_version(fn, phi->dest);
    vec_push(run->scratch, &defaults, (Default){phi->dest, variable});
    FOR_ARGS(arg, phi)
      if (*arg == constant) *arg = variable;
    inst_insert_before(fn, block_at(fn, home)->last, constant_assignment(fn, variable, constant));
  }
  return defaults;
}
