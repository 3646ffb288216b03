#include "pass/memory/slot_uses.h"
#include "analysis/alias.h"

static void set_pointer(SlotUses *found, ValueId value, SlotPointer pointer) {
  if (value >= found->pointers.count) {
    vec_reserve(found->run->scratch, &found->pointers, value + 1);
    memset(found->pointers.at + found->pointers.count, 0xff,
           (value + 1 - found->pointers.count) * sizeof pointer);
    found->pointers.count = value + 1;
  }
  found->pointers.at[value] = pointer;
}

static void consider_slot(SlotUses *found, InstId id) {
  Function *fn = found->run->fn;
  const Inst *inst = inst_at(fn, id);
  uint64_t size = inst->flags & FLAG_PINNED ? 0 : allocation_size(fn, inst);
  if (!size || size > INT32_MAX) return;
  set_pointer(found, inst->dest, (SlotPointer){found->slots.count, 0});
  vec_push(found->run->scratch, &found->slots, (Slot){id, (uint32_t)size, NONE, true, false});
}

static bool add_use(SlotUses *found, InstId id, SlotPointer pointer, SlotUseKind kind,
                    uint64_t size) {
  Slot *slot = &found->slots.at[pointer.slot];
  uint32_t offset = (uint32_t)pointer.offset;
  if (kind < USE_UPKEEP && (!size || offset > slot->size || size > slot->size - offset))
    return false;
  vec_push(found->run->scratch, &found->uses,
           (SlotUse){id, slot->last_use, offset, (uint32_t)size, kind});
  slot->last_use = found->uses.count - 1;
  if (kind > USE_STORE || slot->has_value) return true;
  slot->has_value = true;
  vec_push(found->run->scratch, &found->ready, pointer.slot);
  return true;
}

static bool add_call(SlotUses *found, InstId id, uint32_t position, SlotPointer pointer) {
  const Function *fn = found->run->fn;
  const Inst *call = inst_at(fn, id);
  if (inst_intrinsic(fn, call) == INTRINSIC_LIFETIME)
    return add_use(found, id, pointer, USE_UPKEEP, 0);
  Intrinsic transfer = inst_transfer(fn, call);
  if (!transfer) return false;
  ValueId from = inst_arg(call, TRANSFER_FROM), size = inst_arg(call, TRANSFER_SIZE);
  if (!value_is_constant(fn, size)) return false;
  SlotUseKind kind = position == TRANSFER_TO ? USE_COPY_IN : USE_COPY_OUT;
  if (transfer == INTRINSIC_MEMSET) kind = USE_FILL;
  if (kind == USE_FILL && !value_is_constant(fn, from)) return false;
  if (kind == USE_COPY_IN && slot_pointer(found, from).slot == pointer.slot) return false;
  return add_use(found, id, pointer, kind, value_at(fn, size)->bits);
}

// Returns whether the use is understood.
static bool add_operand(SlotUses *found, InstId id, uint32_t position, SlotPointer pointer) {
  Function *fn = found->run->fn;
  const Inst *inst = inst_at(fn, id);
  if (inst_is(inst, TRAIT_DEBUG)) return add_use(found, id, pointer, USE_DEBUG, 0);
  if (inst->op == OP_CALL) return add_call(found, id, position, pointer);
  if (position) return false;
  if (inst_is_plain_access(inst))
    return add_use(found, id, pointer, inst->op == OP_LOAD ? USE_LOAD : USE_STORE,
                   access_size(fn, inst));
  if (inst->op == OP_FREE) return !pointer.offset && add_use(found, id, pointer, USE_UPKEEP, 0);
  int64_t offset = pointer.offset;
  if (!steps_by_constant(fn, inst, &offset) || offset != (int32_t)offset) return false;
  set_pointer(found, inst->dest, (SlotPointer){pointer.slot, (int32_t)offset});
  return add_use(found, id, pointer, USE_UPKEEP, 0);
}

static inline void note_inst(SlotUses *found, InstId id) {
  const Function *fn = found->run->fn;
  const Inst *inst = inst_at(fn, id);
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    SlotPointer pointer = slot_pointer(found, inst_arg(inst, i));
    if (pointer.slot == NONE || !found->slots.at[pointer.slot].is_open ||
        add_operand(found, id, i, pointer))
      continue;
    Slot *slot = &found->slots.at[pointer.slot];
    REMARK(found->run, id, "did not split %V: %I needs it in memory",
           inst_at(fn, slot->allocation)->dest, id);
    slot->is_open = false;
    found->closed++;
  }
}

static void find_slots(SlotUses *found) {
  const Function *fn = found->run->fn;
  bool allocates_cells = fn->module->language->has_operation(OP_FREE, 0, TYPE_VOID);
  FOR_BLOCKS(block, fn) {
    FOR_INSTS(id, fn, block) {
      Opcode op = inst_at(fn, id)->op;
      if (op == OP_ALLOC || (op == OP_ALLOCA && block == fn->entry)) consider_slot(found, id);
    }
    if (!allocates_cells) break;
  }
}

static void note_block(SlotUses *found, BlockId block, IdVec *late) {
  const Function *fn = found->run->fn;
  FOR_INSTS(id, fn, block) {
    if (is_phi(fn, id) || inst_is(inst_at(fn, id), TRAIT_DEBUG))
      vec_push(found->run->scratch, late, id);
    else
      note_inst(found, id);
  }
}

SlotUses find_slot_uses(PassRun *run) {
  const Function *fn = run->fn;
  SlotUses found = {.run = run};
  find_slots(&found);
  if (!found.slots.count) return found;
  // Only a phi or a debug record can come before the definition of its operand.
  IdVec late = {0};
  note_block(&found, fn->entry, &late);
  if (found.closed < found.slots.count && fn->entry != fn->last_block) {
    NodeSpan order = analyses_order(run->analyses)->reverse_postorder;
    for (uint32_t i = 1; i < order.count && found.closed < found.slots.count; i++)
      note_block(&found, order.at[i], &late);
  }
  FOR_EACH(InstId, id, late) note_inst(&found, *id);
  return found;
}

void note_new_slot_uses(SlotUses *found, InstId first) {
  const Function *fn = found->run->fn;
  for (InstId id = first; id < fn->insts.count; id++)
    if (inst_at(fn, id)->block != NONE) note_inst(found, id);
}
