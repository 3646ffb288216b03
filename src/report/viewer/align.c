#include "report/viewer/align.h"

#include "support/vec.h"

typedef struct {
  uint32_t old, now, earlier; // the last is the pair before, or NONE
} Pair;

// The best that can be done with some first items of each sequence.
typedef struct {
  uint32_t total, last_pair;
} Alignment;

uint32_t *align(Arena *scratch, uint32_t old_count, uint32_t new_count, AlignScore score,
                const void *user) {
  enum { COMPARISONS = 1 << 22, LEAST_WIDTH = 32 };
  uint32_t *partners = NEW_IDS(scratch, new_count);
  uint32_t width = MIN(old_count, MAX(LEAST_WIDTH, COMPARISONS / (new_count + 1))), reached = 0;
  Alignment *best = NEW_ARRAY(scratch, Alignment, old_count + 1); // by the number of old items
  VEC(Pair) pairs = {0};
  best[0] = (Alignment){0, NONE};
  for (uint32_t now = 0; now < new_count; now++) {
    uint32_t middle = (uint32_t)((uint64_t)now * old_count / new_count);
    uint32_t first = MIN(middle - MIN(middle, width / 2), old_count - width);
    for (; reached < first + width; reached++) best[reached + 1] = best[reached];
    Alignment without_both = best[first];
    for (uint32_t old = first; old < first + width; old++) {
      Alignment without_new = best[old + 1];
      uint32_t total = without_both.total + score(user, old, now);
      if (best[old].total > without_new.total) best[old + 1] = best[old];
      if (total > best[old + 1].total) {
        best[old + 1] = (Alignment){total, pairs.count};
        vec_push(scratch, &pairs, (Pair){old, now, without_both.last_pair});
      }
      without_both = without_new;
    }
  }
  for (uint32_t at = best[reached].last_pair; at != NONE; at = pairs.at[at].earlier)
    partners[pairs.at[at].now] = pairs.at[at].old;
  return partners;
}
