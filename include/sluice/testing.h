/* Finding the faults of a pass on Bril, and making the programs that show them small. */
#ifndef SLUICE_TESTING_H
#define SLUICE_TESTING_H

#include <sluice/module.h>
#include <sluice/shell.h>

/** Told of each run of a command, from any thread. `total` is 0 if it is not known. */
typedef struct sl_progress {
  void (*report)(void *user, const char *stage, uint64_t done, uint64_t total);
  void *user;
} sl_progress;

typedef struct sl_test_options {
  /** The pass, for the context's shell. It reads Bril JSON, and writes Bril in either notation. */
  const char *command;
  /** Programs to try first. Each gets the arguments that follow `ARGS:` in a comment. */
  const char *const *paths;
  size_t path_count;
  sl_read_options read;  /**< For those files. */
  uint64_t random_count; /**< How many random programs to try, from `seed` on. */
  uint64_t seed;
  /**
   * What they may use besides the core, with commas between: memory, float, char, bitcast, ssa,
   * phi, speculation and dynamic. Null for "memory,float".
   */
  const char *extensions;
  bool ssa;            /**< Put each program into SSA form before the pass gets it. */
  double seconds;      /**< After which the pass counts as hung; 0 to go by how fast it starts. */
  uint64_t step_limit; /**< For a program as it is given; 0 for a billion instructions. */
  sl_sink smallest;    /**< Optional: gets the smallest failing program, with its `# ARGS:` line. */
  bool colour;
  sl_progress progress; /**< Optional. */
} sl_test_options;

/**
 * Runs the pass on each program, and checks that the result is well formed and prints the same.
 * `report` gets the instruction counts and, if the pass fails, the failure made small.
 * `*kept` says whether it kept every program's behaviour. A failure of the pass is no error.
 */
SL_API sl_status sl_test_pass(sl_context *context, const sl_test_options *options, sl_sink report,
                              bool *kept);

typedef enum sl_interest { SL_DULL, SL_INTERESTING, SL_GIVE_UP } sl_interest;

typedef struct sl_reduce_options {
  /** Judges a candidate, which is always well formed. SL_GIVE_UP ends in SL_ERROR_IO. */
  sl_interest (*judge)(void *user, const char *text, size_t size);
  void *user;
  sl_format format;   /**< Of the candidates and the result; by default, as the module was read. */
  uint32_t most_runs; /**< Of `judge`; 0 for 480, or three for every two lines if that is more. */
} sl_reduce_options;

typedef struct sl_reduction {
  uint32_t instructions_before, instructions_after, runs;
  bool ran_out; /**< Of runs, so reducing the result may make it smaller still. */
} sl_reduction;

/**
 * Writes the smallest interesting program that it can derive from a Bril module, which must have
 * been read with SL_CHECK_ALL. Text keeps its `# ARGS:` line, and `main` its parameters.
 * It is SL_ERROR_ARGUMENT if the module itself is not interesting. `reduction` may be null.
 */
SL_API sl_status sl_reduce(sl_module *module, const sl_reduce_options *options, sl_sink sink,
                           sl_reduction *reduction);

/**
 * Checks that each variable has one assignment, which dominates its uses. The result is
 * SL_ERROR_INVALID if not, with a diagnostic for each exception. LLVM IR always passes.
 */
SL_API sl_status sl_module_check_ssa(sl_module *module);

#endif
