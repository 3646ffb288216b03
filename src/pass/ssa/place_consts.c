// Chooses, for each constant, the set of blocks that covers its uses at the least estimated cost.
// The candidates form a small tree: the blocks with uses, and their common dominators.
#include "pass/ssa/place_consts.h"
#include "pass/edit/slack.h"
#include "pass/pipeline.h"
#include "support/bitset.h"

typedef struct {
  InstId user;
  uint32_t operand : 31;
  uint32_t is_optional : 1; // a phi's, which from-ssa can also serve on the edge
  BlockId block;            // in which the value must exist
  uint32_t next;            // of the same constant, in preorder of the dominator tree
} Use;

// A node of that tree, which is built and priced bottom-up on a stack.
typedef struct {
  BlockId block;
  float cost_below;    // of covering its children separately
  uint32_t first_home; // the homes from here on are theirs
  uint32_t first_use;
  bool has_use;
  bool is_certain; // a use follows whenever the block runs
} Candidate;

// A chosen block. It serves the uses from `first_use` up to those of the next home.
typedef struct {
  BlockId block;
  uint32_t first_use;
  bool is_bet; // no use need follow, and nothing has paid for that yet
} Home;

typedef struct {
  PassRun *run;
  Function *fn;
  bool for_phis;
  const BitWord *constants;
  VEC(Use) uses;
  uint32_t *first_use; // for each of the constants
  DomAncestry ancestry;
  const float *frequency;
  BlockId *coldest; // for each block, the dominator that runs least often; null until needed
  BlockId *surest;  // the same among those that the block is sure to follow
  Slack *slack;     // null if a constant may go anywhere
  VEC(Candidate) stack;
  VEC(Home) homes;
} Placer;

InstId constant_assignment(Function *fn, ValueId dest, ValueId constant) {
  bool is_unset = value_is_undefined(fn, constant);
  return inst_new(fn, is_unset ? OP_UNDEF : OP_CONST, dest, &constant, !is_unset);
}

ValueId filler_value(Function *fn, TypeId type) {
  bool has_zero = type == TYPE_I64 || type == TYPE_BOOL || type == TYPE_F64 || type == TYPE_CHAR;
  return has_zero ? value_constant(fn, type, 0) : value_missing(fn, type);
}

// The values for which needs_variable can hold. Looking here spares a walk the table of values.
static BitWord *find_constants(Arena *arena, const Function *fn) {
  BitWord *constants = bitset_new(arena, fn->values.count);
  FOR_CONSTANTS(id, fn)
    if (value_is_constant(fn, id) || value_at(fn, id)->kind == VALUE_UNSET)
      bitset_add(constants, id);
  return constants;
}

static ValueId assign_before(Function *fn, InstId before, ValueId constant) {
  Value model = *value_at(fn, constant);
  ValueId variable = value_new_variable(fn, model.type, model.name);
  InstId id = constant_assignment(fn, variable, constant);
  inst_at(fn, id)->origin = inst_at(fn, before)->origin;
  inst_insert_before(fn, before, id);
  return variable;
}

static inline void note_use(Placer *placer, BlockId block, InstId user, uint32_t operand) {
  const Inst *inst = inst_at(placer->fn, user);
  ValueId value = inst_arg(inst, operand);
  if (!bitset_has(placer->constants, value) || inst->op == OP_CONST) return;
  bool is_optional = inst->op == OP_PHI && !placer->for_phis;
  if (is_optional && value_is_undefined(placer->fn, value)) return;
  vec_push(placer->run->scratch, &placer->uses,
           (Use){user, operand, is_optional, block, placer->first_use[value]});
  placer->first_use[value] = placer->uses.count - 1;
}

// In the order of the table: asking along each edge would miss the cache for every far jump.
static BitWord *find_blocks_with_phi_uses(const Placer *placer) {
  const Function *fn = placer->fn;
  BitWord *blocks = bitset_new(placer->run->scratch, fn->blocks.count);
  FOR_EACH(Inst, inst, fn->insts)
    for (uint32_t i = 0; inst->op == OP_PHI && i < inst->arg_count; i++)
      if (bitset_has(placer->constants, inst_arg(inst, i)))
        bitset_add(blocks, block_pred(fn, inst->block, i));
  return blocks;
}

// Backwards, as each use goes to the front of its list, and a block's phis need not be passed.
static void collect_uses(Placer *placer, NodeSpan preorder) {
  const Function *fn = placer->fn;
  const BitWord *with_phi_uses = find_blocks_with_phi_uses(placer);
  while (preorder.count) {
    BlockId block = preorder.at[--preorder.count];
    if (bitset_has(with_phi_uses, block))
      FOR_EACH(Edge, edge, block_at(fn, block)->succs)
        FOR_PHIS(id, fn, edge->block) note_use(placer, block, id, edge->index);
    FOR_INSTS_REVERSE(id, fn, block) {
      if (is_phi(fn, id)) break;
      for (uint32_t i = inst_at(fn, id)->arg_count; i--;) note_use(placer, block, id, i);
    }
  }
}

