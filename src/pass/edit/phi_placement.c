// A variable needs phis in the iterated frontier of its assignments, where it is live. Most
// functions can afford dense_phis.c. But either half can be huge for each of many variables:
// liveness in a deep loop nest, the frontier in a ladder or a comb. So a short live range is solved
// as a graph of its own, a long one prunes the frontier, and for one too long to trace the frontier
// is cut off at the assignment that dominates all else, and dead phis are left for the caller.
#include "pass/edit/phi_placement.h"
#include "graph/frontiers.h"
#include "pass/edit/dense_phis.h"

// The last variable that a block was found to assign, and the last found to be live into it.
typedef struct {
  ValueId assigned, live;
} Marks;

enum { SHORT_RANGE = 128 }; // blocks

typedef struct {
  PassRun *run;
  Function *fn;
  const DomTree *tree;
  const Graph *graph;
  NodeLists mentions; // of each crossing variable, in preorder of the dominator tree
  // About the variable at hand.
  ValueId variable;
  IdVec assigning, live;
  BlockId ceiling;
  Marks *marks;                // for each block
  Node *start_node, *end_node; // for each block, in the graph of a short range
  FrontierIndex *frontiers;
  PhiSites phis;  // from a block to a variable
  size_t reserve; // of steps that tracing may still waste
  size_t budget;  // of operands that phis may still have
  bool may_be_dead;
} Placer;

static inline void mention_if_chosen(Mentions *mentions, const BitWord *variables, ValueId variable,
                                     BlockId block, bool assigns) {
  if (bitset_has(variables, variable)) mention(mentions, variable, block, assigns);
}

// In the order of the table: asking along each edge would miss the cache for every far jump.
static BitWord *find_blocks_before_phis(PassRun *run) {
  const Function *fn = run->fn;
  const Graph *graph = analyses_graph(run->analyses);
  BitWord *blocks = bitset_new(run->scratch, fn->blocks.count);
  for (BlockId block = 0; block < fn->blocks.count; block++)
    if (is_phi(fn, block_at(fn, block)->first))
      FOR_EACH(const Node, pred, graph_preds(graph, block)) bitset_add(blocks, *pred);
  return blocks;
}

static void collect_mentions(PassRun *run, const BitWord *variables, const BitWord *concerned,
                             Mentions *mentions) {
  const Function *fn = run->fn;
  const BitWord *before_phis = concerned ? concerned : find_blocks_before_phis(run);
  FOR_EACH(ValueId, param, fn->params)
    mention_if_chosen(mentions, variables, *param, fn->entry, true);
  NodeSpan preorder = analyses_dominators(run->analyses)->preorder;
  FOR_EACH(const Node, block, preorder) {
    if (concerned && !bitset_has(concerned, *block)) continue;
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->op != OP_PHI && !inst_is(inst, TRAIT_DEBUG))
        FOR_ARGS(arg, inst) mention_if_chosen(mentions, variables, *arg, *block, false);
      if (inst->dest != NONE) mention_if_chosen(mentions, variables, inst->dest, *block, true);
    }
    if (!bitset_has(before_phis, *block)) continue;
    FOR_EACH(Edge, edge, block_at(fn, *block)->succs)
      FOR_PHIS(id, fn, edge->block)
        mention_if_chosen(mentions, variables, inst_arg(inst_at(fn, id), edge->index), *block,
                          false);
  }
}

static void keep_crossing(Mentions *mentions) {
  uint32_t kept = 0;
  FOR_EACH(Arc, arc, mentions->found) {
    mentions->found.at[kept] = *arc;
    kept += bitset_has(mentions->crossing, arc->from);
  }
  mentions->found.count = kept;
  arena_discard(mentions->arena, mentions->last, mentions->variable_count * sizeof(Mention));
}

// Fills `assigning` and `live`. Sets `ceiling` to the block that assigns the variable before all
// other mentions on every path, or NONE.
static void gather(Placer *placer) {
  Arena *scratch = placer->run->scratch;
  NodeSpan mentions = node_list(placer->mentions, placer->variable);
  placer->assigning.count = placer->live.count = 0;
  FOR_EACH(const Mention, each, mentions) {
    vec_push(scratch, *each % 2 ? &placer->assigning : &placer->live, *each / 2);
    Marks *marks = &placer->marks[*each / 2];
    *(*each % 2 ? &marks->assigned : &marks->live) = placer->variable;
  }
  Mention first = mentions.at[0], last = mentions.at[mentions.count - 1];
  placer->ceiling = first % 2 && dominates(placer->tree, first / 2, last / 2) ? first / 2 : NONE;
}

