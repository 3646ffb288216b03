// Pictures of functions in Graphviz's language.
#ifndef REPORT_PICTURE_DOT_H
#define REPORT_PICTURE_DOT_H

#include "report/report.h"

// Writes one graph, with a cluster for each function.
void dot_write(Out *out, FunctionSpan functions, sl_drawing drawing,
               const sl_draw_options *options);

// The start of a graph, up to its first node.
void dot_open(Out *out, const char *name);
// Text inside the quotes of a label. A long one is cut.
void dot_label_text(Out *out, Str text);

#endif
