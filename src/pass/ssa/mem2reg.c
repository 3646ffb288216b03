// Most loads follow a store in their own block, or read a slot that only the first block stores
// to, and are replaced at once. The other loads and stores become copies from and to a variable,
// and SSA construction does the rest. The slot's own value, no longer needed as an address, serves
// as that variable.
#include "pass/ssa/mem2reg.h"
#include "pass/edit/ssa_build.h"

typedef struct {
  InstId declare;
  uint32_t next;
} Declaration;

// What the latest store to a slot put there.
typedef struct {
  ValueId value;
  union {
    BlockId block;
    TypeId address_type; // once the slot has become a variable
  };
} Stored;

typedef struct {
  PassRun *run;
  Function *fn;
  BitWord *slots;
  BitWord *stored_late;    // the slots with a store outside the first block
  BitWord *variables;      // the slots that need SSA construction
  IdVec allocas, accesses; // in the order of the text
  Stored *stored;          // for each slot
  // Typed pointers reach a lifetime marker through a cast, which is then no real use of the slot.
  BitWord *casts;
  bool has_declarations;
  uint32_t *first_declaration; // for each slot; null if there is no debug information
  VEC(Declaration) declarations;
  bool held_address; // a promoted slot held that of another, which may now be free too
} Promoter;

static void find_slots(Promoter *promoter) {
  const Function *fn = promoter->fn;
  FOR_INSTS(id, fn, fn->entry) {
    const Inst *inst = inst_at(fn, id);
    if (inst->op != OP_ALLOCA || inst->flags & FLAG_PINNED ||
        !value_equals(fn, inst_arg(inst, 0), 1))
      continue;
    vec_push(promoter->run->scratch, &promoter->allocas, id);
  }
}

static TypeId slot_type(const Function *fn, ValueId slot) { return value_def(fn, slot)->detail; }

static bool is_cast_of_slot(const Promoter *promoter, const Inst *inst) {
  if (inst->op != OP_BITCAST && inst->op != OP_GEP) return false;
  for (uint32_t i = 1; i < inst->arg_count; i++)
    if (!value_equals(promoter->fn, inst_arg(inst, i), 0)) return false;
  return bitset_has(promoter->slots, inst_arg(inst, 0));
}

// The slot that a value is, or is a cast of; else NONE.
static inline ValueId slot_behind(const Promoter *promoter, ValueId value) {
  if (bitset_has(promoter->casts, value)) value = inst_arg(value_def(promoter->fn, value), 0);
  return bitset_has(promoter->slots, value) ? value : NONE;
}

// The operand that may be a slot without that slot's address escaping, or NONE.
static uint32_t harmless_operand(const Promoter *promoter, const Inst *inst) {
  const Function *fn = promoter->fn;
  if (inst->op == OP_LOAD || inst->op == OP_STORE) {
    ValueId address = inst_arg(inst, 0),
            data = inst->op == OP_LOAD ? inst->dest : inst_arg(inst, 1);
    bool plain = !(inst->effects & EFFECT_ORDERED) && bitset_has(promoter->slots, address) &&
                 value_at(fn, data)->type == slot_type(fn, address);
    return plain ? 0 : NONE;
  }
  if (inst->op == OP_CALL)
    return inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME ? inst->arg_count - 1U : NONE;
  if (inst->op == OP_DEBUG_DECLARE) return 0;
  return inst->dest != NONE && bitset_has(promoter->casts, inst->dest) ? 0 : NONE;
}

// Returns the set of slots and their casts.
static const BitWord *find_casts(Promoter *promoter) {
  const Function *fn = promoter->fn;
  ValueId any_slot = inst_at(fn, promoter->allocas.at[0])->dest;
  if (value_type(fn, any_slot)->element == NONE) return promoter->slots;
  BitWord *both = bitset_new(promoter->run->scratch, fn->values.count);
  memcpy(both, promoter->slots, bitset_words(fn->values.count) * sizeof *both);
  FOR_EACH(Inst, inst, fn->insts) {
    if (inst->block == NONE || !is_cast_of_slot(promoter, inst)) continue;
    bitset_add(promoter->casts, inst->dest);
    bitset_add(both, inst->dest);
  }
  return both;
}

