// Versions of one source variable seldom overlap, so they are grouped wholesale, in one sweep
// that leaves out those that do. Only the rest is decided one phi operand at a time.
#include "pass/ssa/coalesce.h"
#include "support/bitset.h"
#include <math.h>

// Edges are ranked by how often they run, in classes a factor of two apart.
enum { HEAT_CLASSES = 48, HEAT_OF_ONE_RUN = 36 };

bool group_is_live_into(Groups *groups, ValueId leader, BlockId block) {
  uint32_t start = groups->ranges.block_start[block];
  return intervals_touch(&groups->ranges.pool, &groups->range[leader], start, start + 1);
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
  if (groups->interval_count[large] < groups->interval_count[small]) SWAP(ValueId, large, small);
  // Joining is paid for by doubling; only failures, which can repeat, need a budget.
  if (groups->interval_count[small] > *budget + 8) return;
  if (intervals_overlap(&ranges->pool, &groups->range[large], &groups->range[small])) {
    *budget -= MIN(*budget, groups->interval_count[small]);
    return;
  }
  intervals_absorb(&ranges->pool, &groups->range[large], groups->range[small]);
  if (claim_to_lead(fn, other) > claim_to_lead(fn, leader)) SWAP(ValueId, leader, other);
  groups->range[leader] = groups->range[large];
  groups->interval_count[leader] += groups->interval_count[other];
  groups->parent[other] = leader;
}

// The pool's intervals in the order of their starts.
static uint32_t *sort_intervals(Arena *scratch, const LiveRanges *ranges) {
  uint32_t *sorted = NEW_ARRAY(scratch, uint32_t, ranges->pool.count);
  ArenaMark mark = arena_mark(scratch);
  uint32_t *next = NEW_ZEROED(scratch, uint32_t, ranges->end + 2);
  FOR_EACH(Interval, interval, ranges->pool) next[interval->from + 1]++;
  for (uint32_t position = 0; position < ranges->end; position++)
    next[position + 1] += next[position];
  for (uint32_t id = 0; id < ranges->pool.count; id++)
    sorted[next[ranges->pool.at[id].from]++] = id;
  arena_release(scratch, mark);
  return sorted;
}

// Joins each phi with its operands of the same name, whether they overlap or not. The oldest
// value leads.
static void join_versions(const Function *fn, Groups *groups, IdVec phis, ValueId first_constant) {
  bool all_edges_reachable = groups->ranges.all_edges_reachable;
  FOR_EACH(InstId, id, phis) {
    const Inst *phi = inst_at(fn, *id);
    const Value *result = value_at(fn, phi->dest);
    const Edge *from = block_at(fn, phi->block)->preds.at;
    FOR_ARGS(arg, phi) {
      const Value *operand = value_at(fn, *arg);
      if (!all_edges_reachable && groups->ranges.block_start[from++->block] == NONE) continue;
      if (operand->name != result->name || operand->kind != VALUE_VARIABLE ||
          operand->type != result->type || *arg >= first_constant)
        continue;
      ValueId a = group_leader(groups, phi->dest), b = group_leader(groups, *arg);
      groups->parent[MAX(a, b)] = MIN(a, b);
    }
  }
}

// The values that overlap another of their group.
static BitWord *find_clashes(Arena *scratch, Groups *groups, const uint32_t *sorted,
                             uint32_t value_count) {
  BitWord *clashing = bitset_new(scratch, value_count);
  const Interval *intervals = groups->ranges.pool.at;
  uint32_t *furthest = groups->range; // for each leader, its interval that reaches furthest so far
  for (uint32_t i = 0; i < groups->ranges.pool.count; i++) {
    const Interval *interval = &intervals[sorted[i]];
    uint32_t *before = &furthest[group_leader(groups, interval->owner)];
    if (*before != NONE && intervals[*before].to > interval->from) {
      bitset_add(clashing, intervals[*before].owner);
      bitset_add(clashing, interval->owner);
    }
    if (*before == NONE || intervals[*before].to < interval->to) *before = sorted[i];
  }
  return clashing;
}

static void group_versions(PassRun *run, Groups *groups, IdVec phis, const uint32_t *sorted,
                           ValueId first_constant) {
  const Function *fn = run->fn;
  uint32_t value_count = fn->values.count;
  join_versions(fn, groups, phis, first_constant);
  const BitWord *clashing = find_clashes(run->scratch, groups, sorted, value_count);
  // Those that clash leave, and the oldest that stays becomes the leader.
  ValueId *heir = memset(groups->range, 0xff, value_count * sizeof *heir);
  for (ValueId id = 0; id < value_count; id++)
    groups->parent[id] = groups->parent[groups->parent[id]];
  for (ValueId id = 0; id < value_count; id++) {
    ValueId *leader = &heir[groups->parent[id]];
    if (*leader == NONE && !bitset_has(clashing, id)) *leader = id;
    groups->parent[id] = bitset_has(clashing, id) ? id : *leader;
  }
}

