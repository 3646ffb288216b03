// Which instruction comes next cannot be predicted, so the loops here prefer arithmetic to
// branches.
#include "pass/ssa/slot_accesses.h"
#include "ir/operand_sample.h"

static void find_slots(PassRun *run, SlotAccesses *found) {
  const Function *fn = run->fn;
  FOR_INSTS(id, fn, fn->entry) {
    const Inst *inst = inst_at(fn, id);
    if (inst->op == OP_ALLOCA && !(inst->flags & FLAG_PINNED) &&
        value_equals(fn, inst_arg(inst, 0), 1))
      vec_push(run->scratch, &found->slots,
               (PlainSlot){id, inst->dest, inst->detail, .stored_in = NONE});
  }
}

static bool is_cast_of_slot(const Function *fn, const SlotAccesses *found, const Inst *inst) {
  if (inst->op != OP_BITCAST && inst->op != OP_GEP) return false;
  for (uint32_t i = 1; i < inst->arg_count; i++)
    if (!value_equals(fn, inst_arg(inst, i), 0)) return false;
  uint32_t slot = found->slot_of[inst_arg(inst, 0)];
  return slot != NONE && found->slots.at[slot].address == inst_arg(inst, 0);
}

// Typed pointers reach a lifetime marker through a cast, which is then no real use of the slot.
static void find_casts(const Function *fn, SlotAccesses *found) {
  if (value_type(fn, found->slots.at[0].address)->element == NONE) return;
  FOR_EACH(Inst, inst, fn->insts)
    if (inst->block != NONE && is_cast_of_slot(fn, found, inst))
      found->slot_of[inst->dest] = found->slot_of[inst_arg(inst, 0)];
}

// It may also say so of others.
static inline bool may_name_slot(const uint32_t *slot_of, const Inst *inst) {
  OperandSample args = sample_operands(inst);
  uint32_t slots =
      slot_of[args.at[0]] & slot_of[args.at[1]] & slot_of[args.at[2]] & slot_of[args.at[3]];
  return ((slots != NONE) & (args.count > 0)) | (args.count > SAMPLE_SIZE);
}

static IdVec find_users(PassRun *run, const SlotAccesses *found) {
  const Function *fn = run->fn;
  InstId *users = NEW_ARRAY(run->scratch, InstId, fn->insts.count);
  const Inst *insts = fn->insts.at;
  const uint32_t *slot_of = found->slot_of;
  uint32_t count = 0;
  FOR_BLOCKS(block, fn)
    for (InstId id = block_at(fn, block)->first; id != NONE; id = insts[id].next) {
      users[count] = id;
      count += may_name_slot(slot_of, &insts[id]);
    }
  return (IdVec){users, count, count};
}

// Whether a load or store moves all of the slot that its address is. That may be no slot.
static inline bool is_whole_access(const Function *fn, const SlotAccesses *found,
                                   const Inst *inst) {
  const ValueId *args = inst_args(inst);
  uint32_t index = found->slot_of[args[0]];
  if (index == NONE) return false;
  const PlainSlot *slot = &found->slots.at[index];
  ValueId choices[] = {inst->dest, args[inst->arg_count - 1]};
  return !(inst->effects & EFFECT_ORDERED) && slot->address == args[0] &&
         value_at(fn, choices[inst->op == OP_STORE])->type == slot->type;
}

// Whether the operand of what is no load or store can be a slot without its address escaping.
static bool is_harmless(const Function *fn, const SlotAccesses *found, const Inst *inst,
                        uint32_t operand) {
  if (inst->op == OP_CALL)
    return operand == inst->arg_count - 1U && inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME;
  return inst_is(inst, TRAIT_DEBUG) || (inst->dest != NONE && found->slot_of[inst->dest] != NONE);
}

// For all operands from `first` on.
static void check_uses(PassRun *run, SlotAccesses *found, InstId id, uint32_t first) {
  const Inst *inst = inst_at(run->fn, id);
  for (uint32_t operand = first; operand < inst->arg_count; operand++) {
    uint32_t index = found->slot_of[inst_arg(inst, operand)];
    if (index == NONE || found->slots.at[index].stays) continue;
    if (is_harmless(run->fn, found, inst, operand)) {
      vec_push(run->scratch, &found->accesses, (SlotAccess){id, inst->block, index, SLOT_NAMED});
      found->has_declarations |= inst->op == OP_DEBUG_DECLARE;
      continue;
    }
    found->slots.at[index].stays = true;
    REMARK(run, id, "did not promote %V: %I needs it in memory", found->slots.at[index].address,
           id);
  }
}

static inline void check_user(PassRun *run, SlotAccesses *found, InstId id) {
  const Function *fn = run->fn;
  const Inst *inst = inst_at(fn, id);
  bool stores = inst->op == OP_STORE;
  if (!(stores | (inst->op == OP_LOAD)) || !is_whole_access(fn, found, inst)) {
    check_uses(run, found, id, 0);
    return;
  }
  uint32_t index = found->slot_of[inst_arg(inst, 0)];
  PlainSlot *slot = &found->slots.at[index];
  slot->is_stored_late |= stores & (inst->block != fn->entry);
  vec_push(run->scratch, &found->accesses, (SlotAccess){id, inst->block, index, stores});
  if (LIKELY(!stores | (found->slot_of[inst_arg(inst, stores)] == NONE))) return;
  slot->holds_address = true;
  check_uses(run, found, id, 1);
}

bool slot_accesses_find(PassRun *run, SlotAccesses *found) {
  const Function *fn = run->fn;
  find_slots(run, found);
  if (!found->slots.count) return false;
  found->value_count = fn->values.count;
  found->slot_of = NEW_IDS(run->scratch, fn->values.count);
  for (uint32_t i = 0; i < found->slots.count; i++) found->slot_of[found->slots.at[i].address] = i;
  find_casts(fn, found);
  IdVec users = find_users(run, found);
  vec_reserve(run->scratch, &found->accesses, users.count);
  FOR_EACH(const InstId, id, users) check_user(run, found, *id);
  bool all_stay = true;
  FOR_EACH(const PlainSlot, slot, found->slots) all_stay &= slot->stays;
  return !all_stay;
}

void slot_accesses_prune(SlotAccesses *found, const Function *fn) {
  uint32_t kept = 0;
  bool crosses = false;
  FOR_EACH(const SlotAccess, each, found->accesses) {
    SlotAccess access = found->accesses.at[kept] = *each;
    PlainSlot *slot = &found->slots.at[access.slot];
    bool is_kept = !slot->stays & (inst_at(fn, access.inst)->block != NONE);
    kept += is_kept;
    crosses |= is_kept & (access.kind == SLOT_LOADED) & slot->is_stored_late &
               (slot->stored_in != access.block);
    BlockId choices[] = {slot->stored_in, access.block};
    slot->stored_in = choices[access.kind == SLOT_STORED];
  }
  found->accesses.count = kept;
  found->crosses_blocks = crosses;
}

SlotAccessSpan *slot_accesses_by_block(Arena *arena, const SlotAccesses *found,
                                       const Function *fn) {
  SlotAccessSpan *spans = NEW_ZEROED(arena, SlotAccessSpan, fn->blocks.count);
  for (uint32_t i = found->accesses.count; i--;) {
    SlotAccessSpan *span = &spans[found->accesses.at[i].block];
    *span = (SlotAccessSpan){&found->accesses.at[i], span->count + 1};
  }
  return spans;
}
