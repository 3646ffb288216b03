// Copies are dealt with in the order of the text, so that a chain of them all reach the first.
#include "analysis/accesses.h"
#include "ir/call.h"
#include "pass/edit/bytes.h"
#include "pass/memory/transfer_parts.h"

typedef struct {
  PassRun *run;
  Function *fn;
  Accesses accesses;
  WalkBudget budget;
  IdVec passed; // the writes between the copy at hand and what filled its source
  uint32_t slots_left;
} Forwarder;

// The last access before `index` that may write there, along a path without joins; else null.
static const MemoryAccess *last_writer(Forwarder *forwarder, uint32_t index, const Place *place) {
  const Accesses *accesses = &forwarder->accesses;
  BlockId block = inst_at(forwarder->fn, accesses->all.at[index].inst)->block;
  forwarder->passed.count = 0;
  walk_begin(&forwarder->budget);
  while (walk_spend(&forwarder->budget, 1)) {
    if (index == accesses->of_block[block].first) {
      if (block_at(forwarder->fn, block)->preds.count != 1) break;
      block = block_pred(forwarder->fn, block, 0);
      index = accesses->of_block[block].end;
      continue;
    }
    const MemoryAccess *access = &accesses->all.at[--index];
    if (access_affects(accesses, access, EFFECT_WRITES, place)) return access;
    if (access->effects & EFFECT_WRITES)
      vec_push(forwarder->run->scratch, &forwarder->passed, index);
  }
  return NULL;
}

static bool is_unchanged_since(const Forwarder *forwarder, const Place *place) {
  const Accesses *accesses = &forwarder->accesses;
  FOR_EACH(const uint32_t, index, forwarder->passed)
    if (access_affects(accesses, &accesses->all.at[*index], EFFECT_WRITES, place)) return false;
  return true;
}

static void read_from(Function *fn, InstId id, const Inst *earlier, uint32_t offset) {
  ValueId from = emit_byte_offset((Emitter){fn, id}, inst_arg(earlier, TRANSFER_FROM), offset);
  Inst *copy = inst_at(fn, id);
  inst_args(copy)[TRANSFER_FROM] = from;
  copy->detail =
      call_aligned(copy->detail, TRANSFER_FROM, transfer_alignment(earlier, TRANSFER_FROM, offset));
  copy->detail &= ~CALL_TAIL; // it may now read a stack slot
  copy->flags |= FLAG_MOVED;
}

static void fill_instead(PassRun *run, InstId id, ValueId byte) {
  Function *fn = run->fn;
  Inst copy = *inst_at(fn, id);
  InstId fill =
      intrinsic_emit(fn, run->scratch, id, INTRINSIC_MEMSET, NONE,
                     ARGS(inst_arg(&copy, TRANSFER_TO), byte, inst_arg(&copy, TRANSFER_SIZE),
                          value_constant(fn, TYPE_BOOL, 0)));
  inst_at(fn, fill)->detail = call_aligned(inst_at(fn, fill)->detail, TRANSFER_TO,
                                           call_alignment(copy.detail, TRANSFER_TO));
  inst_remove(fn, id);
}

static bool skip_middle(Forwarder *forwarder, uint32_t index) {
  Function *fn = forwarder->fn;
  const Aliases *aliases = &forwarder->accesses.aliases;
  MemoryAccess *access = &forwarder->accesses.all.at[index];
  InstId id = access->inst;
  Place middle = place_transferred(aliases, inst_at(fn, id), TRANSFER_FROM);
  const MemoryAccess *writer = middle.size ? last_writer(forwarder, index, &middle) : NULL;
  if (!writer || !inst_transfer(fn, inst_at(fn, writer->inst))) return false;
  const Inst *earlier = inst_at(fn, writer->inst), *copy = inst_at(fn, id);
  Place filled = place_transferred(aliases, earlier, TRANSFER_TO);
  if (!place_covers(&filled, &middle)) return false;
  if (inst_transfer(fn, earlier) == INTRINSIC_MEMSET) {
    if (value_type(fn, inst_arg(copy, TRANSFER_TO))->count) return false; // its address space
    REMARK(forwarder->run, id, "made %I a fill: %I filled what it copies", id, writer->inst);
    fill_instead(forwarder->run, id, inst_arg(earlier, TRANSFER_FROM));
    access->inst = fn->insts.count - 1;
    return true;
  }
  Place first = place_transferred(aliases, earlier, TRANSFER_FROM);
  Place last = place_transferred(aliases, copy, TRANSFER_TO);
  if (value_at(fn, inst_arg(earlier, TRANSFER_FROM))->type !=
          value_at(fn, inst_arg(copy, TRANSFER_FROM))->type ||
      (inst_transfer(fn, earlier) == INTRINSIC_MEMMOVE &&
       places_may_overlap(aliases, &first, &filled)) ||
      places_may_overlap(aliases, &first, &last) || !is_unchanged_since(forwarder, &first))
    return false;
  REMARK(forwarder->run, id, "made %I read what %I copied", id, writer->inst);
  Inst model = *earlier; // the table may move
  read_from(fn, id, &model, (uint32_t)(middle.address.offset - filled.address.offset));
  return true;
}

