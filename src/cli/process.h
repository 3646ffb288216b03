// Running another program and waiting for it.
#ifndef CLI_PROCESS_H
#define CLI_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

// What a program wrote, with a zero after it. The caller frees `bytes`, whatever the outcome.
typedef struct {
  char *bytes;
  size_t size;
} Captured;

// Each stream that is left null is shared with this process.
typedef struct {
  const char *const *argv;     // ends in null; the first is looked for in PATH
  const char *const *settings; // NAME=VALUE for its environment, ending in null; or null
  const char *input;
  size_t input_size;
  Captured *output, *errors;
  // With either limit, the program and all that it started are killed on passing it. 0: none.
  double seconds;
  size_t most_bytes; // of each captured stream
} Process;

// Besides these, the outcome is as a shell gives it: the exit status, or 128 plus a signal.
enum {
  PROCESS_FAILED = -1, // it could not be started or followed, and errno says why
  PROCESS_TIMED_OUT = -2,
  PROCESS_WROTE_TOO_MUCH = -3,
  PROCESS_SIGNALLED = 128
};

int process_run(const Process *process);

// Between these, Ctrl-C and its like make process_run fail with EINTR, and end this process only
// afterwards. So every thread gets to kill its child, and files can be removed.
void process_defer_interruptions(void);
void process_allow_interruptions(void);

#endif
