#include "pass/ssa_build.h"

static bool lacks_ssa(const Function *fn) { return !(fn->flags & FUNCTION_SSA); }

static bool run_ssa(PassRun *run) {
  Function *fn = run->fn;
  if (fn->flags & FUNCTION_SPECULATES) {
    REMARK(run, NONE, "%F stays out of SSA form: a failed guard would undo its assignments", fn);
    return false;
  }
  for (InstId id = ssa_rebuild(run, NULL); id < fn->insts.count; id++)
    if (is_phi(fn, id))
      REMARK(run, block_first_after_phis(fn, inst_at(fn, id)->block),
             "placed a phi for %V in %B, where its assignments meet", inst_at(fn, id)->dest,
             inst_at(fn, id)->block);
  return true;
}

const Pass pass_ssa = {
    .name = "ssa",
    .summary = "give each variable a single assignment",
    .description =
        "Builds pruned SSA form: a phi stands only where assignments meet and the variable is "
        "live. Copies are folded away, set and get among them, and unreachable blocks go. Any "
        "pass that needs the form runs this one first. A function that speculates is left as it "
        "is, because a failed guard undoes assignments; fix-cfg may end that.",
    .applies = lacks_ssa,
    .run_on_function = run_ssa,
};
