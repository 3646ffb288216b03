#include "pass/memory/memory_trace.h"
#include "pass/edit/bytes.h"

// What the access loaded, stored or returned, even if it has since been removed.
static ValueId value_of(Function *fn, const MemoryAccess *access) {
  const Inst *inst = inst_at(fn, access->inst);
  return value_resolve(fn, access->op == OP_STORE ? inst_arg(inst, 1) : inst->dest);
}

static bool repeats_call(Function *fn, const Inst *call, const Inst *earlier) {
  if (!call_only_reads(earlier) || earlier->arg_count != call->arg_count ||
      value_at(fn, earlier->dest)->type != value_at(fn, call->dest)->type)
    return false;
  for (uint32_t i = 0; i < call->arg_count; i++)
    if (value_resolve(fn, inst_arg(earlier, i)) != inst_arg(call, i)) return false;
  return true;
}

ValueId constant_in(PassRun *run, const Place *place, TypeId type) {
  const Language *language = run->module->language;
  Address address = place->address;
  if (address.index != NONE || value_is_local(run->fn, address.base) || !language->initial_value)
    return NONE;
  SymbolId global = global_behind(run->fn, run->scratch, address.base, &address.offset);
  uint32_t flags = global != NONE ? symbol_at(run->module, global)->flags : 0;
  if ((flags & (SYMBOL_READ_ONLY | SYMBOL_REPLACEABLE)) != SYMBOL_READ_ONLY) return NONE;
  return language->initial_value(run->fn, run->scratch, global, (uint64_t)address.offset, type);
}

static bool settle_as(Visit *visit, ValueId constant) {
  visit->value = constant;
  visit->source = constant != NONE ? SOURCE_CONSTANT : NONE;
  return constant != NONE;
}

// A checker wants to see the read of what was never written.
static ValueId unwritten_value(const Tracer *tracer) {
  Function *fn = tracer->run->fn;
  return fn->flags & FUNCTION_SANITIZED ? NONE : value_undefined(fn, tracer->type, VALUE_UNDEF);
}

// Whether the call makes the memory, begins its life or fills it.
static bool call_settles(const Tracer *tracer, const Inst *call, Visit *visit) {
  Function *fn = tracer->run->fn;
  const Place *place = &visit->place;
  if (call->dest == place->address.base && inst_allocates(fn, call)) {
    if (inst_heap_role(fn, call) == HEAP_ALLOCATES)
      return settle_as(visit, unwritten_value(tracer));
    return is_modelled_type(function_type_at(fn, tracer->type), tracer->type) &&
           settle_as(visit, value_constant(fn, tracer->type, 0));
  }
  if (marks_lifetime_of(fn, call, place)) return settle_as(visit, unwritten_value(tracer));
  if (inst_transfer(fn, call) != INTRINSIC_MEMSET ||
      !value_is_constant(fn, inst_arg(call, TRANSFER_FROM)))
    return false;
  Place filled = place_transferred(&tracer->accesses.aliases, call, TRANSFER_TO);
  return place_covers(&filled, place) && integer_twin(fn, tracer->type) != NONE;
}

// If the call copies over all of the place, the search goes on for what it copied.
static bool follow_copy(Tracer *tracer, const Inst *call, Visit *visit) {
  const Aliases *aliases = &tracer->accesses.aliases;
  Intrinsic transfer = inst_transfer(aliases->fn, call);
  if (transfer != INTRINSIC_MEMCPY && transfer != INTRINSIC_MEMMOVE) return false;
  Place to = place_transferred(aliases, call, TRANSFER_TO);
  if (!place_covers(&to, &visit->place)) return false;
  if (visit->asked == NONE) {
    visit->asked = tracer->copied.count;
    vec_push(tracer->run->scratch, &tracer->copied, visit->place);
  }
  Place from = place_transferred(aliases, call, TRANSFER_FROM);
  from.address.offset += visit->place.address.offset - to.address.offset;
  from.size = visit->place.size;
  visit->place = from;
  settle_as(visit, constant_in(tracer->run, &from, tracer->type));
  return true;
}

// Whether the access says what the place holds. Sets the visit's value if it has that ready.
static inline bool settles(const Tracer *tracer, const MemoryAccess *access, Visit *visit) {
  Function *fn = tracer->run->fn;
  if (!access->op) return call_settles(tracer, inst_at(fn, access->inst), visit);
  if (!place_covers(&access->place, &visit->place)) return false;
  ValueId value = value_of(fn, access);
  TypeId type = value_at(fn, value)->type;
  if (type == tracer->type) {
    visit->value = value;
    return true;
  }
  return access->op == OP_STORE && access->effects && integer_twin(fn, type) != NONE &&
         integer_twin(fn, tracer->type) != NONE;
}