// Extends `live` to every block that the variable is live into, unless there are too many. Each
// mention pays for a few steps, and they are traced in turn, so a long range is given up early.
static bool trace_liveness(Placer *placer) {
  size_t drawn = MIN(placer->reserve, 256), reads = placer->live.count;
  size_t budget = 16 + drawn, allowance = 8 + 8 * placer->assigning.count / MAX(reads, 1);
  for (uint32_t read = 0, next = placer->live.count; read < reads || next < placer->live.count;) {
    bool is_next_read = next == placer->live.count;
    if (is_next_read) budget += allowance;
    NodeSpan preds = graph_preds(placer->graph, placer->live.at[is_next_read ? read++ : next++]);
    if (preds.count > budget) {
      placer->reserve -= drawn;
      return false;
    }
    budget -= preds.count;
    FOR_EACH(const Node, pred, preds) {
      Marks *marks = &placer->marks[*pred];
      if (marks->live == placer->variable || marks->assigned == placer->variable) continue;
      marks->live = placer->variable;
      vec_push(placer->run->scratch, &placer->live, *pred);
    }
  }
  return true;
}

static bool is_live_in(void *user, Node block) {
  const Placer *placer = user;
  return placer->marks[block].live == placer->variable;
}

static bool may_be_live_in(void *user, Node block) {
  const Placer *placer = user;
  if (placer->marks[block].assigned == placer->variable) return is_live_in(user, block);
  return placer->ceiling == NONE || dominates(placer->tree, placer->ceiling, block);
}

// The live range, with the ends of the assigning blocks as entries. Two assignments meet at just
// those of its blocks that nothing but the virtual root dominates.
static Graph graph_of_range(Placer *placer, Arena *arena) {
  uint32_t live_count = placer->live.count, count = live_count;
  IdVec entries = {0}, preds = {0};
  vec_reserve(arena, &preds, live_count + 1);
  for (Node node = 0; node < live_count; node++) placer->start_node[placer->live.at[node]] = node;
  FOR_EACH(BlockId, block, placer->assigning) {
    placer->end_node[*block] = count;
    vec_push(arena, &entries, count++);
  }
  if (is_live_in(placer, placer->fn->entry))
    vec_push(arena, &entries, placer->start_node[placer->fn->entry]);
  uint32_t *starts = NEW_ARRAY(arena, uint32_t, count + 1);
  for (Node node = 0; node <= count; node++) {
    starts[node] = preds.count;
    if (node >= live_count) continue;
    FOR_EACH(const Node, pred, graph_preds(placer->graph, placer->live.at[node])) {
      bool assigns = placer->marks[*pred].assigned == placer->variable;
      vec_push(arena, &preds, (assigns ? placer->end_node : placer->start_node)[*pred]);
    }
  }
  NodeLists into = {starts, preds.at};
  return (Graph){
      count, node_lists_inverted(arena, into, count, count), into, {entries.at, entries.count}};
}

static void place_in_short_range(Placer *placer) {
  PassRun *run = placer->run;
  vec_reserve(run->scratch, &placer->phis, (size_t)placer->phis.count + placer->live.count);
  ArenaMark mark = arena_mark(run->spare);
  Graph range = graph_of_range(placer, run->spare);
  const Node *idom = dominators_build(run->spare, run->scratch, &range).idom;
  for (Node node = 0; node < placer->live.count; node++)
    if (idom[node] == NONE && graph_preds(&range, node).count)
      vec_push(run->scratch, &placer->phis, (Arc){placer->live.at[node], placer->variable});
  arena_release(run->spare, mark);
}

static void place_in_frontier(Placer *placer, bool traced) {
  PassRun *run = placer->run;
  if (!placer->frontiers)
    placer->frontiers = frontier_index_build(run->scratch, run->spare, placer->graph, placer->tree);
  placer->may_be_dead |= !traced;
  NodeSpan joins = iterated_frontier(placer->frontiers,
                                     (NodeSpan){placer->assigning.at, placer->assigning.count},
                                     traced ? is_live_in : may_be_live_in, placer);
  FOR_EACH(const Node, join, joins)
    vec_push(run->scratch, &placer->phis, (Arc){*join, placer->variable});
}

