// Semi-NCA (Georgiadis, Tarjan and Werneck), on depth-first numbers.
#include "graph/dominators.h"

// A node of the forest that holds the numbers already handled.
typedef struct {
  uint32_t ancestor;
  uint32_t lowest; // semidominator on the path from here up to, but without, the ancestor
} Link;

// The lowest semidominator among the ancestors of `start` whose numbers are above `current`.
// Halves the path on the way, which needs neither a stack nor a second walk.
static inline uint32_t lowest_on_path(Link *links, uint32_t start, uint32_t current) {
  uint32_t lowest = NONE;
  for (uint32_t at = start; at > current;) {
    Link link = links[at];
    if (link.ancestor > current) {
      Link above = links[link.ancestor];
      links[at] = link = (Link){above.ancestor, MIN(link.lowest, above.lowest)};
    }
    lowest = MIN(lowest, link.lowest);
    at = link.ancestor;
  }
  return lowest;
}

static void find_semidominators(const Graph *graph, const SearchTree *search, Link *links,
                                uint32_t *semi) {
  const uint32_t *starts = graph->preds.starts, *number = search->number;
  const Node *preds = graph->preds.items;
  memcpy(semi, search->parent, ((size_t)search->count + 1) * sizeof *semi);
  FOR_EACH(const Node, entry, graph->entries) semi[number[*entry]] = 0;
  for (uint32_t current = search->count; current; current--) {
    Node node = search->node[current];
    uint32_t lowest = semi[current], edge = starts[node], stop = starts[node + 1];
    // A sole predecessor is the parent.
    for (edge += stop - edge == 1; edge < stop; edge++) {
      uint32_t pred = number[preds[edge]];
      if (pred > current && pred != NONE) pred = lowest_on_path(links, pred, current);
      lowest = MIN(lowest, pred);
    }
    semi[current] = lowest;
    links[current] = (Link){search->parent[current], lowest};
  }
}

// Myers' skew-binary jump pointers: the skip of a child of `parent`. Following a skip where it
// does not overshoot, and the parent otherwise, reaches any ancestor in logarithmic time.
static inline uint32_t skip_below(const uint32_t *skip, const uint32_t *depth, uint32_t parent) {
  uint32_t once = skip[parent], twice = skip[once];
  return depth[parent] - depth[once] == depth[once] - depth[twice] ? twice : parent;
}

// The immediate dominator is the nearest dominator of the parent that is no lower in the search
// tree than the semidominator. `idom` holds the parents at first. Gives up, leaving some of them,
// when the climbs stop being short.
static bool climb_by_steps(uint32_t *idom, const uint32_t *semi, uint32_t count) {
  int64_t budget = 8 * (int64_t)count;
  for (uint32_t current = 1; current <= count && budget >= 0; current++) {
    uint32_t above = idom[current];
    for (; above > semi[current]; budget--) above = idom[above];
    idom[current] = above;
  }
  return budget >= 0;
}

static void climb_by_skips(Arena *scratch, uint32_t *idom, const uint32_t *semi, uint32_t count) {
  uint32_t *skip = NEW_ARRAY(scratch, uint32_t, (size_t)count + 1);
  uint32_t *depth = NEW_ARRAY(scratch, uint32_t, (size_t)count + 1);
  skip[0] = depth[0] = 0;
  for (uint32_t current = 1; current <= count; current++) {
    uint32_t above = idom[current];
    while (above > semi[current]) above = skip[above] > semi[current] ? skip[above] : idom[above];
    idom[current] = above;
    depth[current] = depth[above] + 1;
    skip[current] = skip_below(skip, depth, above);
  }
}

