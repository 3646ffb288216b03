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

static bool fills(const Tracer *tracer, const Inst *call, const Place *place) {
  const Function *fn = tracer->run->fn;
  if (inst_transfer(fn, call) != INTRINSIC_MEMSET ||
      !value_is_constant(fn, inst_arg(call, TRANSFER_FROM)))
    return false;
  Place filled = place_transferred(&tracer->accesses.aliases, call, TRANSFER_TO);
  return place_covers(&filled, place) && integer_twin(fn, tracer->type) != NONE;
}

// Whether the access says what the place holds. Sets the visit's value if it has that ready.
static inline bool settles(const Tracer *tracer, const MemoryAccess *access, Visit *visit) {
  Function *fn = tracer->run->fn;
  if (!access->op) return fills(tracer, inst_at(fn, access->inst), &visit->place);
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

// Looks back through the visit's block from `end`. False if it meets an obstacle.
static bool scan_block(Tracer *tracer, Visit *visit, uint32_t end) {
  Function *fn = tracer->run->fn;
  const Accesses *accesses = &tracer->accesses;
  const Inst *subject = inst_at(fn, tracer->subject);
  for (uint32_t i = end; i-- > accesses->of_block[visit->block].first;) {
    const MemoryAccess *access = &accesses->all.at[i];
    if (!walk_spend(&tracer->budget, 1)) return false;
    // To read freed memory is a fault, which may vanish.
    if (!access->op && inst_at(fn, access->inst)->op == OP_FREE) continue;
    if (subject->op == OP_CALL && repeats_call(fn, subject, inst_at(fn, access->inst)))
      visit->value = value_of(fn, access);
    if (subject->op == OP_CALL ? visit->value != NONE : settles(tracer, access, visit)) {
      visit->source = i;
      return true;
    }
    if (subject->op == OP_CALL ? access_disturbs_call(accesses, access, subject)
                               : access_affects(accesses, access, EFFECT_WRITES, &visit->place)) {
      tracer->obstacle = access->inst;
      return false;
    }
  }
  return true;
}

static bool add_visit(Tracer *tracer, BlockId block, const Place *place, uint32_t end) {
  uint32_t index = tracer->visits.count;
  vec_push(tracer->run->scratch, &tracer->visits, (Visit){block, *place, NONE, NONE, index, NONE});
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
  AccessTags tags = place->tags;
  *place = place_at(&tracer->accesses.aliases, address_substitute(fn, address, base, index),
                    place->size);
  place->tags = tags;
  return true;
}

static bool visit_predecessors(Tracer *tracer, uint32_t index) {
  const Function *fn = tracer->run->fn;
  BlockId block = tracer->visits.at[index].block;
  uint32_t count = block_at(fn, block)->preds.count;
  if (!count || !walk_spend(&tracer->budget, count)) return false;
  tracer->visits.at[index].first_operand = tracer->operands.count;
  for (uint32_t i = 0; i < count; i++) {
    Place place = tracer->visits.at[index].place;
    if (!translate_place(tracer, &place, block, i)) return false;
    BlockId pred = block_pred(fn, block, i);
    uint32_t *seen = &tracer->visit_of[pred];
    if (!*seen || *seen >= tracer->visits.count || tracer->visits.at[*seen].block != pred) {
      *seen = tracer->visits.count;
      if (!add_visit(tracer, pred, &place, tracer->accesses.of_block[pred].end)) return false;
    } else if (place.size && !places_are_equal(&place, &tracer->visits.at[*seen].place)) {
      return false;
    }
    vec_push(tracer->run->scratch, &tracer->operands, *seen);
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

static void merge_visits(Tracer *tracer) {
  enum { MOST_ROUNDS = 6 };
  // A path that comes round to the subject finds what is being asked for.
  ValueId result = inst_at(tracer->run->fn, tracer->subject)->dest;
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

static bool visit_all(Tracer *tracer, const MemoryAccess *access, uint32_t index) {
  if (!add_visit(tracer, inst_at(tracer->run->fn, access->inst)->block, &access->place, index))
    return false;
  for (uint32_t next = 0; next < tracer->visits.count; next++)
    if (tracer->visits.at[next].source == NONE && !visit_predecessors(tracer, next)) return false;
  return true;
}

bool trace_memory(Tracer *tracer, uint32_t index) {
  Function *fn = tracer->run->fn;
  const MemoryAccess *access = &tracer->accesses.all.at[index];
  if (!tracer->visit_of)
    tracer->visit_of = NEW_ZEROED(tracer->run->scratch, uint32_t, fn->blocks.count);
  tracer->subject = access->inst;
  tracer->type = value_at(fn, value_of(fn, access))->type;
  tracer->visits.count = tracer->operands.count = 0;
  tracer->obstacle = NONE;
  walk_begin(&tracer->budget);
  if (!visit_all(tracer, access, index)) return false;
  merge_visits(tracer);
  return true;
}
