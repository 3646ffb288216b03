#include "format/llvm/llvm.h"

void llvm_read(Module *module, const sl_read_options *options UNUSED) {
  fail(module->context, SL_ERROR_UNSUPPORTED, "LLVM IR cannot be read yet");
}

void llvm_write(Module *module, Out *out) { out_str(out, module->sources.at[0]->text); }
