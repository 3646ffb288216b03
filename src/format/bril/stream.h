// A module whose bodies are read one at a time as passes reach them, and turned back into text as
// soon as they are done, so that few exist as IR at once.
#ifndef FORMAT_BRIL_STREAM_H
#define FORMAT_BRIL_STREAM_H

#include "format/bril/link.h"

// Sets `module->streaming` and returns true, unless something about the program rules it out.
// The program must last as long as the module.
bool stream_start(Module *module, const Program *program, const sl_read_options *options);

// For the Language.
void stream_load_body(Function *fn, Worker *worker);
void stream_finish_loading(Module *module);
void stream_retire_body(Function *fn, Worker *worker);

// The function's finished text, or null if it is still IR.
const Str *stream_retired_text(const Function *fn, sl_format format);

#endif
