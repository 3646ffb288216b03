// The checks in front of the API functions that take a whole module.
#ifndef API_READY_H
#define API_READY_H

#include "ir/module.h"

// SL_OK if the module can be worked on: it is not null or broken, none of the caller's passes
// is at work on it, and the functions that were edited through the API since they were last
// verified pass the verifier.
sl_status module_ready(Module *module);
// The same for one or more modules, which must share a context.
sl_status modules_ready(Module *const *modules, size_t count);
// The same for the two calls that a module read with `streaming` allows.
sl_status module_ready_to_stream(Module *module);

// Whether the array and each of its strings is there.
bool are_strings(const char *const *strings, size_t count);

// Settles the edits that were made through the API, and verifies the function. `when` is as for
// function_verify.
bool function_recheck(Function *fn, Arena *scratch, const char *when);

#endif
