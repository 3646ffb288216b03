#include "pass/edit/preheader.h"

BlockId gather_edges(Function *fn, Arena *scratch, const Edge *edges, uint32_t count, NameId name) {
  BlockId target = block_succ(fn, edges[0].block, edges[0].index);
  BlockId gathering = block_new(fn, block_at(fn, target)->prev, name);
  block_end_with_jump(fn, gathering, target, NONE);
  uint32_t gathered_at = block_at(fn, gathering)->succs.at[0].index;
  // The new phis wait outside the block until it has its predecessors.
  IdVec phis = {0};
  FOR_PHIS(id, fn, target) {
    ValueId operand = phi_operand_on(fn, id, edges[0]);
    bool same = true;
    for (uint32_t i = 1; i < count; i++) same &= phi_operand_on(fn, id, edges[i]) == operand;
    if (!same) {
      operand = value_new_version(fn, inst_at(fn, id)->dest);
      InstId phi = inst_new(fn, OP_PHI, operand, NULL, count);
      for (uint32_t i = 0; i < count; i++)
        inst_args(inst_at(fn, phi))[i] = phi_operand_on(fn, id, edges[i]);
      vec_push(scratch, &phis, phi);
    }
    inst_args(inst_at(fn, id))[gathered_at] = operand;
  }
  for (uint32_t i = 0; i < count; i++) {
    uint16_t flags = block_terminator(fn, edges[i].block)->flags; // it closes no other loop now
    edge_redirect(fn, edges[i].block, edges[i].index, gathering, NONE);
    block_terminator(fn, edges[i].block)->flags = flags;
  }
  FOR_EACH(InstId, phi, phis) inst_insert_before(fn, block_at(fn, gathering)->last, *phi);
  return gathering;
}

bool make_preheaders(PassRun *run) {
  Function *fn = run->fn;
  const LoopForest *forest = analyses_loops(run->analyses);
  VEC(Edge) entering = {0};
  bool changed = false;
  for (LoopId loop = 0; loop < forest->count; loop++) {
    BlockId header = forest->loops[loop].header;
    if (forest->loops[loop].irreducible || loop_preheader(fn, forest, loop) != NONE) continue;
    bool movable = true;
    entering.count = 0;
    FOR_EACH(Edge, edge, block_at(fn, header)->preds) {
      if (loop_contains(forest, loop, edge->block)) continue;
      movable &= edge_can_split(fn, edge->block, edge->index);
      vec_push(run->scratch, &entering, *edge);
    }
    if (!movable || !entering.count) continue;
    NameId name = name_derive(fn, block_at(fn, header)->name, "preheader");
    gather_edges(fn, run->scratch, entering.at, entering.count, name);
    changed = true;
  }
  return changed;
}