static void check_use(Promoter *promoter, InstId id, uint32_t operand) {
  const Inst *inst = inst_at(promoter->fn, id);
  ValueId slot = slot_behind(promoter, inst_arg(inst, operand));
  if (slot == NONE) return;
  if (operand == harmless_operand(promoter, inst) || inst_is(inst, TRAIT_DEBUG)) {
    vec_push(promoter->run->scratch, &promoter->accesses, id);
    promoter->has_declarations |= inst->op == OP_DEBUG_DECLARE;
    if (inst->op == OP_STORE && inst->block != promoter->fn->entry)
      bitset_add(promoter->stored_late, slot);
    return;
  }
  REMARK(promoter->run, id, "did not promote %V: %I needs it in memory", slot, id);
  bitset_remove(promoter->slots, slot);
}

static void check_uses(Promoter *promoter) {
  const Function *fn = promoter->fn;
  const BitWord *addresses = find_casts(promoter);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      FOR_ARGS(arg, inst)
        if (bitset_has(addresses, *arg)) check_use(promoter, id, (uint32_t)(arg - inst_args(inst)));
    }
}

static void collect_declarations(Promoter *promoter) {
  Arena *scratch = promoter->run->scratch;
  FOR_EACH(InstId, id, promoter->accesses) {
    const Inst *inst = inst_at(promoter->fn, *id);
    ValueId slot = inst_arg(inst, 0);
    if (inst->op != OP_DEBUG_DECLARE || !bitset_has(promoter->slots, slot)) continue;
    if (!promoter->first_declaration)
      promoter->first_declaration = NEW_IDS(scratch, promoter->fn->values.count);
    vec_push(scratch, &promoter->declarations,
             (Declaration){*id, promoter->first_declaration[slot]});
    promoter->first_declaration[slot] = promoter->declarations.count - 1;
  }
}

// Tells the debugger that the slot's source variables now hold `value`.
static void record_value(Promoter *promoter, ValueId slot, ValueId value, InstId before) {
  Function *fn = promoter->fn;
  if (!promoter->first_declaration) return;
  for (uint32_t i = promoter->first_declaration[slot]; i != NONE;
       i = promoter->declarations.at[i].next) {
    InstId record = inst_copy(fn, inst_at(fn, promoter->declarations.at[i].declare));
    inst_at(fn, record)->op = OP_DEBUG_VALUE;
    inst_args(inst_at(fn, record))[0] = value;
    inst_insert_before(fn, before, record);
  }
}

// Returns whether it is still needed, as a copy of a variable.
static bool rewrite_load(Promoter *promoter, InstId id, ValueId slot) {
  Function *fn = promoter->fn;
  Inst *load = inst_at(fn, id);
  Stored stored = promoter->stored[slot];
  if (stored.block == load->block || !bitset_has(promoter->stored_late, slot)) {
    inst_replace(fn, id,
                 stored.value != NONE ? stored.value : value_missing(fn, slot_type(fn, slot)));
    return false;
  }
  load->op = OP_COPY;
  bitset_add(promoter->variables, slot);
  return true;
}

// Returns whether any slot needs SSA construction.
static bool rewrite_loads(Promoter *promoter) {
  Function *fn = promoter->fn;
  bool any = false;
  FOR_EACH(InstId, id, promoter->accesses) {
    const Inst *inst = inst_at(fn, *id);
    ValueId slot = inst_arg(inst, 0);
    if ((inst->op != OP_LOAD && inst->op != OP_STORE) || !bitset_has(promoter->slots, slot))
      continue;
    if (inst->op == OP_LOAD)
      any |= rewrite_load(promoter, *id, slot);
    else
      promoter->stored[slot] = (Stored){value_resolve(fn, inst_arg(inst, 1)), {inst->block}};
  }
  return any;
}

static void rewrite_store(Promoter *promoter, InstId id, ValueId slot) {
  Function *fn = promoter->fn;
  ValueId stored = value_resolve(fn, inst_arg(inst_at(fn, id), 1));
  const Inst *source = value_def(fn, stored);
  promoter->held_address |= source && source->op == OP_ALLOCA;
  record_value(promoter, slot, stored, id);
  if (!bitset_has(promoter->variables, slot)) {
    inst_remove(fn, id);
    return;
  }
  Inst *store = inst_at(fn, id); // all else stays, in case it must become a store again
  store->op = OP_COPY;
  store->dest = slot;
  store->arg_count = 1;
  inst_args(store)[0] = stored;
}

