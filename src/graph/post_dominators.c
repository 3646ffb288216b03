#include "graph/post_dominators.h"
#include "graph/frontiers.h"
#include "graph/loops.h"
#include "graph/order.h"

// Going backwards through the members, all that follows a node's outermost loop has an end
// already. So a node that still has none is the last of a region that nothing leaves.
static void tie_endless_regions(Arena *arena, Arena *scratch, const Graph *graph, BitWord *ending,
                                IdVec *roots) {
  Arena *forest_arena = scratch, *forest_scratch = arena;
  NodeSpan members = loops_build(forest_arena, forest_scratch, graph).members;
  for (uint32_t i = members.count; i--;) {
    if (bitset_has(ending, members.at[i])) continue;
    vec_push(arena, roots, members.at[i]);
    graph_flood(scratch, graph->preds, (NodeSpan){&members.at[i], 1}, ending);
  }
}

Endings endings_build(Arena *arena, Arena *scratch, const Graph *graph, NodeSpan exits) {
  ArenaMark mark = arena_mark(scratch);
  BitWord *reachable = bitset_new(arena, graph->node_count);
  graph_flood(scratch, graph->succs, graph->entries, reachable);
  IdVec roots = {0};
  vec_reserve(arena, &roots, (size_t)exits.count + 1);
  FOR_EACH(const Node, node, exits)
    if (bitset_has(reachable, *node)) roots.at[roots.count++] = *node;
  uint32_t exit_count = roots.count;

  BitWord *ending = bitset_new(scratch, graph->node_count);
  graph_flood(scratch, graph->preds, (NodeSpan){roots.at, exit_count}, ending);
  BitWord *exiting = bitset_new(arena, graph->node_count), endless = 0;
  for (size_t i = 0; i < bitset_words(graph->node_count); i++) {
    exiting[i] = reachable[i] & ending[i];
    endless |= reachable[i] & ~ending[i];
  }
  if (endless) tie_endless_regions(arena, scratch, graph, ending, &roots);
  arena_release(scratch, mark);
  return (Endings){reachable,
                   exiting,
                   {roots.at + exit_count, roots.count - exit_count},
                   {roots.at, roots.count}};
}

static Graph without_unreachable(Arena *arena, const Graph *graph, const BitWord *reachable) {
  Node first = 0;
  while (first < graph->node_count &&
         (bitset_has(reachable, first) || !graph_succs(graph, first).count))
    first++;
  if (first == graph->node_count) return *graph;
  uint32_t *starts = NEW_ARRAY(arena, uint32_t, (size_t)graph->node_count + 1), count = 0;
  Node *items = NEW_ARRAY(arena, Node, graph->succs.starts[graph->node_count]);
  for (Node node = 0; node < graph->node_count; node++) {
    starts[node] = count;
    if (!bitset_has(reachable, node)) continue;
    NodeSpan succs = graph_succs(graph, node);
    FOR_EACH(const Node, succ, succs) items[count++] = *succ;
  }
  starts[graph->node_count] = count;
  return graph_from_succs(arena, graph->node_count, (NodeLists){starts, items}, graph->entries);
}

Graph graph_from_endings(Arena *arena, const Graph *graph, const Endings *endings) {
  Graph forward = without_unreachable(arena, graph, endings->reachable);
  return graph_reversed(&forward, endings->roots);
}

PostDomTree post_dominators_build(Arena *arena, Arena *scratch, const Graph *graph,
                                  NodeSpan exits) {
  PostDomTree post = {.endings = endings_build(arena, scratch, graph, exits)};
  post.reversed = graph_from_endings(arena, graph, &post.endings);
  post.tree = dominators_build(arena, scratch, &post.reversed);
  return post;
}

NodeLists control_dependence_build(Arena *arena, Arena *scratch, const PostDomTree *post) {
  return frontiers_build(arena, scratch, &post->reversed, &post->tree);
}
