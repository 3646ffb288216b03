// Prepares the SSA copy to show where a variable may have no value: each starts with a mark of its
// absence, and each read that may see one is noted.
#include "report/lint/linter.h"

typedef struct {
  Linter *linter;
  SsaCopy *copy;
  const Function *fn;
  BlockId *assigned_in; // for each variable, the latest block that was seen to give it a value
  ValueId *stand_in;    // for each slot that the copy does not follow, made when it is first needed
  BitWord *is_mentioned;    // the variables that the text has read so far, or the slots that it has
                            // assigned
  const BitWord *is_exempt; // slots, or null
} Marker;

static void add_use(Marker *marker, Use use) {
  vec_push(&marker->copy->fn->arena, &marker->linter->uses, use);
}

static bool only_copies(const Inst *inst) {
  return inst->op == OP_COPY || inst->op == OP_SET || inst->op == OP_GET;
}

// A phi hands an absent value on without reading it. SSA form drops copies, so they get probes.
static void mark_variable_uses(Marker *marker, InstId id) {
  SsaCopy *copy = marker->copy;
  const Inst *inst = inst_at(marker->fn, id);
  for (uint32_t i = 0; i < inst->arg_count; i++) {
    ValueId variable = inst_arg(inst, i);
    if (!value_is_local(marker->fn, variable)) continue;
    if (marker->assigned_in[variable] == inst->block && inst->op != OP_PHI) continue;
    if (value_at(marker->fn, variable)->kind == VALUE_VARIABLE &&
        bitset_insert(marker->is_mentioned, variable))
      ssa_copy_assign(copy, block_at(copy->fn, copy->fn->entry)->last, variable, UNASSIGNED);
    if (inst->op == OP_PHI) continue;
    InstId reader = only_copies(inst) ? ssa_copy_probe(copy, id, variable) : id;
    add_use(marker, (Use){id, variable, reader, i, false});
  }
  if (inst->dest == NONE) return;
  bool gives_value = !only_copies(inst) && inst->op != OP_PHI && inst->op != OP_UNDEF;
  marker->assigned_in[inst->dest] = gives_value ? inst->block : NONE;
  if (inst->op == OP_UNDEF || (inst->op == OP_PHI && !inst->arg_count)) {
    ssa_copy_assign(copy, id, inst->dest, inst->op == OP_UNDEF ? UNDEFINED : UNASSIGNED);
    inst_remove(copy->fn, id);
  }
}

// The slot that an address is in, or NONE.
static ValueId slot_behind(const Function *fn, ValueId address, unsigned *steps) {
  enum { MOST_STEPS = 4 };
  for (*steps = 0; *steps <= MOST_STEPS; ++*steps) {
    const Inst *def = value_def(fn, address);
    if (def && def->op == OP_ALLOCA) return def->block == fn->entry ? address : NONE;
    if (!def || (def->op != OP_GEP && def->op != OP_BITCAST)) break;
    address = inst_arg(def, 0);
  }
  return NONE;
}

// The variable of the copy whose absence is that of the slot's value.
static ValueId variable_for(Marker *marker, ValueId slot) {
  SsaCopy *copy = marker->copy;
  if (bitset_has(copy->is_tracked, slot)) return slot;
  if (marker->stand_in[slot] == NONE) {
    marker->stand_in[slot] = ssa_copy_new_variable(copy, TYPE_TOKEN);
    ssa_copy_assign(copy, value_at(marker->fn, slot)->def, marker->stand_in[slot], UNASSIGNED);
  }
  return marker->stand_in[slot];
}