static void rewrite_other_access(Promoter *promoter, InstId id) {
  Function *fn = promoter->fn;
  Inst *inst = inst_at(fn, id);
  if (inst->op == OP_REMOVED || inst->op == OP_COPY) return;
  if (inst->op == OP_DEBUG_VALUE || inst->op == OP_DEBUG_OTHER) {
    FOR_ARGS(arg, inst)
      if (slot_behind(promoter, *arg) != NONE)
        *arg = value_undefined(fn, value_at(fn, *arg)->type, VALUE_POISON);
    return;
  }
  ValueId slot =
      slot_behind(promoter, inst_arg(inst, inst->op == OP_CALL ? inst->arg_count - 1 : 0));
  if (slot == NONE) return;
  if (inst->op == OP_STORE)
    rewrite_store(promoter, id, slot);
  else
    inst_remove(fn, id);
}

// The new phis of one block have consecutive ids.
static void record_phis(Promoter *promoter, InstId first_phi) {
  Function *fn = promoter->fn;
  BlockId block = NONE;
  InstId before = NONE;
  for (InstId id = first_phi, end = fn->insts.count; id < end; id++) {
    if (!is_phi(fn, id)) continue;
    if (inst_at(fn, id)->block != block) {
      block = inst_at(fn, id)->block;
      before = block_first_after_phis(fn, block);
      if (inst_is(inst_at(fn, before), TRAIT_PAD)) before = inst_at(fn, before)->next;
    }
    if (before != NONE)
      record_value(promoter, inst_at(fn, id)->detail, inst_at(fn, id)->dest, before);
  }
}

// Leaves in `allocas` those that can go.
static void drop_escaped_slots(Promoter *promoter) {
  uint32_t kept = 0;
  FOR_EACH(InstId, id, promoter->allocas)
    if (bitset_has(promoter->slots, inst_at(promoter->fn, *id)->dest))
      promoter->allocas.at[kept++] = *id;
  promoter->allocas.count = kept;
}

static void turn_slots_into_variables(Promoter *promoter) {
  Function *fn = promoter->fn;
  FOR_EACH(InstId, id, promoter->allocas) {
    ValueId slot = inst_at(fn, *id)->dest;
    if (!(inst_at(fn, *id)->flags & FLAG_MOVED)) // else it is sroa's, and no user knows it
      REMARK(promoter->run, *id, "promoted %V: it is only loaded and stored", slot);
    promoter->stored[slot].address_type = value_at(fn, slot)->type;
    value_at(fn, slot)->type = inst_at(fn, *id)->detail;
    inst_remove(fn, *id);
  }
}

static void restore_access(Function *fn, const BitWord *slots, Inst *copy) {
  if (!bitset_has(slots, copy->dest)) {
    if (bitset_has(slots, inst_arg(copy, 0))) copy->op = OP_LOAD;
    return;
  }
  ValueId stored = inst_arg(copy, 0);
  copy->op = OP_STORE;
  copy->arg_count = 2;
  inst_args(copy)[0] = copy->dest;
  inst_args(copy)[1] = stored;
  copy->dest = NONE;
  // No record will follow where values meet, so a debugger must not go on showing this one.
  for (InstId id = copy->prev; id != NONE && inst_at(fn, id)->op == OP_DEBUG_VALUE;
       id = inst_at(fn, id)->prev)
    FOR_ARGS(arg, inst_at(fn, id))
      if (*arg == stored) *arg = value_undefined(fn, value_at(fn, stored)->type, VALUE_POISON);
}

// Puts variables back in their slots, for good.
static void restore_slots(Promoter *promoter, const BitWord *slots) {
  Function *fn = promoter->fn;
  FOR_EACH(InstId, id, promoter->allocas) {
    ValueId slot = inst_at(fn, *id)->dest;
    if (!bitset_has(slots, slot)) continue;
    bitset_remove(promoter->variables, slot);
    value_at(fn, slot)->type = promoter->stored[slot].address_type;
    inst_at(fn, *id)->op = OP_ALLOCA;
    inst_at(fn, *id)->flags |= FLAG_PINNED;
    inst_insert_before(fn, block_at(fn, fn->entry)->first, *id);
    REMARK(promoter->run, *id, "left %V in memory after all: the phis would be too many", slot);
  }
  FOR_EACH(InstId, id, promoter->accesses)
    if (inst_at(fn, *id)->op == OP_COPY) restore_access(fn, slots, inst_at(fn, *id));
}

