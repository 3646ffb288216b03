// Partial redundancy elimination on SSA form. An expression at a join is translated through the
// phis into each predecessor. Where it is available there, or is cheaper to put there, a phi
// takes its place.
#include "analysis/expressions.h"
#include "analysis/safety.h"
#include "ir/fold.h"
#include "pass/pass.h"

enum { MOST_PREDS = 8, MOST_CANDIDATES = 8, MOST_OPERANDS = INLINE_ARGS };

typedef struct {
  PassRun *run;
  Function *fn;
  const DomTree *tree;
  const float *frequency;
  const BitWord *unsafe;
  uint32_t value_count;
  Expressions table;
} Eliminator;

// The expression as it reads at the end of a predecessor. False if an operand has no value there.
static bool translate(Function *fn, const Inst *inst, uint32_t pred, Inst *translated) {
  *translated = *inst;
  translated->arg_room = 0;
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    ValueId operand = value_resolve(fn, inst_arg(inst, i));
    const Inst *def = value_def(fn, operand);
    if (def && def->block == inst->block) {
      if (def->op != OP_PHI) return false;
      operand = value_resolve(fn, inst_arg(def, pred));
    }
    if (value_is_undefined(fn, operand)) return false;
    translated->inline_args[i] = operand;
  }
  return true;
}

static ValueId available_at(const Eliminator *eliminator, const Inst *model, BlockId block) {
  Function *fn = eliminator->fn;
  ValueId folded = fold_operation(fn, model, inst_args(model));
  if (folded != NONE) return folded;
  InstId id = expressions_find(&eliminator->table, model);
  for (unsigned tried = 0; id != NONE && tried < MOST_CANDIDATES; tried++) {
    const Inst *found = inst_at(fn, id);
    if (found->block != NONE && dominates(eliminator->tree, found->block, block))
      return found->dest;
    id = expressions_earlier(&eliminator->table, id);
  }
  return NONE;
}

static ValueId insert_at_end(Eliminator *eliminator, const Inst *model, BlockId block) {
  Function *fn = eliminator->fn;
  InstId id = inst_copy(fn, model);
  inst_set_dest(fn, id, value_new_version(fn, model->dest));
  inst_at(fn, id)->flags |= FLAG_MOVED;
  inst_insert_before(fn, block_at(fn, block)->last, id);
  expressions_add(&eliminator->table, id);
  return inst_at(fn, id)->dest;
}

// Whether the expression may be computed at the end of the predecessor. Unless that only jumps
// here, it would run on other paths too.
static bool can_insert(const Eliminator *eliminator, const Inst *model, BlockId pred) {
  const Inst *last = block_terminator(eliminator->fn, pred);
  if (last->op != OP_JUMP) return false;
  FOR_ARGS(arg, model)
    if (eliminator->unsafe && *arg >= eliminator->value_count &&
        value_is_local(eliminator->fn, *arg))
      return false;
  return inst_can_speculate(eliminator->fn, model, eliminator->unsafe);
}

static bool eliminate(Eliminator *eliminator, InstId id) {
  Function *fn = eliminator->fn;
  Inst inst = *inst_at(fn, id), missing = {0};
  uint32_t pred_count = block_at(fn, inst.block)->preds.count, missing_at = NONE;
  bool constants_cost = counts_instructions(fn->module);
  ValueId operands[MOST_PREDS];
  float saved = 0;
  for (uint32_t i = 0; i < pred_count; i++) {
    BlockId pred = block_pred(fn, inst.block, i);
    Inst translated;
    if (!translate(fn, &inst, i, &translated)) return false;
    operands[i] = available_at(eliminator, &translated, pred);
    if (operands[i] == inst.dest) return false; // invariant, which is for licm
    if (operands[i] != NONE) {
      // A value that comes round a loop, or from far above, tends to need a copy of its own.
      bool is_near = value_block(fn, operands[i]) != NONE &&
                     !dominates(eliminator->tree, value_block(fn, operands[i]), inst.block);
      if (is_near || !constants_cost) saved += eliminator->frequency[pred];
      continue;
    }
    if (missing_at != NONE || !can_insert(eliminator, &translated, pred) ||
        dominates(eliminator->tree, inst.block, pred))
      return false;
    missing_at = i;
    missing = translated;
  }
  if (saved == 0) return false;
  REMARK(eliminator->run, id, "replaced %I with a phi: it is already known on %s into %B", id,
         missing_at == NONE ? "every edge" : "all edges but one", inst.block);
  if (missing_at != NONE)
    operands[missing_at] =
        insert_at_end(eliminator, &missing, block_pred(fn, inst.block, missing_at));
  ValueId result = value_new_version(fn, inst.dest);
  InstId phi = phi_new(fn, inst.block, result, NONE);
  for (uint32_t i = 0; i < pred_count; i++) {
    inst_args(inst_at(fn, phi))[i] = operands[i];
    if (value_def(fn, operands[i])) merge_promises(value_def(fn, operands[i]), &inst);
  }
  inst_replace(fn, id, result);
  return true;
}

// A compare or an address is left beside its use, where a back end gets it for nothing.
static bool is_candidate(const Function *fn, const Inst *inst) {
  if (!inst_is(inst, TRAIT_EXPRESSION) || inst->arg_count > MOST_OPERANDS || inst->op == OP_FREEZE)
    return false;
  return counts_instructions(fn->module) ||
         !(inst_is(inst, TRAIT_COMPARISON | TRAIT_CAST) || inst->op == OP_GEP);
}

static bool run_pre(PassRun *run) {
  Function *fn = run->fn;
  if (fn->entry == fn->last_block) return false;
  Eliminator eliminator = {.run = run,
                           .fn = fn,
                           .tree = analyses_dominators(run->analyses),
                           .frequency = analyses_frequencies(run->analyses)->of_block,
                           .unsafe = find_unsafe_values(run->scratch, fn),
                           .value_count = fn->values.count,
                           .table = expressions_make(run->scratch, fn)};
  FOR_EACH(const Node, block, eliminator.tree->preorder)
    FOR_INSTS(id, fn, *block)
      if (is_candidate(fn, inst_at(fn, id))) expressions_add(&eliminator.table, id);
  bool changed = false;
  FOR_EACH(const Node, block, eliminator.tree->preorder) {
    uint32_t pred_count = block_at(fn, *block)->preds.count;
    if (pred_count < 2 || pred_count > MOST_PREDS) continue;
    FOR_INSTS(id, fn, *block)
      if (is_candidate(fn, inst_at(fn, id))) changed |= eliminate(&eliminator, id);
  }
  return changed;
}

const Pass pass_pre = {
    .name = "pre",
    .summary = "remove computations that are redundant on some paths",
    .textbook_name = "partial redundancy elimination",
    .llvm_name = "gvn",
    .description =
        "Partial redundancy elimination. An expression at a join that is available at the end of "
        "every predecessor, or of all but one, becomes a phi of those values, and is computed in "
        "the one that lacked it. No path gets longer. It looks through phis, so a value from the "
        "last iteration of a loop is found too.",
    .follows = "gvn",
    .form = FORM_SSA,
    .needs_reachable = true,
    .preserves_cfg = true,
    .run_on_function = run_pre,
};
