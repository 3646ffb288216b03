#include "analysis/variables.h"
#include "ir/value.h"
#include "support/bitset.h"

static bool is_marker(const Function *fn, const Inst *inst) {
  return inst_is(inst, TRAIT_DEBUG) || inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME;
}

// A store of less than the whole slot would define only a part of it.
static bool stores_whole_slot(const Function *fn, const Inst *store) {
  const Inst *slot = value_def(fn, inst_arg(store, 0));
  if (!slot || slot->op != OP_ALLOCA) return false;
  const Type *held = function_type_at(fn, slot->detail),
             *stored = value_type(fn, inst_arg(store, 1));
  return held == stored || (held->alignment && stored->size >= held->size);
}

typedef struct {
  BitWord *used;    // by anything but a marker
  BitWord *escaped; // used by anything but a marker, a cast, a load or a whole store
  IdVec slots, casts;
} Addresses;

static void note_addresses(Arena *scratch, const Function *fn, Addresses *addresses, InstId id) {
  const Inst *inst = inst_at(fn, id);
  if (is_marker(fn, inst)) return;
  if (inst->op == OP_ALLOCA && value_equals(fn, inst_arg(inst, 0), 1))
    vec_push(scratch, &addresses->slots, inst->dest);
  if (inst->op == OP_BITCAST) vec_push(scratch, &addresses->casts, id);
  bool first_is_harmless = inst->op == OP_LOAD || inst->op == OP_BITCAST ||
                           (inst->op == OP_STORE && stores_whole_slot(fn, inst));
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    bitset_add(addresses->used, inst_arg(inst, i));
    if (i || !first_is_harmless) bitset_add(addresses->escaped, inst_arg(inst, i));
  }
}

static void find_slots(Arena *scratch, const Function *fn, uint8_t *role) {
  ArenaMark mark = arena_mark(scratch);
  Addresses addresses = {.used = bitset_new(scratch, fn->values.count),
                         .escaped = bitset_new(scratch, fn->values.count)};
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) note_addresses(scratch, fn, &addresses, id);
  // With typed pointers, a lifetime marker names its slot through a cast.
  FOR_EACH(InstId, id, addresses.casts) {
    const Inst *cast = inst_at(fn, *id);
    if (bitset_has(addresses.used, cast->dest)) bitset_add(addresses.escaped, inst_arg(cast, 0));
  }
  FOR_EACH(ValueId, slot, addresses.slots)
    if (!bitset_has(addresses.escaped, *slot)) role[*slot] = ROLE_SLOT;
  arena_release(scratch, mark);
}

Variables variables_classify(Arena *arena, Arena *scratch, const Function *fn, bool with_shadows) {
  uint8_t *role = NEW_ARRAY(arena, uint8_t, fn->values.count);
  for (ValueId id = 0; id < fn->values.count; id++) {
    bool is_hidden = !with_shadows && (value_at(fn, id)->flags & VALUE_SHADOW);
    role[id] = value_is_local(fn, id) && !is_hidden ? ROLE_VARIABLE : ROLE_NONE;
  }
  if (fn->flags & FUNCTION_SSA) find_slots(scratch, fn, role);
  return (Variables){fn, role};
}
