// Reading and running a Bril program that may be wrong in any way. Each gets a context of its own,
// so that its errors are results here, and never reach the user's diagnostics.
#ifndef TESTING_SANDBOX_H
#define TESTING_SANDBOX_H

#include "interp/trace.h"
#include <sluice/module.h>

typedef VEC(const char *) Arguments;

// The words after `ARGS:` in the first comment that has it.
Arguments arguments_in(Arena *arena, Str text);
// The comment for those, if there are any.
void arguments_write(Out *out, Arguments arguments);

typedef enum {
  RUN_UNREADABLE,
  RUN_ILL_FORMED,
  RUN_FAULTS,
  RUN_TOO_LONG, // in steps or in output
  RUN_ENDS
} RunEnding;

typedef struct {
  const char *name; // for messages
  Str text;
  Arguments arguments;
  uint64_t step_limit; // 0 to check the program without running it
  size_t output_limit; // 0 to drop the output
  bool needs_ssa;
  // A pass may rightly remove the only assignment of a variable that is used where nothing runs.
  bool allows_undefined;
  bool keeps_messages;
  const Tracer *tracer; // or null; it must not raise
} RunRequest;

typedef struct {
  RunEnding ending;
  Str output, messages;
  uint64_t executed; // if it ends
} RunResult;

RunResult sandbox_run(Arena *arena, const RunRequest *request);

// Each of these gives a null text if it fails. The first goes by the syntax alone.
Str sandbox_translate(Arena *arena, Str text, sl_format format);
// The arguments' comment is kept.
Str sandbox_to_ssa(Arena *arena, Str text);

// The module as text, with all that it imports, under the comment that gives its arguments.
Str module_to_testable_text(Arena *arena, Module *module);

#endif
