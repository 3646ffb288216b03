// Goes in reverse postorder, in which a load whose address was itself loaded mostly finds that
// replaced already.
#include "pass/memory/forward_loads.h"
#include "analysis/expressions.h"
#include "pass/edit/bytes.h"

static bool needs_phi(const Tracer *tracer, uint32_t index) {
  return tracer->visits.at[index].same_as == index && tracer->visits.at[index].source == NONE;
}

// A phi may become a copy, which must not run more often than the load did.
bool phis_pay(const Tracer *tracer) {
  unsigned most_phis = counts_instructions(tracer->run->module) ? 4 : 12;
  BlockId home = tracer->visits.at[0].block;
  unsigned phis = 0;
  for (uint32_t i = 0; i < tracer->visits.count; i++) {
    if (!needs_phi(tracer, i)) continue;
    if (++phis > most_phis) return false;
    if (!i) continue;
    const LoopForest *forest = analyses_loops(tracer->run->analyses);
    LoopId loop = forest->innermost[tracer->visits.at[i].block];
    if (loop != NONE && !loop_contains(forest, loop, home)) return false;
  }
  return true;
}

// Picks the wanted bytes out of a store of another type, or out of a fill.
static ValueId convert_source(const Tracer *tracer, const Visit *visit) {
  Function *fn = tracer->run->fn;
  const MemoryAccess *source = &tracer->accesses.all.at[visit->source];
  const Inst *inst = inst_at(fn, source->inst);
  Emitter at = {fn, source->inst};
  if (!source->op)
    return emit_filled(at, (uint8_t)value_at(fn, inst_arg(inst, TRANSFER_FROM))->bits,
                       tracer->type);
  ValueId value = value_resolve(fn, inst_arg(inst, 1));
  ByteMove move = {(uint32_t)(visit->place.address.offset - source->place.address.offset), 0,
                   visit->place.size};
  if (move.length != source->place.size)
    value = emit_move_bytes(at, value, move, integer_twin(fn, tracer->type), NONE);
  return emit_reinterpret(at, value, tracer->type);
}

// A read that has itself been forwarded passed its promises on to what replaced it.
static Inst *reader_behind(const Function *fn, const MemoryAccess *source, ValueId value) {
  Inst *read = inst_at(fn, source->inst), *replacement = value_def(fn, value);
  return read->block == NONE && replacement && replacement->effects & EFFECT_READS ? replacement
                                                                                   : read;
}

// `kept` stays where it is, and now stands for `other` too.
static void merge_reads(const Function *fn, Inst *kept, const Inst *other) {
  if (kept->op == OP_LOAD && have_same_type_tag(fn, kept, other))
    kept->flags |= FLAG_MERGED;
  else
    merge_promises(kept, other);
}

ValueId build_traced_value(Tracer *tracer) {
  Function *fn = tracer->run->fn;
  Visit *visits = tracer->visits.at;
  ValueId result = inst_at(fn, tracer->subject)->dest;
  for (uint32_t i = 0; i < tracer->visits.count; i++) {
    if (needs_phi(tracer, i)) {
      visits[i].value = value_new_version(fn, result);
      phi_new(fn, visits[i].block, visits[i].value, NONE);
    } else if (visits[i].source < tracer->accesses.all.count) {
      const MemoryAccess *source = &tracer->accesses.all.at[visits[i].source];
      if (visits[i].value == NONE)
        visits[i].value = convert_source(tracer, &visits[i]);
      else if (source->op != OP_STORE)
        merge_reads(fn, reader_behind(fn, source, visits[i].value), inst_at(fn, tracer->subject));
    }
  }
  for (uint32_t i = 0; i < tracer->visits.count; i++) {
    if (!needs_phi(tracer, i)) continue;
    const uint32_t *operand = &tracer->operands.at[visits[i].first_operand];
    FOR_ARGS(arg, value_def(fn, visits[i].value))
      *arg = visits[visit_representative(tracer, *operand++)].value;
  }
  return visits[visit_representative(tracer, 0)].value;
}

