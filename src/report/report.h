// The reports of `sluice analyze`. Each is a function that writes its part for one function: in
// text, the lines under the heading; in JSON, the members after "name", each with a comma before.
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "analysis/flow.h"
#include "report/functions.h"
#include "report/heading.h"
#include "report/shown_cfg.h"
#include <sluice/report.h>

void report_write(Out *out, ModuleSpan modules, sl_report kind, const sl_report_options *options);

typedef struct {
  Out *out;
  Arena *arena, *scratch; // both emptied after the function
  sl_report kind;
  const sl_report_options *options;
  Spelling *spell;   // for the program's own text
  size_t most_bytes; // that the report may take
  uint32_t index;    // of the function, among those reported
  bool has_several_modules;
  bool is_terse; // a function with nothing to say is left out
  bool has_begun;

  // Its function has the names that are to be shown.
  ShownCfg cfg;
  const Texts *labels; // text: each node's name, with its place if that is known
  bool has_positions;
  bool in_source_terms;
  const SourceVariable *variables; // or null
  Places places;
} Report;

// A report starts with this, unless it has nothing to say and report_leaves_out agrees.
void report_begin(Report *report);
static inline bool report_leaves_out(const Report *report) { return report->is_terse; }
// For a report that only a branch makes interesting: begins it, unless it is left out.
bool report_begin_if_branching(Report *report);
// Opens the JSON object of a function.
void report_open_json(Report *report, const Function *fn);

void report_cfg(Report *report);
void report_dominators(Report *report);
void report_post_dominators(Report *report);
void report_loops(Report *report);
void report_dataflow(Report *report);
void report_uses(Report *report);
void report_structure(Report *report);
void report_values(Report *report);
// This one is about all the functions at once. `blank` is about none.
void report_calls(const Report *blank, ModuleSpan modules);

// Those of the functions that have a variable of this name, in the IR or in the source; and
// whether any has it in the source. It is an error if none has.
FunctionSpan functions_with_variable(Arena *arena, FunctionSpan functions, const char *name,
                                     bool *is_source_name);

static inline bool report_has_sets(sl_report kind) {
  return (kind >= SL_REPORT_LIVE && kind <= SL_REPORT_BUSY) || kind == SL_REPORT_CONSTANTS ||
         kind == SL_REPORT_RANGES;
}
// For SL_REPORT_LIVE to SL_REPORT_BUSY.
static inline FlowKind flow_kind_of(sl_report kind) {
  return (FlowKind)(FLOW_LIVE + (kind - SL_REPORT_LIVE));
}
// The file that it was read from.
static inline const char *module_name(const Module *module) {
  const char *name = module_locate(module, NONE).file;
  return name ? name : "<module>";
}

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
