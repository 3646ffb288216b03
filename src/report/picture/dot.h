// Pictures of functions in Graphviz's language.
#ifndef REPORT_PICTURE_DOT_H
#define REPORT_PICTURE_DOT_H

#include "report/report.h"

// Writes one graph, with a cluster for each function.
void dot_write(Out *out, FunctionSpan functions, sl_drawing drawing,
               const sl_draw_options *options);

#endif
