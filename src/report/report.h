// The reports of `sluice analyze`. Each is a function that writes its part for one function: in
// text, the lines under the heading; in JSON, the members after "name", each with a comma before.
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "report/shown_cfg.h"
#include <sluice/report.h>

typedef struct {
  const Function *const *at;
  uint32_t count;
} FunctionSpan;

// The function called `name`, or all of them if that is null.
FunctionSpan functions_named(Arena *arena, const Module *module, const char *name);
// As parallel_write, with an item for each function. One whose text may be too large to hold in
// memory runs alone, and so writes straight to `out`. `dense` says that large sets are the rule.
void write_each_function(Out *out, FunctionSpan functions, bool dense, ParallelBody *body,
                         void *job);

void report_write(Out *out, FunctionSpan functions, sl_report kind,
                  const sl_report_options *options);

typedef struct {
  Out *out;
  Arena *arena, *scratch; // both emptied after the function
  sl_report kind;
  const sl_report_options *options;
  Spelling *spell; // for the program's own text
  ShownCfg cfg;
} Report;

void report_cfg(Report *report);
void report_dominators(Report *report);
void report_post_dominators(Report *report);
void report_loops(Report *report);
void report_dataflow(Report *report);
void report_uses(Report *report);

// Those of the functions that have a variable of this name. It is an error if none has.
FunctionSpan functions_with_variable(Arena *arena, const Module *module, FunctionSpan functions,
                                     const char *name);

typedef enum { TINT_NONE, TINT_HEADING, TINT_QUIET, TINT_NAME, TINT_NOTE } Tint;

// Sets the colour of what follows, if there is to be colour.
void report_tint(const Report *report, Tint tint);
static inline void report_tinted(const Report *report, Tint tint, Str text) {
  bool shows = report->options->colour && tint != TINT_NONE;
  if (shows) report_tint(report, tint);
  out_str(report->out, text);
  if (shows) report_tint(report, TINT_NONE);
}
static inline Tint node_tint(const Report *report, Node node) {
  return shown_cfg_is_block(&report->cfg, node) ? TINT_NAME : TINT_QUIET;
}

// The nodes that get a row: text has the virtual ones too.
#define FOR_ROWS(node, report)                                                                     \
  for (Node node = (report)->options->json ? NODE_FIRST_BLOCK : NODE_ENTRY;                        \
       node < (report)->cfg.return_node + !(report)->options->json; node++)

#endif
