// Pictures of functions as SVG.
#ifndef REPORT_PICTURE_SVG_H
#define REPORT_PICTURE_SVG_H

#include "report/report.h"

// Writes one document, with the functions one below another.
void svg_write(Out *out, FunctionSpan functions, sl_drawing drawing,
               const sl_draw_options *options);

#endif
