// How often each value is read and assigned.
#ifndef ANALYSIS_USE_COUNTS_H
#define ANALYSIS_USE_COUNTS_H

#include "ir/function.h"

// Debug operands do not count.
uint32_t *count_uses(Arena *arena, const Function *fn);
// Being a parameter counts as one.
uint32_t *count_assignments(Arena *arena, const Function *fn);

#endif
