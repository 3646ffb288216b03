#include "analysis/safety.h"
#include "graph/graph.h"
#include "pass/pass.h"

static void remove_unused(PassRun *run, InstId id, const char *why) {
  if (inst_at(run->fn, id)->op != OP_PHI) REMARK(run, id, "removed %I: %s", id, why);
  inst_remove(run->fn, id);
}

// For each variable, the instructions that assign it.
static NodeLists assignments_of(Arena *scratch, const Function *fn) {
  VEC(Arc) arcs = {0};
  for (InstId id = 0; id < fn->insts.count; id++)
    if (inst_at(fn, id)->block != NONE && inst_at(fn, id)->dest != NONE)
      vec_push(scratch, &arcs, (Arc){inst_at(fn, id)->dest, id});
  return node_lists_from_arcs(scratch, fn->values.count, arcs.at, arcs.count);
}

static inline void need_operands(const Inst *inst, BitWord *needed, IdVec *pending) {
  FOR_ARGS(arg, inst)
    if (bitset_insert(needed, *arg)) pending->at[pending->count++] = *arg;
}

// Keeps what has an effect, and whatever assigns a variable that something kept reads.
static bool sweep_unneeded(PassRun *run) {
  Function *fn = run->fn;
  bool is_ssa = fn->flags & FUNCTION_SSA, changed = false;
  NodeLists assignments = is_ssa ? (NodeLists){0} : assignments_of(run->scratch, fn);
  BitWord *needed = bitset_new(run->scratch, fn->values.count);
  IdVec pending = {.at = NEW_ARRAY(run->scratch, ValueId, fn->values.count)};
  IdVec candidates = {.at = NEW_ARRAY(run->scratch, InstId, fn->insts.count)};
  for (InstId id = 0; id < fn->insts.count; id++) {
    const Inst *inst = inst_at(fn, id);
    if (inst->block == NONE || inst_is(inst, TRAIT_DEBUG)) continue;
    if (inst_is_removable(fn, inst))
      candidates.at[candidates.count++] = id;
    else
      need_operands(inst, needed, &pending);
  }
  while (pending.count) {
    ValueId value = vec_pop(&pending);
    if (!is_ssa)
      FOR_EACH(const Node, id, node_list(assignments, value))
        need_operands(inst_at(fn, *id), needed, &pending);
    else if (value_def(fn, value))
      need_operands(value_def(fn, value), needed, &pending);
  }
  FOR_EACH(InstId, id, candidates) {
    ValueId dest = inst_at(fn, *id)->dest;
    if (dest != NONE && bitset_has(needed, dest)) continue;
    remove_unused(run, *id, dest != NONE ? "nothing uses its result" : "it has no effect");
    changed = true;
  }
  return changed;
}

static bool run_dce(PassRun *run) { return sweep_unneeded(run); }

const Pass pass_dce = {
    .name = "dce",
    .summary = "remove instructions whose results are not used",
    .description =
        "Removes every instruction without an effect whose result reaches nothing that has one, "
        "even in a cycle, and every assignment that is overwritten before any use. A division "
        "that may stop the program stays. It works in and out of SSA form.",
    .preserves_cfg = true,
    .run_on_function = run_dce,
};
