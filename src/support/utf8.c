#include "support/utf8.h"

size_t utf8_decode(Str text, uint32_t *code) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  uint8_t lead = (uint8_t)text.at[0];
  *code = lead;
  if (lead < 0x80) return 1;
  size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc0 || lead > 0xf4 || length > text.length) return 0;
  *code = lead & (0x7fU >> length);
  for (size_t i = 1; i < length; i++) {
    if ((text.at[i] & 0xc0) != 0x80) return 0;
    *code = *code << 6 | (text.at[i] & 0x3f);
  }
  return is_unicode_scalar(*code) && *code >= smallest[length] ? length : 0;
}

void utf8_write(Out *out, uint32_t code) {
  int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  out_char(out, (char)((following ? 0xff80U >> following : 0) | code >> 6 * following));
  while (following--) out_char(out, (char)(0x80 | (code >> 6 * following & 0x3f)));
}
