// The built-in passes.
#ifndef PASS_TABLE_H
#define PASS_TABLE_H

#include "pass/pipeline.h"

#define PASS(name) extern const Pass pass_##name;
#include "pass/passes.def"
#undef PASS

// Null past the last one.
const Pass *builtin_pass_at(size_t index);

#endif
