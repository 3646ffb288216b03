#include "analysis/accesses.h"
#include "pass/pass.h"

typedef struct {
  PassRun *run;
  Function *fn;
  Accesses accesses;
  WalkBudget budget;
  uint32_t *seen_by; // for each block, the last store whose walk entered it
  IdVec pending;
  // Of the store at hand.
  Place place;
  bool is_private, is_on_stack;
} Sweeper;

// The address that the instruction computes, writes to or ends the life of; else NONE.
static ValueId target_of(const Function *fn, const Inst *inst) {
  if (inst->op == OP_STORE || inst->op == OP_FREE) return inst_arg(inst, 0);
  if (inst->op != OP_CALL) return inst->dest;
  if (inst_heap_role(fn, inst) == HEAP_FREES) return inst_arg(inst, 1);
  if (inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME) return inst_arg(inst, inst->arg_count - 1);
  return inst_transfer(fn, inst) ? inst_arg(inst, TRANSFER_TO) : NONE;
}

// All of such a family goes at once, so that no allocation is left without its `free`.
static bool remove_unread_slots(Sweeper *sweeper) {
  Function *fn = sweeper->fn;
  const Aliases *aliases = &sweeper->accesses.aliases;
  ValueId value = 0;
  while (value < aliases->value_count &&
         (pointer_facts(aliases, value) & ~POINTER_WRITTEN) != FROM_SLOT)
    value++;
  if (value == aliases->value_count) return false;
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      ValueId target = target_of(fn, inst);
      if (target == NONE || (pointer_facts(aliases, target) & ~POINTER_WRITTEN) != FROM_SLOT)
        continue;
      if (inst->op == OP_ALLOCA || inst->op == OP_ALLOC)
        REMARK(sweeper->run, id, "removed %V and the stores to it: nothing reads it", target);
      inst_remove(fn, id);
    }
  FOR_EACH(MemoryAccess, access, sweeper->accesses.all)
    if (inst_at(fn, access->inst)->block == NONE) *access = (MemoryAccess){.inst = access->inst};
  return true;
}

static bool ends_life(const Sweeper *sweeper, const Inst *inst) {
  Function *fn = sweeper->fn;
  if (inst->op != OP_FREE && inst_intrinsic(fn, inst) != INTRINSIC_LIFETIME) return false;
  Address ended = address_of(fn, inst_arg(inst, inst->arg_count - 1));
  if (ended.base != sweeper->place.address.base) return false;
  if (inst->op == OP_FREE) return true;
  if (!sweeper->is_on_stack || ended.offset || ended.index != NONE) return false;
  // A marker may state a size, and then speaks only of that much.
  uint64_t size = allocation_size(fn, value_def(fn, ended.base));
  const Value *stated = value_at(fn, inst_arg(inst, 1));
  return size && (stated->kind != VALUE_CONSTANT || stated->bits >= size);
}

typedef enum { FATE_OPEN, FATE_DEAD, FATE_NEEDED } Fate;

static Fate fate_at(const Sweeper *sweeper, const MemoryAccess *access) {
  const Accesses *accesses = &sweeper->accesses;
  const Inst *inst = inst_at(sweeper->fn, access->inst);
  if (access->op == OP_STORE)
    return place_covers(&access->place, &sweeper->place) ? FATE_DEAD : FATE_OPEN;
  if (!access->op && inst_intrinsic(sweeper->fn, inst) == INTRINSIC_LIFETIME)
    return ends_life(sweeper, inst) ? FATE_DEAD : FATE_OPEN;
  if (access_affects(accesses, access, EFFECT_READS, &sweeper->place) ||
      (access->effects & EFFECT_MAY_UNWIND && !sweeper->is_private && !sweeper->is_on_stack))
    return FATE_NEEDED;
  if (!inst_transfer(sweeper->fn, inst)) return ends_life(sweeper, inst) ? FATE_DEAD : FATE_OPEN;
  Place written = place_transferred(&accesses->aliases, inst, TRANSFER_TO);
  return place_covers(&written, &sweeper->place) ? FATE_DEAD : FATE_OPEN;
}

