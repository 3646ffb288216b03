// Shortens text by referring back to what it repeats, however far back that is: a function's
// steps mostly repeat one another, and lie further apart than the window of deflate.
// web/packed.js undoes it.
#ifndef REPORT_VIEWER_REPEATS_H
#define REPORT_VIEWER_REPEATS_H

#include "support/out.h"

// Writes only packed numbers and the ASCII characters of `text`.
void repeats_write(Out *out, Arena *scratch, Str text);

#endif
