// All moves are planned before any is made, since making them splits edges.
#include "analysis/accesses.h"
#include "pass/pass.h"

enum { MOST_EXITS = 2, MOST_LEVELS = 4 };

typedef struct {
  InstId store;
  uint32_t exit_count;
  Edge exits[MOST_EXITS];
} Move;

typedef struct {
  PassRun *run;
  Function *fn;
  const LoopForest *forest;
  Accesses accesses;
  WalkBudget budget;
  VEC(Move) moves;
} Sinker;

static bool has_fixed_address(const Function *fn, const LoopForest *forest, const Inst *store,
                              LoopId loop) {
  return !varies_in(fn, forest, loop, inst_arg(store, 0));
}

static bool is_alone(Sinker *sinker, const MemoryAccess *store, LoopId loop) {
  const Accesses *accesses = &sinker->accesses;
  bool is_private = memory_is_private(family_facts(&accesses->aliases, store->place.family));
  AccessRange range = accesses_of_loop(accesses, sinker->forest, loop);
  for (uint32_t i = range.first; i < range.end; i++) {
    const MemoryAccess *other = &accesses->all.at[i];
    if (!walk_spend(&sinker->budget, 1)) return false;
    if (other == store) continue;
    if (!access_affects(accesses, other, EFFECT_READS | EFFECT_WRITES, &store->place) &&
        (is_private || !(other->effects & EFFECT_MAY_UNWIND)))
      continue;
    REMARK(sinker->run, store->inst, "%I stays in %B: %I may need it there", store->inst,
           sinker->forest->loops[loop].header, other->inst);
    return false;
  }
  return true;
}

// The store must come before each exit. Its operand then still has the value that it last stored.
static bool find_exits(Sinker *sinker, LoopId loop, Move *move) {
  const Function *fn = sinker->fn;
  const DomTree *tree = analyses_dominators(sinker->run->analyses);
  FOR_EACH(const Node, block, loop_members(sinker->forest, loop)) {
    EdgeList succs = block_at(fn, *block)->succs;
    if (!walk_spend(&sinker->budget, succs.count)) return false;
    for (uint32_t i = 0; i < succs.count; i++) {
      if (loop_contains(sinker->forest, loop, succs.at[i].block)) continue;
      if (move->exit_count == MOST_EXITS || !edge_can_split(fn, *block, i) ||
          !dominates(tree, inst_at(fn, move->store)->block, *block))
        return false;
      move->exits[move->exit_count++] = (Edge){*block, i};
    }
  }
  return move->exit_count;
}

static void plan_move(Sinker *sinker, const MemoryAccess *store) {
  const LoopForest *forest = sinker->forest;
  const Inst *inst = inst_at(sinker->fn, store->inst);
  Move best = {0};
  LoopId left = NONE, loop = forest->innermost[inst->block];
  walk_begin(&sinker->budget);
  for (unsigned level = 0; loop != NONE && level < MOST_LEVELS; level++) {
    Move move = {.store = store->inst};
    if (forest->loops[loop].irreducible || !has_fixed_address(sinker->fn, forest, inst, loop) ||
        !is_alone(sinker, store, loop) || !find_exits(sinker, loop, &move))
      break;
    best = move;
    left = loop;
    loop = forest->loops[loop].parent;
  }
  if (left == NONE) return;
  REMARK(sinker->run, store->inst, "sank %I out of %B: nothing there reads it", store->inst,
         forest->loops[left].header);
  vec_push(sinker->run->scratch, &sinker->moves, best);
}

static void make_move(Function *fn, const Move *move) {
  for (const Edge *exit = move->exits; exit != move->exits + move->exit_count; exit++) {
    BlockId after = block_succ(fn, exit->block, exit->index);
    if (block_at(fn, after)->preds.count > 1)
      after = edge_split(fn, exit->block, exit->index, NONE);
    InstId copy = inst_copy(fn, inst_at(fn, move->store));
    inst_at(fn, copy)->flags |= FLAG_MOVED;
    inst_insert_before(fn, block_first_after_phis(fn, after), copy);
  }
  inst_remove(fn, move->store);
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
  if (!may_have_loops(fn)) return false;
  const LoopForest *forest = analyses_loops(run->analyses);
  if (!has_candidate(fn, forest)) return false;
  Sinker sinker = {.run = run,
                   .fn = fn,
                   .forest = forest,
                   .accesses = accesses_build(run->scratch, fn, forest),
                   .budget = walk_budget()};
  FOR_EACH(MemoryAccess, access, sinker.accesses.all)
    if (access->op == OP_STORE) plan_move(&sinker, access);
  FOR_EACH(Move, move, sinker.moves) make_move(fn, move);
  return sinker.moves.count;
}

const Pass pass_sink_stores = {
    .name = "sink-stores",
    .summary = "store once after a loop, not in every iteration",
    .textbook_name = "store sinking",
    .llvm_name = "licm",
    .description =
        "Moves a store to a fixed address out of a loop, onto its exits, if it runs before every "
        "exit and nothing else in the loop may touch that memory or unwind. With hoist-loads, "
        "this keeps a memory cell in a variable for the whole loop.",
    .follows = "hoist-loads",
    .form = FORM_SSA,
    .needs_reachable = true,
    .applies = aliases_apply,
    .run_on_function = run_sink_stores,
};
