// A phi that takes one constant on most of its many edges would get an assignment on each. Given a
// variable ahead of them all, it can share that, and needs just the one.
#ifndef PASS_SSA_DEFAULTS_H
#define PASS_SSA_DEFAULTS_H

#include "pass/pass.h"

typedef struct {
  ValueId result;   // of the phi
  ValueId variable; // which holds the constant, and which only that phi reads
} Default;

typedef VEC(Default) Defaults;

Defaults assign_defaults(PassRun *run, IdVec phis);

#endif
