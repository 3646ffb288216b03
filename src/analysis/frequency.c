#include "analysis/frequency.h"

#define ITERATIONS 8.0F
#define RARELY (1.0F / 1024)
// Keeps deep nests finite and long chains of branches above zero.
#define HIGHEST 1e24F
#define LOWEST 1e-12F
enum { MOST_LOOPS_LEFT = 8 };

static bool leaves_loop(const LoopForest *forest, BlockId from, BlockId to) {
  return forest->innermost[from] != NONE && !loop_contains(forest, forest->innermost[from], to);
}

static float edge_weight(const Function *fn, const Graph *graph, const LoopForest *forest,
                         BlockId from, BlockId to) {
  if (!graph_succs(graph, to).count && block_terminator(fn, to)->op == OP_UNREACHABLE)
    return RARELY;
  return leaves_loop(forest, from, to) ? 1 : ITERATIONS - 1;
}

static float share_of_first(const Function *fn, const Graph *graph, const LoopForest *forest,
                            BlockId block) {
  NodeSpan succs = graph_succs(graph, block);
  if (succs.count != 2) return 1 / (float)MAX(succs.count, 1);
  if (block_terminator(fn, block)->op == OP_INVOKE) return 1 - RARELY;
  if (block_terminator(fn, block)->op == OP_BRANCH && block_terminator(fn, block)->detail)
    return block_terminator(fn, block)->detail == LIKELY_TRUE ? 1 - RARELY : RARELY;
  float first = edge_weight(fn, graph, forest, block, succs.at[0]);
  return first / (first + edge_weight(fn, graph, forest, block, succs.at[1]));
}

// The outermost loop that an edge leaves, or NONE.
static LoopId loop_left(const LoopForest *forest, BlockId from, BlockId to) {
  if (!leaves_loop(forest, from, to)) return NONE;
  LoopId loop = forest->innermost[from];
  for (unsigned steps = 1; steps < MOST_LOOPS_LEFT; steps++) {
    LoopId parent = forest->loops[loop].parent;
    if (parent == NONE || loop_contains(forest, parent, to)) break;
    loop = parent;
  }
  return loop;
}

static uint32_t *count_exits(Arena *arena, const Graph *graph, const LoopForest *forest) {
  uint32_t *exits = NEW_ZEROED(arena, uint32_t, forest->count);
  FOR_EACH(const Node, block, forest->members)
    FOR_EACH(const Node, to, graph_succs(graph, *block)) {
      LoopId left = loop_left(forest, *block, *to);
      if (left != NONE) exits[left]++;
    }
  return exits;
}

// Frequency flows along forward edges. What enters a loop is shared equally among its exits, so
// that the code after a loop runs as often as the code before it.
Frequencies frequencies_estimate(Arena *arena, const Function *fn, const Graph *graph,
                                 const LoopForest *forest) {
  float *frequency = NEW_ZEROED(arena, float, graph->node_count);
  float *first_share = NEW_ZEROED(arena, float, graph->node_count);
  Frequencies result = {frequency, first_share};
  ArenaMark mark = arena_mark(arena);
  const uint32_t *exits = count_exits(arena, graph, forest);
  frequency[fn->entry] = 1;
  FOR_EACH(const Node, block, forest->members) {
    float here = frequency[*block] * (is_loop_header(forest, *block) ? ITERATIONS : 1);
    frequency[*block] = MAX(LOWEST, MIN(here, HIGHEST));
    first_share[*block] = share_of_first(fn, graph, forest, *block);
    NodeSpan succs = graph_succs(graph, *block);
    for (uint32_t i = 0; i < succs.count; i++) {
      BlockId to = succs.at[i];
      if (is_loop_header(forest, to) && loop_contains(forest, forest->innermost[to], *block))
        continue;
      LoopId left = loop_left(forest, *block, to);
      frequency[to] +=
          left == NONE ? edge_frequency(&result, *block, i, succs.count)
                       : frequency[forest->loops[left].header] / ITERATIONS / (float)exits[left];
    }
  }
  arena_release(arena, mark);
  return result;
}