// Guesses are rough, so code moves up only for a clear gain.
static bool is_clearly_less(float a, float b) { return a < b * 0.9F; }

static void find_surest(Placer *placer, const DomTree *tree) {
  const float *frequency = placer->frequency;
  placer->surest = NEW_ARRAY(placer->run->scratch, BlockId, placer->fn->blocks.count);
  FOR_EACH(const Node, block, tree->preorder) {
    BlockId above = slack_sure_dominator(placer->slack, *block);
    above = above != NONE ? placer->surest[above] : *block;
    placer->surest[*block] = is_clearly_less(frequency[above], frequency[*block]) ? above : *block;
  }
}

static void survey_blocks(Placer *placer, const DomTree *tree) {
  Arena *scratch = placer->run->scratch;
  placer->ancestry = dominator_ancestry(scratch, tree, placer->fn->blocks.count);
  const float *frequency = placer->frequency =
      analyses_frequencies(placer->run->analyses)->of_block;
  placer->coldest = NEW_ARRAY(scratch, BlockId, placer->fn->blocks.count);
  // Without a loop, a bet can lose no more than it may win.
  if (analyses_loops(placer->run->analyses)->count) placer->slack = slack_build(placer->run);
  if (placer->slack) find_surest(placer, tree);
  FOR_EACH(const Node, block, tree->preorder) {
    BlockId above = tree->idom[*block] != NONE ? placer->coldest[tree->idom[*block]] : *block;
    placer->coldest[*block] = is_clearly_less(frequency[above], frequency[*block]) ? above : *block;
  }
}

static void consider_home(const Placer *placer, Home *best, BlockId block, bool is_bet) {
  if (best->block != NONE &&
      !is_clearly_less(placer->frequency[block], placer->frequency[best->block]))
    return;
  if (!is_bet || slack_at(placer->slack, block)) *best = (Home){block, best->first_use, is_bet};
}

// The coldest dominator that can afford the constant. Its block is NONE if there is none.
static Home best_home(const Placer *placer, Candidate candidate, ValueId constant) {
  BlockId block = candidate.block;
  if (!placer->slack) return (Home){placer->coldest[block], candidate.first_use, false};
  const DomTree *tree = &placer->ancestry.tree;
  Home best = {candidate.is_certain ? placer->surest[block] : NONE, candidate.first_use, false};
  BlockId payer = placer->slack->prepaid[constant];
  if (payer != NONE && dominates(tree, payer, block))
    consider_home(placer, &best, placer->surest[payer], false);
  consider_home(placer, &best, placer->coldest[block], true);
  const LoopForest *forest = placer->slack->forest;
  if (forest->innermost[block] != NONE)
    consider_home(placer, &best,
                  placer->surest[tree->idom[forest->loops[forest->innermost[block]].header]], true);
  consider_home(placer, &best, placer->surest[block], true);
  return best;
}

// Prices the top candidate and takes it off the stack. Returns its cost.
static float settle(Placer *placer, ValueId constant) {
  Candidate candidate = vec_pop(&placer->stack);
  Home home = best_home(placer, candidate, constant);
  if (home.block == NONE ||
      (!candidate.has_use && is_clearly_less(candidate.cost_below, placer->frequency[home.block])))
    return candidate.cost_below;
  placer->homes.count = candidate.first_home;
  vec_push(placer->run->scratch, &placer->homes, home);
  return placer->frequency[home.block];
}

static void add_child(Placer *placer, Candidate child, float cost) {
  Candidate *parent = &vec_last(&placer->stack);
  parent->cost_below += cost;
  parent->is_certain |=
      placer->slack && child.is_certain && slack_is_sure(placer->slack, parent->block, child.block);
}

// Settles the candidates that do not dominate `block`, and makes sure that their common dominator
// with it is one.
static void close_branches(Placer *placer, BlockId block, ValueId constant) {
  const DomTree *tree = &placer->ancestry.tree;
  if (!placer->stack.count || dominates(tree, vec_last(&placer->stack).block, block)) return;
  BlockId fork = nearest_common_dominator(&placer->ancestry, vec_last(&placer->stack).block, block);
  while (vec_last(&placer->stack).block != fork) {
    Candidate child = vec_last(&placer->stack);
    float cost = settle(placer, constant);
    if (!placer->stack.count || !dominates(tree, fork, vec_last(&placer->stack).block))
      vec_push(placer->run->scratch, &placer->stack,
               (Candidate){fork, 0, child.first_home, child.first_use, false, false});
    add_child(placer, child, cost);
  }
}

static void choose_homes(Placer *placer, ValueId constant) {
  placer->homes.count = 0;
  for (uint32_t use = placer->first_use[constant]; use != NONE; use = placer->uses.at[use].next) {
    BlockId block = placer->uses.at[use].block;
    if (placer->uses.at[use].is_optional ||
        (placer->stack.count && vec_last(&placer->stack).block == block))
      continue;
    close_branches(placer, block, constant);
    vec_push(placer->run->scratch, &placer->stack,
             (Candidate){block, 0, placer->homes.count, use, true, true});
  }
  while (placer->stack.count) {
    Candidate child = vec_last(&placer->stack);
    float cost = settle(placer, constant);
    if (placer->stack.count) add_child(placer, child, cost);
  }
  FOR_EACH(Home, home, placer->homes)
    if (home->is_bet) slack_spend(placer->slack, home->block, 1);
}