static void make_sets(Arena *arena, Groups *groups, const uint32_t *sorted, uint32_t value_count) {
  memset(groups->range, 0xff, value_count * sizeof *groups->range);
  groups->interval_count = NEW_ZEROED(arena, uint32_t, value_count);
  for (uint32_t i = 0; i < groups->ranges.pool.count; i++) {
    ValueId leader = groups->parent[groups->ranges.pool.at[sorted[i]].owner];
    intervals_insert(&groups->ranges.pool, &groups->range[leader], sorted[i]);
    groups->interval_count[leader]++;
  }
}

// Hottest first. A constant that is left out needs no copy, only to be written again, so it comes
// last. Copies on an edge of a branch also need a block, and so perhaps a jump.
static uint32_t rank_of(PassRun *run, const Frequencies *frequencies, Edge from, bool is_constant) {
  uint32_t ways = block_at(run->fn, from.block)->succs.count;
  int rank = HEAT_OF_ONE_RUN - ilogbf(edge_frequency(frequencies, from.block, from.index, ways)) -
             (ways > 1);
  return MAX(0, MIN(rank, HEAT_CLASSES - 1)) + is_constant * HEAT_CLASSES;
}

static IdVec find_unsettled(Arena *arena, const Function *fn, const Groups *groups, IdVec phis) {
  IdVec unsettled = {0};
  FOR_EACH(InstId, id, phis) {
    const Inst *phi = inst_at(fn, *id);
    bool differs = false;
    FOR_ARGS(arg, phi) differs |= groups->parent[*arg] != groups->parent[phi->dest];
    if (differs) vec_push(arena, &unsettled, *id);
  }
  return unsettled;
}

static void join_the_rest(PassRun *run, Groups *groups, ValueId first_constant) {
  const Function *fn = run->fn;
  const Frequencies *frequencies = analyses_frequencies(run->analyses);
  ArenaMark mark = arena_mark(run->scratch);
  VEC(Arc) flows = {0}; // from an operand to a result
  VEC(Arc) ranks = {0};
  FOR_EACH(InstId, id, groups->unsettled) {
    const Inst *phi = inst_at(fn, *id);
    for (uint32_t i = 0; i < phi->arg_count; i++) {
      ValueId operand = inst_arg(phi, i);
      if (groups->parent[operand] == groups->parent[phi->dest] || !value_is_local(fn, operand))
        continue;
      Edge from = block_at(fn, phi->block)->preds.at[i];
      if (groups->ranges.block_start[from.block] == NONE) continue;
      vec_push(run->scratch, &ranks,
               (Arc){rank_of(run, frequencies, from, operand >= first_constant), flows.count});
      vec_push(run->scratch, &flows, (Arc){operand, phi->dest});
    }
  }
  size_t budget = 1024 + 8 * (size_t)groups->ranges.pool.count;
  const Node *order =
      node_lists_from_arcs(run->scratch, 2 * HEAT_CLASSES, ranks.at, ranks.count).items;
  for (uint32_t i = 0; i < flows.count; i++)
    try_to_join(fn, groups, flows.at[order[i]].to, flows.at[order[i]].from, &budget);
  arena_release(run->scratch, mark);
}

Groups coalesce_phis(PassRun *run, IdVec phis, ValueId first_constant) {
  uint32_t value_count = run->fn->values.count;
  LiveRanges ranges = live_ranges_build(run->scratch, run->analyses, phis);
  Groups groups = {ranges,
                   NEW_ARRAY(run->scratch, ValueId, value_count),
                   NEW_IDS(run->scratch, value_count),
                   NULL,
                   {0}};
  for (ValueId id = 0; id < value_count; id++) groups.parent[id] = id;
  const uint32_t *sorted = sort_intervals(run->scratch, &ranges);
  group_versions(run, &groups, phis, sorted, first_constant);
  groups.unsettled = find_unsettled(run->scratch, run->fn, &groups, phis);
  if (!groups.unsettled.count) return groups;
  make_sets(run->scratch, &groups, sorted, value_count);
  join_the_rest(run, &groups, first_constant);
  return groups;
}
