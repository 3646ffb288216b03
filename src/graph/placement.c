#include "graph/placement.h"

// The outermost loop around `inner` that lacks `node`, or NONE. Nodes are asked about in the
// forest's order, so a loop that one has left is left for good, and `shortcut` may skip it.
static LoopId loop_left(const LoopForest *forest, LoopId *shortcut, LoopId inner, Node node) {
  if (inner == NONE || loop_contains(forest, inner, node)) return NONE;
  LoopId outer = shortcut[inner];
  for (LoopId parent;
       (parent = forest->loops[outer].parent) != NONE && !loop_contains(forest, parent, node);)
    outer = shortcut[parent];
  while (inner != outer) {
    LoopId skipped = shortcut[inner];
    shortcut[inner] = outer;
    inner = skipped == outer ? outer : forest->loops[skipped].parent;
  }
  return outer;
}

static bool is_merge(const Graph *graph, const DomTree *tree, Node node) {
  uint32_t forward_edges = 0;
  FOR_EACH(const Node, pred, graph_preds(graph, node))
    if (tree->position[*pred] != NONE && !dominates(tree, node, *pred) && ++forward_edges > 1)
      return true;
  return false;
}

static uint32_t exit_weight(const Graph *graph, const DomTree *tree, Node exit, Node favoured) {
  NodeSpan succs = favoured != NONE ? graph_succs(graph, favoured) : (NodeSpan){0};
  bool is_favoured = succs.count == 2 && (succs.at[0] == exit || succs.at[1] == exit);
  return is_favoured ? UINT32_MAX : tree->subtree_size[exit];
}

Placement placement_build(Arena *arena, Arena *scratch, const Graph *graph, const DomTree *tree,
                          const LoopForest *forest, bool favours_headers) {
  uint32_t count = graph->node_count;
  Placement placement = {NEW_IDS(arena, count), NEW_IDS(arena, forest->count),
                         NEW_IDS(arena, count)};
  ArenaMark mark = arena_mark(scratch);
  LoopId *shortcut = NEW_ARRAY(scratch, LoopId, forest->count), *left = NEW_IDS(scratch, count);
  for (LoopId loop = 0; loop < forest->count; loop++) shortcut[loop] = loop;

  // The largest part of what follows a loop stands after it, which keeps a row of loops flat.
  Node *main_exit = NEW_IDS(scratch, forest->count);
  FOR_EACH(const Node, node, forest->members) {
    if (tree->idom[*node] == NONE) continue;
    LoopId loop = loop_left(forest, shortcut, forest->innermost[tree->idom[*node]], *node);
    left[*node] = loop;
    if (loop == NONE) continue;
    Node favoured = favours_headers ? forest->loops[loop].header : NONE;
    if (main_exit[loop] == NONE || exit_weight(graph, tree, *node, favoured) >=
                                       exit_weight(graph, tree, main_exit[loop], favoured))
      main_exit[loop] = *node;
  }

  FOR_EACH(const Node, node, forest->members) {
    LoopId loop = left[*node];
    if (!(loop != NONE && main_exit[loop] == *node) && !is_merge(graph, tree, *node)) continue;
    Node *head =
        loop != NONE ? &placement.after_loop[loop] : &placement.after_node[tree->idom[*node]];
    placement.next[*node] = *head;
    *head = *node;
  }
  arena_release(scratch, mark);
  return placement;
}
