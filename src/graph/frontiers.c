#include "graph/frontiers.h"
#include "support/diagnostics.h"

// An edge puts its target in the frontiers of its source and of the source's dominators, up to
// the target's immediate dominator. Where several edges share a target, each leaves to the one
// before it, in the tree's preorder, the dominators that they have in common. Either way the edge
// counts for just those dominators of its source whose position is at least some `floor`.
//
// So with the edges sorted by source, the frontier of `x` is, without repeats, the targets of the
// edges in one run whose floor is at most the position of `x`.
typedef struct {
  Node target;
  uint32_t floor;
} JoinEdge;

typedef struct {
  JoinEdge *edges;
  uint32_t count;
  uint32_t *first; // for each position, and one more: the first edge from there or later
} JoinEdges;

static JoinEdges find_join_edges(Arena *arena, Arena *scratch, const Graph *graph,
                                 const DomTree *tree) {
  ArenaMark mark = arena_mark(scratch);
  uint32_t *floor = NEW_ARRAY(scratch, uint32_t, graph->node_count);
  FOR_EACH(const Node, node, tree->preorder)
    floor[*node] = tree->idom[*node] == NONE ? 0 : tree->position[tree->idom[*node]] + 1;
  JoinEdges joins = {.edges = NEW_ARRAY(arena, JoinEdge, graph->succs.starts[graph->node_count]),
                     .first = NEW_ARRAY(arena, uint32_t, (size_t)tree->preorder.count + 1)};
  for (uint32_t position = 0; position < tree->preorder.count; position++) {
    joins.first[position] = joins.count;
    NodeSpan succs = graph_succs(graph, tree->preorder.at[position]);
    FOR_EACH(const Node, succ, succs) {
      if (floor[*succ] <= position) joins.edges[joins.count++] = (JoinEdge){*succ, floor[*succ]};
      floor[*succ] = position + 1;
    }
  }
  joins.first[tree->preorder.count] = joins.count;
  arena_release(scratch, mark);
  return joins;
}

enum { MOST_MEMBERS = 1 << 28 };

// Walks up from each predecessor of each node. Without `items` it counts the members of the
// frontier of `n` in cursors[n]; with them, it writes the members there. It gives up, and returns
// false, once there are more than `most` in all.
static bool walk_frontiers(Arena *scratch, const Graph *graph, const DomTree *tree,
                           uint32_t *cursors, Node *items, size_t most) {
  ArenaMark mark = arena_mark(scratch);
  Node *latest = NEW_IDS(scratch, graph->node_count);
  size_t total = 0;
  for (Node node = 0; node < graph->node_count && total <= most; node++) {
    NodeSpan preds = graph_preds(graph, node);
    FOR_EACH(const Node, pred, preds) {
      if (*pred == tree->idom[node] || !dominator_tree_has(tree, *pred)) continue;
      for (Node at = *pred; at != tree->idom[node] && latest[at] != node; at = tree->idom[at]) {
        latest[at] = node;
        if (items) items[cursors[at]] = node;
        cursors[at]++;
        total++;
      }
    }
  }
  arena_release(scratch, mark);
  return total <= most;
}

// Null lists if they would have more than `most` members in all.
static NodeLists list_frontiers(Arena *arena, Arena *scratch, const Graph *graph,
                                const DomTree *tree, size_t most) {
  ArenaMark mark = arena_mark(arena);
  uint32_t *starts = NEW_ZEROED(arena, uint32_t, (size_t)graph->node_count + 2);
  if (!walk_frontiers(scratch, graph, tree, starts + 2, NULL, most)) {
    arena_release(arena, mark);
    return (NodeLists){0};
  }
  sum_list_lengths(starts, graph->node_count + 1);
  Node *items = NEW_ARRAY(arena, Node, starts[graph->node_count + 1]);
  walk_frontiers(scratch, graph, tree, starts + 1, items, most);
  return (NodeLists){starts, items};
}

NodeLists frontiers_build(Arena *arena, Arena *scratch, const Graph *graph, const DomTree *tree) {
  NodeLists lists = list_frontiers(arena, scratch, graph, tree, MOST_MEMBERS);
  if (!lists.starts)
    fail(scratch->context, SL_ERROR_LIMIT, "the frontiers have more than %d members in all",
         MOST_MEMBERS);
  return lists;
}

enum { QUEUED = 1, FOUND = 2 };
enum { USUAL_LIST = 4, SHORT_LIST = 64 }; // members of a frontier: on average, and at most

struct FrontierIndex {
  DomTree tree;
  NodeLists lists; // where all frontiers are short; otherwise they are found among the `joins`
  JoinEdges joins;
  // A heap-shaped tree of minima: the floor of edge `e` is at joins.count + e. A query takes the
  // edges that it finds out of the tree, so as to meet none twice, and then puts them back.
  uint32_t *lowest;
  uint32_t *taken;
  Node *targets; // of the edges taken
  uint32_t taken_count;
  uint8_t *state; // for each node
  Node *queue, *result, *rejected;
};

