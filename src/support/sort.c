#include "support/sort.h"

enum { SHORT_RUN = 16 };

static void insertion_sort(Keyed *items, size_t count) {
  for (size_t i = 1; i < count; i++) {
    Keyed item = items[i];
    size_t gap = i;
    for (; gap && items[gap - 1].key > item.key; gap--) items[gap] = items[gap - 1];
    items[gap] = item;
  }
}

// Merges the sorted runs before and after `middle`.
static void merge(Keyed *items, size_t middle, size_t count, Keyed *spare) {
  if (items[middle - 1].key <= items[middle].key) return;
  memcpy(spare, items, middle * sizeof *items);
  for (size_t left = 0, right = middle; left < middle;) {
    Keyed *next = &items[left + right - middle];
    *next = right < count && items[right].key < spare[left].key ? items[right++] : spare[left++];
  }
}

void sort_keyed(Arena *scratch, Keyed *items, size_t count) {
  for (size_t at = 0; at < count; at += SHORT_RUN)
    insertion_sort(items + at, MIN(count - at, SHORT_RUN));
  if (count <= SHORT_RUN) return;
  ArenaMark mark = arena_mark(scratch);
  Keyed *spare = NEW_ARRAY(scratch, Keyed, count);
  for (size_t run = SHORT_RUN; run < count; run *= 2)
    for (size_t at = 0; at + run < count; at += 2 * run)
      merge(items + at, run, MIN(count - at, 2 * run), spare);
  arena_release(scratch, mark);
}

size_t keyed_lower_bound(const Keyed *items, size_t count, int64_t key) {
  size_t low = 0;
  while (low < count) {
    size_t middle = low + (count - low) / 2;
    if (items[middle].key < key)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}
