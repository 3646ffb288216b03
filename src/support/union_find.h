// Disjoint sets of ids. Each id has a link towards the root of its set, whose link is to itself. To
// join two sets, link one root to the other.
#ifndef SUPPORT_UNION_FIND_H
#define SUPPORT_UNION_FIND_H

#include "support/base.h"

static inline uint32_t *union_find_link(uint32_t *first, size_t stride, uint32_t id) {
  return first + stride / sizeof *first * id;
}

// The links are `stride` bytes apart. Halves the path on the way.
static inline uint32_t union_find_root_by(uint32_t *first, size_t stride, uint32_t id) {
  for (uint32_t *link; *(link = union_find_link(first, stride, id)) != id; id = *link)
    *link = *union_find_link(first, stride, *link);
  return id;
}

static inline uint32_t union_find_root(uint32_t *links, uint32_t id) {
  return union_find_root_by(links, sizeof *links, id);
}
// For links that are a field of an array's items.
#define UNION_FIND_ROOT(items, field, id) union_find_root_by(&(items)->field, sizeof *(items), id)

#endif