// `size` and `next_free` are room for a word a number.
static DomTree lay_out_tree(Arena *arena, uint32_t node_count, const SearchTree *search,
                            const uint32_t *idom_number, uint32_t *size, uint32_t *next_free) {
  uint32_t count = search->count;
  Node *idom = NEW_ARRAY(arena, Node, 3 * (size_t)node_count + count);
  uint32_t *position = idom + node_count, *subtree_size = position + node_count;
  Node *preorder = subtree_size + node_count;
  if (count < node_count) {
    memset(idom, 0xff, 2 * (size_t)node_count * sizeof *idom);
    memset(subtree_size, 0, node_count * sizeof *subtree_size);
  }
  memset(size, 0, ((size_t)count + 1) * sizeof *size);
  for (uint32_t current = count; current; current--) size[idom_number[current]] += ++size[current];
  next_free[0] = 0;
  for (uint32_t i = count; i--;) {
    uint32_t current = search->postorder[i], above = idom_number[current];
    uint32_t place = next_free[above];
    next_free[above] = place + size[current];
    next_free[current] = place + 1;
    Node node = preorder[place] = search->node[current];
    idom[node] = search->node[above];
    position[node] = place;
    subtree_size[node] = size[current];
  }
  return (DomTree){idom, {preorder, count}, position, subtree_size};
}

DomTree dominators_build(Arena *arena, Arena *scratch, const Graph *graph) {
  return dominators_from_search(arena, scratch, graph, NULL);
}

DomTree dominators_from_search(Arena *arena, Arena *scratch, const Graph *graph,
                               const SearchTree *done) {
  static const uint32_t none = NONE, zero = 0, one = 1;
  // Most functions of an unoptimised C++ or Rust module are a single block.
  if (graph->node_count == 1 && graph->entries.count)
    return (DomTree){&none, {&zero, 1}, &zero, &one};
  ArenaMark mark = arena_mark(scratch);
  SearchTree search = done ? search_copy(scratch, graph, done) : search_depth_first(scratch, graph);
  uint32_t *semi = search.end, *idom = search.parent;
  find_semidominators(graph, &search, NEW_ARRAY(scratch, Link, (size_t)search.count + 1), semi);
  if (!climb_by_steps(idom, semi, search.count)) climb_by_skips(scratch, idom, semi, search.count);
  DomTree tree = lay_out_tree(arena, graph->node_count, &search, idom, semi, search.number);
  arena_release(scratch, mark);
  return tree;
}

NodeLists dominator_children(Arena *arena, const DomTree *tree, uint32_t node_count) {
  uint32_t *starts = NEW_ARRAY(arena, uint32_t, (size_t)node_count + 1), count = 0;
  Node *children = NEW_ARRAY(arena, Node, tree->preorder.count);
  for (Node node = 0; node < node_count; node++) {
    starts[node] = count;
    for (uint32_t offset = 1; offset < tree->subtree_size[node]; count++) {
      children[count] = tree->preorder.at[tree->position[node] + offset];
      offset += tree->subtree_size[children[count]];
    }
  }
  starts[node_count] = count;
  return (NodeLists){starts, children};
}

uint32_t *dominator_depths(Arena *arena, const DomTree *tree, uint32_t node_count) {
  uint32_t *depth = NEW_IDS(arena, node_count);
  FOR_EACH(const Node, node, tree->preorder)
    depth[*node] = tree->idom[*node] == NONE ? 0 : depth[tree->idom[*node]] + 1;
  return depth;
}

DomAncestry dominator_ancestry(Arena *arena, const DomTree *tree, uint32_t node_count) {
  const uint32_t *depth = dominator_depths(arena, tree, node_count);
  Node *skip = NEW_ARRAY(arena, Node, node_count);
  FOR_EACH(const Node, node, tree->preorder)
    skip[*node] = tree->idom[*node] == NONE ? *node : skip_below(skip, depth, tree->idom[*node]);
  return (DomAncestry){*tree, depth, skip};
}

Node nearest_common_dominator(const DomAncestry *ancestry, Node a, Node b) {
  const DomTree *tree = &ancestry->tree;
  if (!dominator_tree_has(tree, a) || !dominator_tree_has(tree, b)) return NONE;
  if (ancestry->depth[b] < ancestry->depth[a]) SWAP(Node, a, b);
  while (a != NONE && !dominates(tree, a, b)) {
    Node far = ancestry->skip[a];
    a = far == a || dominates(tree, far, b) ? tree->idom[a] : far;
  }
  return a;
}