static bool afford_phis_from(Placer *placer, uint32_t first) {
  size_t operands = 0;
  for (uint32_t i = first; i < placer->phis.count; i++)
    operands += graph_preds(placer->graph, placer->phis.at[i].from).count;
  bool fits = operands <= placer->budget;
  placer->budget = fits ? placer->budget - operands : 0;
  return fits;
}

// Returns false if the variable costs too much. A traced one is paid for by its own mentions.
static bool place_for_variable(Placer *placer) {
  gather(placer);
  if (placer->assigning.count <= (placer->ceiling != NONE)) return true;
  bool traced = trace_liveness(placer);
  if (!traced && !placer->budget) return false;
  uint32_t first = placer->phis.count;
  if (traced && placer->live.count <= SHORT_RANGE)
    place_in_short_range(placer);
  else
    place_in_frontier(placer, traced);
  return traced || afford_phis_from(placer, first);
}

static void plan_sparsely(PassRun *run, Mentions *mentions, size_t budget, PhiPlan *plan) {
  Function *fn = run->fn;
  Arena *scratch = run->scratch;
  Placer placer = {.run = run,
                   .fn = fn,
                   .tree = analyses_dominators(run->analyses),
                   .graph = analyses_graph(run->analyses),
                   .mentions = node_lists_from_arcs(scratch, mentions->variable_count,
                                                    mentions->found.at, mentions->found.count),
                   .marks = arena_filled(scratch, fn->blocks.count * sizeof(Marks), 0xff),
                   .start_node = NEW_ARRAY(scratch, Node, fn->blocks.count),
                   .end_node = NEW_ARRAY(scratch, Node, fn->blocks.count),
                   .reserve = 4096 + (size_t)fn->insts.count,
                   .budget = budget};
  vec_discard(scratch, &mentions->found);
  FOR_BITS(variable, mentions->crossing, bitset_words(mentions->variable_count)) {
    placer.variable = variable;
    if (place_for_variable(&placer)) continue;
    if (!plan->costly) plan->costly = bitset_new(scratch, mentions->variable_count);
    bitset_add(plan->costly, variable);
  }
  plan->sites = placer.phis;
  plan->may_be_dead = placer.may_be_dead;
}

PhiPlan plan_phis(PassRun *run, Mentions *mentions, size_t budget) {
  PhiPlan plan = {0};
  keep_crossing(mentions);
  if (mentions->found.count && !plan_phis_densely(run, mentions, budget, &plan.sites))
    plan_sparsely(run, mentions, budget, &plan);
  return plan;
}

// Block by block, so that what stands together in the text lies together in memory.
void make_phis(Function *fn, Arena *scratch, PhiSites sites) {
  if (!sites.count) return;
  NodeLists variables = node_lists_from_arcs(scratch, fn->blocks.count, sites.at, sites.count);
  for (BlockId block = 0; block < fn->blocks.count; block++) {
    NodeSpan wanted = node_list(variables, block);
    if (!wanted.count) continue;
    InstId first = block_at(fn, block)->first;
    FOR_EACH(const Node, variable, wanted) {
      ValueId version = value_new_version(fn, *variable);
      InstId id = inst_new(fn, OP_PHI, version, NULL, block_at(fn, block)->preds.count);
      FOR_ARGS(arg, inst_at(fn, id)) *arg = *variable;
      inst_at(fn, id)->detail = *variable;
      inst_insert_before(fn, first, id);
    }
  }
}

Placement place_phis(PassRun *run, const BitWord *variables, const BitWord *concerned,
                     size_t budget) {
  Function *fn = run->fn;
  Arena *scratch = run->scratch;
  uint32_t value_count = fn->values.count;
  BitWord *crossing = bitset_new(scratch, value_count);
  Placement placement = {.first_phi = fn->insts.count, .crossing = crossing};
  if (fn->entry == fn->last_block) return placement;
  ArenaMark mark = arena_mark(scratch);
  Mentions mentions = mentions_make(scratch, value_count, crossing);
  collect_mentions(run, variables, concerned, &mentions);
  PhiPlan plan = plan_phis(run, &mentions, budget);
  placement.may_be_dead = plan.may_be_dead;
  if ((placement.costly = plan.costly)) return placement;
  make_phis(fn, scratch, plan.sites);
  arena_release(scratch, mark);
  return placement;
}
