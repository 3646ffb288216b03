#include "format/bril/bril.h"

const Language bril_language = {.name = "Bril",
                                .label_sigil = ".",
                                .falls_through = true,
                                .interpreted = true,
                                .missing_value = VALUE_UNSET};

void bril_read(Module *module, UNUSED const sl_read_options *options) {
  fail(module->context, SL_ERROR_UNSUPPORTED, "this build cannot read Bril");
}

void bril_write(Module *module, UNUSED sl_format format, UNUSED Out *out) {
  fail(module->context, SL_ERROR_UNSUPPORTED, "this build cannot write Bril");
}