// Whether the path can go on, or has ended well.
static bool pass_for_place(Tracer *tracer, uint32_t index, Visit *visit) {
  const MemoryAccess *access = &tracer->accesses.all.at[index];
  if (settles(tracer, access, visit)) {
    if (visit->source == NONE) visit->source = index;
    return true;
  }
  return !access_affects(&tracer->accesses, access, EFFECT_WRITES, &visit->place) ||
         (!access->op && follow_copy(tracer, inst_at(tracer->run->fn, access->inst), visit));
}

static bool pass_for_call(const Tracer *tracer, uint32_t index, Visit *visit) {
  Function *fn = tracer->run->fn;
  const MemoryAccess *access = &tracer->accesses.all.at[index];
  const Inst *subject = inst_at(fn, tracer->subject);
  if (!repeats_call(fn, subject, inst_at(fn, access->inst)))
    return !access_disturbs_call(&tracer->accesses, access, subject);
  visit->value = value_of(fn, access);
  visit->source = index;
  return true;
}

// Looks back through the visit's block from `end`. False if it meets an obstacle.
static bool scan_block(Tracer *tracer, Visit *visit, uint32_t end) {
  Function *fn = tracer->run->fn;
  const Accesses *accesses = &tracer->accesses;
  bool is_call = inst_at(fn, tracer->subject)->op == OP_CALL;
  for (uint32_t i = end; visit->source == NONE && i-- > accesses->of_block[visit->block].first;) {
    const MemoryAccess *access = &accesses->all.at[i];
    if (!walk_spend(&tracer->budget, 1)) return false;
    // To read freed memory is a fault, which may vanish.
    if (!access->op && inst_at(fn, access->inst)->op == OP_FREE) continue;
    if (is_call ? pass_for_call(tracer, i, visit) : pass_for_place(tracer, i, visit)) continue;
    tracer->obstacle = access->inst;
    tracer->dead_end = (uint32_t)(visit - tracer->visits.at);
    return false;
  }
  if (visit->source != NONE || visit->block != fn->entry || is_call) return true;
  const Inst *origin = value_def(fn, visit->place.address.base);
  if (origin && origin->op == OP_ALLOCA) settle_as(visit, unwritten_value(tracer));
  return true;
}

// Not counting the first visit, which covers only a part of its block.
static uint32_t last_visit_of(const Tracer *tracer, BlockId block) {
  uint32_t seen = tracer->visit_of[block];
  return seen && seen < tracer->visits.count && tracer->visits.at[seen].block == block ? seen
                                                                                       : NONE;
}

static bool add_visit(Tracer *tracer, BlockId block, uint32_t parent, const Place *place,
                      uint32_t end) {
  uint32_t index = tracer->visits.count, twin = index ? last_visit_of(tracer, block) : NONE;
  vec_push(tracer->run->scratch, &tracer->visits,
           (Visit){block, parent, twin, *place, NONE, NONE, NONE, index, NONE});
  tracer->visit_of[block] = index;
  for (uint32_t i = 0; index && i < tracer->reload_count; i++)
    if (tracer->reloading[i] == block) vec_last(&tracer->visits).source = SOURCE_NEW_LOAD;
  return scan_block(tracer, &vec_last(&tracer->visits), end);
}

// What `value` is called in a predecessor of the block; NONE if it does not exist there.
static ValueId translate(Function *fn, ValueId value, BlockId block, uint32_t pred) {
  const Inst *def = value_def(fn, value);
  if (!def || def->block != block) return value;
  return def->op == OP_PHI ? value_resolve(fn, inst_arg(def, pred)) : NONE;
}

static bool translate_place(const Tracer *tracer, Place *place, BlockId block, uint32_t pred) {
  Function *fn = tracer->run->fn;
  const Inst *subject = inst_at(fn, tracer->subject);
  if (subject->op == OP_CALL) {
    FOR_ARGS(arg, subject)
      if (value_block(fn, *arg) == block) return false;
    return true;
  }
  Address address = place->address;
  if (!address_is_made_in(fn, &address, block)) return true;
  ValueId base = translate(fn, address.base, block, pred);
  ValueId index = address.index != NONE ? translate(fn, address.index, block, pred) : NONE;
  if (base == NONE || (index == NONE) != (address.index == NONE)) return false;
  Place known = *place;
  *place = place_at(&tracer->accesses.aliases, address_substitute(fn, address, base, index),
                    place->size);
  place->tags = known.tags;
  place->unescaped = known.unescaped;
  return true;
}

static bool ends_at(Tracer *tracer, uint32_t visit) {
  tracer->dead_end = visit;
  return false;
}

