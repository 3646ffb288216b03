// Among many names, the few that someone who asked for a missing one may have meant.
#ifndef SUPPORT_NEAR_MISSES_H
#define SUPPORT_NEAR_MISSES_H

#include "support/arena.h"

enum { MOST_NEAR_MISSES = 3 };

// Set the first two fields, and zero the rest.
typedef struct {
  Arena *arena;
  Str wanted;
  struct {
    Str shown;
    size_t distance;
  } best[MOST_NEAR_MISSES]; // nearest first
  size_t count;
} NearMisses;

// If `name` is near, a copy of `shown` may be suggested.
void near_misses_offer(NearMisses *misses, Str name, Str shown);
// Such as "; did you mean 'sum' or 'sums'?", or "".
const char *near_misses_question(const NearMisses *misses);

#endif
