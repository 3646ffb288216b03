// The step `exec:COMMAND`, which pipes the whole program through a command of the user's.
#ifndef PASS_EXEC_H
#define PASS_EXEC_H

#include "pass/pass.h"

#define EXEC_PREFIX STR("exec:")

static inline bool names_command(Str name) { return str_starts_with(name, EXEC_PREFIX); }

// In a list of passes, the step ends at the first comma that the shell would not take as quoted.
size_t exec_step_length(const char *list);

const Pass *exec_pass(Arena *arena, Str name);

#endif
