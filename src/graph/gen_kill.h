// Dataflow problems on sets of items, where a node's output is what it generates and what comes
// in that it does not kill.
//
// The items are solved 64 at a time, as one word a node, and each word only visits the nodes where
// it is not empty. Time and memory follow the size of the answer, not nodes times items.
#ifndef GRAPH_GEN_KILL_H
#define GRAPH_GEN_KILL_H

#include "graph/graph.h"
#include "support/bitset.h"

typedef enum {
  ON_SOME_PATH, // the meet is union, and the least solution is found
  ON_EVERY_PATH // the meet is intersection, and the greatest solution is found
} Meet;

// Kills go through causes, so that a variable which is assigned in many places, and ends many
// items, takes the sum of the two and not the product.
typedef struct {
  Meet meet;
  uint32_t item_count, cause_count;
  // For each item, the nodes into which it flows from outside the graph. Into an entry flows
  // nothing else. For ON_EVERY_PATH, these must be entries.
  NodeLists given;
  NodeLists generators; // for each item, nodes
  NodeLists causes;     // for each item, what kills it
  NodeLists sites;      // for each cause, the nodes where it strikes, sorted
  // If not null, item `i` of the solution is item order[i] of the lists above.
  const uint32_t *order;
  size_t most_words; // unless 0, the solver gives up on an answer of more ItemWords
} GenKill;

typedef enum { SIDE_INPUT, SIDE_OUTPUT } Side;

// Items 64 * index and up, on both sides of one node.
typedef struct {
  BitWord bits[2];
  uint32_t index;
  Node node;
} ItemWord;

typedef struct {
  const uint32_t *starts; // for each node, and one more; null if the solver gave up
  const ItemWord *words;  // by node, then by index
} Solution;

// Items flow along the graph's edges. Unreachable nodes get nothing, and give nothing.
Solution gen_kill_solve(Arena *arena, Arena *scratch, const Graph *graph, const GenKill *problem);

// A set of items, which item_set_next uses up.
typedef struct {
  const ItemWord *next, *end;
  Side side;
  BitWord rest; // of the word before `next`
} ItemSet;

static inline ItemSet solution_at(const Solution *solution, Node node, Side side) {
  return (ItemSet){solution->words + solution->starts[node],
                   solution->words + solution->starts[node + 1], side, 0};
}

// Removes and returns the lowest item, or NONE.
static inline uint32_t item_set_next(ItemSet *set) {
  while (!set->rest) {
    if (set->next == set->end) return NONE;
    set->rest = set->next++->bits[set->side];
  }
  uint32_t bit = (uint32_t)__builtin_ctzll(set->rest);
  set->rest &= set->rest - 1;
  return set->next[-1].index * 64 + bit;
}

// In logarithmic time, on a set that has not been drawn from.
bool item_set_has(ItemSet set, uint32_t item);

#endif
