// What the reference's command-line tools do. They work on the syntax of the module's first source,
// and leave the module without functions.
#ifndef FORMAT_BRIL_TOOLS_H
#define FORMAT_BRIL_TOOLS_H

#include "ir/module.h"
#include <sluice/module.h>

// Writes it in `format`, well formed or not. `add_positions` gives text's own places to JSON.
void bril_translate(Module *module, Arena *scratch, sl_format format, bool add_positions, Out *out);

// Reports what brilck would, and raises SL_ERROR_INVALID if that is anything.
void bril_check_as_reference(Module *module, Arena *scratch);

#endif
