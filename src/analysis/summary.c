#include "analysis/summary.h"
#include "analysis/accesses.h"
#include "analysis/safety.h"

enum { MEMORY = EFFECT_READS | EFFECT_WRITES, FROM_HERE = FROM_SLOT | FROM_ALLOCATOR };

bool call_fills_parameters(const Function *fn, const Inst *call, const Function *body) {
  if (body->params.count > call->arg_count - 1U ||
      body->return_type != (call->dest != NONE ? value_at(fn, call->dest)->type : TYPE_VOID))
    return false;
  for (uint32_t i = 0; i < body->params.count; i++)
    if (value_at(body, body->params.at[i])->type != value_at(fn, inst_arg(call, i + 1))->type)
      return false;
  return true;
}

bool call_fits(const Function *fn, const Inst *call, const Function *body) {
  return body->params.count == call->arg_count - 1U && call_fills_parameters(fn, call, body);
}

const Function *callee_body(const Function *fn, const Inst *call) {
  const Symbol *symbol = inst_callee(fn, call);
  const Function *body = symbol ? symbol->body : NULL;
  if (!body || call->detail & (CALL_HAS_BUNDLES | CALL_RETURNS_TWICE)) return NULL;
  return call_fits(fn, call, body) ? body : NULL;
}

typedef struct {
  Function *fn;
  Aliases aliases;
  const CallTraits *traits;
  Summary summary;
} Summariser;

static void touch_anything(Summariser *state, Effects effects) {
  state->summary.effects |= effects;
  if (effects & MEMORY) state->summary.traits &= ~CALL_ARGUMENT_MEMORY_ONLY;
  if (effects & EFFECT_WRITES) state->summary.traits &= ~CALL_WRITES_ARGUMENTS_ONLY;
}

// Memory that is made during the call is none that the caller could name before it.
static void touch(Summariser *state, ValueId pointer, Effects effects) {
  PointerFacts facts = pointer_facts(&state->aliases, pointer);
  if (memory_is_private(facts) || (facts & FROM_ALL) == FROM_CONSTANT) return;
  if (facts & FROM_ALL & ~(FROM_HERE | FROM_PARAMETER | FROM_UNIQUE))
    touch_anything(state, effects & MEMORY);
  state->summary.effects |= effects & MEMORY;
}

static void add_call(Summariser *state, const Inst *call) {
  const Function *fn = state->fn, *body = callee_body(fn, call);
  Effects effects = call->effects;
  CallTraits traits = call->detail;
  if (body) {
    effects &= symbol_at(fn->module, body->symbol)->effects;
    traits |= state->traits[body->symbol];
  }
  if (!(traits & (CALL_ARGUMENT_MEMORY_ONLY | CALL_WRITES_ARGUMENTS_ONLY))) {
    touch_anything(state, effects);
    return;
  }
  if (!(traits & CALL_ARGUMENT_MEMORY_ONLY)) touch_anything(state, effects & EFFECT_READS);
  if (traits & CALL_SETS_ERRNO && effects & EFFECT_WRITES) {
    state->summary.traits |= CALL_SETS_ERRNO;
    state->summary.effects |= effects & MEMORY;
  }
  if (inst_transfer(fn, call) || inst_intrinsic(fn, call) == INTRINSIC_LIFETIME)
    effects &= ~EFFECT_FRESH;
  state->summary.effects |= effects & ~MEMORY;
  const Symbol *callee = trusted_callee(fn, call);
  for (uint32_t i = 1; i < call->arg_count; i++) {
    TypeKind kind = value_type(fn, inst_arg(call, i))->kind;
    Effects part = effects;
    if (callee && holds_for_operand(callee->unwritten_params, i)) part &= ~EFFECT_WRITES;
    if (inst_transfer(fn, call)) part = i == TRANSFER_TO ? EFFECT_WRITES : EFFECT_READS;
    if (kind == KIND_POINTER) touch(state, inst_arg(call, i), part);
    if (kind >= KIND_ARRAY) touch_anything(state, part);
  }
}

