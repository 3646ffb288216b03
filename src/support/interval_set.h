// Sets of disjoint half-open intervals, all in one pool. Each set is a splay tree, known by its
// root; NONE is the empty set. Work near the last place touched takes constant time.
#ifndef SUPPORT_INTERVAL_SET_H
#define SUPPORT_INTERVAL_SET_H

#include "support/vec.h"

typedef struct {
  uint32_t from, to;
  union {
    uint32_t child[2];
    uint32_t owner; // free for the caller until it joins a set
  };
} Interval;

typedef VEC(Interval) IntervalPool;

// Whether the set has a member from `from` up to `to`.
bool intervals_touch(IntervalPool *pool, uint32_t *set, uint32_t from, uint32_t to);
// Adds the pool's interval `id`, which is in no set and is disjoint from this one.
void intervals_insert(IntervalPool *pool, uint32_t *set, uint32_t id);
// These take time for each interval of `small`.
bool intervals_overlap(IntervalPool *pool, uint32_t *large, uint32_t *small);
void intervals_absorb(IntervalPool *pool, uint32_t *large, uint32_t small);

#endif
