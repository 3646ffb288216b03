// Writes a program piece by piece, in either notation, laid out as the reference tools do.
#ifndef FORMAT_BRIL_WRITE_PRINT_H
#define FORMAT_BRIL_WRITE_PRINT_H

#include "format/bril/syntax.h"

// One instruction, spelled out.
typedef struct {
  Str op;      // padded
  Word dest;   // the stem is null if there is none
  TypeId type; // or NONE
  uint32_t arg_count, label_count, func_count;
  const Word *words; // in that order
  Literal literal;
  const Position *position; // or null
} Statement;

// All of a program but its functions.
typedef struct {
  const Import *imports;
  const Struct *structs;
  uint32_t import_count, struct_count, function_count;
} Frame;

typedef struct {
  Out *out;
  const TypeTable *types;
  Str padded;     // the source: words that lie in it can be copied many bytes at a time
  bool has_items; // in the function so far
} Printer;

typedef struct {
  void (*begin_program)(Printer *printer, const Frame *frame);
  void (*begin_function)(Printer *printer, const Signature *signature, bool is_first);
  void (*label)(Printer *printer, Word name, const Position *position);
  void (*instruction)(Printer *printer, const Statement *statement);
  void (*end_function)(Printer *printer, const Signature *signature);
  void (*end_program)(Printer *printer, const Frame *frame);
} Notation;

extern const Notation text_notation, json_notation;

static inline Printer printer_for(const Module *module, Out *out) {
  return (Printer){out, &module->types, .padded = main_text(module)};
}

static inline const Notation *notation_for(sl_format format) {
  return format == SL_FORMAT_JSON ? &json_notation : &text_notation;
}

static inline void word_write_suffix(Out *out, Word word) {
  if (!word.suffix) return;
  out_char(out, '.');
  out_u64(out, word.suffix);
}

#endif
