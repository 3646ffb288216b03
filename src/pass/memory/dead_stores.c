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
  uint64_t uncovered; // a bit for each of its first bytes that is not yet overwritten
  bool is_private, is_on_stack;
} Sweeper;

// The address that the instruction computes, writes to or ends the life of; else NONE.
static ValueId target_of(const Function *fn, const Inst *inst) {
  if (inst->op == OP_STORE || inst->op == OP_FREE) return inst_arg(inst, 0);
  if (inst_tests_allocation(fn, inst)) return inst_arg(inst, 0);
  if (inst->op != OP_CALL || inst_allocates(fn, inst)) return inst->dest;
  if (inst_heap_role(fn, inst) == HEAP_FREES) return inst_arg(inst, 1);
  if (inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME) return inst_arg(inst, inst->arg_count - 1);
  return inst_transfer(fn, inst) ? inst_arg(inst, TRANSFER_TO) : NONE;
}

static bool is_unread(const Aliases *aliases, ValueId pointer) {
  PointerFacts facts = pointer_facts(aliases, pointer) & ~POINTER_WRITTEN;
  return facts && !(facts & ~(FROM_SLOT | FROM_ALLOCATOR));
}

static void remove_with_object(Sweeper *sweeper, InstId id) {
  Function *fn = sweeper->fn;
  Inst *inst = inst_at(fn, id);
  if (inst->op == OP_ALLOCA || inst->op == OP_ALLOC || inst_allocates(fn, inst))
    REMARK(sweeper->run, id, "removed %V and the stores to it: nothing reads it", inst->dest);
  if (inst->op == OP_INVOKE)
    terminator_make_jump(fn, inst->block, 0);
  else if (inst->op == OP_ICMP) // what was never allocated did not fail
    inst_replace(fn, id, value_constant(fn, TYPE_BOOL, inst->detail == IF_NOT_EQUAL));
  else
    inst_remove(fn, id);
}

// All of such a family goes at once, so that no allocation is left without its `free`.
static bool remove_unread_objects(Sweeper *sweeper) {
  Function *fn = sweeper->fn;
  const Aliases *aliases = &sweeper->accesses.aliases;
  ValueId value = 0;
  while (value < aliases->value_count && !is_unread(aliases, value)) value++;
  if (value == aliases->value_count) return false;
  IdVec doomed = {0};
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      ValueId target = target_of(fn, inst_at(fn, id));
      if (target != NONE && is_unread(aliases, target))
        vec_push(sweeper->run->scratch, &doomed, id);
    }
  FOR_EACH(const InstId, id, doomed) remove_with_object(sweeper, *id);
  FOR_EACH(MemoryAccess, access, sweeper->accesses.all) {
    const Inst *inst = inst_at(fn, access->inst);
    if (inst->block == NONE || inst->op == OP_JUMP) *access = (MemoryAccess){.inst = access->inst};
  }
  return true;
}

static bool frees_place(const Sweeper *sweeper, const Inst *inst) {
  Function *fn = sweeper->fn;
  if (inst->op != OP_FREE && inst_heap_role(fn, inst) != HEAP_FREES) return false;
  return address_of(fn, inst_arg(inst, inst->op != OP_FREE)).base == sweeper->place.address.base;
}

typedef enum { FATE_OPEN, FATE_DEAD, FATE_NEEDED } Fate;

// Only what is overwritten on every path counts, and so only in the store's own block.
static Fate fate_after_write(Sweeper *sweeper, const Place *written, bool is_on_every_path) {
  const Place *place = &sweeper->place;
  if (place_covers(written, place)) return FATE_DEAD;
  if (!place->size || place->size > 64 ||
      !addresses_are_parallel(&written->address, &place->address))
    return FATE_OPEN;
  int64_t start = written->address.offset - place->address.offset, end = start + written->size;
  if (end <= 0 || start >= place->size) return FATE_OPEN;
  uint64_t bytes =
      low_bits(UINT64_MAX, (uint32_t)MIN(end, 64)) & ~low_bits(UINT64_MAX, (uint32_t)MAX(start, 0));
  if (!(sweeper->uncovered & ~bytes)) return FATE_DEAD;
  if (is_on_every_path) sweeper->uncovered &= ~bytes;
  return FATE_OPEN;
}

