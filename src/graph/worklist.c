#include "graph/worklist.h"
#include "graph/loops.h"

Worklist worklist_make(Arena *arena, Arena *scratch, const Graph *graph) {
  LoopForest forest = loops_build(arena, scratch, graph);
  uint32_t count = forest.members.count;
  uint32_t *position = NEW_IDS(arena, graph->node_count);
  uint32_t *region_end = NEW_ARRAY(arena, uint32_t, count);
  for (uint32_t i = 0, end = 0; i < count; i++) {
    Node node = forest.members.at[i];
    LoopId loop = forest.innermost[node];
    if (i == end) end += loop == NONE ? 1 : forest.loops[loop].member_count;
    position[node] = i;
    region_end[i] = end;
  }
  Worklist list = {graph->succs, forest.members, position, region_end, .behind = NONE};
  // Each level has a word to spare, for a search that starts just past the end.
  for (size_t bits = count; !list.level_count || bits > 1; bits = bitset_words(bits))
    list.levels[list.level_count++] = bitset_new(arena, bits + 64);
  return list;
}

// The first waiting position from `index` on, or NONE.
static inline uint32_t first_waiting(const Worklist *list, uint32_t index) {
  uint32_t level = 0;
  BitWord word;
  while (!(word = list->levels[level][index / 64] >> (index % 64))) {
    if (++level == list->level_count) return NONE;
    index = index / 64 + 1;
  }
  index += (uint32_t)__builtin_ctzll(word);
  while (level--) index = index * 64 + (uint32_t)__builtin_ctzll(list->levels[level][index]);
  return index;
}

Node worklist_take(Worklist *list) {
  uint32_t next = first_waiting(list, list->cursor);
  if (list->behind != NONE && next >= list->region_end[list->behind]) {
    next = list->behind;
    list->behind = NONE;
  }
  list->cursor = next + 1; // back to 0 when there is none
  if (next == NONE) return NONE;
  for (uint32_t level = 0, index = next; level < list->level_count; level++, index /= 64) {
    bitset_remove(list->levels[level], index);
    if (list->levels[level][index / 64]) break;
  }
  return list->order.at[next];
}
