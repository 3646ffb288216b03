// Handles a whole nest when it meets its outermost loop, and takes each instruction straight to
// the outermost preheader that it can reach. One loop at a time would be quadratic in the depth.
#include "analysis/safety.h"
#include "pass/edit/preheader.h"
#include "pass/edit/slack.h"

typedef struct {
  const BitWord *unsafe;
  BlockId *preheader; // of each loop, or NONE
  LoopId *around;     // the loops around the block at hand, by depth
  BitWord *done;      // the loops that were part of an earlier nest
  Slack *slack;       // made when first needed
} Hoister;

static Hoister *make_hoister(PassRun *run, const LoopForest *forest) {
  Hoister *hoister = NEW(run->scratch, Hoister);
  hoister->unsafe = find_unsafe_values(run->scratch, run->fn);
  hoister->preheader = NEW_ARRAY(run->scratch, BlockId, forest->count);
  hoister->around = NEW_ARRAY(run->scratch, LoopId, forest->count + 1);
  hoister->done = bitset_new(run->scratch, forest->count);
  return hoister;
}

// The least depth, from `low` up to `high` + 1, of a loop around that does not contain `block`.
static uint32_t first_depth_without(const Hoister *hoister, const LoopForest *forest, BlockId block,
                                    uint32_t low, uint32_t high) {
  if (!loop_contains(forest, hoister->around[low], block)) return low;
  for (high++; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (loop_contains(forest, hoister->around[middle], block))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// The outermost loop around, no shallower than `depth`, that the instruction can leave; or NONE.
static LoopId loop_to_leave(const Function *fn, const Hoister *hoister, const LoopForest *forest,
                            const Inst *inst, uint32_t depth) {
  enum { MOST_WITHOUT_PREHEADER = 8 };
  uint32_t deepest = loop_depth_of(forest, inst->block);
  FOR_ARGS(arg, inst) {
    BlockId home = value_block(fn, *arg);
    if (home != NONE) depth = first_depth_without(hoister, forest, home, depth, deepest);
    if (depth > deepest) return NONE;
  }
  for (deepest = MIN(deepest, depth + MOST_WITHOUT_PREHEADER); depth <= deepest; depth++)
    if (hoister->preheader[hoister->around[depth]] != NONE) return hoister->around[depth];
  return NONE;
}

static size_t cost_with_constants(const Function *fn, const Inst *inst) {
  size_t cost = 1;
  FOR_ARGS(arg, inst) cost += value_is_constant(fn, *arg);
  return cost;
}

// The outermost loop, from `loop` inwards, whose preheader is sure to be followed by the
// instruction or can afford to run it in vain; or NONE.
static LoopId loop_worth_leaving(PassRun *run, Hoister *hoister, const LoopForest *forest,
                                 const Inst *inst, LoopId loop) {
  enum { MOST_TRIED = 8 };
  if (!slack_applies(run)) return loop;
  if (!hoister->slack) hoister->slack = slack_build(run);
  uint32_t depth = forest->loops[loop].depth, deepest = loop_depth_of(forest, inst->block);
  for (depth = MAX(depth + MOST_TRIED, deepest) - MOST_TRIED; depth <= deepest; depth++) {
    BlockId preheader = hoister->preheader[hoister->around[depth]];
    if (preheader == NONE) continue;
    if (slack_is_sure(hoister->slack, preheader, inst->block))
      slack_move(hoister->slack, inst->block, preheader);
    else if (!slack_afford(hoister->slack, preheader, cost_with_constants(run->fn, inst)))
      continue;
    return hoister->around[depth];
  }
  return NONE;
}

static bool hoist_from_block(PassRun *run, Hoister *hoister, const LoopForest *forest,
                             BlockId block, uint32_t least_depth) {
  Function *fn = run->fn;
  bool changed = false;
  FOR_INSTS(id, fn, block) {
    Inst *inst = inst_at(fn, id);
    bool is_safe = inst_can_speculate(fn, inst, hoister->unsafe);
    if (!is_safe && !(run->observer->remark && inst_is(inst, TRAIT_EXPRESSION))) continue;
    LoopId loop = loop_to_leave(fn, hoister, forest, inst, least_depth);
    if (loop == NONE) continue;
    if (!is_safe) {
      REMARK(run, id, "%I is invariant in %B, but not hoisted: %s", id, forest->loops[loop].header,
             speculation_hazard(fn, inst));
      continue;
    }
    LoopId safe = loop;
    if ((loop = loop_worth_leaving(run, hoister, forest, inst, safe)) == NONE) {
      REMARK(run, id, "%I is invariant in %B, but not hoisted: the loop may never reach it", id,
             forest->loops[safe].header);
      continue;
    }
    REMARK(run, id, "hoisted %I out of %B: its operands do not change there", id,
           forest->loops[loop].header);
    inst->flags |= FLAG_MOVED;
    inst_move_before(fn, block_at(fn, hoister->preheader[loop])->last, id);
    changed = true;
  }
  return changed;
}

static bool run_licm(PassRun *run, LoopId outermost, void **state) {
  const LoopForest *forest = analyses_loops(run->analyses);
  if (!*state) *state = make_hoister(run, forest);
  Hoister *hoister = *state;
  if (bitset_has(hoister->done, outermost)) return false;
  bool changed = false;
  FOR_EACH(const Node, block, loop_members(forest, outermost)) {
    LoopId loop = forest->innermost[*block];
    if (bitset_insert(hoister->done, loop)) {
      hoister->around[forest->loops[loop].depth] = loop;
      hoister->preheader[loop] = loop_preheader(run->fn, forest, loop);
    }
    changed |= hoist_from_block(run, hoister, forest, *block, forest->loops[outermost].depth);
  }
  return changed;
}

const Pass pass_licm = {
    .name = "licm",
    .summary = "hoist loop-invariant computations",
    .textbook_name = "loop-invariant code motion",
    .llvm_name = "licm",
    .description =
        "Gives each loop a preheader, and moves there each computation whose operands are defined "
        "outside the loop, as far out of a nest as it can go. The loop may not run at all, so only "
        "what is safe to run speculatively moves: arithmetic, comparisons, casts, select and "
        "address computations, but no division that may trap and no use of a variable that may "
        "be unset. In the levels for Bril, what the loop may never reach moves only while "
        "running it in vain would cost little.",
    .follows = "dead-blocks",
    .form = FORM_SSA,
    .needs_reachable = true,
    .run_on_loop = run_licm,
};
