// Where operands come from. Those of debug instructions keep nothing alive, and are exempt.
#include "graph/dominators.h"
#include "ir/verifier.h"
#include "support/bitset.h"

typedef struct {
  Verifier *verifier;
  const Function *fn;
  DomTree tree;
  BitWord *passed;      // the instructions before the current one, in the order of the text
  uint32_t *ways_in_of; // each block: see ways_in. NONE until asked for
} Dominance;

static bool is_reachable(const Dominance *d, BlockId block) {
  return d->tree.position[block] != NONE;
}

// How many edges can bring control to the block for the first time.
static uint32_t ways_in(Dominance *d, BlockId block) {
  if (!d->ways_in_of) d->ways_in_of = NEW_IDS(d->verifier->arena, d->fn->blocks.count);
  uint32_t *ways = &d->ways_in_of[block];
  if (*ways != NONE) return *ways;
  *ways = 0;
  FOR_EACH(Edge, edge, block_at(d->fn, block)->preds)
    *ways += is_reachable(d, edge->block) && !dominates(&d->tree, block, edge->block);
  return *ways;
}

// Whether each path to the end of `block` has assigned the result of `def`.
static bool reaches_end_of(Dominance *d, const Inst *def, BlockId block) {
  if (!dominates(&d->tree, def->block, block)) return false;
  if (def->op != OP_INVOKE) return true;
  BlockId normal = block_succ(d->fn, def->block, 0);
  return dominates(&d->tree, normal, block) && !dominates(&d->tree, normal, def->block) &&
         ways_in(d, normal) == 1;
}

static bool reaches_use(Dominance *d, InstId def_id, const Inst *user, uint32_t index) {
  const Inst *def = inst_at(d->fn, def_id);
  if (user->op == OP_PHI) {
    Edge edge = block_at(d->fn, user->block)->preds.at[index];
    if (def->op == OP_INVOKE && def->block == edge.block) return edge.index == 0;
    return !is_reachable(d, edge.block) || reaches_end_of(d, def, edge.block);
  }
  if (def->block == user->block) return bitset_has(d->passed, def_id);
  return reaches_end_of(d, def, user->block);
}

static void check_operands(Dominance *d, InstId id) {
  const Inst *inst = inst_at(d->fn, id);
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    ValueId arg = inst_arg(inst, i);
    const Value *value = value_at(d->fn, arg);
    if (value->kind != VALUE_VARIABLE || value->flags & VALUE_SHADOW) continue;
    const Inst *def = value_def(d->fn, arg);
    if (!def || def->block == NONE || def->dest != arg)
      verifier_fault(d->verifier, id, "nothing defines %V", arg);
    else if (is_reachable(d, inst->block) && !reaches_use(d, value->def, inst, i))
      verifier_fault(d->verifier, id, "the definition of %V does not dominate this use", arg);
  }
}

static void check_result(Dominance *d, InstId id) {
  ValueId dest = inst_at(d->fn, id)->dest;
  if (dest == NONE || value_at(d->fn, dest)->flags & VALUE_SHADOW) return;
  if (value_at(d->fn, dest)->kind == VALUE_PARAMETER)
    verifier_fault(d->verifier, id, "the parameter %V is assigned in SSA form", dest);
  else if (value_at(d->fn, dest)->def != id)
    verifier_fault(d->verifier, id, "%V has another definition, in SSA form", dest);
}

static void check_ssa_form(Verifier *verifier) {
  const Function *fn = verifier->fn;
  if (block_at(fn, fn->entry)->preds.count)
    verifier_fault(verifier, block_at(fn, block_pred(fn, fn->entry, 0))->last,
                   "no edge may enter the first block, %B, in SSA form", fn->entry);
  Graph graph = function_graph(verifier->arena, fn);
  Dominance d = {.verifier = verifier,
                 .fn = fn,
                 .tree = dominators_build(verifier->arena, verifier->scratch, &graph),
                 .passed = bitset_new(verifier->arena, fn->insts.count)};
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      if (!inst_is(inst_at(fn, id), TRAIT_DEBUG)) check_operands(&d, id);
      check_result(&d, id);
      bitset_add(d.passed, id);
    }
}

static void check_replacements(Verifier *verifier) {
  const Function *fn = verifier->fn;
  for (InstId id = 0; id < fn->insts.count; id++) {
    const Inst *inst = inst_at(fn, id);
    if (inst->block == NONE || inst_is(inst, TRAIT_DEBUG)) continue;
    FOR_ARGS(arg, inst)
      if (value_at(fn, *arg)->replacement != NONE)
        verifier_fault(verifier, id, "%V is still used after it was replaced", *arg);
  }
}

void verify_definitions(Verifier *verifier) {
  check_replacements(verifier);
  if (verifier->fn->flags & FUNCTION_SSA) check_ssa_form(verifier);
}