static void mark_load(Marker *marker, InstId id, ValueId slot, bool is_part) {
  const Function *fn = marker->fn;
  const Inst *load = inst_at(fn, id);
  const Type *held = function_type_at(fn, value_def(fn, slot)->detail);
  is_part |= held->kind == KIND_STRUCT || held->kind == KIND_ARRAY;
  // A store to a bit-field or to a vector's element starts by loading what lies around it, and
  // `(void)x` loads for nothing.
  Opcode next = inst_at(fn, load->next)->op;
  if (marker->assigned_in[slot] == load->block || next == OP_INSERTELEMENT ||
      !linter_use_count(marker->linter, load->dest) ||
      (is_part && (next == OP_AND || !marker->linter->has_debug_info)))
    return;
  InstId probe = ssa_copy_probe(marker->copy, id, variable_for(marker, slot));
  add_use(marker, (Use){id, slot, probe, 0, is_part});
}

// Whatever is given a slot's address may assign it. A declaration in a loop makes it new again.
static void mark_slot_use(Marker *marker, InstId id, uint32_t position) {
  const Function *fn = marker->fn;
  const Inst *inst = inst_at(fn, id);
  unsigned steps;
  ValueId slot = slot_behind(fn, inst_arg(inst, position), &steps);
  if (slot == NONE || !is_declared(marker->linter, slot) ||
      (marker->is_exempt && bitset_has(marker->is_exempt, slot)))
    return;
  if (inst->op == OP_LOAD) {
    mark_load(marker, id, slot, steps != 0);
  } else if (is_marker(fn, inst)) {
    if (inst->op != OP_DEBUG_DECLARE || inst->block == fn->entry ||
        bitset_has(marker->is_mentioned, slot))
      return;
    ssa_copy_assign(marker->copy, id, variable_for(marker, slot), UNASSIGNED);
  } else if (inst->dest == NONE || slot_behind(fn, inst->dest, &steps) != slot) {
    bitset_add(marker->is_mentioned, slot);
    if (!bitset_has(marker->copy->is_tracked, slot) && marker->assigned_in[slot] != inst->block)
      ssa_copy_assign(marker->copy, id, variable_for(marker, slot), 0);
    marker->assigned_in[slot] = inst->block;
  }
}

// The second return from setjmp may find these assigned, by a way that no edge shows.
static const BitWord *assigned_after_setjmp(const Linter *linter, Arena *arena) {
  const Function *fn = linter->fn;
  IdVec callers = {0};
  FOR_EACH(const Inst, inst, fn->insts)
    if (inst->block != NONE && inst_is_call(inst) && inst->detail & CALL_RETURNS_TWICE)
      vec_push(arena, &callers, inst->block);
  BitWord *follows = bitset_new(arena, fn->blocks.count),
          *slots = bitset_new(arena, fn->values.count);
  graph_flood(linter->scratch, function_graph(arena, fn).succs,
              (NodeSpan){callers.at, callers.count}, follows);
  FOR_EACH(const Inst, inst, fn->insts) {
    if (inst->block == NONE || !bitset_has(follows, inst->block) || inst->op == OP_LOAD ||
        is_marker(fn, inst))
      continue;
    FOR_ARGS(arg, inst) {
      unsigned steps;
      ValueId slot = slot_behind(fn, *arg, &steps);
      if (slot != NONE) bitset_add(slots, slot);
    }
  }
  return slots;
}

void mark_uses(Linter *linter) {
  const Function *fn = linter->fn;
  Arena *arena = &linter->copy->fn->arena;
  Marker marker = {linter,
                   linter->copy,
                   fn,
                   NEW_IDS(arena, fn->values.count),
                   NEW_IDS(arena, fn->values.count),
                   .is_mentioned = bitset_new(arena, fn->values.count)};
  if (fn->flags & FUNCTION_CALLS_SETJMP) marker.is_exempt = assigned_after_setjmp(linter, arena);
  FOR_BLOCKS(block, fn) {
    if (!ssa_copy_keeps(linter->copy, block)) continue;
    FOR_INSTS(id, fn, block) {
      if (!(fn->flags & FUNCTION_SSA))
        mark_variable_uses(&marker, id);
      else
        for (uint32_t i = 0; i < inst_at(fn, id)->arg_count; i++) mark_slot_use(&marker, id, i);
    }
  }
}
