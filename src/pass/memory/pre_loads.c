// A trace that fails shows where a path has no value. It is tried again as if a load stood at the
// cheapest safe point of that path.
#include "analysis/early_loads.h"
#include "pass/edit/bytes.h"
#include "pass/memory/forward_loads.h"

typedef VEC(Edge) EdgeVec;

typedef struct {
  Tracer tracer;
  const Frequencies *frequencies;
  EarlyLoads early;
  EdgeVec crowded;     // the edges that must be split before they can take a load
  bool is_anticipated; // the load at hand follows a join, and is sure to run after that
} Mover;

// Whether control that enters its block is sure to get to it.
static bool is_anticipated(const Tracer *tracer, uint32_t index) {
  enum { MOST_PASSED = 64 };
  const Accesses *accesses = &tracer->accesses;
  uint32_t first = accesses->of_block[tracer->visits.at[0].block].first;
  for (uint32_t i = first; i < index; i++)
    if (i - first == MOST_PASSED || accesses->all.at[i].effects & EFFECTS_BARRIER) return false;
  return true;
}

// The edge from a visit's block to that of the load. Its index is NONE if there are several.
static Edge edge_to_load(const Tracer *tracer, const Visit *visit) {
  EdgeList succs = block_at(tracer->run->fn, visit->block)->succs;
  Edge edge = {visit->block, NONE};
  for (uint32_t i = 0, found = 0; succs.count <= 2 && i < succs.count; i++)
    if (succs.at[i].block == tracer->visits.at[0].block) edge.index = found++ ? NONE : i;
  return edge;
}

// How often a load at the end of the visit's block would run; negative if none may stand there.
static float cost_of_reload(Mover *mover, const Visit *visit) {
  const Tracer *tracer = &mover->tracer;
  Function *fn = tracer->run->fn;
  const Inst *load = inst_at(fn, tracer->subject);
  uint32_t ways = block_at(fn, visit->block)->succs.count;
  if (!visit->parent && mover->is_anticipated) {
    Edge edge = edge_to_load(tracer, visit);
    if (edge.index == NONE || !edge_can_split(fn, edge.block, edge.index)) return -1;
    if (ways == 1) return mover->frequencies->of_block[edge.block];
    // A block on a back edge costs a jump in each iteration, and saves a load only in the first.
    const LoopForest *forest = analyses_loops(tracer->run->analyses);
    BlockId home = tracer->visits.at[0].block;
    LoopId loop = forest->innermost[home];
    if (loop != NONE && forest->loops[loop].header == home &&
        loop_contains(forest, loop, edge.block))
      return -1;
    return edge_frequency(mover->frequencies, edge.block, edge.index, ways);
  }
  bool is_safe = block_terminator(fn, visit->block)->op == OP_JUMP &&
                 can_load_early(&mover->early, visit->block, &visit->place.address, load);
  return is_safe ? mover->frequencies->of_block[visit->block] : -1;
}

// Adds a block on the path to the dead end to those that reload. Returns its cost, or as above.
static float plan_reload(Mover *mover) {
  Tracer *tracer = &mover->tracer;
  float least = -1;
  for (uint32_t i = tracer->dead_end; i && i != NONE; i = tracer->visits.at[i].parent) {
    float cost = cost_of_reload(mover, &tracer->visits.at[i]);
    if (cost < 0 || (least >= 0 && cost > least)) continue;
    least = cost;
    tracer->reloading[tracer->reload_count] = tracer->visits.at[i].block;
  }
  tracer->reload_count += least >= 0;
  return least;
}

static bool find_reloads(Mover *mover, uint32_t index) {
  Tracer *tracer = &mover->tracer;
  BlockId home = tracer->visits.at[0].block;
  mover->is_anticipated =
      block_at(tracer->run->fn, home)->preds.count > 1 && is_anticipated(tracer, index);
  // A second load makes more code, and must save more.
  static const float most_shares[MOST_NEW_LOADS] = {0.95F, 0.7F};
  for (float total = 0; tracer->reload_count < MOST_NEW_LOADS;) {
    float cost = tracer->copied.count ? -1 : plan_reload(mover);
    total += cost;
    if (cost < 0 ||
        total > most_shares[tracer->reload_count - 1] * mover->frequencies->of_block[home])
      return false;
    if (trace_memory(tracer, index, &tracer->accesses.all.at[index].place))
      return !tracer->copied.count && phis_pay(tracer);
  }
  return false;
}

// Whether each new load has a place and an address. Notes the edges that would give it a place.
static bool can_reload(Mover *mover) {
  const Tracer *tracer = &mover->tracer;
  Function *fn = tracer->run->fn;
  bool can = true, gains = false;
  FOR_EACH(const Visit, visit, tracer->visits) {
    gains |= visit->source != NONE && visit->source != SOURCE_NEW_LOAD;
    if (visit->source != SOURCE_NEW_LOAD) continue;
    // The last trace may have come here by another way than the one that chose the block.
    if (visit->twin != NONE || cost_of_reload(mover, visit) < 0 ||
        !can_emit_address(fn, &visit->place.address))
      return false;
    can &= block_at(fn, visit->block)->succs.count == 1;
  }
  if (can || !gains) return can && gains;
  FOR_EACH(const Visit, visit, tracer->visits)
    if (visit->source == SOURCE_NEW_LOAD && block_at(fn, visit->block)->succs.count > 1 &&
        !visit->parent)
      vec_push(tracer->run->scratch, &mover->crowded, edge_to_load(tracer, visit));
  return false;
}

