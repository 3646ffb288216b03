// The viewer: the files of web/, and for each function a history that they can show.
//
//   view.c          follows the pipeline, and puts the page together
//   history.c  one function's steps, which refer to names, lines and parts
//   names.c    names that stay the same from step to step
//   code.c     the instructions of the blocks that changed
//   graphs.c   dominance, loops and the three drawings
//   flows.c    the sets of the dataflow analyses
//   run.c      how often each block ran
#ifndef REPORT_VIEWER_VIEW_H
#define REPORT_VIEWER_VIEW_H

#include "ir/module.h"
#include <sluice/view.h>

// As sl_view, but raises its errors.
void view_write(Out *out, Module *module, const sl_view_options *options);

#endif
