#include "pass/edit/duplicate.h"
#include "ir/trail.h"
#include "pass/edit/ssa_build.h"

enum { NEVER_COPIED = 1 << 30 };

Duplicator duplicator_make(PassRun *run) {
  return (Duplicator){.run = run,
                      .budget = cost_model(run->module)->spare_growth + function_size(run->fn)};
}

bool duplicator_afford(Duplicator *duplicator, size_t size) {
  if (size > duplicator->budget) return false;
  duplicator->budget -= size;
  return true;
}

bool duplicator_afford_request(Duplicator *duplicator, size_t size) {
  if (size > REQUESTED_GROWTH - duplicator->requested) return false;
  duplicator->requested += size;
  return true;
}

size_t copy_cost(const Function *fn, BlockId block) {
  if (block_at(fn, block)->flags & BLOCK_ADDRESS_TAKEN || fn->flags & FUNCTION_HAS_FUNCLETS)
    return NEVER_COPIED;
  size_t cost = 0;
  FOR_INSTS(id, fn, block) {
    const Inst *inst = inst_at(fn, id);
    bool is_unique =
        inst->effects & EFFECT_CONVERGENT || inst->op == OP_ALLOCA ||
        inst_is(inst, TRAIT_FIXED_EDGES) ||
        (inst_is_call(inst) && inst->detail & (CALL_NO_DUPLICATE | CALL_RETURNS_TWICE)) ||
        (inst->dest != NONE && value_at(fn, inst->dest)->type == TYPE_TOKEN);
    if (is_unique) return NEVER_COPIED;
    cost += inst->op != OP_PHI && !inst_is(inst, TRAIT_DEBUG);
  }
  return cost;
}

size_t loop_copy_cost(const Function *fn, const LoopForest *forest, LoopId loop) {
  size_t cost = 0;
  FOR_EACH(const Node, block, loop_members(forest, loop)) cost += copy_cost(fn, *block);
  return cost;
}

static BlockId copy_block(Duplicator *duplicator, BlockId block, BlockId after) {
  Function *fn = duplicator->run->fn;
  BlockId copy = block_new(fn, after, block_at(fn, block)->name);
  block_at(fn, copy)->origin = block_at(fn, block)->origin;
  block_at(fn, copy)->allowance = block_at(fn, block)->allowance;
  FOR_INSTS(id, fn, block) {
    Inst model = *inst_at(fn, id);
    if (model.op == OP_PHI) model.arg_count = 0; // they come with the edges
    trail_note_copy(fn, (InstCopy){fn->insts.count, id, NONE, NONE});
    inst_append(fn, copy, inst_copy(fn, &model));
    if (model.dest != NONE) vec_push(duplicator->run->scratch, &duplicator->variables, model.dest);
  }
  return copy;
}

void edge_connect_like(Duplicator *duplicator, Edge made, Edge model, BlockId to) {
  Function *fn = duplicator->run->fn;
  Arena *scratch = duplicator->run->scratch;
  ArenaMark mark = arena_mark(scratch);
  IdVec operands = {0};
  FOR_PHIS(id, fn, block_succ(fn, model.block, model.index))
    vec_push(scratch, &operands, phi_operand_on(fn, id, model));
  if (made.block == model.block)
    edge_redirect(fn, made.block, made.index, to, NONE);
  else
    edge_add(fn, made.block, to, NONE);
  phis_set_operands(fn, made, operands.at);
  arena_release(scratch, mark);
}

static void start_region(Duplicator *duplicator, NodeSpan blocks) {
  Arena *scratch = duplicator->run->scratch;
  FOR_EACH(BlockId, block, duplicator->region) duplicator->copy_of.at[*block] = NONE;
  while (duplicator->copy_of.count < duplicator->run->fn->blocks.count)
    vec_push(scratch, &duplicator->copy_of, NONE);
  duplicator->region.count = 0;
  FOR_EACH(const Node, block, blocks) vec_push(scratch, &duplicator->region, *block);
  duplicator->copied = true;
}

BlockId duplicate_region(Duplicator *duplicator, NodeSpan blocks, Edge entry, bool as_loop,
                         BlockId after) {
  Function *fn = duplicator->run->fn;
  start_region(duplicator, blocks);
  BlockId *copy_of = duplicator->copy_of.at, head = block_succ(fn, entry.block, entry.index);
  FOR_EACH(const Node, block, blocks)
    after = copy_of[*block] = copy_block(duplicator, *block, after);
  FOR_EACH(const Node, block, blocks) {
    for (uint32_t i = 0; i < block_at(fn, *block)->succs.count; i++) {
      BlockId to = block_succ(fn, *block, i);
      // It no longer closes the loop, and must not come to speak for one around it.
      if (to == head && !as_loop) block_terminator(fn, copy_of[*block])->flags |= FLAG_MOVED;
      if (copy_of[to] != NONE && (as_loop || to != head)) to = copy_of[to];
      edge_connect_like(duplicator, (Edge){copy_of[*block], i}, (Edge){*block, i}, to);
    }
  }
  edge_connect_like(duplicator, entry, entry, copy_of[head]);
  return after;
}

BlockId duplicate_for_edge(Duplicator *duplicator, Edge edge) {
  BlockId target = block_succ(duplicator->run->fn, edge.block, edge.index);
  return duplicate_region(duplicator, (NodeSpan){&target, 1}, edge, false, edge.block);
}

bool duplicator_finish(Duplicator *duplicator) {
  PassRun *run = duplicator->run;
  if (!duplicator->copied || !(run->fn->flags & FUNCTION_SSA)) return duplicator->copied;
  BitWord *variables = bitset_new(run->scratch, run->fn->values.count);
  FOR_EACH(ValueId, variable, duplicator->variables) bitset_add(variables, *variable);
  ssa_rebuild(run, variables);
  return true;
}
