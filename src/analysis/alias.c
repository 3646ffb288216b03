#include "analysis/alias.h"

Place place_at(const Aliases *aliases, Address address, uint64_t size) {
  if (aliases->anchored && address.base < aliases->value_count) {
    address.offset += aliases->anchored[address.base].offset;
    address.base = aliases->anchored[address.base].anchor;
  }
  return (Place){address, size <= INT32_MAX ? (uint32_t)size : 0,
                 pointer_family(aliases, address.base)};
}

Place place_accessed(const Aliases *aliases, const Inst *access) {
  return place_at(aliases, address_of(aliases->fn, inst_arg(access, 0)),
                  access_size(aliases->fn, access));
}

Place place_transferred(const Aliases *aliases, const Inst *call, uint32_t position) {
  Function *fn = aliases->fn;
  const Value *size = value_at(fn, value_resolve(fn, inst_arg(call, TRANSFER_SIZE)));
  return place_at(aliases, address_of(fn, inst_arg(call, position)),
                  size->kind == VALUE_CONSTANT ? size->bits : 0);
}

// Whether a pointer of one family may point into an object of another.
static bool may_reach(PointerFacts from, PointerFacts to) {
  enum { OLDER = FROM_PARAMETER | FROM_ANY_GLOBAL };
  return (from & FROM_ANYWHERE && memory_is_shared(to)) ||
         (from & OLDER && to & (OLDER | FROM_GLOBAL | FROM_CONSTANT));
}

static bool is_object(const Function *fn, ValueId id) {
  const Value *value = value_at(fn, id);
  if (value->kind == VALUE_SYMBOL)
    return !(symbol_at(fn->module, value->symbol)->flags & SYMBOL_ALIAS);
  const Inst *def = value_def(fn, id);
  return def && (def->op == OP_ALLOCA || def->op == OP_ALLOC ||
                 (inst_is_call(def) && def->detail & CALL_RETURNS_NEW_MEMORY));
}

static bool may_share_object(const Aliases *aliases, ValueId a, ValueId b) {
  const Function *fn = aliases->fn;
  ValueId one = pointer_family(aliases, a), other = pointer_family(aliases, b);
  if (one != other && one != NONE && other != NONE &&
      !may_reach(aliases->facts[one], aliases->facts[other]) &&
      !may_reach(aliases->facts[other], aliases->facts[one]))
    return false;
  if (value_at(fn, a)->type != value_at(fn, b)->type && pointer_counts_cells(value_type(fn, a)))
    return false;
  return a == b || !is_object(fn, a) || !is_object(fn, b);
}

bool places_may_overlap(const Aliases *aliases, const Place *a, const Place *b) {
  if (a->address.base != b->address.base)
    return may_share_object(aliases, a->address.base, b->address.base);
  if (!a->size || !b->size) return true;
  int64_t distance = b->address.offset - a->address.offset;
  if (addresses_are_parallel(&a->address, &b->address))
    return distance < a->size && -distance < b->size;
  // Whatever the indices are, they change the distance by a multiple of this.
  uint64_t scales = (uint64_t)a->address.scale | (uint64_t)b->address.scale | 1U << 15;
  uint64_t period = scales & -scales, phase = (uint64_t)distance & (period - 1);
  return phase < a->size || period - phase < b->size;
}

static Effects transfer_effects(const Aliases *aliases, const Inst *call, const Place *place) {
  Place to = place_transferred(aliases, call, TRANSFER_TO);
  Effects effects = places_may_overlap(aliases, &to, place) ? EFFECT_WRITES : 0;
  if (inst_transfer(aliases->fn, call) == INTRINSIC_MEMSET) return effects;
  Place from = place_transferred(aliases, call, TRANSFER_FROM);
  return effects | (places_may_overlap(aliases, &from, place) ? EFFECT_READS : 0);
}

static bool is_handed(const Aliases *aliases, const Inst *inst, const Place *place) {
  Function *fn = aliases->fn;
  for (uint32_t i = inst_is_call(inst); i < inst->arg_count; i++) {
    ValueId arg = value_resolve(fn, inst_arg(inst, i));
    const Type *type = value_type(fn, arg);
    // A vector or an aggregate may hold pointers.
    if (type->kind >= KIND_ARRAY && memory_is_shared(family_facts(aliases, place->family)))
      return true;
    if (type->kind == KIND_POINTER && may_share_object(aliases, arg, place->address.base))
      return true;
  }
  return inst->dest != NONE && pointer_family(aliases, inst->dest) == place->family;
}

Effects effects_on_place(const Aliases *aliases, const Inst *inst, const Place *place) {
  PointerFacts facts = family_facts(aliases, place->family);
  Effects effects = inst->effects & (EFFECT_READS | EFFECT_WRITES);
  if ((facts & FROM_ALL) == FROM_CONSTANT) effects &= ~EFFECT_WRITES;
  if (!effects) return 0;
  if (inst_is_plain_access(inst)) {
    Place touched = place_accessed(aliases, inst);
    return places_may_overlap(aliases, &touched, place) ? effects : 0;
  }
  CallTraits traits = inst_is_call(inst) ? inst->detail : 0;
  // Other threads of this same call may write there, and a fence or barrier lets that be seen.
  bool synchronises = inst->effects & (inst_is_call(inst) ? EFFECT_CONVERGENT : EFFECT_ORDERED);
  if (synchronises && facts & FROM_UNIQUE) return effects;
  if (traits & CALL_HIDDEN_MEMORY_ONLY) return 0;
  bool only_operands = inst->op == OP_FREE || traits & CALL_ARGUMENT_MEMORY_ONLY;
  if (!only_operands && memory_is_shared(facts)) return effects;
  if (inst_transfer(aliases->fn, inst)) return effects & transfer_effects(aliases, inst, place);
  return is_handed(aliases, inst, place) ? effects : 0;
}
