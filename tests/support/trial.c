#include "support/trial.h"
#include <sluice/run.h>

// Far more than any random program that ends needs, and than passes may add.
enum { STEP_LIMIT = 4000000, STEPS_TO_SEEM_ENDLESS = 200000 };

const char *verdict_text(Verdict verdict) {
  static const char *const texts[VERDICT_COUNT] = {"behaviour is kept",
                                                   "a pass or the verifier fails",
                                                   "the output is not valid",
                                                   "the program ends differently",
                                                   "the program prints otherwise",
                                                   "the module in memory behaves differently"};
  return texts[verdict];
}

static bool gather(void *out, const char *bytes, size_t size) {
  out_str(out, (Str){bytes, size});
  return true;
}

static sl_module *read_text(Arena *arena, const char *name, Str text) {
  sl_module *module = NULL;
  sl_module_read(arena->context, name, text.at, text.length, NULL, &module);
  return module;
}

static Ending ending_of(sl_context *context, sl_status status) {
  if (status == SL_OK) return ENDS;
  const sl_diagnostic *last = NULL;
  for (size_t i = 0; i < sl_diagnostic_count(context); i++)
    if (sl_diagnostic_at(context, i)->severity == SL_ERROR) last = sl_diagnostic_at(context, i);
  if (last && strcmp(last->message, "division by zero") == 0) return DIVIDES_BY_ZERO;
  return last && strstr(last->message, "did not end") ? RUNS_ON : FAULTS;
}

static Behaviour run(Arena *arena, sl_module *module, const RandomBril *program, uint64_t steps) {
  Out output = out_to_memory(arena);
  sl_run_options options = {.arguments = program->arguments,
                            .argument_count = RANDOM_BRIL_ARGUMENTS,
                            .output = {gather, &output},
                            .step_limit = steps,
                            .stack_limit = 1 << 24,
                            .heap_limit = 1 << 24};
  Behaviour behaviour = {0};
  behaviour.ending = ending_of(arena->context, sl_run(module, &options, &behaviour.executed));
  behaviour.output = out_text(&output);
  return behaviour;
}

Behaviour observe(Arena *arena, const RandomBril *program) {
  sl_module *module = read_text(arena, "original.bril", program->text);
  if (!module) return (Behaviour){.ending = FAULTS};
  Behaviour behaviour = run(arena, module, program, STEP_LIMIT);
  sl_module_free(module);
  return behaviour;
}

static Verdict compare(Arena *arena, sl_module *module, const RandomBril *program,
                       const Behaviour *expected) {
  bool is_endless = expected->ending == RUNS_ON;
  Behaviour actual = run(arena, module, program, is_endless ? STEPS_TO_SEEM_ENDLESS : STEP_LIMIT);
  if (actual.ending != expected->ending) return ENDS_DIFFERENTLY;
  bool agrees = is_endless ? str_starts_with(expected->output, actual.output)
                           : str_equal(expected->output, actual.output);
  return agrees ? KEPT : PRINTS_DIFFERENTLY;
}

static Verdict judge(Arena *arena, sl_module *module, const RandomBril *program,
                     const Behaviour *expected, Str *written) {
  Verdict in_memory = compare(arena, module, program, expected);
  Out text = out_to_memory(arena);
  sl_status status = sl_module_write(module, SL_FORMAT_AUTO, (sl_sink){gather, &text});
  *written = out_text(&text);
  sl_module *reread = status == SL_OK ? read_text(arena, "optimised.bril", *written) : NULL;
  if (!reread) return WRITES_INVALID_TEXT;
  Verdict verdict = compare(arena, reread, program, expected);
  sl_module_free(reread);
  return verdict == KEPT && in_memory != KEPT ? DIFFERS_IN_MEMORY : verdict;
}

Verdict try_passes(Arena *arena, const RandomBril *program, const Behaviour *expected,
                   const sl_pass_options *passes, Str *written) {
  *written = STR("");
  sl_module *module = read_text(arena, "original.bril", program->text);
  sl_status status = sl_optimize(module, passes);
  // Only treeify may refuse, when the result would pass its budget.
  bool refuses = status == SL_ERROR_LIMIT && passes->passes && strstr(passes->passes, "treeify");
  Verdict verdict = status == SL_OK ? judge(arena, module, program, expected, written)
                    : refuses       ? KEPT
                                    : PASS_FAILS;
  sl_module_free(module);
  return verdict;
}
