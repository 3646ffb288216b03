// One sweep lists the instructions that name a slot, and the rest works from that list: phis are
// planned, and then each load is replaced by what its slot holds, down the dominator tree.
#include "pass/ssa/mem2reg.h"
#include "pass/edit/phi_placement.h"
#include "pass/edit/ssa_build.h"
#include "pass/ssa/slot_accesses.h"

typedef struct {
  InstId declare;
  uint32_t next;
} Declaration;

// What a slot held before a block stored to it, to be restored on leaving that block's subtree.
typedef struct {
  uint32_t slot;
  ValueId held;
  uint32_t until; // a position in the preorder
} Undo;

typedef struct {
  PassRun *run;
  Function *fn;
  SlotAccesses found;
  const SlotAccessSpan *by_block;
  uint32_t *first_declaration; // for each slot; null if there is no debug information
  VEC(Declaration) declarations;
  InstId first_phi, phis_end;
  ValueId *held; // by each slot; NONE before its first store
  Undo *undo;
  uint32_t undo_count, until;
} Promoter;

static void collect_declarations(Promoter *promoter) {
  Arena *scratch = promoter->run->scratch;
  promoter->first_declaration = NEW_IDS(scratch, promoter->found.slots.count);
  FOR_EACH(const SlotAccess, access, promoter->found.accesses) {
    const Inst *inst = inst_at(promoter->fn, access->inst);
    if (inst->op != OP_DEBUG_DECLARE ||
        inst_arg(inst, 0) != promoter->found.slots.at[access->slot].address)
      continue;
    vec_push(scratch, &promoter->declarations,
             (Declaration){access->inst, promoter->first_declaration[access->slot]});
    promoter->first_declaration[access->slot] = promoter->declarations.count - 1;
  }
}

// Tells the debugger that the slot's source variables now hold `value`.
static void record_value(Promoter *promoter, uint32_t slot, ValueId value, InstId before) {
  Function *fn = promoter->fn;
  for (uint32_t i = promoter->first_declaration[slot]; i != NONE;
       i = promoter->declarations.at[i].next) {
    InstId record = inst_copy(fn, inst_at(fn, promoter->declarations.at[i].declare));
    inst_at(fn, record)->op = OP_DEBUG_VALUE;
    inst_args(inst_at(fn, record))[0] = value;
    inst_insert_before(fn, before, record);
  }
}

static uint32_t slot_of_phi(const Promoter *promoter, InstId phi) {
  return promoter->found.slot_of[inst_at(promoter->fn, phi)->detail];
}

