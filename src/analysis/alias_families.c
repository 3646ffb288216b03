// Finds the families of pointers by union-find, in one sweep that needs no particular order.
#include "analysis/alias.h"
#include "support/sort.h"
#include "support/union_find.h"

static inline ValueId find(const Aliases *aliases, ValueId id) {
  return union_find_root(aliases->family, id);
}

static inline void note(const Aliases *aliases, ValueId id, PointerFacts facts) {
  aliases->facts[id] |= facts;
}

static bool is_pointer(const Function *fn, ValueId id) {
  return value_type(fn, id)->kind == KIND_POINTER;
}

static bool points_nowhere(const Function *fn, ValueId id) {
  bool null_is_valid = fn->flags & FUNCTION_NULL_IS_VALID || value_type(fn, id)->count;
  return value_is_undefined(fn, id) || (value_is_constant(fn, id) && !null_is_valid);
}

static void derive(const Aliases *aliases, ValueId result, ValueId source) {
  ValueId one = find(aliases, result), other = find(aliases, source);
  aliases->family[MAX(one, other)] = MIN(one, other);
}

static void note_unknown(const Aliases *aliases, const Inst *inst) {
  FOR_ARGS(arg, inst) note(aliases, *arg, POINTER_USES);
  if (inst->dest != NONE) note(aliases, inst->dest, FROM_ANYWHERE);
}

static PointerFacts use_as_argument(const Inst *call, const Symbol *callee, uint32_t position) {
  if (!callee || !holds_for_operand(callee->uncaptured_params, position)) return POINTER_USES;
  if (callee->heap_role == HEAP_FREES && call->op == OP_CALL) return POINTER_WRITTEN;
  bool is_written =
      call->effects & EFFECT_WRITES && !holds_for_operand(callee->unwritten_params, position);
  bool stays_outside = callee->intrinsic ||
                       (callee->flags & SYMBOL_LIBRARY && call->detail & CALL_ARGUMENT_MEMORY_ONLY);
  return POINTER_OBSERVED | (is_written ? POINTER_WRITTEN : 0) |
         (stays_outside ? 0 : POINTER_PASSED);
}

static void note_call(Aliases *aliases, const Inst *call) {
  const Function *fn = aliases->fn;
  const Symbol *callee = trusted_callee(fn, call);
  if (inst_intrinsic(fn, call) == INTRINSIC_LIFETIME && call->op == OP_CALL) return;
  aliases->ignores_scopes |= call->detail & CALL_NO_DUPLICATE && call->block != fn->entry;
  note(aliases, inst_arg(call, 0), POINTER_USES);
  bool transfers = inst_transfer(fn, call);
  if (transfers) note(aliases, inst_arg(call, TRANSFER_TO), POINTER_WRITTEN);
  for (uint32_t i = transfers ? TRANSFER_FROM : 1; i < call->arg_count; i++)
    note(aliases, inst_arg(call, i),
         transfers ? POINTER_OBSERVED : use_as_argument(call, callee, i));
  if (call->dest == NONE) return;
  // Only an allocator's call can be dropped for the sake of its result.
  note(aliases, call->dest,
       !(call->detail & CALL_RETURNS_NEW_MEMORY) ? FROM_ANYWHERE
       : inst_allocates(fn, call)                ? FROM_ALLOCATOR
                                                 : FROM_ALLOCATOR | POINTER_OBSERVED);
}

bool inst_tests_allocation(const Function *fn, const Inst *inst) {
  if (inst->op != OP_ICMP || (inst->detail != IF_EQUAL && inst->detail != IF_NOT_EQUAL))
    return false;
  const Inst *def = value_def(fn, inst_arg(inst, 0));
  return def && inst_is_call(def) && value_equals(fn, inst_arg(inst, 1), 0) &&
         inst_allocates(fn, def);
}

static void note_choice(const Aliases *aliases, const Inst *inst) {
  if (!is_pointer(aliases->fn, inst->dest)) {
    note(aliases, inst->dest, FROM_ANYWHERE);
    return;
  }
  for (uint32_t i = inst->op == OP_SELECT; i < inst->arg_count; i++)
    if (!points_nowhere(aliases->fn, inst_arg(inst, i)))
      derive(aliases, inst->dest, inst_arg(inst, i));
}

// The stack may be cut back under a slot that is made on the way.
static bool slot_is_exposed(const Function *fn, const Inst *slot) {
  return slot->flags & FLAG_PINNED ||
         (slot->op == OP_ALLOCA &&
          (slot->block != fn->entry || !value_is_constant(fn, inst_arg(slot, 0))));
}

static void note_inst(Aliases *aliases, const Inst *inst) {
  switch (inst->op) {
  case OP_ALLOCA:
  case OP_ALLOC:
    note(aliases, inst->dest, FROM_SLOT | (slot_is_exposed(aliases->fn, inst) ? POINTER_USES : 0));
    break;
  case OP_GEP:
  case OP_PTRADD:
  case OP_BITCAST:
  case OP_COPY:
    if (is_pointer(aliases->fn, inst->dest))
      derive(aliases, inst->dest, inst_arg(inst, 0));
    else
      note_unknown(aliases, inst);
    break;
  case OP_PHI:
  case OP_SELECT: note_choice(aliases, inst); break;
  case OP_LOAD:
    note(aliases, inst_arg(inst, 0), POINTER_OBSERVED);
    note(aliases, inst->dest, FROM_ANYWHERE);
    if (inst->effects & EFFECT_ORDERED) note_unknown(aliases, inst);
    break;
  case OP_STORE:
    note(aliases, inst_arg(inst, 0), POINTER_WRITTEN);
    note(aliases, inst_arg(inst, 1), POINTER_USES);
    if (inst->effects & EFFECT_ORDERED) note_unknown(aliases, inst);
    break;
  case OP_ICMP:
    if (inst_tests_allocation(aliases->fn, inst)) break;
    FOR_ARGS(arg, inst) note(aliases, *arg, POINTER_OBSERVED);
    break;
  case OP_RET:
    FOR_ARGS(arg, inst) note(aliases, *arg, POINTER_RETURNED | POINTER_OBSERVED);
    break;
  case OP_CALL:
  case OP_INVOKE: note_call(aliases, inst); break;
  case OP_FREE: note(aliases, inst_arg(inst, 0), POINTER_WRITTEN); break;
  case OP_DEBUG_DECLARE:
  case OP_DEBUG_VALUE:
  case OP_DEBUG_OTHER: break;
  default: note_unknown(aliases, inst);
  }
}

