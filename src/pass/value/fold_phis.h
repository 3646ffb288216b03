// The test that fold-phis applies, for passes that meet phis on their own way.
#ifndef PASS_VALUE_FOLD_PHIS_H
#define PASS_VALUE_FOLD_PHIS_H

#include "pass/pass.h"

// The value that may stand for the phi, or NONE.
ValueId phi_only_value(PassRun *run, InstId id);

#endif
