// Where the runs of a program and of a pass's result part.
#ifndef TESTING_DIVERGENCE_H
#define TESTING_DIVERGENCE_H

#include "testing/sandbox.h"

typedef struct {
  uint32_t offset; // of the instruction, in its program's text
  uint32_t visit;  // how many times it had run, this one included
  Str value;
} DivergentStep;

typedef struct {
  bool is_found;
  DivergentStep before, after;
} Divergence;

// The first instruction of the second run that assigns a variable, takes a branch or prints
// otherwise than its counterpart in the first. Both programs are text.
Divergence find_divergence(Arena *arena, RunRequest before, RunRequest after);

// How many whole lines two outputs begin with alike.
uint32_t lines_in_common(Str a, Str b);
// Without its line end; empty past the last.
Str line_of_text(Str text, uint32_t index);

#endif
