// The smallest program on which a pass fails as it did in a trial.
#ifndef TESTING_MINIMISE_H
#define TESTING_MINIMISE_H

#include "testing/shrink.h"
#include "testing/trial.h"
#include <sluice/testing.h>

typedef struct {
  Trial trial;
  Shrunk shrunk;
} Minimal;

// `quickest` is the time that the pass takes for a trivial program. `most_runs` may be 0.
Minimal minimise(Arena *arena, TrialTerms terms, const Trial *failure, double quickest,
                 uint32_t most_runs, const sl_test_options *options);

#endif
