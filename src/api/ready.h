// The gate in front of every API function that takes a whole module.
#ifndef API_READY_H
#define API_READY_H

#include "ir/module.h"

// SL_OK if the module can be worked on: it is not null or broken, and the functions that were
// edited through the API since they were last verified pass the verifier.
sl_status module_ready(Module *module);

#endif
