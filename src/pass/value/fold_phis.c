#include "pass/value/fold_phis.h"

static bool is_defined_above(PassRun *run, ValueId value, BlockId block) {
  const Inst *def = value_def(run->fn, value);
  if (!def) return !(value_at(run->fn, value)->flags & VALUE_MAY_FAULT);
  return def->block != block && !inst_is(def, TRAIT_TERMINATOR) &&
         dominates(analyses_dominators(run->analyses), def->block, block);
}

ValueId phi_only_value(PassRun *run, InstId id) {
  Function *fn = run->fn;
  const Inst *phi = inst_at(fn, id);
  ValueId only = NONE, undefined = NONE;
  FOR_ARGS(arg, phi) {
    ValueId operand = fn->has_replacements ? *arg = value_resolve(fn, *arg) : *arg;
    if (operand == phi->dest || operand == only) continue;
    if (!value_is_undefined(fn, operand)) {
      if (only != NONE) return NONE;
      only = operand;
    } else if (undefined == NONE || value_at(fn, operand)->kind == VALUE_UNDEF) {
      undefined = operand;
    }
  }
  if (!phi->arg_count) return value_missing(fn, value_at(fn, phi->dest)->type);
  if (only == NONE) return undefined;
  if (value_at(fn, only)->type != value_at(fn, phi->dest)->type) return NONE;
  if (undefined == NONE) return only;
  // A variable may be poison, which is less defined than the undef that it would stand for.
  if (value_at(fn, undefined)->kind == VALUE_UNDEF && value_is_local(fn, only)) return NONE;
  return is_defined_above(run, only, phi->block) ? only : NONE;
}

typedef struct {
  InstId phi;
  uint32_t next;
} Waiter;

// A phi that stays can only be settled by two of its operands becoming one, or one becoming the
// phi itself. So it waits on operands that are phis, and is tried again when one goes.
typedef struct {
  PassRun *run;
  uint32_t *first_waiter;
  VEC(Waiter) waiters;
  IdVec pending;
} Folder;

// Returns whether the phi went.
static bool try_phi(Folder *folder, InstId id) {
  PassRun *run = folder->run;
  Function *fn = run->fn;
  ValueId dest = inst_at(fn, id)->dest, only = phi_only_value(run, id);
  if (only == NONE) {
    // Until one of the first two distinct operands changes, nothing does.
    unsigned watched = 0;
    ValueId previous = NONE;
    FOR_ARGS(arg, inst_at(fn, id)) {
      if (*arg == dest || *arg == previous || value_is_undefined(fn, *arg)) continue;
      previous = *arg;
      const Inst *def = value_def(fn, *arg);
      if (def && def->op == OP_PHI) {
        vec_push(run->scratch, &folder->waiters, (Waiter){id, folder->first_waiter[*arg]});
        folder->first_waiter[*arg] = folder->waiters.count - 1;
      }
      if (++watched == 2) break;
    }
    return false;
  }
  REMARK(run, id, "removed the phi for %V in %B: it has only one value", dest,
         inst_at(fn, id)->block);
  inst_replace(fn, id, only);
  for (uint32_t i = folder->first_waiter[dest]; i != NONE; i = folder->waiters.at[i].next)
    vec_push(run->scratch, &folder->pending, folder->waiters.at[i].phi);
  return true;
}

static bool has_foldable_phi(PassRun *run) {
  for (BlockId block = 0; block < run->fn->blocks.count; block++)
    FOR_PHIS(id, run->fn, block)
      if (phi_only_value(run, id) != NONE) return true;
  return false;
}

static bool run_fold_phis(PassRun *run) {
  Function *fn = run->fn;
  if (!has_foldable_phi(run)) return false;
  Folder folder = {.run = run};
  size_t budget = 64; // operands to look at, so that a huge phi cannot be retried without end
  FOR_BLOCKS(block, fn)
    FOR_PHIS(id, fn, block) {
      vec_push(run->scratch, &folder.pending, id);
      budget += 8 * (size_t)(inst_at(fn, id)->arg_count + 1);
    }
  folder.first_waiter = NEW_IDS(run->scratch, fn->values.count);
  bool changed = false;
  for (uint32_t next = 0; next < folder.pending.count; next++) {
    InstId id = folder.pending.at[next];
    if (!is_phi(fn, id) || inst_at(fn, id)->arg_count > budget) continue;
    budget -= inst_at(fn, id)->arg_count;
    changed |= try_phi(&folder, id);
  }
  return changed;
}

const Pass pass_fold_phis = {
    .name = "fold-phis",
    .summary = "replace a phi that has one value with that value",
    .textbook_name = "trivial phi elimination",
    .llvm_name = "instsimplify",
    .description = "A phi whose operands are all one value, or the phi itself, becomes that value, "
                   "and so on through the phis that used it. Unset and poison operands are ignored "
                   "where the value is defined above the phi.",
    .form = FORM_SSA,
    .preserves_cfg = true,
    .run_on_function = run_fold_phis,
};
