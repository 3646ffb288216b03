// Compiling Bril, for any target.
#ifndef TARGET_BRIL_COMPILE_H
#define TARGET_BRIL_COMPILE_H

#include "ir/module.h"
#include <sluice/compile.h>

// Refuses what the target cannot express before anything is written, and leaves the module as it
// is.
void bril_compile(const Module *module, const sl_compile_options *options, Out *out);

#endif
