// Which variables a function outside SSA form may read before anything has assigned them.
#ifndef ANALYSIS_UNSET_H
#define ANALYSIS_UNSET_H

#include "ir/value.h"
#include "support/bitset.h"

// Reads by phis do not count. The search has a linear budget, past which it answers "may".
BitWord *find_unset_reads(Arena *arena, const Function *fn);

#endif
