// Looks at the bytes of JSON without parsing it. Brackets are found many times faster this way, so
// that the bodies of functions can be set aside for other threads.
#ifndef FORMAT_BRIL_READ_JSON_SCAN_H
#define FORMAT_BRIL_READ_JSON_SCAN_H

#include "support/base.h"

// `text` is padded, and starts outside any string. If `depth` is 0, finds the next `[`; else the
// `]` that closes that many arrays. Returns null if there is none.
const char *json_find_bracket(Str text, size_t depth);

// Whether the valid string literal that ends at `closing_quote` escapes half a surrogate pair.
bool json_has_lone_surrogate(const char *closing_quote);

#endif
