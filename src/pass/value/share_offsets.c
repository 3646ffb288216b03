// Every sum, difference and multiple is some core plus a constant, where the core is what it would
// be without its constant terms. Two values with one core differ by a known amount, so the later
// one takes a single addition, whatever it took to compute.
#include "analysis/match.h"
#include "ir/fold.h"
#include "pass/pass.h"

enum { MOST_BASES_SEARCHED = 24 };

typedef struct {
  uint64_t offset;
  ValueId core;   // named after the first value that had it; NONE for a constant
  ValueId older;  // the root before this one with the same core
  bool is_linear; // made by a linear instruction
  bool is_root;   // needed for its own sake: not just by other sums
} Sum;

typedef struct {
  Opcode op;
  ValueId left, right; // cores; or for a multiple, a core and the factor
  ValueId core;
} Recipe;

typedef struct {
  PassRun *run;
  Function *fn;
  const DomTree *tree;
  const LoopForest *forest;
  Sum *sums;       // for each value
  ValueId *latest; // for each core, the last root that has it
  VEC(Recipe) recipes;
  HashIndex index;
  Recipe wanted;
} Sharer;

// Returns whether there is any sum.
static bool find_roots(Sharer *sharer) {
  const Function *fn = sharer->fn;
  for (ValueId id = 0; id < fn->values.count; id++) {
    bool is_constant = value_is_constant(fn, id);
    sharer->sums[id] = (Sum){is_constant ? value_at(fn, id)->bits : 0, is_constant ? NONE : id,
                             NONE, false, false};
  }
  bool any = false;
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->arg_count == 2 && is_linear(inst->op, 2 - value_is_constant(fn, inst_arg(inst, 1))))
        any = sharer->sums[inst->dest].is_linear = true;
      else
        FOR_ARGS(arg, inst) sharer->sums[*arg].is_root = true;
    }
  return any;
}

static bool is_wanted(const void *key, uint32_t id) {
  const Sharer *sharer = key;
  const Recipe *found = &sharer->recipes.at[id], *wanted = &sharer->wanted;
  return found->op == wanted->op && found->left == wanted->left && found->right == wanted->right;
}

static ValueId core_for(Sharer *sharer, Recipe recipe) {
  if (recipe.op == OP_ADD && recipe.left > recipe.right) SWAP(ValueId, recipe.left, recipe.right);
  if (recipe.right == NONE) return recipe.left;
  sharer->wanted = recipe;
  uint64_t hash = hash_mix((uint64_t)recipe.left << 32 | recipe.right, recipe.op);
  uint32_t *entry =
      hash_entry(sharer->run->scratch, &sharer->index, (uint32_t)hash, is_wanted, sharer);
  if (*entry == NONE) {
    *entry = sharer->recipes.count;
    vec_push(sharer->run->scratch, &sharer->recipes, recipe);
  }
  return sharer->recipes.at[*entry].core;
}

static void find_sum(Sharer *sharer, const Inst *inst) {
  Sum a = sharer->sums[inst_arg(inst, 0)], b = sharer->sums[inst_arg(inst, 1)];
  Sum *sum = &sharer->sums[inst->dest];
  ValueId right = inst->op == OP_MUL ? inst_arg(inst, 1) : b.core;
  sum->core = core_for(sharer, (Recipe){inst->op, a.core, right, inst->dest});
  sum->offset = inst->op == OP_MUL   ? a.offset * b.offset
                : inst->op == OP_SUB ? a.offset - b.offset
                                     : a.offset + b.offset;
}

// A value that is carried out of its loop tends to need a copy in each iteration.
static bool is_at_hand(const Sharer *sharer, ValueId value, BlockId block) {
  BlockId home = value_block(sharer->fn, value);
  if (home == NONE) return true;
  LoopId loop = sharer->forest->innermost[home];
  return dominates(sharer->tree, home, block) &&
         (loop == NONE || loop_contains(sharer->forest, loop, block));
}

static uint64_t distance_between(const Sum *a, const Sum *b) {
  return MIN(a->offset - b->offset, b->offset - a->offset);
}

