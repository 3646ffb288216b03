/*
 * Passes and analyses of one's own. Once registered with a context, they can be named in
 * sl_pass_options.passes like the built-in ones, for every module of that context.
 *
 * Callbacks run on the thread that called the library. They may walk, verify and edit the IR.
 * Inside one the module cannot be optimised, written, run or reported on, and must not be freed.
 */
#ifndef SLUICE_EXTEND_H
#define SLUICE_EXTEND_H

#include <sluice/ir.h>

typedef enum sl_scope {
  SL_EACH_FUNCTION,
  /** Each reducible loop, outer ones first. Preheaders exist, and the CFG must stay as it is. */
  SL_EACH_LOOP,
  SL_WHOLE_MODULE
} sl_scope;

/** What a pass is given. It is valid during the call. */
typedef struct sl_pass_run {
  sl_module *module;
  sl_function *function; /**< Null for SL_WHOLE_MODULE; otherwise the only one to edit. */
  const sl_block *loop;  /**< For SL_EACH_LOOP, the loop's blocks, the header first. */
  size_t loop_size;
  void *user;
} sl_pass_run;

typedef struct sl_pass {
  const char *name;    /**< Letters, digits, `-` and `_`. */
  const char *follows; /**< A pass that naming this one pulls in before it, or null. */
  sl_scope scope;
  /** SSA form is built first. A function that cannot have it, for it speculates, is passed over. */
  bool needs_ssa;
  /**
   * Anything but SL_OK stops the pipeline, and becomes its result. Changes are noticed, and what
   * was changed is verified.
   */
  sl_status (*run)(const sl_pass_run *run);
  void *user;
} sl_pass;

/** Registers a copy of `pass` and its strings. Its name must be new. */
SL_API sl_status sl_register_pass(sl_context *context, const sl_pass *pass);

/** Says what the pass did, if remarks were asked for. `about` gives the place, or is SL_NONE. */
SL_API sl_status sl_remark(const sl_pass_run *run, sl_inst about, const char *text);

typedef struct sl_analysis {
  const char *name;
  bool cfg_only; /**< The result stays good until a block or an edge comes or goes. */
  /** Makes a result for the function, without editing it. It may ask for other analyses. */
  sl_status (*compute)(void *user, sl_function *function, void **result);
  /** Called when a result is replaced or its module freed. May be null. */
  void (*release)(void *user, void *result);
  void *user;
} sl_analysis;

/**
 * Registers a copy of `analysis`. Its name must be new among passes too: naming it in a pipeline
 * computes it at that point, for each function.
 */
SL_API sl_status sl_register_analysis(sl_context *context, const sl_analysis *analysis);

/**
 * Gets the analysis's result, computing it only if the function has changed since the last time.
 * It is valid until it is next asked for.
 */
SL_API sl_status sl_analysis_result(sl_function *function, const char *name, void **result);

#endif
