// The call graph as a picture.
#ifndef REPORT_PICTURE_CALLS_H
#define REPORT_PICTURE_CALLS_H

#include "report/report.h"

// With `options->function`, it has those functions, their callers and their callees.
void calls_draw(Out *out, ModuleSpan modules, const sl_draw_options *options);

#endif
