// A back end turns a call before a return into a jump only if the call is marked as not touching
// the caller's stack slots. That holds until the address of one has been handed on.
#include "analysis/alias.h"
#include "pass/pass.h"

// The call after which the block does nothing but return, or NONE.
static InstId last_call(const Function *fn, BlockId block) {
  const Inst *last = block_terminator(fn, block);
  BlockId end = last->op == OP_JUMP ? block_succ(fn, block, 0) : block;
  if (block_terminator(fn, end)->op != OP_RET) return NONE;
  for (InstId id = last->prev; id != NONE; id = inst_at(fn, id)->prev) {
    const Inst *inst = inst_at(fn, id);
    Intrinsic intrinsic = inst_intrinsic(fn, inst);
    if (inst->op == OP_CALL && (!intrinsic || inst_transfer(fn, inst)))
      return inst->detail & (CALL_TAIL | CALL_NO_TAIL | CALL_HAS_BUNDLES | CALL_RETURNS_TWICE)
                 ? NONE
                 : id;
    bool may_be_free = inst_is(inst, TRAIT_CAST | TRAIT_DEBUG) || inst->op == OP_EXTRACTVALUE ||
                       inst->op == OP_INSERTVALUE || intrinsic == INTRINSIC_LIFETIME;
    if (!may_be_free) break;
  }
  return NONE;
}

static bool hands_on_slot(const Function *fn, const Inst *inst) {
  if (inst_is(inst, TRAIT_DEBUG) || inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME) return false;
  for (uint32_t i = inst->op == OP_LOAD || inst->op == OP_STORE; i < inst->arg_count; i++) {
    const Inst *def = value_def(fn, inst_arg(inst, i));
    if (def && def->op == OP_ALLOCA) return true;
  }
  return false;
}

static bool has_slots(const Function *fn) {
  FOR_EACH(const Inst, inst, fn->insts)
    if (inst->op == OP_ALLOCA) return true;
  return false;
}

// The blocks at whose end others may know the address of a slot.
static const BitWord *find_exposed_blocks(PassRun *run) {
  const Function *fn = run->fn;
  BitWord *exposed = bitset_new(run->scratch, fn->blocks.count);
  if (!has_slots(fn)) return exposed;
  IdVec sources = {0};
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      if (!hands_on_slot(fn, inst_at(fn, id))) continue;
      vec_push(run->scratch, &sources, block);
      break;
    }
  graph_flood(run->scratch, analyses_graph(run->analyses)->succs,
              (NodeSpan){sources.at, sources.count}, exposed);
  return exposed;
}

static bool run_tail_calls(PassRun *run) {
  Function *fn = run->fn;
  const BitWord *exposed = NULL;
  bool changed = false;
  FOR_BLOCKS(block, fn) {
    InstId id = last_call(fn, block);
    if (id == NONE) continue;
    if (!exposed) exposed = find_exposed_blocks(run);
    if (bitset_has(exposed, block)) {
      REMARK(run, id, "did not mark %I as a tail call: it may use a stack slot of %F", id, fn);
      continue;
    }
    REMARK(run, id, "marked %I as a tail call: it needs nothing in the frame of %F", id, fn);
    inst_at(fn, id)->detail |= CALL_TAIL;
    changed = true;
  }
  return changed;
}

static bool has_tail_calls(const Module *module) {
  return cost_model(module)->jumps_for_tail_calls;
}

// Variable arguments and byval copies lie in the frame too.
static bool can_give_up_frame(const Function *fn) {
  return !fn->by_value &&
         !(fn->flags & (FUNCTION_SPECIAL_CALLS | FUNCTION_CALLS_SETJMP | FUNCTION_KEEPS_FRAMES));
}

const Pass pass_tail_calls = {
    .name = "tail-calls",
    .summary = "mark the calls that a back end can turn into jumps",
    .textbook_name = "tail call optimisation",
    .llvm_name = "tailcallelim",
    .description =
        "Marks a call that comes last before a return as `tail`, unless the address of a stack "
        "slot may have been handed on by then. It applies only to LLVM IR, and not to a function "
        "with variable arguments, byval parameters or a call of setjmp.",
    .form = FORM_SSA,
    .preserves_cfg = true,
    .suits = has_tail_calls,
    .applies = can_give_up_frame,
    .run_on_function = run_tail_calls,
};
