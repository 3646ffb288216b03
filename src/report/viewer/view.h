// The viewer: the files of web/, and for each function a history that they can show.
//
//   view.c      follows the pipeline
//   history.c   one function's steps, which refer to lines and parts
//   lines.c     texts with gaps, and the names that fill them
//   code.c      the instructions of the blocks that changed, and where they came from
//   match.c     which instruction is which, after a function has been read anew
//   graphs.c    dominance, loops and the three drawings
//   analyses.c  the overlays, whose sets sets.c writes
//   findings.c  what lint says of the input
//   sources.c   the source lines
//   run.c       how often each block ran
//   page.c      the index, and the page itself
#ifndef REPORT_VIEWER_VIEW_H
#define REPORT_VIEWER_VIEW_H

#include "ir/module.h"
#include <sluice/view.h>

// As sl_view_with, but raises its errors.
void view_write(Out *out, Module *module, const sl_view_options *options,
                const sl_view_extras *extras);

#endif
