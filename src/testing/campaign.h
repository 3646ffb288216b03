// Trying a user's pass on many programs.
#ifndef TESTING_CAMPAIGN_H
#define TESTING_CAMPAIGN_H

#include "support/out.h"
#include <sluice/testing.h>

// As sl_test_pass, but raises its errors. Returns whether the pass kept every program's behaviour.
bool test_pass(Arena *arena, const sl_test_options *options, Out *report);

#endif
