#include "pass/call/inline_cost.h"
#include "ir/cfg.h"
#include "ir/fold.h"
#include "support/bitset.h"

enum {
  DIRECT_CALL_GAIN = 12, // of an indirect call that becomes direct, and may be inlined in turn
  FREE_PER_COST = 16,    // even what costs nothing must not multiply without bound
  LARGEST_SIMULATED = 3000,
  MOST_SLOTS = 16,
  LONGEST_ADDRESS = 4
};

static void measure_slot(const Function *fn, const Inst *slot, BodyCost *body) {
  const Type *type = function_type_at(fn, slot->detail);
  if (slot->block != fn->entry || !value_is_constant(fn, inst_arg(slot, 0)) || !type->alignment)
    body->has_dynamic_slot = true;
  else
    body->frame += MIN(type->size, 1 << 24) * MIN(value_at(fn, inst_arg(slot, 0))->bits, 1 << 16);
}

BodyCost measure_body(const Function *fn) {
  BodyCost body = {0};
  FOR_EACH(const Block, block, fn->blocks)
    body.has_unique_part |= (block->flags & BLOCK_ADDRESS_TAKEN) != 0;
  for (uint32_t i = 0; fn->by_value && i < fn->params.count; i++)
    if (fn->by_value[i].type != NONE)
      body.frame += function_type_at(fn, fn->by_value[i].type)->size;
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE) continue;
    body.debug_records += inst_is(inst, TRAIT_DEBUG);
    body.size += inst_has_size(inst);
    body.cost += inst_cost(fn, inst);
    if (inst->op == OP_ALLOCA) measure_slot(fn, inst, &body);
    if (inst->op == OP_RET)
      body.may_lack_result |= !inst->arg_count && fn->return_type != TYPE_VOID;
    if (!inst_is_call(inst)) continue;
    const Symbol *callee = inst_callee(fn, inst);
    body.has_unique_part |= (inst->detail & (CALL_MUST_TAIL | CALL_NO_DUPLICATE)) != 0;
    const Value *target = value_at(fn, inst_arg(inst, 0));
    if (target->kind == VALUE_PARAMETER && target->position < 32)
      body.called_params |= 1U << target->position;
    body.calls_itself |= callee && callee->body == fn;
  }
  body.cost = MAX(body.cost, body.size / FREE_PER_COST);
  return body;
}

// Goes over the blocks of the callee that the arguments leave reachable. Constants are made in the
// caller, because other threads may be reading the callee.
typedef struct {
  Function *caller;
  const Function *callee;
  ValueId *known; // by the callee's value: the caller's constant, or NONE
  uint8_t *slot;  // likewise: one more than the position of the slot that it points into, or 0
  uint32_t saved[MOST_SLOTS + 1]; // by that number: the accesses that go if it is promoted
  bool escapes[MOST_SLOTS + 1];
  int32_t cost;
  BitWord *reached;
  IdVec pending;
} Simulation;

static bool points_into_slot(const Function *fn, ValueId value) {
  const Inst *def = value_def(fn, value);
  for (unsigned steps = 0; def && steps < LONGEST_ADDRESS && is_constant_offset(fn, def); steps++)
    def = value_def(fn, inst_arg(def, 0));
  return def && def->op == OP_ALLOCA;
}

static ValueId known_operand(Simulation *sim, ValueId value) {
  if (sim->known[value] == NONE && value_is_constant(sim->callee, value))
    sim->known[value] = value_import(sim->caller, sim->callee, value);
  return sim->known[value];
}

static bool folds(Simulation *sim, const Inst *inst) {
  if (inst->op == OP_SELECT && sim->known[inst_arg(inst, 0)] != NONE) return true;
  if (!inst_is(inst, TRAIT_EXPRESSION) || inst->arg_count > 2) return false;
  ValueId first = inst_arg(inst, 0), last = inst_arg(inst, inst->arg_count - 1);
  if (sim->known[first] == NONE && sim->known[last] == NONE) return false;
  ValueId args[2] = {known_operand(sim, first), known_operand(sim, last)};
  if (args[0] == NONE || args[1] == NONE) return false;
  Inst model = *inst;
  model.dest = value_missing(sim->caller, value_at(sim->callee, inst->dest)->type);
  sim->known[inst->dest] = fold_operation(sim->caller, &model, args);
  return sim->known[inst->dest] != NONE;
}

