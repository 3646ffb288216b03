#include "report/json.h"

static void write_escape(Out *out, unsigned char byte) {
  static const char digits[] = "0123456789abcdef";
  switch (byte) {
  case '"': out_str(out, STR("\\\"")); break;
  case '\\': out_str(out, STR("\\\\")); break;
  case '\n': out_str(out, STR("\\n")); break;
  case '\t': out_str(out, STR("\\t")); break;
  default:
    out_str(out, (Str){(char[]){'\\', 'u', '0', '0', digits[byte / 16], digits[byte % 16]}, 6});
  }
}

static inline void write_string(Out *out, Str text, unsigned char also_escaped) {
  out_char(out, '"');
  size_t written = 0;
  for (size_t i = 0; i < text.length; i++) {
    unsigned char byte = (unsigned char)text.at[i];
    if (LIKELY(byte >= ' ' && byte != '"' && byte != '\\' && byte != also_escaped)) continue;
    out_str(out, (Str){text.at + written, i - written});
    write_escape(out, byte);
    written = i + 1;
  }
  if (text.length) out_str(out, (Str){text.at + written, text.length - written});
  out_char(out, '"');
}

void json_string(Out *out, Str text) { write_string(out, text, '"'); }
void json_string_in_html(Out *out, Str text) { write_string(out, text, '<'); }
