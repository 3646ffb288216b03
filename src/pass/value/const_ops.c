#include "analysis/constants.h"
#include "pass/pass.h"

// A constant remembers a variable that held it and nothing else, in case it needs one again.
static void pass_name_on(Function *fn, ValueId variable, ValueId constant) {
  const Value *holder = value_at(fn, variable);
  if (value_at(fn, constant)->name == NONE && !(holder->flags & VALUE_REASSIGNED))
    value_at(fn, constant)->name = holder->name;
}

static bool substitute(PassRun *run, const KnownConstants *constants) {
  Function *fn = run->fn;
  bool changed = false;
  for (ValueId variable = 0; variable < constants->value_count; variable++) {
    ValueId constant = constant_of(constants, variable);
    if (constant == NONE) continue;
    InstId id = value_at(fn, variable)->def;
    if (is_phi(fn, id))
      REMARK(run, id, "%V is %V on every edge into %B that can be taken", variable, constant,
             inst_at(fn, id)->block);
    else if (inst_at(fn, id)->op != OP_CONST)
      REMARK(run, id, "folded %I to %V", id, constant);
    pass_name_on(fn, variable, constant);
    inst_replace(fn, id, constant);
    changed = true;
  }
  return changed;
}

static bool run_const_ops(PassRun *run) {
  KnownConstants constants = constants_find(run->scratch, run->fn, analyses_order(run->analyses));
  return constants.found_any && substitute(run, &constants);
}

const Pass pass_const_ops = {
    .name = "const-ops",
    .summary = "fold and propagate constants",
    .textbook_name = "sparse conditional constant propagation",
    .llvm_name = "sccp",
    .description =
        "Sparse conditional constant propagation. Every variable is taken to be constant, and "
        "every block unreachable, until shown otherwise, so constants are found through loops and "
        "past branches that only go one way. Each such variable is replaced by its value. An "
        "operation that would fault, make a NaN or break its nsw, nuw or exact promise is left to "
        "run time, as is a result that the language cannot write. The CFG is not changed.",
    .form = FORM_SSA,
    .preserves_cfg = true,
    .run_on_function = run_const_ops,
};
