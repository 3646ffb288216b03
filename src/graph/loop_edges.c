#include "graph/loop_edges.h"
#include "support/bitset.h"

// Lists of nodes for loops, to which the nodes come in rising order.
typedef struct {
  ArcVec arcs;
  Node *latest; // for each loop
} Collector;

typedef struct {
  Arena *scratch;
  const LoopForest *forest;
  bool innermost_only;
  Collector entries, latches, exits;
} Survey;

static bool collect(Survey *survey, Collector *collector, LoopId loop, Node node) {
  if (collector->latest[loop] == node) return false;
  collector->latest[loop] = node;
  vec_push(survey->scratch, &collector->arcs, (Arc){loop, node});
  return true;
}

static void note_exit(Survey *survey, Node from, Node to) {
  const LoopForest *forest = survey->forest;
  LoopId loop = forest->innermost[from];
  while (loop != NONE && !loop_contains(forest, loop, to) &&
         collect(survey, &survey->exits, loop, to) && !survey->innermost_only)
    loop = forest->loops[loop].parent;
}

// Goes outwards from `loop`, and returns the first that the edge does not enter.
static LoopId note_entry(Survey *survey, LoopId loop, Node from, Node to) {
  const LoopForest *forest = survey->forest;
  while (loop != NONE && (from == NONE || !loop_contains(forest, loop, from))) {
    collect(survey, &survey->entries, loop, to);
    loop = survey->innermost_only ? NONE : forest->loops[loop].parent;
  }
  return loop;
}

static NodeLists finish(Arena *arena, const LoopForest *forest, const Collector *collector) {
  return node_lists_from_arcs(arena, forest->count, collector->arcs.at, collector->arcs.count);
}

LoopEdges loop_edges_build(Arena *arena, Arena *scratch, const Graph *graph,
                           const LoopForest *forest, bool innermost_only) {
  ArenaMark mark = arena_mark(scratch);
  Survey survey = {scratch,
                   forest,
                   innermost_only,
                   {.latest = NEW_IDS(scratch, forest->count)},
                   {.latest = NEW_IDS(scratch, forest->count)},
                   {.latest = NEW_IDS(scratch, forest->count)}};
  BitWord *reachable = bitset_new(scratch, graph->node_count);
  BitWord *is_entry = bitset_new(scratch, graph->node_count);
  FOR_EACH(const Node, node, forest->members) bitset_add(reachable, *node);
  FOR_EACH(const Node, node, graph->entries) bitset_add(is_entry, *node);
  for (Node node = 0; node < graph->node_count; node++) {
    LoopId not_entered = forest->innermost[node];
    if (bitset_has(is_entry, node)) not_entered = note_entry(&survey, not_entered, NONE, node);
    NodeSpan preds = graph_preds(graph, node), succs = graph_succs(graph, node);
    FOR_EACH(const Node, pred, preds) {
      if (!bitset_has(reachable, *pred)) continue;
      note_exit(&survey, *pred, node);
      not_entered = note_entry(&survey, not_entered, *pred, node);
    }
    FOR_EACH(const Node, succ, succs)
      if (is_loop_header(forest, *succ) && loop_contains(forest, forest->innermost[*succ], node))
        collect(&survey, &survey.latches, forest->innermost[*succ], node);
  }
  LoopEdges edges = {finish(arena, forest, &survey.entries), finish(arena, forest, &survey.latches),
                     finish(arena, forest, &survey.exits)};
  arena_release(scratch, mark);
  return edges;
}
