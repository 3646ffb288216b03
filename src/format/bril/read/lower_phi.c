// The older SSA extension. A phi picks by the label that ran before the latest one. Here the phis
// under a label all read their operands as that label is passed.
#include "format/bril/read/lower.h"

void lower_note_for_phis(Lowering *lowering, const Item *item) {
  if (!lowering->touched_in)
    lowering->touched_in = NEW_IDS(lowering->scratch, lowering->body->names.count);
  if (item->op == BRIL_LABEL) {
    lowering->labelled = lowering->block;
    lowering->last_phi = NONE;
  } else if (item->op != BRIL_PHI) {
    if (item->dest != NONE) lowering->touched_in[item->dest] = lowering->labelled;
    for (uint32_t i = 0; i < item->arg_count; i++)
      lowering->touched_in[item_args(lowering->body, item)[i]] = lowering->labelled;
  }
}

// A phi that stands after other instructions moves up. If those use its variable, it leaves a copy
// behind to make the assignment in its own place.
void lower_phi(Lowering *lowering, const Item *item) {
  Function *fn = lowering->fn;
  ValueId variable = lower_variable(lowering, item->dest);
  bool needs_copy = lowering->touched_in[item->dest] == lowering->labelled;
  lowering->touched_in[item->dest] = lowering->labelled;
  ValueId dest = needs_copy ? value_new_version(fn, variable) : variable;
  lower_emit(lowering, item, OP_PHI, dest, 0);
  InstId phi = fn->insts.count - 1;
  InstId before = lowering->last_phi != NONE ? inst_at(fn, lowering->last_phi)->next
                                             : block_at(fn, lowering->labelled)->first;
  if (before != phi) inst_move_before(fn, before, phi);
  lowering->last_phi = phi;
  vec_push(lowering->scratch, &lowering->phis, (PendingPhi){item, phi});
  if (needs_copy) lower_emit(lowering, item, OP_COPY, variable, 1)->inline_args[0] = dest;
}

// For each block, the latest label to have run when control leaves it, or NONE.
static NameId *latest_labels(Lowering *lowering) {
  const Function *fn = lowering->fn;
  NameId *labels = NEW_ARRAY(lowering->scratch, NameId, fn->blocks.count);
  NameId latest = NONE;
  FOR_BLOCKS(block, fn) {
    if (block_at(fn, block)->name != NONE) latest = block_at(fn, block)->name;
    labels[block] = latest;
  }
  return labels;
}

void lower_phi_operands(Lowering *lowering) {
  Function *fn = lowering->fn;
  const NameId *latest = latest_labels(lowering);
  NameId *chosen = NEW_IDS(lowering->scratch, lowering->body->names.count); // by label
  FOR_EACH(const PendingPhi, pending, lowering->phis) {
    const Item *item = pending->item;
    const NameId *args = item_args(lowering->body, item),
                 *labels = item_labels(lowering->body, item);
    for (uint32_t i = item->arg_count; i--;) chosen[labels[i]] = args[i];
    Inst *phi = inst_at(fn, pending->inst);
    inst_resize_args(fn, phi, block_at(fn, phi->block)->preds.count);
    for (uint32_t i = 0; i < phi->arg_count; i++) {
      NameId label = latest[block_pred(fn, phi->block, i)];
      NameId name = label != NONE ? chosen[label] : NONE;
      inst_args(phi)[i] = name != NONE && lowering->checker->meanings[name].assignments
                              ? lower_variable(lowering, name)
                              : value_missing(fn, value_at(fn, phi->dest)->type);
    }
    for (uint32_t i = 0; i < item->arg_count; i++) chosen[labels[i]] = NONE;
  }
}
