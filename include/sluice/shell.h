/* Lending the library a way to run commands. It starts no process by itself. */
#ifndef SLUICE_SHELL_H
#define SLUICE_SHELL_H

#include <sluice/context.h>

/** One run of a command. */
typedef struct sl_command {
  const char *line;  /**< As the user wrote it. */
  const char *input; /**< For its standard input. */
  size_t input_size;
  sl_sink output; /**< For its standard output. */
  sl_sink errors; /**< For its standard error; if `write` is null, the user should see that. */
  double seconds; /**< After which it is to be stopped; 0 for never. */
} sl_command;

/** How a command can end, besides with an exit status. */
enum {
  SL_COMMAND_NOT_RUN = -1, /**< Or it was interrupted. The job that asked for it ends. */
  SL_COMMAND_TIMED_OUT = -2,
  SL_COMMAND_WROTE_TOO_MUCH = -3,
  SL_COMMAND_SIGNALLED = 128 /**< Plus the signal's number. */
};

/**
 * `run` waits for the command, and returns how it ended. It need not start a process: a pass may
 * as well be a function of the caller's. If the context has several threads, they call it at once.
 */
typedef struct sl_shell {
  int (*run)(void *user, const sl_command *command);
  void *user;
} sl_shell;

/** Allows `exec:` steps in pipelines, and sl_test_pass. A zeroed shell forbids them again. */
SL_API void sl_context_set_shell(sl_context *context, sl_shell shell);

#endif
