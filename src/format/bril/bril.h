// Bril, in its text and JSON forms.
#ifndef FORMAT_BRIL_BRIL_H
#define FORMAT_BRIL_BRIL_H

#include "ir/module.h"
#include <sluice/module.h>

extern const Language bril_language;

// Fills an empty module from its first source, which is in `module->format`.
void bril_read(Module *module, const sl_read_options *options);

// `format` is SL_FORMAT_BRIL or SL_FORMAT_JSON. Only `const` may have a constant operand.
void bril_write(Module *module, sl_format format, Out *out);

#endif
