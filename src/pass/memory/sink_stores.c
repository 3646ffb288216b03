// All moves are planned before any is made, since making them splits edges.
#include "analysis/accesses.h"
#include "pass/edit/ssa_build.h"
#include "pass/pass.h"

enum { MOST_EXITS = 8, MOST_SHARING = 32 /* one exit block */, MOST_STORES = 8, MOST_LEVELS = 4 };

// The stores of one loop to one place.
typedef struct {
  LoopId loop;
  InstId stores[MOST_STORES];
  uint32_t store_count;
  Edge exits[MOST_EXITS]; // only one of those to a block that the loop alone enters
  uint32_t exit_count;
  bool needs_variable; // for which of several values was stored last
  BlockId preheader;   // to load the old value, if an exit may come before any store; else NONE
} Move;

typedef struct {
  PassRun *run;
  Function *fn;
  const LoopForest *forest;
  Accesses accesses;
  WalkBudget budget;
  BitWord *planned; // by instruction
  BitWord *scoped;  // the families that have lifetime markers
  VEC(Move) moves;
} Sinker;

static bool has_fixed_address(const Function *fn, const LoopForest *forest, const Inst *store,
                              LoopId loop) {
  return !varies_in(fn, forest, loop, inst_arg(store, 0));
}

static bool joins_group(const Sinker *sinker, const MemoryAccess *leader, const MemoryAccess *other,
                        const Move *move) {
  const Function *fn = sinker->fn;
  const Inst *one = inst_at(fn, leader->inst), *store = inst_at(fn, other->inst);
  return other->op == OP_STORE && !counts_instructions(fn->module) &&
         move->store_count < MOST_STORES && !bitset_has(sinker->planned, other->inst) &&
         places_are_equal(&leader->place, &other->place) && one->detail == store->detail &&
         value_at(fn, inst_arg(one, 1))->type == value_at(fn, inst_arg(store, 1))->type;
}

// Gathers the other stores to the place. False if anything else in the loop may need it there.
static bool find_stores(Sinker *sinker, const MemoryAccess *store, const Place *place, Move *move) {
  const Accesses *accesses = &sinker->accesses;
  PointerFacts facts = family_facts(&accesses->aliases, place->family);
  const Inst *origin = value_def(sinker->fn, place->address.base);
  bool outlives_frame = !memory_is_private(facts) && !(origin && origin->op == OP_ALLOCA);
  AccessRange range = accesses_of_loop(accesses, sinker->forest, move->loop);
  for (uint32_t i = range.first; i < range.end; i++) {
    const MemoryAccess *other = &accesses->all.at[i];
    if (!walk_spend(&sinker->budget, 1)) return false;
    if (other == store) continue;
    if (joins_group(sinker, store, other, move)) {
      move->stores[move->store_count++] = other->inst;
      continue;
    }
    // An invoke unwinds along an edge, which is an exit like any other.
    const Inst *inst = inst_at(sinker->fn, other->inst);
    bool leaves =
        (other->effects & EFFECT_MAY_UNWIND && inst->op != OP_INVOKE) || call_may_jump_out(inst);
    if (!(leaves && outlives_frame) &&
        !access_affects(accesses, other, EFFECT_READS | EFFECT_WRITES, place))
      continue;
    REMARK(sinker->run, store->inst, "%I stays in %B: %I may need it there", store->inst,
           sinker->forest->loops[move->loop].header, other->inst);
    return false;
  }
  return true;
}

static bool have_one_type(const Function *fn, const Move *move) {
  for (uint32_t i = 1; i < move->store_count; i++)
    if (!have_same_type_tag(fn, inst_at(fn, move->stores[0]), inst_at(fn, move->stores[i])))
      return false;
  return true;
}

static bool add_exit(Sinker *sinker, Edge edge, Move *move) {
  const Function *fn = sinker->fn;
  BlockId after = block_succ(fn, edge.block, edge.index);
  EdgeList preds = block_at(fn, after)->preds;
  bool is_own = preds.count <= MOST_SHARING;
  for (uint32_t i = 0; is_own && i < preds.count; i++)
    is_own = loop_contains(sinker->forest, move->loop, preds.at[i].block);
  if (is_own && (preds.at[0].block != edge.block || preds.at[0].index != edge.index)) return true;
  bool has_room = is_own ? inst_at(fn, block_first_after_phis(fn, after))->op != OP_CATCHSWITCH
                         : edge_can_split(fn, edge.block, edge.index);
  if (!has_room || move->exit_count == (counts_instructions(fn->module) ? 2 : MOST_EXITS))
    return false;
  move->exits[move->exit_count++] = is_own ? (Edge){after, NONE} : edge;
  return true;
}

