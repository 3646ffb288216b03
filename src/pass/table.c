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

// A front end leaves long chains of blocks, which are cheaper to merge than to analyse.
static const Step level_1_compiled[] = {
    RUN(fix_cfg), RUN(simplify_cfg), RUN(mem2reg),
    RUN(const_ops), RUN(const_branch), RUN(dead_blocks), RUN(fold_phis),
    RUN(dce), RUN(simplify_cfg),
    TRY(licm), TIDY(simplify_cfg),
};

static const Step level_1_interpreted[] = {
    RUN(fix_cfg), RUN(ssa),
    RUN(const_ops), RUN(const_branch), RUN(dead_blocks), RUN(fold_phis),
    RUN(dce), RUN(simplify_cfg),
    TRY(licm), TIDY(simplify_cfg),
    RUN(from_ssa),
};

#define FOLD(STEP) STEP(const_ops), STEP(const_branch), STEP(dead_blocks), STEP(fold_phis)
#define SIMPLIFY(STEP) FOLD(STEP), STEP(simplify_cfg), STEP(gvn), STEP(const_branch), STEP(dce), STEP(simplify_cfg)

#define FORWARD(STEP) STEP(sroa), STEP(forward_loads), STEP(dead_stores)

// A back end will rotate, unroll and lay out this code with better knowledge of the machine.
static const Step level_2_compiled[] = {
    RUN(fix_cfg), RUN(simplify_cfg), RUN(mem2reg), RUN(sroa), SIMPLIFY(RUN), TRY(tail_recursion),
    TRY(inline), RUN(dead_functions), RUN(infer_effects),
    TRY(fix_cfg), FORWARD(TRY), TRY(thread_jumps), SIMPLIFY(TIDY),
    TRY(hoist_common), TRY(form_switches), TRY(if_convert), TIDY(simplify_cfg), TIDY(gvn),
    TRY(licm), TRY(hoist_loads), TRY(indvars), TRY(merge_bounds), TRY(pre), TRY(adce), RUN(dce),
    TIDY(simplify_cfg), RUN(tail_calls),
};

// Nothing follows, and each instruction costs the same.
static const Step level_2_interpreted[] = {
    RUN(fix_cfg), RUN(ssa), SIMPLIFY(RUN), FORWARD(TRY), TRY(tail_recursion), SIMPLIFY(TIDY),
    RUN(dead_functions), TRY(inline), RUN(dead_functions), TRY(infer_effects), SIMPLIFY(TIDY),
    FORWARD(TRY), TRY(thread_jumps), SIMPLIFY(TIDY),
    TRY(rotate_loops), SIMPLIFY(TIDY),
    TRY(unroll), SIMPLIFY(TIDY),
    TRY(unroll), SIMPLIFY(TIDY),
    FORWARD(TRY), SIMPLIFY(TIDY),
    TRY(licm), TRY(hoist_loads), TRY(sink_stores), TRY(pre), TRY(thread_jumps), SIMPLIFY(TIDY),
    TRY(unswitch), SIMPLIFY(TIDY), TIDY(hoist_loads), TIDY(sink_stores),
    TRY(adce), TRY(unswitch), TRY(indvars), SIMPLIFY(TIDY),
    TRY(share_offsets), TIDY(dce), TRY(regroup), TIDY(licm), TIDY(gvn), TIDY(dce),
    TRY(reduce_strength), TIDY(gvn), TIDY(licm), TIDY(dce), TIDY(indvars), TIDY(gvn), TIDY(dce),
    TRY(batch_rounds), SIMPLIFY(TIDY), TIDY(share_offsets), TIDY(forward_loads),
    TIDY(gvn), TIDY(licm), TIDY(dce),
    RUN(sink), TRY(alternate), TIDY(fold_phis), TIDY(dce), RUN(simplify_cfg),
    TRY(copy_joins), TIDY(fold_phis), TIDY(forward_loads), SIMPLIFY(TIDY),
    TRY(split_branches), TIDY(thread_jumps), SIMPLIFY(TIDY),
    RUN(sink), RUN(simplify_cfg), RUN(reuse_consts),
    RUN(from_ssa), RUN(layout), TRY(copy_tails), TIDY(layout),
};

#define SPAN(steps) (StepSpan){steps, COUNT_OF(steps)}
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

StepSpan level_steps(unsigned level, bool interpreted) {
  if (interpreted) return level == 1 ? SPAN(level_1_interpreted) : SPAN(level_2_interpreted);
  return level == 1 ? SPAN(level_1_compiled) : SPAN(level_2_compiled);
}
