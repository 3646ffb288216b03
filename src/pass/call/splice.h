// Puts a copy of a function's body in place of a call of it. Both are in SSA form.
#ifndef PASS_CALL_SPLICE_H
#define PASS_CALL_SPLICE_H

#include "pass/pass.h"

// Why that cannot be done for this call, or null.
const char *splice_objection(const Function *caller, const Inst *call, const Function *callee);

// Does so for each of the `calls`, which are in the order of the text. A function may be its own
// callee: it is then copied as it was before any of this.
void splice_calls(PassRun *run, const InstId *calls, uint32_t count);

#endif
