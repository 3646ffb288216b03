#include "support/command.h"
#include "support/context.h"
#include "support/diagnostics.h"
#include "support/gather.h"
#include <time.h>

void sl_context_set_shell(sl_context *context, sl_shell shell) {
  if (context) context->shell = shell;
}

CommandResult command_run(Arena *arena, const char *line, Str input, double seconds,
                          bool keeps_errors) {
  sl_context *context = arena->context;
  if (!context->shell.run)
    fail(context, SL_ERROR_ARGUMENT, "`%s` cannot be run: sl_context_set_shell was not called",
         line);
  Gather output = gather_make(arena, SIZE_MAX), errors = gather_make(arena, SIZE_MAX);
  sl_command command = {line, input.at, input.length, gather_sink(&output), .seconds = seconds};
  if (keeps_errors) command.errors = gather_sink(&errors);
  struct timespec start, end;
  clock_gettime(CLOCK_MONOTONIC, &start);
  int ending = context->shell.run(context->shell.user, &command);
  clock_gettime(CLOCK_MONOTONIC, &end);
  CommandResult result = {ending, gather_text(&output), gather_text(&errors),
                          (double)(end.tv_sec - start.tv_sec) +
                              (double)(end.tv_nsec - start.tv_nsec) * 1e-9};
  if (ending == SL_COMMAND_NOT_RUN) fail(context, SL_ERROR_IO, "`%s` could not be run", line);
  return result;
}

void command_write_ending(Out *out, int ending) {
  enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127, LAST_SIGNAL = 31 };
  int signal = ending - SL_COMMAND_SIGNALLED;
  if (ending == SL_COMMAND_TIMED_OUT)
    out_cstr(out, "did not end");
  else if (ending == SL_COMMAND_WROTE_TOO_MUCH)
    out_cstr(out, "did not stop writing");
  else if (ending == NOT_EXECUTABLE || ending == NOT_FOUND)
    out_cstr(out, ending == NOT_FOUND ? "was not found" : "is not executable");
  else if (signal > 0 && signal <= LAST_SIGNAL)
    out_printf(out, "was killed by signal %d (%s)", signal, strsignal(signal));
  else
    out_printf(out, "exited with status %d", ending);
}
