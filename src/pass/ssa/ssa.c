#include "pass/edit/slack.h"
#include "pass/edit/ssa_build.h"

static bool lacks_ssa(const Function *fn) { return !(fn->flags & FUNCTION_SSA); }

// A new phi has no place in the source, so its remark points at the start of its block.
static void remark_on_phis(PassRun *run, InstId first_phi) {
  const Function *fn = run->fn;
  FOR_BLOCKS(block, fn) {
    InstId start = block_first_after_phis(fn, block);
    FOR_PHIS(id, fn, block)
      if (id >= first_phi)
        REMARK(run, start, "placed a phi for %V in %B, where its assignments meet",
               inst_at(fn, id)->dest, block);
  }
}

static bool run_ssa(PassRun *run) {
  Function *fn = run->fn;
  if (fn->flags & FUNCTION_SPECULATES) {
    REMARK(run, NONE, "%F stays out of SSA form: a failed guard would undo its assignments", fn);
    return false;
  }
  if (slack_applies(run)) slack_grant(fn);
  uint32_t version = fn->cfg_version;
  const BitWord *costly;
  InstId first_phi =
      run->options->keep_ssa ? ssa_rebuild(run, NULL) : ssa_try_rebuild(run, NULL, &costly);
  if (first_phi == NONE) {
    REMARK(run, NONE, "%F stays out of SSA form: its phis would be many times its own size", fn);
    return version != fn->cfg_version;
  }
  if (run->observer->remark) remark_on_phis(run, first_phi);
  return true;
}

const Pass pass_ssa = {
    .name = "ssa",
    .summary = "give each variable a single assignment",
    .textbook_name = "SSA construction",
    .description =
        "Builds pruned SSA form: a phi stands only where assignments meet and the variable is "
        "live. Copies are folded away, set and get among them, and unreachable blocks go. Any "
        "pass that needs the form runs this one first. A function that speculates is left as it "
        "is, because a failed guard undoes assignments; fix-cfg may end that. So is one whose "
        "phis would be out of proportion to it, unless --keep-ssa asks for them.",
    .applies = lacks_ssa,
    .run_on_function = run_ssa,
};