// Returns whether there are some, and all can take a store.
static bool find_exits(Sinker *sinker, Move *move, bool *always_stores) {
  const Function *fn = sinker->fn;
  const DomTree *tree = analyses_dominators(sinker->run->analyses);
  FOR_EACH(const Node, block, loop_members(sinker->forest, move->loop)) {
    EdgeList succs = block_at(fn, *block)->succs;
    if (!walk_spend(&sinker->budget, succs.count)) return false;
    for (uint32_t i = 0; i < succs.count; i++) {
      if (loop_contains(sinker->forest, move->loop, succs.at[i].block)) continue;
      if (!add_exit(sinker, (Edge){*block, i}, move)) return false;
      uint32_t store = 0;
      while (store < move->store_count &&
             !dominates(tree, inst_at(fn, move->stores[store])->block, *block))
        store++;
      *always_stores &= store < move->store_count;
    }
  }
  return move->exit_count;
}

// The family whose lifetime it marks, or NONE.
static ValueId marked_family(const Sinker *sinker, const MemoryAccess *access) {
  const Inst *inst = inst_at(sinker->fn, access->inst);
  if (inst_intrinsic(sinker->fn, inst) != INTRINSIC_LIFETIME) return NONE;
  return pointer_family(&sinker->accesses.aliases, inst_arg(inst, inst->arg_count - 1));
}

// The block's last marker for the place's family, or null.
static const Inst *last_marker(const Sinker *sinker, const Place *place, AccessRange range) {
  for (uint32_t i = range.end; i-- > range.first;) {
    const MemoryAccess *access = &sinker->accesses.all.at[i];
    if (marked_family(sinker, access) == place->family) return inst_at(sinker->fn, access->inst);
  }
  return NULL;
}

// Outside its lifetime, a slot may share its bytes with another.
static bool is_alive_after(Sinker *sinker, const Place *place, BlockId block) {
  Function *fn = sinker->fn;
  Arena *scratch = sinker->run->scratch;
  if (!bitset_has(sinker->scoped, place->family)) return true;
  BitWord *seen = bitset_new(scratch, fn->blocks.count);
  IdVec pending = {0};
  for (vec_push(scratch, &pending, block); pending.count;) {
    block = vec_pop(&pending);
    AccessRange range = sinker->accesses.of_block[block];
    EdgeList preds = block_at(fn, block)->preds;
    if (!walk_spend(&sinker->budget, preds.count + range.end - range.first)) return false;
    const Inst *marker = last_marker(sinker, place, range);
    if (marker && marks_lifetime_of(fn, marker, place) && marker_starts_lifetime(fn, marker))
      continue;
    if (marker || !preds.count) return false;
    FOR_EACH(const Edge, edge, preds)
      if (bitset_insert(seen, edge->block)) vec_push(scratch, &pending, edge->block);
  }
  return true;
}

// No other thread can tell if a slot of the function's own gets back the value that it had.
static bool may_always_store(Sinker *sinker, const Place *place, const Move *move) {
  Function *fn = sinker->fn;
  PointerFacts facts = family_facts(&sinker->accesses.aliases, place->family);
  return !counts_instructions(fn->module) && memory_is_private(facts) &&
         address_is_valid(fn, &place->address, place->size, inst_at(fn, move->stores[0])->detail) &&
         is_alive_after(sinker, place, move->preheader);
}

static bool plan_in_loop(Sinker *sinker, const MemoryAccess *store, Move *move) {
  const Function *fn = sinker->fn;
  const LoopForest *forest = sinker->forest;
  if (forest->loops[move->loop].irreducible ||
      !has_fixed_address(fn, forest, inst_at(fn, store->inst), move->loop) ||
      !find_stores(sinker, store, &store->place, move))
    return false;
  // What the first one's tags rule out, the others' may not.
  AccessTags tags = store->place.tags;
  if (move->store_count > 1 && (tags.scopes || tags.outside || !have_one_type(fn, move))) {
    Place untyped = store->place;
    untyped.tags = (AccessTags){0};
    move->store_count = 1;
    if (!find_stores(sinker, store, &untyped, move)) return false;
  }
  bool always_stores = true;
  if (!find_exits(sinker, move, &always_stores)) return false;
  move->needs_variable = move->store_count > 1 || !always_stores;
  move->preheader = always_stores ? NONE : loop_preheader(fn, forest, move->loop);
  return always_stores ||
         (move->preheader != NONE && may_always_store(sinker, &store->place, move));
}

static void plan_move(Sinker *sinker, const MemoryAccess *store) {
  const LoopForest *forest = sinker->forest;
  Move best = {0};
  LoopId loop = forest->innermost[inst_at(sinker->fn, store->inst)->block];
  walk_begin(&sinker->budget);
  for (unsigned level = 0; loop != NONE && level < MOST_LEVELS; level++) {
    Move move = {.loop = loop, .stores = {store->inst}, .store_count = 1};
    if (!plan_in_loop(sinker, store, &move)) break;
    best = move;
    loop = forest->loops[loop].parent;
  }
  for (uint32_t i = 0; i < best.store_count; i++) {
    REMARK(sinker->run, best.stores[i], "sank %I out of %B: nothing there reads it", best.stores[i],
           forest->loops[best.loop].header);
    bitset_add(sinker->planned, best.stores[i]);
  }
  if (best.store_count) vec_push(sinker->run->scratch, &sinker->moves, best);
}

