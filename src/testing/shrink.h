// Makes a Bril program small while it stays interesting.
#ifndef TESTING_SHRINK_H
#define TESTING_SHRINK_H

#include "support/arena.h"

typedef struct {
  // Asked only about well-formed programs, and once about each. The text lasts until it returns.
  bool (*is_interesting)(void *user, Str program);
  void *user;
  bool must_end;      // ask only about programs that run to their end without a fault
  bool needs_ssa;     // and only about those in SSA form
  bool may_edit_main; // its parameters, and with them the `# ARGS:` line
  uint32_t most_runs; // of `is_interesting`; 0 for a number that suits the program's size
} ShrinkOptions;

typedef struct {
  Str text;
  uint32_t instructions_before, instructions_after;
  uint32_t runs;
  bool ran_out;
} Shrunk;

// `program` is well-formed text without imports, and is taken to be interesting.
Shrunk shrink_bril(Arena *arena, Str program, const ShrinkOptions *options);

#endif