// A load is a likely candidate if the same thing was touched shortly before its obstacle.
static void explain_failure(const Tracer *tracer, uint32_t index) {
  enum { MOST_SEARCHED = 32 };
  const MemoryAccess *all = tracer->accesses.all.at;
  if (tracer->obstacle == NONE || !all[index].op) return;
  for (uint32_t i = index; i-- && index - i < MOST_SEARCHED;) {
    if (!all[i].op || !places_are_equal(&all[i].place, &all[index].place)) continue;
    REMARK(tracer->run, all[index].inst, "kept %I: %I may change what it reads", all[index].inst,
           tracer->obstacle);
    return;
  }
}

static bool forward(Tracer *tracer, uint32_t index) {
  PassRun *run = tracer->run;
  if (!trace_memory(tracer, index, &tracer->accesses.all.at[index].place)) {
    if (run->observer->remark) explain_failure(tracer, index);
    return false;
  }
  InstId id = tracer->subject;
  if (!phis_pay(tracer)) {
    REMARK(run, id, "kept %I: its value is known, but carrying that here would cost more", id);
    return false;
  }
  REMARK(run, id, "removed %I: its value is already known on every path", id);
  inst_replace(run->fn, id, build_traced_value(tracer));
  return true;
}

static bool fold_constant_load(const Tracer *tracer, const MemoryAccess *load) {
  PassRun *run = tracer->run;
  TypeId type = value_at(run->fn, inst_at(run->fn, load->inst)->dest)->type;
  ValueId value = constant_in(run, &load->place, type);
  if (value == NONE) return false;
  REMARK(run, load->inst, "replaced %I with %V: it reads a constant", load->inst, value);
  inst_replace(run->fn, load->inst, value);
  return true;
}

// Such as the load from the reference that std::min returns.
static bool forward_choice(Tracer *tracer, uint32_t index) {
  Function *fn = tracer->run->fn;
  const MemoryAccess *load = &tracer->accesses.all.at[index];
  const Inst *def = value_def(fn, load->place.address.base);
  if (!def || def->op != OP_SELECT) return false;
  ValueId args[3];
  Place arms[3];
  for (uint32_t i = 0; i < 3; i++) args[i] = value_resolve(fn, inst_arg(def, i));
  for (uint32_t i = 1; i < 3; i++) {
    arms[i] =
        place_at(&tracer->accesses.aliases,
                 address_substitute(fn, load->place.address, args[i], NONE), load->place.size);
    arms[i].tags = load->place.tags;
    // Without phis, no path can come round to the load itself.
    bool is_known = trace_memory(tracer, index, &arms[i]) &&
                    !needs_phi(tracer, visit_representative(tracer, 0));
    tracer->dead_end = NONE;
    if (!is_known) return false;
    args[i] = tracer->visits.at[visit_representative(tracer, 0)].value;
    if (args[i] == NONE) return false;
    FOR_EACH(const Visit, visit, tracer->visits)
      if (visit->source < tracer->accesses.all.count &&
          tracer->accesses.all.at[visit->source].op == OP_LOAD)
        merge_reads(fn, reader_behind(fn, &tracer->accesses.all.at[visit->source], visit->value),
                    inst_at(fn, load->inst));
  }
  REMARK(tracer->run, load->inst, "removed %I: the values at both its addresses are known",
         load->inst);
  ValueId value = emit_value((Emitter){fn, load->inst}, OP_SELECT, tracer->type, args, 3);
  inst_replace(fn, load->inst, value);
  return true;
}

// Such as the store of what was just loaded from there.
static bool drop_idle_store(Tracer *tracer, uint32_t index) {
  Function *fn = tracer->run->fn;
  MemoryAccess *store = &tracer->accesses.all.at[index];
  ValueId stored = inst_arg(inst_at(fn, store->inst), 1);
  const Inst *load = value_def(fn, stored);
  // Without changing a bit, a store can change the type of what is there.
  if (!load || load->op != OP_LOAD || !have_same_type_tag(fn, load, inst_at(fn, store->inst)))
    return false;
  Place origin = place_accessed(&tracer->accesses.aliases, load);
  if (!places_are_equal(&origin, &store->place) || !trace_memory(tracer, index, &store->place) ||
      tracer->visits.at[visit_representative(tracer, 0)].value != stored)
    return false;
  REMARK(tracer->run, store->inst, "removed %I: that value is there already", store->inst);
  inst_remove(fn, store->inst);
  store->effects = 0;
  return true;
}