// The nearest root with the same core, since a small constant is likeliest to be there anyway.
static ValueId find_basis(const Sharer *sharer, const Inst *inst) {
  const Sum *sums = sharer->sums, *sum = &sums[inst->dest];
  ValueId best = NONE, basis = sharer->latest[sum->core];
  for (unsigned tried = 0; basis != NONE && tried < MOST_BASES_SEARCHED;
       tried++, basis = sums[basis].older)
    if (is_at_hand(sharer, basis, inst->block) &&
        (best == NONE || distance_between(sum, &sums[basis]) < distance_between(sum, &sums[best])))
      best = basis;
  return best;
}

// Whether it may be all that needs another sum. For an address in a loop, where a new constant
// costs little, it is enough that its index may then sink to where that is needed.
static bool needs_other_sum(const Sharer *sharer, const Inst *inst) {
  bool is_hot_address = inst->op == OP_PTRADD && sharer->forest->innermost[inst->block] != NONE;
  FOR_ARGS(arg, inst)
    if (sharer->sums[*arg].is_linear && (is_hot_address || !sharer->sums[*arg].is_root))
      return true;
  return false;
}

static bool derive_from_basis(Sharer *sharer, InstId id) {
  Function *fn = sharer->fn;
  const Inst *inst = inst_at(fn, id);
  ValueId basis = find_basis(sharer, inst);
  if (basis == NONE) return false;
  uint64_t difference = sharer->sums[inst->dest].offset - sharer->sums[basis].offset;
  if (!difference) {
    REMARK(sharer->run, id, "removed %I: %V already has that value", id, basis);
    inst_replace(fn, id, basis);
    return true;
  }
  if (basis == inst_arg(inst, 0) || !needs_other_sum(sharer, inst)) return false;
  Opcode op = inst->op == OP_PTRADD ? OP_PTRADD : (int64_t)difference < 0 ? OP_SUB : OP_ADD;
  ValueId amount = writable_constant(fn, TYPE_I64, op == OP_SUB ? -difference : difference);
  if (amount == NONE) return false;
  REMARK(sharer->run, id, "%I is %V away from %V, and is now computed from that", id, amount,
         basis);
  inst_rewrite(fn, id, op, ARGS(basis, amount));
  return true;
}

static void note_root(Sharer *sharer, ValueId value) {
  Sum *sum = &sharer->sums[value];
  if (sum->core == NONE || (sum->is_linear && !sum->is_root)) return;
  sum->older = sharer->latest[sum->core];
  sharer->latest[sum->core] = value;
}

static bool run_share_offsets(PassRun *run) {
  Function *fn = run->fn;
  Sharer sharer = {.run = run, .fn = fn, .sums = NEW_ARRAY(run->scratch, Sum, fn->values.count)};
  if (!find_roots(&sharer)) return false;
  sharer.tree = analyses_dominators(run->analyses);
  sharer.forest = analyses_loops(run->analyses);
  sharer.latest = NEW_IDS(run->scratch, fn->values.count);
  FOR_EACH(ValueId, param, fn->params) note_root(&sharer, *param);
  bool changed = false;
  FOR_EACH(const Node, block, sharer.tree->preorder)
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->dest == NONE) continue;
      if (sharer.sums[inst->dest].is_linear) {
        inst_resolve_args(fn, inst_at(fn, id));
        find_sum(&sharer, inst);
        if (sharer.sums[inst->dest].core != NONE) changed |= derive_from_basis(&sharer, id);
      }
      if (inst->block != NONE) note_root(&sharer, inst->dest);
    }
  return changed;
}

const Pass pass_share_offsets = {
    .name = "share-offsets",
    .summary = "compute a sum or address from one that differs by a constant",
    .textbook_name = "straight-line strength reduction",
    .llvm_name = "slsr",
    .description = "Where a[i * n + j] is at hand, the address of a[i * n + j + 1] is one step "
                   "from it, and needs no index of its own. The same holds for any two sums that "
                   "differ only in their constant terms.",
    .follows = "gvn",
    .form = FORM_SSA,
    .needs_reachable = true,
    .preserves_cfg = true,
    .suits = counts_instructions,
    .applies = has_static_types,
    .run_on_function = run_share_offsets,
};
