#include "testing/trial.h"

RunRequest request_for_result(const Trial *trial, Arena *arena, const char *name, Str result) {
  // A pass may well make a program many times slower, as a naive SSA form does.
  enum { MOST_SLOWDOWN = 1000, LONG_RUNS_SLOWDOWN = 30, SPARE_STEPS = 100000, SPARE_OUTPUT = 4096 };
  uint64_t executed = trial->expected.executed;
  uint64_t steps = MIN(MOST_SLOWDOWN * executed, LONG_RUNS_SLOWDOWN * executed + 100000000);
  return (RunRequest){name,
                      result,
                      arguments_in(arena, trial->program),
                      steps + SPARE_STEPS,
                      trial->expected.output.length + SPARE_OUTPUT,
                      .allows_undefined = true,
                      .keeps_messages = true};
}

static TrialVerdict judge(const Trial *trial) {
  switch (trial->actual.ending) {
  case RUN_UNREADABLE: return TRIAL_UNREADABLE;
  case RUN_ILL_FORMED: return TRIAL_ILL_FORMED;
  case RUN_ENDS:
    if (str_equal(trial->expected.output, trial->actual.output)) return TRIAL_KEPT;
    return TRIAL_BEHAVES_DIFFERENTLY;
  default: return TRIAL_BEHAVES_DIFFERENTLY;
  }
}

Trial trial_run(Arena *arena, const TrialTerms *terms, const char *name, Str program) {
  enum { MOST_OUTPUT = 1 << 28 };
  Trial trial = {TRIAL_NOT_JUDGED, program, .seconds_allowed = terms->seconds};
  trial.expected =
      sandbox_run(arena, &(RunRequest){name, program, arguments_in(arena, program),
                                       terms->step_limit, MOST_OUTPUT, .keeps_messages = true});
  if (trial.expected.ending != RUN_ENDS) return trial;
  Str json = sandbox_translate(arena, program, SL_FORMAT_JSON);
  trial.pass = command_run(arena, terms->command, json, terms->seconds, true);
  if (trial.pass.ending) {
    trial.verdict = trial.pass.ending < 0 ? TRIAL_HANGS : TRIAL_CRASHES;
    return trial;
  }
  RunRequest request = request_for_result(&trial, arena, "output", trial.pass.output);
  trial.actual = sandbox_run(arena, &request);
  trial.verdict = judge(&trial);
  return trial;
}
