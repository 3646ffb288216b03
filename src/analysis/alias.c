#include "analysis/alias.h"

static uint64_t unescaped_at(const Aliases *aliases, const Inst *inst) {
  size_t id = ((uintptr_t)inst - (uintptr_t)aliases->fn->insts.at) / sizeof *inst;
  return id < aliases->escaped.count ? ~aliases->escaped.at[id] : 0;
}

// As code sees them that runs while these families are still private.
static PointerFacts facts_while(const Aliases *aliases, ValueId family, uint64_t unescaped) {
  PointerFacts facts = family_facts(aliases, family);
  bool is_private = unescaped && family != NONE && aliases->escape_bits[family] & unescaped;
  return is_private ? facts & ~POINTER_ESCAPES : facts;
}

// Fills in the rest of a place that has its address.
static inline void complete_place(const Aliases *aliases, Place *place, uint64_t size) {
  Address *address = &place->address;
  if (aliases->anchored && address->base < aliases->value_count &&
      aliases->anchored[address->base].anchor != NONE) {
    address->offset += aliases->anchored[address->base].offset;
    address->base = aliases->anchored[address->base].anchor;
  }
  place->size = size <= INT32_MAX ? (uint32_t)size : 0;
  place->family = pointer_family(aliases, address->base);
}

Place place_at(const Aliases *aliases, Address address, uint64_t size) {
  Place place = {.address = address};
  complete_place(aliases, &place, size);
  return place;
}

void place_find_accessed(const Aliases *aliases, const Inst *access, Place *place) {
  Function *fn = aliases->fn;
  place->tags = inst_tags(fn, access);
  if (aliases->ignores_scopes) place->tags.scopes = place->tags.outside = 0;
  place->unescaped = unescaped_at(aliases, access);
  address_find(fn, inst_arg(access, 0), &place->address);
  complete_place(aliases, place, access_size(fn, access));
}

static void place_find_transferred(const Aliases *aliases, const Inst *call, uint32_t position,
                                   Place *place) {
  Function *fn = aliases->fn;
  const Value *size = value_at(fn, value_resolve(fn, inst_arg(call, TRANSFER_SIZE)));
  place->tags = (AccessTags){0};
  place->unescaped = unescaped_at(aliases, call);
  address_find(fn, inst_arg(call, position), &place->address);
  complete_place(aliases, place, size->kind == VALUE_CONSTANT ? size->bits : 0);
}

Place place_transferred(const Aliases *aliases, const Inst *call, uint32_t position) {
  Place place;
  place_find_transferred(aliases, call, position, &place);
  return place;
}

bool marks_lifetime_of(Function *fn, const Inst *inst, const Place *place) {
  if (inst_intrinsic(fn, inst) != INTRINSIC_LIFETIME) return false;
  Address marked;
  address_find(fn, inst_arg(inst, inst->arg_count - 1), &marked);
  const Inst *slot = value_def(fn, marked.base);
  if (marked.base != place->address.base || marked.offset || marked.index != NONE || !slot ||
      slot->op != OP_ALLOCA)
    return false;
  // A marker may state a size, and then speaks only of that much.
  uint64_t size = allocation_size(fn, slot);
  const Value *stated = value_at(fn, inst_arg(inst, 1));
  return size && (stated->kind != VALUE_CONSTANT || stated->bits >= size);
}

