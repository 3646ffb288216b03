// Textual LLVM IR, as LLVM 14 to 22 write it.
#ifndef FORMAT_LLVM_LLVM_H
#define FORMAT_LLVM_LLVM_H

#include "ir/module.h"
#include <sluice/module.h>

// Fills an empty module from its first source.
void llvm_read(Module *module, const sl_read_options *options);
// For a module that llvm_read made. What no pass changed is written as it came.
void llvm_write(Module *module, Out *out);

#endif
