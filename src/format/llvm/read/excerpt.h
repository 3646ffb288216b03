// A function on its own, as people paste it from `-print-after` or Compiler Explorer.
#ifndef FORMAT_LLVM_READ_EXCERPT_H
#define FORMAT_LLVM_READ_EXCERPT_H

#include "format/llvm/scan.h"

// The text with its banners as comments and its demangled names in quotes, and after it a
// declaration of each symbol and type that it lacks. Every line keeps its number.
Str ll_complete_excerpt(Arena *arena, Str text);

// What has a module's header is meant to be whole, and its errors stand.
bool ll_may_be_excerpt(const Module *module);
// Says what an excerpt is good for.
void ll_note_excerpt(const Module *module);
// Reports a name, from `at` to the scanner's place, that the module lacks.
_Noreturn void ll_missing(const Scanner *in, const char *at, const char *prefix, const char *lack);

#endif