// Whether a pointer of one family may point into an object of another.
static bool may_reach(PointerFacts from, PointerFacts to) {
  enum { OLDER = FROM_PARAMETER | FROM_ANY_GLOBAL };
  return (from & FROM_ANYWHERE && memory_is_shared(to & ~(FROM_CONFINED | FROM_UNREAD))) ||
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

static bool families_may_meet(const Aliases *aliases, const Place *a, const Place *b) {
  return a->family == b->family || a->family == NONE || b->family == NONE ||
         may_reach(aliases->facts[a->family], facts_while(aliases, b->family, a->unescaped)) ||
         may_reach(aliases->facts[b->family], facts_while(aliases, a->family, b->unescaped));
}

static bool may_share_object(const Aliases *aliases, const Place *one, const Place *other) {
  const Function *fn = aliases->fn;
  ValueId a = one->address.base, b = other->address.base;
  if (!families_may_meet(aliases, one, other)) return false;
  if (value_at(fn, a)->type != value_at(fn, b)->type && pointer_counts_cells(value_type(fn, a)))
    return false;
  return a == b || !is_object(fn, a) || !is_object(fn, b);
}

static bool tags_may_alias(const Function *fn, AccessTags a, AccessTags b) {
  bool can_tell = (a.type && b.type && a.type != b.type) || a.scopes || b.scopes;
  return !can_tell || fn->module->language->tags_may_alias(fn->module, a, b);
}

// A loop's counter that starts at a constant, and goes up without wrapping.
static bool is_never_negative(const Function *fn, const Address *address) {
  const Inst *phi = value_def(fn, address->index);
  if (address->widening == OP_ZEXT) return true;
  if (address->widening != OP_SEXT || !phi || phi->op != OP_PHI || phi->arg_count != 2)
    return false;
  FOR_ARGS(arg, phi) {
    const Inst *step = value_def(fn, *arg);
    bool is_step =
        step && step->op == OP_ADD && step->flags & FLAG_NSW && inst_arg(step, 0) == phi->dest;
    ValueId amount = is_step ? inst_arg(step, 1) : *arg;
    if (!value_is_constant(fn, amount) || value_signed(fn, amount) < 0) return false;
  }
  return true;
}

// Whether all that `rising` can touch lies after `fixed`, which has the same base.
static bool starts_after(const Function *fn, const Place *rising, const Place *fixed) {
  const Address *address = &rising->address;
  // Too small a product to wrap.
  return fixed->address.index == NONE && address->scale > 0 && address->scale < 1 << 24 &&
         value_type(fn, address->index)->bits <= 32 && value_type(fn, address->base)->size == 8 &&
         address->offset >= fixed->address.offset + fixed->size && is_never_negative(fn, address);
}

// How far beyond its offset an address can lie, as that of a table's entry can; or -1.
static int64_t reach_of_index(const Function *fn, const Address *address) {
  enum { LARGEST_FACTOR = 1 << 14 }; // the product must not wrap
  if (address->index == NONE) return 0;
  const Inst *def = value_def(fn, address->index);
  int64_t highest = -1;
  if (def && (def->op == OP_AND || def->op == OP_UREM) && value_is_constant(fn, inst_arg(def, 1)))
    highest = MAX(value_signed(fn, inst_arg(def, 1)), -1) - (def->op == OP_UREM);
  else if (address->widening == OP_ZEXT && value_type(fn, address->index)->bits == 8)
    highest = UINT8_MAX;
  bool is_small = highest >= 0 && highest < LARGEST_FACTOR && address->scale > 0 &&
                  address->scale < LARGEST_FACTOR && value_type(fn, address->base)->size >= 4;
  return is_small ? highest * address->scale : -1;
}

static bool reaches_are_apart(const Function *fn, const Place *a, const Place *b) {
  int64_t first = reach_of_index(fn, &a->address), second = reach_of_index(fn, &b->address);
  int64_t distance = b->address.offset - a->address.offset;
  return first >= 0 && second >= 0 &&
         (distance >= first + a->size || -distance >= second + b->size);
}

static bool indices_may_meet(const Function *fn, const Place *a, const Place *b) {
  if (!a->size || !b->size) return true;
  if (starts_after(fn, a, b) || starts_after(fn, b, a) || reaches_are_apart(fn, a, b)) return false;
  // Whatever the indices are, they change the distance by a multiple of this.
  uint64_t scales = (uint64_t)a->address.scale | (uint64_t)b->address.scale | 1U << 15;
  uint64_t period = scales & -scales;
  uint64_t phase = (uint64_t)(b->address.offset - a->address.offset) & (period - 1);
  return phase < a->size || period - phase < b->size;
}

// Where the addresses give a sure answer, the tags are not asked: programs pun through unions.
bool places_may_overlap(const Aliases *aliases, const Place *a, const Place *b) {
  if (a->size && b->size && addresses_are_parallel(&a->address, &b->address)) {
    int64_t distance = b->address.offset - a->address.offset;
    return distance < a->size && -distance < b->size;
  }
  bool may_meet = a->address.base == b->address.base ? indices_may_meet(aliases->fn, a, b)
                                                     : may_share_object(aliases, a, b);
  return may_meet && tags_may_alias(aliases->fn, a->tags, b->tags);
}

static Effects transfer_effects(const Aliases *aliases, const Inst *call, const Place *place) {
  Place to, from;
  place_find_transferred(aliases, call, TRANSFER_TO, &to);
  Effects effects = places_may_overlap(aliases, &to, place) ? EFFECT_WRITES : 0;
  if (inst_transfer(aliases->fn, call) == INTRINSIC_MEMSET) return effects;
  place_find_transferred(aliases, call, TRANSFER_FROM, &from);
  return effects | (places_may_overlap(aliases, &from, place) ? EFFECT_READS : 0);
}

// What the instruction may do there through its operands, or by making the object.
static Effects handed_effects(const Aliases *aliases, const Inst *inst, const Place *place) {
  enum { BOTH = EFFECT_READS | EFFECT_WRITES };
  Function *fn = aliases->fn;
  if (inst->dest != NONE && pointer_family(aliases, inst->dest) == place->family) return BOTH;
  const Symbol *callee = trusted_callee(fn, inst);
  Effects effects = 0;
  for (uint32_t i = inst_is_call(inst); i < inst->arg_count; i++) {
    ValueId arg = value_resolve(fn, inst_arg(inst, i));
    const Type *type = value_type(fn, arg);
    // A vector or an aggregate may hold pointers.
    if (type->kind >= KIND_ARRAY && memory_is_shared(family_facts(aliases, place->family)))
      return BOTH;
    Place handed = {.address.base = arg,
                    .family = pointer_family(aliases, arg),
                    .unescaped = unescaped_at(aliases, inst)};
    if (type->kind != KIND_POINTER || !may_share_object(aliases, &handed, place)) continue;
    if (!callee || !holds_for_operand(callee->unwritten_params, i)) return BOTH;
    effects = EFFECT_READS;
  }
  return effects;
}

// It is an int of its own, which the library has made or declared.
static bool may_be_errno(const Place *place, PointerFacts facts) {
  enum { LARGEST_INT = 4 };
  return facts & (FROM_PARAMETER | FROM_ANY_GLOBAL | FROM_ANYWHERE) && place->size <= LARGEST_INT &&
         (place->address.offset < LARGEST_INT || place->address.index != NONE);
}

// What a call may do to shared memory that it is not handed.
static Effects unhanded_effects(const Aliases *aliases, const Inst *call, const Place *place,
                                PointerFacts facts) {
  if (call->detail & CALL_SETS_ERRNO && may_be_errno(place, facts))
    return EFFECT_WRITES | (call->detail & CALL_ARGUMENT_MEMORY_ONLY ? 0 : EFFECT_READS);
  if (call->detail & CALL_ARGUMENT_MEMORY_ONLY) return 0;
  Effects effects = EFFECT_READS | (call->detail & CALL_WRITES_ARGUMENTS_ONLY ? 0 : EFFECT_WRITES);
  const Symbol *callee = trusted_callee(aliases->fn, call);
  if (!callee || memory_is_shared(facts & ~(FROM_CONFINED | FROM_UNREAD))) return effects;
  uint64_t globals = aliases->globals[place->family];
  if (!(globals & ~callee->spared.reads)) effects &= ~EFFECT_READS;
  if (!(globals & ~callee->spared.writes)) effects &= ~EFFECT_WRITES;
  return effects;
}

Effects effects_on_place(const Aliases *aliases, const Inst *inst, const Place *place) {
  const Function *fn = aliases->fn;
  PointerFacts facts = facts_while(aliases, place->family, unescaped_at(aliases, inst));
  Effects effects = inst->effects & (EFFECT_READS | EFFECT_WRITES);
  if ((facts & FROM_ALL) == FROM_CONSTANT) effects &= ~EFFECT_WRITES;
  if (!effects) return 0;
  if (inst_is_plain_access(inst)) {
    Place touched;
    place_find_accessed(aliases, inst, &touched);
    return places_may_overlap(aliases, &touched, place) ? effects : 0;
  }
  // Other threads of this same call may write there, and a fence or barrier lets that be seen.
  bool synchronises = inst->effects & (inst_is_call(inst) ? EFFECT_CONVERGENT : EFFECT_ORDERED);
  if (synchronises && facts & FROM_UNIQUE) return effects;
  if (!inst_is_call(inst)) {
    bool reaches = inst->op != OP_FREE && memory_is_shared(facts);
    return reaches ? effects : effects & handed_effects(aliases, inst, place);
  }
  if (inst->detail & CALL_HIDDEN_MEMORY_ONLY) return 0;
  if (place->tags.scopes | place->tags.outside) {
    AccessTags tags = inst_tags(fn, inst);
    tags.type = 0;
    if (!tags_may_alias(fn, tags, place->tags)) return 0;
  }
  if (inst_transfer(fn, inst)) return effects & transfer_effects(aliases, inst, place);
  Effects reached = memory_is_shared(facts) ? unhanded_effects(aliases, inst, place, facts) : 0;
  return effects & ~reached ? effects & (reached | handed_effects(aliases, inst, place)) : effects;
}
