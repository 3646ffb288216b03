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

// Walks up from each predecessor of each node. Without `items` it counts the members of the
// frontier of `n` in cursors[n]; with them, it writes the members there.
static void walk_frontiers(Arena *scratch, const Graph *graph, const DomTree *tree,
                           uint32_t *cursors, Node *items) {
  enum { MOST_MEMBERS = 1 << 28 };
  Node *latest = NEW_IDS(scratch, graph->node_count);
  size_t total = 0;
  for (Node node = 0; node < graph->node_count; node++) {
    NodeSpan preds = graph_preds(graph, node);
    FOR_EACH(const Node, pred, preds) {
      if (!dominator_tree_has(tree, *pred)) continue;
      for (Node at = *pred; at != tree->idom[node] && latest[at] != node; at = tree->idom[at]) {
        latest[at] = node;
        if (items) items[cursors[at]] = node;
        cursors[at]++;
        total++;
      }
    }
    if (total > MOST_MEMBERS)
      fail(scratch->context, SL_ERROR_LIMIT, "the frontiers have more than %d members in all",
           MOST_MEMBERS);
  }
}

NodeLists frontiers_build(Arena *arena, Arena *scratch, const Graph *graph, const DomTree *tree) {
  ArenaMark mark = arena_mark(scratch);
  uint32_t *starts = NEW_ZEROED(arena, uint32_t, (size_t)graph->node_count + 2);
  walk_frontiers(scratch, graph, tree, starts + 2, NULL);
  sum_list_lengths(starts, graph->node_count + 1);
  Node *items = NEW_ARRAY(arena, Node, starts[graph->node_count + 1]);
  walk_frontiers(scratch, graph, tree, starts + 1, items);
  arena_release(scratch, mark);
  return (NodeLists){starts, items};
}

enum { QUEUED = 1, FOUND = 2 };

struct FrontierIndex {
  DomTree tree;
  JoinEdges joins;
  // A heap-shaped tree of minima: the floor of edge `e` is at joins.count + e. A query takes the
  // edges that it finds out of the tree, so as to meet none twice, and then puts them back.
  uint32_t *lowest;
  uint32_t *taken, taken_count;
  uint8_t *state; // for each node
  Node *queue, *result;
};

FrontierIndex *frontier_index_build(Arena *arena, Arena *scratch, const Graph *graph,
                                    const DomTree *tree) {
  JoinEdges joins = find_join_edges(arena, scratch, graph, tree);
  uint32_t *lowest = NEW_ARRAY(arena, uint32_t, 2 * (size_t)joins.count);
  for (size_t i = 0; i < joins.count; i++) lowest[joins.count + i] = joins.edges[i].floor;
  for (size_t i = joins.count; i-- > 1;) lowest[i] = MIN(lowest[2 * i], lowest[2 * i + 1]);
  FrontierIndex *index = NEW(arena, FrontierIndex);
  *index = (FrontierIndex){.tree = *tree,
                           .joins = joins,
                           .lowest = lowest,
                           .taken = NEW_ARRAY(arena, uint32_t, joins.count),
                           .state = NEW_ZEROED(arena, uint8_t, graph->node_count),
                           .queue = NEW_ARRAY(arena, Node, tree->preorder.count),
                           .result = NEW_ARRAY(arena, Node, tree->preorder.count)};
  return index;
}

// Recurses once for each bit of the number of edges, at most.
static void take_under(FrontierIndex *index, size_t slot, uint32_t position) {
  uint32_t *lowest = index->lowest;
  if (lowest[slot] > position) return;
  if (slot >= index->joins.count) {
    index->taken[index->taken_count++] = (uint32_t)(slot - index->joins.count);
    lowest[slot] = NONE;
    return;
  }
  take_under(index, 2 * slot, position);
  take_under(index, 2 * slot + 1, position);
  lowest[slot] = MIN(lowest[2 * slot], lowest[2 * slot + 1]);
}

static void take_frontier_edges(FrontierIndex *index, Node node) {
  const JoinEdges *joins = &index->joins;
  uint32_t position = index->tree.position[node];
  size_t left = (size_t)joins->count + joins->first[position];
  size_t right = (size_t)joins->count + joins->first[position + index->tree.subtree_size[node]];
  for (; left < right; left /= 2, right /= 2) {
    if (left & 1) take_under(index, left++, position);
    if (right & 1) take_under(index, --right, position);
  }
}

static void put_back(FrontierIndex *index, uint32_t id) {
  JoinEdge edge = index->joins.edges[id];
  index->state[edge.target] = 0;
  for (size_t slot = (size_t)index->joins.count + id; slot && index->lowest[slot] > edge.floor;
       slot /= 2)
    index->lowest[slot] = edge.floor;
}

NodeSpan iterated_frontier(FrontierIndex *index, NodeSpan nodes, NodeFilter *wanted, void *user) {
  uint8_t *state = index->state;
  uint32_t queued = 0, found = 0;
  FOR_EACH(const Node, node, nodes) {
    if (state[*node] || !dominator_tree_has(&index->tree, *node)) continue;
    state[*node] = QUEUED;
    index->queue[queued++] = *node;
  }
  for (uint32_t next = 0, edge = 0; next < queued; next++) {
    for (take_frontier_edges(index, index->queue[next]); edge < index->taken_count; edge++) {
      Node target = index->joins.edges[index->taken[edge]].target;
      uint8_t before = state[target];
      state[target] |= FOUND;
      if ((before & FOUND) || (wanted && !wanted(user, target))) continue;
      index->result[found++] = target;
      if (!before) index->queue[queued++] = target;
    }
  }
  while (queued) state[index->queue[--queued]] = 0;
  while (index->taken_count) put_back(index, index->taken[--index->taken_count]);
  return (NodeSpan){index->result, found};
}
