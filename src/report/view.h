// The viewer: the files of web/, and for each function a history that they can show.
//
//   view.c          follows the pipeline, and puts the page together
//   view_history.c  one function's steps, which refer to names, lines and packed parts
//   view_names.c    names that stay the same from step to step
//   view_code.c     the instructions of the blocks that changed
//   view_graphs.c   dominance, loops and the three drawings
//   view_flows.c    the sets of the dataflow analyses
//   view_run.c      how often each block ran
#ifndef REPORT_VIEW_H
#define REPORT_VIEW_H

#include "ir/module.h"
#include <sluice/view.h>

// As sl_view, but raises its errors.
void view_write(Out *out, Module *module, const sl_view_options *options);

#endif
