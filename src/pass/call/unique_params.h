// The top-down half of infer-effects.
#ifndef PASS_CALL_UNIQUE_PARAMS_H
#define PASS_CALL_UNIQUE_PARAMS_H

#include "analysis/call_graph.h"
#include "pass/pass.h"

// Whether calls of the function may be judged by its body, and its body by its calls.
bool can_trust_body(const PassRun *run, SymbolId id);

// Marks VALUE_NO_ALIAS the parameters for which every call passes memory that the callee can reach
// in no other way. Returns whether it marked any.
bool mark_unique_params(PassRun *run, const CallGraph *calls);

#endif
