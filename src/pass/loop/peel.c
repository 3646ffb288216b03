#include "pass/loop/peel.h"
#include "pass/edit/preheader.h"

void peel_iterations(Duplicator *duplicator, const LoopForest *forest, LoopId loop,
                     BlockId preheader, uint32_t count, Edge unused_exit) {
  Function *fn = duplicator->run->fn;
  NodeSpan members = loop_members(forest, loop);
  BlockId header = members.at[0], entry = preheader;
  VEC(Edge) entering = {0};
  for (uint32_t copy = 0; copy < count; copy++) {
    // The edges into the header that are not its own loop's come from the last copy.
    entering.count = 0;
    FOR_EACH(Edge, edge, block_at(fn, header)->preds)
      if (copy ? edge->block > entry : edge->block == entry)
        vec_push(duplicator->run->scratch, &entering, *edge);
    entry = gather_edges(fn, duplicator->run->scratch, entering.at, entering.count, NONE);
    duplicate_region(duplicator, members, (Edge){entry, 0}, false, entry);
    if (unused_exit.block != NONE)
      terminator_make_jump(fn, duplicator->copy_of.at[unused_exit.block], !unused_exit.index);
  }
}
