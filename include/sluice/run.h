/* Interpreting a Bril program. */
#ifndef SLUICE_RUN_H
#define SLUICE_RUN_H

#include <sluice/module.h>

/** A zeroed value runs `main` without arguments and drops its output. */
typedef struct sl_run_options {
  const char *const *arguments; /**< For `main`, as on a command line. */
  size_t argument_count;
  /** Gets what the program prints, in pieces, every few milliseconds and before any error. */
  sl_sink output;
  uint64_t step_limit; /**< The most instructions that it may execute; 0 for no limit. */
  size_t stack_limit;  /**< In bytes, 64 for each call; 0 for 512 MiB. */
  size_t heap_limit;   /**< In bytes, 9 for a cell and 17 if it can hold a pointer; 0 for 4 GiB. */
  /**
   * If set, called at the end, after a fault too, for each block that was entered. `function`
   * counts the module's functions from 0, in the order of the text.
   */
  void (*report_block)(void *user, size_t function, uint32_t block, uint64_t entries);
  void *user;
} sl_run_options;

/**
 * Runs `main` with the checks of the reference interpreter, and leaves the module as it is.
 * `options` may be null. On success `*executed`, unless that is null, is the number of
 * instructions executed.
 *
 * A fault of the program, or arguments that `main` does not take, give SL_ERROR_FAULT; passing one
 * of the limits gives SL_ERROR_LIMIT; LLVM IR gives SL_ERROR_UNSUPPORTED. The error's diagnostic is
 * followed by notes with the calls that led to it.
 */
SL_API sl_status sl_run(sl_module *module, const sl_run_options *options, uint64_t *executed);

/**
 * As sl_run, and gives `trace` a line for each instruction as it is executed, with the value that
 * it assigns, tests, stores or returns. Lines and output are delivered in the order of the run.
 */
SL_API sl_status sl_run_traced(sl_module *module, const sl_run_options *options, sl_sink trace,
                               uint64_t *executed);

#endif
