// Giving the edge into a loop its own copy of the header leaves the old header at the bottom.
#include "pass/edit/duplicate.h"
#include "pass/edit/preheader.h"

enum { LARGEST_HEADER = 16 };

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

static bool run_rotate_loops(PassRun *run) {
  Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  // All are chosen first: the forest does not know the copies.
  IdVec preheaders = {0};
  Duplicator duplicator = duplicator_make(run);
  for (LoopId loop = 0; loop < forest->count; loop++) {
    BlockId preheader = loop_preheader(fn, forest, loop), header = forest->loops[loop].header;
    if (preheader == NONE || !tests_at_top(fn, forest, loop)) continue;
    size_t cost = copy_cost(fn, header);
    if (cost > LARGEST_HEADER || !duplicator_afford(&duplicator, cost)) {
      REMARK(run, block_at(fn, header)->last,
             "did not rotate %B: its test is too large to copy, or must not be copied", header);
      continue;
    }
    REMARK(run, block_at(fn, header)->last, "rotated %B: it now tests at the bottom", header);
    vec_push(run->scratch, &preheaders, preheader);
  }
  FOR_EACH(BlockId, preheader, preheaders) duplicate_for_edge(&duplicator, (Edge){*preheader, 0});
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
