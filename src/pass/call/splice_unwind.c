#include "pass/call/splice_unwind.h"

typedef struct {
  Function *fn;
  Arena *scratch;
  BlockId site, pad;
  BlockId handler;  // what followed the pad's landingpad, once a resume needs to jump there
  ValueId *brought; // for its phis: what those of the pad take from the site, then an exception
  uint32_t phi_count;
} Unwinder;

InstId block_landing_pad(const Function *fn, BlockId block) {
  InstId id = block_first_after_phis(fn, block);
  while (inst_is(inst_at(fn, id), TRAIT_DEBUG)) id = inst_at(fn, id)->next;
  return inst_at(fn, id)->op == OP_LANDINGPAD ? id : NONE;
}

static uint32_t site_position(const Unwinder *unwinder) {
  return block_at(unwinder->fn, unwinder->site)->succs.at[1].index;
}

// The personality looks at one pad for each frame, which must now list all that the frame catches.
static void add_outer_clauses(const Unwinder *unwinder, InstId inner) {
  Function *fn = unwinder->fn;
  const Inst *outer = inst_at(fn, block_landing_pad(fn, unwinder->pad));
  Inst *pad = inst_at(fn, inner);
  pad->detail |= outer->detail;
  FOR_ARGS(clause, outer) {
    bool is_listed = false;
    FOR_ARGS(own, pad) is_listed |= *own == *clause;
    if (is_listed) continue;
    inst_resize_args(fn, pad, pad->arg_count + 1);
    inst_args(pad)[pad->arg_count - 1] = *clause;
  }
}

// The old variables move to phis in the handler, so that no use has to change.
static void split_pad(Unwinder *unwinder) {
  Function *fn = unwinder->fn;
  InstId landing = block_landing_pad(fn, unwinder->pad);
  unwinder->handler = block_split_before(fn, inst_at(fn, landing)->next, NONE);
  IdVec moved = {0}, brought = {0};
  FOR_PHIS(id, fn, unwinder->pad) {
    vec_push(unwinder->scratch, &moved, id);
    vec_push(unwinder->scratch, &brought, inst_arg(inst_at(fn, id), site_position(unwinder)));
  }
  unwinder->phi_count = moved.count;
  vec_push(unwinder->scratch, &moved, landing);
  vec_push(unwinder->scratch, &brought, NONE);
  unwinder->brought = brought.at;
  while (moved.count) {
    InstId id = vec_pop(&moved);
    ValueId old = inst_at(fn, id)->dest, renamed = value_new_version(fn, old);
    inst_set_dest(fn, id, renamed);
    phi_new(fn, unwinder->handler, old, renamed);
  }
}

static void resume_in_handler(Unwinder *unwinder, BlockId block) {
  Function *fn = unwinder->fn;
  if (unwinder->handler == NONE) split_pad(unwinder);
  unwinder->brought[unwinder->phi_count] = inst_arg(block_terminator(fn, block), 0);
  inst_remove(fn, block_at(fn, block)->last);
  block_end_with_jump(fn, block, unwinder->handler, 0);
  phis_set_operands(fn, (Edge){block, 0}, unwinder->brought);
}

// Last first, so that no instruction moves twice.
static void calls_to_invokes(const Unwinder *unwinder, BlockId block) {
  Function *fn = unwinder->fn;
  FOR_INSTS_REVERSE(id, fn, block) {
    const Inst *call = inst_at(fn, id);
    if (call->op != OP_CALL || !(call->effects & EFFECT_MAY_UNWIND)) continue;
    block_split_before(fn, call->next, NONE);
    inst_remove(fn, block_at(fn, block)->last);
    inst_at(fn, id)->op = OP_INVOKE;
    edge_add(fn, block, unwinder->pad, site_position(unwinder));
  }
}

void lead_to_handler(Function *fn, Arena *scratch, BlockId site, BlockId first, BlockId end) {
  Unwinder unwinder = {fn, scratch, site, block_succ(fn, site, 1), NONE, NULL, 0};
  IdVec blocks = {0};
  for (BlockId block = first; block != end; block = block_after(fn, block))
    vec_push(scratch, &blocks, block);
  FOR_EACH(BlockId, block, blocks) {
    InstId landing = block_landing_pad(fn, *block);
    if (landing != NONE) add_outer_clauses(&unwinder, landing);
    if (block_terminator(fn, *block)->op == OP_RESUME) resume_in_handler(&unwinder, *block);
    calls_to_invokes(&unwinder, *block);
  }
}
