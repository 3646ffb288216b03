// A variable needs phis in the iterated frontier of its assignments, where it is live. Either
// half can be huge for each of many variables: liveness in a deep loop nest, the frontier in a
// ladder. So a short live range is traced and prunes the frontier; for a long one the frontier is
// cut off at the assignment that dominates all else, and dead phis are left for the caller.
#include "pass/phi_placement.h"
#include "graph/frontiers.h"

// Each variable has a list of these, in reverse preorder of the dominator tree.
typedef struct {
  uint32_t block : 31;
  uint32_t assigns : 1; // else it reads the value that came into the block
  uint32_t next;
} Mention;

typedef struct {
  PassRun *run;
  Function *fn;
  const DomTree *tree;
  const Graph *graph;
  const BitWord *variables;
  BitWord *crossing;
  uint32_t *last_mention;
  VEC(Mention) mentions;
  // About the variable at hand.
  ValueId variable;
  IdVec assigning, live;
  BlockId ceiling;
  ValueId *assigned_in, *live_in; // for each block, the last variable of which this was so
  FrontierIndex *frontiers;
  bool may_be_dead;
} Placer;

static inline void mention(Placer *placer, ValueId variable, BlockId block, bool assigns) {
  if (!bitset_has(placer->variables, variable)) return;
  uint32_t last = placer->last_mention[variable];
  if (last != NONE && placer->mentions.at[last].block == block &&
      placer->mentions.at[last].assigns >= assigns)
    return;
  if (!assigns) bitset_add(placer->crossing, variable);
  placer->last_mention[variable] = placer->mentions.count;
  vec_push(placer->run->scratch, &placer->mentions, (Mention){block, assigns, last});
}

static void collect_mentions(Placer *placer) {
  const Function *fn = placer->fn;
  FOR_EACH(ValueId, param, fn->params) mention(placer, *param, fn->entry, true);
  FOR_EACH(const Node, block, placer->tree->preorder) {
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->op != OP_PHI && !inst_is(inst, TRAIT_DEBUG))
        FOR_ARGS(arg, inst) mention(placer, *arg, *block, false);
      if (inst->dest != NONE) mention(placer, inst->dest, *block, true);
    }
    FOR_EACH(Edge, edge, block_at(fn, *block)->succs)
      FOR_PHIS(id, fn, edge->block)
        mention(placer, inst_arg(inst_at(fn, id), edge->index), *block, false);
  }
}

// Fills `assigning` and `live`. Sets `ceiling` to the block that assigns the variable before all
// other mentions on every path, or NONE.
static void gather(Placer *placer) {
  Arena *scratch = placer->run->scratch;
  placer->assigning.count = placer->live.count = 0;
  Mention first = {0};
  for (uint32_t i = placer->last_mention[placer->variable]; i != NONE; i = first.next) {
    first = placer->mentions.at[i];
    vec_push(scratch, first.assigns ? &placer->assigning : &placer->live, first.block);
    (first.assigns ? placer->assigned_in : placer->live_in)[first.block] = placer->variable;
  }
  BlockId last = placer->mentions.at[placer->last_mention[placer->variable]].block;
  placer->ceiling =
      first.assigns && dominates(placer->tree, first.block, last) ? first.block : NONE;
}

// Extends `live` to every block that the variable is live into, unless there are too many.
static bool trace_liveness(Placer *placer) {
  size_t budget = 256 + 8 * ((size_t)placer->assigning.count + placer->live.count);
  for (uint32_t next = 0; next < placer->live.count; next++) {
    NodeSpan preds = graph_preds(placer->graph, placer->live.at[next]);
    if (preds.count > budget) return false;
    budget -= preds.count;
    FOR_EACH(const Node, pred, preds) {
      if (placer->live_in[*pred] == placer->variable ||
          placer->assigned_in[*pred] == placer->variable)
        continue;
      placer->live_in[*pred] = placer->variable;
      vec_push(placer->run->scratch, &placer->live, *pred);
    }
  }
  return true;
}

static bool is_live_in(void *user, Node block) {
  const Placer *placer = user;
  return placer->live_in[block] == placer->variable;
}

static bool may_be_live_in(void *user, Node block) {
  const Placer *placer = user;
  if (placer->assigned_in[block] == placer->variable) return is_live_in(user, block);
  return placer->ceiling == NONE || dominates(placer->tree, placer->ceiling, block);
}

static void place_for_variable(Placer *placer) {
  PassRun *run = placer->run;
  gather(placer);
  if (placer->assigning.count <= (placer->ceiling != NONE)) return;
  if (!placer->frontiers)
    placer->frontiers = frontier_index_build(run->scratch, run->spare, placer->graph, placer->tree);
  bool traced = trace_liveness(placer);
  placer->may_be_dead |= !traced;
  NodeSpan joins = iterated_frontier(placer->frontiers,
                                     (NodeSpan){placer->assigning.at, placer->assigning.count},
                                     traced ? is_live_in : may_be_live_in, placer);
  FOR_EACH(const Node, join, joins) {
    ValueId version = value_new_version(placer->fn, placer->variable);
    inst_at(placer->fn, phi_new(placer->fn, *join, version, placer->variable))->detail =
        placer->variable;
  }
}

Placement place_phis(PassRun *run, const BitWord *variables) {
  Function *fn = run->fn;
  Arena *scratch = run->scratch;
  uint32_t value_count = fn->values.count;
  Placement placement = {.first_phi = fn->insts.count};
  Placer placer = {.run = run,
                   .fn = fn,
                   .tree = analyses_dominators(run->analyses),
                   .graph = analyses_graph(run->analyses),
                   .variables = variables,
                   .crossing = bitset_new(scratch, value_count)};
  ArenaMark mark = arena_mark(scratch);
  if (fn->entry != fn->last_block) {
    placer.last_mention = NEW_IDS(scratch, value_count);
    placer.assigned_in = NEW_IDS(scratch, fn->blocks.count);
    placer.live_in = NEW_IDS(scratch, fn->blocks.count);
    collect_mentions(&placer);
  }
  // Last first, because each phi goes before those already there.
  for (placer.variable = value_count; placer.variable--;)
    if (bitset_has(placer.crossing, placer.variable)) place_for_variable(&placer);
  arena_release(scratch, mark);
  placement.crossing = placer.crossing;
  placement.may_be_dead = placer.may_be_dead;
  return placement;
}
