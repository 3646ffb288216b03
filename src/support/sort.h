// A stable sort of ids by key. Unlike qsort, it takes its memory from an arena.
#ifndef SUPPORT_SORT_H
#define SUPPORT_SORT_H

#include "support/arena.h"

typedef struct {
  int64_t key;
  uint32_t id;
} Keyed;

// Leaves `scratch` as it was found.
void sort_keyed(Arena *scratch, Keyed *items, size_t count);

// The index of the first of the sorted items whose key is at least `key`, or `count`.
size_t keyed_lower_bound(const Keyed *items, size_t count, int64_t key);

#endif