// Returns whether the instruction goes if the slot that it touches is promoted.
static bool follow_slots(Simulation *sim, const Inst *inst, uint32_t cost) {
  const Function *callee = sim->callee;
  if (!inst->arg_count || inst_intrinsic(callee, inst) == INTRINSIC_LIFETIME) return false;
  uint8_t base = sim->slot[inst_arg(inst, 0)];
  if (is_constant_offset(callee, inst)) {
    sim->slot[inst->dest] = base;
    return false;
  }
  bool is_access = inst->op == OP_LOAD || inst->op == OP_STORE;
  for (uint32_t i = is_access; i < inst->arg_count; i++) {
    uint8_t slot = sim->slot[inst_arg(inst, i)];
    sim->escapes[slot] = true;
    sim->cost += (int32_t)sim->saved[slot];
    sim->saved[slot] = 0;
  }
  if (!is_access || !base || sim->escapes[base]) return false;
  sim->saved[base] += cost;
  return true;
}

static void reach(Simulation *sim, BlockId block) {
  if (bitset_insert(sim->reached, block)) sim->pending.at[sim->pending.count++] = block;
}

// The index of the only successor that can be taken, or NONE.
static uint32_t decided_successor(Simulation *sim, const Inst *last) {
  if (last->op != OP_BRANCH && last->op != OP_SWITCH) return NONE;
  ValueId condition = sim->known[inst_arg(last, 0)];
  if (condition == NONE || !value_is_constant(sim->caller, condition)) return NONE;
  uint64_t bits = value_at(sim->caller, condition)->bits;
  if (last->op == OP_BRANCH) return !bits;
  for (uint32_t i = 1; i < last->arg_count; i++)
    if (value_equals(sim->callee, inst_arg(last, i), bits)) return i;
  return 0;
}

static void simulate_block(Simulation *sim, BlockId block) {
  const Function *callee = sim->callee;
  uint32_t taken = NONE;
  FOR_INSTS(id, callee, block) {
    const Inst *inst = inst_at(callee, id);
    if (inst_is(inst, TRAIT_DEBUG) || folds(sim, inst)) continue;
    taken = decided_successor(sim, inst);
    uint32_t cost = inst_cost(callee, inst);
    if (taken == NONE && !follow_slots(sim, inst, cost)) sim->cost += (int32_t)cost;
    if (inst_is_call(inst) && sim->known[inst_arg(inst, 0)] != NONE) sim->cost -= DIRECT_CALL_GAIN;
  }
  for (uint32_t i = 0; i < block_at(callee, block)->succs.count; i++)
    if (taken == NONE || taken == i) reach(sim, block_succ(callee, block, i));
}

static bool has_telling_argument(const Function *caller, const Inst *call) {
  for (uint32_t i = 1; i < call->arg_count; i++)
    if (!value_is_local(caller, inst_arg(call, i)) || points_into_slot(caller, inst_arg(call, i)))
      return true;
  return false;
}

static int32_t simulate(Function *caller, Arena *scratch, const Inst *call, const Function *callee,
                        int32_t limit) {
  Simulation sim = {.caller = caller,
                    .callee = callee,
                    .known = NEW_IDS(scratch, callee->values.count),
                    .slot = NEW_ZEROED(scratch, uint8_t, callee->values.count),
                    .reached = bitset_new(scratch, callee->blocks.count),
                    .pending.at = NEW_ARRAY(scratch, BlockId, callee->blocks.count)};
  for (uint32_t i = 0; i < callee->params.count; i++) {
    ValueId param = callee->params.at[i], argument = inst_arg(call, i + 1);
    if (!value_is_local(caller, argument)) sim.known[param] = argument;
    if (i < MOST_SLOTS && points_into_slot(caller, argument)) sim.slot[param] = (uint8_t)(i + 1);
  }
  reach(&sim, callee->entry);
  while (sim.pending.count && sim.cost <= limit) simulate_block(&sim, vec_pop(&sim.pending));
  return sim.cost;
}

int32_t cost_of_inlining(Function *caller, Arena *scratch, InstId id, const Function *callee,
                         const BodyCost *body, int32_t limit) {
  const Inst *call = inst_at(caller, id);
  bool returns = !(call->detail & CALL_NO_RETURN);
  int32_t saved = (int32_t)inst_cost(caller, call) + returns, cost = (int32_t)body->cost;
  if (cost - saved > limit && body->size <= LARGEST_SIMULATED && callee != caller &&
      has_telling_argument(caller, call)) {
    ArenaMark mark = arena_mark(scratch);
    cost = simulate(caller, scratch, call, callee, limit + saved);
    arena_release(scratch, mark);
  }
  return cost - saved;
}
