// Liveness, reaching definitions, available expressions and very busy expressions. Each takes time
// and space in proportion to the function and its answer, and is right on speculation.
//
//   Variables variables = variables_classify(arena, scratch, fn, true);
//   Flow live = flow_analyse(arena, scratch, FLOW_LIVE, &variables, cfg);
//   FOR_FACTS(fact, &live, flow_out(&live, block)) mark(fact->variable);
#ifndef ANALYSIS_FLOW_H
#define ANALYSIS_FLOW_H

#include "analysis/flow_graph.h"
#include "analysis/variables.h"
#include "graph/gen_kill_trace.h"

typedef enum { FLOW_LIVE, FLOW_REACHING, FLOW_AVAILABLE, FLOW_BUSY, FLOW_KIND_COUNT } FlowKind;

// A member of the sets.
typedef struct {
  ValueId variable; // live and reaching
  union {
    BlockId block;     // reaching: where it is assigned; NONE for a parameter's first value
    InstId expression; // available and busy: one instruction that computes it
  };
} Fact;

typedef struct {
  const Fact *facts; // by item; those that hold at no block's boundary may be left out
  uint32_t fact_count;
  bool backward;
  FlowGraph graph;
  Solution solution;
  GenKillTrace trace; // if it was asked for; its nodes are those of `graph`
} Flow;

// Returns the facts' indices in the order in which they are to be numbered.
typedef const uint32_t *FactOrder(void *user, Arena *scratch, const Fact *facts, uint32_t count);

typedef struct {
  FactOrder *order; // may be null
  void *user;
  size_t most_words;     // as in GenKill
  bool each_instruction; // so that flow_after_segment has the set after every one
  size_t trace_bytes;    // the most that a trace may take; 0 for no trace
} FlowOptions;

// `cfg` is function_graph(fn), which the result borrows.
Flow flow_analyse_with(Arena *arena, Arena *scratch, FlowKind kind, const Variables *variables,
                       const Graph *cfg, FlowOptions options);
static inline Flow flow_analyse(Arena *arena, Arena *scratch, FlowKind kind,
                                const Variables *variables, const Graph *cfg) {
  return flow_analyse_with(arena, scratch, kind, variables, cfg, (FlowOptions){0});
}

// Before a block's phis. Empty for an unreachable block.
static inline ItemSet flow_in(const Flow *flow, BlockId block) {
  return solution_at(&flow->solution, block, flow->backward ? SIDE_OUTPUT : SIDE_INPUT);
}
// A block of a function that speculates has several segments, cut after each `speculate` and
// `commit`. A backward walk must take up the set at the end of each: a failed guard makes
// variables live at its `speculate`, not at the guard.
static inline ItemSet flow_after_segment(const Flow *flow, Node segment) {
  return solution_at(&flow->solution, segment, flow->backward ? SIDE_INPUT : SIDE_OUTPUT);
}
// After a block's terminator. The live set has the operands of its successors' phis.
static inline ItemSet flow_out(const Flow *flow, BlockId block) {
  return flow_after_segment(flow, flow->graph.last_segment[block]);
}

static inline const Fact *flow_next_fact(const Flow *flow, ItemSet *set) {
  uint32_t item = item_set_next(set);
  return item == NONE ? NULL : &flow->facts[item];
}
// Points `fact` at each member of a set.
#define FOR_FACTS(fact, flow, set)                                                                 \
  for (ItemSet fact##_rest = (set), *fact##_once = &fact##_rest; fact##_once; fact##_once = NULL)  \
    for (const Fact *fact; (fact = flow_next_fact(flow, &fact##_rest));)

#endif
