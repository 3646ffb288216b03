#include "support/interval_set.h"

// Which side of `node` the range lies on: 0, 1, or -1 if they meet.
static int side_of(const Interval *node, uint32_t from, uint32_t to) {
  return to <= node->from ? 0 : from >= node->to ? 1 : -1;
}

// Top-down splay: brings to the root an interval that meets the range, or else a neighbour.
static uint32_t splay(Interval *nodes, uint32_t root, uint32_t from, uint32_t to) {
  uint32_t passed[2] = {NONE, NONE}, *tail[2] = {&passed[0], &passed[1]};
  for (int side; (side = side_of(&nodes[root], from, to)) >= 0;) {
    uint32_t child = nodes[root].child[side];
    if (child == NONE) break;
    if (side_of(&nodes[child], from, to) == side) {
      nodes[root].child[side] = nodes[child].child[!side];
      nodes[child].child[!side] = root;
      root = child;
      if (nodes[root].child[side] == NONE) break;
    }
    *tail[!side] = root;
    tail[!side] = &nodes[root].child[side];
    root = nodes[root].child[side];
  }
  for (int side = 0; side < 2; side++) {
    *tail[side] = nodes[root].child[side];
    nodes[root].child[side] = passed[side];
  }
  return root;
}

bool intervals_touch(IntervalPool *pool, uint32_t *set, uint32_t from, uint32_t to) {
  if (*set == NONE) return false;
  *set = splay(pool->at, *set, from, to);
  return side_of(&pool->at[*set], from, to) < 0;
}

void intervals_insert(IntervalPool *pool, uint32_t *set, uint32_t id) {
  Interval *nodes = pool->at, *node = &nodes[id];
  node->child[0] = node->child[1] = NONE;
  if (*set != NONE) {
    uint32_t root = splay(nodes, *set, node->from, node->to);
    int side = node->from > nodes[root].from;
    node->child[side] = nodes[root].child[side];
    node->child[!side] = root;
    nodes[root].child[side] = NONE;
  }
  *set = id;
}

// Rotates until the node at `link` is the first of its subtree, and returns it. Following right
// children with this visits a tree in order, without a stack.
static uint32_t raise_first(Interval *nodes, uint32_t *link) {
  while (*link != NONE && nodes[*link].child[0] != NONE) {
    uint32_t left = nodes[*link].child[0];
    nodes[*link].child[0] = nodes[left].child[1];
    nodes[left].child[1] = *link;
    *link = left;
  }
  return *link;
}

bool intervals_overlap(IntervalPool *pool, uint32_t *large, uint32_t *small) {
  for (uint32_t id = raise_first(pool->at, small); id != NONE;
       id = raise_first(pool->at, &pool->at[id].child[1]))
    if (intervals_touch(pool, large, pool->at[id].from, pool->at[id].to)) return true;
  return false;
}

void intervals_absorb(IntervalPool *pool, uint32_t *large, uint32_t small) {
  while (raise_first(pool->at, &small) != NONE) {
    uint32_t id = small;
    small = pool->at[id].child[1];
    intervals_insert(pool, large, id);
  }
}