// Returns whether an earlier access may have touched the same.
static bool note_touch(Tracer *tracer, const Place *place, bool is_whole_object) {
  enum { STRETCH = 8, STRETCHES = 16 };
  const Aliases *aliases = &tracer->accesses.aliases;
  if (place->address.base >= aliases->value_count) return true;
  uint64_t first = (uint64_t)place->address.offset / STRETCH % STRETCHES;
  bool straddles = (uint64_t)place->address.offset % STRETCH + place->size > STRETCH;
  uint16_t *touched = &tracer->touched[place->address.base], before = *touched;
  *touched |= is_whole_object || straddles ? UINT16_MAX : 1U << first;
  return before >> first & 1;
}

static void note_call(Tracer *tracer, const Inst *call) {
  const Aliases *aliases = &tracer->accesses.aliases;
  if (inst_transfer(aliases->fn, call)) {
    Place filled = place_transferred(aliases, call, TRANSFER_TO);
    note_touch(tracer, &filled, true);
  } else if (call->dest != NONE && call->dest < aliases->value_count &&
             inst_allocates(aliases->fn, call)) {
    tracer->touched[call->dest] = UINT16_MAX;
  }
}

// Whether a trace may find a value for a place that nothing before has touched under this name.
static bool may_be_known_otherwise(const Tracer *tracer, const MemoryAccess *load) {
  const Function *fn = tracer->run->fn;
  const Address *address = &load->place.address;
  const Inst *base = value_def(fn, address->base);
  const Inst *index = address->index != NONE ? value_def(fn, address->index) : NULL;
  if ((base && (base->op == OP_PHI || base->op == OP_ALLOCA)) || (index && index->op == OP_PHI))
    return true;
  return tracer->looks_ahead &&
         analyses_loops(tracer->run->analyses)->innermost[inst_at(fn, load->inst)->block] != NONE;
}

bool forward_access(Tracer *tracer, uint32_t index) {
  Function *fn = tracer->run->fn;
  MemoryAccess *access = &tracer->accesses.all.at[index];
  Inst *inst = inst_at(fn, access->inst);
  if (fn->has_replacements) inst_resolve_args(fn, inst);
  if (!access->op) note_call(tracer, inst);
  if (!access->op) return call_only_reads(inst) && forward(tracer, index);
  Address address = access->place.address;
  if (value_resolve(fn, address.base) != address.base ||
      (address.index != NONE && value_resolve(fn, address.index) != address.index))
    access->place = place_accessed(&tracer->accesses.aliases, inst);
  if (!access->place.size) return false;
  bool was_touched = note_touch(tracer, &access->place, false);
  if (access->op == OP_STORE) return drop_idle_store(tracer, index);
  return fold_constant_load(tracer, access) || forward_choice(tracer, index) ||
         ((was_touched || may_be_known_otherwise(tracer, access)) && forward(tracer, index));
}

static bool reads_memory(const Function *fn) {
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      if ((inst->effects & (EFFECT_READS | EFFECT_WRITES)) == EFFECT_READS) return true;
    }
  return false;
}

bool forward_loads(PassRun *run, bool follows_escapes) {
  if (!reads_memory(run->fn)) return false;
  Tracer tracer = tracer_make(run, follows_escapes);
  bool changed = false;
  for (uint32_t index = 0; index < tracer.accesses.all.count; index++)
    changed |= forward_access(&tracer, index);
  return changed;
}

static bool run_forward_loads(PassRun *run) { return forward_loads(run, false); }

const Pass pass_forward_loads = {
    .name = "forward-loads",
    .summary = "replace a load with the value that was last stored or loaded there",
    .textbook_name = "redundant load elimination",
    .llvm_name = "gvn",
    .description =
        "Follows every path back from a load, past the writes that alias analysis shows to be "
        "elsewhere, and through copies to what they copied. If each path ends at a store, load, "
        "fill or allocation of the same memory, the load "
        "becomes that value, through phis where the paths differ. A repeated call that only "
        "reads is treated alike. A load from a constant global is folded, and a store of the value "
        "that is already there is removed.",
    .form = FORM_SSA,
    .needs_reachable = true,
    .preserves_cfg = true,
    .applies = aliases_apply,
    .run_on_function = run_forward_loads,
};
