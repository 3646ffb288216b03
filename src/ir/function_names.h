// Functions by the names that their authors gave them, and the patterns that choose among them.
#ifndef IR_FUNCTION_NAMES_H
#define IR_FUNCTION_NAMES_H

#include "ir/module.h"

enum { LONGEST_SOURCE_NAME = 4096 }; // a longer one is cut, and ends in "..."

typedef struct {
  char text[LONGEST_SOURCE_NAME + 1];
} NameBuffer;

typedef enum {
  NAME_QUALIFIED,      // geometry::area<double>
  NAME_WITH_PARAMETERS // geometry::area<double>(Shape const&), which tells overloads apart
} NameForm;

// The demangled name of a C++ or Rust symbol, in `buffer`. For any other, the symbol itself.
Str source_name(NameBuffer *buffer, Str symbol, NameForm form);
// The same for a mention in text: long template arguments become `<...>`, and ABI tags go.
Str brief_name(NameBuffer *buffer, Str symbol, NameForm form);

// Whether `pattern` is the symbol, or its source name: with or without parameters, template
// arguments and outer scopes. It may have a shell's wildcards.
bool symbol_fits(Str symbol, const char *pattern);
// The same, except that a pattern which is some function's symbol chooses that one alone, and
// `main` also Rust's own. A null pattern chooses all.
bool function_is_chosen(const Function *fn, const char *pattern);
// Raises an error, which suggests near misses, unless the pattern chooses some function.
void require_chosen_function(const Module *const *modules, size_t count, const char *pattern);

#endif