bool lets_escape(Aliases *aliases, const Inst *inst, ValueId pointer) {
  PointerFacts known = aliases->facts[pointer];
  aliases->facts[pointer] = 0;
  note_inst(aliases, inst);
  bool escapes = aliases->facts[pointer] & POINTER_ESCAPES;
  aliases->facts[pointer] = known;
  return escapes;
}

static PointerFacts origin_of_symbol(const Function *fn, SymbolId symbol) {
  uint32_t flags = symbol_at(fn->module, symbol)->flags;
  if (str_equal(symbol_at(fn->module, symbol)->name, STR("errno"))) return FROM_ANY_GLOBAL;
  return flags & SYMBOL_ALIAS       ? FROM_ANY_GLOBAL
         : flags & SYMBOL_READ_ONLY ? FROM_CONSTANT
         : flags & SYMBOL_UNREAD    ? FROM_UNREAD
         : flags & SYMBOL_CONFINED  ? FROM_CONFINED
                                    : FROM_GLOBAL;
}

static PointerFacts origin_of(const Function *fn, const Value *value) {
  switch (value->kind) {
  case VALUE_PARAMETER: return value->flags & VALUE_NO_ALIAS ? FROM_UNIQUE : FROM_PARAMETER;
  case VALUE_SYMBOL: return origin_of_symbol(fn, value->symbol);
  case VALUE_LITERAL: return FROM_ANY_GLOBAL;
  default: return FROM_ANYWHERE;
  }
}

static void note_confined(Aliases *aliases, Arena *arena, ValueId id, SymbolId symbol) {
  if (!(aliases->facts[id] & (FROM_CONFINED | FROM_UNREAD))) return;
  if (!aliases->globals) aliases->globals = NEW_ZEROED(arena, uint64_t, aliases->value_count);
  aliases->globals[id] = global_bit(symbol);
}

static void anchor_globals(Aliases *aliases, Arena *arena) {
  const Function *fn = aliases->fn;
  VEC(Keyed) by_symbol = {0};
  aliases->anchored = NEW_ARRAY(arena, Anchored, aliases->value_count);
  for (ValueId id = 0; id < aliases->value_count; id++) {
    int64_t offset = 0;
    SymbolId symbol = value_is_local(fn, id) ? NONE : global_behind(fn, arena, id, &offset);
    bool is_near = symbol != NONE && offset > INT32_MIN / 2 && offset < INT32_MAX / 2;
    aliases->anchored[id] = (Anchored){is_near ? id : NONE, is_near ? (int32_t)offset : 0};
    if (symbol != NONE) vec_push(arena, &by_symbol, (Keyed){symbol, id});
  }
  sort_keyed(arena, by_symbol.at, by_symbol.count);
  Anchored first = {NONE, 0};
  FOR_EACH(Keyed, item, by_symbol) {
    Anchored *own = &aliases->anchored[item->id];
    if (item != by_symbol.at && item[-1].key == item->key)
      derive(aliases, item->id, item[-1].id);
    else
      first.anchor = NONE;
    if (first.anchor == NONE) first = *own;
    if (own->anchor != NONE) *own = (Anchored){first.anchor, own->offset - first.offset};
    aliases->facts[item->id] = origin_of_symbol(fn, (SymbolId)item->key);
    note_confined(aliases, arena, item->id, (SymbolId)item->key);
  }
}

Aliases aliases_build(Arena *arena, Function *fn) {
  function_apply_replacements(fn);
  uint32_t count = fn->values.count;
  Aliases aliases = {.fn = fn,
                     .value_count = count,
                     .family = NEW_ARRAY(arena, ValueId, count),
                     .facts = NEW_ZEROED(arena, PointerFacts, count)};
  // Any call may lead back to setjmp, and so to whatever this function does after that.
  PointerFacts exposed = fn->flags & FUNCTION_CALLS_SETJMP ? POINTER_USES : 0;
  bool has_literals = false;
  for (ValueId id = 0; id < count; id++) {
    aliases.family[id] = id;
    if (LIKELY(value_at(fn, id)->kind == VALUE_VARIABLE)) continue;
    aliases.facts[id] = origin_of(fn, value_at(fn, id));
    if (value_at(fn, id)->kind == VALUE_SYMBOL)
      note_confined(&aliases, arena, id, value_at(fn, id)->symbol);
    has_literals |= value_at(fn, id)->kind == VALUE_LITERAL && is_pointer(fn, id);
  }
  if (has_literals) anchor_globals(&aliases, arena);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) note_inst(&aliases, inst_at(fn, id));
  // A parent has a lower id than its child, and so is settled first.
  for (ValueId id = 0; id < count; id++) {
    aliases.family[id] = aliases.family[aliases.family[id]];
    aliases.facts[aliases.family[id]] |= aliases.facts[id] | exposed;
    if (aliases.globals) aliases.globals[aliases.family[id]] |= aliases.globals[id];
  }
  return aliases;
}
