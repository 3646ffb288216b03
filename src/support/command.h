// Running a command in the shell that the caller has lent.
#ifndef SUPPORT_COMMAND_H
#define SUPPORT_COMMAND_H

#include "support/out.h"
#include <sluice/shell.h>

typedef struct {
  int ending; // as sl_shell gives it, but never SL_COMMAND_NOT_RUN, which is raised
  Str output, errors;
  double seconds;
} CommandResult;

// Unless `keeps_errors` is set, those go to the user. `seconds` may be 0.
CommandResult command_run(Arena *arena, const char *line, Str input, double seconds,
                          bool keeps_errors);

// Such as "exited with status 1".
void command_write_ending(Out *out, int ending);

#endif
