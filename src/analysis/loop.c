#include "analysis/loop.h"
#include "analysis/safety.h"

BlockId loop_preheader(const Function *fn, const LoopForest *forest, LoopId loop) {
  if (forest->loops[loop].irreducible) return NONE;
  BlockId found = NONE;
  FOR_EACH(Edge, edge, block_at(fn, forest->loops[loop].header)->preds) {
    if (loop_contains(forest, loop, edge->block)) continue;
    if (found != NONE || block_terminator(fn, edge->block)->op != OP_JUMP) return NONE;
    found = edge->block;
  }
  return found;
}

static bool says_anything(LoopHints hints) {
  return hints.must_progress || hints.no_unroll || hints.no_runtime_unroll || hints.unroll ||
         hints.unroll_fully || hints.keep_shape || hints.unroll_count;
}

static InstId first_hinting_latch(const Function *fn, const LoopForest *forest, LoopId loop) {
  const Language *language = fn->module->language;
  if (!language->loop_hints) return NONE;
  FOR_EACH(Edge, edge, block_at(fn, forest->loops[loop].header)->preds)
    // A branch in an inner loop that closes both speaks of that one.
    if (forest->innermost[edge->block] == loop &&
        says_anything(language->loop_hints(fn, block_terminator(fn, edge->block))))
      return block_at(fn, edge->block)->last;
  return NONE;
}

// Two loops of the source may share a header, and only one of them promise to end.
static bool has_latch_that_may_spin(const Function *fn, const LoopForest *forest, LoopId loop,
                                    InstId besides) {
  FOR_EACH(Edge, edge, block_at(fn, forest->loops[loop].header)->preds) {
    InstId latch = block_at(fn, edge->block)->last;
    if (latch != besides && loop_contains(forest, loop, edge->block) &&
        (forest->innermost[edge->block] != loop ||
         !fn->module->language->loop_hints(fn, inst_at(fn, latch)).must_progress))
      return true;
  }
  return false;
}

InstId loop_hinting_latch(const Function *fn, const LoopForest *forest, LoopId loop) {
  InstId latch = first_hinting_latch(fn, forest, loop);
  bool says_too_much = latch != NONE && has_latch_that_may_spin(fn, forest, loop, latch) &&
                       fn->module->language->loop_hints(fn, inst_at(fn, latch)).must_progress;
  return says_too_much ? NONE : latch;
}

LoopHints loop_hints(const Function *fn, const LoopForest *forest, LoopId loop) {
  InstId latch = first_hinting_latch(fn, forest, loop);
  if (latch == NONE) return (LoopHints){0};
  LoopHints hints = fn->module->language->loop_hints(fn, inst_at(fn, latch));
  hints.must_progress = hints.must_progress && !has_latch_that_may_spin(fn, forest, loop, latch);
  return hints;
}

uint32_t loop_exit_count(const Function *fn, const LoopForest *forest, LoopId loop) {
  uint32_t count = 0;
  FOR_EACH(const Node, block, loop_members(forest, loop))
    FOR_EACH(Edge, edge, block_at(fn, *block)->succs)
      count += !loop_contains(forest, loop, edge->block);
  return count;
}

Effects loop_effects(const Function *fn, const LoopForest *forest, LoopId loop) {
  Effects effects = 0;
  FOR_EACH(const Node, block, loop_members(forest, loop))
    FOR_INSTS(id, fn, *block) effects |= inst_effects(fn, inst_at(fn, id));
  return effects;
}
