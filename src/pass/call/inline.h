// What a pipeline may ask the inliner during its walk.
#ifndef PASS_CALL_INLINE_H
#define PASS_CALL_INLINE_H

#include "pass/pass.h"

// Whether the function may yet be inlined itself, or has just grown by much. For any other, dear
// clean-ups can wait until the walk is over.
bool inlining_was_decisive(const PassRun *run);
// Whether a little less code might let the function be inlined where now it would not be.
bool is_near_inlining_limit(const PassRun *run);

#endif