static Fate fate_at(Sweeper *sweeper, const MemoryAccess *access, bool is_on_every_path) {
  const Accesses *accesses = &sweeper->accesses;
  const Inst *inst = inst_at(sweeper->fn, access->inst);
  if (access->op == OP_STORE) return fate_after_write(sweeper, &access->place, is_on_every_path);
  if (!access->op && inst_intrinsic(sweeper->fn, inst) == INTRINSIC_LIFETIME)
    return marks_lifetime_of(sweeper->fn, inst, &sweeper->place) ? FATE_DEAD : FATE_OPEN;
  if (!access->op && frees_place(sweeper, inst)) return FATE_DEAD;
  bool leaves = access->effects & EFFECT_MAY_UNWIND || call_may_jump_out(inst);
  if (access_affects(accesses, access, EFFECT_READS, &sweeper->place) ||
      (leaves && !sweeper->is_private && !sweeper->is_on_stack))
    return FATE_NEEDED;
  if (!inst_transfer(sweeper->fn, inst)) return FATE_OPEN;
  Place written = place_transferred(&accesses->aliases, inst, TRANSFER_TO);
  return fate_after_write(sweeper, &written, is_on_every_path);
}

// Looks on through a block from `first`, and queues its successors if that settles nothing.
static bool may_be_needed_from(Sweeper *sweeper, BlockId block, uint32_t first, uint32_t store) {
  for (uint32_t i = first; i < sweeper->accesses.of_block[block].end; i++) {
    if (!walk_spend(&sweeper->budget, 1)) return true;
    Fate fate = fate_at(sweeper, &sweeper->accesses.all.at[i], !sweeper->pending.count);
    if (fate != FATE_OPEN) return fate == FATE_NEEDED;
  }
  EdgeList succs = block_at(sweeper->fn, block)->succs;
  if (!succs.count) return !sweeper->is_private && !sweeper->is_on_stack;
  if (!walk_spend(&sweeper->budget, succs.count)) return true;
  const uint32_t *position = analyses_order(sweeper->run->analyses)->position;
  FOR_EACH(Edge, edge, succs) {
    // Every cycle has such an edge, and during an endless one others can look at shared memory.
    if (!sweeper->is_private && position[edge->block] <= position[block]) return true;
    if (sweeper->seen_by[edge->block] == store) continue;
    // From there on, the same address would mean another place.
    if (address_is_made_in(sweeper->fn, &sweeper->place.address, edge->block)) return true;
    sweeper->seen_by[edge->block] = store;
    vec_push(sweeper->run->scratch, &sweeper->pending, edge->block);
  }
  return false;
}

static bool lies_in_frame(const Function *fn, ValueId base) {
  const Value *value = value_at(fn, base);
  if (value->kind == VALUE_PARAMETER)
    return fn->by_value && fn->by_value[value->position].type != NONE;
  const Inst *origin = value_def(fn, base);
  return origin && origin->op == OP_ALLOCA;
}

// A leak checker counts an allocation as in use while a global points to it.
static bool may_keep_allocation(const Function *fn, const Inst *write) {
  if (write->op != OP_STORE) return inst_transfer(fn, write) != INTRINSIC_MEMSET;
  ValueId value = inst_arg(write, 1);
  TypeKind kind = value_type(fn, value)->kind;
  return value_is_local(fn, value) && (kind == KIND_POINTER || kind >= KIND_ARRAY);
}

static bool is_dead(Sweeper *sweeper, uint32_t index) {
  const Accesses *accesses = &sweeper->accesses;
  const MemoryAccess *access = &accesses->all.at[index];
  const Inst *inst = inst_at(sweeper->fn, access->inst);
  if (access->op != OP_STORE && !inst_transfer(sweeper->fn, inst)) return false;
  sweeper->place =
      access->op ? access->place : place_transferred(&accesses->aliases, inst, TRANSFER_TO);
  PointerFacts facts = family_facts(&accesses->aliases, sweeper->place.family);
  if ((facts & FROM_ALL) == FROM_UNREAD && !may_keep_allocation(sweeper->fn, inst)) return true;
  sweeper->is_on_stack = lies_in_frame(sweeper->fn, sweeper->place.address.base);
  sweeper->is_private = memory_is_private(facts);
  sweeper->uncovered = low_bits(UINT64_MAX, sweeper->place.size);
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
      if (inst->op == OP_STORE || inst->op == OP_FREE || inst_transfer(fn, inst) ||
          inst_heap_role(fn, inst))
        return true;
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
  bool changed = remove_unread_objects(&sweeper);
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
        "out of scope before anything may read it. A stack slot, or memory from malloc or new, "
        "that is only ever written goes "
        "altogether, with its stores and its free. Volatile and atomic stores stay.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .applies = aliases_apply,
    .run_on_function = run_dead_stores,
};
