// Giving the edge into a loop its own copy of the header leaves the old header at the bottom.
#include "pass/edit/duplicate.h"
#include "pass/edit/preheader.h"

enum { LARGEST_HEADER = 16 };

typedef struct {
  BlockId preheader, header;
  InstId hinting_latch; // or NONE
} Plan;

static bool exits_from(const Function *fn, const LoopForest *forest, LoopId loop, BlockId block) {
  FOR_EACH(Edge, edge, block_at(fn, block)->succs)
    if (!loop_contains(forest, loop, edge->block)) return true;
  return false;
}

static bool tests_at_top(const Function *fn, const LoopForest *forest, LoopId loop) {
  BlockId header = forest->loops[loop].header;
  if (block_terminator(fn, header)->op != OP_BRANCH || !exits_from(fn, forest, loop, header))
    return false;
  FOR_EACH(Edge, edge, block_at(fn, header)->preds) {
    bool is_branch = block_terminator(fn, edge->block)->op == OP_BRANCH;
    if (is_branch && loop_contains(forest, loop, edge->block) &&
        exits_from(fn, forest, loop, edge->block))
      return false;
  }
  return true;
}

// The records that say which source variables the header's phis hold are repeated where the new
// header will have its own.
static void repeat_debug_values(Function *fn, const LoopForest *forest, BlockId header) {
  LoopId loop = forest->innermost[header];
  BlockId body = block_succ(fn, header, !loop_contains(forest, loop, block_succ(fn, header, 0)));
  if (block_at(fn, body)->preds.count != 1) return;
  InstId top = block_first_after_phis(fn, body);
  for (InstId id = block_first_after_phis(fn, header); inst_at(fn, id)->op == OP_DEBUG_VALUE;
       id = inst_at(fn, id)->next)
    inst_insert_before(fn, top, inst_copy(fn, inst_at(fn, id)));
}

// What the source says of the loop goes to the branch that now closes it.
static void rotate(Duplicator *duplicator, const Plan *plan) {
  Function *fn = duplicator->run->fn;
  duplicate_for_edge(duplicator, (Edge){plan->preheader, 0});
  if (plan->hinting_latch == NONE) return;
  Inst *old = inst_at(fn, plan->hinting_latch), *closer = block_terminator(fn, plan->header);
  if (old->op != OP_JUMP) return; // its branch weights would be wrong there
  closer->syntax = old->syntax;
  closer->flags &= ~(FLAG_MOVED | FLAG_REDIRECTED);
  old->flags |= FLAG_MOVED;
}

static bool run_rotate_loops(PassRun *run) {
  Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  // All are chosen first: the forest does not know the copies.
  VEC(Plan) plans = {0};
  Duplicator duplicator = duplicator_make(run);
  for (LoopId loop = 0; loop < forest->count; loop++) {
    BlockId preheader = loop_preheader(fn, forest, loop), header = forest->loops[loop].header;
    if (preheader == NONE || !tests_at_top(fn, forest, loop)) continue;
    size_t cost = copy_cost(fn, header);
    if (cost > (fn->flags & FUNCTION_MIN_SIZE ? 0 : LARGEST_HEADER) ||
        !duplicator_afford(&duplicator, cost)) {
      REMARK(run, block_at(fn, header)->last,
             "did not rotate %B: its test is too large to copy, or must not be copied", header);
      continue;
    }
    REMARK(run, block_at(fn, header)->last, "rotated %B: it now tests at the bottom", header);
    vec_push(run->scratch, &plans, (Plan){preheader, header, loop_hinting_latch(fn, forest, loop)});
  }
  FOR_EACH(Plan, plan, plans) repeat_debug_values(fn, forest, plan->header);
  FOR_EACH(Plan, plan, plans) rotate(&duplicator, plan);
  return duplicator_finish(&duplicator);
}

const Pass pass_rotate_loops = {
    .name = "rotate-loops",
    .summary = "turn while loops into guarded do-while loops",
    .textbook_name = "loop inversion",
    .llvm_name = "loop-rotate",
    .description =
        "Copies a loop's test to its entry, so that the loop itself tests at the bottom. "
        "That saves a jump in each iteration, and what is hoisted afterwards runs only if "
        "the loop does.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .needs_loops = true,
    .run_on_function = run_rotate_loops,
};
