// A step function over one interval, such as the outline of part of a drawing. Cutting and joining
// take logarithmic time, and raising it takes constant time. Null is the empty contour.
#ifndef GRAPH_LAYOUT_CONTOUR_H
#define GRAPH_LAYOUT_CONTOUR_H

#include "support/arena.h"

typedef struct Contour Contour;

// Recycles steps. Only `arena` needs to be set.
typedef struct {
  Arena *arena;
  Contour *spare;
  uint64_t made;
} ContourPool;

// Covers `from` up to, and not including, `to`.
Contour *contour_flat(ContourPool *pool, int64_t from, int64_t to, int64_t level);
// Adds `amount` to every level, and returns the contour.
Contour *contour_raise(Contour *contour, int64_t amount);
// `after` must begin where `before` ends.
Contour *contour_join(Contour *before, Contour *after);
// `at` must be covered.
int64_t contour_level_at(const Contour *contour, int64_t at);

typedef struct {
  Contour *before, *within, *after;
} ContourParts;

ContourParts contour_cut(ContourPool *pool, Contour *contour, int64_t from, int64_t to);

// These use up their contours, so their time is paid for when the steps are made.
int64_t contour_take_highest(ContourPool *pool, Contour *contour);
// Of two that cover the same interval. INT64_MIN if that is empty.
int64_t contour_take_highest_sum(ContourPool *pool, Contour *first, Contour *second);

#endif
