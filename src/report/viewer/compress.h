#ifndef REPORT_VIEWER_COMPRESS_H
#define REPORT_VIEWER_COMPRESS_H

#include "support/out.h"

// Writes `text` deflated in zlib's format, and then in Base64.
void write_compressed(Out *out, Arena *scratch, Str text);

#endif
