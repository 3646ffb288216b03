// Unrolls a loop twice, tests and all, where that lets its iterations take turns with two
// variables.
#include "analysis/induction.h"
#include "pass/edit/duplicate.h"
#include "support/bitset.h"

enum { LARGEST_LOOP = 32 };

// Whether some phi's next value is made while its current one is still needed, so that the two
// cannot share a variable.
static bool needs_copies(const Function *fn, const SimpleLoop *loop, ValueId *next_of,
                         BitWord *made) {
  bool found = false;
  FOR_PHIS(id, fn, loop->header) {
    const Inst *phi = inst_at(fn, id);
    ValueId next = inst_arg(phi, loop->back_index);
    if (next != phi->dest && !is_invariant(fn, loop, next)) next_of[phi->dest] = next;
  }
  FOR_EACH(const Node, block, loop_members(loop->forest, loop->id))
    FOR_INSTS(id, fn, *block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->op != OP_PHI)
        FOR_ARGS(arg, inst) found |= next_of[*arg] != NONE && bitset_has(made, next_of[*arg]);
      if (inst->dest != NONE) bitset_add(made, inst->dest);
    }
  FOR_PHIS(id, fn, loop->header) next_of[inst_at(fn, id)->dest] = NONE;
  return found;
}

static bool run_alternate(PassRun *run) {
  Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  ValueId *next_of = NEW_IDS(run->scratch, fn->values.count);
  BitWord *made = bitset_new(run->scratch, fn->values.count);
  Duplicator duplicator = duplicator_make(run);
  VEC(SimpleLoop) chosen = {0};
  for (LoopId id = 0; id < forest->count; id++) {
    SimpleLoop loop;
    if (!loop_is_innermost(forest, id) || !simple_loop_find(fn, forest, id, &loop)) continue;
    size_t size = loop_copy_cost(fn, forest, id);
    if (size > LARGEST_LOOP || !needs_copies(fn, &loop, next_of, made) ||
        !duplicator_afford(&duplicator, size))
      continue;
    REMARK(run, block_at(fn, loop.header)->last,
           "doubled %B: two iterations need no copy between them", loop.header);
    vec_push(run->scratch, &chosen, loop);
  }
  FOR_EACH(SimpleLoop, loop, chosen)
    duplicate_region(&duplicator, loop_members(forest, loop->id),
                     block_at(fn, loop->header)->preds.at[loop->back_index], false, loop->latch);
  return duplicator_finish(&duplicator);
}

const Pass pass_alternate = {
    .name = "alternate",
    .summary = "double a loop that would copy variables in each iteration",
    .textbook_name = "unrolling to remove copies",
    .description =
        "A loop that still needs a variable's old value after it has made the new one "
        "must copy it in each iteration. With its body written twice, the iterations use two "
        "variables in turn instead.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .run_on_function = run_alternate,
};