// A callee that keeps no pointer may still compare it, unless that is only declared.
static bool may_tell_objects_apart(const Function *fn, const Inst *inst) {
  const Symbol *callee = inst_callee(fn, inst);
  return inst->op == OP_ICMP || (callee && callee->body) ||
         (inst_is_call(inst) && inst->detail & CALL_BY_VALUE);
}

// Whether only `copy` writes to the slot, and nothing but its contents is looked at.
static bool is_only_read(const Forwarder *forwarder, InstId copy, const Place *slot) {
  const Function *fn = forwarder->fn;
  const Aliases *aliases = &forwarder->accesses.aliases;
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE || inst == inst_at(fn, copy)) continue;
    if (inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME) {
      ValueId marked = inst_arg(inst, inst->arg_count - 1);
      if (marked != slot->address.base && pointer_family(aliases, marked) == slot->family)
        return false;
    } else if (may_tell_objects_apart(fn, inst)) {
      FOR_ARGS(arg, inst)
        if (pointer_family(aliases, *arg) == slot->family) return false;
    } else if (inst->effects & EFFECT_WRITES &&
               effects_on_place(aliases, inst, slot) & EFFECT_WRITES) {
      return false;
    }
  }
  return true;
}

// As for a local array with an initialiser.
static bool use_constant_itself(Forwarder *forwarder, InstId id) {
  Function *fn = forwarder->fn;
  const Aliases *aliases = &forwarder->accesses.aliases;
  const Inst *copy = inst_at(fn, id);
  ValueId slot = inst_arg(copy, TRANSFER_TO), constant = inst_arg(copy, TRANSFER_FROM);
  const Inst *allocation = value_def(fn, slot);
  if (!allocation || allocation->op != OP_ALLOCA || value_is_local(fn, constant) ||
      (pointer_facts(aliases, constant) & FROM_ALL) != FROM_CONSTANT ||
      !memory_is_private(pointer_facts(aliases, slot)) ||
      value_at(fn, slot)->type != value_at(fn, constant)->type)
    return false;
  Place whole = place_transferred(aliases, copy, TRANSFER_TO);
  uint64_t alignment = value_at(fn, inst_arg(allocation, 1))->bits;
  if (!whole.size || whole.size != allocation_size(fn, allocation) || !alignment ||
      alignment > call_alignment(copy->detail, TRANSFER_FROM) || !forwarder->slots_left)
    return false;
  forwarder->slots_left--;
  if (!is_only_read(forwarder, id, &whole)) return false;
  REMARK(forwarder->run, id, "replaced %V with %V: it is a copy that is only read", slot, constant);
  inst_remove(fn, id);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(marker, fn, block) {
      const Inst *inst = inst_at(fn, marker);
      if (inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME &&
          inst_arg(inst, inst->arg_count - 1) == slot)
        inst_remove(fn, marker);
    }
  inst_replace(fn, value_at(fn, slot)->def, constant);
  return true;
}

