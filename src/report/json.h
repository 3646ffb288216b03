// JSON strings. Numbers and punctuation need nothing beyond support/out.h.
#ifndef REPORT_JSON_H
#define REPORT_JSON_H

#include "support/out.h"

// Writes UTF-8 text in quotes.
void json_string(Out *out, Str text);
// The same, for JSON inside a web page: it also escapes `<`, so no text can end a script element.
void json_string_in_html(Out *out, Str text);

#endif