// The new phis of one block have consecutive ids.
static void record_phis(Promoter *promoter) {
  Function *fn = promoter->fn;
  BlockId block = NONE;
  InstId before = NONE;
  for (InstId id = promoter->first_phi; id < promoter->phis_end; id++) {
    if (!is_phi(fn, id)) continue;
    if (inst_at(fn, id)->block != block) {
      block = inst_at(fn, id)->block;
      before = block_first_after_phis(fn, block);
      if (inst_is(inst_at(fn, before), TRAIT_PAD)) before = inst_at(fn, before)->next;
    }
    if (before != NONE)
      record_value(promoter, slot_of_phi(promoter, id), inst_at(fn, id)->dest, before);
  }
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

// Those that are stored to only in the first block need no phis, and are left out.
static PhiPlan plan_for_slots(Promoter *promoter, size_t budget) {
  const SlotAccesses *found = &promoter->found;
  Arena *scratch = promoter->run->scratch;
  promoter->by_block = slot_accesses_by_block(scratch, found, promoter->fn);
  Mentions mentions =
      mentions_make(scratch, found->slots.count, bitset_new(scratch, found->slots.count));
  vec_reserve(scratch, &mentions.found, (size_t)found->accesses.count + 1);
  NodeSpan preorder = analyses_dominators(promoter->run->analyses)->preorder;
  FOR_EACH(const Node, block, preorder)
    FOR_EACH(const SlotAccess, access, promoter->by_block[*block])
      if (access->kind != SLOT_NAMED)
        mention(&mentions, access->slot, *block, access->kind == SLOT_STORED);
  for (uint32_t slot = 0; slot < found->slots.count; slot++)
    if (!found->slots.at[slot].is_stored_late) bitset_remove(mentions.crossing, slot);
  return plan_phis(promoter->run, &mentions, budget);
}

static void leave_in_memory(Promoter *promoter, const BitWord *costly) {
  FOR_BITS(index, costly, bitset_words(promoter->found.slots.count)) {
    PlainSlot *slot = &promoter->found.slots.at[index];
    slot->stays = true;
    inst_at(promoter->fn, slot->alloca)->flags |= FLAG_PINNED;
    REMARK(promoter->run, slot->alloca, "left %V in memory: the phis would be too many",
           slot->address);
  }
  slot_accesses_prune(&promoter->found, promoter->fn);
}

static PhiPlan plan_within_budget(Promoter *promoter) {
  const Function *fn = promoter->fn;
  PhiPlan plan = plan_for_slots(promoter, has_slots(fn) ? phi_operand_budget(fn) : SIZE_MAX);
  if (!plan.costly) return plan;
  leave_in_memory(promoter, plan.costly);
  return plan_for_slots(promoter, SIZE_MAX);
}

// A slot's address lends its name to the phis.
static void add_phis(Promoter *promoter, PhiSites sites) {
  Function *fn = promoter->fn;
  FOR_EACH(Arc, site, sites) site->to = promoter->found.slots.at[site->to].address;
  promoter->first_phi = fn->insts.count;
  make_phis(fn, promoter->run->scratch, sites);
  promoter->phis_end = fn->insts.count;
  for (InstId id = promoter->first_phi; id < promoter->phis_end; id++)
    value_at(fn, inst_at(fn, id)->dest)->type =
        promoter->found.slots.at[slot_of_phi(promoter, id)].type;
}

static inline ValueId contents(Promoter *promoter, uint32_t slot) {
  ValueId held = promoter->held[slot];
  return LIKELY(held != NONE) ? held
                              : value_missing(promoter->fn, promoter->found.slots.at[slot].type);
}

static inline void hold(Promoter *promoter, uint32_t slot, ValueId value) {
  promoter->undo[promoter->undo_count++] = (Undo){slot, promoter->held[slot], promoter->until};
  promoter->held[slot] = value;
}

static void forget_address(Promoter *promoter, SlotAccess access) {
  Function *fn = promoter->fn;
  Inst *inst = inst_at(fn, access.inst);
  if (inst->op != OP_DEBUG_VALUE && inst->op != OP_DEBUG_OTHER) {
    inst_remove(fn, access.inst);
    return;
  }
  FOR_ARGS(arg, inst)
    if (*arg < promoter->found.value_count && promoter->found.slot_of[*arg] == access.slot)
      *arg = value_undefined(fn, value_at(fn, *arg)->type, VALUE_POISON);
}

static inline void rewrite_access(Promoter *promoter, SlotAccess access) {
  Function *fn = promoter->fn;
  if (access.kind == SLOT_LOADED) {
    inst_replace(fn, access.inst, contents(promoter, access.slot));
  } else if (LIKELY(access.kind == SLOT_STORED)) {
    ValueId stored = value_resolve(fn, inst_arg(inst_at(fn, access.inst), 1));
    if (promoter->first_declaration) record_value(promoter, access.slot, stored, access.inst);
    hold(promoter, access.slot, stored);
    inst_remove(fn, access.inst);
  } else {
    forget_address(promoter, access);
  }
}

#define FOR_NEW_PHIS(id, promoter, block)                                                          \
  for (InstId id = block_at((promoter)->fn, block)->first;                                         \
       id - (promoter)->first_phi < (promoter)->phis_end - (promoter)->first_phi;                  \
       id = inst_at((promoter)->fn, id)->next)

static void rewrite_down_tree(Promoter *promoter) {
  Function *fn = promoter->fn;
  const DomTree *tree = analyses_dominators(promoter->run->analyses);
  for (uint32_t position = 0; position < tree->preorder.count; position++) {
    while (promoter->undo_count && promoter->undo[promoter->undo_count - 1].until <= position) {
      Undo undo = promoter->undo[--promoter->undo_count];
      promoter->held[undo.slot] = undo.held;
    }
    BlockId block = tree->preorder.at[position];
    promoter->until = position + tree->subtree_size[block];
    FOR_NEW_PHIS(id, promoter, block)
    hold(promoter, slot_of_phi(promoter, id), inst_at(fn, id)->dest);
    FOR_EACH(const SlotAccess, access, promoter->by_block[block]) rewrite_access(promoter, *access);
    FOR_EACH(Edge, edge, block_at(fn, block)->succs) FOR_NEW_PHIS(id, promoter, edge->block)
    inst_args(inst_at(fn, id))[edge->index] = contents(promoter, slot_of_phi(promoter, id));
  }
}

static void rewrite_with_phis(Promoter *promoter) {
  Arena *scratch = promoter->run->scratch;
  PhiPlan plan = plan_within_budget(promoter);
  add_phis(promoter, plan.sites);
  if (promoter->found.has_declarations) collect_declarations(promoter);
  promoter->undo =
      NEW_ARRAY(scratch, Undo, (size_t)promoter->found.accesses.count + plan.sites.count);
  rewrite_down_tree(promoter);
  function_apply_replacements(promoter->fn);
  if (plan.may_be_dead)
    remove_unused_phis(promoter->fn, scratch, promoter->first_phi, promoter->phis_end);
  if (promoter->first_declaration) record_phis(promoter);
}

// Each load follows a store in its own block, or reads a slot that only the first block stores to.
static void rewrite_in_order(Promoter *promoter) {
  if (promoter->found.has_declarations) collect_declarations(promoter);
  promoter->undo = NEW_ARRAY(promoter->run->scratch, Undo, promoter->found.accesses.count);
  FOR_EACH(const SlotAccess, access, promoter->found.accesses) rewrite_access(promoter, *access);
  function_apply_replacements(promoter->fn);
}

// Returns whether another iteration may find more: a slot whose address was kept in another.
static bool promote_once(PassRun *run, bool *changed) {
  Function *fn = run->fn;
  Promoter promoter = {.run = run, .fn = fn};
  if (!slot_accesses_find(run, &promoter.found)) return false;
  function_remove_unreachable(fn, run->scratch); // where a load could be its own value
  slot_accesses_prune(&promoter.found, fn);
  promoter.held = NEW_IDS(run->scratch, promoter.found.slots.count);
  if (promoter.found.crosses_blocks)
    rewrite_with_phis(&promoter);
  else
    rewrite_in_order(&promoter);
  bool held_address = false;
  FOR_EACH(const PlainSlot, slot, promoter.found.slots) {
    if (slot->stays) continue;
    if (!(inst_at(fn, slot->alloca)->flags & FLAG_MOVED)) // else it is sroa's, and no user knows it
      REMARK(run, slot->alloca, "promoted %V: it is only loaded and stored", slot->address);
    inst_remove(fn, slot->alloca);
    held_address |= slot->holds_address;
  }
  *changed = true;
  return held_address;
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
