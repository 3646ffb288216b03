// A function on its own, as people paste it from `-print-after` or Compiler Explorer.
#ifndef FORMAT_LLVM_READ_EXCERPT_H
#define FORMAT_LLVM_READ_EXCERPT_H

#include "support/arena.h"

// The text with its banners as comments and its demangled names in quotes, and after it a
// declaration of each symbol and type that it lacks. Every line keeps its number.
Str ll_complete_excerpt(Arena *arena, Str text);

#endif