static bool are_all_short(NodeLists lists, uint32_t count) {
  for (Node node = 0; node < count; node++)
    if (node_list(lists, node).count > SHORT_LIST) return false;
  return true;
}

// Null lists unless all are so short that a query may read each one whole, although they overlap.
static NodeLists list_short_frontiers(Arena *arena, Arena *scratch, const Graph *graph,
                                      const DomTree *tree) {
  ArenaMark mark = arena_mark(arena);
  size_t most = MIN(USUAL_LIST * (size_t)graph->node_count, MOST_MEMBERS);
  NodeLists lists = list_frontiers(arena, scratch, graph, tree, most);
  if (lists.starts && are_all_short(lists, graph->node_count)) return lists;
  arena_release(arena, mark);
  return (NodeLists){0};
}

static void index_join_edges(FrontierIndex *index, Arena *arena, JoinEdges joins) {
  uint32_t *lowest = NEW_ARRAY(arena, uint32_t, 2 * (size_t)joins.count);
  for (size_t i = 0; i < joins.count; i++) lowest[joins.count + i] = joins.edges[i].floor;
  for (size_t i = joins.count; i-- > 1;) lowest[i] = MIN(lowest[2 * i], lowest[2 * i + 1]);
  index->joins = joins;
  index->lowest = lowest;
  index->taken = NEW_ARRAY(arena, uint32_t, joins.count);
  index->targets = NEW_ARRAY(arena, Node, joins.count);
}

FrontierIndex *frontier_index_build(Arena *arena, Arena *scratch, const Graph *graph,
                                    const DomTree *tree) {
  FrontierIndex *index = NEW(arena, FrontierIndex);
  *index = (FrontierIndex){.tree = *tree,
                           .state = NEW_ZEROED(arena, uint8_t, graph->node_count),
                           .queue = NEW_ARRAY(arena, Node, tree->preorder.count),
                           .result = NEW_ARRAY(arena, Node, tree->preorder.count),
                           .rejected = NEW_ARRAY(arena, Node, tree->preorder.count)};
  index->lists = list_short_frontiers(arena, scratch, graph, tree);
  if (!index->lists.starts)
    index_join_edges(index, arena, find_join_edges(arena, scratch, graph, tree));
  return index;
}

// Recurses once for each bit of the number of edges, at most.
static void take_under(FrontierIndex *index, size_t slot, uint32_t position) {
  uint32_t *lowest = index->lowest;
  if (lowest[slot] > position) return;
  if (slot >= index->joins.count) {
    uint32_t edge = (uint32_t)(slot - index->joins.count);
    index->targets[index->taken_count] = index->joins.edges[edge].target;
    index->taken[index->taken_count++] = edge;
    lowest[slot] = NONE;
    return;
  }
  take_under(index, 2 * slot, position);
  take_under(index, 2 * slot + 1, position);
  lowest[slot] = MIN(lowest[2 * slot], lowest[2 * slot + 1]);
}

// The node's frontier, less perhaps some members that this query has met.
static inline NodeSpan take_frontier(FrontierIndex *index, Node node) {
  if (index->lists.starts) return node_list(index->lists, node);
  const JoinEdges *joins = &index->joins;
  uint32_t first = index->taken_count;
  uint32_t position = index->tree.position[node];
  size_t left = (size_t)joins->count + joins->first[position];
  size_t right = (size_t)joins->count + joins->first[position + index->tree.subtree_size[node]];
  for (; left < right; left /= 2, right /= 2) {
    if (left & 1) take_under(index, left++, position);
    if (right & 1) take_under(index, --right, position);
  }
  return (NodeSpan){index->targets + first, index->taken_count - first};
}

static void put_back(FrontierIndex *index, uint32_t id) {
  JoinEdge edge = index->joins.edges[id];
  for (size_t slot = (size_t)index->joins.count + id; slot && index->lowest[slot] > edge.floor;
       slot /= 2)
    index->lowest[slot] = edge.floor;
}

NodeSpan iterated_frontier(FrontierIndex *index, NodeSpan nodes, NodeFilter *wanted, void *user) {
  uint8_t *state = index->state;
  uint32_t queued = 0, found = 0, rejected = 0;
  FOR_EACH(const Node, node, nodes) {
    if (state[*node] || !dominator_tree_has(&index->tree, *node)) continue;
    state[*node] = QUEUED;
    index->queue[queued++] = *node;
  }
  for (uint32_t next = 0; next < queued; next++) {
    NodeSpan frontier = take_frontier(index, index->queue[next]);
    FOR_EACH(const Node, target, frontier) {
      uint8_t before = state[*target];
      if (before & FOUND) continue;
      state[*target] |= FOUND;
      if (wanted && !wanted(user, *target)) {
        index->rejected[rejected++] = *target;
        continue;
      }
      index->result[found++] = *target;
      if (!before) index->queue[queued++] = *target;
    }
  }
  while (queued) state[index->queue[--queued]] = 0;
  while (rejected) state[index->rejected[--rejected]] = 0;
  while (index->taken_count) put_back(index, index->taken[--index->taken_count]);
  return (NodeSpan){index->result, found};
}
