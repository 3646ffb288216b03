/* Optimising a module. */
#ifndef SLUICE_PASS_H
#define SLUICE_PASS_H

#include <sluice/module.h>

/** How long one pass took, summed over functions and threads. */
typedef struct sl_pass_time {
  const char *pass;
  double seconds;
  uint32_t runs, changes; /**< How often it ran, and how often it changed something. */
} sl_pass_time;

/** A zeroed value asks for the highest level and nothing else. */
typedef struct sl_pass_options {
  unsigned level; /**< 1 or 2; 0 for the highest. Ignored when `passes` is given. */
  /** Names with commas between them, or null. `exec:COMMAND` needs sl_context_set_shell, and a
   * module that is not streaming, whose handles and ids it all replaces. */
  const char *passes;
  const char *skip; /**< Passes to leave out, with commas between them, or null. */
  bool only;        /**< Do not pull in the passes that the named ones follow. */
  bool keep_ssa;    /**< Leave Bril in SSA form. */
  bool verify_each; /**< Run the verifier after each pass. */
  bool remarks;     /**< Add a diagnostic for each thing that a pass does or declines to do. */
  bool ignore_optnone;
  const char *function;    /**< Work on this function alone, or on all if null. */
  uint64_t treeify_budget; /**< The most instructions that treeify may leave; 0 for the default. */
  const char *print_after; /**< A pass's name or "all": show the IR after it on `print_sink`. */
  sl_sink print_sink;
  /** If set, called at the end for each pass that ran, in the order of their first runs. */
  void (*report_time)(void *user, const sl_pass_time *time);
  void *user;
} sl_pass_options;

/**
 * Runs passes on a module that was read with SL_CHECK_ALL. `options` may be null. After an error
 * other than SL_ERROR_ARGUMENT the module can only be freed.
 */
SL_API sl_status sl_optimize(sl_module *module, const sl_pass_options *options);

/** What there is to know about a pass. The strings are in static storage. */
typedef struct sl_pass_info {
  const char *name, *summary, *description;
  const char *scope;   /**< "module", "function" or "loop". */
  const char *follows; /**< The pass that it pulls in, or null. */
  bool needs_ssa, preserves_cfg;
  unsigned level; /**< The lowest level that runs it, or 0 for none. */
} sl_pass_info;

/** Describes the built-in pass at `index`. Returns false past the last one. */
SL_API bool sl_pass_at(size_t index, sl_pass_info *info);

/** What others call a pass. The strings are in static storage. */
typedef struct sl_pass_synonyms {
  const char *textbook; /**< The name of the technique. */
  const char *llvm;     /**< The passes that do the same job in LLVM, or null for none. */
} sl_pass_synonyms;

/** The other names of the built-in pass at `index`. Returns false past the last one. */
SL_API bool sl_pass_synonyms_at(size_t index, sl_pass_synonyms *synonyms);

/**
 * A rule of the algebra that passes apply. The strings are in static storage, in the notation of
 * docs/rules.md; a part that the rule lacks is empty.
 */
typedef struct sl_rule_info {
  const char *name, *pattern, *result;
  const char *condition; /**< When it is valid. */
  const char *profit;    /**< When it pays. */
} sl_rule_info;

/** Describes the rule at `index`. Returns false past the last one. */
SL_API bool sl_rule_at(size_t index, sl_rule_info *info);

#endif
