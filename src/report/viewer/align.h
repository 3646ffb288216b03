// Pairs the items of two sequences without changing their order, as a diff does.
#ifndef REPORT_VIEWER_ALIGN_H
#define REPORT_VIEWER_ALIGN_H

#include "support/arena.h"

// 0 if the two may not be paired.
typedef uint32_t (*AlignScore)(const void *user, uint32_t old, uint32_t now);

// For each new item, an old one or NONE, such that the scores add up to the most. In long
// sequences an item is only compared with those at about the same place. The result is in
// `scratch`.
uint32_t *align(Arena *scratch, uint32_t old_count, uint32_t new_count, AlignScore score,
                const void *user);

#endif
