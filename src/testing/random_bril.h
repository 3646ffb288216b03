// Seeded random Bril programs, made to give an optimiser work and chances to go wrong.
#ifndef TESTING_RANDOM_BRIL_H
#define TESTING_RANDOM_BRIL_H

#include "support/out.h"

// What a program may use besides integers, booleans and structured control flow. Each program
// draws its own subset, since a mixture of everything would always be much the same.
typedef enum {
  WITH_FLOAT = 1 << 0,
  WITH_CHAR = 1 << 1,
  WITH_MEMORY = 1 << 2,
  WITH_CALLS = 1 << 3,
  WITH_TANGLES = 1 << 4, // random, often irreducible flow, with unreachable blocks
  WITH_UNSET = 1 << 5,   // variables that are unset on the paths that do not read them
  WITH_SSA = 1 << 6,     // set, get and undef
  WITH_PHI = 1 << 7,
  WITH_SPECULATION = 1 << 8,
  WITH_ANY = 1 << 9,
  WITH_FAULTS = 1 << 10,  // it may divide by zero; it has no other fault
  WITH_ENDLESS = 1 << 11, // it may reach an endless loop; else it ends within a million steps
  WITH_BITCASTS = 1 << 12,
  WITH_EXACT_LITERALS = 1 << 13, // -0.0 and integers beyond 2^53, which JavaScript's JSON loses
  WITH_EVERYTHING = (1 << 14) - 1,
  WITH_ALL_THAT_ENDS = WITH_EVERYTHING & ~WITH_ENDLESS
} BrilFeature;

// The feature with this name, such as "float"; else 0.
BrilFeature bril_feature_named(Str name);

enum { RANDOM_BRIL_ARGUMENTS = 3 };

typedef struct {
  Str text; // one instruction or label a line, after a comment `# ARGS: ...`
  const char *arguments[RANDOM_BRIL_ARGUMENTS];
} RandomBril;

// A well-formed program, the same for the same seed and features.
RandomBril random_bril(Arena *arena, uint64_t seed, unsigned features);

// The same, but aimed at the mistakes that passes make, and printing more of what it computes.
// It has calls whatever the features.
RandomBril aimed_bril(Arena *arena, uint64_t seed, unsigned features);

#endif
