// The values of `const` instructions, and their spellings. Nothing here depends on the locale.
#ifndef FORMAT_BRIL_LITERAL_H
#define FORMAT_BRIL_LITERAL_H

#include "ir/type.h"
#include "support/utf8.h"

typedef enum {
  LITERAL_NONE,
  LITERAL_INT,
  LITERAL_FLOAT,
  LITERAL_BOOL,
  LITERAL_CHAR,
  LITERAL_HUGE,  // an integer beyond 64 bits
  LITERAL_STRING // from JSON, and not one character long
} LiteralKind;

typedef struct {
  LiteralKind kind;
  uint64_t bits; // as in Value
  Str text;      // of the last two kinds only
} Literal;

// `digits` is an optional sign, then a decimal number with an optional point and exponent.
Literal literal_from_number(Arena *scratch, Str digits);
Literal literal_from_string(Str text);
Literal literal_from_constant(TypeId type, uint64_t bits);
// Reads a quoted character of the text form. Returns its end, or null if there is none at `at`.
const char *literal_scan_char(const char *at, Literal *literal);

// The type that a literal has when nothing says otherwise, or NONE.
TypeId literal_type(Literal literal);
// Its bits as a value of `type`. False if that type has no such value.
bool literal_bits(Arena *scratch, Literal literal, TypeId type, uint64_t *bits);

// As the text form spells it. For numbers and truth values that is JSON too.
void literal_write(Out *out, Literal literal);

#endif