static bool has_slots(const Function *fn) { return fn->module->language->always_ssa; }

size_t promotable_slots(PassRun *run) {
  const Function *fn = run->fn;
  if (has_slots(fn)) return SIZE_MAX;
  const LoopForest *forest = analyses_loops(run->analyses);
  size_t widest = 1; // the phi operands that one assignment is apt to bring
  FOR_BLOCKS(block, fn)
    widest = MAX(widest, block_at(fn, block)->preds.count + 2 * loop_depth_of(forest, block));
  return phi_operand_budget(fn) / widest;
}

static void build_ssa(Promoter *promoter) {
  Function *fn = promoter->fn;
  fn->has_replacements = false; // none concerns a slot, so they can wait for its own sweep
  const BitWord *costly = NULL;
  InstId first_phi = has_slots(fn) ? ssa_try_rebuild(promoter->run, promoter->variables, &costly)
                                   : ssa_rebuild(promoter->run, promoter->variables);
  if (first_phi == NONE) {
    restore_slots(promoter, costly);
    fn->has_replacements = true;
    first_phi = ssa_rebuild(promoter->run, promoter->variables);
  }
  if (promoter->first_declaration) record_phis(promoter, first_phi);
}

// Returns whether there are any.
static bool choose_slots(Promoter *promoter) {
  const Function *fn = promoter->fn;
  Arena *scratch = promoter->run->scratch;
  find_slots(promoter);
  if (!promoter->allocas.count) return false;
  // Undefined values are made on the way, at most one for each value.
  size_t words = bitset_words(2 * (size_t)fn->values.count);
  promoter->slots = NEW_ZEROED(scratch, BitWord, 4 * words);
  promoter->casts = promoter->slots + words;
  promoter->stored_late = promoter->casts + words;
  promoter->variables = promoter->stored_late + words;
  promoter->stored = NEW_ARRAY(scratch, Stored, fn->values.count);
  FOR_EACH(InstId, id, promoter->allocas) {
    bitset_add(promoter->slots, inst_at(fn, *id)->dest);
    promoter->stored[inst_at(fn, *id)->dest] = (Stored){NONE, {NONE}};
  }
  vec_reserve(scratch, &promoter->accesses, fn->insts.count);
  check_uses(promoter);
  drop_escaped_slots(promoter);
  return promoter->allocas.count != 0;
}

// Returns whether another iteration may find more.
static bool promote_once(PassRun *run, bool *changed) {
  Function *fn = run->fn;
  Promoter promoter = {.run = run, .fn = fn};
  if (!choose_slots(&promoter)) return false;
  function_remove_unreachable(fn, run->scratch); // where a load could be its own value
  if (promoter.has_declarations) collect_declarations(&promoter);
  bool needs_ssa = rewrite_loads(&promoter);
  FOR_EACH(InstId, id, promoter.accesses) rewrite_other_access(&promoter, *id);
  turn_slots_into_variables(&promoter);
  if (needs_ssa) build_ssa(&promoter);
  function_apply_replacements(fn);
  *changed = true;
  return promoter.held_address;
}

bool promote_slots(PassRun *run) {
  enum { MOST_ITERATIONS = 4 };
  bool changed = false, again = true;
  for (unsigned iteration = 0; again && iteration < MOST_ITERATIONS; iteration++) {
    ArenaMark mark = arena_mark(run->scratch);
    again = promote_once(run, &changed);
    arena_release(run->scratch, mark);
  }
  return changed;
}

const Pass pass_mem2reg = {
    .name = "mem2reg",
    .summary = "promote stack slots to SSA values",
    .textbook_name = "register promotion",
    .llvm_name = "mem2reg",
    .description =
        "A stack slot of the first block that is only loaded and stored whole, and never "
        "volatile or atomic, becomes SSA values, with phis placed as by ssa. Its debug "
        "declaration becomes a value record at each store and phi. Slots whose phis would be out "
        "of proportion to the function stay in memory.",
    .form = FORM_SSA,
    .run_on_function = promote_slots,
};
