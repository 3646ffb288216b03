// The built-in passes, and the levels made of them.
#ifndef PASS_TABLE_H
#define PASS_TABLE_H

#include "pass/pipeline.h"

#define PASS(name) extern const Pass pass_##name;
#include "pass/passes.def"
#undef PASS

enum { HIGHEST_LEVEL = 2 };

typedef struct {
  const Step *at;
  size_t count;
} StepSpan;

// Null past the last one.
const Pass *builtin_pass_at(size_t index);
// `level` is from 1 to HIGHEST_LEVEL. `interpreted` is as in Language.
StepSpan level_steps(unsigned level, bool interpreted);

#endif
