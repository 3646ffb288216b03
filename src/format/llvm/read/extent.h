// Finds where a function's body ends, and about how much it holds, without reading it.
#ifndef FORMAT_LLVM_READ_EXTENT_H
#define FORMAT_LLVM_READ_EXTENT_H

#include "format/llvm/scan.h"
#include "format/llvm/syntax.h"

// As ll_skip_group from a brace, but it notes no references.
BodySize ll_skip_body(Scanner *in);

#endif
