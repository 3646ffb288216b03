/* One web page that shows a program's graphs, and what every pass did to them. */
#ifndef SLUICE_VIEW_H
#define SLUICE_VIEW_H

#include <sluice/pass.h>
#include <sluice/run.h>

/** A zeroed value shows every function through the highest level of optimisation. */
typedef struct sl_view_options {
  /** The passes to follow. If `function` is set, the page shows that one alone. */
  sl_pass_options passes;
  /**
   * If set, a Bril program is run before and after the passes, and its blocks are shaded by how
   * often they ran. The page says so if a run ends in a fault or the two behave differently.
   * `output` and `report_block` are ignored.
   */
  const sl_run_options *run;
} sl_view_options;

/**
 * Optimises the module as sl_optimize does, and writes an HTML page that needs no other file.
 * `options` may be null. With an empty list of passes, SL_CHECK_LABELS is checking enough.
 */
SL_API sl_status sl_view(sl_module *module, const sl_view_options *options, sl_sink sink);

/** A zeroed value adds nothing to sl_view. */
typedef struct sl_view_extras {
  /**
   * If set, no pass runs: this module, of the same language and context, is the second of two
   * steps. Functions are matched by their names, and instructions by their content.
   */
  sl_module *against;
  /** Read the files that debug information names, and put the lines that it means in the page. */
  bool read_sources;
} sl_view_extras;

/** As sl_view, with more. `extras` may be null. */
SL_API sl_status sl_view_with(sl_module *module, const sl_view_options *options,
                              const sl_view_extras *extras, sl_sink sink);

#endif
