/* What the analyses say about a program, as text, JSON or pictures. */
#ifndef SLUICE_REPORT_H
#define SLUICE_REPORT_H

#include <sluice/module.h>

typedef enum sl_report {
  SL_REPORT_CFG,       /**< Edges, unreachable blocks and blocks that never exit. */
  SL_REPORT_DOM,       /**< Dominators and dominance frontiers. */
  SL_REPORT_POSTDOM,   /**< Post-dominators and control dependence. */
  SL_REPORT_LOOPS,     /**< The loop nesting forest. */
  SL_REPORT_LIVE,      /**< Live variables. */
  SL_REPORT_REACHING,  /**< Reaching definitions. */
  SL_REPORT_AVAILABLE, /**< Available expressions. */
  SL_REPORT_BUSY,      /**< Very busy expressions. */
  SL_REPORT_USES,      /**< The definitions and uses of each variable. */
  SL_REPORT_STRUCTURE, /**< The function as nested blocks, loops and ifs. */
  SL_REPORT_CONSTANTS, /**< Conditional constant propagation. */
  SL_REPORT_RANGES,    /**< The bounds of each integer variable. */
  SL_REPORT_CALLS      /**< The call graph, with recursion and what is never reached. */
} sl_report;

/** What to call the variables, and whose lines `uses` gives, where there is debug information. */
typedef enum sl_names {
  SL_NAMES_AUTO, /**< The source's, except in the JSON of SL_REPORT_LIVE to SL_REPORT_USES. */
  SL_NAMES_SOURCE,
  SL_NAMES_IR
} sl_names;

/** A zeroed value gives plain text for every function. */
typedef struct sl_report_options {
  /** If set, only these functions: a symbol, a source name, or a pattern with `*` and `?`. */
  const char *function;
  const char *variable; /**< SL_REPORT_USES: only this variable, if set. */
  bool json;
  bool colour;    /**< Text: use a terminal's escape sequences. */
  unsigned width; /**< Text: wrap dataflow sets at this column; 0 for never. */
  /**
   * List dominators, all that each loop has, and the sets of dataflow, even where that is quadratic
   * in size. Otherwise a report of dataflow that would be huge gives SL_ERROR_LIMIT.
   */
  bool sets;
  bool shadows;          /**< Count the shadow variables of Bril's `set` and `get` as variables. */
  bool all;              /**< Text: even among many functions, show those with nothing to say. */
  bool trace;            /**< Dataflow, constants and ranges: show each visit of the solver. */
  bool each_instruction; /**< The same reports: give the sets between instructions too. */
  sl_names names;
} sl_report_options;

/**
 * Writes an analysis of each function that has a body. The module need only have been read with
 * SL_CHECK_LABELS. `options` may be null.
 */
SL_API sl_status sl_module_report(sl_module *module, sl_report report,
                                  const sl_report_options *options, sl_sink sink);

/** The same for several modules of one context. SL_REPORT_CALLS follows calls between them. */
SL_API sl_status sl_modules_report(sl_module *const *modules, size_t count, sl_report report,
                                   const sl_report_options *options, sl_sink sink);

/**
 * Checks someone's own answer for a report, other than SL_REPORT_STRUCTURE. It may be JSON as
 * sl_module_report writes it, with any of the fields, or the output of the Bril course's dom.py or
 * df.py. `name` is for messages; if `text` is null, it is the file to read, or null for standard
 * input. Writes that the answer agrees, or else its first difference and a path that explains it.
 */
SL_API sl_status sl_module_compare(sl_module *module, sl_report report,
                                   const sl_report_options *options, const char *name,
                                   const char *text, size_t size, sl_sink sink, bool *agrees);

typedef enum sl_drawing {
  SL_DRAW_CFG,
  SL_DRAW_DOM,     /**< The dominator tree. */
  SL_DRAW_POSTDOM, /**< The post-dominator tree. */
  SL_DRAW_CALLS    /**< The call graph; of a chosen function, its callers and callees. */
} sl_drawing;

/** A zeroed value gives DOT for every function, with everything in it. */
typedef struct sl_draw_options {
  const char *function; /**< Only these functions, if set: as in sl_report_options. */
  bool svg;             /**< Lay the picture out and write SVG, not DOT. */
  bool no_statements;   /**< Show the CFG's blocks by name alone. */
  bool no_frontiers;    /**< DOT: leave out the dashed edges to each block's dominance frontier. */
  bool ir_names;        /**< Do not give variables their names in the source. */
} sl_draw_options;

/** Writes one picture of all the functions. `options` may be null. */
SL_API sl_status sl_module_draw(sl_module *module, sl_drawing drawing,
                                const sl_draw_options *options, sl_sink sink);
/** The same for several modules of one context. */
SL_API sl_status sl_modules_draw(sl_module *const *modules, size_t count, sl_drawing drawing,
                                 const sl_draw_options *options, sl_sink sink);

#endif
