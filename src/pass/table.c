#include "pass/table.h"
#include "support/context.h"

static const Pass *const builtins[] = {
#define PASS(name) &pass_##name,
#include "pass/passes.def"
#undef PASS
};

// clang-format off
#define RUN(name) {&pass_##name, STEP_ALWAYS}
#define TRY(name) {&pass_##name, STEP_TRIGGER}
#define TIDY(name) {&pass_##name, STEP_CLEAN_UP}

static const Step level_1[] = {
    RUN(ssa), RUN(mem2reg),
    RUN(const_ops), RUN(const_branch), RUN(fix_cfg), RUN(dead_blocks), RUN(fold_phis),
    RUN(dce), RUN(simplify_cfg),
    TRY(licm), TIDY(simplify_cfg),
};
// clang-format on

const Pass *builtin_pass_at(size_t index) {
  return index < COUNT_OF(builtins) ? builtins[index] : NULL;
}

const Pass *pass_find(const sl_context *context, Str name) {
  for (size_t i = 0; i < COUNT_OF(builtins); i++)
    if (str_equal(name, str_of(builtins[i]->name))) return builtins[i];
  FOR_EACH(const Pass *, pass, context->user_passes)
    if (str_equal(name, str_of((*pass)->name))) return *pass;
  return NULL;
}

StepSpan level_steps(UNUSED unsigned level) { return (StepSpan){level_1, COUNT_OF(level_1)}; }
