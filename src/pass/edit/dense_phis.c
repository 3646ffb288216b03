// Liveness flows along a flat list of the edges, and phis along one of the frontiers, so that the
// loops have no branch to mispredict.
#include "pass/edit/dense_phis.h"

enum { WORD_BITS = 64, SPARE_STEPS = 4096, STEPS_PER_INST = 48, FRONTIER_PER_BLOCK = 8 };

// What a block does with the variables at hand.
typedef struct {
  BitWord mentioned[2]; // read on the way in, and assigned
  BitWord phis;
} Masks;

enum { LIVE_IN, ASSIGNED };

typedef struct {
  const Graph *graph;
  const DomTree *tree;
  VEC(Arc) edges;     // mostly before those that lead to them
  VEC(Arc) frontiers; // from a block to a join, mostly after those that lead to them
  Masks *masks;       // for each block
  size_t steps_left, operands_left;
} Solver;

static bool spend(size_t *left, size_t amount) {
  if (amount > *left) return false;
  *left -= amount;
  return true;
}

static void list_edges(Solver *solver, Arena *scratch) {
  const Graph *graph = solver->graph;
  vec_reserve(scratch, &solver->edges, graph->succs.starts[graph->node_count]);
  for (uint32_t i = solver->tree->preorder.count; i--;) {
    Node block = solver->tree->preorder.at[i];
    FOR_EACH(const Node, succ, graph_succs(graph, block))
      solver->edges.at[solver->edges.count++] = (Arc){block, *succ};
  }
}

static bool list_frontiers(Solver *solver, Arena *scratch) {
  const Node *idom = solver->tree->idom;
  uint32_t count = solver->graph->node_count;
  Node *latest_join = NEW_IDS(scratch, count);
  vec_reserve(scratch, &solver->frontiers, 2 * (size_t)count);
  for (uint32_t i = solver->edges.count; i--;) {
    Arc edge = solver->edges.at[i];
    for (Node block = edge.from; block != idom[edge.to] && latest_join[block] != edge.to;
         block = idom[block]) {
      latest_join[block] = edge.to;
      vec_push(scratch, &solver->frontiers, (Arc){block, edge.to});
    }
    if (solver->frontiers.count > SPARE_STEPS + FRONTIER_PER_BLOCK * (size_t)count) return false;
  }
  return true;
}

static bool solve_liveness(Solver *solver) {
  Masks *masks = solver->masks;
  for (BitWord news = 1; news;) {
    if (!spend(&solver->steps_left, solver->edges.count)) return false;
    news = 0;
    FOR_EACH(const Arc, edge, solver->edges) {
      BitWord *from = masks[edge->from].mentioned;
      BitWord more = masks[edge->to].mentioned[LIVE_IN] & ~(from[ASSIGNED] | from[LIVE_IN]);
      from[LIVE_IN] |= more;
      news |= more;
    }
  }
  return true;
}

static bool solve_phis(Solver *solver) {
  Masks *masks = solver->masks;
  for (BitWord news = 1; news;) {
    if (!spend(&solver->steps_left, solver->frontiers.count)) return false;
    news = 0;
    FOR_EACH(const Arc, arc, solver->frontiers) {
      Masks *join = &masks[arc->to];
      BitWord assigned = masks[arc->from].mentioned[ASSIGNED] | masks[arc->from].phis;
      BitWord more = assigned & join->mentioned[LIVE_IN] & ~join->phis;
      join->phis |= more;
      news |= more;
    }
  }
  return true;
}

static bool collect_sites(Solver *solver, Arena *scratch, const uint32_t *variables,
                          PhiSites *sites) {
  for (Node block = 0; block < solver->graph->node_count; block++)
    for (BitWord phis = solver->masks[block].phis; phis; phis &= phis - 1) {
      if (!spend(&solver->operands_left, graph_preds(solver->graph, block).count)) return false;
      vec_push(scratch, sites, (Arc){block, variables[__builtin_ctzll(phis)]});
    }
  return true;
}

// `rank` gives each variable's place among those that cross.
static void mark_mentions(Solver *solver, const Mentions *mentions, const uint32_t *rank,
                          uint32_t word) {
  memset(solver->masks, 0, solver->graph->node_count * sizeof *solver->masks);
  FOR_EACH(const Arc, arc, mentions->found)
    solver->masks[arc->to / 2].mentioned[arc->to % 2] |=
        (BitWord)(rank[arc->from] / WORD_BITS == word) << rank[arc->from] % WORD_BITS;
}

static bool solve(Solver *solver, Arena *scratch, const Mentions *mentions, PhiSites *sites) {
  uint32_t *rank = NEW_ARRAY(scratch, uint32_t, mentions->variable_count);
  IdVec variables = {0};
  FOR_BITS(variable, mentions->crossing, bitset_words(mentions->variable_count)) {
    rank[variable] = variables.count;
    vec_push(scratch, &variables, variable);
  }
  size_t words = bitset_words(variables.count), blocks = solver->graph->node_count;
  if (!spend(&solver->steps_left, words * (mentions->found.count + 2 * blocks))) return false;
  list_edges(solver, scratch);
  if (!list_frontiers(solver, scratch)) return false;
  solver->masks = NEW_ARRAY(scratch, Masks, blocks);
  for (uint32_t word = 0; word < words; word++) {
    mark_mentions(solver, mentions, rank, word);
    if (!solve_liveness(solver) || !solve_phis(solver) ||
        !collect_sites(solver, scratch, variables.at + (size_t)word * WORD_BITS, sites))
      return false;
  }
  return true;
}

bool plan_phis_densely(PassRun *run, const Mentions *mentions, size_t budget, PhiSites *sites) {
  Solver solver = {.graph = analyses_graph(run->analyses),
                   .tree = analyses_dominators(run->analyses),
                   .steps_left = SPARE_STEPS + STEPS_PER_INST * (size_t)run->fn->insts.count,
                   .operands_left = budget};
  ArenaMark mark = arena_mark(run->scratch);
  if (solve(&solver, run->scratch, mentions, sites)) return true;
  arena_release(run->scratch, mark);
  *sites = (PhiSites){0};
  return false;
}
