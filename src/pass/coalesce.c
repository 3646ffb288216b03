#include "pass/coalesce.h"
#include "analysis/frequency.h"
#include <math.h>

// Edges are taken hottest first, in classes a factor of two apart.
enum { HEAT_CLASSES = 48, HEAT_OF_ONE_RUN = 36 };

ValueId group_leader(Groups *groups, ValueId value) {
  ValueId *parent = groups->parent;
  while (parent[value] != value) value = parent[value] = parent[parent[value]];
  return value;
}

bool group_is_live_into(Groups *groups, ValueId leader, BlockId block) {
  uint32_t start = groups->ranges.block_start[block];
  return intervals_touch(&groups->ranges.pool, &groups->ranges.range[leader], start, start + 1);
}

// A parameter must lead. Otherwise a variable that the source reassigned has the likeliest name.
static unsigned claim_to_lead(const Function *fn, ValueId value) {
  if (value_at(fn, value)->kind == VALUE_PARAMETER) return 2;
  return (value_at(fn, value)->flags & VALUE_REASSIGNED) != 0;
}

static void try_to_join(const Function *fn, Groups *groups, ValueId result, ValueId operand,
                        size_t *budget) {
  ValueId leader = group_leader(groups, result), other = group_leader(groups, operand);
  if (leader == other || value_at(fn, leader)->type != value_at(fn, other)->type) return;
  LiveRanges *ranges = &groups->ranges;
  ValueId large = leader, small = other;
  if (ranges->interval_count[large] < ranges->interval_count[small]) SWAP(ValueId, large, small);
  // Joining is paid for by doubling; only failures, which can repeat, need a budget.
  if (ranges->interval_count[small] > *budget + 8) return;
  if (intervals_overlap(&ranges->pool, &ranges->range[large], &ranges->range[small])) {
    *budget -= MIN(*budget, ranges->interval_count[small]);
    return;
  }
  intervals_absorb(&ranges->pool, &ranges->range[large], ranges->range[small]);
  if (claim_to_lead(fn, other) > claim_to_lead(fn, leader)) SWAP(ValueId, leader, other);
  ranges->range[leader] = ranges->range[large];
  ranges->interval_count[leader] += ranges->interval_count[other];
  groups->parent[other] = leader;
}

// Each edge into a block with phis, as (source, successor index), in the order to take them.
static Edge *edges_by_heat(PassRun *run, uint32_t *count) {
  const Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  const float *frequency = estimate_frequencies(run->scratch, run->analyses);
  VEC(Edge) edges = {0};
  VEC(Arc) classes = {0};
  FOR_EACH(const Node, block, forest->members) {
    EdgeList succs = block_at(fn, *block)->succs;
    for (uint32_t i = 0; i < succs.count; i++) {
      if (!is_phi(fn, block_at(fn, succs.at[i].block)->first)) continue;
      // Copies on an edge of a branch also need a block, and so perhaps a jump.
      float cost =
          frequency[*block] * edge_probability(fn, forest, *block, i) * (succs.count > 1 ? 2 : 1);
      int rank = HEAT_OF_ONE_RUN - ilogbf(cost);
      vec_push(run->scratch, &classes, (Arc){MAX(0, MIN(rank, HEAT_CLASSES - 1)), edges.count});
      vec_push(run->scratch, &edges, (Edge){*block, i});
    }
  }
  NodeLists sorted = node_lists_from_arcs(run->scratch, HEAT_CLASSES, classes.at, classes.count);
  Edge *ordered = NEW_ARRAY(run->scratch, Edge, edges.count);
  for (uint32_t i = 0; i < edges.count; i++) ordered[i] = edges.at[sorted.items[i]];
  *count = edges.count;
  return ordered;
}

Groups coalesce_phis(PassRun *run) {
  const Function *fn = run->fn;
  Groups groups = {live_ranges_build(run->scratch, run->analyses),
                   NEW_ARRAY(run->scratch, ValueId, fn->values.count)};
  for (ValueId id = 0; id < fn->values.count; id++) groups.parent[id] = id;
  ArenaMark mark = arena_mark(run->scratch);
  size_t budget = 1024 + 8 * (size_t)groups.ranges.pool.count;
  uint32_t edge_count;
  const Edge *edges = edges_by_heat(run, &edge_count);
  for (uint32_t i = 0; i < edge_count; i++) {
    FOR_PHIS(id, fn, block_succ(fn, edges[i].block, edges[i].index)) {
      ValueId operand = phi_operand_on(fn, id, edges[i]);
      if (value_is_local(fn, operand))
        try_to_join(fn, &groups, inst_at(fn, id)->dest, operand, &budget);
    }
  }
  arena_release(run->scratch, mark);
  return groups;
}
