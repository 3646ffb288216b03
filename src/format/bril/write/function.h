// From the IR of one function to statements.
#ifndef FORMAT_BRIL_WRITE_FUNCTION_H
#define FORMAT_BRIL_WRITE_FUNCTION_H

#include "format/bril/write/print.h"

// `symbol_names` is null, or else respells the module's symbols.
void write_function(const Function *fn, const Name *symbol_names, sl_format format, bool is_first,
                    Worker *worker);

#endif
