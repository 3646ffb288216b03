// One program's way through a user's pass.
#ifndef TESTING_TRIAL_H
#define TESTING_TRIAL_H

#include "support/command.h"
#include "testing/sandbox.h"

typedef enum {
  TRIAL_NOT_JUDGED, // the program itself faults or runs on, so nothing binds the pass
  TRIAL_KEPT,
  TRIAL_CRASHES, // this and the rest are findings
  TRIAL_HANGS,
  TRIAL_UNREADABLE,
  TRIAL_ILL_FORMED,
  TRIAL_BEHAVES_DIFFERENTLY
} TrialVerdict;

typedef struct {
  TrialVerdict verdict;
  Str program;
  double seconds_allowed;
  CommandResult pass;
  RunResult expected, actual;
} Trial;

typedef struct {
  const char *command;
  double seconds;
  uint64_t step_limit;
} TrialTerms;

// `program` is text. The result points into it, and into `arena`.
Trial trial_run(Arena *arena, const TrialTerms *terms, const char *name, Str program);

static inline bool trial_fails(const Trial *trial) { return trial->verdict > TRIAL_KEPT; }

// How the pass's result is run, given how the program did.
RunRequest request_for_result(const Trial *trial, Arena *arena, const char *name, Str result);

#endif