// The visit that asks for this place at the end of the block: a new one, if its number is the next.
// NONE where a pointer steps round a loop, and would ask for another place each time.
static uint32_t visit_for(const Tracer *tracer, BlockId block, const Place *place) {

  unsigned twins = 0, most_twins = counts_instructions(tracer->run->module) ? 1 : 4;
  for (uint32_t i = last_visit_of(tracer, block); i != NONE; i = tracer->visits.at[i].twin) {
    const Visit *visit = &tracer->visits.at[i];
    const Place *asked = visit->asked != NONE ? &tracer->copied.at[visit->asked] : &visit->place;
    if (!place->size || places_are_equal(place, asked)) return i;
    if (asked->address.base == place->address.base || ++twins == most_twins) return NONE;
  }
  return tracer->visits.count;
}

static bool visit_predecessors(Tracer *tracer, uint32_t index) {
  const Function *fn = tracer->run->fn;
  BlockId block = tracer->visits.at[index].block;
  uint32_t count = block_at(fn, block)->preds.count;
  if (!count) return ends_at(tracer, index);
  if (!walk_spend(&tracer->budget, count)) return false;
  tracer->visits.at[index].first_operand = tracer->operands.count;
  for (uint32_t i = 0; i < count; i++) {
    Place place = tracer->visits.at[index].place;
    if (!translate_place(tracer, &place, block, i)) return ends_at(tracer, index);
    BlockId pred = block_pred(fn, block, i);
    uint32_t visit = visit_for(tracer, pred, &place);
    if (visit == NONE) return ends_at(tracer, index);
    if (visit == tracer->visits.count &&
        !add_visit(tracer, pred, index, &place, tracer->accesses.of_block[pred].end))
      return false;
    vec_push(tracer->run->scratch, &tracer->operands, visit);
  }
  return true;
}

// The one visit besides itself that a join takes its value from, or NONE.
static uint32_t only_operand(const Tracer *tracer, uint32_t index) {
  const Visit *visits = tracer->visits.at;
  uint32_t only = NONE, count = block_at(tracer->run->fn, visits[index].block)->preds.count;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t operand =
        visit_representative(tracer, tracer->operands.at[visits[index].first_operand + i]);
    if (operand == index || operand == only) continue;
    if (only == NONE)
      only = operand;
    else if (visits[only].value == NONE || visits[only].value != visits[operand].value)
      return NONE;
  }
  return only;
}

static void merge_visits(Tracer *tracer, bool is_own_place) {
  enum { MOST_ROUNDS = 6 };
  // A path that comes round to the subject finds what is being asked for, if that is its own place.
  ValueId result = is_own_place ? inst_at(tracer->run->fn, tracer->subject)->dest : NONE;
  FOR_EACH(Visit, visit, tracer->visits)
    if (result != NONE && visit->value == result) visit->same_as = 0;
  bool changed = true;
  for (unsigned round = 0; changed && round < MOST_ROUNDS; round++) {
    changed = false;
    for (uint32_t i = tracer->visits.count; i--;) {
      Visit *visit = &tracer->visits.at[i];
      uint32_t only = visit->source == NONE && visit->same_as == i ? only_operand(tracer, i) : NONE;
      if (only == NONE) continue;
      visit->same_as = only;
      changed = true;
    }
  }
}

static bool visit_all(Tracer *tracer, const Place *place, uint32_t index) {
  if (!add_visit(tracer, inst_at(tracer->run->fn, tracer->subject)->block, NONE, place, index))
    return false;
  for (uint32_t next = 0; next < tracer->visits.count; next++)
    if (tracer->visits.at[next].source == NONE && !visit_predecessors(tracer, next)) return false;
  return true;
}

Tracer tracer_make(PassRun *run, bool follows_escapes) {
  Function *fn = run->fn;
  NodeSpan blocks = fn->entry == fn->last_block ? (NodeSpan){&fn->entry, 1}
                                                : analyses_order(run->analyses)->reverse_postorder;
  return (Tracer){.run = run,
                  .accesses = accesses_in_order(run->scratch, fn, blocks, follows_escapes),
                  .budget = walk_budget(),
                  .touched = NEW_ZEROED(run->scratch, uint16_t, run->fn->values.count),
                  .visit_of = NEW_ZEROED(run->scratch, uint32_t, run->fn->blocks.count)};
}

bool trace_memory(Tracer *tracer, uint32_t index, const Place *place) {
  Function *fn = tracer->run->fn;
  const MemoryAccess *access = &tracer->accesses.all.at[index];
  tracer->subject = access->inst;
  tracer->type = value_at(fn, value_of(fn, access))->type;
  tracer->visits.count = tracer->operands.count = tracer->copied.count = 0;
  tracer->obstacle = tracer->dead_end = NONE;
  walk_begin(&tracer->budget);
  if (!visit_all(tracer, place, index)) return false;
  merge_visits(tracer, place == &access->place);
  return true;
}
