// Counts of operands, results and successors, and what may stand where in a block.
#include "ir/verifier.h"

typedef struct {
  uint32_t least, most;
} Range;

static bool is_within(Range range, uint32_t count) {
  return count >= range.least && count <= range.most;
}

static Range operand_range(Opcode op) {
  uint32_t fixed = opcode_table[op].operands;
  if (fixed != MANY_OPERANDS) return (Range){fixed, fixed};
  switch (op) {
  case OP_RET: return (Range){0, 1};
  case OP_CALL:
  case OP_INVOKE:
  case OP_SWITCH:
  case OP_GEP: return (Range){1, NONE};
  case OP_EXTRACTVALUE: return (Range){2, NONE};
  case OP_INSERTVALUE: return (Range){3, NONE};
  default: return (Range){0, NONE};
  }
}

static Range result_range(Opcode op) {
  if (opcode_is(op, TRAIT_EXPRESSION)) return (Range){1, 1};
  switch (op) {
  case OP_CONST:
  case OP_COPY:
  case OP_UNDEF:
  case OP_PHI:
  case OP_SET:
  case OP_GET:
  case OP_ALLOCA:
  case OP_ALLOC:
  case OP_LOAD: return (Range){1, 1};
  case OP_NOP:
  case OP_FREE:
  case OP_STORE:
  case OP_PRINT:
  case OP_JUMP:
  case OP_BRANCH:
  case OP_SWITCH:
  case OP_RET:
  case OP_UNREACHABLE:
  case OP_GUARD: return (Range){0, 0};
  default: return (Range){0, 1};
  }
}

static Range successor_range(const Inst *terminator) {
  switch (terminator->op) {
  case OP_JUMP:
  case OP_CATCHRET: return (Range){1, 1};
  case OP_BRANCH:
  case OP_GUARD:
  case OP_INVOKE: return (Range){2, 2};
  case OP_SWITCH: return (Range){terminator->arg_count, terminator->arg_count};
  case OP_CLEANUPRET: return (Range){0, 1};
  case OP_INDIRECTBR: return (Range){0, NONE};
  case OP_CALLBR:
  case OP_CATCHSWITCH: return (Range){1, NONE};
  default: return (Range){0, 0};
  }
}

static void check_counts(Verifier *verifier, InstId id) {
  const Inst *inst = inst_at(verifier->fn, id);
  if (!is_within(operand_range(inst->op), inst->arg_count))
    verifier_fault(verifier, id, "`%O` cannot take %u operands", inst->op, inst->arg_count);
  if (!is_within(result_range(inst->op), inst->dest != NONE))
    verifier_fault(verifier, id, "`%O` %s", inst->op,
                   inst->dest == NONE ? "needs a result" : "has no result to assign");
}

static void check_places(Verifier *verifier, BlockId block) {
  const Function *fn = verifier->fn;
  bool only_phis = true, only_phis_and_debug = true;
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    check_counts(verifier, id);
    if (inst->op == OP_PHI) {
      uint32_t preds = block_at(fn, block)->preds.count;
      if (!only_phis) verifier_fault(verifier, id, "a phi must come first in its block, %B", block);
      if (inst->arg_count != preds)
        verifier_fault(verifier, id, "the phi has %u operands, but %u edges enter %B",
                       inst->arg_count, preds, block);
      continue;
    }
    if (inst_is(inst, TRAIT_PAD) && !only_phis_and_debug)
      verifier_fault(verifier, id, "only phis may stand before `%O` in %B", inst->op, block);
    if (inst_is(inst, TRAIT_TERMINATOR) && inst->next != NONE)
      verifier_fault(verifier, id, "`%O` is not the last instruction of %B", inst->op, block);
    only_phis = false;
    only_phis_and_debug &= inst_is(inst, TRAIT_DEBUG);
  }
}

static void check_terminator(Verifier *verifier, BlockId block) {
  const Block *at = block_at(verifier->fn, block);
  const Inst *last = at->last != NONE ? inst_at(verifier->fn, at->last) : NULL;
  if (!last || !inst_is(last, TRAIT_TERMINATOR))
    verifier_fault(verifier, at->last, "%B does not end in a terminator", block);
  else if (!is_within(successor_range(last), at->succs.count))
    verifier_fault(verifier, at->last, "the `%O` that ends %B cannot have %u successors", last->op,
                   block, at->succs.count);
}

static void check_unwinding(Verifier *verifier, BlockId block) {
  const Function *fn = verifier->fn;
  bool is_pad = block_is_pad(fn, block);
  FOR_EACH(Edge, edge, block_at(fn, block)->preds)
    if ((edge_kind(fn, edge->block, edge->index) == EDGE_UNWIND) != is_pad)
      verifier_fault(verifier, block_at(fn, edge->block)->last,
                     is_pad ? "only unwinding may enter %B, which starts with a pad"
                            : "unwinding enters %B, which does not start with a pad",
                     block);
}

// `first_edge` has an entry for each block, which is NONE before and after.
static void check_parallel_edges(Verifier *verifier, BlockId block, uint32_t *first_edge) {
  const Function *fn = verifier->fn;
  EdgeList preds = block_at(fn, block)->preds;
  for (uint32_t i = 0; i < preds.count; i++) {
    uint32_t *first = &first_edge[preds.at[i].block];
    if (*first == NONE) {
      *first = i;
      continue;
    }
    FOR_PHIS(id, fn, block)
      if (inst_arg(inst_at(fn, id), i) != inst_arg(inst_at(fn, id), *first))
        verifier_fault(verifier, id, "the phi has different operands for two edges from %B",
                       preds.at[i].block);
  }
  FOR_EACH(Edge, edge, preds) first_edge[edge->block] = NONE;
}

void verify_shape(Verifier *verifier) {
  const Function *fn = verifier->fn;
  FOR_BLOCKS(block, fn) {
    check_places(verifier, block);
    check_terminator(verifier, block);
  }
  if (verifier->faults) return;
  uint32_t *first_edge = NEW_IDS(verifier->arena, fn->blocks.count);
  FOR_BLOCKS(block, fn) {
    check_unwinding(verifier, block);
    if (is_phi(fn, block_at(fn, block)->first)) check_parallel_edges(verifier, block, first_edge);
  }
}
