// An output file that appears whole or not at all. What is no regular file (a pipe, a device, a
// descriptor such as /dev/stdout) is written directly.
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <limits.h>
#include <sluice/context.h>

typedef enum { OUTPUT_CLOSED, OUTPUT_BORROWED, OUTPUT_DIRECT, OUTPUT_STAGED } OutputState;

// A zeroed one, given a `path`, is ready: it opens at the first write.
typedef struct {
  const char *path;   // null for standard output
  bool replaces_link; // a symbolic link to a file is not followed
  OutputState state;
  int descriptor;
  int error;                // the errno of the first failure
  bool may_reach_terminal;  // so the progress line must make way
  char target[PATH_MAX];    // `path` with its links followed
  char temporary[PATH_MAX]; // the staged file's name, or empty while it has none
} Output;

// A sink's `write`, for an Output.
bool output_write(void *output, const char *bytes, size_t size);
// The same for a FILE.
bool output_write_to_stream(void *stream, const char *bytes, size_t size);
// Puts the file in place. On failure `error` says why.
bool output_commit(Output *output);
// Drops what was staged. Does nothing after output_commit.
void output_abandon(Output *output);

#endif