static InstId start_of_exit(Function *fn, Edge exit) {
  BlockId after = exit.index == NONE ? exit.block : block_succ(fn, exit.block, exit.index);
  if (exit.index != NONE && block_at(fn, after)->preds.count > 1)
    after = edge_split(fn, exit.block, exit.index, NONE);
  InstId first = block_first_after_phis(fn, after);
  if (!block_is_pad(fn, after)) return first;
  while (!inst_is(inst_at(fn, first), TRAIT_PAD)) first = inst_at(fn, first)->next;
  return inst_at(fn, first)->next;
}

// Returns the variable that stands for the place in the loop, or NONE.
static ValueId make_move(Function *fn, const Move *move) {
  Inst model = *inst_at(fn, move->stores[0]);
  ValueId pointer = inst_arg(&model, 0), value = inst_arg(&model, 1), variable = NONE;
  model.flags |= have_one_type(fn, move) && move->preheader == NONE ? FLAG_MERGED : FLAG_MOVED;
  if (move->needs_variable)
    value = variable = value_new_variable(fn, value_at(fn, value)->type, NONE);
  if (move->preheader != NONE) {
    InstId load =
        inst_emit(fn, block_at(fn, move->preheader)->last, OP_LOAD, TYPE_VOID, NONE, &pointer, 1);
    inst_set_dest(fn, load, variable);
    inst_at(fn, load)->detail = model.detail;
  }
  for (uint32_t i = 0; i < move->exit_count; i++) {
    InstId copy = inst_copy(fn, &model);
    inst_args(inst_at(fn, copy))[1] = value;
    inst_insert_before(fn, start_of_exit(fn, move->exits[i]), copy);
  }
  for (uint32_t i = 0; i < move->store_count; i++) {
    InstId store = move->stores[i];
    if (variable == NONE) {
      inst_remove(fn, store);
      continue;
    }
    inst_rewrite(fn, store, OP_COPY, ARGS(inst_arg(inst_at(fn, store), 1)));
    inst_set_dest(fn, store, variable);
  }
  return variable;
}

static bool has_candidate(const Function *fn, const LoopForest *forest) {
  FOR_EACH(const Node, block, forest->members) {
    LoopId loop = forest->innermost[*block];
    if (loop == NONE) continue;
    FOR_INSTS(id, fn, *block)
      if (inst_at(fn, id)->op == OP_STORE && has_fixed_address(fn, forest, inst_at(fn, id), loop))
        return true;
  }
  return false;
}

static bool run_sink_stores(PassRun *run) {
  Function *fn = run->fn;
  if (!may_have_loops(fn) || !analyses_find_loop(run->analyses)) return false;
  const LoopForest *forest = analyses_loops(run->analyses);
  if (!has_candidate(fn, forest)) return false;
  Sinker sinker = {.run = run,
                   .fn = fn,
                   .forest = forest,
                   .accesses = accesses_build(run->scratch, fn, forest),
                   .budget = walk_budget(),
                   .planned = bitset_new(run->scratch, fn->insts.count),
                   .scoped = bitset_new(run->scratch, fn->values.count)};
  FOR_EACH(const MemoryAccess, access, sinker.accesses.all) {
    ValueId family = marked_family(&sinker, access);
    if (family != NONE) bitset_add(sinker.scoped, family);
  }
  FOR_EACH(MemoryAccess, access, sinker.accesses.all)
    if (access->op == OP_STORE && !bitset_has(sinker.planned, access->inst))
      plan_move(&sinker, access);
  BitWord *variables = bitset_new(run->scratch, fn->values.count + sinker.moves.count);
  bool has_variables = false;
  FOR_EACH(Move, move, sinker.moves) {
    ValueId variable = make_move(fn, move);
    if (variable != NONE) has_variables |= bitset_insert(variables, variable);
  }
  if (has_variables) ssa_rebuild(run, variables);
  return sinker.moves.count;
}

const Pass pass_sink_stores = {
    .name = "sink-stores",
    .summary = "store once after a loop, not in every iteration",
    .textbook_name = "store sinking",
    .llvm_name = "licm",
    .description =
        "Moves the stores to a fixed address out of a loop, onto its exits, if nothing else in the "
        "loop may touch that memory or unwind past it. One of them must run before every exit, "
        "unless it is a stack slot that no other thread can know. With hoist-loads, this keeps a "
        "memory cell in a variable for the whole loop.",
    .follows = "hoist-loads",
    .form = FORM_SSA,
    .needs_reachable = true,
    .applies = aliases_apply,
    .run_on_function = run_sink_stores,
};
