// Makes a failing Bril program small.
#ifndef TESTS_SUPPORT_SHRINK_H
#define TESTS_SUPPORT_SHRINK_H

#include "support/arena.h"

// Most candidates are not even well formed; it must say no to those.
typedef bool StillFails(void *user, Str program);

// `program` has one instruction or label a line. Removes and simplifies lines until none can go.
Str shrink_bril(Arena *arena, Str program, StillFails *still_fails, void *user);

#endif