// Other passes understand loads and stores far better.
static bool make_scalar(PassRun *run, InstId id) {
  Function *fn = run->fn;
  const Inst *call = inst_at(fn, id);
  const Value *size = value_at(fn, inst_arg(call, TRANSFER_SIZE));
  bool fills = inst_transfer(fn, call) == INTRINSIC_MEMSET;
  ValueId from = inst_arg(call, TRANSFER_FROM);
  if (size->kind != VALUE_CONSTANT) return false;
  if (!size->bits || from == inst_arg(call, TRANSFER_TO)) {
    REMARK(run, id, "removed %I: it changes nothing", id);
  } else {
    TypeId type = integer_of_size(size->bits);
    if (type == NONE || (fills && !value_is_constant(fn, from))) return false;
    REMARK(run, id, "turned %I into a store of an integer", id);
    Emitter at = {fn, id};
    ValueId value = fills ? emit_filled(at, (uint8_t)value_at(fn, from)->bits, type)
                          : emit_transferred_load(run, id, 0, type);
    emit_transferred_store(run, id, 0, value);
  }
  inst_remove(fn, id);
  return true;
}

static bool is_plain_transfer(const Function *fn, const Inst *inst) {
  return inst->block != NONE && inst_transfer(fn, inst);
}

static bool forward_all(PassRun *run) {
  enum { MOST_CONSTANT_SLOTS = 16 }; // each takes a sweep
  Function *fn = run->fn;
  Forwarder forwarder = {run,           fn,  accesses_build(run->scratch, fn, NULL),
                         walk_budget(), {0}, MOST_CONSTANT_SLOTS};
  bool changed = false;
  for (uint32_t index = 0; index < forwarder.accesses.all.count; index++) {
    const Inst *inst = inst_at(fn, forwarder.accesses.all.at[index].inst);
    if (is_plain_transfer(fn, inst) && inst_transfer(fn, inst) != INTRINSIC_MEMSET)
      changed |= skip_middle(&forwarder, index);
  }
  if (changed) forwarder.accesses.aliases = aliases_build(run->scratch, fn);
  FOR_EACH(const MemoryAccess, access, forwarder.accesses.all) {
    const Inst *inst = inst_at(fn, access->inst);
    if (is_plain_transfer(fn, inst) && inst_transfer(fn, inst) != INTRINSIC_MEMSET)
      changed |= use_constant_itself(&forwarder, access->inst);
  }
  function_apply_replacements(fn);
  return changed;
}

static IdVec find_transfers(PassRun *run) {
  IdVec transfers = {0};
  for (InstId id = 0; id < run->fn->insts.count; id++)
    if (is_plain_transfer(run->fn, inst_at(run->fn, id))) vec_push(run->scratch, &transfers, id);
  return transfers;
}

// A quick test that needs no alias analysis.
static bool may_forward(Function *fn, IdVec transfers) {
  uint32_t sized = 0;
  bool copies = false;
  FOR_EACH(const InstId, id, transfers) {
    const Inst *call = inst_at(fn, *id);
    if (!value_is_constant(fn, inst_arg(call, TRANSFER_SIZE))) continue;
    sized++;
    if (inst_transfer(fn, call) == INTRINSIC_MEMSET) continue;
    copies = true;
    const Inst *slot = value_def(fn, inst_arg(call, TRANSFER_TO));
    if (slot && slot->op == OP_ALLOCA && !value_is_local(fn, inst_arg(call, TRANSFER_FROM)))
      return true;
  }
  return copies && sized > 1;
}

static bool run_forward_copies(PassRun *run) {
  IdVec transfers = find_transfers(run);
  bool changed = may_forward(run->fn, transfers) && forward_all(run);
  if (changed) transfers = find_transfers(run);
  FOR_EACH(const InstId, id, transfers) changed |= make_scalar(run, *id);
  return changed;
}

static bool has_intrinsics(const Module *module) { return module->language->make_type != NULL; }

const Pass pass_forward_copies = {
    .name = "forward-copies",
    .summary = "shorten chains of memcpy, and turn small ones into loads and stores",
    .textbook_name = "copy propagation on memory",
    .llvm_name = "memcpyopt",
    .description =
        "A copy of what was just copied reads the original instead, and a copy of what was just "
        "filled becomes a fill, which often leaves the first one dead. A stack slot that is a copy "
        "of a constant, and is only read, becomes that constant. A copy or fill of 1, 2, 4 or 8 "
        "bytes becomes a store.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .preserves_cfg = true,
    .suits = has_intrinsics,
    .applies = aliases_apply,
    .run_on_function = run_forward_copies,
};
