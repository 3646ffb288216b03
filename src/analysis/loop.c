#include "analysis/loop.h"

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
