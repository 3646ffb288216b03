// Puts a copy of a function's body in place of a call of it. Both are in SSA form.
#ifndef PASS_CALL_SPLICE_H
#define PASS_CALL_SPLICE_H

#include "ir/cfg.h"

// Does so for each of the `calls`, which are in the order of the text. A function may be its own
// callee: it is then copied as it was before any of this.
void splice_calls(Function *caller, Arena *scratch, const InstId *calls, uint32_t count);

#endif
