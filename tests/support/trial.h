// Whether passes keep what a Bril program does, with the interpreter as the judge.
#ifndef TESTS_SUPPORT_TRIAL_H
#define TESTS_SUPPORT_TRIAL_H

#include "testing/random_bril.h"
#include <sluice/pass.h>

typedef enum { ENDS, DIVIDES_BY_ZERO, RUNS_ON, FAULTS } Ending;

typedef struct {
  Ending ending;
  Str output;
  uint64_t executed; // if it ends
} Behaviour;

// An ill-formed program FAULTS. The context's diagnostics say why.
Behaviour observe(Arena *arena, const RandomBril *program);

typedef enum {
  KEPT,
  PASS_FAILS, // or the verifier after it
  WRITES_INVALID_TEXT,
  ENDS_DIFFERENTLY,
  PRINTS_DIFFERENTLY,
  DIFFERS_IN_MEMORY, // as text it is right, but not when the module itself is run
  VERDICT_COUNT
} Verdict;

const char *verdict_text(Verdict verdict);

// Optimises, writes, reads that with all checks, and runs it. `*written` is what was written.
Verdict try_passes(Arena *arena, const RandomBril *program, const Behaviour *expected,
                   const sl_pass_options *passes, Str *written);

#endif