static void add_inst(Summariser *state, const Inst *inst) {
  if (inst->op == OP_RET && inst->arg_count) {
    PointerFacts facts = pointer_facts(&state->aliases, inst_arg(inst, 0));
    if (facts & ((FROM_ALL & ~FROM_HERE) | POINTER_ESCAPES))
      state->summary.traits &= ~CALL_RETURNS_NEW_MEMORY;
  }
  if (!inst->effects) return;
  if (inst_is_call(inst)) {
    add_call(state, inst);
  } else if (inst_is_plain_access(inst) || inst->op == OP_FREE) {
    touch(state, inst_arg(inst, 0), inst->effects);
  } else if (inst->op == OP_ALLOCA || inst->op == OP_ALLOC) {
    if (!memory_is_private(pointer_facts(&state->aliases, inst->dest)))
      state->summary.effects |= EFFECT_FRESH;
  } else {
    touch_anything(state, inst_effects(state->fn, inst));
  }
}

// Peels off the blocks that nothing left enters. What stays is in a cycle, or behind one.
static bool has_cycle(Arena *scratch, const Function *fn) {
  uint32_t *entered = NEW_ZEROED(scratch, uint32_t, fn->blocks.count), left = 0;
  IdVec ready = {.at = NEW_ARRAY(scratch, BlockId, fn->blocks.count)};
  FOR_BLOCKS(block, fn) {
    left++;
    if (!block_at(fn, block)->preds.count) ready.at[ready.count++] = block;
  }
  for (; ready.count; left--) {
    EdgeList succs = block_at(fn, vec_pop(&ready))->succs;
    FOR_EACH(Edge, edge, succs)
      if (++entered[edge->block] == block_at(fn, edge->block)->preds.count)
        ready.at[ready.count++] = edge->block;
  }
  return left;
}

// The pointer parameters that have none of these uses.
static uint64_t params_without(const Summariser *state, PointerFacts uses) {
  const Function *fn = state->fn;
  uint64_t found = 0;
  for (uint32_t i = 0; i < MIN(fn->params.count, 64); i++)
    if (value_type(fn, fn->params.at[i])->kind == KIND_POINTER &&
        !(pointer_facts(&state->aliases, fn->params.at[i]) & uses))
      found |= (uint64_t)1 << i;
  return found;
}

Summary summarise_function(Arena *scratch, Function *fn, const CallTraits *traits) {
  ArenaMark mark = arena_mark(scratch);
  Summariser state = {
      fn,
      aliases_build(scratch, fn),
      traits,
      {EFFECT_MAY_FAULT, CALL_ARGUMENT_MEMORY_ONLY | CALL_WRITES_ARGUMENTS_ONLY, 0, 0}};
  if (function_type_at(fn, fn->return_type)->kind == KIND_POINTER)
    state.summary.traits |= CALL_RETURNS_NEW_MEMORY;
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) add_inst(&state, inst_at(fn, id));
  // One that must make progress, and can do nothing to show any, leaves its loops.
  bool ends = fn->flags & FUNCTION_MUST_PROGRESS && !(state.summary.effects & EFFECTS_OBSERVABLE);
  if (!ends && !(state.summary.effects & EFFECT_MAY_STOP) && may_have_loops(fn) &&
      has_cycle(scratch, fn))
    state.summary.effects |= EFFECT_MAY_STOP;
  if (!(state.summary.effects & EFFECT_FRESH)) state.summary.traits &= ~CALL_RETURNS_NEW_MEMORY;
  state.summary.uncaptured_params = params_without(&state, POINTER_ESCAPES | POINTER_RETURNED);
  state.summary.unwritten_params = params_without(&state, POINTER_WRITTEN);
  arena_release(scratch, mark);
  return state.summary;
}
