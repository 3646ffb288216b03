// The answers to the questions of ir/debug_info.h, from LLVM's metadata.
#ifndef FORMAT_LLVM_DEBUG_READER_H
#define FORMAT_LLVM_DEBUG_READER_H

#include "ir/debug_info.h"

extern const DebugReader ll_debug_reader;

#endif