// Looks on through a block from `first`, and queues its successors if that settles nothing.
static bool may_be_needed_from(Sweeper *sweeper, BlockId block, uint32_t first, uint32_t store) {
  for (uint32_t i = first; i < sweeper->accesses.of_block[block].end; i++) {
    if (!walk_spend(&sweeper->budget, 1)) return true;
    Fate fate = fate_at(sweeper, &sweeper->accesses.all.at[i]);
    if (fate != FATE_OPEN) return fate == FATE_NEEDED;
  }
  EdgeList succs = block_at(sweeper->fn, block)->succs;
  if (!succs.count) return !sweeper->is_private && !sweeper->is_on_stack;
  if (!walk_spend(&sweeper->budget, succs.count)) return true;
  FOR_EACH(Edge, edge, succs) {
    // Every cycle has such an edge, and during an endless one others can look at shared memory.
    if (edge->block <= block && !sweeper->is_private) return true;
    if (sweeper->seen_by[edge->block] == store) continue;
    // From there on, the same address would mean another place.
    if (address_is_made_in(sweeper->fn, &sweeper->place.address, edge->block)) return true;
    sweeper->seen_by[edge->block] = store;
    vec_push(sweeper->run->scratch, &sweeper->pending, edge->block);
  }
  return false;
}

static bool is_dead(Sweeper *sweeper, uint32_t index) {
  const Accesses *accesses = &sweeper->accesses;
  const MemoryAccess *access = &accesses->all.at[index];
  const Inst *inst = inst_at(sweeper->fn, access->inst);
  if (access->op != OP_STORE && !inst_transfer(sweeper->fn, inst)) return false;
  sweeper->place =
      access->op ? access->place : place_transferred(&accesses->aliases, inst, TRANSFER_TO);
  const Inst *origin = value_def(sweeper->fn, sweeper->place.address.base);
  sweeper->is_on_stack = origin && origin->op == OP_ALLOCA;
  sweeper->is_private = memory_is_private(family_facts(&accesses->aliases, sweeper->place.family));
  sweeper->pending.count = 0;
  walk_begin(&sweeper->budget);
  if (may_be_needed_from(sweeper, inst->block, index + 1, index)) return false;
  for (uint32_t next = 0; next < sweeper->pending.count; next++) {
    BlockId block = sweeper->pending.at[next];
    if (may_be_needed_from(sweeper, block, accesses->of_block[block].first, index)) return false;
  }
  return true;
}

static bool has_stores(const Function *fn) {
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      if (inst->op == OP_STORE || inst->op == OP_FREE || inst_transfer(fn, inst)) return true;
    }
  return false;
}

static bool run_dead_stores(PassRun *run) {
  Function *fn = run->fn;
  if (!has_stores(fn)) return false;
  Sweeper sweeper = {.run = run,
                     .fn = fn,
                     .accesses = accesses_build(run->scratch, fn, NULL),
                     .budget = walk_budget(),
                     .seen_by = NEW_IDS(run->scratch, fn->blocks.count)};
  bool changed = remove_unread_slots(&sweeper);
  // Last first: a copy that goes no longer reads what was stored before it.
  for (uint32_t index = sweeper.accesses.all.count; index--;) {
    if (!is_dead(&sweeper, index)) continue;
    InstId id = sweeper.accesses.all.at[index].inst;
    REMARK(run, id, "removed %I: nothing reads what it writes", id);
    inst_remove(fn, id);
    sweeper.accesses.all.at[index] = (MemoryAccess){.inst = id};
    changed = true;
  }
  return changed;
}

const Pass pass_dead_stores = {
    .name = "dead-stores",
    .summary = "remove stores that nothing reads",
    .textbook_name = "dead store elimination",
    .llvm_name = "dse",
    .description =
        "Removes a store, copy or fill if on every path its memory is overwritten, freed or goes "
        "out of scope before anything may read it. An allocation that is only ever written goes "
        "altogether, with its stores and its free. Volatile and atomic stores stay.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .preserves_cfg = true,
    .applies = aliases_apply,
    .run_on_function = run_dead_stores,
};
