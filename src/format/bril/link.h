// Finds the files that a program imports, and gives each function its place in the module.
#ifndef FORMAT_BRIL_LINK_H
#define FORMAT_BRIL_LINK_H

#include "format/bril/syntax.h"

// The imports of the main file.
typedef struct {
  const Import *imports;
  uint32_t import_count;
  uint32_t function_count; // in the module as it was read
  SymbolId first_imported; // the symbols from here
  SymbolId imported_end;   // to here are those of other files
} Linkage;

typedef struct Stream Stream;

// What Module.syntax points to, in a module that was read. Either part may be null.
typedef struct {
  Linkage *linkage;
  Stream *stream;
} ModuleSyntax;

typedef struct {
  VEC(const Definition *) definitions; // of all files
  size_t weight;
} Program;

// Errors are reported, and noted in the parser's status.
Program link_program(Parser *parser, const sl_read_options *options);

#endif
