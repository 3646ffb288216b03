// Single characters in UTF-8.
#ifndef SUPPORT_UTF8_H
#define SUPPORT_UTF8_H

#include "support/out.h"

static inline bool is_unicode_scalar(uint64_t code) {
  return code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);
}

// Reads the first character of `text`, which is not empty. Returns its length in bytes, or 0 if it
// is not valid.
size_t utf8_decode(Str text, uint32_t *code);
void utf8_write(Out *out, uint32_t code);

#endif
