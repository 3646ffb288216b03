// A treap of steps, ordered by position.
#include "graph/layout/contour.h"

#include "support/hash.h"

struct Contour {
  int64_t from, to;
  int64_t level; // relative to the parent's
  Contour *left, *right;
  uint64_t priority;
};

Contour *contour_flat(ContourPool *pool, int64_t from, int64_t to, int64_t level) {
  Contour *step = pool->spare;
  if (step)
    pool->spare = step->right;
  else
    step = NEW_ARRAY(pool->arena, Contour, 1);
  *step = (Contour){from, to, level, .priority = hash_mix(0, hash_mix(0, pool->made++))};
  return step;
}

Contour *contour_raise(Contour *contour, int64_t amount) {
  if (contour) contour->level += amount;
  return contour;
}

// A tree that is being built from the top down.
typedef struct {
  Contour **link;
  int64_t level; // of the step that owns the link
} Tail;

// Hangs `step` on the tail, and returns as a contour of its own the child that `next` points to.
static Contour *tail_extend(Tail *tail, Contour *step, Contour **next) {
  int64_t level = step->level;
  Contour *child = contour_raise(*next, level);
  *next = NULL;
  *tail->link = contour_raise(step, -tail->level);
  *tail = (Tail){next, level};
  return child;
}

Contour *contour_join(Contour *before, Contour *after) {
  Contour *joined = NULL;
  Tail tail = {&joined, 0};
  while (before && after) {
    if (before->priority > after->priority)
      before = tail_extend(&tail, before, &before->right);
    else
      after = tail_extend(&tail, after, &after->left);
  }
  *tail.link = contour_raise(before ? before : after, -tail.level);
  return joined;
}

int64_t contour_level_at(const Contour *contour, int64_t at) {
  int64_t level = contour->level;
  while (at < contour->from || at >= contour->to) {
    contour = at < contour->from ? contour->left : contour->right;
    level += contour->level;
  }
  return level;
}

// Leaves in `*contour` what lies before `at`, and returns the rest.
static Contour *split(ContourPool *pool, Contour **contour, int64_t at) {
  Contour *step = *contour, *rest = NULL, *severed = NULL;
  Tail low = {contour, 0}, high = {&rest, 0};
  *contour = NULL;
  while (step) {
    if (step->from >= at) {
      step = tail_extend(&high, step, &step->left);
      continue;
    }
    if (step->to > at) {
      severed = contour_flat(pool, at, step->to, step->level);
      step->to = at;
    }
    step = tail_extend(&low, step, &step->right);
  }
  return contour_join(severed, rest);
}

ContourParts contour_cut(ContourPool *pool, Contour *contour, int64_t from, int64_t to) {
  Contour *after = split(pool, &contour, to);
  Contour *within = split(pool, &contour, from);
  return (ContourParts){contour, within, after};
}

// Rotates the first step to the root. Only for a contour that is being used up.
static Contour *first_step(Contour *root) {
  while (root->left) {
    Contour *child = root->left;
    int64_t rise = child->level;
    root->left = contour_raise(child->right, rise);
    child->level += root->level;
    root->level = -rise;
    child->right = root;
    root = child;
  }
  return root;
}

static Contour *drop_step(ContourPool *pool, Contour *first) {
  Contour *rest = contour_raise(first->right, first->level);
  first->right = pool->spare;
  pool->spare = first;
  return rest;
}

int64_t contour_take_highest(ContourPool *pool, Contour *contour) {
  int64_t highest = INT64_MIN;
  for (; contour; contour = drop_step(pool, contour)) {
    contour = first_step(contour);
    highest = MAX(highest, contour->level);
  }
  return highest;
}

int64_t contour_take_highest_sum(ContourPool *pool, Contour *first, Contour *second) {
  int64_t highest = INT64_MIN;
  while (first && second) {
    first = first_step(first);
    second = first_step(second);
    highest = MAX(highest, first->level + second->level);
    int64_t end = MIN(first->to, second->to);
    if (first->to == end) first = drop_step(pool, first);
    if (second->to == end) second = drop_step(pool, second);
  }
  return highest;
}
