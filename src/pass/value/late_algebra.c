#include "pass/cost.h"
#include "pass/value/gvn.h"

static bool run_late_algebra(PassRun *run) { return number_values(run, true); }

const Pass pass_late_algebra = {
    .name = "late-algebra",
    .summary = "run gvn with the rules that would hide something from the loop passes",
    .textbook_name = "peephole optimisation",
    .llvm_name = "instcombine, lower-constant-intrinsics",
    .description = "As gvn, and with the rules that `sluice passes --rules` marks `late`: a sign "
                   "extension of what is not negative becomes a zero extension, and common factors "
                   "are taken out. Assumptions are dropped, and llvm.is.constant becomes false for "
                   "what is still no constant.",
    .follows = "const-ops",
    .form = FORM_SSA,
    .needs_reachable = true,
    .suits = has_back_end,
    .run_on_function = run_late_algebra,
};