static void reload(const Mover *mover, uint32_t index, Visit *visit) {
  const Tracer *tracer = &mover->tracer;
  Function *fn = tracer->run->fn;
  Emitter at = emitter_at_end(fn, visit->block);
  ValueId pointer = inst_arg(inst_at(fn, tracer->subject), 0);
  BlockId made_in = value_block(fn, pointer);
  bool is_at_hand = places_are_equal(&visit->place, &tracer->accesses.all.at[index].place) &&
                    (made_in == NONE || (made_in != tracer->visits.at[0].block &&
                                         dominates(analyses_dominators(tracer->run->analyses),
                                                   made_in, visit->block)));
  if (!is_at_hand) pointer = emit_address(at, &visit->place.address);
  InstId copy = inst_copy(fn, inst_at(fn, tracer->subject));
  visit->value = value_new_version(fn, inst_at(fn, tracer->subject)->dest);
  inst_set_dest(fn, copy, visit->value);
  inst_args(inst_at(fn, copy))[0] = pointer;
  inst_at(fn, copy)->flags |= !visit->parent && mover->is_anticipated ? FLAG_MERGED : FLAG_MOVED;
  inst_insert_before(fn, at.before, copy);
}

static bool move_load(Mover *mover, uint32_t index) {
  Tracer *tracer = &mover->tracer;
  bool pays = find_reloads(mover, index) && can_reload(mover);
  tracer->reload_count = 0;
  if (!pays) return false;
  REMARK(tracer->run, tracer->subject, "moved %I to the paths on which its value is not yet known",
         tracer->subject);
  FOR_EACH(Visit, visit, tracer->visits)
    if (visit->source == SOURCE_NEW_LOAD) reload(mover, index, visit);
  inst_replace(tracer->run->fn, tracer->subject, build_traced_value(tracer));
  return true;
}

// Looks at the loads of these blocks, or without any at all loads. Returns the edges that would
// let it move more.
static EdgeVec sweep(PassRun *run, const BitWord *blocks, bool *changed) {
  Function *fn = run->fn;
  Mover mover = {tracer_make(run, analyses_loops(run->analyses)->count != 0),
                 analyses_frequencies(run->analyses),
                 {fn, run->analyses, run->scratch, NULL},
                 {0},
                 false};
  Tracer *tracer = &mover.tracer;
  tracer->looks_ahead = true;
  if (blocks) memset(tracer->touched, 0xff, fn->values.count * sizeof *tracer->touched);
  for (uint32_t index = 0; index < tracer->accesses.all.count; index++) {
    if (blocks && !bitset_has(blocks, inst_at(fn, tracer->accesses.all.at[index].inst)->block))
      continue;
    tracer->dead_end = NONE;
    if (forward_access(tracer, index))
      *changed = true;
    else if (tracer->accesses.all.at[index].op == OP_LOAD && tracer->dead_end != NONE &&
             tracer->dead_end)
      *changed |= move_load(&mover, index);
  }
  return mover.crowded;
}

static bool run_pre_loads(PassRun *run) {
  Function *fn = run->fn;
  if (fn->entry == fn->last_block) return false;
  bool changed = false;
  EdgeVec crowded = sweep(run, NULL, &changed);
  if (!crowded.count) return changed;
  BitWord *joins = bitset_new(run->scratch, (size_t)fn->blocks.count + crowded.count);
  FOR_EACH(const Edge, edge, crowded) {
    BlockId join = block_succ(fn, edge->block, edge->index);
    bitset_add(joins, join);
    if (block_at(fn, join)->preds.count > 1) edge_split(fn, edge->block, edge->index, NONE);
  }
  sweep(run, joins, &changed);
  return true;
}

static bool may_add_loads(const Function *fn) {
  return aliases_apply(fn) && !(fn->flags & (FUNCTION_SANITIZED | FUNCTION_HAS_FUNCLETS));
}

const Pass pass_pre_loads = {
    .name = "pre-loads",
    .summary = "load only on the paths where the value is not yet known",
    .textbook_name = "partial redundancy elimination of loads",
    .llvm_name = "gvn",
    .description =
        "Does all that forward-loads does. Where a load's value is known on only some paths, it "
        "also moves the load to the others, if there it runs less often and cannot fault. So a "
        "loop carries `a[i]` over as the next `a[i - 1]`, and reloads a field only after a rare "
        "call.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .suits = has_back_end,
    .applies = may_add_loads,
    .run_on_function = run_pre_loads,
};
