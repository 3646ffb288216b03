// How many operands name each value, debug operands aside.
#ifndef ANALYSIS_USE_COUNTS_H
#define ANALYSIS_USE_COUNTS_H

#include "ir/function.h"

uint32_t *count_uses(Arena *arena, const Function *fn);

#endif
