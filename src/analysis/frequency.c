#include "analysis/frequency.h"

#define ROUNDS 8.0F
// Keeps deep nests finite and long chains of branches above zero.
#define HIGHEST 1e24F
#define LOWEST 1e-12F
enum { MOST_LOOPS_LEFT = 8 };

static bool leaves_loop(const LoopForest *forest, BlockId from, BlockId to) {
  return forest->innermost[from] != NONE && !loop_contains(forest, forest->innermost[from], to);
}

static float edge_weight(const Function *fn, const LoopForest *forest, BlockId from, BlockId to) {
  if (block_terminator(fn, to)->op == OP_UNREACHABLE) return 1.0F / 1024;
  return leaves_loop(forest, from, to) ? 1 : ROUNDS - 1;
}

float edge_probability(const Function *fn, const LoopForest *forest, BlockId block,
                       uint32_t index) {
  uint32_t count = block_at(fn, block)->succs.count;
  if (count != 2) return 1.0F / (float)count;
  if (block_terminator(fn, block)->op == OP_INVOKE) return index ? 1.0F / 1024 : 1;
  float taken = edge_weight(fn, forest, block, block_succ(fn, block, index));
  return taken / (taken + edge_weight(fn, forest, block, block_succ(fn, block, !index)));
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

static uint32_t *count_exits(Arena *arena, const Function *fn, const LoopForest *forest) {
  uint32_t *exits = NEW_ZEROED(arena, uint32_t, forest->count);
  FOR_EACH(const Node, block, forest->members)
    FOR_EACH(Edge, edge, block_at(fn, *block)->succs) {
      LoopId left = loop_left(forest, *block, edge->block);
      if (left != NONE) exits[left]++;
    }
  return exits;
}

// Frequency flows along forward edges. What enters a loop is shared equally among its exits, so
// that the code after a loop runs as often as the code before it.
float *estimate_frequencies(Arena *arena, Analyses *analyses) {
  const Function *fn = analyses->fn;
  const LoopForest *forest = analyses_loops(analyses);
  float *frequency = NEW_ZEROED(arena, float, fn->blocks.count);
  ArenaMark mark = arena_mark(arena);
  const uint32_t *exits = count_exits(arena, fn, forest);
  frequency[fn->entry] = 1;
  FOR_EACH(const Node, block, forest->members) {
    float here = frequency[*block] * (is_loop_header(forest, *block) ? ROUNDS : 1);
    frequency[*block] = here = MAX(LOWEST, MIN(here, HIGHEST));
    for (uint32_t i = 0; i < block_at(fn, *block)->succs.count; i++) {
      BlockId to = block_succ(fn, *block, i);
      if (is_loop_header(forest, to) && loop_contains(forest, forest->innermost[to], *block))
        continue;
      LoopId left = loop_left(forest, *block, to);
      frequency[to] += left == NONE
                           ? here * edge_probability(fn, forest, *block, i)
                           : frequency[forest->loops[left].header] / ROUNDS / (float)exits[left];
    }
  }
  arena_release(arena, mark);
  return frequency;
}