static void serve_uses(Placer *placer, ValueId constant) {
  Function *fn = placer->fn;
  uint32_t next_home = 0;
  ValueId variable = NONE;
  for (uint32_t id = placer->first_use[constant]; id != NONE; id = placer->uses.at[id].next) {
    Use use = placer->uses.at[id];
    BlockId block = use.block;
    const Home *home = next_home < placer->homes.count ? &placer->homes.at[next_home] : NULL;
    bool is_served =
        variable != NONE && dominates(&placer->ancestry.tree, value_block(fn, variable), block);
    if (home &&
        (id == home->first_use || (!is_served && use.is_optional &&
                                   dominates(&placer->ancestry.tree, home->block, block)))) {
      InstId before = home->block == block && !is_phi(fn, use.user)
                          ? use.user
                          : block_at(fn, home->block)->last;
      variable = assign_before(fn, before, constant);
      is_served = true;
      next_home++;
    }
    if (is_served) inst_args(inst_at(fn, use.user))[use.operand] = variable;
  }
}

// Where there is no dominator tree to go by, each use gets its own.
static bool assign_before_each_use(Function *fn, BlockId block, bool for_phis) {
  bool changed = false;
  FOR_INSTS(id, fn, block) {
    if (is_phi(fn, id)) continue;
    for (uint32_t i = 0; i < inst_at(fn, id)->arg_count; i++) {
      ValueId value = inst_arg(inst_at(fn, id), i);
      if (!needs_variable(fn, inst_at(fn, id), value)) continue;
      value = assign_before(fn, id, value);
      inst_args(inst_at(fn, id))[i] = value;
      changed = true;
    }
  }
  for (uint32_t i = 0; for_phis && i < block_at(fn, block)->succs.count; i++) {
    Edge edge = block_at(fn, block)->succs.at[i];
    FOR_PHIS(id, fn, edge.block) {
      ValueId value = inst_arg(inst_at(fn, id), edge.index);
      bool has_spelling = value_is_undefined(fn, value) && !(fn->flags & FUNCTION_SSA);
      if (has_spelling || !needs_variable(fn, inst_at(fn, id), value)) continue;
      value = assign_before(fn, block_at(fn, block)->last, value);
      inst_args(inst_at(fn, id))[edge.index] = value;
      changed = true;
    }
  }
  return changed;
}

bool place_constants(PassRun *run, bool for_phis) {
  Function *fn = run->fn;
  const DomTree *tree = fn->flags & FUNCTION_SSA ? analyses_dominators(run->analyses) : NULL;
  bool changed = false;
  if (!fn->constants.count) return false;
  for (BlockId block = 0; block < fn->blocks.count; block++)
    if ((!tree || !dominator_tree_has(tree, block)) && !block_is_removed(fn, block))
      changed |= assign_before_each_use(fn, block, for_phis);
  if (!tree) return changed;
  ArenaMark mark = arena_mark(run->scratch);
  uint32_t value_count = fn->values.count;
  Placer placer = {.run = run,
                   .fn = fn,
                   .for_phis = for_phis,
                   .constants = find_constants(run->scratch, fn),
                   .first_use = NEW_ARRAY(run->scratch, uint32_t, value_count)};
  size_t words = bitset_words(value_count);
  FOR_BITS(constant, placer.constants, words) placer.first_use[constant] = NONE;
  collect_uses(&placer, tree->preorder);
  if (placer.uses.count) survey_blocks(&placer, tree);
  FOR_BITS(constant, placer.constants, words) {
    if (placer.first_use[constant] == NONE) continue;
    choose_homes(&placer, constant);
    serve_uses(&placer, constant);
  }
  arena_release(run->scratch, mark);
  return changed || fn->values.count != value_count;
}

void pipeline_make_writable(Module *module) {
  if (module->language->literal_operands) return;
  FOR_EACH(Function *, fn, module->functions)
    if ((*fn)->flags & FUNCTION_MODIFIED && has_constant_operand(*fn))
      FOR_BLOCKS(block, *fn) assign_before_each_use(*fn, block, true);
}

static bool lacks_literal_operands(const Module *module) {
  return !module->language->literal_operands;
}

static bool run_place_consts(PassRun *run) { return place_constants(run, true); }

const Pass pass_place_consts = {
    .name = "place-consts",
    .summary = "put each constant in a variable where that costs least",
    .textbook_name = "constant materialisation",
    .llvm_name = "consthoist",
    .description =
        "Passes use constants as operands, but Bril needs a const instruction for each, and that "
        "costs one. Uses of a constant share an instruction, outside loops and inside the branches "
        "that need it, by an estimate of how often each block runs. from-ssa does this too.",
    .preserves_cfg = true,
    .suits = lacks_literal_operands,
    .run_on_function = run_place_consts,
};
